#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "kineo/model/asset_builder.hpp"
#include "kineo/skeleton/blend.hpp"
#include "kineo/skeleton/physics_state.hpp"

namespace kineo::test::solving {

constexpr float degrees(float angle) { return angle * std::numbers::pi_v<float> / 180; }
inline Vec2 origin_of(const Affine& m) { return {m.tx, m.ty}; }
inline float heading_of(const Affine& m) { return std::atan2(m.b, m.a); }

inline testing::AssertionResult near(Vec2 actual, Vec2 expected, float tolerance = 1e-3F) {
    if (std::hypot(actual.x - expected.x, actual.y - expected.y) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << actual.x << ", " << actual.y << " is not " << expected.x << ", "
                                       << expected.y;
}

inline testing::AssertionResult near(const Affine& actual, const Affine& expected, float tolerance = 1e-3F) {
    if (auto x = near({actual.a, actual.b}, Vec2{expected.a, expected.b}, tolerance); !x) return x << " (X axis)";
    if (auto y = near({actual.c, actual.d}, Vec2{expected.c, expected.d}, tolerance); !y) return y << " (Y axis)";
    return near(origin_of(actual), origin_of(expected), tolerance) << " (origin)";
}

/// A skeleton to build in a few lines. It starts with a root bone.
struct Rig : SkeletonBuilder {
    static constexpr BoneId root{0};
    std::vector<ClipDraft> clips{};

    Rig() { add("root", Bone{}); }

    BoneId bone(BoneId parent, BoneTransform setup = {}, float length = 0, Inherit inherit = Inherit::normal) {
        return add("bone", Bone{.parent = parent, .setup = setup, .length = length, .inherit = inherit});
    }

    template <class Settings>
    ConstraintId constrain(ConstraintKind kind, std::vector<Settings>& array, const Settings& settings,
                           const std::vector<BoneId>& moved, BoneId target, const ConstraintValues& values) {
        return add("constraint",
                   Constraint{{}, kind, append(array, {settings}).first, append(bone_lists, moved), target, values});
    }
    ConstraintId ik(const std::vector<BoneId>& moved, BoneId target, ConstraintValues values = {},
                    IkSettings settings = {}) {
        return constrain(ConstraintKind::ik, ik_settings, settings, moved, target, values);
    }
    ConstraintId transform(const std::vector<BoneId>& moved, BoneId target, ConstraintValues values = {},
                           TransformSettings settings = {}) {
        return constrain(ConstraintKind::transform, transform_settings, settings, moved, target, values);
    }
    ConstraintId path(const std::vector<BoneId>& moved, ConstraintValues values, PathSettings settings) {
        return constrain(ConstraintKind::path, path_settings, settings, moved, (*this)[settings.slot].bone, values);
    }
    ConstraintId physics(BoneId moved, ConstraintValues values, PhysicsSettings settings) {
        return constrain(ConstraintKind::physics, physics_settings, settings, {moved}, moved, values);
    }
    ConstraintId slider(BoneId target, ConstraintValues values, SliderSettings settings) {
        return constrain(ConstraintKind::slider, slider_settings, settings, {}, target, values);
    }

    /// Adds a slot that shows the attachment.
    SlotId show(BoneId on, const Attachment& attachment) {
        const SlotId slot = add("slot", Slot{.bone = on});
        slots.back().placeholder = add("key", Placeholder{.slot = slot});
        set_entries.push_back({slots.back().placeholder, add("attachment", attachment)});
        if (sets.empty()) default_set = add("default", AttachmentSet{});
        ++sets[0].entries.count;
        return slot;
    }

    SlotId show_path(BoneId on, const std::vector<Vec2>& points, const std::vector<float>& ends, bool closed = false,
                     bool constant_speed = true) {
        return show(on, {.kind = AttachmentKind::path,
                         .vertices = {append(positions, points)},
                         .closed = closed,
                         .constant_speed = constant_speed,
                         .lengths = append(numbers, ends)});
    }

    /// Adds a clip of one second, with one timeline.
    template <class Id>
    ClipId clip(Channel channel, Id target, TimelineKey first, TimelineKey last) {
        last.time = std::chrono::seconds{1};
        const SkeletonTimeline timeline{channel, static_cast<std::uint32_t>(target), append(keys, {first, last})};
        clips.push_back({.name = std::to_string(clips.size()),
                         .frames = event_frames(1.0),
                         .timelines = append(timelines, {timeline})});
        return static_cast<ClipId>(clips.size() - 1);
    }

    [[nodiscard]] SkeletonPose setup_pose() const {
        AssetBuilder builder{.clips = clips, .skeleton = static_cast<const SkeletonBuilder&>(*this)};
        builder.add_region(builder.add_texture({"page.png", {8, 8}}), {0, 0, 8, 8});
        const Result<Asset> asset = builder.build();
        EXPECT_TRUE(asset) << to_string(asset.diagnostics());
        SkeletonPose pose;
        set_to_setup(pose.local, asset ? *asset : Asset{});
        return pose;
    }

    [[nodiscard]] SkeletonPose solved() const {
        SkeletonPose pose = setup_pose();
        solve(pose);
        return pose;
    }
};

}  // namespace kineo::test::solving
