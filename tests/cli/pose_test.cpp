#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/command.hpp"

namespace kineo::test {
namespace {

class PoseCommand : public Command {
protected:
    PoseCommand() {
        EXPECT_TRUE(save_png(Image{{8, 8}, red}, folder.path("page.png")));
        EXPECT_TRUE(write_file(folder.path("elsewhere.txt"), "page.png\nhat\nbounds:1,2,4,2\n"));
        EXPECT_TRUE(write_file(folder.path("imp.json"), R"({"skeleton":{"spine":"4.2.1"},
            "bones":[{"name":"root"},{"name":"tail","parent":"root"}],
            "slots":[{"name":"head","bone":"root","attachment":"hat"},{"name":"hand","bone":"root","attachment":"tip"}],
            "physics":[{"name":"lag","bone":"tail","x":1}],
            "skins":[{"name":"default","attachments":{"hand":{"tip":{"type":"point","y":3}}}},
                     {"name":"dressed","attachments":{"head":{"hat":{"width":4,"height":2}}}}],
            "events":{"step":{}},
            "animations":{
                "walk":{"bones":{"root":{"translate":[{},{"time":1,"x":100}]}},"events":[{"name":"step"}]},
                "lean":{"bones":{"root":{"translate":[{"x":8}]}}}}})"));
    }

    Outcome run(const std::string& arguments) { return kineo("pose imp.json --atlas elsewhere.txt " + arguments); }

    nlohmann::json pose(const std::string& arguments) {
        const Outcome outcome = run(arguments);
        EXPECT_EQ(outcome.err, "");
        return nlohmann::json::parse(outcome.out);
    }

    double x_of(const char* bone, const std::string& arguments) { return pose(arguments)["bones"][bone][4]; }
};

TEST_F(PoseCommand, PrintsWhatTheSkinsShow) {
    EXPECT_EQ(pose("")["slots"].size(), 0U);
    const nlohmann::json dressed = pose("--skin default,dressed");
    EXPECT_EQ(dressed["slots"], nlohmann::json::parse(R"([{"name":"head","attachment":"hat","texture":"page.png",
        "blend":"normal","color":[1,1,1,1],"dark":null,"add":[0,0,0,0],
        "vertices":[-2,-1,2,-1,2,1,-2,1],"uvs":[1,2,5,2,5,4,1,4],
        "triangles":[0,1,2,2,3,0]}])"));
    EXPECT_EQ(dressed["points"], nlohmann::json::parse(R"({"hand":[0,-3,0]})"));
}

TEST_F(PoseCommand, LoopsUnlessToldNotTo) {
    EXPECT_NEAR(x_of("root", "--clip walk --at 1.25"), 25, 1e-3);
    EXPECT_EQ(pose("--clip walk --at 1.25")["events"].size(), 2U);
    EXPECT_NEAR(x_of("root", "--clip walk --at 1.25 --loop false"), 100, 1e-3);
    EXPECT_EQ(pose("--clip walk")["events"].size(), 1U);
}

TEST_F(PoseCommand, FadesAndStacksLayersInTheOrderGiven) {
    EXPECT_NEAR(x_of("root", "--clip lean --fade-from walk,0.4,0.1,0.4"), 32, 1e-3);
    EXPECT_NEAR(x_of("root", "--layer walk,0.5 --add lean,0,0.5"), 54, 1e-3);
    EXPECT_NEAR(x_of("root", "--add lean,0,0.5 --layer walk,0.5"), 50, 1e-3);
}

TEST_F(PoseCommand, RunsPhysicsFromTheStart) {
    EXPECT_LT(x_of("tail", "--clip walk --at 0.1"), x_of("root", "--clip walk --at 0.1") - 1);
    EXPECT_THAT(run("--clip walk --at 1e8").err, testing::HasSubstr("movie_frames"));
}

TEST_F(PoseCommand, SaysWhatIsWrong) {
    const Outcome skin = run("--skin bare");
    EXPECT_EQ(skin.status, 1);
    EXPECT_THAT(skin.err, testing::HasSubstr(R"(there is no skin "bare"; the skins are "default", "dressed")"));
    EXPECT_EQ(run("--layer fly,0").status, 1);
    for (const char* usage : {"--layer walk", "--add walk,1,2", "--fade-from walk,1,2"})
        EXPECT_EQ(run(usage).status, 2);
    EXPECT_THAT(kineo("pose hero.achx").err, testing::HasSubstr("there is no skeleton"));
    EXPECT_EQ(kineo("check imp.json").status, 1);
    EXPECT_EQ(kineo("check imp.json --atlas elsewhere.txt").status, 0);
}

}  // namespace
}  // namespace kineo::test
