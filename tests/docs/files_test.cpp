// The manual's snippets that load, edit and write files.
#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

TEST_F(Manual, Loading) {
    const auto run = [] {
#include "snippets/loading-1.inc"
        return 0;
    };
    testing::internal::CaptureStdout();
    EXPECT_EQ(run(), 0);
    EXPECT_EQ(testing::internal::GetCapturedStdout(), "Idle\nWalk\nAttack\nHurt\n");

    std::filesystem::remove("samples/hero.achx");
    EXPECT_EQ(run(), 1);
}

TEST_F(Manual, LoadOptions) {
    const Asset both = *load("samples/hero.achx", {.append = {"samples/slime.json"}});
    EXPECT_TRUE(Player{both}.play("hop"));
    const Asset moved = *load("samples/hero.achx", {.clip_offsets = {{"Attack", {4, 0}}}});
    EXPECT_EQ(sample(moved, "Attack", 0.0).bounds().x, sample(hero, "Attack", 0.0).bounds().x + 4);
}

TEST_F(Manual, CuttingAPicture) {
#include "snippets/loading-2.inc"
    ASSERT_TRUE(strip);
    const Clip& clip = strip->clips()[0];
    EXPECT_EQ(clip.name, "coin");
    EXPECT_TRUE(clip.loop);
    EXPECT_EQ(clip.frames.count, 5);
    EXPECT_EQ(clip.duration, from_seconds(0.5));
}

TEST_F(Manual, SettingALimit) {
#include "snippets/limits-1.inc"
    ASSERT_FALSE(fox);
    EXPECT_EQ(fox.diagnostics()[0].cause, Cause::over_limit);
}

TEST_F(Manual, ConfiningAMod) {
    copy_samples_to("mods/goblin");
    std::filesystem::rename("mods/goblin/hero.achx", "mods/goblin/goblin.achx");
#include "snippets/limits-2.inc"
    ASSERT_TRUE(goblin);
    list.add(Player{*goblin}.pose());
    Canvas canvas{Size{8, 8}};
    EXPECT_TRUE(renderer.render(list, canvas));

    list.add(player.pose());
    EXPECT_FALSE(renderer.render(list, canvas));
}

TEST_F(Manual, MakingClipsFromASheet) {
#include "snippets/editing-1.inc"
    ASSERT_TRUE(added && asset);
    EXPECT_EQ(asset->clip(asset->find("squash")).duration, from_seconds(0.4));
    EXPECT_EQ(asset->region(sample(*asset, "squash", 0.1).parts()[0].region).rect, (Rect{48, 40, 48, 40}));
}

TEST_F(Manual, Merging) {
    player.advance(0.3);
#include "snippets/editing-2.inc"
    EXPECT_EQ(player.clip_name(), "Idle");
    EXPECT_EQ(player.frame(), 2);
    EXPECT_TRUE(player.play("hop"));
}

TEST_F(Manual, Converting) {
#include "snippets/editing-3.inc"
    EXPECT_EQ(loaded("Content/fox.achx").clips().size(), 3);
}

TEST_F(Manual, EditingChains) {
#include "snippets/editing-4.inc"
    ASSERT_TRUE(preview && saved);
    for (const Asset& edited : {*preview, loaded("samples/hero-edited.achx")}) {
        EXPECT_EQ(edited.clip(edited.find("Walk")).frames.count, 9);
        EXPECT_EQ(Pose(edited, "Walk", 2).bounds().y, Pose(hero, "Walk", 2).bounds().y - 1);
    }
}

TEST_F(Manual, TheLibrary) {
#include "snippets/library-1.inc"
    show(diagnostics);
    EXPECT_EQ(loaded, 6);
    EXPECT_EQ(library.assets().size(), 5);
    EXPECT_TRUE(library.asset("fox-rig"));
    EXPECT_EQ(animator.state(), "Idle");

    const SpriteId sprite = world.add(player.asset());
    Renderer renderer;
    achx::Document chains = *achx::load("samples/hero.achx");
    chains.chains.pop_back();
    ASSERT_TRUE(achx::save(chains, "samples/hero.achx"));
#include "snippets/library-2.inc"
    EXPECT_EQ(player.asset().clips().size(), 3);

    world.seek_frame(sprite, 2);
    const float before = world.placed(sprite).bounds().y;
#include "snippets/library-3.inc"
    EXPECT_EQ(world.placed(sprite).bounds().y, before - 1);
}

TEST_F(Manual, PlayingAScene) {
#include "snippets/webgal-1.inc"
    EXPECT_EQ(player.clock(), from_seconds(2.0));
    const Image picture = picture_of(list, {640, 360});
    EXPECT_EQ(picture.at(0, 0).a, 255);
    EXPECT_EQ(picture.at(639, 359).a, 255);
    EXPECT_LT(list.bounds().width, 700);
}

}  // namespace
}  // namespace kineo::test
