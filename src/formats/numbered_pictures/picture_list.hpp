#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kineo/formats/load_options.hpp"
#include "kineo/model/diagnostics.hpp"

// Which pictures of a folder make which clips, as far as their names tell.
namespace kineo::detail::numbered_pictures {

struct ListedPicture {
    std::string path{};  ///< From the folder that is loaded.
    bool has_number = false;
    /// Others that have its clip and number, such as a copy in another format or scale.
    std::vector<std::string> copies{};
};

struct ListedClip {
    std::string subfolder{};
    std::string prefix{};
    std::vector<ListedPicture> pictures{};  ///< In order. Only the first can have no number.

    /// Whether it has at least two numbers.
    [[nodiscard]] bool is_sequence() const { return pictures.size() >= (pictures.front().has_number ? 2U : 3U); }
};

/// The folder's own clips come first, and each subfolder's are together. Opens no picture.
[[nodiscard]] std::vector<ListedClip> list_clips(std::string_view folder, const LoadOptions& options,
                                                 Diagnostics& diagnostics);

}  // namespace kineo::detail::numbered_pictures
