// The manual's snippets about drawing, worlds, cameras and hit boxes.
#include <tbb/parallel_for.h>

#include <algorithm>
#include <string>
#include <vector>

#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

Image with_opaque_pixels_set_to(Image picture, Color color) {
    std::ranges::replace_if(picture.pixels(), [](Color pixel) { return pixel.a == 255; }, color);
    return picture;
}

std::vector<std::string> textures_drawn(const DrawList& list) {
    std::vector<std::string> paths;
    for (const Run& run : list.runs()) paths.push_back(run.texture->path);
    return paths;
}

TEST_F(Manual, DrawingAFlippedSprite) {
    list.add(player.pose(), {.position = {100, 80}});
    const Rect facing_right = list.bounds();
#include "snippets/drawing-1.inc"
    EXPECT_EQ(list.quad_count(), 1);
    EXPECT_EQ(100 - list.bounds().x, facing_right.right() - 100);
    EXPECT_NEAR(list.bounds().bottom(), 80, 1);
}

TEST_F(Manual, Flashing) {
    const SpriteId fox = world.add(hero, {.position = {100, 80}});
    const Image normal = picture_of(world);
    const Image silhouette = with_opaque_pixels_set_to(normal, white);
    ASSERT_FALSE(silhouette == normal);

    for (const double seconds_since_hit : {0.05, 0.2}) {
        list.clear();
#include "snippets/drawing-2.inc"
        EXPECT_TRUE(picture_of(list) == (seconds_since_hit == 0.05 ? silhouette : normal));
    }
#include "snippets/drawing-3.inc"
    EXPECT_TRUE(picture_of(world) == silhouette);
#include "snippets/drawing-4.inc"
    EXPECT_TRUE(picture_of(world) == normal);
}

TEST_F(Manual, AnchoringAndSizing) {
#include "snippets/drawing-5.inc"
    EXPECT_EQ(list.bounds(), (Rect{72, 24, 56, 56}));
}

TEST_F(Manual, ANineSlice) {
    constexpr Color border{255, 0, 0};
    Image art{{24, 24}, border};
    for (int y = 6; y < 18; ++y) std::ranges::fill(art.row(y).subspan(6, 12), white);
    ASSERT_TRUE(save_png(art, "panel.png"));
    const SpriteId panel = world.add(loaded("panel.png"));
#include "snippets/drawing-6.inc"
    const Image picture = picture_of(world);
    EXPECT_EQ(picture.at(5, 40), border);
    EXPECT_EQ(picture.at(6, 6), white);
    EXPECT_EQ(picture.at(193, 73), white);
    EXPECT_EQ(picture.at(199, 79), border);
    EXPECT_EQ(picture.at(200, 79), transparent);
}

TEST_F(Manual, ASkin) {
    constexpr Color gold_color{255, 200, 0};
    ASSERT_TRUE(save_png(with_opaque_pixels_set_to(*load_image("samples/hero.png"), gold_color), "hero-gold.png"));
    const SpriteId fox = world.add(hero, {.position = {100, 80}});
    const Image normal = picture_of(world);
#include "snippets/drawing-7.inc"
    EXPECT_TRUE(picture_of(world) == with_opaque_pixels_set_to(normal, gold_color));
    world.set_skin(fox, {});
    EXPECT_TRUE(picture_of(world) == normal);
}

TEST_F(Manual, TheSettersOfAWorldMatchTheFieldsOfAList) {
    list.add(player.pose(), {.position = {100, 80},
                             .rotation = 0.5F,
                             .scale = {2, 1},
                             .flip_y = true,
                             .tint = {255, 0, 0, 128},
                             .paint = {.blend = Blend::add},
                             .properties = {.effects = {.blur = 2}}});
    const SpriteId fox = world.add(hero);
    world.set_transform(fox, {{100, 80}, 0.5F, {2, 1}});
    world.set_flips(fox, false, true);
    world.set_tint(fox, {255, 0, 0, 128});
    world.set_paint(fox, {.blend = Blend::add});
    world.set_properties(fox, {.effects = {.blur = 2}});
    EXPECT_TRUE(picture_of(world) == picture_of(list));
}

TEST_F(Manual, AWorldsTick) {
    const std::uint64_t entity = 7;
#include "snippets/world-1.inc"
    dt = 0.7;
    const float x = 200;
    std::vector<std::uint64_t> walkers;
    const auto notify = [&](std::uint64_t walker, std::string_view name) {
        if (name == "step") walkers.push_back(walker);
    };
#include "snippets/world-2.inc"
    EXPECT_THAT(walkers, testing::ElementsAre(entity, entity));
    EXPECT_EQ(list.quad_count(), 1);
    EXPECT_EQ(list.bounds().x, x + sample(hero, "Walk", dt).bounds().x);
}

TEST_F(Manual, DrawOrder) {
    const SpriteId fox = world.add(hero);
    world.add(slime);
    const auto add_foreground_tiles = [&](DrawList& tiles) { tiles.add(Player{coin}.pose()); };
#include "snippets/world-3.inc"
    EXPECT_THAT(textures_drawn(list),
                testing::ElementsAre("samples/slime.png", "samples/coin.png", "samples/hero.png"));
}

TEST_F(Manual, SortingByY) {
    const SpriteId fox = world.add(hero);
    world.add(slime, {.position = {0, 50}});
#include "snippets/world-4.inc"
    const auto in_front_at = [&](Vec2 position) {
        world.set_position(fox, position);
        list.clear();
        world.draw(list);
        return textures_drawn(list).back();
    };
    EXPECT_EQ(in_front_at({0, 49}), "samples/slime.png");
    EXPECT_EQ(in_front_at({0, 51}), "samples/hero.png");
}

TEST_F(Manual, AttachingToAPoint) {
    const Asset fox_rig = loaded("samples/fox-rig");
#include "snippets/world-5.inc"
    const Affine at_first = world.placed(held).matrix();
    EXPECT_EQ(at_first, world.placed(fox).point("hand"));
    world.advance(0.2);
    EXPECT_NE(world.placed(held).matrix(), at_first);
    EXPECT_EQ(world.placed(held).matrix(), world.placed(fox).point("hand"));
    world.draw(list);
    EXPECT_EQ(textures_drawn(list).back(), "samples/coin.png");
}

TEST_F(Manual, SharingAClock) {
#include "snippets/world-6.inc"
    world.advance(0.2);
    EXPECT_EQ(world.pose(shadow).clip(), hero.find("Walk"));
    EXPECT_EQ(world.pose(shadow).frame(), 2);
    EXPECT_EQ(picture_of(world).at(100, 87), (Color{0, 0, 0, 96}));
}

TEST_F(Manual, ChildrenChooseWhatTheyInherit) {
    const SpriteId fox = world.add(loaded("samples/fox-rig"), {.flip_x = true});
    const SpriteId shadow = world.add(coin);
    const SpriteId label = world.add(coin);
    const SpriteId sword = world.add(coin);
#include "snippets/world-7.inc"
    world.set_properties(fox, {.position = {0, -20}});
    world.set_tint(fox, {255, 0, 0, 255});
    EXPECT_EQ(world.placed(shadow).matrix(), (Affine{-1, 0, 0, 1, 0, 0}));
    EXPECT_EQ(world.placed(label).matrix(), Affine::translation({0, -20}));
    world.draw(list);
    EXPECT_EQ(list.vertices().back().color, (Color{255, 0, 0, 255}));
}

TEST_F(Manual, CullingOnThreads) {
    world.add(hero, {.position = {-500, 0}});
    world.add(coin, {.position = {500, 500}});
#include "snippets/world-8.inc"
    EXPECT_THAT(textures_drawn(list), testing::ElementsAre("samples/coin.png"));
}

TEST_F(Manual, ACameraFollowsItsTarget) {
    const Vec2 target{1000, 500};
    world.add(coin, {.position = target});
#include "snippets/cameras-1.inc"
    EXPECT_EQ(list.bounds(), (Rect{320 - 28, 180 - 28, 56, 56}));

    const Vec2 mouse{340, 0};
#include "snippets/cameras-3.inc"
    EXPECT_EQ(on_screen, (Vec2{320, 180}));
    EXPECT_EQ(in_world, (Vec2{1010, 410}));

#include "snippets/cameras-2.inc"
    EXPECT_EQ(list.bounds(), (Rect{6, 6, 320 + 28 - 6, 180 + 28 - 6}));
}

TEST_F(Manual, YUp) {
    list.add(player.pose(), {.position = {200, 340}, .scale = {2, 2}});
    const Image upright = picture_of(list, {640, 360});
    list.clear();
#include "snippets/cameras-4.inc"
    list.add(player.pose(), {.position = {100, 10}});
    EXPECT_TRUE(picture_of(list, {640, 360}) == upright);
}

TEST_F(Manual, Snapping) {
    View view = View::showing({0, 0, 320, 180}, {640, 360});
#include "snippets/cameras-5.inc"
    list.add(Player{coin}.pose(), {.position = {100.1F, 79.9F}});
    EXPECT_EQ(list.bounds(), (Rect{200 - 28, 160 - 28, 56, 56}));
}

TEST_F(Manual, RenderingOnTheCpu) {
    list.add(player.pose(), {.position = {100, 80}});
#include "snippets/renderers-2.inc"
    ASSERT_TRUE(saved);
    const Image picture = *load_image("frame.png");
    EXPECT_EQ(picture.at(100, 60).a, 255);
    EXPECT_EQ(picture.at(200, 60).a, 0);
}

TEST_F(Manual, SamplingOneTexture) {
    list.add(player.pose(), {.position = {100, 170}, .scale = {3, 3}});
    Renderer renderer;
    renderer.set_sampling(hero.textures()[0].path, kineo::Sampling::nearest);
    Canvas canvas{Size{320, 180}};
    show(renderer.render(list, canvas).diagnostics());
    EXPECT_TRUE(canvas.image() == picture_of(list));
}

TEST_F(Manual, RenderingWithAnEngine) {
    for (const Asset& asset : {hero, hero, coin}) list.add(Player{asset}.pose());
    const auto upload = [](auto vertices, auto indices) {
        EXPECT_EQ(vertices.size(), 3 * 4);
        EXPECT_EQ(indices.size(), 3 * 6);
    };
    const auto texture_for = [](const std::string& path) { return path; };
    std::vector<std::string> calls;
    const auto draw_triangles = [&](const std::string& texture, Blend, auto first_index, auto index_count) {
        calls.push_back(texture + ' ' + std::to_string(first_index) + ' ' + std::to_string(index_count));
    };
#include "snippets/renderers-3.inc"
    EXPECT_THAT(calls, testing::ElementsAre("samples/hero.png 0 12", "samples/coin.png 12 6"));
}

}  // namespace
}  // namespace kineo::test
