#pragma once

#include <optional>
#include <string>

#include "kineo/formats/load.hpp"

namespace kineo::cli {

/// The file that a command works on.
struct Source {
    std::string path;
    LoadOptions options;

    /// Prints any warnings.
    [[nodiscard]] Asset load() const;
    /// The first clip if no name is given. An unknown name fails with a list of those that exist.
    [[nodiscard]] ClipId choose_clip(const Asset& asset, const std::optional<std::string>& name) const;
};

}  // namespace kineo::cli
