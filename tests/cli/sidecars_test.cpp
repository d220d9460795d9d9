#include <gmock/gmock.h>

#include "cli/command.hpp"

namespace kineo {
namespace {

using testing::HasSubstr;
using testing::Not;
using SidecarCommand = test::Command;

TEST_F(SidecarCommand, CheckReportsEachMistakeOnce) {
    folder.write("slime.kineo.json", R"({"graph": "hero-graph.json", "clips": {"hpo": {}}})");
    const std::string misspelt =
        R"(slime.kineo.json: warning: $.clips.hpo: the art has no clip "hpo"; did you mean "hop"?)";
    for (const std::string path : {"slime.json", "slime.kineo.json", "."}) {
        const test::Outcome checked = kineo("check " + path);
        EXPECT_EQ(checked.status, 1) << path;
        EXPECT_THAT(checked.err, HasSubstr(misspelt));
        EXPECT_EQ(checked.err.find(misspelt), checked.err.rfind(misspelt)) << path;
        EXPECT_THAT(checked.err, HasSubstr(R"("slime" has no clip "Idle")"));
    }
    EXPECT_EQ(kineo("check slime.json --no-sidecar --strict").status, 0);
}

TEST_F(SidecarCommand, ConvertAppliesASidecarOnceAndSaysWhatIsLost) {
    folder.write("coin.kineo.json", R"({"shapes": [{"name": "Rim", "circle": [0, 0, 9]}]})");
    EXPECT_THAT(kineo("convert coin.achj coin.achx").err, HasSubstr("would be applied to the output again"));
    ASSERT_EQ(kineo("convert coin.achj other.achx").status, 0);
    EXPECT_THAT(text("other.achx"), HasSubstr("Rim"));
    EXPECT_EQ(kineo("convert coin.achj other.tres --strict").status, 1);

    folder.write("coin.kineo.json", R"({"file": "coin.achj", "origin": [3, 0], "graph": "hero-graph.json"})");
    const test::Outcome converted = kineo("convert coin.achj coin.achx");
    EXPECT_THAT(converted.err, HasSubstr("the link to the state graph"));
    ASSERT_EQ(converted.status, 0);
    EXPECT_EQ(kineo("dump coin.achx").out, kineo("dump coin.achx --no-sidecar").out);

    folder.write("coin.kineo.json", "{");
    EXPECT_EQ(kineo("convert coin.achj broken.achx").status, 1);
}

TEST_F(SidecarCommand, FlagsDoWhatASidecarDoes) {
    const test::Outcome by_flags =
        kineo("dump coin.png --rect 28,0,112,28 --grid 28x28 --cells a=0-1 --cells b=3,2 --origin 50%,100%");
    ASSERT_EQ(by_flags.err, "");
    folder.write("coin.kineo.json", R"({"load": {"rect": [28, 0, 112, 28], "grid": [28, 28]}, "origin": "bottom-center",
        "clips": {"a": {"cells": "0-1"}, "b": {"cells": [3, 2]}}})");
    EXPECT_EQ(kineo("dump coin.png").out, by_flags.out);
    EXPECT_THAT(kineo("dump coin.png --no-sidecar").out, Not(by_flags.out));
    for (const std::string flag : {"--origin feet", "--rect 1,2", "--grid 4x4 --cells a", "--cells a=1"})
        EXPECT_EQ(kineo("dump coin.png " + flag).status, 2) << flag;
}

}  // namespace
}  // namespace kineo
