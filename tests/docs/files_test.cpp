// The manual's snippets that load, edit and write files.
#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

TEST_F(Manual, Loading) {
    const auto clip_count = [] {
#include "snippets/guide-1.inc"
        return static_cast<int>(hero->clips().size());
    };
    EXPECT_EQ(clip_count(), 4);
}

TEST_F(Manual, RaisingALimit) {
    std::filesystem::rename("fox-rig", "epic");
#include "snippets/limits-1.inc"
    EXPECT_TRUE(epic);
}

TEST_F(Manual, ConfiningAMod) {
    copy_samples_to("mods/goblin");
    std::filesystem::rename("mods/goblin/hero.achx", "mods/goblin/goblin.achx");
#include "snippets/limits-2.inc"
    ASSERT_TRUE(goblin);
    DrawList list;
    list.add(Player{*goblin}.pose());
    Canvas canvas{Size{8, 8}};
    EXPECT_TRUE(renderer.render(list, canvas));

    list.add(Player{loaded("hero.achx")}.pose());
    EXPECT_FALSE(renderer.render(list, canvas));
}

TEST_F(Manual, Merging) {
    std::filesystem::rename("slime.json", "hero-swimming");
    const Asset hero = loaded("hero.achx");
    Player player{hero};
#include "snippets/formats-1.inc"
    EXPECT_EQ(player.clip_name(), "Idle");
    EXPECT_TRUE(player.play("hop"));
}

TEST_F(Manual, ClipsFromNamedRegions) {
    std::filesystem::rename("slime.png", "walk.png");
    const Asset sheet = *load("walk.png", {.grid = ImageGrid{{48, 40}}});
#include "snippets/formats-2.inc"
    ASSERT_TRUE(asset);
    EXPECT_EQ(asset->clip(asset->find("limp")).duration, from_seconds(0.4));
}

TEST_F(Manual, Converting) {
    const auto show = [](const Diagnostics& diagnostics) { EXPECT_FALSE(diagnostics.has_errors()); };
#include "snippets/convert-1.inc"
    EXPECT_EQ(loaded("Content/fox.achx").clips().size(), 3);
}

TEST_F(Manual, EditingChains) {
    const auto edit = [] {
#include "snippets/editing-1.inc"
        EXPECT_TRUE(preview && saved);
    };
    edit();
    const Asset hero = loaded("hero.achx");
    EXPECT_EQ(hero.clip(hero.find("Walk")).frames.count, 9);
}

TEST_F(Manual, TheLibrary) {
    copy_samples_to("game/Gamedata/Animations");
    std::filesystem::copy("slime.png", "game");  // A bank's paths start at the root.
    const std::string executable_folder = folder.path("game");
#include "snippets/library-1.inc"
    EXPECT_EQ(loaded, 5);
    EXPECT_EQ(animator.state(), "Idle");

    World world;
    const SpriteId sprite = world.add(player.asset());
    Renderer renderer;
    const std::string path = "game/Gamedata/Animations/hero.achx";
    achx::Document chains = *achx::load(path);
    chains.chains.pop_back();
    ASSERT_TRUE(achx::save(chains, path));
#include "snippets/library-2.inc"
    EXPECT_EQ(player.asset().clips().size(), 3);

    world.seek_frame(sprite, 2);
    const float before = world.pose(sprite).parts()[0].matrix.ty;
#include "snippets/library-3.inc"
    EXPECT_EQ(world.pose(sprite).parts()[0].matrix.ty, before - 1);
}

}  // namespace
}  // namespace kineo::test
