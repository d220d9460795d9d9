#include "skeleton/solve/solver_tables.hpp"

#include <algorithm>
#include <map>

#include "model/sort.hpp"

namespace kineo::detail::solving {
namespace {

void order_bones(SolverTables& tables, std::span<const Bone> bones) {
    std::vector<Range>& descendants = tables.descendants;
    descendants.resize(bones.size());
    for (std::size_t i = bones.size(); i-- > 0;) {
        if (bones[i].parent != BoneId::none) descendants[index(bones[i].parent)].count += descendants[i].count + 1;
    }

    tables.depth_first.resize(bones.size());
    std::vector<std::uint32_t> next_child(bones.size());
    std::uint32_t next_root = 0;
    for (std::uint32_t i = 0; i < bones.size(); ++i) {
        std::uint32_t& place = bones[i].parent == BoneId::none ? next_root : next_child[index(bones[i].parent)];
        tables.depth_first[place] = BoneId{i};
        descendants[i].first = next_child[i] = place + 1;
        place += descendants[i].count + 1;
        tables.parents.push_back(bones[i].parent);
        tables.carriers.push_back(bones[i].inherits_translation ? bones[i].parent : BoneId::none);
    }
}

std::vector<BoneId> sorted_by_depth(std::span<const Bone> bones) {
    std::vector<std::pair<std::uint32_t, BoneId>> depths;
    for (const Bone& bone : bones) {
        const std::uint32_t depth = bone.parent == BoneId::none ? 0 : depths[index(bone.parent)].first + 1;
        depths.emplace_back(depth, static_cast<BoneId>(depths.size()));
    }
    sort_range(depths);
    std::vector<BoneId> sorted(bones.size());
    std::ranges::transform(depths, sorted.begin(), [](const auto& entry) { return entry.second; });
    return sorted;
}

void add_block(SolverTables& tables, std::uint32_t first_vertex, std::span<const std::uint32_t> counts,
               std::span<const Influence> influences) {
    const auto first_share = static_cast<std::uint32_t>(tables.shares.size());
    // A bone that a vertex lists twice has two shares.
    std::map<std::pair<BoneId, std::uint32_t>, BoneShare> by_bone;
    for (std::size_t lane = 0; lane < counts.size(); ++lane) {
        std::map<BoneId, std::uint32_t> times_listed;
        for (const Influence& influence : influences.first(counts[lane])) {
            BoneShare& share = by_bone[{influence.bone, times_listed[influence.bone]++}];
            share.x[lane] = influence.position.x;
            share.y[lane] = influence.position.y;
            share.weight[lane] = influence.weight;
        }
        influences = influences.subspan(counts[lane]);
    }
    for (const auto& [key, share] : by_bone) {
        tables.share_bones.push_back(key.first);
        tables.shares.push_back(share);
    }
    tables.blocks.push_back({first_vertex, {first_share, static_cast<std::uint32_t>(by_bone.size())}});
}

Range add_blocks(SolverTables& tables, const Skeleton& skeleton, const Vertices& vertices) {
    const auto first_block = static_cast<std::uint32_t>(tables.blocks.size());
    const std::span<const std::uint32_t> counts = slice(skeleton.indices, vertices.influence_counts);
    std::span<const Influence> influences = slice(skeleton.influences, vertices.influences);
    const std::size_t size = std::min<std::size_t>(skin_block_size, counts.size());
    for (std::uint32_t vertex = 0; size > 0 && vertex + size <= counts.size(); ++vertex) {
        if (vertex % size == 0 || vertex + size == counts.size()) {
            add_block(tables, vertex, counts.subspan(vertex, size), influences);
        }
        influences = influences.subspan(counts[vertex]);
    }
    return {first_block, static_cast<std::uint32_t>(tables.blocks.size()) - first_block};
}

}  // namespace

SolverTables::SolverTables(const Skeleton& skeleton) : by_depth{sorted_by_depth(skeleton.bones)} {
    order_bones(*this, skeleton.bones);
    has_sliders = std::ranges::count(skeleton.constraints, ConstraintKind::slider, &Constraint::kind) > 0;

    // Linked meshes share their vertices, and so their blocks.
    std::map<std::array<std::uint32_t, 3>, Range> made;
    for (const Attachment& attachment : skeleton.attachments) {
        const Vertices& vertices = attachment.vertices;
        const auto [entry, is_new] = made.try_emplace(
            {vertices.influence_counts.first, vertices.influence_counts.count, vertices.influences.first});
        if (is_new) entry->second = add_blocks(*this, skeleton, vertices);
        attachment_blocks.push_back(entry->second);
    }
}

}  // namespace kineo::detail::solving
