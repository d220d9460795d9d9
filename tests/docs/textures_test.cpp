#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

bool has_pixel(const Image& picture, Color color) { return std::ranges::count(picture.pixels(), color) > 0; }

void fill_sheet(const std::string& path, Color color) {
    show(save_png(Image{*load_image_size("hero.png"), color}, path).diagnostics());
}

Image rendered_by(Renderer& renderer, World& world) {
    DrawList list;
    world.draw(list);
    Canvas canvas{Size{320, 180}};
    show(renderer.render(list, canvas).diagnostics());
    return canvas.image();
}

TEST_F(Manual, SwappingColours) {
    fill_sheet("hero.png", {232, 106, 23});
    Library library;
    ASSERT_TRUE(library.load("hero.achx"));
    const SpriteId fox = world.add(library.asset("hero"), {.position = {100, 100}});
#include "snippets/textures-1.inc"
    Renderer renderer;
    EXPECT_TRUE(has_pixel(rendered_by(renderer, world), {200, 215, 235}));
    fill_sheet("hero.png", cream);
    library.reload().apply_to(world, renderer);
    EXPECT_TRUE(has_pixel(rendered_by(renderer, world), white));
}

TEST_F(Manual, ReloadingASkin) {
    fill_sheet("hero-gold.png", {250, 200, 0});
    Library library;
    ASSERT_TRUE(library.load("hero.achx"));
    const SpriteId fox = world.add(library.asset("hero"), {.position = {100, 100}});
#include "snippets/textures-2.inc"
    Renderer renderer;
    EXPECT_TRUE(has_pixel(rendered_by(renderer, world), {250, 200, 0}));
    fill_sheet("hero-gold.png", {1, 2, 3});
    library.reload().apply_to(world, renderer);
    EXPECT_TRUE(has_pixel(rendered_by(renderer, world), {1, 2, 3}));
    library.replace("hero", loaded("hero.achx")).apply_to(world, renderer);
    EXPECT_TRUE(has_pixel(rendered_by(renderer, world), {1, 2, 3}));
}

TEST_F(Manual, PreloadingAndFreeingTextures) {
    fill_sheet("hero.png", {1, 2, 3});
    Library library;
    ASSERT_TRUE(library.load("hero.achx"));
    Renderer renderer;
#include "snippets/textures-3.inc"
    // The renderer is not told, so it shows the old colour for as long as it keeps the texture.
    fill_sheet("hero.png", {4, 5, 6});
    world.add(library.asset("hero"), {.position = {100, 100}});
    EXPECT_TRUE(has_pixel(rendered_by(renderer, world), {1, 2, 3}));

    library.unload_asset("hero");
    world = World{};
    rendered_by(renderer, world);
    world.add(loaded("hero.achx"), {.position = {100, 100}});
    EXPECT_TRUE(has_pixel(rendered_by(renderer, world), {4, 5, 6}));
}

TEST_F(Manual, DrawingAMesh) {
    fill_sheet("streak.png", white);
    const Asset streak = loaded("streak.png");
#include "snippets/textures-4.inc"
    const Image picture = picture_of(list);
    EXPECT_NEAR(picture.at(40, 60).a, 254, 1);
    EXPECT_NEAR(picture.at(85, 60).a, 126, 1);
    EXPECT_EQ(picture.at(85, 70).a, 0);
}

TEST_F(Manual, RenderingMeshesWithAnEngine) {
    const std::vector<Vertex> vertices(3);
    const std::vector<std::uint32_t> indices{0, 1, 2};
    list.add(player.pose());
    list.add_mesh({hero, TextureId{0}, vertices, indices});
    const std::string quad_buffers = "quads";
    const std::string mesh_buffers = "meshes";
    std::vector<std::string> calls;
    const auto draw = [&](const std::string& buffers, std::size_t first, std::size_t count) {
        calls.push_back(buffers + ' ' + std::to_string(first) + ' ' + std::to_string(count));
    };
    const auto upload = [&](const std::string& buffers, auto a, auto b) { draw("up " + buffers, a.size(), b.size()); };
    const auto texture_for = [](const std::string& path) { return path; };
    const auto use = [](const std::string& texture, Blend) { EXPECT_EQ(texture, "samples/hero.png"); };
#include "snippets/renderers-4.inc"
    EXPECT_THAT(calls, testing::ElementsAre("up quads 4 6", "up meshes 3 3", "quads 0 6", "meshes 0 3"));
}

}  // namespace
}  // namespace kineo::test
