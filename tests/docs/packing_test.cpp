// The manual's snippets that make and load packs.
#include "docs/fixture.hpp"

namespace kineo::test {
namespace {

TEST_F(Manual, MakingAndLoadingAPack) {
    std::filesystem::remove_all("samples/story");
    {
#include "snippets/packing-2.inc"
    }
    EXPECT_TRUE(std::filesystem::exists("build/game-0.png"));
#include "snippets/packing-1.inc"
    list.add(player.pose(), {.position = {100, 100}});
    EXPECT_EQ(list.runs()[0].texture->sampling, Sampling::nearest);
    DrawList loose;
    loose.add(Player{hero}.pose(), {.position = {100, 100}});
    EXPECT_TRUE(picture_of(list) == picture_of(loose));
}

}  // namespace
}  // namespace kineo::test
