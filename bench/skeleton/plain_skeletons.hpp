#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "character.hpp"

namespace kineo::bench {

/// Skeletons as a game programmer would write them: each has its structs of bones, each timeline is searched, the
/// sines are the C library's, and skinning is scalar. It has only what `Character` needs, and computes each bone once.
class PlainSkeletons {
public:
    PlainSkeletons(const Asset& asset, std::size_t count)
        : skeleton_{*asset.skeleton()}, duration_{static_cast<float>(to_seconds(asset.clips()[0].duration))} {
        for (const SkeletonTimeline& timeline : skeleton_.timelines) add_timeline(timeline);
        std::vector<PosedBone> bones;
        for (const Bone& bone : skeleton_.bones) bones.push_back({.local = bone.setup, .parent = bone.parent});
        for (const Constraint& ik : skeleton_.constraints) bones[at(skeleton_.bone_lists[ik.bones.first])].ik = &ik;
        for (const float phase : random_phases(count)) instances_.push_back({phase * duration_, bones});
        std::size_t each = 0;
        for (const Attachment& shown : skeleton_.attachments) each += std::max(4U, shown.vertices.count());
        vertices_.resize(count * each);
    }

    std::span<const Vec2> tick() {
        Vec2* out = vertices_.data();
        for (Instance& instance : instances_) {
            instance.time += 1 / 60.F;
            if (instance.time >= duration_) instance.time -= duration_;
            for (const Timeline& timeline : timelines_)
                apply(timeline, instance.time, instance.bones[timeline.bone].local);
            update_world(instance.bones);
            out = write_vertices(instance.bones, out);
        }
        return vertices_;
    }

private:
    struct PosedBone {
        BoneTransform local{};
        Affine world{};
        BoneId parent{};
        const Constraint* ik = nullptr;  ///< Of which it is the upper bone.
    };

    struct Instance {
        float time;
        std::vector<PosedBone> bones;
    };

    /// The time and value at the ends of a curve's ten chords.
    using Chords = std::array<Vec2, 11>;

    /// A translation or a scale has both of its channels, so that they share a search.
    struct Timeline {
        std::size_t bone;
        Channel channel;
        std::vector<float> times{};
        std::array<std::vector<Chords>, 2> curves{};
    };

    static std::size_t at(BoneId bone) { return static_cast<std::size_t>(bone); }

    void add_timeline(const SkeletonTimeline& source) {
        const bool second = source.channel == Channel::y || source.channel == Channel::scale_y;
        Timeline& timeline =
            second ? timelines_.back() : timelines_.emplace_back(Timeline{source.target, source.channel});
        const std::span keys = skeleton_.keys.subspan(source.keys.first, source.keys.count);
        for (std::size_t k = 0; k + 1 < keys.size(); ++k) {
            const auto start = static_cast<float>(to_seconds(keys[k].time));
            const auto end = static_cast<float>(to_seconds(keys[k + 1].time));
            if (!second) timeline.times.push_back(start);
            const std::span handles = skeleton_.positions.subspan(keys[k].points.first, 2);
            Chords& chords = timeline.curves[second ? 1 : 0].emplace_back();
            for (std::size_t i = 0; i < chords.size(); ++i) {
                const float t = static_cast<float>(i) / 10;
                const float u = 1 - t;
                chords[i] = Vec2{0, keys[k].value} * (u * u * u) + handles[0] * (3 * u * u * t) +
                            handles[1] * (3 * u * t * t) + Vec2{1, keys[k + 1].value} * (t * t * t);
                chords[i].x = start + (end - start) * chords[i].x;
            }
        }
    }

    static float sample(const Chords& chords, float time) {
        std::size_t i = 1;
        while (i < 10 && chords[i].x < time) ++i;
        const Vec2 from = chords[i - 1];
        return from.y + (chords[i].y - from.y) * (time - from.x) / (chords[i].x - from.x);
    }

    void apply(const Timeline& timeline, float time, BoneTransform& local) const {
        std::size_t key = 0;
        while (key + 1 < timeline.times.size() && timeline.times[key + 1] <= time) ++key;
        const BoneTransform& setup = skeleton_.bones[timeline.bone].setup;
        const float first = sample(timeline.curves[0][key], time);
        if (timeline.channel == Channel::rotation) {
            local.rotation = setup.rotation + first;
        } else if (timeline.channel == Channel::x) {
            local.x = setup.x + first;
            local.y = setup.y + sample(timeline.curves[1][key], time);
        } else {
            local.scale_x = setup.scale_x * first;
            local.scale_y = setup.scale_y * sample(timeline.curves[1][key], time);
        }
    }

    static Affine matrix(const BoneTransform& local) {
        const float x_angle = local.rotation + local.shear_x;
        const float y_angle = local.rotation + local.shear_y;
        return {std::cos(x_angle) * local.scale_x,
                std::sin(x_angle) * local.scale_x,
                -std::sin(y_angle) * local.scale_y,
                std::cos(y_angle) * local.scale_y,
                local.x,
                local.y};
    }

    /// Sets the rotations of a bone with no scale and of its child, which follows it.
    void bend(std::span<PosedBone> bones, std::size_t upper_index) const {
        PosedBone& upper = bones[upper_index];
        PosedBone& lower = bones[upper_index + 1];
        const Affine& parent = bones[at(upper.parent)].world;
        const Affine& target = bones[at(upper.ik->target)].world;
        const Vec2 apart{target.tx - parent.tx, target.ty - parent.ty};
        const float inverse = 1 / (parent.a * parent.d - parent.b * parent.c);
        const float x = (apart.x * parent.d - apart.y * parent.c) * inverse - upper.local.x;
        const float y = (apart.y * parent.a - apart.x * parent.b) * inverse - upper.local.y;

        const float first = std::sqrt(lower.local.x * lower.local.x + lower.local.y * lower.local.y);
        const float second = skeleton_.bones[upper_index + 1].length;
        const float cosine =
            std::clamp((x * x + y * y - first * first - second * second) / (2 * first * second), -1.F, 1.F);
        const float angle = std::acos(cosine) * (upper.ik->setup.bend_positive ? 1.F : -1.F);
        const Vec2 tip{first + second * cosine, second * std::sin(angle)};
        const float elbow = std::atan2(lower.local.y, lower.local.x);
        upper.local.rotation = std::atan2(y * tip.x - x * tip.y, x * tip.x + y * tip.y) - elbow;
        lower.local.rotation = angle + elbow;
    }

    void update_world(std::span<PosedBone> bones) const {
        bones[0].world = matrix(bones[0].local);
        for (std::size_t i = 1; i < bones.size(); ++i) {
            if (bones[i].ik != nullptr) bend(bones, i);
            bones[i].world = bones[at(bones[i].parent)].world * matrix(bones[i].local);
        }
    }

    Vec2* write_vertices(std::span<const PosedBone> bones, Vec2* out) const {
        for (std::size_t slot = 0; slot < skeleton_.slots.size(); ++slot) {
            const Attachment& shown = skeleton_.attachments[slot];
            if (shown.kind == AttachmentKind::quad) {
                const Affine bone = bones[at(skeleton_.slots[slot].bone)].world;
                for (const Vec2 corner : skeleton_.pictures[shown.pictures.first].corners) *out++ = bone * corner;
                continue;
            }
            const Influence* influence = &skeleton_.influences[shown.vertices.influences.first];
            const Range counts = shown.vertices.influence_counts;
            for (const std::uint32_t count : skeleton_.indices.subspan(counts.first, counts.count)) {
                Vec2 sum{};
                for (const Influence* end = influence + count; influence != end; ++influence) {
                    sum = sum + bones[at(influence->bone)].world * influence->position * influence->weight;
                }
                *out++ = sum;
            }
        }
        return out;
    }

    const Skeleton& skeleton_;
    float duration_;
    std::vector<Timeline> timelines_;
    std::vector<Instance> instances_;
    std::vector<Vec2> vertices_;
};

}  // namespace kineo::bench
