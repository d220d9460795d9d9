#pragma once

#include <gtest/gtest.h>

#include <chrono>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "kineo/model/asset_builder.hpp"
#include "kineo/skeleton/skeleton_player.hpp"

namespace kineo::test {

using namespace std::chrono_literals;

inline constexpr float degree = std::numbers::pi_v<float> / 180;

/// A small skeleton with no clips yet. A saved player that is kept as a test names its parts.
struct Puppet {
    Puppet() {
        const RegionId region = builder.add_region(builder.add_texture({"puppet.png", {64, 64}}), {0, 0, 16, 16});
        SkeletonBuilder& s = skeleton;
        root = s.add("root", Bone{});
        arm =
            s.add("arm", Bone{.parent = root, .setup = {.x = 10, .rotation = 20 * degree, .scale_x = 2}, .length = 30});
        tail = s.add("tail", Bone{.parent = arm, .setup = {.x = 30}, .length = 20});
        cape = s.add("cape", Bone{.parent = root, .needs_set = true});
        hem = s.add("hem", Bone{.parent = cape, .needs_set = true});

        hand = s.add("hand", Slot{.bone = arm, .has_dark = true});
        body = s.add("body", Slot{.bone = root});
        back = s.add("back", Slot{.bone = cape});
        open = s.slots[0].placeholder = s.add("open", Placeholder{.slot = hand});
        fist = s.add("fist", Placeholder{.slot = hand});
        const PlaceholderId skin = s.slots[1].placeholder = s.add("skin", Placeholder{.slot = body});

        const Range pictures = s.append(s.pictures, std::vector<AttachmentPicture>(4, {.region = region}));
        const Range picture{pictures.first, 1};
        palm = s.add("palm", Attachment{.pictures = picture});
        knuckles = s.add("knuckles", Attachment{.pictures = picture});
        glove = s.add("glove", Attachment{.pictures = picture});
        const Range corners = s.append(s.positions, {{0, 0}, {1, 0}, {0, 1}});
        Attachment mesh{.kind = AttachmentKind::mesh,
                        .pictures = pictures,
                        .setup_picture = 1,
                        .vertices = {.positions = corners},
                        .uvs = corners,
                        .triangles = s.append(s.indices, {0, 1, 2})};
        shirt = mesh.follows = s.add("shirt", mesh);
        coat = s.add("coat", mesh);

        s.physics_settings.push_back({.rotation = 1});
        sway = s.add("sway", Constraint{.kind = ConstraintKind::physics,
                                        .bones = s.append(s.bone_lists, {tail}),
                                        .target = tail,
                                        .setup = {.inertia = 0.5F, .damping = 0.9F}});

        s.default_set =
            s.add("plain",
                  AttachmentSet{.entries = s.append(s.set_entries, {{open, palm}, {fist, knuckles}, {skin, shirt}})});
        winter = s.add("winter", AttachmentSet{.entries = s.append(s.set_entries, {{open, glove}, {skin, coat}}),
                                               .bones = s.append(s.bone_lists, {hem})});
        bare = s.add("bare", AttachmentSet{.entries = s.append(s.set_entries, {{skin, AttachmentId::none}})});
    }

    /// Makes a clip of the timelines that were added since the last one.
    ClipDraft& end_clip(std::string name, Flicks duration, std::vector<TimedEvent> events = {}) {
        const auto end = static_cast<std::uint32_t>(skeleton.timelines.size());
        const Range timelines{first_timeline_, end - first_timeline_};
        first_timeline_ = end;
        return builder.clips.emplace_back(ClipDraft{
            .name = std::move(name), .frames = event_frames(duration, std::move(events)), .timelines = timelines});
    }

    /// Walk loops and carries the root 100 to the right; Wave and Land play once, and Land leads to Rest.
    Puppet& with_clips() {
        skeleton.add_timeline(Channel::x, root, {{0s, 0}, {1s, 100}});
        skeleton.add_timeline(Channel::y, root, {{0s, 0}, {500ms, -8}, {1s, 0}});
        skeleton.add_timeline(Channel::rotation, arm, {{0s, 0}, {500ms, 1}, {1s, 0}});
        end_clip("Walk", 1s, {{0s, {"step", "left"}}, {500ms, {"step", "right"}}, {1s, {"lap"}}});

        skeleton.add_timeline(Channel::y, arm, {{0s, 40}});
        skeleton.add_timeline(Channel::placeholder, hand, {{.item = static_cast<std::uint32_t>(fist)}});
        skeleton.deforms.push_back({1, skeleton.append(skeleton.numbers, {4, 8})});
        skeleton.add_timeline(Channel::deform, shirt, {{}});
        end_clip("Wave", 400ms, {{250ms, {"hello"}}}).loop = false;

        skeleton.add_timeline(Channel::x, root, {{0s, 0}, {300ms, 30}});
        skeleton.add_timeline(Channel::physics_reset, sway, {{100ms}});
        ClipDraft& land = end_clip("Land", 300ms);
        land.loop = false;
        land.next = "Rest";

        skeleton.add_timeline(Channel::y, arm, {{0s, -20}});
        end_clip("Rest", 700ms).speed = 0.7;
        return *this;
    }

    Puppet& without_physics() {
        skeleton.constraints.clear();
        skeleton.physics_settings.clear();
        for (SkeletonTimeline& timeline : skeleton.timelines) {
            if (timeline.channel == Channel::physics_reset) timeline = {};
        }
        return *this;
    }

    [[nodiscard]] Result<Asset> try_build(const Limits& limits = {}) const {
        AssetBuilder whole = builder;
        whole.skeleton = skeleton;
        return whole.build(limits);
    }

    [[nodiscard]] Asset build() const {
        const Result<Asset> asset = try_build();
        EXPECT_EQ(to_string(asset.diagnostics()), "");
        return asset ? *asset : Asset{};
    }

    AssetBuilder builder;
    SkeletonBuilder skeleton;
    BoneId root, arm, tail, cape, hem;
    SlotId hand, body, back;
    PlaceholderId open, fist;
    AttachmentId palm, knuckles, glove, shirt, coat;
    AttachmentSetId winter, bare;
    ConstraintId sway;

private:
    std::uint32_t first_timeline_ = 0;
};

inline LocalPose blended(const SkeletonPlayer& player) {
    LocalPose pose;
    player.blend(pose);
    return pose;
}

inline std::vector<Affine> world_of(const SkeletonPlayer& player) {
    SkeletonPose pose;
    player.pose(pose);
    return pose.world;
}

}  // namespace kineo::test
