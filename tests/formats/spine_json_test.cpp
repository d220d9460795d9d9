#include <numbers>

#include "../../bench/loading/skeleton_export.hpp"
#include "formats/spine_fixture.hpp"

namespace kineo::test::spine {
namespace {

constexpr float degree = std::numbers::pi_v<float> / 180;
constexpr std::string_view triangle =
    R"({"type":"mesh","uvs":[0,0,1,0,0,1],"triangles":[0,1,2],"vertices":[0,0,8,0,0,6]})";

BoneTransform arm_at(const Asset& asset, double seconds) { return posed(asset, seconds).local.bones.get(BoneId{1}); }
std::string arm_keys(std::string_view timelines) { return wave(R"("bones":{"arm":{)" + std::string{timelines} + "}}"); }

TEST_F(Spine, BonesAndSlotsArriveWithYDownAndInRadians) {
    const Asset asset = clean(R"({"skeleton":{"spine":"4.1.2","x":-5,"y":-1,"width":10,"height":30},
        "bones":[{"name":"root","y":4,"rotation":90,"shearY":10,"scaleX":2,"length":7,"transform":"NOSCALE"}],
        "slots":[{"name":"s","bone":"root","color":"ff000033","dark":"00ff00","blend":"additive"}],
        "animations":{"idle":{}}})");
    ASSERT_NE(asset.skeleton(), nullptr);
    EXPECT_EQ(asset.format(), "Spine JSON");
    const Bone& root = asset.skeleton()->bones[0];
    EXPECT_THAT((std::vector{root.setup.y, root.setup.rotation, root.setup.shear_y, root.setup.scale_x, root.length}),
                near({-4, -90 * degree, -10 * degree, 2, 7}));
    EXPECT_EQ(root.inherit, Inherit::no_scale);
    const Slot& slot = asset.skeleton()->slots[0];
    EXPECT_THAT(slot.colors.light, near({1, 0, 0, 0.2F}));
    EXPECT_THAT(slot.colors.dark, near({0, 1, 0}));
    EXPECT_EQ(slot.blend, Blend::add);
    EXPECT_EQ(asset.clips()[0].box, (Rect{-5, -29, 10, 30}));
}

TEST_F(Spine, OtherVersionsAreRefusedByName) {
    for (const char* version : {"3.5.51", "3.6.07-beta", "3.8.75", "4.0.1", "4.3"}) {
        EXPECT_TRUE(clean(skeleton(wave(""), version))) << version;
    }
    for (const char* version : {"3.4.02", "3.9.1", "4.4.0", "10.0", "new"}) {
        EXPECT_THAT(error_of(skeleton("", version)), HasSubstr(std::string{"Spine version \""} + version + "\""));
    }
    EXPECT_THAT(error_of(R"({"bones":[{"name":"root"}],"slots":[]})"), HasSubstr("does not give its Spine version"));
    EXPECT_THAT(warning_of(skeleton("", "4.3.10-beta")), HasSubstr("is a beta"));
}

TEST_F(Spine, KeysMayBeInAnyOrderButOtherJsonIsNotClaimed) {
    EXPECT_TRUE(clean(R"({"animations":{"a":{}},)" + std::string(600, ' ') +
                      R"("bones":[{"name":"root"}],"skeleton":{"spine":"4.0.9"}})"));
    const Result<Asset> monsters = load_text("monsters.json", R"({"skeleton":{"health":20},"zombie":{"health":9}})");
    EXPECT_EQ(monsters.diagnostics()[0].cause, Cause::unknown_format);
}

TEST_F(Spine, TheThreeFormsOfACurveAgree) {
    const auto halfway = [&](const char* version, const std::string& curve) {
        const std::string keys = R"("translate":[{"time":1,"y":10,)" + curve + R"(},{"time":3,"y":30}])";
        return arm_at(clean(skeleton(arm_keys(keys), version)), 2).y;
    };
    const float expected = -(5 + 10 + 20 * 0.125F);  // The curve's middle point, with both handles at the first value.
    EXPECT_NEAR(halfway("3.7.1", R"("curve":[0.25,0,0.75,0])"), expected, 1e-3);
    EXPECT_NEAR(halfway("3.8.1", R"("curve":0.25,"c3":0.75,"c4":0)"), expected, 1e-3);
    EXPECT_NEAR(halfway("4.0.1", R"("curve":[1.5,0,2.5,0,1.5,10,2.5,10])"), expected, 1e-3);
    EXPECT_NEAR(halfway("4.0.1", R"("curve":"stepped")"), -15, 1e-3);
}

TEST_F(Spine, OldRotationsGoTheShortWay) {
    const std::string keys = arm_keys(R"("rotate":[{"angle":10},{"time":1,"angle":330}])");
    EXPECT_NEAR(arm_at(clean(skeleton(keys, "3.8.1")), 0.5).rotation, 10 * degree, 1e-4);
    EXPECT_NEAR(arm_at(clean(skeleton(keys, "3.8.1")), 1).rotation, -330 * degree, 1e-4);
    EXPECT_NEAR(arm_at(clean(skeleton(keys, "4.0.1")), 0.5).rotation, -170 * degree, 1e-4);
}

TEST_F(Spine, ADeformMayStartAtAY) {
    const std::string keys = R"("deform":{"default":{"hand":{"glove":[{"offset":1,"vertices":[1,2,3]}]}}})";
    const Asset asset = clean(skeleton(glove(triangle) + "," + wave(keys), "4.0.1"));
    EXPECT_THAT(flat(posed(asset).vertices(SlotId{0})), near({10, -6, 20, -8, 10, -11}));
}

TEST_F(Spine, LinkedMeshesResolveThroughLaterLinks) {
    const Asset asset = clean(skeleton(R"("skins":{"default":{"hand":{
        "glove":{"type":"linkedmesh","parent":"b","skin":"other"}}},"other":{"hand":{
        "b":{"type":"linkedmesh","path":"glove","parent":"glove","skin":"other"},"glove":)" +
                                           std::string{triangle} + "}}}",
                                       "3.7.1"));
    ASSERT_NE(asset.skeleton(), nullptr);
    EXPECT_EQ(asset.skeleton()->attachments[0].follows, AttachmentId{2});
    EXPECT_THAT(flat(posed(asset).vertices(SlotId{0})), near({10, -5, 18, -5, 10, -11}));
}

TEST_F(Spine, ASequenceTakesNumberedRegions) {
    files.add("hero.atlas", "sheet.png\nf09\nbounds:9,0,4,4\nf10\nbounds:10,0,4,4\n");
    const std::string keys =
        R"("attachments":{"default":{"hand":{"glove":{"sequence":[{"time":1,"mode":"loop","delay":0.5}]}}}})";
    const Asset asset = clean(
        skeleton(glove(R"({"path":"f","width":4,"height":4,"sequence":{"count":2,"start":9,"digits":2,"setup":7}})") +
                 "," + wave(keys)));
    const auto x_at = [&](double seconds) { return posed(asset, seconds).local.picture(AttachmentId{0}).uv_matrix.tx; };
    EXPECT_EQ(x_at(0), 10);
    EXPECT_EQ(x_at(1), 9);
    EXPECT_EQ(x_at(1.5), 10);
}

TEST_F(Spine, ConstraintsRunByOrderAndAreFoundByKind) {
    const Asset asset = clean(skeleton(R"("ik":[{"name":"a","order":1,"bones":["arm"],"target":"root"}],
        "transform":[{"name":"a","bones":["arm"],"target":"root","translateMix":0.25,"y":3}],)" +
                                           wave(R"("ik":{"a":[{"mix":0.5,"bendPositive":false}]})"),
                                       "3.8.1"));
    ASSERT_NE(asset.skeleton(), nullptr);
    EXPECT_EQ(asset.skeleton()->constraints[0].kind, ConstraintKind::transform);
    EXPECT_EQ(asset.skeleton()->transform_settings[0].offsets.y, -3);
    EXPECT_FALSE(asset.skeleton()->constraints[1].setup.bend_positive);
    const std::vector<ConstraintValues> values = posed(asset).local.constraints;
    EXPECT_EQ(values[0].mix_y, 0.25F);
    EXPECT_EQ(values[1].mix, 0.5F);
    EXPECT_TRUE(values[1].bend_positive);
}

TEST_F(Spine, AMappingConvertsBetweenItsUnits) {
    const Asset asset = clean(R"({"skeleton":{"spine":"4.3.1"},
        "bones":[{"name":"root"},{"name":"dial","parent":"root","rotation":30},{"name":"lift","parent":"root"}],
        "constraints":[{"type":"transform","name":"t","source":"dial","bones":["lift"],"mixY":1,
                        "properties":{"rotate":{"offset":10,"to":{"y":{"offset":1,"scale":2}}}}}]})");
    EXPECT_NEAR(posed(asset)[BoneId{2}].ty, -41, 1e-3);
}

TEST_F(Spine, APhysicsTimelineWithNoNameSetsThoseThatAskForIt) {
    const Asset asset = clean(
        skeleton(R"("physics":[{"name":"a","bone":"arm","x":1},{"name":"b","bone":"arm","x":1,"windGlobal":true}],)" +
                 wave(R"("physics":{"":{"wind":[{"value":3}]}})")));
    const std::vector<ConstraintValues> values = posed(asset).local.constraints;
    ASSERT_EQ(values.size(), 2U);
    EXPECT_EQ(values[0].wind, 0);
    EXPECT_EQ(values[1].wind, 3);
}

TEST_F(Spine, EventsCarryTheirValuesAsJson) {
    const Asset asset =
        clean(skeleton(R"("events":{"say":{"int":2,"string":"\"hi\""},"ring":{"audio":"a.ogg"}},)" +
                       wave(R"("events":[{"name":"say","float":0.5},{"time":2,"name":"ring","volume":0.25}])")));
    EXPECT_THAT(events(asset, "wave"),
                ElementsAre(R"(say={"int":2,"float":0.5,"string":"\"hi\""})",
                            R"(ring={"int":0,"float":0,"string":"","audio":"a.ogg","volume":0.25,"balance":0})"));
    EXPECT_EQ(asset.clips()[0].duration, from_seconds(2.0));
}

TEST_F(Spine, ErrorsNameWhatIsAtFault) {
    const auto mesh = [](const std::string& members) { return glove(R"({"type":"mesh",)" + members + "}"); };
    const std::vector<std::pair<std::string, std::string>> cases{
        {glove(R"({"width":4})"), R"(error: $.skins[0].attachments.hand.glove: skin "default": height is missing)"},
        {glove(R"({"width":4,"height":4,"color":"red"})"), R"(color must be 6 or 8 hex digits, not "red")"},
        {glove(R"({"width":4,"height":4,"sequence":{"count":0}})"),
         R"("glove": a sequence has from 1 to 10000 frames)"},
        {glove(R"({"type":"linkedmesh","parent":"glove"})"), R"("glove": its parent "glove" is linked back to it)"},
        {glove(R"({"type":"linkedmesh","parent":"boot"})"), R"(its parent "boot" is not in skin "default")"},
        {glove(R"({"type":"clipping","end":"foot","vertexCount":0,"vertices":[]})"), R"(there is no slot "foot")"},
        {mesh(R"("uvs":[0],"triangles":[],"vertices":[])"), "uvs must be pairs of numbers"},
        {mesh(R"("uvs":[0,0],"triangles":[0,0,1],"vertices":[0,0])"), "a triangle has vertex 1"},
        {mesh(R"("uvs":[0,0],"triangles":[],"vertices":[1,2,0,0,1])"), "weighted to bone 2"},
        {mesh(R"("uvs":[0,0],"triangles":[],"vertices":[2,0,0,0,1])"), "5 numbers are not 1 vertices"},
        {R"("ik":[{"name":"aim","bones":["arm"],"target":"eye"}])", R"(constraint "aim": there is no bone "eye")"},
        {R"("skins":[{"name":"red","ik":["aim"]}])", R"(skin "red": there is no ik constraint "aim")"},
        {R"("constraints":[{"type":"slider","name":"s","animation":"nod"}])", R"("s": there is no clip "nod")"},
        {arm_keys(R"("rotate":[{"value":"far"}])"), R"(clip "wave": value must be a number, not "far")"},
        {arm_keys(R"("scale":[{"curve":[0,0,1,1]},{"time":1}])"), "curve must be 8 numbers"},
        {arm_keys(R"("rotate":[{"time":2},{"time":1}])"), "\"wave\""},
        {R"("events":{"e":{}},)" + wave(R"("events":[{"time":-1,"name":"e"}])"), "before the start"},
    };
    for (const auto& [members, message] : cases)
        EXPECT_THAT(error_of(skeleton(members)), HasSubstr(message)) << members;

    const auto bones = [](const std::string& list) { return R"({"skeleton":{"spine":"4.2"},"bones":[)" + list + "]}"; };
    EXPECT_THAT(error_of(bones("")), HasSubstr("there are no bones"));
    EXPECT_THAT(error_of(bones(R"({"name":"a"},{"name":"a"})")),
                HasSubstr(R"(bone "a": an earlier bone has this name)"));
    EXPECT_THAT(error_of(bones(R"({"name":"a","parent":"b"},{"name":"b"})")), HasSubstr(R"(an earlier bone, not "b")"));
    EXPECT_THAT(error_of(skeleton().substr(0, 60)), HasSubstr("hero.json:1: error"));
}

TEST_F(Spine, WhatIsUnknownIsSkippedWithAWarning) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {glove(R"({"type":"hologram"})"), R"(attachment "glove" has the unknown type "hologram")"},
        {R"("constraints":[{"type":"magnet","name":"m"}])", R"(constraint "m" has the unknown type "magnet")"},
        {arm_keys(R"("wobble":[{}])"), R"(unknown timeline "wobble")"},
        {arm_keys(R"("inherit":[{"inherit":"some"}])"), R"(unknown inherit "some"; using "normal")"},
        {wave(R"("bones":{"leg":{"rotate":[{}]}})"), R"(there is no bone "leg")"},
        {wave(R"("deform":{"red":{}})"), R"(there is no skin "red")"},
        {wave(R"("events":[{"name":"bang"}])"), R"(there is no event "bang")"},
    };
    for (const auto& [members, message] : cases) EXPECT_THAT(warning_of(skeleton(members)), HasSubstr(message));
}

TEST_F(Spine, KeysAndSequencesCountAgainstTheLimitOfParts) {
    const std::string keys = skeleton(arm_keys(R"("scale":[{},{},{},{},{},{}])"));
    options.limits.parts = 12;
    EXPECT_TRUE(clean(keys));
    options.limits.parts = 11;
    EXPECT_THAT(error_of(keys), HasSubstr("the limit parts=11"));
    options.limits = {};
    const Result<Asset> padded =
        load_text("hero.json", skeleton(glove(R"({"width":1,"height":1,"sequence":{"count":9,"digits":2000000000}})")));
    ASSERT_FALSE(padded);
    EXPECT_EQ(padded.diagnostics()[0].cause, Cause::over_limit);
}

TEST_F(Spine, TheBenchmarksSkeletonLoadsCleanly) {
    const bench::SkeletonExport made = bench::generate_skeleton_export();
    files.add("knight.atlas", made.atlas);
    files.add("knight.png", png(made.page_size, made.page_size));
    const Asset asset = load_clean("knight.json", made.json);
    ASSERT_NE(asset.skeleton(), nullptr);
    EXPECT_EQ(asset.skeleton()->bones.size(), 65U);
    EXPECT_EQ(asset.clips().size(), 30U);
}

}  // namespace
}  // namespace kineo::test::spine
