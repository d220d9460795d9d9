#include "kineo/formats/region_clips.hpp"
#include "support/loading.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Sheets = Loading;

const Frame& opening_frame(const Asset& asset) { return asset.frames(asset.clips()[0])[0]; }

std::vector<float> lefts(const Asset& asset, ClipRef clip) {
    return each_frame(asset, clip, [&](const Frame& f) { return asset.region(asset.parts(f)[0].region).rect.x; });
}

TEST_F(Sheets, TexturePackerStandsUpARotatedFrameWithItsPivotAndBorders) {
    const Asset asset = load_clean("sheet.json", R"({"frames": {"panel.png": {
        "frame": {"x": 1, "y": 2, "w": 20, "h": 10}, "rotated": true, "anchor": {"x": 0.5, "y": 1},
        "spriteSourceSize": {"x": 2, "y": 1}, "sourceSize": {"w": 24, "h": 12},
        "borders": {"left": 7, "top": 2, "right": 8, "bottom": 4}}}})");
    ASSERT_TRUE(asset);
    EXPECT_THAT(rects(asset, "panel"), ElementsAre(Rect{1, 2, 10, 20}));
    EXPECT_THAT(quads(asset, "panel"), ElementsAre(Quad{{{-10, -1}, {-10, -11}, {10, -11}, {10, -1}}}));
    EXPECT_EQ(asset.clips()[0].box, (Rect{-12, -12, 24, 12}));
    EXPECT_THAT(asset.points(opening_frame(asset)), ElementsAre(Point{"pivot"}));
    EXPECT_EQ(asset.borders(opening_frame(asset)), (Borders{3, 5, 1, 6}));
}

TEST_F(Sheets, AClipMaySpanAMultipack) {
    const std::string first = R"({"frames": {"a": {"frame": {"x": 1, "y": 0, "w": 4, "h": 4}}},
        "animations": {"go": ["b", "a", "b"]}, "meta": {"related_multi_packs": ["more/b.json"]}})";
    EXPECT_THAT(messages("sheet.json", first), ElementsAre(HasSubstr(R"(related pack "more/b.json" not found)")));
    files.add("more/b.png", png(8, 8));
    files.add("more/b.json", R"({"frames": [{"filename": "b", "frame": {"x": 2, "y": 0, "w": 4, "h": 4}}]})");
    const Asset asset = load_clean("sheet.json", first);
    ASSERT_THAT(lefts(asset, "go"), ElementsAre(2, 1, 2));
    EXPECT_EQ(asset.textures()[1].path, "more/b.png");
}

TEST_F(Sheets, AnAsepriteExportKeepsTagsSlicesAndCelText) {
    const Asset asset = load_clean("a.json", R"({"frames": [
        {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": 50},
        {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "duration": 70}], "meta": {"image": "sheet.png",
        "frameTags": [{"name": "hit", "from": 0, "to": 1, "direction": "reverse", "repeat": "2"}],
        "layers": [{"cels": [{"frame": 1, "data": "thud"}]}],
        "slices": [{"name": "fist", "keys": [
            {"frame": 1, "bounds": {"x": 2, "y": 2, "w": 4, "h": 2}, "pivot": {"x": 1, "y": 0}}]}]}})");
    ASSERT_THAT(durations(asset, "hit"), ElementsAre(70ms, 50ms, 70ms, 50ms));
    EXPECT_THAT(events(asset, "hit"), ElementsAre("thud", "", "thud", ""));
    EXPECT_THAT(asset.shapes(opening_frame(asset)), ElementsAre(Shape{"fist", ShapeKind::rectangle, {4, 3}, {2, 1}}));
    EXPECT_THAT(asset.points(opening_frame(asset)), ElementsAre(Point{"fist", Affine::translation({3, 2})}));
    EXPECT_TRUE(asset.shapes(asset.frames(asset.clips()[0])[1]).empty());
}

constexpr const char* sparrow = R"(<TextureAtlas imagePath="sheet.png">
    <SubTexture name="run_10.png" x="10" width="4" height="4"/>
    <SubTexture name="run_9.png" x="9" width="4" height="4" pivotX="2" frameX="1" frameWidth="6" frameHeight="6"/>
    <SubTexture name="run fast 20001" x="1" width="4" height="4"/></TextureAtlas>)";

TEST_F(Sheets, SparrowGroupsFramesByNameAndHoldsPivots) {
    const Asset asset = load_clean("a.xml", sparrow);
    ASSERT_THAT(lefts(asset, "run"), ElementsAre(9, 10));
    EXPECT_THAT(lefts(asset, "run fast 2"), ElementsAre(1));
    EXPECT_THAT(quads(asset, "run"), ElementsAre(box(-1, 0, 3, 4), box(0, 0, 4, 4)));
    EXPECT_THAT(asset.points(asset.frames(asset.clips()[0])[1]),
                ElementsAre(Point{"pivot", Affine::translation({2, 0})}));
    EXPECT_THAT(
        messages("a.xml",
                 "<TextureAtlas imagePath='C:\\art\\sheet.png'>\n<SubTexture name='a' x='1,5'/></TextureAtlas>"),
        ElementsAre(R"(a.xml:2: error: SubTexture "a": x "1,5" is not a number)", HasSubstr(R"(; using "sheet.png")")));
}

TEST_F(Sheets, CallersBuildClipsFromNamedRegions) {
    AssetBuilder builder = AssetBuilder::from(load_clean("a.xml", sparrow));
    ASSERT_TRUE(add_region_clip(builder, {.name = "run", .prefix = "run", .fps = 10}));
    ASSERT_TRUE(add_region_clip(builder, {.name = "limp", .prefix = "run", .indices = {10, 10, 9}}));
    EXPECT_THAT(to_string(add_region_clip(builder, {.name = "x", .prefix = "run", .indices = {3}}).diagnostics()),
                HasSubstr(R"(no region is named "run" and then 3)"));
    const Asset asset = *builder.build();
    EXPECT_THAT(durations(asset, "run"), ElementsAre(100ms, 100ms));
    EXPECT_THAT(lefts(asset, "limp"), ElementsAre(10, 10, 9));
}

TEST_F(Sheets, Godot4FollowsAtlasesThroughTheProject) {
    files.add("project.godot", "");
    files.add("art/strip.tres", R"([gd_resource type="AtlasTexture" format=3]
[ext_resource type="Texture2D" path="../sheet.png" id="1"]
[resource]
atlas = ExtResource("1")
region = Rect2(16, 8, 0, 8))");
    const Asset asset = load_clean("scenes/a.tscn", R"([gd_scene format=3]
[ext_resource type="Texture2D" path="res://art/strip.tres" id="a"]
[sub_resource type="AtlasTexture" id="a"]
atlas = ExtResource("a") ; within another
region = Rect2(4, 0, 8, 8)
margin = Rect2(1, 2, 2, 2)
[sub_resource type="SpriteFrames" id="b"]
animations = [{"frames": [{"duration": 2.0, "texture": SubResource("a")}, SubResource("a"), null],
"loop": 2, "name": &"\"\u00e9\"", "speed": 10.0}]
[node name="x]" groups=["a"]]
0:0/0 = Array[int]([1, 2]))");
    ASSERT_THAT(durations(asset, "\"é\""), ElementsAre(200ms, 100ms, 100ms, 100ms));
    const Part& part = asset.parts(opening_frame(asset))[0];
    EXPECT_EQ(asset.region(part.region).rect, (Rect{20, 8, 8, 8}));
    EXPECT_EQ(asset.quad(part), box(1, 2, 9, 10));
}

TEST_F(Sheets, Godot3ReportsCyclesAndUnknownIds) {
    EXPECT_THAT(messages("a.tres", R"([gd_resource type="SpriteFrames" format=2]
[sub_resource type="AtlasTexture" id=1]
atlas = SubResource( 1 )
[resource]
animations = [ { "frames": [ SubResource( 1 ), ExtResource( 1 ) ], "name": "a" } ])"),
                ElementsAre(HasSubstr("a.tres:2: error: this texture is its own atlas"),
                            R"(a.tres:5: error: there is no ExtResource "1")"));
}

TEST_F(Sheets, LookAlikesAreOfUnknownFormat) {
    for (const char* text : {"[gd_scene]\n[ext_resource type=\"SpriteFrames\" path=\"b.tres\" id=1]",
                             R"({"textures": [{"source": 0}]})", R"({"frames": [{"frame": 3, "duration": 1}]})"}) {
        const Result<Asset> asset = load_text("other", text);
        ASSERT_EQ(asset.diagnostics().size(), 1U) << text;
        EXPECT_EQ(asset.diagnostics()[0].cause, Cause::unknown_format) << text;
    }
}

TEST_F(Sheets, AGridCutsOnlyAPlainPicture) {
    options.grid = ImageGrid{.cell = {4, 3}, .spacing = 2, .margin = 1, .fps = 5};
    const Asset asset = load_clean("a.png", png(12, 10));
    EXPECT_THAT(rects(asset, "a"), ElementsAre(Rect{1, 1, 4, 3}, Rect{7, 1, 4, 3}, Rect{1, 6, 4, 3}, Rect{7, 6, 4, 3}));
    EXPECT_THAT(durations(asset, "a"), ::testing::Each(200ms));
    EXPECT_THAT(messages("a.png", png(15, 10)), ElementsAre(HasSubstr("do not fill")));
    EXPECT_THAT(messages("a.png", png(4, 4)), ElementsAre(HasSubstr("no cells of 4x3 fit")));
    options.layers = {"hat"};
    EXPECT_THAT(messages("a.xml", sparrow), ElementsAre(HasSubstr("layers is ignored"), HasSubstr("grid is ignored")));
}

}  // namespace
}  // namespace kineo::test
