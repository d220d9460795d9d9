#include "formats/animate_export.hpp"
#include "kineo/model/pose.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

using AnimateTimeline = AnimateExport;
using AnimateFiles = AnimateExport;
using AnimateClips = AnimateExport;

TEST_F(AnimateTimeline, DrawsLayersBottomUpAndElementsInOrder) {
    const Asset asset = rig({layer({key(1, 1, {sprite("d")}), key(3, 1, {sprite("e")})}),
                             layer({key(0, 3, {sprite("b"), sprite("c")})}), still({sprite("a")})});
    EXPECT_EQ(shown(asset), "abc|bcd|bc|e");
    EXPECT_THAT(durations(asset, "main"), Each(Flicks{100ms}));
}

TEST_F(AnimateTimeline, FoldsTheMatrixChainIntoEachPart) {
    const Asset asset =
        rig({layer({key(0, 1, {sprite("a")}), key(1, 1, {instance("arm", R"(,"MX":[0,2,-2,0,100,0])")})})},
            {symbol("arm", {still({sprite("a", at(10, 1))})})});
    EXPECT_EQ(quads(asset, "main")[1], (Quad{{{98, 20}, {98, 36}, {90, 36}, {90, 20}}}));
}

TEST_F(AnimateTimeline, RunsInstancesInEveryMode) {
    const std::vector<std::pair<std::string, std::string>> modes{
        {R"(,"FF":2)", "c|d|e|a|b|c"},
        {R"(,"FF":11,"LP":"loop")", "b|c|d|e|a|b"},
        {R"(,"FF":-1)", "e|a|b|c|d|e"},
        {R"(,"FF":1,"LP":"PO")", "b|c|d|e|e|e"},
        {R"(,"FF":9,"LP":"playonce")", "e|e|e|e|e|e"},
        {R"(,"FF":7,"LP":"SF")", "c|c|c|c|c|c"},
        {R"(,"FF":1,"LF":2)", "b|c|b|c|b|c"},
        {R"(,"FF":4,"LF":1)", "e|a|b|e|a|b"},
        {R"(,"FF":4,"LF":1,"LP":"PO")", "e|a|b|b|b|b"},
        {R"(,"FF":1,"LP":"LPR")", "b|a|e|d|c|b"},
        {R"(,"FF":9,"LP":"POR")", "e|d|c|b|a|a"},
        {R"(,"FF":3,"LP":"SF","ST":"MC")", "a|b|c|d|e|a"},
        {R"(,"FF":3,"ST":"button")", "a|a|a|a|a|a"},
    };
    for (const auto& [settings, expected] : modes) {
        EXPECT_EQ(shown(rig({layer({key(0, 6, {instance("count", settings)})})}, {count})), expected) << settings;
    }
}

TEST_F(AnimateTimeline, RestartsAnInstanceAtEachKeyframe) {
    EXPECT_EQ(shown(rig({layer({key(0, 3, {instance("count")}), key(3, 2, {instance("count")})})}, {count})),
              "a|b|c|a|b");
}

TEST_F(AnimateTimeline, HoldsOnlyMovieClipsWhenAsked) {
    options.hold_movie_clips = true;
    EXPECT_EQ(shown(rig({layer({key(0, 3, {instance("count", R"(,"ST":"MC")"), instance("count")})})}, {count})),
              "aa|ab|ac");
}

TEST_F(AnimateTimeline, RepairsKeyframesThatAreOutOfOrderOrOverlap) {
    const Result<Asset> asset =
        load_text(path, animation({layer({key(2, 1, {sprite("b")}), key(0, 3, {sprite("a")})})}));
    EXPECT_THAT(lines(asset), ElementsAre(HasSubstr("keyframes overlap")));
    EXPECT_EQ(shown(*asset), "a|a|b");
}

TEST_F(AnimateTimeline, NamedInstancesBecomePointsInAnchorSpace) {
    const Asset asset =
        rig({still({instance("dot", R"(,"IN":"in mask")")}, R"(,"LN":"m","LT":"Clp")"),
             still({instance("arm", at(50, 60) + R"(,"IN":"InstName")")}, R"(,"Clpb":"m")")},
            {dot, symbol("arm", {still({sprite("a"), instance("dot", at(7, 2) + R"(,"IN":"hand")"),
                                        instance("dot", R"(,"IN":"_bl9_")"), instance("dot", R"(,"IN":"halo_bl0_")"),
                                        instance("dot", R"(,"IN":"eye_blink")")})})});
    const Pose pose{asset, "main", 0};
    EXPECT_THAT(pose.points(),
                ElementsAre(Point{"hand", Affine::translation({7, 2})}, Point{"halo"}, Point{"eye_blink"}));
    EXPECT_EQ(pose.find_point("halo"), &pose.points()[1]);
    EXPECT_EQ(pose.find_point("foot"), nullptr);
}

TEST_F(AnimateFiles, EveryMatrixFormAndSpellingGivesTheSamePart) {
    const Texts forms{
        R"("Matrix":[2,1,0,3,5,7])",
        R"("M3D":[2.0,1,0,0, 0,3,0,0, 0,0,1,0, 5,7,0,1])",
        R"("Matrix3D":{"m31":7,"m00":2,"m01":1,"m10":0,"m11":3,"m22":1,"m30":5},"DecomposedMatrix":{"Position":{"x":9}})",
        R"("Position":{"x":1,"y":1},"MX":[2,1,0,3,5,7],"M3D":{"m00":9})",
    };
    for (const std::string& form : forms) {
        const std::string element = concat(R"({"ATLAS_SPRITE_instance":{)", form, R"(,"name":"b"}})");
        const Asset asset =
            load_clean(path, concat(R"({"metadata":{"framerate":50.0},"ANIMATION":{"TIMELINE":{"LAYERS":[)",
                                    R"({"Frames":[{"duration":2.0,"elements":[)", element, "]}]}]}}}"));
        EXPECT_THAT(quads(asset, "animation"), ElementsAre(Quad{{{0, 0}, {16, 8}, {16, 20}, {0, 12}}}, ::testing::_))
            << form;
        EXPECT_EQ(asset.anchor(), (RigAnchor{"animation", {5, 7, 16, 20}}));
        EXPECT_EQ(asset.clips()[0].duration, 40ms);
    }
}

TEST_F(AnimateFiles, A2018BitmapInstanceIsItsSprite) {
    const Asset asset =
        rig({still({instance("absent", R"(,"MX":[2,0,0,2,10,10],"bitmap":{"name":"c","Position":{"x":-4,"y":1}})")})});
    EXPECT_EQ(shown(asset), "c");
    EXPECT_EQ(asset.anchor()->box, (Rect{2, 12, 16, 8}));
}

TEST_F(AnimateFiles, ARotatedSpriteIsStoodUpWithoutMirroring) {
    files.add("rig/spritemap1.json", spritemap("ab", R"(,"rotated":true)"));
    const Asset asset = rig({still({sprite("b")})});
    const Quad upright{{{0, 8}, {0, 0}, {4, 0}, {4, 8}}};
    EXPECT_THAT(quads(asset, "main"), ElementsAre(upright));
    EXPECT_EQ(asset.region(asset.find_region("b")->region).rect, (Rect{8, 0, 8, 4}));
    EXPECT_EQ((asset.find_region("b")->matrix * Rect{0, 0, 8, 4}), upright);
    EXPECT_EQ(asset.find_region("c"), nullptr);
}

TEST_F(AnimateFiles, ReadsEveryPageAndPrefersThePictureOfTheSameName) {
    files.add("rig/spritemap10.json", "\xEF\xBB\xBF" + spritemap("g"));
    files.add("rig/spritemap2.json", spritemap("f"));
    files.add("rig/spritemap2.png", png(8, 8));
    files.add("rig/stated.png", png(8, 8));
    files.add("rig/spritemap1 copy.json", "not read");
    const Asset asset = rig({still({sprite("g"), sprite("f"), sprite("a")})});
    Texts used;
    for (const Part& part : Pose{asset, "main", 0}.parts())
        used.push_back(asset.texture(asset.region(part.region).texture).path);
    EXPECT_THAT(used, ElementsAre("rig/stated.png", "rig/spritemap2.png", "rig/spritemap1.png"));
}

TEST_F(AnimateFiles, ReadsTheSplitLayoutFromItsFolder) {
    files.add(path, concat(R"({"AN":{"N":"doc","TL":)", timeline({still({instance("body")})}), "}}"));
    files.add("rig/metadata.json", R"({"FRT":25})");
    files.add("rig/LIBRARY/body.json", timeline({still({sprite("a"), instance("parts/arm v1.2")})}));
    files.add("rig/LIBRARY/parts/arm v1.2.json", timeline({still({sprite("b")})}));
    files.add("rig/LIBRARY/spare.json", timeline({still({sprite("c")})}));
    options.symbols = {"spare"};
    const Result<Asset> asset = load("rig/", options);
    ASSERT_THAT(lines(asset), ElementsAre());
    EXPECT_EQ(shown(*asset, "doc"), "ab");
    EXPECT_EQ(shown(*asset, "spare"), "c");
    EXPECT_EQ(asset->clips()[0].duration, 40ms);
    EXPECT_THAT(asset->symbols(), ElementsAre("body", "parts/arm v1.2", "spare"));

    for (const char* piece : {"rig/metadata.json", "rig/spritemap1.json", "rig/LIBRARY/body.json", "rig/LIBRARY"}) {
        const Result<Asset> alone = load(piece, options);
        ASSERT_EQ(alone.diagnostics().size(), 1) << piece;
        EXPECT_EQ(alone.diagnostics()[0].cause, Cause::unknown_format) << piece;
    }
}

TEST_F(AnimateFiles, IsKnownByItsTopLevelKeysWhateverItsName) {
    const std::string decoys = R"("note":"a \" { \\","list":[{"AN":1}],"kind":"AN")";
    const std::string main = concat(R"("AN" : {"TL":)", timeline({still({sprite("e")})}), "}");
    EXPECT_EQ(shown(load_clean("rig/hero.txt", concat("\xEF\xBB\xBF\n{", decoys, ",", main, "}"))), "e");
    EXPECT_EQ(load_text("rig/other.json", concat("{", decoys, "}")).diagnostics()[0].cause, Cause::unknown_format);
}

TEST_F(AnimateClips, ComeFromLabelsByLayerThenTime) {
    const Asset asset =
        rig({layer({label("late", 1, 1), label("twice", 2, 1), label("twice", 4, 1)}),
             layer({label("early", 0, 2), label("late", 2, 3)}), layer({key(0, 5, {instance("count")})})},
            {count});
    EXPECT_THAT(clip_names(asset), ElementsAre("late", "twice", "early"));
    EXPECT_EQ(shown(asset, "late"), "b");
    EXPECT_EQ(shown(asset, "twice"), "c|e");
    EXPECT_EQ(shown(asset, "early"), "a|b");
}

TEST_F(AnimateClips, ALabelOnArtRunsOnUntilALabelABlankOrAGap) {
    const Texts layers{
        layer({label("one", 0, 1, {sprite("a")}), key(1, 1, {sprite("b")}), label("two", 2, 1, {sprite("c")}),
               key(3, 1, {}), label("three", 4, 1, {sprite("d")}), key(6, 1, {sprite("e")})})};
    const Asset asset = rig(layers);
    EXPECT_EQ(shown(asset, "one"), "a|b");
    EXPECT_EQ(shown(asset, "two"), "c");
    EXPECT_EQ(shown(asset, "three"), "d");

    options.whole_timeline = true;
    EXPECT_EQ(shown(rig(layers), "main"), "a|b|c||d||e");
}

TEST_F(AnimateClips, TheAnchorIsTheClipAskedForElseIdleElseTheFirst) {
    const auto with_second = [](std::string_view name) {
        return Texts{
            layer({label("Run", 0, 1, {sprite("a", at(10, 20))}),
                   label(name, 1, 1, {sprite("a", at(30, 20)), sprite("a", at(32, 25))}), label("Gone", 2, 1)})};
    };
    EXPECT_EQ(rig(with_second("idle")).anchor(), (RigAnchor{"Run", {10, 20, 8, 4}}));
    const Asset asset = rig(with_second("Idle"));
    EXPECT_EQ(asset.anchor(), (RigAnchor{"Idle", {30, 20, 10, 9}}));
    EXPECT_THAT(quads(asset, "Run"), ElementsAre(box(-20, 0, -12, 4)));

    options.anchor_clip = "Gone";
    EXPECT_EQ(rig(with_second("Idle")).anchor(), (RigAnchor{"Gone", {0, 0, 1, 1}}));
    options.anchor_clip = "Fly";
    EXPECT_THAT(complaints(with_second("Idle")),
                ElementsAre(R"(rig/Animation.json: warning: anchor clip "Fly" not found; using "Idle")"));
}

TEST_F(AnimateClips, AppendedExportsAndSymbolsShareTheFirstAnchor) {
    files.add("extra/Animation.json",
              animation({layer({label("New", 0, 1, {sprite("x")}), label("Idle", 1, 1, {sprite("y", at(15, 20))}),
                                label("dot", 2, 1)})},
                        {symbol("dot", {still({sprite("x")})}), symbol("spark", {still({sprite("z")})})}));
    options.append = {"extra"};
    options.symbols = {"spark", "count", "dot", "spark"};
    const Asset asset =
        rig({layer({label("Idle", 0, 1, {sprite("a", at(10, 20))}), label("Run", 1, 1)})}, {dot, count});

    EXPECT_THAT(clip_names(asset), ElementsAre("Idle", "Run", "New", "dot", "spark", "count"));
    EXPECT_THAT(asset.symbols(), ElementsAre("dot", "count", "spark"));
    EXPECT_EQ(asset.anchor(), (RigAnchor{"Idle", {10, 20, 8, 4}}));
    EXPECT_EQ(asset.textures().size(), 2);
    EXPECT_EQ(shown(asset, "Idle"), "y");
    EXPECT_EQ(shown(asset, "dot"), "a");
    EXPECT_EQ(shown(asset, "spark"), "z");
    EXPECT_THAT(quads(asset, "Idle"), ElementsAre(box(5, 0, 13, 4)));
    EXPECT_THAT(quads(asset, "spark"), ElementsAre(box(-10, -20, -2, -16)));
}

TEST_F(AnimateClips, ASymbolIsTheAnchorOnlyWhenAskedFor) {
    const Texts symbols{symbol("Idle", {still({sprite("a", at(3, 3))})})};
    options.symbols = {"Idle"};
    EXPECT_EQ(rig({still({sprite("a")})}, symbols).anchor()->clip, "main");
    options.anchor_clip = "Idle";
    EXPECT_EQ(rig({still({sprite("a")})}, symbols).anchor(), (RigAnchor{"Idle", {3, 3, 8, 4}}));
}

TEST_F(AnimateClips, AnUnknownSymbolIsRefusedWithTheLikeliestFirst) {
    options.symbols = {"Count"};
    EXPECT_THAT(
        complaints({}, {dot, count}),
        ElementsAre(R"(rig/Animation.json: error: there is no symbol "Count"; the library has "count", "dot")"));
}

TEST_F(AnimateClips, OtherFormatsAppendToRigsAndRigsToThem) {
    options.append = {"sheet.png"};
    const Asset rig_first = rig({still({sprite("a", at(10, 20))})});
    EXPECT_THAT(quads(rig_first, "sheet"), ElementsAre(box(0, 0, 96, 64)));

    options.append = {"rig"};
    const Asset picture_first = *load("sheet.png", options);
    EXPECT_THAT(quads(picture_first, "main"), ElementsAre(box(0, 0, 8, 4)));
    EXPECT_FALSE(picture_first.anchor());

    options.append = {"rig/spritemap1.json"};
    EXPECT_EQ(load("sheet.png", options).diagnostics()[0].cause, Cause::bad_data);
}

TEST_F(AnimateClips, OptionsForRigsAreReportedWhenThereIsNoRig) {
    options.anchor_clip = "Idle";
    options.whole_timeline = true;
    options.hold_movie_clips = true;
    options.symbols = {"hand"};
    EXPECT_THAT(lines(load("sheet.png", options)),
                ElementsAre(HasSubstr("warning: this is not a rig, so the anchor clip"), HasSubstr("whole timeline"),
                            HasSubstr("movie clips"), HasSubstr(R"(error: there is no symbol "hand")")));
}

}  // namespace
}  // namespace kineo::test
