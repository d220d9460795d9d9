#pragma once

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "kineo/model/asset_builder.hpp"

namespace kineo::bench {

/// A walking character of a usual size: 65 bones, 4 two-bone IK constraints, 12 quads, and 8 meshes with 300 weighted
/// vertices of one to four influences each. Its one clip turns 48 bones, moves 14 and scales 4, along Bézier curves.
class Character {
public:
    static Asset build() { return Character{}.finish(); }

private:
    static constexpr Flicks frame = Flicks{std::chrono::seconds{1}} / 30;
    static constexpr int frames = 30;

    Character() {
        const BoneId root = add_bone(BoneId::none, {});
        std::vector<BoneId> targets;
        for (const float y : {-20.F, -10.F, -110.F, -120.F}) targets.push_back(add_bone(root, {.x = 45, .y = y}));
        const BoneId hip = add_bone(root, {.y = -80, .rotation = -1.5F});
        const std::vector<BoneId> spine = add_chain(hip, 4);
        std::vector<std::vector<BoneId>> skinned{spine};
        for (std::size_t i = 0; i < targets.size(); ++i) {
            const std::vector<BoneId>& limb = skinned.emplace_back(add_chain(i < 2 ? hip : spine[2], 4));
            skeleton_.add("ik", Constraint{.bones = SkeletonBuilder::append(skeleton_.bone_lists, {limb[0], limb[1]}),
                                           .target = targets[i],
                                           .setup = {.bend_positive = i < 2}});
            for (int finger = 0; finger < 3; ++finger) add_chain(limb[3], 2);
            add_slide(targets[i], Channel::x, -25, 25);
        }
        for (int strand = 0; strand < 3; ++strand) skinned.push_back(add_chain(spine[3], 5));
        skeleton_.ik_settings.emplace_back();

        for (std::size_t i = 0; i < skinned.size(); ++i) add_mesh(skinned[i], i % 2 == 0 ? 45 : 30);
        for (std::uint32_t i = 0; i < 12; ++i) add_quad(BoneId{9 + 4 * i});
        skeleton_.default_set = skeleton_.add("default", AttachmentSet{.entries = {0, 20}});

        for (std::uint32_t i = 0; i < 60; ++i) {
            const BoneId bone{5 + i};
            if (i % 5 != 4) add_timeline(bone, Channel::rotation, key_frames(), -0.3F, 0.3F);
            if (i % 6 == 0) add_slide(bone, Channel::x, -4, 4);
            if (i >= 56) add_slide(bone, Channel::scale_x, 0.9F, 1.1F);
        }
    }

    Asset finish() {
        const Range timelines{0, static_cast<std::uint32_t>(skeleton_.timelines.size())};
        AssetBuilder builder;
        builder.clips.push_back({.name = "walk", .frames = event_frames(frame * frames), .timelines = timelines});
        builder.skeleton = skeleton_;
        builder.add_region(builder.add_texture({"character.png", {256, 256}}), {0, 0, 64, 64});
        return *builder.build();
    }

    float number(float low, float high) { return std::uniform_real_distribution{low, high}(random_); }

    BoneId add_bone(BoneId parent, const BoneTransform& setup) {
        return skeleton_.add(std::to_string(skeleton_.bones.size()),
                             Bone{.parent = parent, .setup = setup, .length = 45});
    }

    std::vector<BoneId> add_chain(BoneId parent, int count) {
        std::vector<BoneId> chain;
        for (int i = 0; i < count; ++i) {
            parent = add_bone(parent, {.x = number(10, 25), .y = number(-2, 2), .rotation = number(-0.5F, 0.5F)});
            chain.push_back(parent);
        }
        return chain;
    }

    void show(BoneId bone, Attachment attachment) {
        attachment.pictures =
            SkeletonBuilder::append(skeleton_.pictures, {{.corners = Affine{} * Rect{0, -9, 30, 18}}});
        const SlotId slot = skeleton_.add("slot", Slot{.bone = bone});
        skeleton_.slots.back().placeholder = skeleton_.add("part", Placeholder{.slot = slot});
        skeleton_.set_entries.push_back({skeleton_.slots.back().placeholder, skeleton_.add("part", attachment)});
    }

    void add_quad(BoneId bone) { show(bone, {}); }

    /// Its vertices are in no order along the bones.
    void add_mesh(std::vector<BoneId> bones, std::uint32_t vertex_count) {
        std::vector<std::uint32_t> counts;
        std::vector<Influence> influences;
        for (std::uint32_t i = 0; i < vertex_count; ++i) {
            const std::uint32_t count = counts.emplace_back(std::array{1U, 1U, 2U, 2U, 2U, 3U, 3U, 4U}[random_() % 8]);
            std::ranges::shuffle(bones, random_);
            for (std::uint32_t k = 0; k < count; ++k) {
                influences.push_back({{number(-30, 30), number(-30, 30)}, bones[k], 1 / static_cast<float>(count)});
            }
        }
        show(bones[0], {.kind = AttachmentKind::mesh,
                        .vertices = {{},
                                     SkeletonBuilder::append(skeleton_.indices, counts),
                                     SkeletonBuilder::append(skeleton_.influences, influences)},
                        .uvs = SkeletonBuilder::append(skeleton_.positions, std::vector<Vec2>(vertex_count))});
    }

    std::vector<int> key_frames() {
        std::vector<int> keyed;
        for (int at = 0; at < frames; at += 3 + static_cast<int>(random_() % 6)) keyed.push_back(at);
        keyed.push_back(frames);
        return keyed;
    }

    void add_timeline(BoneId bone, Channel channel, const std::vector<int>& keyed, float low, float high) {
        std::vector<TimelineKey> keys(keyed.size());
        for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = {frame * keyed[i], number(low, high)};
        keys.back().value = keys.front().value;
        for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
            keys[i].to_next = Interpolation::bezier;
            keys[i].points = SkeletonBuilder::append(
                skeleton_.positions, {{number(0.2F, 0.4F), keys[i].value}, {number(0.6F, 0.8F), keys[i + 1].value}});
        }
        skeleton_.timelines.push_back(
            {channel, static_cast<std::uint32_t>(bone), SkeletonBuilder::append(skeleton_.keys, keys)});
    }

    /// Keys a channel of X and that of Y at the same times.
    void add_slide(BoneId bone, Channel of_x, float low, float high) {
        const std::vector<int> keyed = key_frames();
        add_timeline(bone, of_x, keyed, low, high);
        add_timeline(bone, of_x == Channel::x ? Channel::y : Channel::scale_y, keyed, low, high);
    }

    std::mt19937 random_{7};
    SkeletonBuilder skeleton_;
};

/// Where in its clip each character starts, as a fraction.
inline std::vector<float> random_phases(std::size_t count) {
    std::mt19937 random{1};
    std::vector<float> phases(count);
    for (float& phase : phases) phase = std::uniform_real_distribution<float>{}(random);
    return phases;
}

}  // namespace kineo::bench
