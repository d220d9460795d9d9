// Sheets as exporters and people really leave them.

#include "kineo/formats/region_clips.hpp"
#include "support/loading.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using RealSheets = Loading;

/// A JSON sheet whose frame number i is the texel at x = i.
std::string sheet_of(const std::vector<std::string>& names, const std::string& meta = "", bool timed = true) {
    std::string frames;
    for (std::size_t i = 0; i < names.size(); ++i) {
        frames += (i == 0 ? "\"" : ", \"") + names[i] + R"(": {"frame": {"y": 0, "w": 1, "h": 1, "x": )" +
                  std::to_string(i) + (timed ? R"(}, "duration": 100})" : "}}");
    }
    return R"({"frames": {)" + frames + R"(}, "meta": {)" + meta + (meta.empty() ? "" : ", ") +
           R"("image": "sheet.png"}})";
}

struct TagRange {
    std::string name;
    int from;
    int to;
};

std::string tags_of(const std::vector<TagRange>& tags) {
    std::string text;
    for (const auto& [name, from, to] : tags) {
        text += (text.empty() ? "" : ", ") + (R"({"name": ")" + name) + R"(", "from": )" + std::to_string(from) +
                R"(, "to": )" + std::to_string(to) + "}";
    }
    return R"("frameTags": [)" + text + "]";
}

/// Each clip as `name: 0 1+2`, with the x of each frame's parts.
std::vector<std::string> outline(const Result<Asset>& asset) {
    if (!asset) return {to_string(asset.diagnostics())};
    std::vector<std::string> clips;
    for (const Clip& clip : asset->clips()) {
        std::string& text = clips.emplace_back(clip.name + ":");
        for (const Frame& frame : asset->frames(clip)) {
            char separator = ' ';
            for (const Part& part : asset->parts(frame)) {
                text +=
                    std::exchange(separator, '+') + std::to_string(static_cast<int>(asset->region(part.region).rect.x));
            }
        }
    }
    return clips;
}

TEST_F(RealSheets, NumbersAreFoundWhereverPackersPutThem) {
    const auto clips = [&](const std::vector<std::string>& names) {
        return outline(load_text("a.json", sheet_of(names, "", false)));
    };
    EXPECT_THAT(clips({"Run (10).png", "Run (2).png"}), ElementsAre("Run: 1 0"));
    EXPECT_THAT(clips({"run_2@2x.png", "run_1@1.5x.png"}), ElementsAre("run: 1 0"));
    EXPECT_THAT(clips({"02_run.png", "01_run.png", "03_lone.png"}), ElementsAre("run: 1 0", "03_lone: 2"));
    EXPECT_THAT(clips({"run_10000.png", "run_09999.png"}), ElementsAre("run: 1 0"));
    EXPECT_THAT(clips({"run.0002.png", "run.0001.png"}), ElementsAre("run: 1 0"));
    EXPECT_THAT(clips({"a99999999999999999999", "a100000000000000000000", "a"}), ElementsAre("a: 2 0 1"));
    EXPECT_THAT(clips({"boss2(1)", "boss2(2)", "(x)"}), ElementsAre("boss2: 0 1", "(x): 2"));

    AssetBuilder builder = AssetBuilder::from(load_clean("a.json", sheet_of({"Run (1)@2x.png", "2_Run"}, "", false)));
    ASSERT_TRUE(add_region_clip(builder, {.name = "Run", .prefix = "Run", .indices = {2, 1}}));
    EXPECT_THAT(outline(builder.build()), ElementsAre("Run: 1 0"));
}

TEST_F(RealSheets, SortedKeysPlayInTheOrderOfTheirNumbers) {
    const auto clips = [&](const std::vector<std::string>& names) {
        return outline(load_text("a.json", sheet_of(names)));
    };
    EXPECT_THAT(clips({"v2 10.aseprite", "v2 11.aseprite", "v2 8.aseprite", "v2 9.aseprite"}),
                ElementsAre("default: 2 3 0 1"));
    EXPECT_THAT(clips({"10", "11", "9"}), ElementsAre("default: 2 0 1"));
    EXPECT_THAT(clips({"f10", "f12", "f9"}), ElementsAre("default: 0 1 2"));
    EXPECT_THAT(clips({"f10", "g11", "f9"}), ElementsAre("default: 0 1 2"));
}

TEST_F(RealSheets, SplitTagsAreFoundByName) {
    const Result<Asset> asset =
        load_text("a.json", sheet_of({"elk #leap 2 1.ase", "elk #leap 2 0.ase", "elk #rest 1.ase"},
                                     tags_of({{"gone", 0, 2}, {"leap 2", 4, 5}, {"rest 1", 9, 9}}) +
                                         R"(, "layers": [{"cels": [{"frame": 5, "data": "land"}]}])"));
    ASSERT_THAT(outline(asset), ElementsAre("leap 2: 1 0", "rest 1: 2"));
    EXPECT_THAT(events(*asset, "leap 2"), ElementsAre("", "land"));
    EXPECT_THAT(lines(asset), ElementsAre(HasSubstr(R"(tag "gone": none of its frames)")));
}

TEST_F(RealSheets, SplitLayersMakeOneFrameAndEmptyFramesAreMissed) {
    const Result<Asset> asset =
        load_text("a.json", sheet_of({"elk (fur) 0.ase", "elk (fur) 2.ase", "elk (horn) 2.ase", "elk (horn) 3.ase"},
                                     tags_of({{"a", 0, 2}, {"b", 3, 3}})));
    ASSERT_THAT(outline(asset), ElementsAre("a: 0 1+2", "b: 3"));
    EXPECT_THAT(durations(*asset, "a"), ElementsAre(100ms, 100ms));
    EXPECT_THAT(lines(asset), ElementsAre(HasSubstr(R"(tag "a": 1 of its frames)")));
}

TEST_F(RealSheets, EachOfSeveralSpritesCountsItsOwnFrames) {
    const std::vector<std::string> names{"owl_0.png", "owl_1.png", "elk_0.png", "elk_1.png"};
    EXPECT_THAT(outline(load_clean("a.json", sheet_of(names, tags_of({{"owl", 0, 1}, {"elk", 0, 1}})))),
                ElementsAre("owl: 0 1", "elk: 2 3"));
    EXPECT_THAT(messages("a.json", sheet_of(names, tags_of({{"fly", 0, 1}}))),
                ElementsAre(HasSubstr("taken by position")));
    EXPECT_THAT(outline(load_clean("a.json", sheet_of({"0", "1", "go 7"}, tags_of({{"go", 1, 1}})))),
                ElementsAre("go: 1"));
}

TEST_F(RealSheets, TheOriginSliceMovesEverything) {
    const Asset asset = load_clean("a.json", sheet_of({"0", "1"}, R"("slices": [
        {"name": "fist", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 0, "w": 2, "h": 2}}]},
        {"name": "origin", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 1, "w": 9, "h": 9}, "pivot": {"x": 2, "y": 3}},
                                    {"frame": 1, "bounds": {"x": 0, "y": 0, "w": 9, "h": 9}, "pivot": {"x": 1, "y": 0}}]}])"));
    ASSERT_THAT(quads(asset, "default"), ElementsAre(box(-3, -4, -2, -3), box(-1, 0, 0, 1)));
    EXPECT_EQ(asset.clips()[0].box, (Rect{-3, -4, 1, 1}));
    EXPECT_THAT(asset.shapes(asset.frames(asset.clips()[0])[0]),
                ElementsAre(Shape{"fist", ShapeKind::rectangle, {-2, -3}, {1, 1}}));
    EXPECT_EQ(asset.find_region("0")->matrix, Affine::translation({-3, -4}));
}

TEST_F(RealSheets, ABadOptionalValueIsOnlyAWarning) {
    const Result<Asset> json = load_text("sheet.json", R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4},
        "anchor": {"w": 1, "h": 1}, "pivot": {"x": 0.5, "y": 0}, "borders": 3}}})");
    ASSERT_TRUE(json);
    EXPECT_THAT(lines(json), ElementsAre(HasSubstr("borders is ignored"), HasSubstr("anchor is ignored")));
    EXPECT_THAT(quads(*json, "a"), ElementsAre(box(-2, 0, 2, 4)));

    const Result<Asset> xml =
        load_text("sheet.xml", R"(<TextureAtlas><SubTexture name="a" x="0" y="0" width="4" height="4"
        frameX="--1" frameY="-2" frameWidth="9" frameHeight="9"/></TextureAtlas>)");
    ASSERT_TRUE(xml);
    EXPECT_THAT(lines(xml), ElementsAre(HasSubstr(R"(warning: SubTexture "a": frameX "--1")")));
    EXPECT_THAT(quads(*xml, "a"), ElementsAre(box(0, 2, 4, 6)));
}

TEST_F(RealSheets, OtherSpellingsOfXmlAreRead) {
    const Asset asset = load_clean("sheet.xml", R"(<TextureAtlas>
        <SubTexture name="short" x="0" y="0" w="3" h="2"/>
        <SubTexture name="flipped" x="0" y="0" width="3" height="2" frameX="-1" frameY="0" frameWidth="10" frameHeight="5" flipX="true" flipY="true"/>
        <sprite n="generic.png" x="0" y="0" w="2" h="3" r="y" oX="1" oY="2" oW="8" oH="8" pX="0.5" pY="1"/></TextureAtlas>)");
    EXPECT_THAT(quads(asset, "short"), ElementsAre(box(0, 0, 3, 2)));
    EXPECT_THAT(quads(asset, "flipped"), ElementsAre(box(9, 5, 6, 3)));
    ASSERT_THAT(quads(asset, "generic"), ElementsAre(Quad{{{1, 4}, {1, 2}, {4, 2}, {4, 4}}}));
    EXPECT_THAT(asset.points(asset.frames(asset.clips()[2])[0]),
                ElementsAre(Point{"pivot", Affine::translation({4, 8})}));
}

TEST_F(RealSheets, ACopiedXmlTakesThePictureOfItsOwnName) {
    const auto picture = [&](int width) {
        const Result<Asset> asset =
            load_text("copy.xml", R"(<TextureAtlas imagePath="sheet.png"><SubTexture name="a" height="1" width=")" +
                                      std::to_string(width) + R"("/></TextureAtlas>)");
        return asset ? asset->textures()[0].path : "";
    };
    files.add("copy.png", png(200, 8));
    EXPECT_EQ(picture(96), "sheet.png");
    EXPECT_EQ(picture(97), "copy.png");
    files.add("sheet.xml", "");
    EXPECT_EQ(picture(96), "copy.png");
}

class RealGodot : public Loading {
protected:
    RealGodot() {
        files.add("game/project.godot", "");
        files.add("game/day/elk.png", png(8, 8));
        files.add("game/night/elk.png", png(16, 16));
    }

    /// Its one frame shows `texture`.
    Result<Asset> with_texture(const std::string& sections, const std::string& texture = "SubResource(\"t\")") {
        return load_text("game/cast/a.tres", "[gd_resource type=\"SpriteFrames\" format=3]\n" + sections +
                                                 "\n[resource]\nanimations = [{\"name\": &\"a\", \"frames\": [" +
                                                 texture + "]}]");
    }

    static std::string path_of(const Result<Asset>& asset) {
        return asset ? asset->textures()[0].path : to_string(asset.diagnostics());
    }
};

TEST_F(RealGodot, AnImportedTextureIsFoundByTheHashOfItsPath) {
    // printf res://night/elk.png | md5sum
    EXPECT_EQ(path_of(with_texture(R"([sub_resource type="CompressedTexture2D" id="t"]
        load_path = "res://.godot/imported/elk.png-30c04967ce278a2779234519e37859d1.s3tc.ctex")")),
              "game/night/elk.png");
    // One that takes two blocks.
    files.add("game/" + std::string(60, 'f') + "/elk.png", png(2, 2));
    EXPECT_THAT(path_of(with_texture(R"([sub_resource type="StreamTexture" id="t"]
        load_path = "res://.import/elk.png-b0ad0ba33983273bb3debb31259a00d3.stex")")),
                HasSubstr("ffff/elk.png"));

    const Result<Asset> empty = with_texture(R"([sub_resource type="StreamTexture" id="t"])");
    EXPECT_THAT(outline(empty), ElementsAre("a:"));
    EXPECT_THAT(lines(empty), ElementsAre(HasSubstr("StreamTexture has no load_path")));
}

TEST_F(RealGodot, AUidComesBeforeThePath) {
    files.add("game/night/elk.png.import", "[remap]\nuid=\"uid://n\"\n");
    const auto at = [&](const std::string& path) {
        return with_texture(R"([ext_resource type="Texture2D" uid="uid://n" id="1" path="res://)" + path + "\"]",
                            "ExtResource(\"1\")");
    };
    EXPECT_THAT(lines(at("night/elk.png")), IsEmpty());
    EXPECT_THAT(lines(at("old.png")), ElementsAre(HasSubstr(R"(has moved; using "night/elk.png")")));
    EXPECT_EQ(path_of(at("day/elk.png")), "game/day/elk.png");
    files.add("game/day/elk.png.import", "[remap]\nuid=\"uid://d\"\n");
    EXPECT_EQ(path_of(at("day/elk.png")), "game/night/elk.png");
}

TEST_F(RealGodot, AProjectBelowTheRootIsStillTheProject) {
    files.add("content/game/project.godot", "");
    files.add("content/game/elk.png", png(2, 2));
    options.root = "content";
    EXPECT_EQ(path_of(load_text("content/game/cast/a.tres", R"([gd_resource type="SpriteFrames"]
        [ext_resource path="res://elk.png" id=1]
        [resource]
        animations = [{"name": "a", "frames": [ExtResource(1)]}])")),
              "content/game/elk.png");
}

TEST_F(RealGodot, PixelsInTheFileAreRead) {
    const auto embedded = [&](const std::string& format, const std::string& data) {
        return with_texture(R"([sub_resource type="Image" id="i"]
            data = {"width": 2, "height": 1, "format": ")" +
                            format + R"(", "data": )" + data + R"(}
            [sub_resource type="ImageTexture" id="t"]
            image = SubResource("i"))");
    };
    for (const Result<Asset>& asset : {embedded("RGB8", "PoolByteArray( 1, 2, 3, 4, 5, 6 )"),
                                       embedded("RGBA8", R"(PackedByteArray("AQID/wQFBv8="))")}) {
        ASSERT_TRUE(asset) << to_string(asset.diagnostics());
        EXPECT_THAT(asset->textures()[0].pixels->pixels(), ElementsAre(Color{1, 2, 3}, Color{4, 5, 6}));
    }
    EXPECT_THAT(path_of(embedded("DXT1", "PackedByteArray()")), HasSubstr(R"(format "DXT1")"));
    EXPECT_THAT(path_of(embedded("RGBA8", "PackedByteArray(1, 2, 3)")), HasSubstr("lacks the bytes"));
    options.limits.image_pixels = 1;
    EXPECT_THAT(path_of(embedded("RGB8", "PackedByteArray()")), HasSubstr("image_pixels=1"));
}

TEST_F(RealGodot, AnAtlasOfAnAtlasIsCutToIt) {
    const auto nested = [&](const std::string& region) {
        return with_texture(R"([ext_resource path="res://night/elk.png" id="1"]
            [sub_resource type="AtlasTexture" id="in"]
            atlas = ExtResource("1")
            region = Rect2(6, 5, 4, 4)
            margin = Rect2(2, 1, 4, 2)
            [sub_resource type="AtlasTexture" id="t"]
            atlas = SubResource("in")
            region = )" + region);
    };
    const Result<Asset> cut = nested("Rect2(1, 0, 3, 9)");
    ASSERT_TRUE(cut);
    EXPECT_THAT(rects(*cut, "a"), ElementsAre(Rect{6, 5, 2, 4}));
    EXPECT_THAT(quads(*cut, "a"), ElementsAre(box(1, 1, 3, 5)));
    EXPECT_THAT(outline(nested("Rect2(0, 0, 2, 2)")), ElementsAre("a:"));
}

TEST_F(RealGodot, AnySpriteFramesOfASceneCanBeRead) {
    const std::string scene = R"([gd_scene format=3]
        [sub_resource type="SpriteFrames" id="1"]
        animations = [{"name": "run", "frames": [null]}]
        [sub_resource type="SpriteFrames" id="2"]
        animations = [{"name": "puff", "frames": [null]}]
        [node name="Dust" type="AnimatedSprite2D" parent="."]
        sprite_frames = SubResource("2"))";
    EXPECT_THAT(messages("a.tscn", scene),
                ElementsAre(AllOf(HasSubstr("--sprite-frames"), HasSubstr(R"("1", "Dust" (id "2"))"))));
    for (const char* name : {"Dust", "2"}) {
        options.sprite_frames = name;
        EXPECT_THAT(outline(load_clean("a.tscn", scene)), ElementsAre("puff:"));
    }
    options.sprite_frames = "Dirt";
    EXPECT_THAT(messages("a.tscn", scene), ElementsAre(HasSubstr(R"(error: there is no SpriteFrames "Dirt")")));
}

}  // namespace
}  // namespace kineo::test
