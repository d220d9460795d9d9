// The sidecar as a file: reading, writing, and its schema.
#include <gmock/gmock.h>

#include <map>

#include "formats/sidecar/sidecar.hpp"
#include "parse/json_builder.hpp"

namespace kineo {
namespace {

using detail::JsonBuilder;
using detail::JsonDocument;
using detail::JsonValue;
using testing::ElementsAre;
using testing::HasSubstr;

std::string first_version_text() { return *read_file(KINEO_SOURCE "/tests/load/data/version-1.kineo.json"); }

std::string sidecar_messages(std::string_view text) {
    return to_string(load_sidecar_bytes(text, "a.kineo.json").diagnostics());
}

TEST(SidecarFile, TheFirstVersionIsReadAndWrittenBackByteForByte) {
    const Result<Sidecar> sidecar = load_sidecar_bytes(first_version_text(), "a.kineo.json");
    ASSERT_EQ(to_string(sidecar.diagnostics()), "");
    EXPECT_EQ(sidecar->origin, Origin::fraction(33.3F / 100, 1));
    EXPECT_THAT(sidecar->clips[0].cells, ElementsAre(0, 1, 2, 1));
    EXPECT_EQ(sidecar->clips[1].events[0].event, (FrameEvent{"hit", R"({"damage":2})"}));
    EXPECT_EQ(sidecar->clips[1].points[0].frames, (Range{0, 2}));
    EXPECT_EQ(sidecar->to_text(), first_version_text());
}

TEST(SidecarFile, SavingKeepsMisspeltKeysAndComments) {
    const Sidecar sidecar = *load_sidecar_bytes(R"({"orign": [1, 2], /* one */ "graph": "a//b" // two
        })",
                                                "a.kineo.json");
    EXPECT_EQ(sidecar.to_text(),
              "/* one */\n// two\n{\n  \"orign\": [1,2],\n  \"version\": 1,\n  \"graph\": \"a//b\"\n}\n");
}

TEST(SidecarFile, NamesAndPayloadsStayText) {
    const std::string awkward = "\"}\n\\";
    const Sidecar made{
        .clips = {{.name = awkward, .events = {{.event = {awkward, awkward}, .is_payload_json = true}}}}};
    const Result<Sidecar> read = load_sidecar_bytes(made.to_text(), "a.kineo.json");
    ASSERT_TRUE(read);
    EXPECT_EQ(read->clips[0].name, awkward);
    EXPECT_EQ(read->clips[0].events[0].event, (FrameEvent{awkward, awkward}));
}

TEST(SidecarFile, MistakesAreReportedWithTheirPlace) {
    const std::map<std::string, std::string> mistakes{
        {R"({"clips": {"a": {"lop": true}}})",
         R"(a.kineo.json: warning: $.clips.a.lop: the unknown key "lop" is ignored; did you mean "loop"?)"},
        {R"({"points": [{"name": "hat", "at": [0, 0]}], "clips": {"a": {"points": [{"name": "Hat ", "at": [0, 0]}]}}})",
         R"(warning: $.clips.a.points[0].name: "Hat " and "hat" are different names)"},
        {R"({"version": 2})", "error: $.version: this sidecar needs a later kineo"},
        {R"({"origin": "feet"})", "error: $.origin: origin must be [x, y], a fraction"},
        {R"({"shapes": [{"name": "a", "rect": [1, 2, 3]}]})", "$.shapes[0].rect: this must be [x, y, width, height]"},
        {R"({"shapes": [{"name": "a", "circle": [1, 2, -3]}]})", "error: $.shapes[0].circle[2]"},
        {R"({"shapes": [{"name": "a"}]})", "exactly one of"},
        {R"({"points": [{"name": "a", "at": [0, 0], "frames": "5-2"}]})", "a rising range"},
        {R"({"clips": {"a": {"cells": [0]}}})", "cells need a grid"},
        {R"({"clips": {"a": {}, "a": {}}})", "given twice"},
        {R"({"load": {"grid": [1, 1]}, "clips": {"a": {"cells": "0-2000000000"}}})", "within the limit"},
        {"{\n\"origin\": [1, 2],\n}", "a.kineo.json:3: error: not valid JSON"}};
    for (const auto& [text, message] : mistakes) EXPECT_THAT(sidecar_messages(text), HasSubstr(message));
}

TEST(SidecarFile, OriginsAndCellsAsText) {
    EXPECT_EQ(parse_origin("-4, 2.5"), Origin::pixels(-4, 2.5F));
    EXPECT_EQ(parse_origin("25%,100%"), Origin::fraction(0.25F, 1));
    EXPECT_EQ(parse_origin("center-right"), Origin::fraction(1, 0.5F));
    for (const char* text : {"", "4", "4,50%", "50%,4", "1,2,3", "nan,0"}) EXPECT_FALSE(parse_origin(text)) << text;
    EXPECT_EQ(parse_cells("0-2, 8,7-5"), (std::vector{0, 1, 2, 8, 7, 6, 5}));
    for (const char* text : {"", "1,", "-1", "1--2", "1-2-3", "a"}) EXPECT_FALSE(parse_cells(text)) << text;
    EXPECT_TRUE(parse_cells("0-2,5", {.frames = 4}));
    EXPECT_FALSE(parse_cells("0-2,5", {.frames = 3}));
}

class SidecarSchema : public testing::Test {
protected:
    /// One kind of object: its schema, the keys that the reader knows, and the steps to one in the kept file.
    struct Kind {
        JsonValue schema;
        std::span<const std::string_view> keys;
        std::vector<std::string_view> steps;
    };

    [[nodiscard]] std::vector<Kind> kinds() const {
        using namespace detail::sidecar;
        const JsonValue named = root["definitions"];
        return {{root, top_keys, {}},
                {named["load"], load_keys, {"load"}},
                {named["clip"], clip_keys, {"clips", "walk"}},
                {named["event"], event_keys, {"clips", "swing", "events", ""}},
                {named["shape"], shape_keys, {"shapes", ""}},
                {named["point"], point_keys, {"points", ""}}};
    }

    /// What the reader says of the kept file when one member has another value. Null removes the member.
    static std::string messages_with(const Kind& kind, std::string_view key, const JsonBuilder& value) {
        const JsonDocument file = JsonDocument::parse(first_version_text(), {}, {});
        JsonBuilder json = JsonBuilder::copy_of(JsonValue{file});
        JsonBuilder* object = &json;
        for (const std::string_view step : kind.steps) object = &(*object)[step];  // "" finds an array's first item.
        (*object)[key] = value;
        return sidecar_messages(json.to_text());
    }

    /// Whether the schema allows a value of this JSON type.
    [[nodiscard]] bool allows(JsonValue schema, std::string_view type) const {
        if (const std::string_view name = schema["$ref"].string(); !name.empty())
            return allows(root["definitions"][name.substr(name.rfind('/') + 1)], type);
        if (const JsonValue choices = schema["anyOf"])
            return std::ranges::any_of(choices.items(), [&](JsonValue choice) { return allows(choice, type); });
        const std::string_view stated = schema["enum"] ? "string" : schema["type"].string(type);
        return stated == type || (stated == "number" && type == "integer");
    }

    JsonDocument document = JsonDocument::parse(*read_file(KINEO_SOURCE "/docs/reference/sidecar.schema.json"), {}, {});
    JsonValue root{document};
};

TEST_F(SidecarSchema, HasTheReadersKeysAndRequiresTheSameOnes) {
    for (const Kind& kind : kinds()) {
        std::vector<std::string_view> keys;
        for (const JsonValue property : kind.schema["properties"].members()) keys.push_back(property.key());
        EXPECT_THAT(keys, testing::UnorderedElementsAreArray(kind.keys));
        for (const std::string_view key : keys) {
            const bool reader_requires = messages_with(kind, key, {}).find("is missing") != std::string::npos;
            const auto is_key = [&](JsonValue name) { return name.string() == key; };
            EXPECT_EQ(std::ranges::any_of(kind.schema["required"].items(), is_key), reader_requires) << key;
        }
    }
}

TEST_F(SidecarSchema, RefusesOnlyTypesThatTheReaderRefuses) {
    const std::map<std::string_view, JsonBuilder> values{{"boolean", true},
                                                         {"integer", 1},
                                                         {"number", 1.5},
                                                         {"string", "1"},
                                                         {"array", JsonBuilder::array()},
                                                         {"object", JsonBuilder{{"_", 1}}}};
    for (const Kind& kind : kinds()) {
        for (const JsonValue property : kind.schema["properties"].members()) {
            for (const auto& [type, value] : values) {
                const bool is_refused = messages_with(kind, property.key(), value).find("error") != std::string::npos;
                // These values are valid for every key that takes their type.
                const bool is_plain = type == "boolean" || type == "integer" || type == "number";
                const bool is_allowed = allows(property, type);
                EXPECT_TRUE(is_allowed ? !is_plain || !is_refused : is_refused) << property.key() << ": " << type;
            }
        }
    }
}

TEST_F(SidecarSchema, NamesTheReadersOriginsAndVersion) {
    const std::vector<JsonValue> names = root["properties"]["origin"]["anyOf"].items()[1]["enum"].items();
    EXPECT_EQ(names.size(), 9);
    for (const JsonValue name : names) EXPECT_TRUE(parse_origin(name.string())) << name.string();
    EXPECT_EQ(root["properties"]["version"]["maximum"].integer(0), detail::sidecar::version);
}

}  // namespace
}  // namespace kineo
