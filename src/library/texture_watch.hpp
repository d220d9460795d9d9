#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "io/recording_files.hpp"
#include "kineo/formats/load_options.hpp"
#include "kineo/model/asset.hpp"

namespace kineo::detail {

/// Watches the picture files of assets. A load reads only their headers, so its access log does not cover them.
class TextureWatch {
public:
    /// Leaves out those that have no file, and those that the game keeps.
    void add(const Asset& asset, const LoadOptions& options);
    /// Undoes one `add`. A picture is watched while any asset that was added has it.
    void remove(const Asset& asset);

    /// The paths of those that have changed and can be decoded. For each that has become broken, it reports why.
    [[nodiscard]] std::vector<std::string> refresh(const LoadOptions& options, Diagnostics& diagnostics);
    /// One of the asset's that a refresh found broken, or null.
    [[nodiscard]] const Texture* find_broken(const Asset& asset) const;

private:
    struct WatchedTexture {
        FileSnapshot snapshot;
        std::string failure{};
        std::multiset<const Texture*> users{};
    };

    std::map<std::string, WatchedTexture, std::less<>> textures_;
};

}  // namespace kineo::detail
