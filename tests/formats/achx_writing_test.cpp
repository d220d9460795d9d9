#include <algorithm>
#include <functional>
#include <limits>

#include "formats/achx/fields.hpp"
#include "kineo/formats/achx.hpp"
#include "support/loading.hpp"
#include "support/random_playback.hpp"
#include "support/scratch_folder.hpp"

namespace kineo::test {
namespace {

using achx::Dialect;
using Chains = achx::Document;
using ::testing::HasSubstr;

Chains chains(std::string_view bytes) {
    Result<Chains> result = achx::load_bytes(bytes, "in");
    EXPECT_TRUE(result) << to_string(result.diagnostics());
    return result ? *std::move(result) : Chains{};
}

/// The text, or else the errors.
std::string text(const Chains& document, Dialect dialect = Dialect::xml) {
    const Result<std::string> result = achx::to_text(document, dialect, "out");
    return result ? *result : to_string(result.diagnostics());
}

std::string with(std::string_view original, std::string_view from, std::string_view to) {
    std::string changed{original};
    EXPECT_THAT(changed, HasSubstr(std::string{from}));
    for (std::size_t at = 0; (at = changed.find(from, at)) != std::string::npos; at += to.size()) {
        changed.replace(at, from.size(), to);
    }
    return changed;
}

const std::string first_frame = R"(
    <Frame>
      <TextureName>sheet.png</TextureName>
      <FrameLength>0.100000001</FrameLength> <!-- slow -->
      <RelativeX>+.5</RelativeX>
      <Red xsi:nil="true" />
      <Future note='a>b'><RelativeY>9</RelativeY></Future>
      <RelativeX>7</RelativeX>
    </Frame>)";

const std::string second_frame = R"(
    <Frame>
      <FlipVertical>1</FlipVertical>
      <ShapeCollectionSave>
        <Shapes>
          <CircleSave><Name>foot</Name></CircleSave>
          <PolygonSave>
            <Points>
              <Vector2Save><X>1.0</X></Vector2Save>
              <Vector2Save><X>2.0</X></Vector2Save>
              <Vector2Save><X>1.00</X></Vector2Save>
            </Points>
          </PolygonSave>
        </Shapes>
      </ShapeCollectionSave>
      <Events />
    </Frame>)";

const std::string old_file = R"(<?xml version="1.0"?>
<AnimationChainArraySave>
  <CoordinateType>Pixel</CoordinateType>
  <AnimationChain>
    <Name><![CDATA[a<b]]></Name>
    <ColorKey>0</ColorKey>)" +
                             first_frame + second_frame + R"(
  </AnimationChain>

  <!-- <AnimationChain> -->
  <AnimationChain/>
  <FileName>C:\old.achx</FileName>
</AnimationChainArraySave>
)";

std::string wide(std::string_view ascii, bool big_endian) {
    return utf16(std::u16string{ascii.begin(), ascii.end()}, big_endian);
}

/// One file, as different tools would have saved it.
std::vector<std::string> guises(const std::string& file) {
    return {file,
            "\xEF\xBB\xBF" + with(file, "\n", "\r\n"),
            with(file, "  ", "\t"),
            wide(file, false),
            wide(file, true),
            with(with(file, "  ", ""), "\n", "")};
}

template <class Edit>
void expect_edit(const Edit& edit, std::string_view from, std::string_view to) {
    const std::vector<std::string> before = guises(old_file);
    const std::vector<std::string> after = guises(with(old_file, from, to));
    for (std::size_t i = 0; i < before.size(); ++i) {
        Chains document = chains(before[i]);
        ASSERT_EQ(document.chains.size(), 2);
        edit(document.chains);
        EXPECT_EQ(text(document), after[i]);
    }
}

using List = std::vector<achx::Chain>;

TEST(AchxSaving, UntouchedGivesTheSameBytes) {
    for (const std::string& file : guises(old_file)) EXPECT_EQ(text(chains(file)), file);
    const std::string json = "{ \"animationChains\":[], /* none */ \"later\": 1.0 }\n";
    EXPECT_EQ(text(chains(json), Dialect::json), json);
}

TEST(AchxSaving, AValueChangesOnlyItsOwnLine) {
    expect_edit([](List& all) { all[0].frames[0].length = 0.25F; }, "0.100000001", "0.25");
    expect_edit([](List& all) { all[0].name = "x&y"; }, "<![CDATA[a<b]]>", "x&amp;y");
    expect_edit([](List& all) { all[0].frames[0].red = 3; }, R"(<Red xsi:nil="true" />)", "<Red>3</Red>");
}

TEST(AchxSaving, AFieldComesAndGoesWithItsDefault) {
    expect_edit([](List& all) { all[0].frames[0].green = 2; }, ">7</RelativeX>",
                ">7</RelativeX>\n      <Green>2</Green>");
    expect_edit([](List& all) { all[0].frames[1].flip_vertical = false; }, "\n      <FlipVertical>1</FlipVertical>",
                "");
    expect_edit([](List& all) { all[1].loop = false; }, "<AnimationChain/>",
                "<AnimationChain>\n    <Loop>false</Loop>\n  </AnimationChain>");
    expect_edit(
        [](List& all) { all[0].frames[0].relative_x = 0; }, first_frame,
        with(with(first_frame, "\n      <RelativeX>+.5</RelativeX>", ""), "\n      <RelativeX>7</RelativeX>", ""));
}

TEST(AchxSaving, ACommentStaysOnItsLine) {
    Chains document = chains(old_file);
    document.chains[0].frames[0].top = 2;
    EXPECT_EQ(text(document), with(old_file, "slow -->", "slow -->\n      <TopCoordinate>2</TopCoordinate>"));
}

TEST(AchxSaving, AMovedFrameKeepsItsText) {
    expect_edit([](List& all) { std::ranges::reverse(all[0].frames); }, first_frame + second_frame,
                second_frame + first_frame);
    expect_edit([](List& all) { all[0].frames.erase(all[0].frames.begin()); }, first_frame, "");
    expect_edit([](List& all) { all[1].frames = {all[0].frames[0]}; }, "<AnimationChain/>",
                "<AnimationChain>" + first_frame + "\n  </AnimationChain>");
    expect_edit([](List& all) { all.push_back({.name = "new", .frames = {all[0].frames[1]}}); }, "<AnimationChain/>",
                "<AnimationChain/>\n  <AnimationChain>\n    <Name>new</Name>" + second_frame + "\n  </AnimationChain>");
}

TEST(AchxSaving, AFrameFromAnotherFileBringsOnlyItsValues) {
    Chains document = chains(old_file);
    document.chains[0].frames[0] = chains(old_file + "\n").chains[0].frames[0];
    EXPECT_THAT(text(document), ::testing::Not(HasSubstr("Future")));
    EXPECT_TRUE(chains(text(document)) == document);
}

TEST(AchxSaving, ShapesPointsAndEventsKeepTheFilesForm) {
    const auto shapes = [](List& all) -> achx::Shapes& {
        return *all[0].frames[1].shapes;
    };  // NOLINT(bugprone-unchecked-optional-access)
    expect_edit([&](List& all) { shapes(all).circles.clear(); },
                "\n          <CircleSave><Name>foot</Name></CircleSave>", "");
    expect_edit([&](List& all) { shapes(all).polygons[0].points[0].x = 5; }, "<X>1.0</X>", "<X>5</X>");
    expect_edit([&](List& all) { std::erase(shapes(all).polygons[0].points, achx::Vertex{2, 0}); },
                "\n              <Vector2Save><X>2.0</X></Vector2Save>", "");
    expect_edit([](List& all) { all[0].frames[1].events.push_back({"step"}); }, "<Events />",
                "<Events>\n        <Event>\n          <Name>step</Name>\n        </Event>\n      </Events>");
}

TEST(AchxSaving, NewTextTakesTheFilesEncoding) {
    const std::string latin = "<?xml version='1.0' encoding='ISO-8859-1'?><AnimationChainArraySave><!--\xE9-->"
                              "<ProjectFile>old</ProjectFile></AnimationChainArraySave>";
    Chains document = chains(latin);
    document.project_file = "ü猫";
    EXPECT_EQ(text(document), with(latin, "old", "\xFC&#x732B;"));

    const auto file = [](const std::u16string& name) {
        return utf16(u"<!--\U0001F408--><AnimationChainArraySave><ProjectFile>" + name +
                         u"</ProjectFile></AnimationChainArraySave>",
                     true);
    };
    document = chains(file(u"old"));
    document.project_file = "é\U0001F415";
    EXPECT_EQ(text(document), file(u"é\U0001F415"));
}

TEST(AchxSaving, EditedJsonKeepsItsFramingAndSaysWhatIsLost) {
    Chains document = chains("\xEF\xBB\xBF{\r\n\"animationChains\": [], // none\r\n\"later\": \"a/b\"}\r\n");
    document.time_unit = achx::TimeUnit::second;
    const Result<std::string> saved = achx::to_text(document, Dialect::json, "out");
    ASSERT_TRUE(saved);
    EXPECT_EQ(*saved, "\xEF\xBB\xBF{\r\n  \"fileRelativeTextures\": true,\r\n  \"timeMeasurementUnit\": \"Second\",\r\n"
                      "  \"coordinateType\": \"UV\",\r\n  \"animationChains\": []\r\n}\r\n");
    EXPECT_THAT(to_string(saved.diagnostics()),
                HasSubstr("keys are not kept: \"later\"\nout: warning: comments are not kept"));
    EXPECT_THAT(to_string(achx::to_text(chains(old_file), Dialect::json).diagnostics()),
                HasSubstr(R"(elements are not kept: "ColorKey", "FileName", "Future")"));
}

TEST(AchxWriting, FreshTextHasEachDialectsOrderAndEscapes) {
    const achx::Frame frame{.flip_vertical = true, .shapes = achx::Shapes{}};
    const Chains document{.chains = {{.name = "é<\"\\", .loop = false, .frames = {frame}}}};
    EXPECT_THAT(text(document), ::testing::EndsWith(with(R"(
  <AnimationChain>
    <Name>é&lt;"\</Name>
    <Loop>false</Loop>
    <Frame>
      <FlipVertical>true</FlipVertical>
      <TextureName></TextureName>
      <FrameLength>0</FrameLength>
      <LeftCoordinate>0</LeftCoordinate>
      <RightCoordinate>1</RightCoordinate>
      <TopCoordinate>0</TopCoordinate>
      <BottomCoordinate>1</BottomCoordinate>
      <ShapeCollectionSave>
        <AxisAlignedRectangleSaves />
        <AxisAlignedCubeSaves />
        <PolygonSaves />
        <CircleSaves />
        <SphereSaves />
      </ShapeCollectionSave>
    </Frame>
  </AnimationChain>
</AnimationChainArraySave>)",
                                                         "\n", "\r\n")));
    EXPECT_THAT(
        with(with(text(document, Dialect::json), "\n", ""), " ", ""),
        ::testing::EndsWith(
            R"([{"name":"\u00E9\u003C\u0022\\","frames":[{"textureName":"","frameLength":0,)"
            R"("leftCoordinate":0,"rightCoordinate":1,"topCoordinate":0,"bottomCoordinate":1,"flipVertical":true,)"
            R"("shapes":{"rectangles":[],"circles":[],"polygons":[]}}],"loop":false}]})"));
}

TEST(AchxWriting, NumbersAreSpeltAsDotNetDoes) {
    const std::vector<std::pair<float, std::string>> cases{
        {160.0F, "160"},   {-0.0F, "-0"},        {1.0F / 3, "0.33333334"},    {-12.5F, "-12.5"},
        {1e-4F, "0.0001"}, {2.5e-5F, "2.5E-05"}, {123456789.0F, "123456790"}, {1e9F, "1E+09"}};
    for (const auto& [number, spelt] : cases) {
        EXPECT_THAT(text({.chains = {{.frames = {{.left = number}}}}}), HasSubstr("<LeftCoordinate>" + spelt + "<"));
    }
}

TEST(AchxWriting, WhatCannotBeWrittenIsAnError) {
    Chains document{.chains = {{.name = "A", .frames = {{}, {.events = {{"bell\a"}}}}}}};
    EXPECT_THAT(text(document, Dialect::json), HasSubstr("bell\\u0007"));
    document.chains[0].frames[0] = {.texture = "\xFF", .top = std::numeric_limits<float>::infinity()};
    EXPECT_THAT(text(document),
                ::testing::AllOf(HasSubstr("is not valid UTF-8"),
                                 HasSubstr("out: error: clip \"A\", frame 0: TopCoordinate is not a finite number"),
                                 HasSubstr("frame 1, Event 0: Name \"bell"), HasSubstr("that XML cannot hold")));
}

TEST(AchxWriting, SavingGoesByTheExtensionAndAFailureLeavesTheFile) {
    const ScratchFolder folder;
    const std::string path = folder.path("hero.ACHJ");
    Chains document = chains(old_file);
    ASSERT_TRUE(achx::save(document, path));
    document.chains[0].frames[0].length = std::numeric_limits<float>::quiet_NaN();
    EXPECT_FALSE(achx::save(document, path));

    const Result<Chains> saved = achx::load(path);
    ASSERT_TRUE(saved);
    EXPECT_EQ(saved->source.dialect(), Dialect::json);
    EXPECT_TRUE(*saved == chains(old_file));
    EXPECT_EQ(achx::load_bytes("<html/>", "page").diagnostics()[0].cause, Cause::unknown_format);
}

using AchxEditing = Loading;

TEST_F(AchxEditing, ADocumentPlaysWithoutBeingSaved) {
    const Chains document{.chains = {{.name = "A", .frames = {{.texture = "sheet.png", .length = 1, .right = 0.5F}}}}};
    const Result<Asset> asset = achx::to_asset(document, "new.achx", options);
    ASSERT_TRUE(asset);
    EXPECT_EQ(rects(*asset, "A"), (std::vector<Rect>{{0, 0, 48, 64}}));
}

/// Makes one random change somewhere in a value, to any field that the table has.
struct Editor {
    static std::ptrdiff_t below(std::size_t count) { return between(0, static_cast<std::int64_t>(count) - 1); }

    static void edit(bool& flag) { flag = !flag; }
    static void edit(int& number) { number = static_cast<int>(between(-255, 255)); }
    static void edit(float& number) {
        number = any_of({0.0F, 1.0F, 16.0F, 1e-7F, 3e12F, static_cast<float>(between(-999, 999)) / 7});
    }
    static void edit(std::string& name) {
        name = any_of({"", " ", "run", " <a> & \"b\" ", "猫\U0001F408", "a\r\nb\t", "]]>", "\\["});
    }

    template <achx::NamedEnum T>
    static void edit(T& word) {
        word = static_cast<T>(below(enum_names(word).size()));
    }

    template <class Value>
    static void edit(std::optional<Value>& value) {
        if (value && one_in(6)) return value.reset();
        edit(value ? *value : value.emplace());
    }

    template <achx::Record T>
    static void edit(std::vector<T>& items) {
        const auto any = [&] { return items.begin() + below(items.size()); };
        switch (items.empty() ? 0 : between(0, 11)) {
            case 0: return edit(*items.emplace(items.begin() + below(items.size() + 1)));
            case 1: items.erase(any()); return;
            case 2: items.insert(any(), T{*any()}); return;
            case 3: return std::iter_swap(any(), any());
            default: return edit(*any());
        }
    }

    template <achx::Record T>
    static void edit(T& record) {
        // Lists are few among the fields, and most of what can go wrong.
        const bool wants_list = !one_in(3);
        std::vector<std::function<void()>> lists;
        std::vector<std::function<void()>> values;
        achx::for_each_field<T>([&](const auto& field) {
            auto& value = record.*field.member;
            const bool is_list =
                requires { value[0].x; } || requires { value[0].origin; } || requires { value->circles; };
            (is_list ? lists : values).emplace_back([&value] { edit(value); });
        });
        const auto& choices = values.empty() || (wants_list && !lists.empty()) ? lists : values;
        choices.begin()[below(choices.size())]();
    }
};

TEST(AchxSaving, AnyEditsReadBackEqual) {
    const std::vector<std::string> files = guises(old_file);
    EXPECT_TRUE(rc::check([&] {
        Chains document = chains(files.begin()[Editor::below(files.size())]);
        for (int round = 0; round < 3; ++round) {
            for (std::int64_t edits = between(1, 12); edits > 0; --edits) Editor::edit(document);
            const Dialect dialect = one_in(5) ? Dialect::json : Dialect::xml;
            const std::string saved = text(document, dialect);
            Chains again = chains(saved);
            RC_ASSERT(again == document);
            RC_ASSERT(text(again, dialect) == saved);
            document = std::move(again);
        }
    }));
}

}  // namespace
}  // namespace kineo::test
