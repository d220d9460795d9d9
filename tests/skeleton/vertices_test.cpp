#include "solving.hpp"

namespace kineo::test::solving {
namespace {

constexpr BoneTransform turned_and_doubled{.x = 100, .rotation = degrees(90), .scale_x = 2, .scale_y = 2};

TEST(SolvedVertices, AQuadShowsThePictureOfItsSequence) {
    Rig rig;
    const Range pictures = Rig::append(rig.pictures, {{.missing = true}, {.corners = Affine{} * Rect{0, 0, 4, 3}}});
    const BoneId bone = rig.bone(Rig::root, turned_and_doubled);
    const SlotId missing = rig.show(bone, {.pictures = pictures});
    const SlotId slot = rig.show(bone, {.pictures = pictures, .setup_picture = 1});
    const SkeletonPose pose = rig.solved();
    EXPECT_EQ(pose.attachment(missing), AttachmentId::none);
    ASSERT_EQ(pose.vertices(slot).size(), 4U);
    EXPECT_TRUE(near(pose.vertices(slot)[2], {94, 8}));

    std::array<Vec2, 3> too_small{};
    EXPECT_EQ(pose.write_vertices(slot, too_small), 4U);
    EXPECT_EQ(too_small[0], Vec2{});
}

TEST(SolvedVertices, APointHasAPositionAndARotation) {
    Rig rig;
    const SlotId slot = rig.show(rig.bone(Rig::root, turned_and_doubled),
                                 {.kind = AttachmentKind::point, .position = {5, 0}, .rotation = degrees(30)});
    const Transform point = rig.solved().point(slot).value_or(Transform{});
    EXPECT_TRUE(near(point.position, {100, 10}));
    EXPECT_NEAR(point.rotation, degrees(120), 1e-5);
    EXPECT_FALSE(rig.solved().point(SlotId::none));
}

TEST(SolvedVertices, WeightedVerticesOfAnyCountAreSumsOfInfluences) {
    for (std::uint32_t count = 1; count < 27; ++count) {
        Rig rig;
        const BoneId turned = rig.bone(Rig::root, turned_and_doubled);
        for (std::uint32_t i = 0; i < count; ++i) {
            const auto x = static_cast<float>(i);
            rig.indices.push_back(3);
            Rig::append(rig.influences, {{{x, 0}, turned, 0.25F}, {{0, 8}, Rig::root, 0.5F}, {{x, 2}, turned, 0.25F}});
        }
        const SlotId slot =
            rig.show(Rig::root, {.kind = AttachmentKind::box, .vertices = {{}, {0, count}, {0, 3 * count}}});
        const std::vector<Vec2> vertices = rig.solved().vertices(slot);
        ASSERT_EQ(vertices.size(), count);
        for (std::uint32_t i = 0; i < count; ++i) EXPECT_TRUE(near(vertices[i], {49, static_cast<float>(i) + 4}));
    }
}

TEST(SolvedVertices, ADeformMovesVerticesInTheirBonesSpace) {
    for (const bool weighted : {false, true}) {
        Rig rig;
        const BoneId bone = rig.bone(Rig::root, turned_and_doubled);
        const Vertices vertices = weighted
                                      ? Vertices{{},
                                                 Rig::append(rig.indices, std::vector<std::uint32_t>(9, 1)),
                                                 Rig::append(rig.influences, std::vector<Influence>(9, {{1, 0}, bone}))}
                                      : Vertices{Rig::append(rig.positions, std::vector<Vec2>(9, {1, 0}))};
        const SlotId slot = rig.show(bone, {.kind = AttachmentKind::clipping, .vertices = vertices});
        rig.deforms.push_back({.first = 3, .numbers = Rig::append(rig.numbers, {5})});
        const ClipId clip = rig.clip(Channel::deform, AttachmentId{0}, {}, {});
        SkeletonPose pose = rig.setup_pose();
        apply_clip(pose.local, {clip});
        solve(pose);
        EXPECT_TRUE(near(pose.vertices(slot).at(0), {100, 2}));
        EXPECT_TRUE(near(pose.vertices(slot).at(1), {90, 2}));
    }
}

}  // namespace
}  // namespace kineo::test::solving
