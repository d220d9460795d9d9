#include "formats/common/frame_names.hpp"
#include <algorithm>
#include <cmath>
#include <map>

#include "kineo/formats/region_clips.hpp"
#include "model/asset_data.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::sheets {
namespace {

constexpr std::string_view separators = " ._-/";

/// Equal numbers stay in the order that they were added.
using ByNumber = std::multimap<FrameNumber, std::size_t>;

/// Without an extension, a scale such as `@2x`, or the brackets of a final `(12)`.
std::string undecorated(std::string_view name) {
    name = without_extension(name);
    const std::size_t at = name.rfind('@');
    if (at != std::string_view::npos && name.ends_with('x') && at + 2 < name.size() &&
        name.find_first_not_of("0123456789.", at + 1) == name.size() - 1) {
        name = name.substr(0, at);
    }
    if (!name.ends_with(')')) return std::string{name};
    const std::string_view number = final_digits(name.substr(0, name.size() - 1));
    const std::string_view before = name.substr(0, name.size() - 1 - number.size());
    if (number.empty() || !before.ends_with('(')) return std::string{name};
    // The blank keeps the number apart from digits before the bracket.
    return concat(before.substr(0, before.size() - 1), " ", number);
}

NumberedName numbered(std::string_view clip, std::string_view number) {
    clip = clip.substr(0, clip.find_last_not_of(separators) + 1);
    return {std::string{clip.empty() ? unnamed_clip : clip}, FrameNumber{number}};
}

NumberedName by_final_number(std::string_view name, std::size_t max_digits) {
    const std::size_t start = name.size() - std::min(max_digits, final_digits(name).size());
    return numbered(name.substr(0, start), name.substr(start));
}

/// For a name such as `01_walk`, which has no final number.
std::optional<NumberedName> by_leading_number(std::string_view name) {
    const std::size_t end = name.find_first_not_of(digits);
    if (end == 0 || end == std::string_view::npos || name[end] != '_' || !final_digits(name).empty())
        return std::nullopt;
    return numbered(name.substr(end + 1), name.substr(0, end));
}

/// Nothing unless the name is the prefix and at most a number.
std::optional<FrameNumber> number_after(std::string_view prefix, std::string_view whole_name) {
    if (whole_name == prefix) return FrameNumber{};
    const std::string name = undecorated(whole_name);
    if (const auto leading = by_leading_number(name); leading && leading->clip == prefix) return leading->number;
    if (!name.starts_with(prefix)) return std::nullopt;
    const std::string rest = name.substr(std::min(name.size(), name.find_first_not_of(separators, prefix.size())));
    return rest.find_first_not_of(digits) == std::string::npos ? std::optional{FrameNumber{rest}} : std::nullopt;
}

/// Positions in `regions`.
Result<std::vector<std::size_t>> choose_regions(std::span<const NamedRegion> regions, const RegionClip& clip,
                                                const Place& place) {
    ByNumber by_number;
    for (std::size_t i = 0; i < regions.size(); ++i) {
        if (const std::optional<FrameNumber> number = number_after(clip.prefix, regions[i].name))
            by_number.emplace(*number, i);
    }
    Diagnostics diagnostics;
    const auto lacks = [&](const auto& number) {
        diagnostics.error(
            place, concat(clip_label(clip.name), ": no region is named ", quote(clip.prefix), " and then ", number));
    };
    std::vector<std::size_t> chosen;
    if (by_number.empty()) {
        lacks("a number");
        return diagnostics;
    }
    if (clip.indices.empty()) {
        for (const auto& [number, position] : by_number) chosen.push_back(position);
    }
    for (const int number : clip.indices) {
        if (const FrameNumber wanted{std::to_string(number)}; by_number.contains(wanted)) {
            chosen.push_back(by_number.lower_bound(wanted)->second);
        } else {
            lacks(number);
        }
    }
    return {std::move(chosen), std::move(diagnostics)};
}

}  // namespace

std::string_view without_extension(std::string_view name) {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos || dot + 1 == name.size()) return name;
    return std::ranges::all_of(name.substr(dot + 1), is_ascii_letter) ? name.substr(0, dot) : name;
}

std::string_view final_digits(std::string_view name) { return name.substr(name.find_last_not_of(digits) + 1); }

std::vector<Sequence> sequences_by_name(std::span<const SheetFrame> sheet_frames, std::size_t max_digits) {
    std::vector<std::string_view> names(sheet_frames.size());
    std::ranges::transform(sheet_frames, names.begin(), &SheetFrame::name);
    return sequences_by_name(names, max_digits);
}

std::vector<NumberedName> numbered_names(std::span<const std::string_view> names, std::size_t max_digits) {
    const auto split = [&](std::string_view name, const auto& may_lead) {
        const std::string bare = undecorated(name);
        const std::optional<NumberedName> leading = by_leading_number(bare);
        return leading && may_lead(leading->clip) ? *leading : by_final_number(bare, max_digits);
    };
    // A leading number counts only if another frame then has the same name.
    std::map<std::string, std::size_t> uses;
    for (const std::string_view name : names) ++uses[split(name, [](const std::string&) { return true; }).clip];

    std::vector<NumberedName> parts;
    parts.reserve(names.size());
    for (const std::string_view name : names)
        parts.push_back(split(name, [&](const std::string& clip) { return uses[clip] > 1; }));
    return parts;
}

std::vector<Sequence> sequences_by_name(std::span<const std::string_view> names, std::size_t max_digits) {
    const std::vector<NumberedName> parts = numbered_names(names, max_digits);
    std::vector<Sequence> sequences;
    std::map<std::string, ByNumber> by_clip;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto& [clip, number] = parts[i];
        ByNumber& frames = by_clip[clip];
        if (frames.empty()) sequences.push_back({.name = clip});
        frames.emplace(number, i);
    }
    for (Sequence& sequence : sequences) {
        for (const auto& [number, position] : by_clip[sequence.name]) sequence.sheet_frames.push_back(position);
    }
    return sequences;
}

}  // namespace kineo::detail::sheets

namespace kineo {

Result<void> add_region_clip(AssetBuilder& sheet, const RegionClip& clip) {
    if (!std::isfinite(clip.fps) || clip.fps <= 0) {
        return Diagnostic{
            .place = sheet.place,
            .message = detail::concat(detail::clip_label(clip.name), ": fps must be above 0, not ", clip.fps)};
    }
    const auto chosen = detail::sheets::choose_regions(sheet.named_regions, clip, sheet.place);
    if (!chosen) return chosen.diagnostics();

    ClipDraft draft{.name = clip.name, .loop = clip.loop};
    for (const std::size_t position : *chosen) {
        const NamedRegion& named = sheet.named_regions[position];
        FrameDraft& frame = draft.frames.emplace_back(FrameDraft{.duration = from_seconds(1 / clip.fps)});
        // A region that does not exist is for `build` to report.
        const std::size_t id = detail::index(named.region);
        if (id >= sheet.regions.size() || !sheet.regions[id].rect.empty())
            frame.parts.push_back({named.region, named.matrix});
    }
    const auto same_name = std::ranges::find(sheet.clips, clip.name, &ClipDraft::name);
    (same_name != sheet.clips.end() ? *same_name : sheet.clips.emplace_back()) = std::move(draft);
    return {};
}

}  // namespace kineo
