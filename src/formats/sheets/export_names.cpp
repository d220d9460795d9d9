#include "formats/sheets/export_names.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>

#include "formats/common/frame_names.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::sheets {
namespace {

/// Aseprite's default name for a frame: `TITLE (LAYER) #TAG N.aseprite`.
struct DefaultName {
    std::string title{};
    std::string layer{};
    std::optional<std::string> tag{};
    int number = 0;
};

std::optional<DefaultName> parse_default_name(std::string_view name, const std::set<std::string_view>& tags) {
    const std::string_view extension = extension_of(name);
    if (extension != ".ase" && extension != ".aseprite") return std::nullopt;
    name.remove_suffix(extension.size());

    DefaultName parsed;
    const auto take_tag = [&] {
        const std::size_t at = name.find(" #");
        if (at == std::string_view::npos || !tags.contains(name.substr(at + 2))) return false;
        parsed.tag = name.substr(at + 2);
        name = name.substr(0, at);
        return true;
    };
    // A tag of one frame has no number, and its own name may end in one.
    if (!take_tag()) {
        const std::string_view number = final_digits(name);
        if (!number.empty() && name.substr(0, name.size() - number.size()).ends_with(' ')) {
            parsed.number = parse_int(number).value_or(0);
            name.remove_suffix(number.size() + 1);
        }
        take_tag();
    }
    if (const std::size_t at = name.find(" ("); at != std::string_view::npos && name.ends_with(')')) {
        parsed.layer = name.substr(at);
        name = name.substr(0, at);
    }
    parsed.title = name;
    return parsed;
}

/// Empty unless every name has the default form, with one title.
std::vector<DefaultName> default_names(const Timeline& timeline) {
    std::set<std::string_view> tags;
    for (const Tag& tag : timeline.tags) tags.insert(tag.name);
    std::vector<DefaultName> names;
    for (const SheetFrame& sheet_frame : timeline.sheet_frames) {
        std::optional<DefaultName> name = parse_default_name(sheet_frame.name, tags);
        if (!name || (!names.empty() && name->title != names.front().title)) return {};
        names.push_back(*std::move(name));
    }
    return names;
}

bool are_positions(std::span<const DefaultName> names, std::span<const Tag> tags) {
    const DefaultName& first = names.front();
    for (std::size_t i = 0; i < names.size(); ++i) {
        const bool follows = std::int64_t{names[i].number} - first.number == static_cast<std::int64_t>(i);
        if (names[i].tag || names[i].layer != first.layer || !follows) return false;
    }
    return std::ranges::all_of(tags, [&](const Tag& tag) { return tag.to < std::ssize(names); });
}

void add_layer(SheetFrame& frame, SheetFrame layer) {
    std::ranges::move(layer.frame.parts, std::back_inserter(frame.frame.parts));
    std::ranges::move(layer.named_regions, std::back_inserter(frame.named_regions));
}

void report_absent_frames(const Tag& tag, std::size_t present, Diagnostics& diagnostics) {
    const std::int64_t absent = std::int64_t{tag.to} - tag.from + 1 - static_cast<std::int64_t>(present);
    if (absent <= 0) return;
    const std::string what = present == 0 ? "none of its frames was exported, so it is left out"
                                          : concat(absent, " of its frames were not exported, so their time is lost");
    diagnostics.warning(tag.place, concat("tag ", quote(tag.name), ": ", what));
}

/// For one sprite, whose frames are numbered from the start of their tag if they name one, or else of the sprite.
void match_by_numbers(Timeline& timeline, std::span<const DefaultName> names, SheetBuilder& sheet) {
    constexpr std::size_t no_tag = std::string_view::npos;
    std::map<std::string_view, std::vector<std::size_t>> tags_by_name;
    for (std::size_t i = 0; i < timeline.tags.size(); ++i) tags_by_name[timeline.tags[i].name].push_back(i);

    std::map<std::pair<std::size_t, std::int64_t>, SheetFrame> frames;  // By tag and number.
    std::map<std::string, std::size_t> repeats;  // Tags may share a name, and then so do their frames.
    for (std::size_t i = 0; i < names.size(); ++i) {
        SheetFrame& sheet_frame = timeline.sheet_frames[i];
        std::size_t tag = no_tag;
        if (const std::optional<std::string>& name = names[i].tag) {
            const std::vector<std::size_t>& same_named = tags_by_name[*name];
            std::size_t nth = repeats[sheet_frame.name];
            const auto is_too_short = [&](const Tag& one) { return names[i].number > one.to - one.from; };
            while (nth + 1 < same_named.size() && is_too_short(timeline.tags[same_named[nth]])) ++nth;
            repeats[sheet_frame.name] = std::min(nth + 1, same_named.size() - 1);
            tag = same_named[nth];
        }
        const std::pair key{tag, std::int64_t{names[i].number}};
        if (const auto frame = frames.find(key); frame != frames.end()) {
            add_layer(frame->second, std::move(sheet_frame));
        } else {
            frames.emplace(key, std::move(sheet_frame));
        }
    }

    timeline.sheet_frames.clear();
    std::map<std::pair<std::size_t, std::int64_t>, std::size_t> positions;
    for (auto& [key, sheet_frame] : frames) {
        positions[key] = timeline.sheet_frames.size();
        timeline.sheet_frames.push_back(std::move(sheet_frame));
        const std::size_t first = key.first == no_tag ? 0 : timeline.tags[key.first].from;
        timeline.numbers.push_back(first + static_cast<std::size_t>(key.second));
    }

    const bool is_split_by_tag = positions.begin()->first.first != no_tag;
    FrameBudget budget{sheet.context().options.limits};
    for (std::size_t i = 0; i < timeline.tags.size(); ++i) {
        Tag& tag = timeline.tags[i];
        std::vector<std::size_t>& sheet_frames = tag.sheet_frames.emplace();
        if (tag.from > tag.to) continue;
        const auto end = is_split_by_tag ? positions.lower_bound({i + 1, 0}) : positions.upper_bound({no_tag, tag.to});
        auto at = is_split_by_tag ? positions.lower_bound({i, 0}) : positions.lower_bound({no_tag, tag.from});
        for (; at != end; ++at) sheet_frames.push_back(at->second);
        if (!budget.take(sheet_frames.size())) return sheet.report_over_limit(tag.place, budget.error_message());
        report_absent_frames(tag, sheet_frames.size(), sheet.context().diagnostics);
    }
}

/// For several sprites on one sheet, whose frames are named like `{tag} {frame}`.
void match_by_titles(Timeline& timeline, SheetBuilder& sheet) {
    std::map<std::string_view, std::vector<std::size_t>> by_title;
    for (std::size_t i = 0; i < timeline.sheet_frames.size(); ++i) {
        timeline.numbers.push_back(i);
        std::string_view title = without_extension(timeline.sheet_frames[i].name);
        title.remove_suffix(final_digits(title).size());
        by_title[title.substr(0, title.find_last_not_of(" _-/:") + 1)].push_back(i);
    }

    for (Tag& tag : timeline.tags) {
        const auto from = static_cast<std::size_t>(tag.from);
        if (from < timeline.sheet_frames.size() && timeline.sheet_frames[from].name == std::to_string(from)) continue;
        const auto named = by_title.find(tag.name);
        if (named != by_title.end() && std::ssize(named->second) == std::int64_t{tag.to} - tag.from + 1) {
            for (std::size_t i = 0; i < named->second.size(); ++i) timeline.numbers[named->second[i]] = from + i;
            tag.sheet_frames = std::exchange(named->second, {});
        } else if (by_title.size() > 1 &&
                   (named == by_title.end() || !std::ranges::binary_search(named->second, from))) {
            sheet.context().diagnostics.warning(tag.place,
                                                concat("tag ", quote(tag.name),
                                                       " is taken by position, since no frames are named after it; "
                                                       "that is wrong if the sheet holds several sprites"));
        }
    }
}

}  // namespace

void sort_by_number(std::vector<SheetFrame>& sheet_frames) {
    if (sheet_frames.size() < 2) return;
    // The number is where the first two names start to differ.
    const std::string_view first = sheet_frames[0].name;
    std::string_view before = first.substr(0, std::ranges::mismatch(first, sheet_frames[1].name).in1 - first.begin());
    before.remove_suffix(final_digits(before).size());
    const std::string_view after = first.substr(std::min(first.size(), first.find_first_not_of(digits, before.size())));

    std::map<int, std::size_t> positions;
    for (const SheetFrame& sheet_frame : sheet_frames) {
        const std::string_view name = sheet_frame.name;
        if (name.size() <= before.size() + after.size() || !name.starts_with(before) || !name.ends_with(after)) return;
        const std::string_view text = name.substr(before.size(), name.size() - before.size() - after.size());
        const std::optional<int> number = text == final_digits(text) ? parse_int(text) : std::nullopt;
        if (!number || !positions.emplace(*number, positions.size()).second) return;
    }
    if (positions.rbegin()->first - positions.begin()->first != std::ssize(positions) - 1) return;

    std::vector<SheetFrame> sorted;
    sorted.reserve(sheet_frames.size());
    for (const auto& [number, position] : positions) sorted.push_back(std::move(sheet_frames[position]));
    sheet_frames = std::move(sorted);
}

void match_tags_to_names(Timeline& timeline, SheetBuilder& sheet) {
    const std::vector<DefaultName> names = default_names(timeline);
    if (names.empty()) return match_by_titles(timeline, sheet);
    if (!are_positions(names, timeline.tags)) match_by_numbers(timeline, names, sheet);
}

}  // namespace kineo::detail::sheets
