#include "convert/packing/path_pattern.hpp"

#include <algorithm>
#include <vector>

#include "parse/paths.hpp"

namespace kineo::detail {
namespace {

bool matches_name(std::string_view pattern, std::string_view name) {
    std::size_t next = 0;
    std::size_t after_star = 0;
    std::size_t star_end = 0;  // Of the text that the last `*` has taken.
    for (std::size_t at = 0; at < name.size();) {
        const char wanted = next < pattern.size() ? pattern[next] : '\0';
        if (wanted == '*') {
            after_star = ++next;
            star_end = at;
        } else if (next < pattern.size() && (wanted == '?' || wanted == name[at])) {
            ++next;
            ++at;
            while (wanted == '?' && at < name.size() && (name[at] & 0xC0) == 0x80) ++at;  // The rest of a character.
        } else if (after_star > 0) {
            next = after_star;
            at = ++star_end;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', next) == std::string_view::npos;
}

}  // namespace

std::string_view matched_start(std::string_view pattern, std::string_view path) {
    const std::vector<std::string_view> wanted = PathParts::of(pattern).names;
    std::vector<std::string_view> names = PathParts::of(path).names;
    if (wanted.empty() || names.empty()) return {};
    if (pattern.ends_with('/')) names.pop_back();
    const bool is_at_any_depth = pattern.find('/') >= pattern.size() - 1;
    for (auto first = names.begin(); names.end() - first >= std::ssize(wanted); ++first) {
        if (std::equal(wanted.begin(), wanted.end(), first, matches_name)) {
            const std::string_view last = first[std::ssize(wanted) - 1];
            return path.substr(0, static_cast<std::size_t>(last.data() - path.data()) + last.size());
        }
        if (!is_at_any_depth) break;
    }
    return {};
}

}  // namespace kineo::detail
