// What `check` must not pass, and what files must not make the command do.

#include <gmock/gmock.h>
#ifndef _WIN32
#include <unistd.h>
#endif

#include "cli/command.hpp"

namespace kineo::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

class Checking : public Command {
protected:
    static std::string chain_with(const std::string& texture, const std::string& name = "a",
                                  const std::string& length = "1") {
        return R"({"coordinateType": "Pixel", "animationChains": [{"name": ")" + name +
               R"(", "frames": [{"frameLength": )" + length + R"(, "textureName": ")" + texture + R"("}]}]})";
    }
};

TEST_F(Checking, AMisspeltKeyIsNamedWithTheNearestKnownOne) {
    struct Slip {
        std::string file, right, wrong;
    };
    ASSERT_EQ(kineo("convert slime.json s.xml").status, 0);
    ASSERT_EQ(kineo("convert slime.json s.tres").status, 0);
    ASSERT_EQ(kineo("convert slime.json s.json --to aseprite").status, 0);
    ASSERT_EQ(kineo("check . --strict").err, "");
    for (const auto& [file, right, wrong] : std::vector<Slip>{{"hero-graph.json", "when", "whn"},
                                                              {"coin.achj", "frameLength", "frameLenght"},
                                                              {"hero.achx", "RelativeY", "RelatveY"},
                                                              {"slime.json", "nextAnimation", "nextAnimaton"},
                                                              {"story/animation/bound.json", "version", "verison"},
                                                              {"s.xml", "pivotX", "pivtX"},
                                                              {"s.tres", "speed", "sped"},
                                                              {"s.tres", "region", "regoin"},
                                                              {"s.tres", "animations", "animatons"},
                                                              {"s.xml", "SubTexture", "SubTextur"},
                                                              {"s.json", "frameTags", "frameTag"}}) {
        std::string content = text(file);
        for (std::size_t at = 0; (at = content.find(right, at)) != std::string::npos;)
            content.replace(at, right.size(), wrong);
        folder.write(file, content);
        const Outcome outcome = kineo("check --strict " + file);
        EXPECT_EQ(outcome.status, 1) << file;
        EXPECT_THAT(outcome.err,
                    HasSubstr(std::string{'"'}.append(wrong).append("\" is ignored; did you mean \"").append(right)));
    }
}

TEST_F(Checking, ASheetThatCannotBeShownFails) {
    const std::string whole = text("hero.png");
    const std::string pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    for (const auto& [bytes, message] : {std::pair{whole.substr(0, whole.size() / 2), "cut short"},
                                         {pointer, "Git LFS pointer"},
                                         {"", "cannot be read"}}) {
        folder.write("hero.png", bytes);
        const Outcome outcome = kineo("check hero.achx");
        EXPECT_EQ(outcome.status, 1) << message;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
    std::filesystem::remove(folder.path("hero.png"));
    EXPECT_THAT(kineo("check hero.achx").err, HasSubstr("error: texture \"hero.png\" not found"));
    EXPECT_EQ(kineo("info hero.achx").status, 0);
}

TEST_F(Checking, CorruptFilesInAFolderFail) {
    const std::string pointer = "version https://git-lfs.github.com/spec/v1\n";
    const auto conflict = [](const std::string& side) {
        return "<<<<<<< HEAD\n" + side + "\n=======\n" + side + "\n>>>>>>> art\n";
    };
    folder.write("c/a.json", "");
    folder.write("c/b.json", text("slime.json").substr(0, 9));
    folder.write("c/c.aseprite", pointer);
    folder.write("c/d.json", pointer);
    folder.write("c/e.xml", conflict("<TextureAtlas/>"));
    folder.write("c/scene/f.txt", "wait:1;\nwait:1;\n" + conflict("changeBg:none;"));
    folder.write("c/scene/g.txt", pointer);
    folder.write("c/song.ogg", pointer);
    folder.write("c/settings.json", "{volume: 3}");
    const Outcome outcome = kineo("check c");
    EXPECT_THAT(
        outcome.err,
        AllOf(HasSubstr("a.json: error: the file is empty"), HasSubstr("b.json:2: error: not valid JSON"),
              HasSubstr("c.aseprite: error: this is a Git LFS pointer"), HasSubstr("d.json: error: this is a Git LFS"),
              HasSubstr("e.xml:1: error: there is an unresolved merge conflict"),
              HasSubstr("f.txt:3: error: there is an unresolved")));
    EXPECT_EQ(outcome.out, "Checked 7 files: 7 errors, 0 warnings.\n");
}

#ifndef _WIN32
TEST_F(Checking, LinkedFoldersAreEnteredButNotWithoutEnd) {
    folder.write("elsewhere/bad.achx", "<");
    folder.write("c/note.md", "");
    std::filesystem::create_directory_symlink("../elsewhere", folder.path("c/linked"));
    std::filesystem::create_directory_symlink("../c", folder.path("elsewhere/back"));
    const Outcome outcome = kineo("check c");
    EXPECT_THAT(outcome.err, HasSubstr("c/linked/bad.achx"));
    EXPECT_EQ(outcome.out, "Checked 1 file: 1 error, 0 warnings.\n");
}

TEST_F(Checking, AnUnreadableFolderIsReportedWithTheRest) {
    folder.write("c/locked/a.achx", "");
    folder.write("c/z.achx", "<");
    std::filesystem::permissions(folder.path("c/locked"), std::filesystem::perms::none);
    // Root can read anything, until it drops that right.
    const Outcome outcome =
        kineo("check c", geteuid() == 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search" : "");
    std::filesystem::permissions(folder.path("c/locked"), std::filesystem::perms::owner_all);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("c/locked: error: cannot read the folder"), HasSubstr("c/z.achx")));
    EXPECT_THAT(outcome.out, HasSubstr("2 errors"));
}
#endif

TEST_F(Checking, ChainsToChainsAreValidatedAndConfined) {
    folder.write("mod/bad.achj", chain_with("", "a", "-1"));
    EXPECT_EQ(kineo("convert mod/bad.achj out.achx").status, 1);
    for (const std::string& path : {std::string{"../hero.png"}, folder.path("hero.png")}) {
        folder.write("mod/a.achj", chain_with(path));
        EXPECT_THAT(kineo("convert mod/a.achj out.achx --confine mod").err,
                    HasSubstr("outside the folder that reading is confined to"));
    }
    EXPECT_FALSE(exists("out.achx"));
}

TEST_F(Checking, AnAbsolutePathIsNotFollowedOutOfTheFilesFolder) {
    folder.write("mod/a.achj", chain_with(folder.path("hero.png")));
    EXPECT_THAT(kineo("info mod/a.achj").out, HasSubstr("mod/hero.png  missing"));
    EXPECT_EQ(kineo("convert mod/a.achj out/a.tres --repack").status, 1);
    EXPECT_EQ(kineo("render mod/a.achj -o a.png").status, 1);
    EXPECT_EQ(kineo("render mod/a.achj -o a.png --root .").status, 0);
    EXPECT_EQ(kineo("render mod/a.achj -o a.png --follow-paths anywhere").status, 0);
    folder.write("mod/hero.png", text("coin.png"));
    EXPECT_THAT(kineo("info mod/a.achj").err, HasSubstr("using \"mod/hero.png\""));

    folder.write("mod/a.achj", chain_with("../hero.png"));
    EXPECT_THAT(kineo("convert mod/a.achj out/a.tres --repack").err,
                HasSubstr("pixels from \"hero.png\", which is outside the source's folder"));
    EXPECT_THAT(kineo("convert mod/a.achj out/a.tres").err, Not(HasSubstr("pixels from")));
}

#ifndef _WIN32  // It allows no such name.
TEST_F(Checking, NoNameReachesTheTerminalAsAControlCode) {
    const std::string file = "c/\x1b[2J\xC2\x9B\xFF.achj";
    folder.write(file, chain_with(R"(\u001b]0;x\u0007.png)", R"(a\u009b\u202e\u007f)"));
    for (const std::string command : {"info c/*", "info -v c/*", "dump c/*", "check c", "check c --json",
                                      "trace c/* --dt 1", "trace c/* --dt 1 --clip no", "render c/* -o a.png",
                                      "convert c/* a.xml", "info hero.achx c/*", "tween c/* --at 0"}) {
        const Outcome outcome = kineo(command);
        EXPECT_NE(outcome.out + outcome.err, "");
        for (const char* code :
             {"\x1b", "\a", "\x7F", "\xC2\x9B", "\xE2\x80\xAE", "\xFF"}) {  // NOLINT(misc-misleading-bidirectional)
            EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr(code))) << command;
        }
    }
    EXPECT_THAT(kineo("dump c/*").out, HasSubstr(R"("a\u009b\u202e\u007f")"));
}
#endif

TEST_F(Checking, NumbersAreDecimal) {
    EXPECT_THAT(kineo("render hero.achx --frame 020 -o a.png").err, HasSubstr("there is no frame 20"));
    EXPECT_EQ(kineo("render hero.achx --frame 0x1 -o a.png").status, 2);
    EXPECT_THAT(kineo("render hero.png --grid 010x09 --margin 00 -o a.png --view 0,0,010,09").out, HasSubstr("10x9"));
    EXPECT_THAT(kineo("info hero.png --grid 0100x0100").err, HasSubstr("cells of 100x100"));
}

TEST_F(Checking, AMovieOfAClipThatPlaysOnceDoesNotLoop) {
    for (const auto& [arguments, loops] : {std::pair{"--clip Attack", false},
                                           {"--clip Walk", true},
                                           {"--clip Attack --loop true", true},
                                           {"--all", true}}) {
        ASSERT_EQ(kineo(std::string{"render hero.achx -o a.gif "} + arguments).status, 0);
        EXPECT_EQ(text("a.gif").find("NETSCAPE") != std::string::npos, loops) << arguments;
    }
}

}  // namespace
}  // namespace kineo::test
