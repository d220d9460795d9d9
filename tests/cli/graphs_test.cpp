#include <gmock/gmock.h>

#include "cli/command.hpp"

namespace kineo {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;
using GraphCommand = test::Command;

TEST_F(GraphCommand, InfoListsAGraphOrPrintsItForGraphviz) {
    EXPECT_THAT(kineo("info hero-graph.json").out,
                AllOf(HasSubstr("4 states, 7 transitions"), HasSubstr("attack     trigger"),
                      HasSubstr("Idle (default)"), HasSubstr("(any)   Hurt    hurt, priority 2")));
    EXPECT_THAT(kineo("info hero-graph.json --dot").out,
                AllOf(StartsWith("digraph {"), HasSubstr("s2 -> s0 [label=\"clip ended\"];")));

    const test::Outcome refused = kineo("info hero.achx --dot");
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.err, HasSubstr("--dot needs a state graph"));
}

TEST_F(GraphCommand, CheckTriesAGraphAgainstTheAssetThatItNames) {
    EXPECT_EQ(kineo("check hero-graph.json --strict").status, 0);
    folder.write("graphs/g.json", R"({"graphName": "g", "bankRef": "slime.json", "states": [{"name": "Idle"}]})");

    const test::Outcome lost = kineo("check graphs");
    EXPECT_EQ(lost.status, 0);
    EXPECT_THAT(lost.err, AllOf(HasSubstr("warning: its clips are not checked"), HasSubstr("--root")));
    const test::Outcome found = kineo("check graphs --root .");
    EXPECT_EQ(found.status, 1);
    EXPECT_EQ(found.err, "graphs/g.json: error: $.states[0]: state \"Idle\": \"slime\" has no clip \"Idle\"\n");
}

TEST_F(GraphCommand, CheckTriesAGraphAgainstAGivenAsset) {
    const test::Outcome rig = kineo("check hero-graph.json --asset fox-rig");
    EXPECT_EQ(rig.status, 1);
    EXPECT_THAT(rig.err, AllOf(HasSubstr("has no clip \"Hurt\""), Not(HasSubstr("Walk"))));
    EXPECT_EQ(kineo("check hero-graph.json --asset fox-rig --append hero.achx --strict").status, 0);
    EXPECT_EQ(kineo("check hero-graph.json --asset nothing.achx").status, 1);
    EXPECT_THAT(kineo("check slime.json --asset hero.achx").err, HasSubstr("no valid state graph"));
}

TEST_F(GraphCommand, CheckReportsOnlyDeclaredIdsAsDuplicates) {
    folder.write("copy/hero.achx", text("hero.achx"));
    folder.write("copy/hero.png", text("hero.png"));
    EXPECT_EQ(kineo("check . --strict").status, 0);

    folder.write("twin.json", text("slime.json"));
    const test::Outcome twins = kineo("check .");
    EXPECT_EQ(twins.status, 1);
    EXPECT_EQ(twins.err, "./twin.json: error: ./slime.json declares the id \"slime\" too\n");
}

TEST_F(GraphCommand, VerboseLogsToStandardError) {
    const test::Outcome verbose = kineo("dump slime.json -v");
    EXPECT_EQ(verbose.out, kineo("dump slime.json").out);
    EXPECT_THAT(verbose.err, AllOf(StartsWith("[AnimationManager] Loading bank from 'slime.json'\n"),
                                   HasSubstr("(8 columns)"), HasSubstr("'hop': 8 frames (0.72s once)")));
    EXPECT_THAT(kineo("check . -v").err, HasSubstr("Loaded graph 'hero' successfully"));
}

}  // namespace
}  // namespace kineo
