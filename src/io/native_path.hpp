#pragma once

#include <cerrno>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

namespace kineo::detail {

[[nodiscard]] std::filesystem::path native_path(std::string_view utf8);
/// With `/` between folders.
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);

// These do on Windows what `canonical`, `remove` and `rename` do elsewhere.
[[nodiscard]] std::filesystem::path resolve_links(const std::filesystem::path& path, std::error_code& error);
[[nodiscard]] std::error_code remove_file(const std::filesystem::path& path);
[[nodiscard]] std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// The system would stop reading such a path at the null, and open another file than the one named.
[[nodiscard]] inline bool has_null_character(std::string_view path) {
    return path.find('\0') != std::string_view::npos;
}

[[nodiscard]] inline bool is_read_only(const std::filesystem::file_status& status) {
    return (status.permissions() & std::filesystem::perms::owner_write) == std::filesystem::perms::none;
}

/// Why a file stream has just failed. Streams keep no reason of their own.
[[nodiscard]] inline std::error_code stream_error() { return {errno != 0 ? errno : EIO, std::generic_category()}; }

}  // namespace kineo::detail
