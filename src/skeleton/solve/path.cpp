#include <algorithm>

#include "skeleton/solve/constraints.hpp"
#include "skeleton/solve/path_curve.hpp"

namespace kineo::detail::solving {
namespace {

constexpr float shortest_bone = 0.00001F;

float world_length(BoneTree& tree, BoneId bone) {
    return tree.skeleton()[bone].length * length(x_axis(tree.world(bone)));
}

/// The path that the slot shows, in the skeleton's space.
PathCurve place_path(BoneTree& tree, SlotId slot, const Attachment& path) {
    const Skeleton& skeleton = tree.skeleton();
    tree.world(skeleton[slot].bone);
    for (const Influence& influence : slice(skeleton.influences, path.vertices.influences)) tree.world(influence.bone);

    SolverMemory& memory = tree.pose().memory;
    memory.path_points.resize(path.vertices.count());
    tree.pose().write_vertices(slot, memory.path_points);
    PathCurve curve{memory.path_points, path.closed};
    if (path.constant_speed) {
        memory.path_ends.resize(curve.segment_count());
        curve.measure(memory.path_ends);
    } else {
        curve.assume(slice(skeleton.numbers, path.lengths));
    }
    return curve;
}

float first_distance(const ConstraintRun& run, const PathSettings& settings, const Attachment& path,
                     const PathCurve& curve) {
    const float position = run.values.position;
    if (settings.position_mode == PathPosition::fraction) return position * curve.total_length();
    if (!run.tree.rules().path_scales_position || path.lengths.count < curve.segment_count()) return position;
    const float setup_length = slice(run.tree.skeleton().numbers, path.lengths)[curve.segment_count() - 1];
    return setup_length > 0 ? position * (curve.total_length() / setup_length) : position;
}

/// The gap after a bone. A proportional one is yet to be scaled.
float gap_after(const ConstraintRun& run, const PathSettings& settings, BoneId bone, float path_length) {
    const SkeletonRules& rules = run.tree.rules();
    const float spacing = run.values.spacing;
    const float bone_length = run.tree.skeleton()[bone].length;
    const bool no_length = bone_length < shortest_bone;
    if (settings.spacing_mode == PathSpacing::fraction) {
        const bool none = no_length && rules.path_positive_only && settings.rotation_mode == PathRotation::chain_scale;
        return none ? 0 : spacing * path_length;
    }
    if (no_length) return rules.path_positive_only ? 0 : spacing;

    const float scale = length(x_axis(run.tree.world(bone)));
    if (settings.spacing_mode == PathSpacing::fixed) return spacing * scale;
    if (settings.spacing_mode == PathSpacing::proportional) return bone_length * scale;
    return (rules.path_clamps_spacing ? std::max(0.F, bone_length + spacing) : bone_length + spacing) * scale;
}

/// The distance from each station to the next.
std::span<const float> find_gaps(const ConstraintRun& run, const PathSettings& settings, float path_length) {
    std::vector<float>& gaps = run.tree.pose().memory.path_gaps;
    gaps.resize(run.bones.size() - (settings.rotation_mode == PathRotation::tangent ? 1 : 0));
    for (std::size_t i = 0; i < gaps.size(); ++i) gaps[i] = gap_after(run, settings, run.bones[i], path_length);
    if (settings.spacing_mode != PathSpacing::proportional) return gaps;

    float sum = 0;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        if (run.tree.skeleton()[run.bones[i]].length >= shortest_bone) sum += gaps[i];
    }
    const float covered = run.values.spacing * path_length;
    for (float& gap : gaps) gap = sum > 0 ? gap * covered / sum : covered / static_cast<float>(gaps.size() + 1);
    return gaps;
}

/// Puts bones on their stations, one after another.
struct PathWalk {
    const ConstraintRun& run;
    const PathSettings& settings;
    float rotation;
    Vec2 cursor;  ///< Where the next bone goes.

    void place(BoneId id, const Station& station, const Station& next, float gap) {
        const ConstraintValues& mixes = run.values;
        const float bone_length = world_length(run.tree, id);
        Affine& bone = run.tree.world(id);
        set_origin(bone, {mix(bone.tx, cursor.x, mixes.mix_x), mix(bone.ty, cursor.y, mixes.mix_y)});
        const Vec2 chord = next.point - cursor;
        cursor = next.point;

        if (settings.rotation_mode == PathRotation::chain_scale && bone_length != 0) {
            set_x_axis(bone, x_axis(bone) * mix(1, length(chord) / bone_length, mixes.mix_rotation));
        }
        if (mixes.mix_rotation > 0) {
            const Vec2 chain_heading = gap == 0 ? next.heading : chord;
            const float aim =
                angle_of(settings.rotation_mode == PathRotation::tangent ? station.heading : chain_heading);
            if (settings.rotation_mode == PathRotation::chain && rotation == 0) {
                cursor = cursor + (direction(aim) * bone_length - chord) * mixes.mix_rotation;
            }
            turn(bone, mixes.mix_rotation * fold_angle(aim + rotation - angle_of(x_axis(bone))));
        }
        run.tree.set_world_done(id);
    }
};

bool has_path_mix(const ConstraintValues& mixes, const SkeletonRules& rules) {
    if (rules.path_positive_only) return mixes.mix_rotation > 0 || mixes.mix_x > 0 || mixes.mix_y > 0;
    return mixes.mix_rotation != 0 || mixes.mix_x != 0 || mixes.mix_y != 0;
}

}  // namespace

void run_path(const ConstraintRun& run, const PathSettings& settings) {
    BoneTree& tree = run.tree;
    const AttachmentId shown = tree.pose().attachment(settings.slot);
    if (shown == AttachmentId::none || run.bones.empty() || !has_path_mix(run.values, tree.rules())) return;
    const Attachment& path = tree.skeleton()[shown];
    if (path.kind != AttachmentKind::path) return;

    PathCurve curve = place_path(tree, settings.slot, path);
    const std::span<const float> gaps = find_gaps(run, settings, curve.total_length());
    float distance = first_distance(run, settings, path, curve);
    Station station = curve.at(distance);

    const bool mirrored = determinant(tree.world(tree.skeleton()[settings.slot].bone)) <= 0;
    PathWalk walk{run, settings, mirrored ? -settings.rotation : settings.rotation, station.point};
    for (std::size_t i = 0; i < run.bones.size(); ++i) {
        const float gap = i < gaps.size() ? gaps[i] : 0;
        distance += gap;
        const Station next = curve.at(distance);
        if (tree.active(run.bones[i])) {
            walk.place(run.bones[i], station, next, gap);
        } else {
            walk.cursor = next.point;
        }
        station = next;
    }
}

}  // namespace kineo::detail::solving
