// What the command may replace, and which sheets belong to which output.

#include <gmock/gmock.h>

#include "cli/command.hpp"
#include "kineo/image/pack.hpp"
#include "kineo/load/load.hpp"

namespace kineo::test {
namespace {

using ::testing::HasSubstr;
using ::testing::UnorderedElementsAre;

class Overwriting : public Command {
protected:
    Image walking(const std::string& file) const {
        const Outcome drawn = kineo("render " + file + " --clip Walk --frame 2 --force -o .walk.png");
        EXPECT_EQ(drawn.err, "");
        return trimmed(picture(".walk.png")).image;
    }
};

TEST_F(Overwriting, OtherPeoplesFilesNeedForce) {
    for (const std::string command :
         {"convert hero.achx coin.achj", "convert slime.json coin.achj --to aseprite", "render hero.achx -o coin.png",
          "render hero.achx -o a.gif", "render hero.achx --fps 5 -o 'a#.png'",
          "tween story/animation/bound.json --plot a.svg"}) {
        const std::vector<std::string> theirs{"coin.achj", "coin.png", "a.gif", "a2.png", "a.svg"};
        for (const std::string& name : theirs) folder.write(name, "theirs");
        const Outcome refused = kineo(command);
        EXPECT_EQ(refused.status, 1) << command;
        EXPECT_THAT(refused.err, HasSubstr("--force"));
        for (const std::string& name : theirs) EXPECT_EQ(text(name), "theirs") << command;
        EXPECT_EQ(kineo(command + " --force").status, 0) << command;
    }
}

TEST_F(Overwriting, EachKindOfOutputIsRecognisedAsKineos) {
    for (const std::string format : {"achj", "bank", "bank-keyed", "aseprite", "sparrow", "godot", "achx --repack"}) {
        EXPECT_EQ(kineo("convert hero.achx out --to " + format).status, 0) << format;
    }
    EXPECT_EQ(kineo("convert coin.achj out --to achx").status, 0);
    for (const std::string name : {"a.png", "a.gif", "a.webp", "'a#.png'"}) {
        EXPECT_EQ(kineo("render hero.achx -o " + name).status, 0);
        EXPECT_EQ(kineo("render slime.json -o " + name).status, 0) << name;
    }
}

TEST_F(Overwriting, TheSameBytesAndAConversionInPlaceNeedNoForce) {
    const std::string hero = text("hero.achx");
    for (const char* output : {"copy.achx", "copy.achx", "hero.achx"}) {
        EXPECT_EQ(kineo(std::string{"convert hero.achx "} + output).status, 0);
        EXPECT_EQ(text(output), hero);
    }
    folder.write("Hero.achx", "theirs");
    EXPECT_EQ(kineo("convert hero.achx Hero.achx").status, 1);

    const std::string legacy = "// Fades.\n[{\"alpha\": 0, \"duration\": 100}]";
    folder.write("fade.json", legacy);
    EXPECT_THAT(kineo("convert fade.json fade.json --to webgal --strict").err,
                HasSubstr("error: comments are not kept"));
    EXPECT_EQ(text("fade.json"), legacy);
    EXPECT_THAT(kineo("convert fade.json fade.json --to webgal").err, HasSubstr("warning: comments are not kept"));
    EXPECT_THAT(text("fade.json"), HasSubstr("keyframes"));
}

TEST_F(Overwriting, AReadOnlyOutputAndAnotherOutputsSheetAreLeft) {
    ASSERT_EQ(kineo("convert hero.achx h.tres --repack").status, 0);
    std::filesystem::permissions(folder.path("h.tres"), std::filesystem::perms::owner_read);
    EXPECT_THAT(kineo("convert slime.json h.tres").err, HasSubstr("read-only"));
    EXPECT_EQ(kineo("render slime.json -o h.png").status, 1);
    EXPECT_EQ(walking("h.tres"), walking("hero.achx"));
    EXPECT_EQ(kineo("convert slime.json h.tres --force").status, 0);
}

TEST_F(Overwriting, NoOutputDependsOnAnothersSheet) {
    ASSERT_EQ(kineo("convert hero.achx o/h.achj --repack").status, 0);
    for (const std::string output : {"o/h.xml", "o/h.achx", "p/h.achj"})
        ASSERT_EQ(kineo("convert o/h.achj " + output).status, 0);
    ASSERT_EQ(kineo("convert hero.achx o/h.achj --repack --padding 4").status, 0);
    for (const char* output : {"o/h.achj", "o/h.xml", "o/h.achx", "p/h.achj"})
        EXPECT_EQ(walking(output), walking("hero.achx")) << output;
}

#ifndef _WIN32
TEST_F(Overwriting, ConversionsAtOnceGetSheetsOfTheirOwn) {
    const Image hero = walking("hero.achx");
    for (int round = 0; round < 3; ++round) {
        std::filesystem::remove_all(folder.path("o"));
        const Outcome both =
            kineo("convert hero.achx o/h.achj --repack & first=$!; cd '" + folder.path() +
                  "' && '" KINEO_COMMAND "' convert hero.achx o/h.tres --repack >/dev/null 2>&1 && wait $first");
        EXPECT_EQ(both.status, 0) << both.err;
        EXPECT_EQ(walking("o/h.achj"), hero);
        EXPECT_EQ(walking("o/h.tres"), hero);
    }
}
#endif

TEST_F(Overwriting, StaleSheetsGoButNoOtherPicture) {
    ASSERT_EQ(kineo("convert hero.achx o/h.achj --repack --trim --max-size 160").status, 0);
    ASSERT_TRUE(exists("o/h-3.png"));
    folder.write("o/h-backup.png", text("o/h-3.png"));
    folder.write("o/h-99.png", text("hero.png"));
    ASSERT_EQ(kineo("convert hero.achx o/h.achj --repack").status, 0);
    EXPECT_THAT(disk().list(folder.path("o")), UnorderedElementsAre("h.achj", "h.png", "h-backup.png", "h-99.png"));
    ASSERT_EQ(kineo("convert o/h.achj o/h.achj").status, 0);
    EXPECT_TRUE(exists("o/h.png"));
}

#ifndef _WIN32
TEST_F(Overwriting, AnOutputInALinkedFolderWorksFromBothSides) {
    std::filesystem::create_directories(folder.path("deep/down/real"));
    std::filesystem::create_directory_symlink("deep/down/real", folder.path("link"));
    for (const std::string name : {"h.achx", "h.tres"}) {
        ASSERT_EQ(kineo("convert hero.achx link/" + name).status, 0);
        EXPECT_EQ(walking("link/" + name), walking("hero.achx"));
        EXPECT_EQ(walking("deep/down/real/" + name), walking("hero.achx"));
    }
}
#endif

TEST_F(Overwriting, AnAppendedClipReplacesNoneUnlessAsked) {
    const Outcome refused = kineo("convert slime.json a.tres --append slime.json");
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(
        refused.err,
        HasSubstr(
            "clip \"hop\" would replace an earlier clip of that name; rename this file's clips with --append-prefix"));
    EXPECT_FALSE(exists("a.tres"));
    EXPECT_EQ(kineo("convert slime.json a.tres --append slime.json --replace-clips").status, 0);

    ASSERT_EQ(kineo("convert slime.json a.json --to bank --append slime.json --append-prefix big_").status, 0);
    const Asset both = *load(folder.path("a.json"));
    ASSERT_EQ(both.clips().size(), 4U);
    EXPECT_EQ(both.clip(both.find("big_hop")).next, both.find("big_idle"));
}

TEST_F(Overwriting, ARenamedOutputAndAReadOnlySheetKeepTheirPixels) {
    ASSERT_EQ(kineo("convert hero.achx o/h.achj --repack").status, 0);
    std::filesystem::rename(folder.path("o/h.achj"), folder.path("o/knight.achj"));
    ASSERT_EQ(kineo("convert coin.achj o/h.achj --repack").status, 0);
    EXPECT_EQ(walking("o/knight.achj"), walking("hero.achx"));

    std::filesystem::permissions(folder.path("o/h-2.png"), std::filesystem::perms::owner_read);
    EXPECT_THAT(kineo("convert slime.json o/h.achj --trim").err, HasSubstr("h-2.png: warning: cannot remove"));
    EXPECT_THAT(kineo("convert slime.json o/h.achj --trim --force").err, HasSubstr("h-2.png: note: removed"));
    EXPECT_EQ(walking("o/knight.achj"), walking("hero.achx"));
}

TEST_F(Overwriting, ACopiedSparrowOutputShowsItsOwnPicture) {
    ASSERT_EQ(kineo("convert hero.achx x/h.xml").status, 0);
    folder.write("x/red.xml", text("x/h.xml"));
    folder.write("x/red.png", text("x/h.png"));
    EXPECT_THAT(kineo("info x/red.xml").out, HasSubstr("x/red.png"));

    // A picture of its name that was written for another output is no copy.
    folder.write("x/blue.xml", text("x/h.xml"));
    ASSERT_EQ(kineo("convert slime.json x/blue.tres --repack").status, 0);
    EXPECT_THAT(kineo("info x/blue.xml").out, HasSubstr("x/h.png"));
}

TEST_F(Overwriting, AnOutputUnderARootStaysInsideIt) {
    ASSERT_EQ(kineo("convert hero.achx loose/h.achx").status, 0);
    EXPECT_THAT(kineo("check loose --root loose").err, HasSubstr("\"hero.png\" is outside the root"));
    ASSERT_EQ(kineo("convert hero.achx content/h.achx --root content").status, 0);
    EXPECT_EQ(kineo("check content --root content --follow-paths inside --strict").status, 0);
}

#ifndef _WIN32
TEST_F(Overwriting, ALinkedSourceNeedsNoCopyAndAMovieIsNoOutput) {
    std::filesystem::create_directory_symlink(".", folder.path("link"));
    EXPECT_EQ(kineo("convert link/hero.achx new/h.achx").out, "new/h.achx\n");
    ASSERT_EQ(kineo("render hero.achx -o w.gif").status, 0);
    EXPECT_THAT(kineo("convert hero.achx w.gif --to aseprite --force").err, HasSubstr("this is a picture"));
}
#endif

}  // namespace
}  // namespace kineo::test
