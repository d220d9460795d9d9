#include <cmath>
#include <set>

#include "formats/achx/fields.hpp"
#include "support/loading.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using detail::concat;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string xml(std::string_view body) {
    return concat("<AnimationChainArraySave><CoordinateType>Pixel</CoordinateType>", body,
                  "</AnimationChainArraySave>");
}

/// One chain, "A", of one frame.
std::string xml_frame(std::string_view fields) {
    return xml(concat("<AnimationChain><Name>A</Name><Frame>", fields, "</Frame></AnimationChain>"));
}

/// One chain, "A". Each frame shows sheet.png and has the given keys too.
std::string json(const std::vector<std::string>& frames, std::string_view chain_keys = "",
                 std::string_view root_keys = R"("coordinateType": "Pixel",)") {
    std::string list;
    for (const std::string& keys : frames) {
        list += concat(list.empty() ? "" : ",", R"({"textureName": "sheet.png")", keys.empty() ? "" : ",", keys, "}");
    }
    return concat("{", root_keys, R"("animationChains": [{"name": "A",)", chain_keys, R"("frames": [)", list, "]}]}");
}

using Achx = Loading;

/// Spells out a record in both dialects, with a value of its own in every field that the table has.
struct Filler {
    struct Text {
        std::string xml;
        std::string json;
    };

    template <achx::Record T>
    Text fill(const T& defaults) {
        Text all;
        achx::for_each_field<T>([&](const auto& field) {
            const Text one = this->fill(defaults.*field.member);
            const bool repeats = field.xml == "Frame" || field.xml == "AnimationChain";
            all.xml += repeats ? one.xml : concat("<", field.xml, ">", one.xml, "</", field.xml, ">");
            all.json += concat(all.json.empty() ? "{" : ",", "\"", field.json, "\":", one.json);
        });
        return {all.xml, all.json + "}"};
    }
    template <class T>
    Text fill(const std::vector<T>& /*empty*/) {
        const Text item = fill(T{});
        constexpr std::string_view tag = achx::Schema<T>::element;
        return {concat("<", tag, ">", item.xml, "</", tag, ">"), concat("[", item.json, "]")};
    }
    template <class T>
    Text fill(const std::optional<T>& /*unset*/) {
        return fill(T{});
    }
    template <achx::NamedEnum T>
    Text fill(T word) {
        return keep(std::string{enum_names(word).back()}, "\"");
    }
    Text fill(const std::string& /*empty*/) { return keep(concat("text", values.size()), "\""); }
    Text fill(bool usual) { return keep(usual ? "false" : "true"); }
    Text fill(int /*usual*/) { return keep(concat(values.size())); }
    Text fill(float /*usual*/) { return keep(concat(values.size(), ".5")); }

    Text keep(const std::string& value, std::string_view quote = "") {
        values.push_back(value);
        return {value, concat(quote, value, quote)};
    }

    std::vector<std::string> values;
};

/// Lists what a record holds, in the table's order.
struct Lister {
    template <achx::Record T>
    void list(const T& record) {
        achx::for_each_field<T>([&](const auto& field) { this->list(record.*field.member); });
    }
    template <class T>
    void list(const std::vector<T>& items) {
        for (const T& item : items) list(item);
    }
    template <class T>
    void list(const std::optional<T>& value) {
        if (value) list(*value);
    }
    template <achx::NamedEnum T>
    void list(T word) {
        values.emplace_back(enum_names(word)[static_cast<std::size_t>(word)]);
    }
    void list(const std::string& text) { values.push_back(text); }
    void list(bool flag) { values.emplace_back(flag ? "true" : "false"); }
    void list(int number) { values.push_back(concat(number)); }
    void list(float number) { values.push_back(concat(number)); }

    std::vector<std::string> values;
};

TEST_F(Achx, EveryFieldOfTheTableLoadsInBothDialects) {
    Filler filler;
    const Filler::Text text = filler.fill(achx::Document{});
    ASSERT_GT(filler.values.size(), 80U);

    const auto parsed = [&](const std::string& bytes) {
        const Result<achx::Document> document = achx::load_bytes(bytes, "all", options);
        Lister lister;
        if (document) lister.list(*document);
        EXPECT_EQ(to_string(document.diagnostics()), "");
        return lister.values;
    };
    EXPECT_EQ(parsed("<AnimationChainArraySave>" + text.xml + "</AnimationChainArraySave>"), filler.values);
    EXPECT_EQ(parsed(text.json), filler.values);
}

template <class... Records>
std::set<std::string_view> renamed_keys() {
    std::set<std::string_view> keys;
    const auto check = [&](const auto& field) {
        if (field.json[0] != field.xml[0] - 'A' + 'a' || field.json.substr(1) != field.xml.substr(1)) {
            keys.insert(field.json);
        }
    };
    (achx::for_each_field<Records>(check), ...);
    return keys;
}

TEST_F(Achx, AJsonKeyIsItsXmlNameInCamelCaseButForSixLists) {
    using namespace achx;
    const auto keys =
        renamed_keys<Document, Chain, achx::Frame, achx::Event, Shapes, Rectangle, Circle, Polygon, achx::Vertex>();
    EXPECT_THAT(keys, ElementsAre("animationChains", "circles", "frames", "polygons", "rectangles", "shapes"));
}

TEST_F(Achx, RoundsEachUvEdgeSoThatThirdsAreEqual) {
    const Asset asset = load_clean("a.achj", json({R"("rightCoordinate": 0.3333333)",
                                                   R"("leftCoordinate": 0.3333333, "rightCoordinate": 0.6666666)",
                                                   R"("leftCoordinate": 0.6666666, "topCoordinate": 0.25)"},
                                                  "", ""));
    EXPECT_THAT(rects(asset, "A"), ElementsAre(Rect{0, 0, 32, 64}, Rect{32, 0, 32, 64}, Rect{64, 16, 32, 48}));
}

TEST_F(Achx, SaysWhenSomeOtherJsonHasItsExtension) {
    EXPECT_THAT(lines(load_text("a.achj", R"({"keyframes2": []})")), testing::Contains(HasSubstr("animationChains")));
}

TEST_F(Achx, PutsSwappedEdgesInOrderAndSaysSo) {
    const Result<Asset> asset = load_text("a.achj", json({R"("leftCoordinate": 20.5, "rightCoordinate": 4.4)"}));
    ASSERT_TRUE(asset);
    EXPECT_THAT(rects(*asset, "A"), ElementsAre(Rect{4, 0, 17, 1}));
    EXPECT_THAT(lines(asset), ElementsAre(HasSubstr("wrong way round")));
}

TEST_F(Achx, FlipsAboutTheCentreAndLeavesTheOffset) {
    const std::string frame = R"("rightCoordinate": 8, "bottomCoordinate": 4, "relativeX": 10, "relativeY": 20)";
    const Asset asset =
        load_clean("a.achj", json({frame, frame + R"(, "flipHorizontal": true)", frame + R"(, "flipVertical": true)",
                                   frame + R"(, "flipDiagonal": true, "flipHorizontal": true)"}));
    EXPECT_THAT(quads(asset, "A"), ElementsAre(box(6, -22, 14, -18), box(14, -22, 6, -18), box(6, -18, 14, -22),
                                               Quad{{{12, -24}, {12, -16}, {8, -16}, {8, -24}}}));
}

TEST_F(Achx, TimesAreExact) {
    const Flicks sixtieth = Flicks{1s} / 60;
    EXPECT_THAT(
        durations(load_clean("a.achj", json({R"("frameLength": 0.100000001)", R"("frameLength": 0.016666668)"})), "A"),
        ElementsAre(100ms, sixtieth));
    const std::string in_ms =
        json({R"("frameLength": 70)", R"("frameLength": 16.666666)"}, "", R"("timeMeasurementUnit": "Millisecond",)");
    EXPECT_THAT(durations(load_clean("a.achj", in_ms), "A"), ElementsAre(70ms, sixtieth));
}

TEST_F(Achx, EachColourFieldIsInheritedAloneAndInFileOrder) {
    const Asset asset = load_clean("a.achj", json({R"("red": 51)", R"("colorOperation": "Multiply", "alpha": 102)",
                                                   R"("green": -999)", R"("colorOperation": "Add", "alpha": 999)"},
                                                  R"("reverse": true,)"));
    const auto color = [&](const Frame& frame) { return asset.paint(asset.parts(frame)[0].paint).color; };
    EXPECT_THAT(each_frame(asset, "A", color),
                ElementsAre(ColorTransform{{1, 1, 1, 1}, {0.2F, -1, 0, 0}}, ColorTransform{{0.2F, 0, 1, 0.4F}},
                            ColorTransform{{0.2F, 1, 1, 0.4F}}, ColorTransform{}));
}

TEST_F(Achx, PingPongRepeatsItsEndsButNotTheirEvents) {
    const std::vector<std::string> frames{R"("frameLength": 1, "events": [{"name": "a", "data": "left"}])",
                                          R"("frameLength": 2, "events": [{"name": "b"}, {"name": "x"}])",
                                          R"("frameLength": 3, "events": [{"name": "c"}])"};
    const Asset there = load_clean("a.achj", json(frames, R"("pingPong": true, "loop": false,)"));
    EXPECT_THAT(durations(there, "A"), ElementsAre(1s, 2s, 3s, 3s, 2s, 1s));
    EXPECT_THAT(events(there, "A"), ElementsAre("a=left", "b x", "c", "", "b x", ""));
    EXPECT_FALSE(there.clips()[0].loop);

    const Asset back = load_clean("a.achj", json(frames, R"("pingPong": true, "reverse": true,)"));
    EXPECT_THAT(events(back, "A"), ElementsAre("c", "b x", "a=left", "", "b x", ""));
    EXPECT_EQ(load_clean("a.achj", json({}, R"("pingPong": true,)")).clips()[0].frames.count, 0U);
}

TEST_F(Achx, ShapesHaveYDownAndIgnoreTheFramesOffset) {
    const Asset asset = load_clean("a.achx", xml_frame(R"(<RelativeX>50</RelativeX><ShapeCollectionSave><Shapes>
        <PolygonSave><Name>blade</Name><Y>1</Y><RotationZ>1.5707964</RotationZ>
            <Points><Vector2Save><X>10</X></Vector2Save><Point><Y>4</Y></Point></Points></PolygonSave>
        <CircleSave><Name>foot</Name><Y>-8</Y></CircleSave>
        <AxisAlignedRectangleSave><Name>body</Name><X>1</X><Y>2</Y><ScaleX>3</ScaleX></AxisAlignedRectangleSave>
        </Shapes><SphereSaves /></ShapeCollectionSave>)"));
    const Frame& frame = asset.frames(asset.clips()[0])[0];
    EXPECT_TRUE(asset.parts(frame).empty());
    const std::span<const Shape> shapes = asset.shapes(frame);
    ASSERT_EQ(shapes.size(), 3U);
    EXPECT_EQ(shapes[0], (Shape{"body", ShapeKind::rectangle, {1, -2}, {3, 16}}));
    EXPECT_EQ(shapes[1], (Shape{"foot", ShapeKind::circle, {0, 8}, {16, 16}}));
    EXPECT_EQ(shapes[2].center, (Vec2{0, -1}));
    std::vector<Vec2> rounded;
    for (const Vec2 vertex : shapes[2].vertices) rounded.push_back({std::round(vertex.x), std::round(vertex.y)});
    EXPECT_THAT(rounded, ElementsAre(Vec2{0, -10}, Vec2{-4, 0}));
}

TEST_F(Achx, TakesXmlAsPeopleWriteIt) {
    const Asset asset = load_clean("a.achx", "\xEF\xBB\xBF\r\n" + xml(R"(<AnimationChain><ColorKey>0</ColorKey>
        <Frame><FrameLength> +5E-01 </FrameLength><Red xsi:nil="true"/><Name><FrameLength>9</FrameLength></Name>
            <TextureName>
                sheet.png
            </TextureName></Frame>
        <Loop>False</Loop><Reverse>0</Reverse><Name>a<!-- no -->&amp;<![CDATA[<b>]]></Name></AnimationChain>)"));
    EXPECT_THAT(durations(asset, "a&<b>"), ElementsAre(500ms));
    EXPECT_FALSE(asset.clips()[0].loop);
    EXPECT_EQ(asset.textures()[0].path, "sheet.png");
}

TEST_F(Achx, ReportsEveryBadXmlValueWithItsLine) {
    EXPECT_THAT(
        messages("a.achx", xml_frame("\n<FrameLength>0,1</FrameLength>\n<RelativeX/>\n<RelativeY>INF</RelativeY>"
                                     "\n<Red>12.5</Red>\n<ColorOperation>add</ColorOperation>"
                                     "\n<FlipVertical>yes</FlipVertical>")),
        ElementsAre(R"(a.achx:2: error: clip "A", frame 0: FrameLength "0,1" is not a number)",
                    R"(a.achx:3: error: clip "A", frame 0: RelativeX "" is not a number)",
                    R"(a.achx:4: error: clip "A", frame 0: RelativeY "INF" is not a number)",
                    R"(a.achx:5: error: clip "A", frame 0: Red "12.5" is not a whole number)",
                    R"(a.achx:6: error: clip "A", frame 0: ColorOperation "add" is not Multiply or Add)",
                    R"(a.achx:7: error: clip "A", frame 0: FlipVertical "yes" is not true or false)"));
}

TEST_F(Achx, ReportsEveryBadJsonValueWithItsPath) {
    const std::string at = "a.achj: error: $.animationChains[0].frames[";
    EXPECT_THAT(
        messages("a.achj", json({R"("frameLength": "1", "relativeX": null)", R"("red": 1.0, "colorOperation": 1)"})),
        ElementsAre(at + R"(0].frameLength: clip "A": frameLength must be a number, not the string "1")",
                    at + R"(1].red: clip "A": red must be a whole number with no point or exponent, not 1.0)",
                    at + R"(1].colorOperation: clip "A": colorOperation must be Multiply or Add, not 1)"));
}

TEST_F(Achx, TheBuildersErrorsJoinTheReaders) {
    EXPECT_THAT(messages("a.achx", xml("\n<AnimationChain><Name>A</Name><Frame><FrameLength>-1</FrameLength></Frame>"
                                       "</AnimationChain>\n<AnimationChain><Name>B</Name><ParentFile>b.gif</ParentFile>"
                                       "</AnimationChain>")),
                ElementsAre(HasSubstr(R"(a.achx:3: error: clip "B": ParentFile "b.gif")"),
                            R"(a.achx:2: error: clip "A", frame 0: duration -1 s is negative)"));
}

TEST_F(Achx, WarnsOfWhatItIgnores) {
    const Result<Asset> asset = load_text(
        "a.achx", xml_frame("<FrameLength>1</FrameLength><FrameLength>2</FrameLength><relativeX>3</relativeX>"
                            "<ShapeCollectionSave><SphereSaves><SphereSave/></SphereSaves></ShapeCollectionSave>"
                            "<OffsetInterpolation>Wobbly</OffsetInterpolation>"));
    ASSERT_TRUE(asset);
    EXPECT_THAT(durations(*asset, "A"), ElementsAre(1s));
    EXPECT_THAT(lines(asset),
                ElementsAre(HasSubstr("FrameLength is given again"), HasSubstr(R"(did you mean "RelativeX")"),
                            HasSubstr("SphereSaves is ignored"), HasSubstr("\"Wobbly\" is not known")));
}

TEST_F(Achx, NamesAndLinesAreRightInEveryEncoding) {
    // Enough wide characters that an offset in the wrong encoding lands on another line.
    const std::u16string wide = u"<AnimationChainArraySave><!--" + std::u16string(99, u'\u65E5') +
                                u"\U0001F600\u010A-->\n<AnimationChain><Name>\u00E9</Name>\n<Loop>";
    const std::u16string end = u"</Loop>\n\n\n</AnimationChain></AnimationChainArraySave>";
    const std::string error = "a.achx:3: error: clip \"\xC3\xA9\": Loop \"?\" is not true or false";
    for (const bool big_endian : {false, true}) {
        EXPECT_THAT(messages("a.achx", utf16(std::u16string{wide}.append(u"?").append(end), big_endian)),
                    ElementsAre(error));
        EXPECT_THAT(messages("a.achx", utf16(std::u16string{wide}.append(u"<<").append(end), big_endian)),
                    ElementsAre("a.achx:3: error: not valid XML: a < starts no tag"));
    }

    const std::string latin1 = xml("<!--" + std::string(99, '\xFC') +
                                   "-->\n<AnimationChain><Name>\xE9</Name>\n<Loop>?</Loop>\n\n\n</AnimationChain>");
    EXPECT_THAT(messages("a.achx", R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + latin1), ElementsAre(error));
    EXPECT_THAT(messages("a.achx", latin1),
                ElementsAre("a.achx:2: error: Name \"\xEF\xBF\xBD\" is not valid UTF-8; save the file as UTF-8",
                            HasSubstr("a.achx:3: error: Loop")));
}

TEST_F(Achx, RefusesTooManyFramesOnce) {
    options.limits.frames = 3;
    for (const std::string& text : {xml("<AnimationChain><Frame/><Frame/><Frame/><Frame/><Frame/></AnimationChain>"),
                                    json({"", "", "", ""}), json({"", ""}, R"("pingPong": true,)")}) {
        const Result<Asset> asset = load_text("a", text);
        ASSERT_EQ(asset.diagnostics().size(), 1U) << text;
        EXPECT_EQ(asset.diagnostics()[0].cause, Cause::over_limit);
    }
    EXPECT_TRUE(load_text("a", json({"", "", ""})));
}

}  // namespace
}  // namespace kineo::test
