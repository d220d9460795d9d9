#include <gmock/gmock.h>

#include <algorithm>

#include "cli/command.hpp"
#include "kineo/kineo.hpp"

namespace kineo::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// No one code page has all of these letters, and the last takes two units of UTF-16.
const std::string far_folder = "Größe 动画 é🦊";

class Paths : public Command {
protected:
    Paths() {
        for (const std::string name : {"hero.achx", "hero.png"})
            folder.write((far_folder + "/").append(name), text(name));
    }

    [[nodiscard]] bool succeeds(const std::string& arguments) const {
        const Outcome outcome = kineo(arguments);
        EXPECT_EQ(outcome.err, "") << arguments;
        return outcome.status == 0;
    }
};

TEST_F(Paths, InAnyScriptAreReadWrittenAndShown) {
    ASSERT_EQ(kineo("convert hero.achx plain.achj --repack").status, 0);
    ASSERT_TRUE(succeeds("render plain.achj -o plain-frame.png"));
    ASSERT_EQ(kineo("convert '" + far_folder + "/hero.achx' '新/Ёж.achj' --repack").status, 0);
    EXPECT_THAT(disk().list(folder.path("新")), testing::UnorderedElementsAre("Ёж.achj", "Ёж.png"));
    ASSERT_TRUE(succeeds("render '新/Ёж.achj' -o '" + far_folder + "/ü.png'"));
    EXPECT_EQ(picture(far_folder + "/ü.png"), picture("plain-frame.png"));
    EXPECT_THAT(kineo("info '" + far_folder + "'").out, HasSubstr(far_folder + "/hero.achx"));
}

TEST_F(Paths, OtherArgumentsArriveAsTyped) {
    for (const std::string clip : {"走る🦊", R"(a "b" c)", R"(d\ \"e\)", "*", "%PATH%"}) {
        EXPECT_THAT(kineo("render hero.achx -o a.png --clip '" + clip + "'").err, HasSubstr(clip));
    }
}

TEST_F(Paths, OutputHasTheSameLineEndsEverywhere) {
    const Outcome outcome = kineo("check hero.achx missing.achx");
    for (const std::string& lines : {outcome.out, outcome.err, kineo("--help").out})
        EXPECT_THAT(lines, testing::AllOf(HasSubstr("\n"), Not(HasSubstr("\r"))));
}

TEST_F(Paths, ThatAreNotUnicodeAreAnErrorAndNoException) {
    const std::string path = folder.path() + "/caf\xE9.achx";
    EXPECT_EQ(disk().kind(path), Files::Kind::missing);
    EXPECT_FALSE(load(path));
    EXPECT_FALSE(open_pack(path));
}

#ifdef _WIN32
std::string with_backslashes(std::string path) {
    std::ranges::replace(path, '/', '\\');
    return path;
}

TEST_F(Paths, MayHaveADriveAndBackslashes) {
    const std::string here = with_backslashes(folder.path());
    ASSERT_EQ(here.substr(1, 2), ":\\");
    ASSERT_TRUE(succeeds("convert '" + here + "\\hero.achx' '" + here + "\\a\\b\\h.achj'"));
    EXPECT_THAT(text("a/b/h.achj"), HasSubstr("\"../../hero.png\""));
    ASSERT_TRUE(succeeds(R"(render a\b\h.achj --duration 0.1 --fps 10 -o 'v#1.0\f##.png')"));
    EXPECT_THAT(disk().list(folder.path("v#1.0")), testing::ElementsAre("f00.png"));
}

TEST_F(Paths, NameTheSameFolderInAnyLetterCase) {
    std::string other = with_backslashes(folder.path());
    other[0] ^= 'a' - 'A';
    other.replace(other.find("kineo-test"), 5, "KINEO");
    EXPECT_TRUE(succeeds("check hero.achx --strict --follow-paths inside --root '" + other + "'"));
    EXPECT_TRUE(succeeds("check hero.achx --strict --confine '" + other + "'"));
    ASSERT_TRUE(succeeds("convert hero.achx '" + other + "\\h.achj'"));
    EXPECT_THAT(text("h.achj"), HasSubstr("\"hero.png\""));
}
#endif

}  // namespace
}  // namespace kineo::test
