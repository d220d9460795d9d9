#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "kineo/load/document.hpp"

namespace kineo::cli {

/// The pictures that a render draws from, so that it never writes over one.
class Artwork {
public:
    explicit Artwork(const Document& document);

    void add(const std::string& path);
    /// Fails if `output` is one of them, by any name.
    void protect_from(const std::string& output) const;

private:
    void add_textures(const Asset& asset);

    std::set<std::filesystem::path> files_;
};

}  // namespace kineo::cli
