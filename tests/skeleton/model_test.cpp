#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "kineo/play/player.hpp"
#include "model/skeleton_data.hpp"
#include "skeleton/puppet.hpp"

namespace kineo::test {
namespace {

using testing::HasSubstr;

struct SkeletonModel : testing::Test, Puppet {};

TEST_F(SkeletonModel, AnAssetHasNoneUnlessGivenOne) {
    EXPECT_EQ(Asset{}.skeleton(), nullptr);
    EXPECT_EQ(builder.build()->skeleton(), nullptr);
}

TEST_F(SkeletonModel, FindsItsPartsByName) {
    const Asset asset = build();
    const Skeleton& built = *asset.skeleton();
    EXPECT_EQ(built.find_bone("tail"), tail);
    EXPECT_EQ(built.find_slot("body"), body);
    EXPECT_EQ(built.find_set("winter"), winter);
    EXPECT_EQ(built.find_constraint("sway"), sway);
    EXPECT_EQ(built.find_placeholder(hand, "fist"), fist);
    EXPECT_EQ(built.find_placeholder(body, "fist"), PlaceholderId::none);
    EXPECT_EQ(built.find_bone("wing"), BoneId::none);
    EXPECT_EQ(built.name(built[tail].parent), "arm");
}

TEST_F(SkeletonModel, EveryArrayIsPlainDataAndCountsAsMemory) {
    const Asset asset = with_clips().build();
    std::size_t arrays = 0;
    std::size_t bytes = 0;
    detail::for_each_array(
        [&]<class Item>(std::span<const Item> array) {
            static_assert(std::is_trivially_copyable_v<Item>);
            ++arrays;
            bytes += array.size_bytes();
        },
        *asset.skeleton());
    EXPECT_EQ(arrays * sizeof(std::span<const char>), offsetof(Skeleton, default_set));

    for (ClipDraft& clip : builder.clips) clip.timelines = {};
    EXPECT_GE(asset.memory_bytes(), builder.build()->memory_bytes() + bytes);
}

TEST_F(SkeletonModel, APlainPlayerFiresItsClipsEventsAndShowsNothing) {
    Player player{with_clips().build()};
    Events events;
    player.advance(1s, events);
    std::vector<std::string> fired;
    for (const Event& event : events) fired.push_back(std::string{event.name} + std::string{event.payload});
    EXPECT_THAT(fired, testing::ElementsAre("stepleft", "stepright", "lap", "stepleft"));
    EXPECT_TRUE(player.pose().parts().empty());
}

TEST_F(SkeletonModel, EventFramesSortTheirEventsAndDropThoseOutside) {
    const auto frames = event_frames(1s, {{600ms, {"b"}}, {2s, {"late"}}, {200ms, {"a"}}, {600ms, {"c"}}});
    ASSERT_EQ(frames.size(), 3);
    EXPECT_EQ(frames[0].duration, 200ms);
    EXPECT_EQ(frames[2].duration, 400ms);
    EXPECT_THAT(frames[2].events, testing::ElementsAre(FrameEvent{"b"}, FrameEvent{"c"}));
}

TEST_F(SkeletonModel, ABuilderMadeFromTheAssetKeepsIt) {
    SkeletonPlayer first{with_clips().build()};
    SkeletonPlayer second{*AssetBuilder::from(first.asset()).build()};
    first.advance(0.3);
    second.advance(0.3);
    EXPECT_EQ(world_of(first), world_of(second));
    EXPECT_FLOAT_EQ(world_of(second)[0].tx, 30);
}

TEST_F(SkeletonModel, MergingKeepsOneSkeletonWithItsOwnRegionsAndClips) {
    AssetBuilder flipbook;
    const RegionId region = flipbook.add_region(flipbook.add_texture({"coin.png", {8, 8}}), {0, 0, 8, 8});
    flipbook.clips.push_back({.name = "Spin", .frames = {{1s, {{region}}}}});
    skeleton.slider_settings.push_back({.clip = ClipId{1}});
    skeleton.add("dial", Constraint{.kind = ConstraintKind::slider});
    const Asset puppet = with_clips().build();

    for (const Asset& both : {*merge(*flipbook.build(), puppet), *merge(puppet, *flipbook.build())}) {
        ASSERT_NE(both.skeleton(), nullptr);
        EXPECT_EQ(both.clips().size(), 5);
        EXPECT_EQ(both.texture(both.region(both.skeleton()->pictures[0].region).texture).path, "puppet.png");
        EXPECT_EQ(both.clip(both.skeleton()->slider_settings[0].clip).name, "Wave");
    }

    Puppet other;
    other.skeleton.add_timeline(Channel::x, other.arm, {{0s, 1}});
    other.end_clip("Rest", 1s);
    const Asset replaced = *merge(*merge(puppet, *flipbook.build()), other.build());
    ASSERT_EQ(replaced.clips().size(), 2);
    EXPECT_EQ(replaced.clips()[0].name, "Rest");
    EXPECT_EQ(replaced.clips()[1].name, "Spin");
    EXPECT_EQ(replaced.skeleton()->timelines.size(), 1);
}

std::string errors_after(const std::function<void(Puppet&, SkeletonBuilder&)>& damage) {
    Puppet puppet;
    damage(puppet, puppet.skeleton);
    puppet.end_clip("Bad", 1s);
    const Result<Asset> asset = puppet.try_build();
    return asset ? "it was built" : to_string(asset.diagnostics());
}

// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define EXPECT_REFUSED(damage, message) \
    EXPECT_THAT(errors_after([]([[maybe_unused]] Puppet& p, SkeletonBuilder& s) { damage; }), HasSubstr(message))

TEST(SkeletonValidation, NamesTheBoneSlotOrSetAtFault) {
    EXPECT_REFUSED(s.bones.clear(), "no bones");
    EXPECT_REFUSED(s.bones[1].parent = p.tail, R"(bone "arm": its parent is not an earlier bone)");
    EXPECT_REFUSED(s.bones[1].setup.x = std::numeric_limits<float>::quiet_NaN(), R"(bone "arm": a number)");
    EXPECT_REFUSED(s.bones[1].name.characters.count = 9999, "its name is out of range");
    EXPECT_REFUSED(s.slots[1].bone = BoneId{9}, R"(slot "body": its bone does not exist)");
    EXPECT_REFUSED(s.slots[1].placeholder = p.fist, "not one of its own");
    EXPECT_REFUSED(s.set_entries[3].attachment = AttachmentId{9}, R"(attachment set "winter")");
    EXPECT_REFUSED(s.default_set = AttachmentSetId{9}, "default set");
}

TEST(SkeletonValidation, NamesTheAttachmentAtFault) {
    EXPECT_REFUSED(s.indices[2] = 3, R"(attachment "shirt": a triangle has an index outside its 3 vertices)");
    EXPECT_REFUSED(s.attachments[3].triangles.count = 2, "threes");
    EXPECT_REFUSED(s.attachments[3].uvs.count = 2, "3 vertices but 2 uvs");
    EXPECT_REFUSED(s.attachments[3].vertices.positions.first = 0xFFFF'FFFF, "a vertex is out of range");
    EXPECT_REFUSED(s.attachments[0].follows = p.shirt, "has other vertices");
    EXPECT_REFUSED(s.attachments[0].pictures = {}, "it has no picture");
    EXPECT_REFUSED(s.pictures[0].region = RegionId{1}, "a region that does not exist");
    EXPECT_REFUSED(s.attachments[0].vertices.influence_counts = s.append(s.indices, {2}), "do not match");
    EXPECT_REFUSED(s.attachments[3].kind = AttachmentKind::path, "the path has no segment");
}

TEST(SkeletonValidation, NamesTheConstraintAtFault) {
    EXPECT_REFUSED(s.constraints[0].setup.mass = 0, R"(constraint "sway": its mass, 0, is not positive)");
    EXPECT_REFUSED(s.physics_settings[0].steps_per_second = 256, "its fps, 256");
    EXPECT_REFUSED(s.constraints[0].kind = ConstraintKind::path, "its settings do not exist");
    EXPECT_REFUSED(s.ik_settings.resize(1);
                   s.add("reach", Constraint{.bones = s.append(s.bone_lists, {p.root, p.tail}), .target = p.cape}),
                   "its second bone is not a child of its first");
    EXPECT_REFUSED(s.slider_settings.push_back({ClipId{1}});
                   s.add("dial", Constraint{.kind = ConstraintKind::slider}), "its clip does not exist");
}

TEST(SkeletonValidation, NamesTheClipAndTimelineAtFault) {
    EXPECT_REFUSED(s.add_timeline(Channel::x, p.arm, {{1s}, {500ms}}),
                   R"(clip "Bad": bone "arm": the key at 0.5 s is earlier than the key before)");
    EXPECT_REFUSED(s.add_timeline(Channel::x, p.arm, {{-1s}}), "negative time");
    EXPECT_REFUSED(s.add_timeline(Channel::red, 3, {{}}), "target, 3, does not exist");
    EXPECT_REFUSED(s.add_timeline(Channel::x, p.arm, {{.to_next = Interpolation::bezier}}), "a curve out of range");
    EXPECT_REFUSED(s.add_timeline(Channel::placeholder, p.body, {{.item = 0}}), "no placeholder of that slot");
    EXPECT_REFUSED(s.deforms.push_back({5, s.append(s.numbers, {1, 2})});
                   s.add_timeline(Channel::deform, p.shirt, {{}}), "runs past the end");
    EXPECT_REFUSED(s.orders.push_back({s.append(s.slot_moves, {{0, 2}, {1, 2}})});
                   s.add_timeline(Channel::draw_order, 0, {{}}), "collide");
    EXPECT_REFUSED(s.folders.push_back({s.append(s.slot_lists, {p.hand, p.hand})});
                   s.add_timeline(Channel::folder_order, 0, {{}}), "lists a slot twice");
}

TEST_F(SkeletonModel, TimelinesNeedASkeleton) {
    EXPECT_THAT(to_string(with_clips().builder.build().diagnostics()), HasSubstr("timelines but no skeleton"));
}

TEST_F(SkeletonModel, SharedRangesCountAgainstTheLimitsEachTime) {
    const SkeletonTimeline timeline = skeleton.add_timeline(Channel::x, arm, std::vector<TimelineKey>(100));
    skeleton.timelines.resize(100, timeline);
    end_clip("Wide", 1s);
    EXPECT_TRUE(try_build({.parts = 10'000, .visits = 11'000}));
    for (const Limits& limits : {Limits{.parts = 9'999}, Limits{.visits = 10'000}}) {
        const Result<Asset> asset = try_build(limits);
        ASSERT_FALSE(asset);
        EXPECT_EQ(asset.diagnostics()[0].cause, Cause::over_limit);
    }
}

void play_and_check(const Asset& asset) {
    SkeletonPlayer player{asset};
    player.wear({"winter"});
    SkeletonPose pose;
    for (std::uint32_t clip = 0; clip < asset.clips().size(); ++clip) {
        player.play(ClipId{clip}, {.fade = 40ms});
        player.advance(20ms);
        player.pose(pose);
        for (const SlotId slot : pose.shown().draw_order) {
            for (const Vec2 vertex : pose.vertices(slot)) ASSERT_TRUE(std::isfinite(vertex.x + vertex.y));
        }
    }
}

// Bytes become only 0 or 1, so that a bool stays valid. That still makes ids, ranges and numbers small or huge.
TEST_F(SkeletonModel, WhateverBuildsAfterAnyByteIsChangedIsSafeToPlay) {
    skeleton.orders = {{skeleton.append(skeleton.slot_moves, {{0, 1}})}};
    skeleton.folders = {{skeleton.append(skeleton.slot_lists, {hand, back})}};
    skeleton.sequences = {{SequenceMode::ping_pong, 1, 0.01F}};
    skeleton.add_timeline(Channel::draw_order, 0, {{}});
    skeleton.add_timeline(Channel::folder_order, 0, {{}});
    skeleton.add_timeline(Channel::sequence, shirt, {{}});
    with_clips();
    int built = 0;
    int refused = 0;
    const auto damage = [&](auto& array) {
        for (std::byte& byte : std::as_writable_bytes(std::span{array})) {
            const std::byte was = std::exchange(byte, std::byte{byte == std::byte{0}});
            const Result<Asset> asset = try_build();
            if (asset) play_and_check(*asset);
            ++(asset ? built : refused);
            byte = was;
        }
    };
    detail::for_each_array(damage, skeleton);
    EXPECT_GT(built, 500);
    EXPECT_GT(refused, 500);
}

}  // namespace
}  // namespace kineo::test
