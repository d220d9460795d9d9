// What a sidecar and the options for art do to a load.
#include "kineo/formats/sidecar.hpp"
#include "kineo/load/document.hpp"
#include "support/loading.hpp"

namespace kineo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class GameData : public test::Loading {
protected:
    GameData() {
        files.add("art/slime.png", test::png(32, 8));
        files.add("art/slime.json", R"({"id": "slime", "spritesheetPath": "slime.png", "frameWidth": 8,
            "frameHeight": 8, "columns": 4, "animations": [
            {"name": "idle", "loop": true, "frameRange": {"start": 0, "end": 1}},
            {"name": "hop", "loop": true, "frameRange": {"start": 0, "end": 3}}]})");
    }

    Result<Asset> with_sidecar(std::string text, std::string_view art = "art/slime.json") {
        files.add("art/slime.kineo.json", std::move(text));
        return load(art, options);
    }

    static std::vector<std::vector<float>> shape_xs(const Asset& asset, ClipRef clip) {
        return test::each_frame(asset, clip, [&](const Frame& frame) {
            std::vector<float> xs;
            for (const Shape& shape : asset.shapes(frame)) xs.push_back(shape.center.x);
            return xs;
        });
    }
};

TEST_F(GameData, NarrowerShapesReplaceWiderOnesOfTheirName) {
    const Result<Asset> slime = with_sidecar(R"({
        "shapes": [{"name": "Body", "circle": [1, 0, 1]}, {"name": "Feet", "circle": [2, 0, 1]}],
        "clips": {"hop": {"shapes": [{"name": "Body", "frames": "1-2", "circle": [4, 0, 1]},
            {"name": "Body", "frames": 2, "circle": [5, 0, 1]}, {"name": "Body", "circle": [3, 0, 1]}]}}})");
    ASSERT_THAT(lines(slime), IsEmpty());
    using Xs = std::vector<float>;
    EXPECT_THAT(shape_xs(*slime, "idle"), ElementsAre(Xs{1, 2}, Xs{1, 2}));
    EXPECT_THAT(shape_xs(*slime, "hop"), ElementsAre(Xs{2, 3}, Xs{2, 4}, Xs{2, 4, 5}, Xs{2, 3}));
}

TEST_F(GameData, SetsLoopsEventsAndPoints) {
    const Result<Asset> slime = with_sidecar(R"({"clips": {"idle": {"loop": false, "speed": 2}, "hop": {"next": "idle",
        "events": [{"name": "dust", "frames": "2-3", "payload": [1]}],
        "points": [{"name": "hat", "at": [1, 2], "degrees": 90, "behind": true}]}}})");
    ASSERT_THAT(lines(slime), IsEmpty());
    const Clip& hop = slime->clips()[1];
    EXPECT_FALSE(slime->clips()[0].loop || hop.loop);
    EXPECT_EQ(slime->clips()[0].speed, 2);
    EXPECT_EQ(hop.next, ClipId{0});
    EXPECT_THAT(test::events(*slime, "hop"), ElementsAre("", "", "dust=[1]", "dust=[1]"));
    const Point& hat = slime->points(slime->frames(hop)[3])[0];
    EXPECT_TRUE(hat.behind);
    EXPECT_NEAR((hat.matrix * Vec2{1, 0}).y, 3, 1e-5);
}

TEST_F(GameData, TheOriginMovesArtAndShapesTogetherAndTheCallersWins) {
    const std::string text = R"({"origin": "bottom-center", "load": {"grid": [8, 8]},
        "shapes": [{"name": "Body", "rect": [0, 0, 8, 8]}]})";
    const Asset standing = *with_sidecar(text, "art/slime.png");
    EXPECT_EQ(test::quads(standing, "slime")[3], test::box(-4, -8, 4, 0));
    EXPECT_EQ(standing.clips()[0].box, (Rect{-4, -8, 8, 8}));
    EXPECT_EQ(standing.shapes(standing.frames(standing.clips()[0])[0])[0].center, (Vec2{0, -4}));
    EXPECT_EQ(standing.named_regions()[0].matrix, Affine::translation({-4, -8}));

    options.origin = Origin::pixels(1, 2);
    options.grid = ImageGrid{.cell = {16, 8}};
    const Asset other = *with_sidecar(text, "art/slime.png");
    EXPECT_EQ(test::quads(other, "slime")[0], test::box(-1, -2, 15, 6));
    EXPECT_EQ(shape_xs(other, "slime")[0][0], 3);
}

TEST_F(GameData, MakesClipsFromCellsOfARectangle) {
    const Result<Asset> asset = with_sidecar(R"({"load": {"rect": [16, 0, 16, 8], "grid": [8, 4], "fps": 5},
        "clips": {"a": {"cells": [3, 0]}, "b": {"cells": "1", "fps": 2, "next": "a"}}})",
                                             "art/slime.png");
    ASSERT_THAT(lines(asset), IsEmpty());
    EXPECT_EQ(asset->clips().size(), 2);
    EXPECT_THAT(test::rects(*asset, "a"), ElementsAre(Rect{24, 4, 8, 4}, Rect{16, 0, 8, 4}));
    EXPECT_EQ(test::durations(*asset, "a")[0], from_seconds(0.2));
    EXPECT_THAT(test::durations(*asset, "b"), ElementsAre(from_seconds(0.5)));
}

TEST_F(GameData, CellsAndRectanglesMustBeOnThePicture) {
    options.grid = ImageGrid{.cell = {8, 8}, .clips = {{"a", {4}}}};
    EXPECT_THAT(lines(load("art/slime.png", options)),
                ElementsAre(R"(art/slime.png: error: clip "a" has the cell 4, but the grid's cells are 0 to 3)"));
    options.grid.reset();
    options.rect = Rect{30, 0, 4, 4};
    EXPECT_THAT(lines(load("art/slime.png", options)), ElementsAre(HasSubstr("not a part of the picture")));
    EXPECT_THAT(lines(load("art/slime.json", options)), ElementsAre(HasSubstr("the rectangle is ignored")));
}

TEST_F(GameData, ClipsAndFramesThatTheArtLacksAreWarnings) {
    const Result<Asset> slime = with_sidecar(R"({"graph": "none.json", "clips": {"hpo": {},
        "idle": {"next": "run", "events": [{"name": "e", "frames": "1-2"}]}}})");
    const std::string file = "art/slime.kineo.json: warning: ";
    EXPECT_THAT(
        lines(slime),
        ElementsAre(file + R"($.clips.hpo: the art has no clip "hpo"; did you mean "hop"?)",
                    file + R"($.clips.idle.next: the art has no clip "run"; it has "hop", "idle")",
                    file + R"($.clips.idle.events[0].frames: clip "idle" has no frame 2: it has 2, counted from 0)",
                    file + R"($.graph: the file "none.json" does not exist)"));
    EXPECT_THAT(test::events(*slime, "idle"), ElementsAre("", "e"));
}

TEST_F(GameData, ASidecarIsForTheFileThatItNames) {
    const std::string text = R"({"file": "./slime.json", "origin": [100, 0]})";
    EXPECT_LT(with_sidecar(text)->clips()[0].box.x, -50);
    EXPECT_EQ(with_sidecar(text, "art/slime.png")->clips()[0].box.x, 0);
    EXPECT_THAT(lines(with_sidecar(R"({"file": "slim.json"})")),
                ElementsAre(HasSubstr(R"(warning: $.file: the file "slim.json" does not exist)")));
}

TEST_F(GameData, ASidecarsOwnPathLoadsItsArt) {
    EXPECT_EQ(with_sidecar("{}", "art/slime.kineo.json")->clips().size(), 2);
    EXPECT_EQ(with_sidecar(R"({"load": {"grid": [8, 8]}})", "art/slime.kineo.json")->format(), "Picture");

    const Asset door = load_clean("door.kineo.json", R"({"file": "sheet.png", "load": {"rect": [8, 0, 4, 6]}})");
    EXPECT_EQ(door.name(), "door");
    EXPECT_THAT(test::rects(door, "door"), ElementsAre(Rect{8, 0, 4, 6}));
    EXPECT_THAT(messages("lost.kineo.json", "{}"), ElementsAre(HasSubstr("no art beside this sidecar")));
    for (const char* text :
         {R"({"file": "self.kineo.json"})", R"({"file": "sheet.png", "load": {"append": ["self.kineo.json"]}})"}) {
        const Result<Asset> self = load_text("self.kineo.json", text);
        ASSERT_FALSE(self);
        EXPECT_EQ(self.diagnostics()[0].cause, Cause::bad_data);
    }
}

TEST_F(GameData, ABrokenSidecarFailsOnlyLoadsThatUseIt) {
    EXPECT_FALSE(with_sidecar("{"));
    EXPECT_TRUE(load_bytes(*read_file("art/slime.json", files), "art/slime.json", options));
    files.add("art/slime.txt", "notes");
    EXPECT_EQ(load("art/slime.txt", options).diagnostics()[0].cause, Cause::unknown_format);
    options.sidecar = false;
    EXPECT_TRUE(load("art/slime.json", options));
}

TEST_F(GameData, PathsObeyFollowPaths) {
    const std::string appending = R"({"load": {"append": ["../sheet.png"], "append_prefixes": ["big "]}})";
    EXPECT_NE(with_sidecar(appending)->find("big sheet"), ClipId::none);
    options.follow_paths = FollowPaths::inside;
    EXPECT_THAT(lines(with_sidecar(appending)),
                ElementsAre(HasSubstr(R"(error: $.load.append[0]: the file "../sheet.png" leads outside)")));
    EXPECT_THAT(lines(with_sidecar(R"({"file": "../sheet.png"})", "art/slime.kineo.json")),
                ElementsAre(HasSubstr("leads outside")));
    EXPECT_THAT(lines(with_sidecar(R"({"graph": "../sheet.png"})")), ElementsAre(HasSubstr("leads outside")));
    EXPECT_EQ(load_document("art/slime.json", options)->graph, "");
}

TEST_F(GameData, CopiesOfShapesCountAgainstTheLimits) {
    options.limits.parts = 100;
    const auto named = [&](std::size_t letters) {
        return with_sidecar(R"({"shapes": [{"circle": [0, 0, 1], "name": ")" + std::string(letters, 'a') + "\"}]}");
    };
    EXPECT_TRUE(named(4));
    EXPECT_EQ(named(4000).diagnostics()[0].cause, Cause::over_limit);
}

TEST_F(GameData, AppendedFilesCountAgainstTheLimitsTogether) {
    options.limits.frames = 15;
    EXPECT_TRUE(with_sidecar(R"({"load": {"append": ["slime.json"]}})"));
    EXPECT_THAT(lines(with_sidecar(R"({"load": {"append": ["slime.json", "slime.json", "slime.json"]}})")),
                ElementsAre("art/slime.kineo.json: error: its files together pass the limit frames=15"));
}

TEST_F(GameData, TheEditComesLastAndIsValidated) {
    options.edit = [](AssetBuilder& art) { art.clips[0].frames[0].shapes[0].center.x *= 2; };
    const std::string text = R"({"origin": [1, 0], "shapes": [{"name": "Body", "circle": [4, 0, 1]}]})";
    EXPECT_EQ(shape_xs(*with_sidecar(text), "idle")[0][0], 6);
    options.edit = [](AssetBuilder& art) { art.regions.clear(); };
    EXPECT_FALSE(with_sidecar(text));
}

TEST_F(GameData, AnEditorsPreviewIsWhatALoadGives) {
    const Asset loaded = *with_sidecar(R"({"origin": "center", "load": {"grid": [8, 8]},
        "clips": {"a": {"cells": "1-2", "shapes": [{"name": "Body", "circle": [1, 0, 1]}]}}})",
                                       "art/slime.png");
    const Sidecar sidecar = *load_sidecar(sidecar_path("art/slime.png"), options);
    AssetBuilder preview = AssetBuilder::from(*load("art/slime.png", *sidecar.load_options(options)));
    ASSERT_TRUE(sidecar.apply(preview));
    EXPECT_EQ(test::quads(*preview.build(), "a"), test::quads(loaded, "a"));
    EXPECT_EQ(shape_xs(*preview.build(), "a"), shape_xs(loaded, "a"));
}

}  // namespace
}  // namespace kineo
