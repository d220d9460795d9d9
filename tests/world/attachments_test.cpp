#include <gmock/gmock.h>

#include <numbers>
#include <random>

#include "kineo/world/world.hpp"
#include "support/assets.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

/// Two 4x4 frames of 0.1 s, with a hand at (10, -5) that is behind in the second.
Asset holder() {
    AssetBuilder builder;
    FrameDraft frame = timed(100ms);
    frame.parts.push_back({builder.add_region(builder.add_texture({"holder.png", {4, 4}}), {0, 0, 4, 4})});
    frame.points = {{"hand", Affine::translation({10, -5})}};
    builder.clips = {{"turn", true, 1, {}, {frame, frame}}};
    builder.clips[0].frames[1].points[0].behind = true;
    return built(builder);
}

DrawList list_of(World& world, YAxis y_axis = YAxis::down) {
    DrawList list{{.y_axis = y_axis}};
    world.draw(list);
    return list;
}

/// The red of each quad's tint, which these tests use as a name.
std::vector<int> reds_drawn(World& world) {
    const DrawList list = list_of(world);
    std::vector<int> reds(list.quad_count());
    for (std::size_t quad = 0; quad < reds.size(); ++quad) reds[quad] = list.vertices()[4 * quad].color.r;
    return reds;
}

MATCHER_P(is_near_matrix, m, "") {
    const auto near = [](float a, float b) { return std::abs(a - b) < 1e-4F; };
    *result_listener << arg.a << ' ' << arg.b << ' ' << arg.c << ' ' << arg.d << ' ' << arg.tx << ' ' << arg.ty;
    return near(arg.a, m.a) && near(arg.b, m.b) && near(arg.c, m.c) && near(arg.d, m.d) && near(arg.tx, m.tx) &&
           near(arg.ty, m.ty);
}

TEST(Attachments, AChildChoosesRotationScaleAndFlips) {
    World world;
    const SpriteId parent =
        world.add(holder(), {.position = {100, 50}, .rotation = quarter_turn, .scale = {2, 3}, .flip_x = true});
    const SpriteId child = world.add(holder(), {.position = {1, 0}});
    const auto matrix_with = [&](Inherited inherit) {
        world.attach(child, parent, {.inherit = inherit});
        return world.placed(child).matrix();
    };
    EXPECT_THAT(matrix_with({}), is_near_matrix(Affine{0, -2, -3, 0, 100, 48}));
    EXPECT_THAT(matrix_with({.rotation = false}), is_near_matrix(Affine{-2, 0, 0, 3, 98, 50}));
    EXPECT_THAT(matrix_with({.scale = false}), is_near_matrix(Affine{0, -1, -1, 0, 100, 49}));
    EXPECT_THAT(matrix_with({.flips = false}), is_near_matrix(Affine{0, 2, -3, 0, 100, 52}));
    EXPECT_THAT(matrix_with({false, false, false}), is_near_matrix(Affine{1, 0, 0, 1, 101, 50}));

    // A point is where the parent's art has it, whatever is inherited.
    world.attach(child, parent, {.point = "hand", .inherit = {false, false, false}});
    EXPECT_THAT(world.placed(child).matrix(), is_near_matrix(Affine{1, 0, 0, 1, 116, 30}));
}

TEST(Attachments, AShadowRidesAPlatformButDoesNotJump) {
    World world;
    const SpriteId platform = world.add(holder());
    const SpriteId actor = world.add(holder(), {.position = {10, 0}});
    const SpriteId shadow = world.add(holder(), {.position = {0, 1}});
    world.attach(actor, platform);
    world.attach(shadow, actor, {.inherit = {.tweens = false}});
    world.set_properties(platform, {.position = {100, 0}});
    world.set_properties(actor, {.position = {0, -30}, .scale = {2, 2}, .alpha = 0.2F});
    EXPECT_THAT(world.placed(shadow).matrix(), is_near_matrix(Affine{1, 0, 0, 1, 110, 1}));
    EXPECT_EQ(list_of(world).vertices()[8].color.a, 51);

    world.attach(shadow, actor, {.inherit = {.alpha = false}});
    EXPECT_EQ(list_of(world).vertices()[8], (Vertex{{110, -28}, white}));
}

TEST(Attachments, AWeaponFlashesWithItsHolderUntilItIsDropped) {
    World world;
    const SpriteId actor = world.add(holder(), {.tint = {255, 0, 255, 255}});
    const SpriteId weapon = world.add(holder(), {.tint = {0, 255, 255, 255}});
    world.attach(weapon, actor, {.inherit = {.color = true}});
    const ColorTransform flash{.add = {1, 1, 1, 0}};
    world.set_paint(actor, {flash});
    DrawList list = list_of(world);
    EXPECT_THAT(list.colors(), ElementsAre(flash, flash));
    EXPECT_EQ(list.vertices()[4].color, (Color{0, 0, 255, 255}));

    world.set_paint(actor, {{.mul = {1, 1, 0, 1}}});
    list = list_of(world);
    EXPECT_TRUE(list.colors().empty());
    EXPECT_EQ(list.vertices()[4].color, (Color{0, 0, 0, 255}));

    world.set_paint(actor, {flash});
    list = list_of(world);
    world.detach(weapon);
    list = list_of(world);
    EXPECT_THAT(list.colors(), ElementsAre(flash, ColorTransform{}));
    EXPECT_EQ(list.vertices()[4].color, (Color{0, 255, 255, 255}));
}

TEST(Attachments, APointTakesItsFamilyBehindTheParent) {
    for (const bool sorts : {false, true}) {
        World world;
        world.set_y_sort(sorts);
        const auto add = [&](std::uint8_t name, float order = 0) {
            return world.add(holder(), {.tint = {name, 0, 0, 255}, .order = order});
        };
        const SpriteId shadow = add(1, -1);
        const SpriteId actor = add(2);
        const SpriteId sword = add(3, 1);
        const SpriteId glow = add(4, 2);
        world.attach(shadow, actor);
        world.attach(sword, actor, {.point = "hand"});
        world.attach(glow, sword);
        EXPECT_THAT(reds_drawn(world), ElementsAre(1, 2, 3, 4));
        world.advance(100ms);
        World snapshot = world;
        world.set_position(sword, {-10, 5});
        EXPECT_EQ(world.pick({1, 1}), actor);
        EXPECT_THAT(reds_drawn(world), ElementsAre(1, 3, 4, 2));
        world.advance(100ms);
        EXPECT_THAT(reds_drawn(world), ElementsAre(1, 2, 3, 4));
        world = snapshot;
        EXPECT_THAT(reds_drawn(world), ElementsAre(1, 3, 4, 2));
        world.detach(sword);
        EXPECT_THAT(reds_drawn(world), ElementsAre(1, 2, 3, 4));
    }
}

TEST(Attachments, ADetachedChildStaysWhereItIsSeen) {
    std::mt19937 random{1};
    const auto any = [&] { return std::uniform_real_distribution<float>{0.5F, 2}(random); };
    const auto maybe = [&] { return random() % 2 == 0; };
    for (int round = 0; round < 200; ++round) {
        World world;
        const YAxis y_axis = maybe() ? YAxis::up : YAxis::down;
        SpriteId child;
        for (int depth = 0; depth < 3; ++depth) {
            const SpriteId parent = std::exchange(child, world.add(holder()));
            world.set_placement(child, {{any(), any()}, any(), {any(), any()}, maybe(), maybe()});
            if (maybe()) world.set_properties(child, {.position = {any(), 0}, .scale = {any(), 1}, .rotation = any()});
            AttachOptions options{.inherit = {maybe(), maybe(), maybe(), maybe()}};
            if (maybe()) options.point = "hand";
            world.attach(child, parent, options);
        }
        const Affine before = world.placed(child, y_axis).matrix();
        ASSERT_TRUE(world.detach(child, y_axis));
        ASSERT_THAT(world.placed(child, y_axis).matrix(), is_near_matrix(before)) << round;
    }
}

TEST(Attachments, ADetachedChildTakesItsParentsFlip) {
    World world;
    const SpriteId parent = world.add(holder(), {.position = {300, 0}, .flip_x = true});
    const SpriteId child = world.add(holder(), {.position = {5, 0}});
    world.attach(child, parent);
    world.detach(child);
    EXPECT_EQ(world.position(child), (Vec2{295, 0}));
    EXPECT_EQ(world.scale(child), (Vec2{1, 1}));
    EXPECT_EQ(world.rotation(child), 0);
    EXPECT_TRUE(world.placement(child).value_or(Placement{}).flip_x);
}

TEST(Attachments, CheckNamesWhatCannotShow) {
    World world;
    const SpriteId actor = world.add(holder());
    const SpriteId sword = world.add(holder(), {.user_data = 7});
    world.attach(sword, actor, {.point = "hand"});
    EXPECT_EQ(to_string(world.check()), "");

    world.attach(sword, actor, {.point = "hnad"});
    world.add(Asset{});
    const Diagnostics found = world.check();
    ASSERT_EQ(found.size(), 2);
    EXPECT_EQ(found[0].message,
              R"(sprite 1 with user data 7 is not drawn: no frame of its parent has the point "hnad")");
    EXPECT_THAT(found[1].message, HasSubstr("its asset has no clips"));
}

TEST(Attachments, AWorldListsItsSpritesAndTheirChildren) {
    World world;
    const Asset asset = holder();
    const std::array ids{world.add(asset), world.add(asset), world.add(asset), world.add(asset), world.add(asset)};
    world.attach(ids[3], ids[1]);
    world.attach(ids[0], ids[1]);
    world.attach(ids[4], ids[3]);
    world.remove(ids[2]);
    EXPECT_THAT(world.sprites(), ElementsAre(ids[0], ids[1], ids[3], ids[4]));
    EXPECT_THAT(world.children(ids[1]), ElementsAre(ids[0], ids[3]));
    EXPECT_TRUE(world.children(ids[2]).empty());
    EXPECT_EQ(world.asset(ids[0]), asset);
    EXPECT_EQ(world.asset(ids[2]), Asset{});
}

TEST(Attachments, PlainSettersChangeOneThingEach) {
    World world;
    const SpriteId id = world.add(holder(), {.position = {3, 4}});
    EXPECT_TRUE(world.set_scale(id, {2, -1}) && world.set_rotation(id, 7) && world.set_alpha(id, 0.2F));
    EXPECT_EQ(world.position(id), (Vec2{3, 4}));
    EXPECT_EQ(world.scale(id), (Vec2{2, -1}));
    EXPECT_EQ(world.rotation(id), 7);
    EXPECT_EQ(world.alpha(id), 0.2F);
    EXPECT_EQ(list_of(world).vertices()[0].color.a, 51);
    world.remove(id);
    EXPECT_FALSE(world.set_scale(id, {2, 2}) || world.set_rotation(id, 1) || world.set_alpha(id, 0));
    EXPECT_EQ(world.alpha(id), 1);
}

}  // namespace
}  // namespace kineo::test
