#include <utf8.h>

#include <clocale>
#include <cmath>
#include <cstdlib>
#include <locale>

#include "kineo/formats/achx.hpp"
#include "kineo/load/document.hpp"
#include "model/text.hpp"
#include "parse/json.hpp"
#include "parse/strings.hpp"
#include "parse/xml.hpp"
#include "support/loading.hpp"
#include "support/scratch_folder.hpp"

// Every text format, as people and their editors save it.
namespace kineo::test {
namespace {

using detail::concat;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Each sample has one name, written `@`, and one fraction, written `#`. All its files are saved the same way.
struct TextSample {
    std::vector<std::pair<std::string, std::string>> files;  ///< The first is loaded.
    bool is_json = true;
};

const std::vector<TextSample>& text_samples() {
    static const std::string glide = R"({"version": 2,
        "keyframes": [{"time": 1000, "position": {"x": #}}]})";
    static const std::vector<TextSample> samples{
        {{{"a.achx", R"(<AnimationChainArraySave> <AnimationChain> <Name>@</Name> <!-- One frame. -->
            <Frame> <TextureName>@.png</TextureName> <FrameLength>#</FrameLength> </Frame> </AnimationChain>
            <CoordinateType>Pixel</CoordinateType> </AnimationChainArraySave>)"}},
         false},
        {{{"a.achj", R"({"coordinateType": "Pixel",
            "animationChains": [{"name": "@", "frames": [{"textureName": "@.png", "frameLength": #}]}]})"}}},
        {{{"a.json", R"({"id": "a", "spritesheetPath": "@.png", "frameWidth": 8, "frameHeight": 8, "columns": 1,
            "animations": [{"name": "@", "loop": true, "frameRange": {"start": 0, "end": 0, "frameDuration": #}}]})"}}},
        {{{"a.json", R"({"bankId": "a",
            "animations": {"@": {"spritesheet": "@.png", "frameDuration": #}}})"}}},
        {{{"a.json", R"({"spritesheets": [{"id": "s", "path": "@.png"}],
            "animations": [{"name": "@", "spritesheetId": "s", "framerate": #}]})"}}},
        {{{"a.json", R"({"spritesheets": [{"id": "s", "path": "@.png"}],
            "sequences": [{"name": "@", "spritesheetId": "s", "frameCount": 1, "frameDuration": #}]})"}}},
        {{{"a.json", R"({"graphName": "a", "defaultState": "@",
            "states": [{"name": "@", "speed": #}]})"}}},
        {{{"Animation.json", R"({"AN": {"TL": {"L": [{"FR": [{"N": "@", "I": 0, "E": [{"SI": {"SN": "@"}}]}]}]}}})"},
          {"LIBRARY/@.json", R"({"L": [{"FR": [{"E": [{"ASI": {"N": "@", "MX": [#, 0, 0, 1, 0, 0]}}]}]}]})"},
          {"metadata.json", R"({"FRT": #})"},
          {"spritemap1.json", R"({"ATLAS": {"SPRITES": [{"SPRITE": {"name": "@", "x": #, "y": 0, "w": 8, "h": 8}}]},
            "meta": {"image": "@.png"}})"}}},
        {{{"a.json", R"({"frames": {"0": {"frame": {"x": 0, "y": 0, "w": 8, "h": 8}, "duration": #}},
            "meta": {"image": "@.png", "frameTags": [{"name": "@", "from": 0, "to": 0}]}})"}}},
        {{{"a.json", R"({"frames": {}, "meta": {"image": "@.png", "related_multi_packs": ["@.json"]}})"},
          {"@.json", R"({"frames": {"@_1.png": {"frame": {"x": #, "y": 0, "w": 8, "h": 8}}},
            "meta": {"image": "@.png"}})"}}},
        {{{"a.xml", R"(<TextureAtlas imagePath="@.png"> <!-- One frame. -->
            <SubTexture height='8' name="@0001" x="#" width = "8"/> </TextureAtlas>)"}},
         false},
        {{{"a.tres", R"([gd_resource type="SpriteFrames" format=3] ; One frame.
            [ext_resource type="Texture2D" path="@.tres" id="1"]
            [resource]
            animations = [{"frames": [ExtResource("1")], "name": &"@", "speed": #}])"},
          {"@.tres", R"([gd_resource type="AtlasTexture" format=3]
            [ext_resource type="Texture2D" path="@.png" id="1"]
            [resource]
            atlas = ExtResource("1"))"}},
         false},
        {{{"a.json", glide}}},
        {{{"animationTable.json", R"(["@"])"}, {"@.json", glide}}},
        {{{"scene/a.txt", "changeFigure:../@.png -id=@ -duration=#; One figure.\nsetAnimation:@ -target=@;"},
          {"animation/animationTable.json", R"(["@"])"},
          {"animation/@.json", glide}},
         false},
    };
    return samples;
}

std::string replace_all(std::string text, std::string_view old, std::string_view with) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += with.size()) {
        text.replace(at, old.size(), with);
    }
    return text;
}

std::string summary(const Asset& asset) {
    std::string text;
    for (const Clip& clip : asset.clips()) {
        for (const Frame& frame : asset.frames(clip)) {
            const Part& part = asset.parts(frame)[0];
            const auto& [texture, rect] = asset.region(part.region);
            text += concat(clip.name, " ", frame.duration.count(), " ", rect.x, " ", part.matrix.a, " ",
                           asset.texture(texture).size.width);
        }
    }
    return text;
}

std::string summary(const Tween& tween) { return concat(tween.sample({}, tween.duration())[Property::x]); }
std::string summary(const TweenTable& table) { return concat(table.at(0).name, " ", summary(table.at(0).tween)); }
std::string summary(const Graph& graph) { return concat(graph.default_state(), graph.definition().states.at(0).speed); }

std::string summary(const Scene& scene) {
    return concat(scene.actors.back().target, " ", scene.duration.count(), " ", summary(scene.actions.back().tween));
}

struct Saving {
    std::string name = "walk";
    std::string fraction = "12.5";
    std::function<std::string(std::string)> change = std::identity{};
    std::string folder = "game";
};

/// What the sample loads as from disk, followed by any messages.
std::string outcome(const TextSample& sample, const Saving& saving = {}) {
    const ScratchFolder scratch;
    const auto filled = [&](const std::string& text) {
        return replace_all(replace_all(text, "#", saving.fraction), "@", saving.name);
    };
    const auto path = [&](const std::string& file) {
        return concat(scratch.path(), "/", saving.folder, "/", filled(file));
    };
    EXPECT_TRUE(write_file(path("@.png"), png(96, 64)));
    for (const auto& [file, text] : sample.files) EXPECT_TRUE(write_file(path(file), saving.change(filled(text))));

    const Result<Document> document = load_document(path(sample.files[0].first));
    const auto summarise = [](const auto& content) { return summary(content); };
    return concat(document ? std::visit(summarise, document->content) : "", to_string(document.diagnostics()));
}

void expect_as_clean(const Saving& saving, bool json_only = false) {
    for (const TextSample& sample : text_samples()) {
        if (json_only && !sample.is_json) continue;
        EXPECT_EQ(outcome(sample, saving), replace_all(outcome(sample), "walk", saving.name)) << sample.files[0].second;
    }
}

auto replacing(const std::string& old, const std::string& with) {
    return [=](std::string text) { return replace_all(std::move(text), old, with); };
}

auto in_utf16(bool big_endian) {
    return [=](const std::string& text) { return utf16(utf8::utf8to16(text), big_endian); };
}

const std::string many_scripts = "pas léger шаг 歩く 🦊";

TEST(OrdinaryInput, TheCleanSamplesLoad) {
    std::vector<std::string> outcomes;
    for (const TextSample& sample : text_samples()) outcomes.push_back(outcome(sample));
    const std::string long_frame = "walk 8820000000 0 1 96";
    const std::string short_frame = "walk 56448000 0 1 96";
    const std::string moved_frame = "walk 29400000 12.5 1 96";
    EXPECT_THAT(outcomes, ::testing::ElementsAreArray<std::string>(
                              {long_frame, long_frame, long_frame, long_frame, short_frame, long_frame, "walk12.5",
                               "walk 56448000 12.5 12.5 96", "walk 8820000 0 1 96", moved_frame, moved_frame,
                               short_frame, "12.5", "walk 12.5", "walk 714420000 12.5"}));
}

TEST(OrdinaryInput, ByteOrderMarksAndUtf16) {
    expect_as_clean({.change = [](const std::string& text) { return concat("\xEF\xBB\xBF", text); }});
    expect_as_clean({.name = many_scripts, .change = in_utf16(false)});
    expect_as_clean({.name = many_scripts, .change = in_utf16(true)});
}

TEST(OrdinaryInput, LineEndsAndSpacing) {
    for (const char* line_end : {"\r\n", "\r", " \t\n\n\t"}) expect_as_clean({.change = replacing("\n", line_end)});
    expect_as_clean({.change = [](const std::string& text) { return concat("\r\n \n", text, "\n\n "); }});
    expect_as_clean({.change = replacing(" ", "")}, /*json_only=*/true);
    expect_as_clean({.change = replacing(":", "\n\t: ")}, /*json_only=*/true);
}

TEST(OrdinaryInput, KeysInAnotherOrder) {
    const auto reversed = [](const std::string& text) {
        const auto write = [&](const auto& self, detail::JsonValue value) -> std::string {
            const bool keyed = value.kind() == detail::JsonKind::object;
            if (!keyed && value.kind() != detail::JsonKind::array) return value.compact();
            std::string inside;
            for (const detail::JsonValue child : keyed ? value.members() : value.items()) {
                const std::string_view comma = inside.empty() ? "" : ",";
                inside = keyed ? concat("\"", child.key(), "\":", self(self, child), comma, inside)
                               : concat(inside, comma, self(self, child));
            }
            return keyed ? concat("{", inside, "}") : concat("[", inside, "]");
        };
        const auto document = detail::JsonDocument::parse(text, "", {});
        return write(write, detail::JsonValue{document});
    };
    expect_as_clean({.change = reversed}, /*json_only=*/true);
}

TEST(OrdinaryInput, NumberSpellings) {
    for (const char* fraction : {"12.500000", "1.25e1", "1.25E+01", "125e-1", "12.50000000000000000001"}) {
        expect_as_clean({.fraction = fraction});
    }
    expect_as_clean({.change = replacing(": 0,", ": 0.0,")}, /*json_only=*/true);
    expect_as_clean({.change = replacing(": 8,", ": 0.8e1,")}, /*json_only=*/true);
}

TEST(OrdinaryInput, ADecimalCommaIsRefused) {
    for (const TextSample& sample : text_samples()) {
        EXPECT_THAT(outcome(sample, {.fraction = "12,5"}), HasSubstr("error: ")) << sample.files[0].second;
    }
}

TEST(OrdinaryInput, NamesAndPathsInAnyScript) {
    expect_as_clean({.name = many_scripts, .folder = "Mes jeux (2)/Игра #1/ゲーム"});
    expect_as_clean({.name = "été", .change = replacing("é", "\\u00e9")}, /*json_only=*/true);
}

TEST(OrdinaryInput, AnotherEncodingIsNamed) {
    for (const TextSample& sample : text_samples()) {
        if (outcome(sample).find("walk") == std::string::npos) continue;
        EXPECT_THAT(outcome(sample, {.name = "été", .change = replacing("é", "\xE9")}), HasSubstr("UTF-8"))
            << sample.files[0].second;
    }
}

/// Gives the C and C++ libraries a decimal comma while it lives.
class GermanLocale {
public:
    // NOLINTBEGIN(concurrency-mt-unsafe): there is one thread.
    GermanLocale() {
        std::locale::global({std::locale::classic(), new Punctuation});
#ifdef KINEO_LOCALE_FOLDER
        setenv("LOCPATH", KINEO_LOCALE_FOLDER, 1);
        EXPECT_NE(std::setlocale(LC_ALL, "de_DE"), nullptr);
        EXPECT_EQ(std::to_string(0.5), "0,500000");
        unsetenv("LOCPATH");
#endif
    }
    // NOLINTEND(concurrency-mt-unsafe)
    GermanLocale(const GermanLocale&) = delete;
    GermanLocale& operator=(const GermanLocale&) = delete;
    ~GermanLocale() { std::locale::global(std::locale::classic()); }

private:
    struct Punctuation : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
        char do_thousands_sep() const override { return '.'; }
        std::string do_grouping() const override { return "\3"; }
    };
};

TEST(OrdinaryInput, TheLocaleChangesNoNumber) {
    const auto everything = [] {
        std::vector<std::string> texts;
        for (const TextSample& sample : text_samples()) texts.push_back(outcome(sample, {.fraction = "1.25e1"}));
        const achx::Document document{.chains = {{.frames = {{.length = 1234.5F, .red = 1234}}}}};
        for (const auto dialect : {achx::Dialect::xml, achx::Dialect::json}) {
            texts.push_back(*achx::to_text(document, dialect));
        }
        return texts;
    };
    const std::vector<std::string> usual = everything();
    const GermanLocale german;
    EXPECT_EQ(everything(), usual);
}

class OrdinaryMessages : public Loading {};

TEST_F(OrdinaryMessages, NameTheMistakeInJson) {
    EXPECT_THAT(messages("a.achj", "{\"a\": [1,\n]}"), ElementsAre(HasSubstr("a comma after the last item")));
    EXPECT_THAT(messages("a.achj", R"({"a": NaN})"), ElementsAre(HasSubstr(R"(invalid literal "NaN")")));
    EXPECT_THAT(messages("a.achj", R"({"a": none, "b": 1})"), ElementsAre(HasSubstr(R"(invalid literal "none")")));
    EXPECT_THAT(messages("a.achj", "{“a”: 1}"), ElementsAre(HasSubstr(R"(invalid literal "“a”")")));
}

TEST_F(OrdinaryMessages, NameUtf16ThatIsUnmarkedOrBroken) {
    for (const bool big_endian : {false, true}) {
        const std::u16string half_a_pair{u'"', 0xD800, u'"'};
        for (const std::string& text : {utf16(u"{}", big_endian).substr(2), utf16(half_a_pair, big_endian)}) {
            EXPECT_THAT(messages("a.achj", text), ElementsAre(HasSubstr("save it as UTF-8")));
        }
    }
}

TEST(OrdinaryInput, JsonChainsInUtf16AreSavedAsTheyWereUntilEdited) {
    const std::string bytes = utf16(u"{\"animationChains\": [{\"name\": \"\\\"/\"}]}\r\n", false);
    achx::Document document = *achx::load_bytes(bytes, "a.achj");
    EXPECT_EQ(*achx::to_text(document, achx::Dialect::json), bytes);
    document.chains.clear();
    const Result<std::string> edited = achx::to_text(document, achx::Dialect::json);
    EXPECT_EQ(to_string(edited.diagnostics()), "");
    EXPECT_THAT(*edited, ::testing::StartsWith("\xEF\xBB\xBF{\r\n"));
    EXPECT_THAT(*edited, ::testing::EndsWith("[]\r\n}\r\n"));
}

TEST(OrdinaryInput, ShortDecimalsReadAsAnyOtherNumber) {
    const auto read = [](std::string_view text) {
        const std::string bytes = concat("<a>", text, "</a>");
        float value = 0;
        const bool is_short = detail::read_short_decimal(detail::XmlDocument{bytes, "", {}}.root(), value);
        return is_short ? std::optional{value} : std::nullopt;
    };
    for (const char* text : {"0", "-7", ".5", "5.", "0.1", "0.333333343", "16777217", "99999999999999.9"}) {
        EXPECT_EQ(read(text), detail::parse_float(text)) << text;
    }
    EXPECT_TRUE(std::signbit(read("-0").value_or(0)));
    for (const char* text : {"", "-", ".", "1.2.3", "1e3", " 1", "1<!-- -->2", "1234567890123456"}) {
        EXPECT_EQ(read(text), std::nullopt) << text;
    }
}

}  // namespace
}  // namespace kineo::test
