#include "parse/spelling.hpp"

#include <algorithm>

#include "model/text.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

/// Whether at most `edits` substitutions, insertions, deletions or adjacent swaps turn one text into the other.
bool within_edits(std::size_t edits, std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty() && equals_ignore_case(a.substr(0, 1), b.substr(0, 1))) {
        a.remove_prefix(1);
        b.remove_prefix(1);
    }
    if (a.empty() || b.empty()) return a.size() + b.size() <= edits;
    if (edits-- == 0) return false;
    const bool swapped = a.size() > 1 && b.size() > 1 && a[0] == b[1] && a[1] == b[0];
    return within_edits(edits, a.substr(1), b.substr(1)) || within_edits(edits, a.substr(1), b) ||
           within_edits(edits, a, b.substr(1)) || (swapped && within_edits(edits, a.substr(2), b.substr(2)));
}

}  // namespace

std::optional<std::string_view> nearest(std::string_view word, std::span<const std::string_view> names) {
    constexpr std::size_t letters_per_edit = 3;
    for (std::size_t edits = 0; edits <= std::min<std::size_t>(2, word.size() / letters_per_edit); ++edits) {
        const auto found =
            std::ranges::find_if(names, [&](std::string_view name) { return within_edits(edits, word, name); });
        if (found != names.end()) return *found;
    }
    return std::nullopt;
}

std::string did_you_mean(std::string_view word, std::span<const std::string_view> names) {
    const std::optional<std::string_view> name = nearest(word, names);
    return name ? concat("; did you mean ", quote(*name), "?") : std::string{};
}

std::optional<std::string> unknown_name(std::string_view noun, std::string_view word,
                                        std::span<const std::string_view> names, UnknownNames reported) {
    if (std::ranges::find(names, word) != names.end()) return std::nullopt;
    const std::string hint = did_you_mean(word, names);
    if (hint.empty() && reported == UnknownNames::misspelt) return std::nullopt;
    return concat("the unknown ", noun, " ", quote(repair_utf8(word)), " is ignored", hint);
}

}  // namespace kineo::detail
