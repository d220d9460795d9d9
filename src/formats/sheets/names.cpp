// Clips that are known only by the names of their frames.
#include <algorithm>
#include <cmath>
#include <map>

#include "formats/sheets/sheet.hpp"
#include "formats/strings.hpp"
#include "kineo/formats/region_clips.hpp"
#include "model/asset_data.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::quote;

constexpr std::string_view digits = "0123456789";
constexpr std::string_view separators = " _-/";
constexpr int unnumbered = -1;

/// Equal numbers stay in the order that they were added.
using ByNumber = std::multimap<int, std::size_t>;

std::string_view without_extension(std::string_view name) {
    const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
    const std::size_t dot = name.rfind('.');
    if (dot == std::string_view::npos || dot + 1 == name.size()) return name;
    return std::ranges::all_of(name.substr(dot + 1), is_letter) ? name.substr(0, dot) : name;
}

/// Animate appends four digits to a name that may itself end in one, so no more than four are the number.
std::pair<std::string_view, int> clip_and_number(std::string_view name) {
    constexpr std::size_t most_digits = 4;
    name = without_extension(name);
    const std::size_t length = std::min(most_digits, name.size() - (name.find_last_not_of(digits) + 1));
    const int number = detail::parse_int(name.substr(name.size() - length)).value_or(unnumbered);
    name.remove_suffix(length);
    name = name.substr(0, name.find_last_not_of(separators) + 1);
    return {name.empty() ? "default" : name, number};
}

/// Nothing unless the name is the prefix and at most a number.
std::optional<int> number_after(std::string_view prefix, std::string_view name) {
    if (name == prefix) return unnumbered;
    name = without_extension(name);
    if (!name.starts_with(prefix)) return std::nullopt;
    name.remove_prefix(std::min(name.size(), name.find_first_not_of(separators, prefix.size())));
    if (name.empty()) return unnumbered;
    return name.find_first_not_of(digits) == std::string_view::npos ? detail::parse_int(name) : std::nullopt;
}

/// Positions in `regions`.
Result<std::vector<std::size_t>> choose_regions(std::span<const NamedRegion> regions, const RegionClip& clip,
                                                const Place& place) {
    ByNumber numbered;
    for (std::size_t i = 0; i < regions.size(); ++i) {
        if (const std::optional<int> number = number_after(clip.prefix, regions[i].name)) numbered.emplace(*number, i);
    }
    Diagnostics diagnostics;
    const auto lacks = [&](const auto& number) {
        diagnostics.error(place, concat(detail::clip_subject(clip.name), ": no region is named ", quote(clip.prefix),
                                        " and then ", number));
    };
    std::vector<std::size_t> chosen;
    if (numbered.empty()) {
        lacks("a number");
        return diagnostics;
    }
    if (clip.indices.empty()) {
        for (const auto& [number, position] : numbered) chosen.push_back(position);
    }
    for (const int number : clip.indices) {
        if (numbered.contains(number)) {
            chosen.push_back(numbered.lower_bound(number)->second);
        } else {
            lacks(number);
        }
    }
    return {std::move(chosen), std::move(diagnostics)};
}

}  // namespace

std::vector<sheets::Sequence> sheets::sequences_by_name(std::span<const Still> stills) {
    std::vector<Sequence> sequences;
    std::map<std::string_view, ByNumber> by_clip;
    for (std::size_t i = 0; i < stills.size(); ++i) {
        const auto [clip, number] = clip_and_number(stills[i].name);
        ByNumber& frames = by_clip[clip];
        if (frames.empty()) sequences.push_back({.name = std::string{clip}});
        frames.emplace(number, i);
    }
    for (Sequence& sequence : sequences) {
        for (const auto& [number, position] : by_clip[sequence.name]) sequence.stills.push_back(position);
    }
    return sequences;
}

Result<void> add_region_clip(AssetBuilder& sheet, const RegionClip& clip) {
    if (!std::isfinite(clip.fps) || clip.fps <= 0) {
        return Diagnostic{.place = sheet.place,
                          .message = concat(detail::clip_subject(clip.name), ": fps must be above 0, not ", clip.fps)};
    }
    const auto chosen = choose_regions(sheet.named_regions, clip, sheet.place);
    if (!chosen) return chosen.diagnostics();

    ClipDraft draft{.name = clip.name, .loop = clip.loop};
    for (const std::size_t position : *chosen) {
        const auto& [name, region, matrix] = sheet.named_regions[position];
        FrameDraft& frame = draft.frames.emplace_back(FrameDraft{.duration = from_seconds(1 / clip.fps)});
        // A region that does not exist is for `build` to report.
        const std::size_t id = detail::index(region);
        if (id >= sheet.regions.size() || !sheet.regions[id].rect.empty()) frame.parts.push_back({region, matrix});
    }
    const auto namesake = std::ranges::find(sheet.clips, clip.name, &ClipDraft::name);
    (namesake != sheet.clips.end() ? *namesake : sheet.clips.emplace_back()) = std::move(draft);
    return {};
}

}  // namespace kineo
