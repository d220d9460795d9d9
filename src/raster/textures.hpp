#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/raster/renderer.hpp"
#include "raster/pixel.hpp"
#include "raster/texture_source.hpp"

namespace kineo::detail {

/// A renderer's textures, by path, as premultiplied pixels.
class TextureCache {
public:
    struct Entry {
        std::vector<Pixel> memory{};
        Bitmap pixels{};  ///< In `memory`, with one more row after them. Empty if the texture could not be read.
        Diagnostics failure{};
        TextureSource source{};
    };

    TextureCache(const Files* files, const Limits& limits) : files_{files}, limits_{limits} {}

    /// Null if it has to be loaded.
    [[nodiscard]] const Entry* find(const Texture& texture) const;
    /// Frees the pixels that its path had before.
    const Entry& load(const Texture& texture);

    void set(std::string_view path, const Image& image);
    void forget(std::string_view path) { entries_.erase(std::string{path}); }

private:
    const Files* files_;
    Limits limits_;
    std::map<std::string, Entry, std::less<>> entries_;
};

}  // namespace kineo::detail
