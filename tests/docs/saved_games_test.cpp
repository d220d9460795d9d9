#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

TEST_F(Manual, SavingAWorld) {
    SpriteId fox;
    {
        Library library;
        const std::string id = *library.load("samples/hero.achx");
        fox = world.add(library.asset(id), {.clip = "Walk"});
        world.advance(0.2);
#include "snippets/saving-1.inc"
    }
    world = {};
    Library library;
    ASSERT_TRUE(library.load("samples/hero.achx"));
#include "snippets/saving-2.inc"
    EXPECT_EQ(world.player(fox).value_or(Player{}).clip_name(), "Walk");
    EXPECT_EQ(world.frame(fox), 2);
}

TEST_F(Manual, SavingWhatWasMadeInCode) {
    Library library;
    const Asset bullet = *AssetBuilder::from(coin).build();
    world.add(library.asset(*library.load("samples/hero.achx")));
    const SpriteId shot = world.add(bullet);
    EXPECT_FALSE(world.save(library));
#include "snippets/saving-3.inc"
    ASSERT_TRUE(saved);
    World loaded_game;
    EXPECT_THAT(to_string(loaded_game.restore(*saved, library).diagnostics()),
                testing::HasSubstr("needs the asset \"bullet\""));
    ASSERT_TRUE(loaded_game.restore(*saved, catalog));
    EXPECT_EQ(loaded_game.asset(shot), bullet);
}

}  // namespace
}  // namespace kineo::test
