#include "kineo/load/document.hpp"
#include "support/loading.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Webgal : public Loading {
protected:
    static Tween clean(std::string_view json) {
        const Result<Tween> tween = load_tween_bytes(json, "a.json");
        EXPECT_EQ(to_string(tween.diagnostics()), "");
        return tween ? *tween : Tween{};
    }

    static Lines said(const Diagnostics& diagnostics) {
        Lines all;
        for (const Diagnostic& diagnostic : diagnostics) all.push_back(to_string(diagnostic));
        return all;
    }

    static Lines complaints(std::string_view json) { return said(load_tween_bytes(json, "a.json").diagnostics()); }

    /// Its format; "broken" if it is recognised and refused; "foreign" if it is not recognised.
    std::string kind(const std::string& path, std::string text) {
        files.add(path, std::move(text));
        const Result<Document> document = load_document(path, options);
        if (document) return document->format;
        return document.diagnostics()[0].cause == Cause::unknown_format ? "foreign" : "broken";
    }

    static constexpr Properties base{.position = {10, 20}, .scale = {2, 0}, .alpha = 0.5};
};

TEST_F(Webgal, LegacySegmentsAreAbsoluteAndTheirGapsGoBackToTheBase) {
    constexpr std::string_view segments = R"([{"duration": 100, "position": {"x": 50}},
        {"duration": 200.5, "position": {"y": 80}, "ease": "linear"}])";
    for (const std::string& json :
         {std::string{segments}, R"({"version": 1, "keyframes": )" + std::string{segments} + "}"}) {
        const Tween tween = clean(json);
        EXPECT_EQ(tween.duration(), 300'500us);
        EXPECT_EQ(tween.sample(base, 0ms).position, (Vec2{50, 20}));
        EXPECT_EQ(tween.sample(base, 100ms).position, (Vec2{50, 20}));
        EXPECT_EQ(tween.sample(base, 200'250us).position, (Vec2{30, 50}));
        EXPECT_EQ(tween.sample(base, 1s).position, (Vec2{10, 80}));
    }
}

TEST_F(Webgal, Version2IsRelativeSortedAndEasedByDefault) {
    const Tween tween = clean(R"(// A comment.
        {"keyframes": [{"time": 400, "position": {"x": 80}, "scale": {"x": 3, "y": 4}, "blur": null},
                       {"time": 200, "alpha": 1}]})");
    EXPECT_THAT(tween.properties(), ElementsAre(Property::x, Property::scale_x, Property::scale_y, Property::alpha));
    EXPECT_EQ(tween.sample(base, 0ms), base);
    EXPECT_EQ(tween.sample(base, 100ms).position.x, 20);
    EXPECT_EQ(tween.sample(base, 400ms), (Properties{.position = {90, 20}, .scale = {6, 4}}));
}

TEST_F(Webgal, Version2UsesItsOptions) {
    const auto end = [](const std::string& fields) {
        return clean("{" + fields +
                     R"(, "keyframes": [{"time": 1, "alpha": 0.5}, {"time": 2, "position": {"x": 3, "y": 4}}]})")
            .sample(base, 1s);
    };
    EXPECT_EQ(end(R"("relative": false)").position, (Vec2{3, 4}));
    const Properties multiplied = end(R"("relativeCalc": {"position": "multiply", "alpha": "add"})");
    EXPECT_EQ(multiplied.position, (Vec2{30, 80}));
    EXPECT_EQ(multiplied.alpha, 1);
    EXPECT_EQ(end(R"("inherit": false, "relativeCalc": {"alpha": "add"})").alpha, 0.5);
}

TEST_F(Webgal, ADraftSumsItsDurations) {
    const Tween tween =
        clean(R"({"keyframes": [{"duration": 100, "rotation": 1}, {"blur": 2}, {"duration": 50, "time": null}]})");
    EXPECT_THAT(tween.key_times(), ElementsAre(100ms, 100ms, 150ms));
    EXPECT_EQ(tween.sample({.rotation = 1}, 50ms).rotation, 1.5);
}

TEST_F(Webgal, EveryPropertyIsReadUnderItsName) {
    for (std::size_t i = 0; i < property_count; ++i) {
        const std::string name{webgal_name(Property(i))};
        const std::size_t dot = name.find('.');
        const std::string json = dot == std::string::npos
                                     ? "{\"" + name + "\": 7}"
                                     : "{\"" + name.substr(0, dot) + "\": {\"" + name.substr(dot + 1) + "\": 7}}";
        Properties expected;
        expected[Property(i)] = 7;
        const Result<Properties> state = parse_properties(json, "state");
        ASSERT_TRUE(state) << json;
        EXPECT_EQ(*state, expected) << json;
    }
    EXPECT_EQ(parse_properties(R"({"shockwave": 1, "radiusAlphaFilter": 2, "radiusAlpha": 3})", "")->effects,
              (Effects{.shockwave = 1, .radius_alpha = 2}));
}

TEST_F(Webgal, AFileCanNameAnyEase) {
    std::vector<std::string> names = ease_names();
    names.emplace_back("cubicBezier(0.1, 0.9, 0.2, 1)");
    for (const std::string& name : names) {
        const std::string json = R"({"keyframes": [{"time": 100, "position": {"x": 8}, "ease": ")" + name + R"("}]})";
        const Result<Tween> tween = load_tween_bytes(json, "a.json");
        ASSERT_EQ(to_string(tween.diagnostics()), "");
        EXPECT_NEAR(tween->sample({}, 30ms).position.x, 8 * parse_ease(name).value_or(Ease{})(0.3), 1e-5) << name;
    }
}

TEST_F(Webgal, TyposAreWarningsWithHints) {
    constexpr std::string_view json =
        R"({"relatve": false, "inherit": "no", "relativeCalc": {"blur": "adds"}, "keyframes": [
        {"time": 100, "alpah": 0, "Blur": 1, "position": {"x": 8, "z": 1}, "ease": "easeOutt"},
        {"time": 200, "duration": 5, "ease": "wobble"}]})";
    EXPECT_THAT(
        complaints(json),
        ElementsAre(R"(a.json: warning: $.relatve: the unknown key "relatve" is ignored; did you mean "relative"?)",
                    HasSubstr("$.inherit: inherit is not true or false"), HasSubstr(R"(did you mean "add"?)"),
                    HasSubstr("$.keyframes[0].position.z"), HasSubstr("the key is spelt blur"),
                    HasSubstr(R"(did you mean "easeOut"?)"), HasSubstr(R"(did you mean "alpha"?)"),
                    HasSubstr("duration is ignored"), HasSubstr(R"(there is no ease "wobble")")));
    EXPECT_EQ(load_tween_bytes(json, "a.json")->sample({}, 25ms).position.x, 1);
}

TEST_F(Webgal, ErrorsNameTheKey) {
    EXPECT_THAT(complaints("[\n{"), ElementsAre(StartsWith("a.json:2: error: not valid JSON")));
    EXPECT_THAT(complaints("true"), ElementsAre(HasSubstr("must be an array of segments or an object")));
    EXPECT_THAT(complaints("{}"), ElementsAre(R"(a.json: error: the key "keyframes" is missing)"));
    EXPECT_THAT(complaints(R"({"keyframes": {}})"), ElementsAre(HasSubstr("keyframes must be an array")));
    EXPECT_THAT(complaints(R"(["a", "b"])"), ElementsAre(HasSubstr("a list of names")));
    EXPECT_THAT(
        complaints(R"({"keyframes": [{"time": -1}, {"time": "1"}, {"time": 1e300}]})"),
        ElementsAre(HasSubstr("$.keyframes[0].time: time must be 0 or more"),
                    HasSubstr("$.keyframes[1].time: time must be a number"), HasSubstr("error: $.keyframes[2]:")));
    EXPECT_THAT(complaints(R"([{}, null, {"duration": -2, "scale": 2, "position": {"y": "3"}, "blur": 1e39}])"),
                ElementsAre(HasSubstr(R"($[0]: the key "duration" is missing)"),
                            HasSubstr("$[1]: this item must be an object"), HasSubstr("$[2].duration"),
                            HasSubstr("$[2].position.y"), HasSubstr("$[2].scale"), HasSubstr("$[2].blur")));
    EXPECT_EQ(load_tween_bytes("[{}, {}]", "a.json", {.limits = {.frames = 1}}).diagnostics()[0].cause,
              Cause::over_limit);
    EXPECT_EQ(load_tween_bytes("[ ]", "a.json", {.limits = {.file_bytes = 2}}).diagnostics()[0].cause,
              Cause::over_limit);
}

TEST_F(Webgal, EveryNameOfATableMustLoadFromItsFolder) {
    files.add("game/a.json", R"([{"duration": 5}])");
    files.add("game/more/b.json", R"([{"duration": 7}])");
    files.add("game/bad.json", "[{}]");
    files.add("outside.json", "[]");
    files.add("game/animationTable.json", R"(["a", "more/b"])");
    const Result<TweenTable> table = load_tween_table("game/animationTable.json", options);
    ASSERT_TRUE(table && table->size() == 2);
    EXPECT_EQ(table->back().name, "more/b");
    EXPECT_EQ(table->back().tween.duration(), 7ms);

    files.add("game/animationTable.json", R"(["a", "a", 3, "more/../../outside", "..\\outside", "/a", "lost", "bad"])");
    EXPECT_THAT(
        said(load_tween_table("game/animationTable.json", options).diagnostics()),
        ElementsAre(HasSubstr("warning: $[1]"), HasSubstr("error: $[2]"), HasSubstr("leads out"),
                    HasSubstr("leads out"), HasSubstr("leads out"),
                    HasSubstr(R"(error: $[6]: animation "lost" not found)"), StartsWith("game/bad.json: error: $[0]")));
}

TEST_F(Webgal, DocumentsAreToldApartByContent) {
    EXPECT_EQ(kind("a.png", png(1, 1)), "Picture");
    EXPECT_EQ(kind("a.json", R"([{"duration": 0}, {"alpah": 0, "duration": 9}])"), "WebGAL animation (legacy)");
    EXPECT_EQ(kind("a.json", R"({"keyframes": [{"duration": 9, "blur": 1}]})"), "WebGAL animation (v2 draft)");
    EXPECT_EQ(kind("a.json", R"({"keyframes": []})"), "WebGAL animation (v2)");
    EXPECT_EQ(kind("animationTable.json", R"(["a"])"), "WebGAL animation table");
    EXPECT_EQ(kind("a.txt", "changeBg:none;\nAnn:Hello;"), "WebGAL scene script");
    EXPECT_EQ(kind("scene/talk.txt", "Ann:Hello;"), "WebGAL scene script");
    EXPECT_EQ(kind("a.json", R"([{"duration": 1, "alpha": 0},])"), "broken");
    EXPECT_EQ(kind("a.json", R"({"keyframes": [{"time": 1, "scale": 2}]})"), "broken");
    EXPECT_EQ(kind("scene/wide.txt", utf16(u"changeBg:a.png;", false)), "WebGAL scene script");
}

TEST_F(Webgal, UnrelatedFilesAreNotDetected) {
    for (const char* json :
         {R"(["a", "b"])", "[1, 2]", R"([{"title": "Song", "duration": "3:20"}])",
          R"([{"position": {"x": 1, "y": 2}, "rotation": 0}])", R"([{"name": "a", "duration": 1, "scale": 2}])",
          R"({"keyframes": [{"time": 0, "value": [1, 2]}]})", R"({"keyframes": 12})", "[{,"}) {
        EXPECT_EQ(kind("a.json", json), "foreign") << json;
    }
    EXPECT_EQ(kind("README.txt", "To show her, write\nchangeFigure:FILE -duration=MS;\nNote: it fades in."), "foreign");
    EXPECT_EQ(kind("scene/README.txt", "Scripts go here."), "foreign");
    EXPECT_EQ(kind("settings.txt", "width:640;\nheight:480;"), "foreign");
}

TEST_F(Webgal, LoadSaysWhatAFileIsInstead) {
    EXPECT_THAT(messages("a.json", R"([{"duration": 1}])"), ElementsAre(HasSubstr("this is a keyframe animation")));
    EXPECT_THAT(messages("a.txt", "changeBg:a.png;"), ElementsAre(HasSubstr("this is a scene script")));
}

}  // namespace
}  // namespace kineo::test
