#include <vector>

#include "model/skeleton_validation.hpp"

namespace kineo::detail {
namespace {

const char* nested_clips_fault(SkeletonChecker& check, const NestedSkeleton& nested) {
    const auto& clips = check.clips;
    const auto is_sound = [&](NestedClip c) { return exists(c.clip, clips) && is_none_or_exists(c.follows, clips); };
    const bool all_exist =
        is_none_or_exists(nested.first_clip, clips) && check.all(nested.clips, check.skeleton.nested_clips, is_sound);
    return all_exist ? nullptr : "a clip does not exist";
}

/// The nested skeletons before this one are valid.
const char* nested_place_fault(const Skeleton& skeleton, std::uint32_t i) {
    const NestedSkeleton& nested = skeleton.nested[i];
    if (!is_within(nested.name.characters, skeleton.characters)) return "its name is out of range";
    if (!is_within(nested.bones, skeleton.bones) || !is_within(nested.slots, skeleton.slots)) {
        return "its bones or slots do not exist";
    }
    if (i > 0 && (nested.bones.first != skeleton.nested[i - 1].bones.end() ||
                  nested.slots.first != skeleton.nested[i - 1].slots.end())) {
        return "its bones or slots do not follow those of the one before";
    }
    if (nested.parent != NestedId::none && index(nested.parent) >= i) return "its parent is not an earlier one";
    const Range hosts =
        nested.parent == NestedId::none ? Range{0, skeleton.nested.front().slots.first} : skeleton[nested.parent].slots;
    if (index(nested.host) < hosts.first || index(nested.host) >= hosts.end()) return "its host is not its parent's";
    const Affine& m = nested.matrix;
    return all_in_bounds(m.a, m.b, m.c, m.d, m.tx, m.ty) ? nullptr : "a number is out of range";
}

}  // namespace

bool validate_nested(SkeletonChecker& check, const Limits& limits, Diagnostics& diagnostics) {
    const Skeleton& skeleton = check.skeleton;
    std::vector<std::size_t> depths;
    for (std::uint32_t i = 0; i < skeleton.nested.size(); ++i) {
        const NestedSkeleton& nested = skeleton.nested[i];
        const auto fail = [&](std::string_view fault, Cause cause) {
            diagnostics.error(check.place, concat(check.describe("nested skeleton", nested), ": ", fault), cause);
            return false;
        };
        if (const char* fault = nested_place_fault(skeleton, i)) return fail(fault, Cause::bad_data);
        if (const char* fault = nested_clips_fault(check, nested)) return fail(fault, Cause::bad_data);
        depths.push_back(nested.parent == NestedId::none ? 1 : depths[index(nested.parent)] + 1);
        if (depths.back() > limits.nesting) {
            return fail(concat("it lies deeper than the limit nesting=", limits.nesting), Cause::over_limit);
        }
    }
    return true;
}

}  // namespace kineo::detail
