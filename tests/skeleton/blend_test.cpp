#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>

#include "skeleton/puppet.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

struct SkeletonBlend : testing::Test, Puppet {
    /// The first call ends the last clip and builds the asset.
    LocalPose at(Flicks time, std::uint32_t clip = 0, float weight = 1, LayerMode mode = LayerMode::replace) {
        LocalPose pose = setup();
        apply_clip(pose, {ClipId{clip}, time}, weight, mode);
        return pose;
    }

    LocalPose setup(const std::vector<AttachmentSetId>& sets = {}) {
        if (!asset) {
            end_clip("Last", 10s);
            asset = build();
        }
        LocalPose pose;
        set_to_setup(pose, asset, sets);
        return pose;
    }

    static std::vector<float> deform_of(const LocalPose& pose, AttachmentId attachment) {
        return {pose.deform(attachment).begin(), pose.deform(attachment).end()};
    }

    Asset asset;
};

TEST_F(SkeletonBlend, BoneKeysAreRelativeToTheSetupPose) {
    skeleton.add_timeline(Channel::x, arm, {{1s, 2}, {2s, 6}});
    skeleton.add_timeline(Channel::scale_x, arm, {{0s, 3}});
    EXPECT_EQ(at(0s).bones.get(arm).x, 10);
    EXPECT_EQ(at(1s).bones.get(arm).x, 12);
    EXPECT_FLOAT_EQ(at(1250ms).bones.get(arm).x, 13);
    EXPECT_EQ(at(9s).bones.get(arm).x, 16);
    EXPECT_EQ(at(0s).bones.get(arm).scale_x, 6);
}

TEST_F(SkeletonBlend, AKeyAppliesFromItsOwnFlick) {
    skeleton.add_timeline(Channel::y, arm, {{.value = 1, .to_next = Interpolation::hold}, {9s, 2}, {9s, 3}});
    EXPECT_EQ(at(9s - Flicks{1}).bones.get(arm).y, 1);
    EXPECT_EQ(at(9s).bones.get(arm).y, 3);
}

TEST_F(SkeletonBlend, ABezierIsTenChords) {
    const Range handles = skeleton.append(skeleton.positions, {{1 / 3.0F, 90}, {2 / 3.0F, 90}});
    skeleton.add_timeline(Channel::y, arm, {{.to_next = Interpolation::bezier, .points = handles}, {1s}});
    EXPECT_NEAR(at(100ms).bones.get(arm).y, 24.3, 1e-4);
    EXPECT_NEAR(at(50ms).bones.get(arm).y, 24.3 / 2, 1e-4);
}

TEST_F(SkeletonBlend, APolylineScalesWithTheChange) {
    const Range points = skeleton.append(skeleton.positions, {{0.5F, 1.5F}});
    skeleton.add_timeline(Channel::y, arm, {{0s, 10, 0, Interpolation::polyline, points}, {2s, 30}});
    EXPECT_FLOAT_EQ(at(1s).bones.get(arm).y, 40);
    EXPECT_FLOAT_EQ(at(1500ms).bones.get(arm).y, 35);
}

TEST_F(SkeletonBlend, ARotationWrapsOnlyIfAskedAndBeforeItsLastKey) {
    skeleton.add_timeline(Channel::rotation, root, {{0s, 0}, {1s, 400 * degree}});
    skeleton.add_timeline(Channel::rotation, arm, {{0s, 0}, {1s, 400 * degree}}).wraps = true;
    EXPECT_NEAR(at(500ms).bones.get(root).rotation, 200 * degree, 1e-5);
    EXPECT_NEAR(at(500ms).bones.get(arm).rotation, -140 * degree, 1e-5);
    EXPECT_NEAR(at(1s).bones.get(arm).rotation, 420 * degree, 1e-5);
}

TEST_F(SkeletonBlend, AClosingKeyIsLeftOutOfTheLastPass) {
    skeleton.add_timeline(Channel::y, arm, {{0s, 0}, {1s, 8}, {2s, 0}}).closes_loop = true;
    LocalPose pose = at(1500ms);
    EXPECT_FLOAT_EQ(pose.bones.get(arm).y, 4);
    apply_clip(pose, {ClipId{0}, 1500ms, true});
    EXPECT_EQ(pose.bones.get(arm).y, 8);
}

TEST_F(SkeletonBlend, LayersGoTheShortWayAndFlipAtOnce) {
    skeleton.add_timeline(Channel::rotation, root, {{0s, 340 * degree}});
    skeleton.add_timeline(Channel::rotation, tail, {{0s, -180 * degree}});
    skeleton.add_timeline(Channel::scale_x, arm, {{0s, -2}});
    const LocalPose half = at(0s, 0, 0.5F);
    EXPECT_NEAR(half.bones.get(root).rotation, -10 * degree, 1e-5);
    EXPECT_NEAR(half.bones.get(tail).rotation, 90 * degree, 1e-5);
    EXPECT_EQ(half.bones.get(arm).scale_x, -3);
    EXPECT_NEAR(at(0s, 0, 0.5F, LayerMode::replace_wound).bones.get(root).rotation, 170 * degree, 1e-5);
}

TEST_F(SkeletonBlend, ALayerLeavesWhatItHasNotSetYetAndAnAdditiveOneAdds) {
    skeleton.add_timeline(Channel::x, arm, {{0s, 100}});
    skeleton.add_timeline(Channel::gravity, sway, {{0s, 5}});
    end_clip("Base", 1s);
    skeleton.add_timeline(Channel::x, arm, {{1s, 8}});
    skeleton.add_timeline(Channel::gravity, sway, {{1s, 2}});
    skeleton.rules.adds_to_constraints = true;
    LocalPose pose = at(0s);
    apply_clip(pose, {ClipId{1}, 0s});
    EXPECT_EQ(pose.bones.get(arm).x, 110);
    apply_clip(pose, {ClipId{1}, 1s}, 0.5F, LayerMode::add);
    EXPECT_EQ(pose.bones.get(arm).x, 114);
    EXPECT_EQ(pose.constraints[0].gravity, 6);
}

TEST_F(SkeletonBlend, ColorsAreClampedAndDarkNeedsASlotThatHasIt) {
    skeleton.add_timeline(Channel::green, hand, {{0s, -3}});
    skeleton.add_timeline(Channel::add_blue, hand, {{0s, -3}});
    skeleton.add_timeline(Channel::dark_red, hand, {{0s, 0.5F}});
    skeleton.add_timeline(Channel::dark_red, body, {{0s, 0.5F}});
    EXPECT_EQ(at(0s).colors[0], (SlotColors{{1, 0, 1, 1}, {0.5F, 0, 0}, {0, 0, -1, 0}}));
    EXPECT_EQ(at(0s).colors[1], SlotColors{});
}

TEST_F(SkeletonBlend, LaterSetsWinAndMakeBonesAndConstraintsActive) {
    skeleton.ik_settings.emplace_back();
    skeleton.add("pull", Constraint{.bones = skeleton.append(skeleton.bone_lists, {arm}), .target = cape});
    skeleton.constraints[0].needs_set = true;
    skeleton.sets[2].constraints = skeleton.append(skeleton.constraint_lists, {sway});

    EXPECT_THAT(setup().attachments, ElementsAre(palm, shirt, AttachmentId::none));
    EXPECT_THAT(setup().outfit.active_bones, ElementsAre(1, 1, 1, 0, 0));
    EXPECT_THAT(setup().outfit.active_constraints, ElementsAre(0, 0));
    EXPECT_THAT(setup({bare, winter}).attachments, ElementsAre(glove, coat, AttachmentId::none));
    const LocalPose pose = setup({winter, bare, AttachmentSetId{99}});
    EXPECT_THAT(pose.attachments, ElementsAre(glove, AttachmentId::none, AttachmentId::none));
    EXPECT_THAT(pose.outfit.active_bones, testing::Each(1));
    EXPECT_THAT(pose.outfit.active_constraints, ElementsAre(1, 1));
}

TEST_F(SkeletonBlend, ADeformBlendsItsKeysAndReachesAMeshThatFollows) {
    skeleton.deforms = {{1, skeleton.append(skeleton.numbers, {8, 4})}, {2, skeleton.append(skeleton.numbers, {12})}};
    skeleton.add_timeline(Channel::deform, shirt, {{.time = 1s, .item = 0}, {.time = 2s, .item = 1}});
    EXPECT_THAT(deform_of(at(0s), shirt), IsEmpty());
    EXPECT_THAT(deform_of(at(1500ms), coat), testing::Pointwise(testing::FloatEq(), {0.F, 4.F, 8.F, 0.F, 0.F, 0.F}));
    LocalPose pose = at(2s, 0, 0.5F);
    apply_clip(pose, {ClipId{0}, 1s}, 0.5F, LayerMode::add);
    EXPECT_THAT(deform_of(pose, shirt), ElementsAre(0, 4, 8, 0, 0, 0));
    set_to_setup(pose, asset);
    EXPECT_THAT(deform_of(pose, shirt), IsEmpty());
}

TEST_F(SkeletonBlend, SequencesPlayInEveryMode) {
    const std::array expected{"11111111", "12333333", "12301230", "12321012", "21000000", "21032103", "21012321"};
    for (std::uint32_t mode = 0; mode < expected.size(); ++mode) {
        skeleton.sequences.push_back({static_cast<SequenceMode>(mode), 1, 0.1F});
        skeleton.add_timeline(Channel::sequence, shirt, {{.time = 1s, .item = mode}});
        end_clip("Flicker", 2s);
    }
    for (std::uint32_t mode = 0; mode < expected.size(); ++mode) {
        std::string shown;
        for (int step = 0; step < 8; ++step) {
            const LocalPose pose = at(1s + step * 100ms, mode);
            shown += std::to_string(&pose.picture(coat) - asset.skeleton()->pictures.data());
        }
        EXPECT_EQ(shown, expected[mode]);
    }
}

TEST_F(SkeletonBlend, FoldersAreReorderedAfterTheWholeDrawOrder) {
    skeleton.orders = {{skeleton.append(skeleton.slot_moves, {{0, 2}})},
                       {skeleton.append(skeleton.slot_moves, {{1, 0}})}};
    skeleton.folders = {{skeleton.append(skeleton.slot_lists, {hand, back})}};
    skeleton.add_timeline(Channel::folder_order, 0, {{.time = 0s, .item = 1}});
    skeleton.add_timeline(Channel::draw_order, 0, {{.time = 1s, .item = 0}});
    EXPECT_THAT(at(0s).draw_order, ElementsAre(back, body, hand));
    EXPECT_THAT(at(1s).draw_order, ElementsAre(body, back, hand));
}

TEST_F(SkeletonBlend, AFadeReturnsWhatOnlyTheOldClipSetsAndSwitchesTheRestAtOnce) {
    skeleton.add_timeline(Channel::bend_positive, sway, {{.item = 0}});
    skeleton.add_timeline(Channel::inherit, arm, {{.item = 1}});
    skeleton.add_timeline(Channel::alpha, hand, {{0s, 0}});
    end_clip("Odd", 1s);
    with_clips();
    LocalPose pose = at(0s, 2);
    blend(pose, at(0s, 0), 0.25F);
    EXPECT_EQ(pose.bones.get(arm).y, 30);
    EXPECT_EQ(pose.colors[0].light[3], 0.75F);
    EXPECT_THAT(deform_of(pose, shirt), ElementsAre(0, 3, 6, 0, 0, 0));
    EXPECT_EQ(pose.attachments[0], palm);
    EXPECT_EQ(pose.inherit[1], Inherit::only_translation);
    EXPECT_FALSE(pose.constraints[0].bend_positive);
}

TEST_F(SkeletonBlend, OneBufferServesAnyAssetInTurn) {
    with_clips();
    LocalPose pose = at(0s, 1);
    AssetBuilder small;
    small.skeleton.emplace().add("only", Bone{});
    set_to_setup(pose, *small.build());
    apply_clip(pose, {ClipId{1}});
    blend(pose, setup(), 1);
    EXPECT_THAT(pose.inherit, testing::SizeIs(1));
    EXPECT_THAT(pose.attachments, IsEmpty());
    set_to_setup(pose, Asset{});
    EXPECT_THAT(pose.bones.all(), IsEmpty());
}

/// A curve's value by a search of its own keys, in double precision.
double searched(const SkeletonBuilder& skeleton, std::span<const TimelineKey> keys, Flicks time) {
    const auto next = std::ranges::upper_bound(keys, time, {}, &TimelineKey::time);
    if (next == keys.begin()) return 0;
    const TimelineKey& key = next[-1];
    if (next == keys.end() || key.to_next == Interpolation::hold) return key.value;
    const double x = to_seconds(time - key.time) / to_seconds(next->time - key.time);
    if (key.to_next == Interpolation::linear) return std::lerp<double>(key.value, next->value, x);

    const auto cubic = [](double a, double b, double c, double d, double t) {
        return std::pow(1 - t, 3) * a + 3 * std::pow(1 - t, 2) * t * b + 3 * (1 - t) * t * t * c + t * t * t * d;
    };
    const Vec2 first = skeleton.positions[key.points.first];
    const Vec2 second = skeleton.positions[key.points.first + 1];
    const auto x_at = [&](int i) { return cubic(0, first.x, second.x, 1, i / 10.0); };
    const auto y_at = [&](int i) { return cubic(key.value, first.y, second.y, next->value, i / 10.0); };
    int end = 1;
    while (end < 10 && x_at(end) < x) ++end;
    return std::lerp(y_at(end - 1), y_at(end), (x - x_at(end - 1)) / (x_at(end) - x_at(end - 1)));
}

RC_GTEST_PROP(SkeletonSampling, TheSharedTableAgreesWithASearchOfEachCurve, ()) {
    const auto number = [](int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); };
    const auto real = [&](int least, int most) { return static_cast<float>(number(least, most)); };
    AssetBuilder builder;
    SkeletonBuilder& skeleton = builder.skeleton.emplace();
    for (int bones = number(1, 12); bones > 0; --bones) {
        std::vector<TimelineKey> keys;
        Flicks time{};
        for (int count = number(1, 5); count > 0; --count) {
            time += number(0, 6) * 100ms;
            keys.push_back({time, real(-50, 50), 0, static_cast<Interpolation>(number(0, 2)),
                            skeleton.append(skeleton.positions,
                                            {{real(-5, 15) / 10, real(-50, 50)}, {real(-5, 15) / 10, real(-50, 50)}})});
        }
        skeleton.add_timeline(Channel::x, skeleton.add("bone", Bone{}), keys);
    }
    builder.clips.push_back({.timelines = {0, static_cast<std::uint32_t>(skeleton.timelines.size())}});
    const Asset asset = *builder.build();

    LocalPose pose;
    for (Flicks time{1'234'567}; time < 3s; time += 77ms) {
        set_to_setup(pose, asset);
        apply_clip(pose, {ClipId{0}, time});
        for (const SkeletonTimeline& timeline : skeleton.timelines) {
            const auto keys = std::span{skeleton.keys}.subspan(timeline.keys.first, timeline.keys.count);
            RC_ASSERT(std::abs(pose.bones.get(BoneId{timeline.target}).x - searched(skeleton, keys, time)) < 1e-3);
        }
    }
}

}  // namespace
}  // namespace kineo::test
