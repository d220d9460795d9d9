#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/skeleton_data.hpp"

namespace kineo::detail::solving {

/// Null if it has none.
[[nodiscard]] inline const SkeletonData* skeleton_of(const Asset& asset) {
    const AssetData* data = AssetData::shared(asset).get();
    return data != nullptr ? data->skeleton.get() : nullptr;
}

/// Weighted vertices are skinned this many at a time, whatever the vector width, so that sums keep their order.
inline constexpr std::uint32_t skin_block_size = 16;

/// One bone's share in each vertex of a block; zeros where it has none.
struct alignas(64) BoneShare {
    std::array<float, skin_block_size> x{};
    std::array<float, skin_block_size> y{};
    std::array<float, skin_block_size> weight{};
};

/// Consecutive vertices. An attachment's last block overlaps the one before, so only a lone block is not full.
struct SkinBlock {
    std::uint32_t first_vertex = 0;
    Range shares{};
};

/// What solving and skinning derive from a skeleton, once for all its instances.
struct SolverTables : LazyTable::Base {
    explicit SolverTables(const Skeleton& skeleton);
    [[nodiscard]] static const SolverTables& of(const SkeletonData& skeleton) {
        return skeleton.solver_tables.get<SolverTables>(skeleton);
    }

    /// In this order a bone seldom has to wait for the one before it.
    std::vector<BoneId> by_depth;
    std::vector<BoneId> depth_first;
    std::vector<Range> descendants;  ///< For each bone, in `depth_first`.
    std::vector<BoneId> parents;     ///< For each bone. Quicker to climb than the bones themselves.
    /// For each bone: its parent, or `none` unless its position is in that parent's space.
    std::vector<BoneId> carriers;

    bool has_sliders = false;

    std::vector<Range> attachment_blocks;  ///< In `blocks`; empty unless its vertices are weighted.
    std::vector<SkinBlock> blocks;
    std::vector<BoneShare> shares;
    std::vector<BoneId> share_bones;  ///< For each share.
};

}  // namespace kineo::detail::solving
