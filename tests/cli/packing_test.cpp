#include <gmock/gmock.h>

#include "cli/command.hpp"

namespace kineo::test {
namespace {

using testing::HasSubstr;

/// Has a folder `my art`, with the hero and the slime.
class PackCommand : public Command {
protected:
    PackCommand() {
        for (const std::string name : {"hero.achx", "hero.png", "slime.json", "slime.png"})
            folder.write("my art/" + name, text(name));
    }

    [[nodiscard]] auto time_of(std::string_view name) const {
        return std::filesystem::last_write_time(folder.path(name));
    }
};

TEST_F(PackCommand, PrintsASummaryAndRewritesOnlyWhatChanged) {
    const Outcome first = kineo("pack 'my art' -o out/game.kineo --depfile out/game.d");
    ASSERT_EQ(first.status, 0) << first.err;
    EXPECT_THAT(first.out, testing::MatchesRegex("out/game-0.png: \\w+x\\w+, \\w+% full, \\S+ kB\n"
                                                 "out/game.kineo: 2 assets, 0 graphs, 0 tweens, 1 sheet, \\S+ kB\n"));
    EXPECT_THAT(text("out/game.d"),
                testing::StartsWith("out/game.kineo: \\\n  my\\ art \\\n  my\\ art/hero.achx \\\n"));
    EXPECT_THAT(text("out/game.d"), HasSubstr("\nmy\\ art/slime.png:\n"));

    const std::filesystem::file_time_type old = time_of("out/game.kineo") - std::chrono::hours{1};
    const auto outputs = {"out/game.kineo", "out/game-0.png", "out/game.d"};
    for (const char* name : outputs) std::filesystem::last_write_time(folder.path(name), old);
    EXPECT_EQ(kineo("pack 'my art' -o out/game.kineo --depfile out/game.d --force").status, 0);
    for (const char* name : outputs) EXPECT_TRUE(time_of(name) == old) << name;
}

TEST_F(PackCommand, AnEarlierOutputIsNoInputAndItsSpareSheetsGo) {
    const std::string command = "pack 'my art' -o 'my art/game.kineo' --depfile 'my art/game.d'";
    ASSERT_EQ(kineo(command).status, 0);
    const std::string first = text("my art/game.kineo");
    EXPECT_EQ(kineo(command + " --group '*'").err, "");
    EXPECT_TRUE(exists("my art/game-1.png"));

    EXPECT_THAT(kineo(command).err, HasSubstr("game-1.png: note: removed"));
    EXPECT_FALSE(exists("my art/game-1.png"));
    EXPECT_TRUE(text("my art/game.kineo") == first);

    const Outcome other = kineo("pack 'my art' -o other.kineo");
    EXPECT_EQ(other.err, "my art/game.kineo: warning: another pack is not packed\n");
    EXPECT_THAT(other.out, HasSubstr("2 assets"));
}

TEST_F(PackCommand, AFailureLeavesTheEarlierOutputWhole) {
    ASSERT_EQ(kineo("pack 'my art' -o game.kineo").status, 0);
    const std::string before = text("game.kineo") + text("game-0.png");
    folder.write("game-1.png", "A drawing of the user's.");
    EXPECT_THAT(kineo("pack 'my art' -o game.kineo --group '*'").err, HasSubstr("game-1.png: error"));
    EXPECT_EQ(kineo("pack 'my art' -o game.kineo").status, 0);
    EXPECT_EQ(text("game-1.png"), "A drawing of the user's.");
    folder.write("my art/bad.achx", "<AnimationChainArraySave><AnimationChain>");
    EXPECT_EQ(kineo("pack 'my art' -o game.kineo --scale 2").status, 1);
    EXPECT_TRUE(text("game.kineo") + text("game-0.png") == before);

    EXPECT_EQ(kineo("pack hero.achx slime.json -o game.kineo --group '*' --force").status, 0);
    EXPECT_THAT(text("game-1.png"), HasSubstr(kineo_mark));
}

TEST_F(PackCommand, ItNeverReplacesAnInput) {
    folder.write("my art/game-0.png", text("coin.png"));
    EXPECT_THAT(kineo("pack 'my art' -o 'my art/game.kineo' --force").err, HasSubstr("this is an input"));
    EXPECT_EQ(kineo("pack 'my art' -o game.kineo --depfile 'my art/slime.json'").status, 1);
    EXPECT_TRUE(text("my art/game-0.png") == text("coin.png"));
    EXPECT_EQ(text("my art/slime.json"), text("slime.json"));
    EXPECT_EQ(kineo("pack 'my art' -o hero.achx").status, 2);
}

TEST_F(PackCommand, EveryCommandTakesAPack) {
    ASSERT_EQ(kineo("pack 'my art' -o game.kineo --embed").status, 0);
    EXPECT_THAT(kineo("info game.kineo").out, HasSubstr("game.kineo --entry slime"));
    EXPECT_THAT(kineo("info game.kineo --json").out, HasSubstr(R"("entry": "hero")"));
    EXPECT_EQ(kineo("check game.kineo --strict").status, 0);
    EXPECT_THAT(kineo("dump game.kineo").err, HasSubstr(R"((--entry): "hero", "slime")"));

    const std::string steps = " --clip Attack --dt 0.1,0.2,0.3";
    EXPECT_EQ(kineo("trace game.kineo --entry hero" + steps).out, kineo("trace hero.achx" + steps).out);
    ASSERT_EQ(kineo("render game.kineo --entry hero --clip Attack -o packed.gif").status, 0);
    ASSERT_EQ(kineo("render hero.achx --clip Attack -o loose.gif").status, 0);
    EXPECT_TRUE(text("packed.gif") == text("loose.gif"));
    EXPECT_EQ(kineo("convert game.kineo --entry slime out/slime.achx").status, 0);
}

TEST_F(PackCommand, CheckFindsAPacksMissingSheet) {
    ASSERT_EQ(kineo("pack 'my art' -o out/game.kineo").status, 0);
    EXPECT_EQ(kineo("check out").status, 0);
    std::filesystem::remove(folder.path("out/game-0.png"));
    const Outcome checked = kineo("check out");
    EXPECT_EQ(checked.status, 1);
    EXPECT_THAT(checked.err, HasSubstr("is not beside the pack"));
}

TEST_F(PackCommand, TheLastSamplingPatternWins) {
    EXPECT_THAT(kineo("pack 'my art' -o a.kineo --nearest 'hero.*' --linear '*'").out, HasSubstr("1 sheet"));
    EXPECT_THAT(kineo("pack 'my art' -o a.kineo --linear '*' --nearest 'hero.*'").out, HasSubstr("2 sheets"));
}

}  // namespace
}  // namespace kineo::test
