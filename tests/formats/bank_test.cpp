#include "model/text.hpp"
#include "support/loading.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using detail::concat;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string manual(std::string_view clips, std::string_view more_keys = "") {
    return concat(
        R"({"id": "fox", "spritesheetPath": "sheet.png", "frameWidth": 15, "frameHeight": 9.0, "columns": 3,)",
        more_keys, R"("animations": [)", clips, "]}");
}

/// One looping clip, "a".
std::string manual_clip(std::string_view keys) { return manual(concat(R"({"name": "a", "loop": true,)", keys, "}")); }

/// A bank with one sheet, "s", of 8 × 10 cells in 4 columns.
std::string listed(std::string_view list, std::string_view clips, std::string_view sheet_keys = "") {
    return concat(R"({"spritesheets": [{)", sheet_keys,
                  R"("id": "s", "path": "sheet.png", "frameWidth": 8, "frameHeight": 10, "columns": 4}], ")", list,
                  R"(": [)", clips, "]}");
}

using Bank = Loading;

TEST_F(Bank, ARangeRunsAcrossRowsWithItsGaps) {
    const Asset asset = load_clean("b.json", manual(R"(
        {"name": "run", "loop": false, "speed": 1.5, "nextAnimation": "rest",
         "frameRange": {"start": 2, "end": 3, "frameDuration": 0.10000000149011612}},
        {"name": "rest", "loop": true, "nextAnimation": "", "frames": [], "frameRange": {"start": 0, "end": 0}})",
                                                    R"("spacing": 2, "margin": 1,)"));
    EXPECT_EQ(asset.name(), "fox");
    EXPECT_THAT(rects(asset, "run"), ElementsAre(Rect{35, 1, 15, 9}, Rect{1, 12, 15, 9}));
    EXPECT_THAT(durations(asset, "run"), ElementsAre(100ms, 100ms));
    EXPECT_THAT(durations(asset, "rest"), ElementsAre(100ms));
    EXPECT_THAT(quads(asset, "rest"), ElementsAre(box(-7.5F, -4.5F, 7.5F, 4.5F)));
    const Clip& run = asset.clips()[0];
    EXPECT_FALSE(run.loop);
    EXPECT_EQ(run.speed, 1.5);
    EXPECT_EQ(run.next, asset.find("rest"));
    EXPECT_EQ(asset.clips()[1].next, ClipId::none);
}

TEST_F(Bank, ExplicitFramesHaveTheirOwnSheetHotSpotsAndEvents) {
    files.add("other.png", png(40, 40));
    const Asset asset = load_clean("b.json", manual_clip(R"("spritesheetPath": "other.png", "frames": [
        {"srcRect": {"x": 1, "y": 2, "w": 5, "h": 6}, "duration": 0.25, "events": ["step", "dust"]},
        {"srcRect": {"x": 0, "y": 0, "w": 4, "h": 4}, "hotSpot": {"x": 0, "y": 0}}])"));
    EXPECT_THAT(rects(asset, "a"), ElementsAre(Rect{1, 2, 5, 6}, Rect{0, 0, 4, 4}));
    EXPECT_THAT(quads(asset, "a"), ElementsAre(box(-2.5F, -3, 2.5F, 3), box(0, 0, 4, 4)));
    EXPECT_THAT(durations(asset, "a"), ElementsAre(250ms, 100ms));
    EXPECT_THAT(events(asset, "a"), ElementsAre("step dust", ""));
    const Part& part = asset.parts(asset.frames(asset.clips()[0])[0])[0];
    EXPECT_EQ(asset.texture(asset.region(part.region).texture).path, "other.png");
}

TEST_F(Bank, KeyedClipsKeepTheirOrderAndHaveThreeForms) {
    const Asset asset = load_clean("wolf.json", R"({"columns": 2, "animations": {
        "z": {"spritesheet": "sheet.png", "frames": {"start": 1, "count": 2}, "frameDuration": 0.05},
        "m": {"spritesheet": "sheet.png", "frames": [{"srcRect": {"x": 0, "y": 0, "w": 2, "h": 2}, "event": "hit"}]},
        "a": {"spritesheet": "sheet.png", "frameDuration": 0.5, "frameCount": 2}}})");
    EXPECT_EQ(asset.name(), "wolf");
    EXPECT_EQ(asset.find("z"), ClipId{0});
    EXPECT_EQ(asset.find("a"), ClipId{2});
    EXPECT_THAT(rects(asset, "z"), ElementsAre(Rect{32, 0, 32, 32}, Rect{0, 32, 32, 32}));
    EXPECT_THAT(events(asset, "m"), ElementsAre("hit"));
    EXPECT_THAT(durations(asset, "a"), ElementsAre(500ms, 500ms));
}

TEST_F(Bank, ARepeatedKeyIsTwoClipsWithOneName) {
    EXPECT_THAT(
        messages("b.json", R"({"animations": {"big hit": {"spritesheet": "sheet.png", "frames": {}},
                                                      "big hit": {"spritesheet": "sheet.png", "frames": {}}}})"),
        ElementsAre(R"(b.json: error: $.animations["big hit"]: clip "big hit": an earlier clip has the same name)"));
}

TEST_F(Bank, Version1HasExactRatesAndEventsWithPayloads) {
    const Asset asset = load_clean("b.json", listed("animations", R"(
        {"name": "a", "spritesheetId": "s", "startFrame": 3, "endFrame": 4, "framerate": 144, "looping": false,
         "events": [{"frame": 1, "type": "sound", "data": {"z": [1.50, {}, []], "a\"": "x\n", "n": null}},
                    {"type": "vfx"}, {"frame": 1, "type": "hitbox"}]},
        {"name": "b", "spritesheetId": "s"})",
                                                    R"("hotspot": {"x": 0.5, "y": 1},)"));
    EXPECT_THAT(rects(asset, "a"), ElementsAre(Rect{24, 0, 8, 10}, Rect{0, 10, 8, 10}));
    EXPECT_THAT(durations(asset, "a"), ElementsAre(Flicks{1s} / 144, Flicks{1s} / 144));
    EXPECT_THAT(events(asset, "a"), ElementsAre("vfx", R"(sound={"z":[1.50,{},[]],"a\"":"x\n","n":null} hitbox)"));
    EXPECT_FALSE(asset.clips()[0].loop);
    EXPECT_THAT(durations(asset, "b"), ElementsAre(Flicks{1s} / 12));
    EXPECT_THAT(quads(asset, "b"), ElementsAre(box(-0.5F, -1, 7.5F, 9)));
}

TEST_F(Bank, Version2HasTwoFormsAndHotSpotsInPixelsOrFractions) {
    const auto with = [&](std::string_view hot_spot) {
        return load_clean("b.json", listed("sequences", R"(
            {"name": "a", "spritesheetId": "s", "frames": {"start": 1}},
            {"name": "b", "spritesheetId": "s", "startFrame": 4, "frameCount": 2})",
                                           concat(R"("hotspot": )", hot_spot, ",")));
    };
    EXPECT_THAT(quads(with(R"({"x": 0.5, "y": 1})"), "a"), ElementsAre(box(-4, -10, 4, 0)));
    EXPECT_THAT(quads(with(R"({"x": 1, "y": 1})"), "a"), ElementsAre(box(-1, -1, 7, 9)));
    EXPECT_THAT(quads(with(R"({"x": 0.5, "y": 2})"), "a"), ElementsAre(box(-0.5F, -2, 7.5F, 8)));
    EXPECT_THAT(rects(with("null"), "b"), ElementsAre(Rect{0, 10, 8, 10}, Rect{8, 10, 8, 10}));
}

using Flaws = std::vector<std::pair<std::string, std::string>>;

TEST_F(Bank, EachInvalidValueGivesOneError) {
    const std::string grid = R"("spritesheetPath": "sheet.png", "frameWidth": 8, "frameHeight": 8)";
    const std::string one = R"({"name": "a", "loop": true, "frameRange": {"start": 0, "end": 0}})";
    const auto v1 = [](std::string_view keys) { return listed("animations", concat(R"({"name": "a",)", keys, "}")); };
    const auto v2 = [](std::string_view keys) {
        return listed("sequences", concat(R"({"name": "a", "spritesheetId": "s")", keys, "}"));
    };
    const Flaws flaws{
        {"{" + grid + R"(, "id": "x", "columns": 1})", R"("animations" is missing)"},
        {"{" + grid + R"(, "columns": 1, "animations": []})", R"("id" is missing)"},
        {"{" + grid + R"(, "id": "x", "animations": []})", R"("columns" is missing)"},
        {"{" + grid + R"(, "id": "x", "columns": 0, "animations": []})", "columns must be 1 or more, not 0"},
        {"{" + grid + R"(, "id": "x", "columns": 1.5, "animations": []})", "columns must be a whole number"},
        {"{" + grid + R"(, "id": "x", "columns": 1, "animations": 3})", "animations must be an array"},
        {R"({"bankId": "x", "spritesheets": []})", R"("sequences" is missing)"},
        {manual(one, R"("margin": -1,)"), "margin must be 0 or more"},
        {manual(one + "," + one), R"($.animations[1]: clip "a": an earlier clip has the same name)"},
        {manual("null"), "$.animations[0]: this item must be an object, not null"},
        {manual(R"({"loop": true, "frameRange": {"start": 0, "end": 0}})"), R"("name" is missing)"},
        {manual_clip(R"("frames": [])"), R"(clip "a": has no frames)"},
        {manual_clip(R"("frames": {})"), "frames must be an array"},
        {manual_clip(R"("frames": [{}])"), R"("srcRect" is missing)"},
        {manual_clip(R"("frameRange": {"start": 2, "end": 1})"), R"(clip "a": invalid range: start 2 > end 1)"},
        {manual_clip(R"("frameRange": {"start": -1, "end": 1})"), R"(clip "a": start must be 0 or more)"},
        {manual_clip(R"("frameRange": {"start": 2})"), R"("end" is missing)"},
        {manual_clip(R"("frameRange": {"start": 0, "end": 1e10})"), "end must be 2147483647 or less"},
        {manual_clip(R"("frameRange": {"start": 0, "end": 2147483647})"), "more frames than the limit"},
        {manual_clip(R"("frameRange": {"start": 0, "end": 2, "frameDuration": -1})"), "frameDuration must be 0 or"},
        {manual_clip(R"("spritesheetPath": "x.png", "frameRange": {"start": 0, "end": 0})"), R"("x.png" not found)"},
        {R"({"bankId": "x", "animations": {"a": {"frames": {}}}})", R"("spritesheet" is missing)"},
        {R"({"animations": {"a": {"spritesheet": "sheet.png"}}})", "has no frames"},
        {v1(R"("spritesheetId": "t")"), R"(spritesheetId "t" is not the id of any)"},
        {v1(R"("spritesheetId": "s", "framerate": 0)"), "framerate must be more than 0"},
        {v1(R"("spritesheetId": "s", "startFrame": 3, "endFrame": 1)"), "startFrame 3 > endFrame 1"},
        {v2(""), "has no frames"},
        {v2(R"(, "frames": {"count": 0})"), "has no frames"},
    };
    for (const auto& [text, expected] : flaws) {
        EXPECT_THAT(messages("b.json", text), ElementsAre(AllOf(HasSubstr("b.json: error: "), HasSubstr(expected))))
            << text;
    }
}

TEST_F(Bank, EachMinorProblemGivesOneWarning) {
    const std::string range = R"("frameRange": {"start": 0, "end": 0})";
    const std::string far = R"({"name": "a", "spritesheetId": "s", "endFrame": 4})";
    const Flaws flaws{
        {manual(R"({"name": "a",)" + range + "}"), R"("loop" is missing)"},
        {manual_clip(range + R"(, "nextAnimation": "b")"), R"("b" not found)"},
        {manual_clip(R"("frameRange": {"start": 0, "end": 40})"), R"(leaves "sheet.png")"},
        {manual_clip(R"("frameRange": {"start": 0, "end": 1, "frameDuration": 0})"), "total length is zero"},
        {manual_clip(range + R"(, "frames": [{"srcRect": {"x": 0, "y": 0, "w": 1, "h": 1}}])"),
         "frameRange is ignored"},
        {manual_clip(range + R"(, "Speed": 2)"), "Speed is ignored: the key is spelt speed"},
        {manual("", R"("columns": 2,)"), "columns is given 2 times"},
        {R"({"id": "007", "spritesheetPath": "sheet.png", "frameWidth": 1, "frameHeight": 1, "columns": 1,
             "animations": []})",
         R"(id "007" should be)"},
        {R"({"animations": {"a": {"spritesheet": "x.png", "frames": {}}}})", R"("x.png" not found)"},
        {R"({"animations": {"a": {"spritesheet": "", "frames": {}}}})", "spritesheet is empty"},
        {listed("animations", far, R"("totalFrames": 4,)"), "whose totalFrames is 4"},
        {listed("animations", far, R"("rows": 1,)"), "whose rows is 1"},
        {listed("animations", "", R"("id": "s", "path": "sheet.png"}, {)"), R"(earlier spritesheet has the id "s")"},
        {listed("animations", R"({"name": "a", "spritesheetId": "s", "events": [{"frame": 1, "type": "late"}]})"),
         R"(event "late" is ignored)"},
    };
    for (const auto& [text, expected] : flaws) {
        EXPECT_THAT(messages("b.json", text), ElementsAre(AllOf(HasSubstr("b.json: warning: "), HasSubstr(expected))))
            << text;
    }
}

TEST_F(Bank, OnePassFindsAllThatIsWrong) {
    EXPECT_THAT(messages("b.json", manual(R"(
        {"name": "a", "loop": "yes", "frameRange": {"start": 1, "end": 0}},
        {"name": "b", "loop": false, "nextAnimation": "a", "speed": [], "frames": []},
        {"name": "c", "loop": false, "nextAnimation": "d", "frameRange": {"start": 0, "end": 0}})")),
                ElementsAre(HasSubstr("$.animations[0].loop"), HasSubstr("$.animations[0].frameRange.start"),
                            HasSubstr("$.animations[1].speed"), HasSubstr(R"(clip "b": has no frames)"),
                            HasSubstr(R"(warning: $.animations[2]: clip "c")")));
}

}  // namespace
}  // namespace kineo::test
