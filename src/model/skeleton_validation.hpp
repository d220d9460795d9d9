#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"
#include "kineo/model/skeleton.hpp"
#include "model/asset_data.hpp"
#include "model/text.hpp"

namespace kineo::detail {

/// Small enough that a setup value times a key times a weight is still finite. False for NaN.
[[nodiscard]] inline bool in_bounds(float value) { return std::abs(value) <= 1e9F; }
[[nodiscard]] inline bool in_bounds(Vec2 v) { return in_bounds(v.x) && in_bounds(v.y); }
template <class... Values>
[[nodiscard]] bool all_in_bounds(Values... values) {
    return (in_bounds(values) && ...);
}

/// What the checks of a skeleton need to know of a clip.
struct CheckedClip {
    std::string_view name;
    Range timelines;
    const Place& place;
};

/// What the checks of a skeleton share. Each check returns its item's first fault, or an empty text.
class SkeletonChecker {
public:
    SkeletonChecker(const Skeleton& checked, std::span<const CheckedClip> its_clips, const Place& file,
                    const Limits& limits)
        : skeleton{checked}, clips{its_clips}, place{file}, limits_{limits} {}

    /// Whether the range is within `items` and all of them pass. Items can share ranges, so each visit is counted.
    template <class Item, class Test>
    bool all(Range range, std::span<const Item> items, const Test& test) {
        return is_within(range, items) && visit(range.count) && std::ranges::all_of(slice(items, range), test);
    }

    /// False once the limit is passed.
    bool visit(std::size_t count) {
        visits_ += count;
        return !over_limit();
    }
    [[nodiscard]] bool over_limit() const { return visits_ > limits_.visits; }

    /// As in `bone "hip"`.
    template <class Item>
    [[nodiscard]] std::string describe(std::string_view kind, const Item& item) const {
        return concat(kind, " ",
                      is_within(item.name.characters, skeleton.characters) ? quote(skeleton.name(item)) : "");
    }

    const Skeleton& skeleton;
    std::span<const CheckedClip> clips;
    const Place& place;

private:
    const Limits& limits_;
    std::size_t visits_ = 0;
};

/// Checks the skeleton and the clips' timelines. `usable_regions` has an entry for each region.
void validate_skeleton(SkeletonChecker& check, const std::vector<bool>& usable_regions, const Limits& limits,
                       Diagnostics& diagnostics);
/// False if it reported an error.
[[nodiscard]] bool validate_nested(SkeletonChecker& check, const Limits& limits, Diagnostics& diagnostics);
/// The rest of the skeleton is valid.
void validate_timelines(SkeletonChecker& check, const Limits& limits, Diagnostics& diagnostics);

}  // namespace kineo::detail
