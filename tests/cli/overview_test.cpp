#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "command.hpp"

namespace kineo::test {
namespace {

class Overview : public Command {
protected:
    using Json = nlohmann::json;

    [[nodiscard]] Json info(const std::string& path) const { return Json::parse(kineo("info --json " + path).out); }

    static std::vector<std::string> keys_of(const Json& object) {
        std::vector<std::string> keys;
        for (const auto& item : object.items()) keys.push_back(item.key());
        return keys;
    }

    /// Writes many.achj, whose clips each have so many frames of the coin.
    void write_clips(const std::vector<std::string>& names, std::size_t frames) const {
        const Json frame = Json::parse(text("coin.achj"))["animationChains"][0]["frames"][0];
        Json file{{"coordinateType", "Pixel"}};
        for (const std::string& name : names)
            file["animationChains"].push_back({{"name", name}, {"frames", std::vector<Json>(frames, frame)}});
        folder.write("many.achj", file.dump());
    }

    [[nodiscard]] Image sheet_of(const std::string& name) const {
        write_clips({name}, 1);
        EXPECT_EQ(kineo("render many.achj --sheet -o a.png").status, 0);
        return picture("a.png");
    }
};

TEST_F(Overview, JsonDescribesAnAsset) {
    const Json hero = info("hero.achx")["files"][0];
    EXPECT_EQ(hero["textures"], Json::parse(R"([{"path": "hero.png", "size": [1152, 320]}])"));
    Json attack = hero["clips"][2];
    EXPECT_EQ(attack["box"].size(), 4);
    attack.erase("box");
    EXPECT_EQ(attack, Json::parse(R"({"name": "Attack", "frames": 7, "duration": 0.76, "loop": false, "speed": 1,
        "next": null, "events": ["hit"], "shapes": ["HitBox"], "points": []})"));
}

TEST_F(Overview, EveryKindHasItsDocumentedKeys) {
    std::map<std::string, std::vector<std::string>> keys;
    const Json report = info(".");
    for (const Json& file : report["files"]) keys[file["kind"]] = keys_of(file);
    const decltype(keys) expected{
        {"asset",
         {"anchor", "armatures", "clips", "file", "format", "kind", "name", "skeleton", "symbols", "textures"}},
        {"graph", {"asset", "default_state", "file", "format", "kind", "name", "parameters", "states", "transitions"}},
        {"scene", {"actions", "duration", "file", "format", "kind"}},
        {"tween", {"duration", "file", "format", "keyframes", "kind", "properties"}},
        {"tween_table", {"file", "format", "kind", "tweens"}}};
    EXPECT_EQ(keys, expected);
}

TEST_F(Overview, AFolderIsListedPastItsFailuresAndARigIsOneAsset) {
    folder.write("broken.achx", "<AnimationChainArraySave><");
    folder.write("animation.json", text("slime.json"));  // The name that a rig's main file has.
    const Outcome listed = kineo("info .");
    EXPECT_EQ(listed.status, 1);
    EXPECT_THAT(listed.err, testing::HasSubstr("broken.achx"));
    EXPECT_THAT(listed.out, testing::HasSubstr("hero.achx: "));
    EXPECT_LT(listed.out.find("coin.achj: "), listed.out.find("fox-rig/Animation.json: "));
    EXPECT_LT(listed.out.find("fox-rig/Animation.json: "), listed.out.find("hero.achx: "));
    EXPECT_THAT(listed.out, testing::Not(testing::HasSubstr("spritemap1.json")));
    EXPECT_EQ(info(".")["failed"], Json{"./broken.achx"});

    const Json rig = info("fox-rig")["files"];
    ASSERT_EQ(rig.size(), 1);
    EXPECT_EQ(rig[0]["file"], "fox-rig");

    std::filesystem::create_directory(folder.path("empty"));
    EXPECT_EQ(info("empty"), Json::parse(R"({"files": [], "failed": []})"));
}

TEST_F(Overview, ASheetHoldsEachFrameAsItIsRenderedAlone) {
    const std::string options = "render hero.achx --clip Attack --view -40,-70,110,80 --background '#102030' ";
    EXPECT_THAT(kineo(options + "--sheet -o sheet.png").out, testing::EndsWith(", 7 frames\n"));
    const Image sheet = picture("sheet.png");
    const auto place_of = [&](int frame) {
        EXPECT_EQ(kineo(options + "-o one.png --frame " + std::to_string(frame)).status, 0);
        const Image one = picture("one.png");
        const auto is_at = [&](int x, int y) {
            for (int row = 0; row < one.height(); ++row) {
                if (!std::ranges::equal(one.row(row), sheet.row(y + row).subspan(x, one.width()))) return false;
            }
            return true;
        };
        for (int y = 0; y + one.height() <= sheet.height(); ++y) {
            for (int x = 0; x + one.width() <= sheet.width(); ++x) {
                if (sheet.at(x, y) == one.at(0, 0) && is_at(x, y)) return y * sheet.width() + x;
            }
        }
        return -1;
    };
    const int first = place_of(1);
    EXPECT_GT(first, 0);
    EXPECT_GT(place_of(6), first);
}

TEST_F(Overview, AnyNameGetsALabelOfItsOwn) {
    EXPECT_NE(sheet_of("歩く"), sheet_of("走る"));
    const std::string start(5000, 'w');
    EXPECT_NE(sheet_of(start + "north"), sheet_of(start + "south"));
    EXPECT_LT(sheet_of(start + "\n\t\x7F").width(), 400);
}

TEST_F(Overview, ASheetIsBounded) {
    write_clips(std::vector<std::string>(401, "a"), 1);
    EXPECT_THAT(kineo("render many.achj --sheet -o a.png").err, testing::HasSubstr("leaves out the last 1 clip"));
    write_clips({"a"}, 900);
    const Outcome frames = kineo("render many.achj --sheet --clip a --view 0,0,1000,1 --scale 9 -o a.png");
    EXPECT_THAT(frames.err, testing::AllOf(testing::HasSubstr("one frame in 3"), testing::HasSubstr("to fit")));
    EXPECT_THAT(picture("a.png").width(), testing::AllOf(testing::Gt(4000), testing::Le(4096)));
}

TEST_F(Overview, ASheetRefusesWhatDoesNotApply) {
    for (const std::string wrong : {"-o a.gif", "-o 'a#.png'", "--fps 3 -o a.png", "--clip Walk --frame 1 -o a.png"})
        EXPECT_EQ(kineo("render hero.achx --sheet " + wrong).status, 2) << wrong;
    EXPECT_EQ(kineo("render hero.achx --sheet -o hero.png --force").status, 1);
    EXPECT_EQ(kineo("render story/scene/start.txt --sheet -o a.png").status, 1);
}

}  // namespace
}  // namespace kineo::test
