#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "kineo/io/files.hpp"
#include "model/text.hpp"

// How kineo knows the files that it wrote.
namespace kineo::detail {

/// A mark is within this many bytes of a file's start or end. Further in, it is only somebody's text.
inline constexpr std::size_t mark_reach = 512;

/// The top-level key whose value is `kineo_mark` in JSON.
inline constexpr std::string_view mark_key = "generator";

[[nodiscard]] inline std::string xml_mark() { return concat("<!-- ", kineo_mark, " -->"); }

[[nodiscard]] inline bool bears_mark(std::string_view bytes, std::string_view mark = kineo_mark) {
    return bytes.substr(0, mark_reach).find(mark) != std::string_view::npos ||
           bytes.find(mark, bytes.size() - std::min(bytes.size(), mark_reach)) != std::string_view::npos;
}

/// Which existing files a write must leave alone.
struct Protection {
    std::string_view unless_marked{};  ///< If not empty, those that lack this mark.
    bool read_only = false;
};

[[nodiscard]] inline Protection protection_of(Replace replace) {
    return replace == Replace::marked ? Protection{kineo_mark, true} : Protection{};
}

}  // namespace kineo::detail
