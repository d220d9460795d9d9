#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "kineo/io/files.hpp"
#include "model/text.hpp"

// Marks that identify the files that kineo wrote.
namespace kineo::detail {

/// A mark counts only within this many bytes of a file's start or end.
inline constexpr std::size_t mark_search_bytes = 512;

/// The top-level key whose value is `kineo_mark` in JSON.
inline constexpr std::string_view mark_key = "generator";

[[nodiscard]] inline std::string xml_mark() { return concat("<!-- ", kineo_mark, " -->"); }

[[nodiscard]] inline bool has_mark(std::string_view bytes, std::string_view mark = kineo_mark) {
    return bytes.substr(0, mark_search_bytes).find(mark) != std::string_view::npos ||
           bytes.find(mark, bytes.size() - std::min(bytes.size(), mark_search_bytes)) != std::string_view::npos;
}

inline constexpr std::string_view owner_comment_start = "kineo's sheet for \"";

/// The comment in a sheet, which names the one output that it belongs to.
[[nodiscard]] inline std::string owner_comment_for(std::string_view output_name) {
    std::string name{output_name};
    std::ranges::replace(name, '"', '\'');
    return concat(owner_comment_start, name, "\"");
}

/// The owner comment in a picture; empty if there is none.
[[nodiscard]] inline std::string read_owner_comment(std::string_view picture, const Files& files) {
    const Result<std::string> start = files.read(picture, mark_search_bytes);
    const std::size_t at = start ? start->find(owner_comment_start) : std::string::npos;
    if (at == std::string::npos) return {};
    return start->substr(at, start->find('"', at + owner_comment_start.size()) + 1 - at);
}

/// Which existing files a write must leave alone.
struct Protection {
    std::string_view unless_marked{};  ///< If not empty, those that lack this mark.
    bool read_only = false;
    bool unchanged = false;  ///< Those that already hold the bytes.
};

[[nodiscard]] inline Protection protection_of(Replace replace) {
    return replace == Replace::marked ? Protection{kineo_mark, true} : Protection{};
}

}  // namespace kineo::detail
