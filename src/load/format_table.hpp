#pragma once

#include <span>
#include <string>
#include <string_view>

#include "formats/common/format.hpp"

namespace kineo::detail {

[[nodiscard]] std::span<const Format* const> all_formats();

/// Null if the input is in no format that kineo reads.
[[nodiscard]] const Format* detect_format(Input& input);
/// The same for a folder that has no main file.
[[nodiscard]] const Format* detect_folder_format(std::string_view folder, const LoadOptions& options);

/// What the start of a file shows: `packed`, `picture` for one that is still or animated, and else `authored`.
[[nodiscard]] Standing standing_of(std::string_view path, const LoadOptions& options);

/// The file that loading `path` starts from: `path` itself, unless it is a folder that holds a format's `main_file`.
[[nodiscard]] std::string main_file(std::string_view path, const Files& files);
/// Whether this file has the name of a format's `main_file`.
[[nodiscard]] bool is_main_file(std::string_view path);

}  // namespace kineo::detail
