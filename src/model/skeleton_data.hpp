#pragma once

#include "kineo/model/skeleton.hpp"
#include "model/asset_data.hpp"
#include "model/lazy_table.hpp"

namespace kineo::detail {

/// Calls `visit` once for each array, with that array of each of the skeletons. A pack stores them in this order.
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

/// Spans over the builder's arrays.
[[nodiscard]] Skeleton view_of(const SkeletonBuilder& builder);
[[nodiscard]] SkeletonBuilder copy_of(const Skeleton& skeleton);

/// A skeleton together with its tables. Its asset's `owner` holds its arrays.
struct SkeletonData : Skeleton {
    explicit SkeletonData(const Skeleton& arrays) : Skeleton{arrays} {}

    LazyTable blend_tables;   ///< For sampling and blending.
    LazyTable solver_tables;  ///< For solving and skinning.
    LazyTable nested_tables;  ///< For playing nested skeletons.
};

}  // namespace kineo::detail
