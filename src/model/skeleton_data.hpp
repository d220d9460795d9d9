#pragma once

#include <span>

#include "kineo/model/skeleton.hpp"
#include "model/asset_data.hpp"
#include "model/lazy_table.hpp"

namespace kineo::detail {

template <class T>
[[nodiscard]] std::span<const T> slice(std::span<const T> items, Range range) {
    return items.subspan(range.first, range.count);
}

/// Calls `visit` once for each array, with that array of each of the skeletons.
template <class Visit, class... Skeletons>
void for_each_array(const Visit& visit, Skeletons&... s) {
    visit(s.bones...), visit(s.slots...), visit(s.placeholders...), visit(s.attachments...), visit(s.sets...);
    visit(s.constraints...), visit(s.ik_settings...), visit(s.transform_settings...), visit(s.path_settings...);
    visit(s.physics_settings...), visit(s.slider_settings...), visit(s.timelines...), visit(s.keys...);
    visit(s.deforms...), visit(s.sequences...), visit(s.orders...), visit(s.folders...), visit(s.pictures...);
    visit(s.influences...), visit(s.set_entries...), visit(s.mappings...), visit(s.slot_moves...);
    visit(s.bone_lists...), visit(s.slot_lists...), visit(s.constraint_lists...), visit(s.positions...);
    visit(s.indices...), visit(s.numbers...), visit(s.characters...);
    visit(s.nested...), visit(s.nested_clips...), visit(s.armatures...);
}

/// A skeleton together with the arrays that its spans refer to.
struct SkeletonData : Skeleton {
    explicit SkeletonData(SkeletonBuilder valid);
    SkeletonData(const SkeletonData&) = delete;
    SkeletonData& operator=(const SkeletonData&) = delete;
    ~SkeletonData() = default;

    SkeletonBuilder storage;
    LazyTable blend_tables;   ///< For sampling and blending.
    LazyTable solver_tables;  ///< For solving and skinning.
    LazyTable nested_tables;  ///< For playing nested skeletons.
};

}  // namespace kineo::detail
