#include "support/loading.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Cocos : public Loading {
protected:
    static std::string key(const std::string& name, const std::string& value) {
        return "<key>" + name + "</key>" + (value.starts_with('<') ? value : "<string>" + value + "</string>");
    }
    static std::string dict(const std::string& members) { return "<dict>" + members + "</dict>"; }
    static std::string plist(const std::string& members) {
        return "<?xml version=\"1.0\"?>\n<!DOCTYPE plist PUBLIC \"-//Apple//DTD PLIST 1.0//EN\" \"a.dtd\">\n<plist>" +
               dict(members) + "</plist>";
    }
    static std::string sheet(const std::string& frames, int format, const std::string& metadata = "") {
        return plist(key("frames", dict(frames)) +
                     key("metadata", dict(key("format", "<integer>" + std::to_string(format) + "</integer>") +
                                          key("textureFileName", "sheet.png") + metadata)));
    }
    static std::string frame(const std::string& name, const std::string& rect, const std::string& more = "") {
        return key(name, dict(key("textureRect", rect) + more));
    }
};

TEST_F(Cocos, EachFormatPlacesATrimmedFrame) {
    // 10 × 6 of a frame of 20 × 16, moved 2 to the right of the middle and 1 up.
    const std::string oldest = key("x", "<integer>3</integer>") + key("y", "4") + key("width", "10") +
                               key("height", "6") + key("offsetX", "<real>2</real>") + key("offsetY", "1") +
                               key("originalWidth", "-20") + key("originalHeight", "16");
    const std::string middle =
        key("frame", "{{3, 4}, {10, 6}}") + key("offset", "{2,1}") + key("sourceSize", "{20,16}");
    const std::string newest = key("textureRect", "{{3,4},{10,6}}") + key("spriteSize", "{10,6}") +
                               key("spriteOffset", "{2,1}") + key("spriteSourceSize", "{20,16}");
    for (const std::string& text : {plist(key("frames", dict(key("a.png", dict(oldest))))),
                                    sheet(key("a.png", dict(middle)), 1), sheet(key("a.png", dict(newest)), 3)}) {
        const Asset asset = load_clean("sheet.plist", text);
        EXPECT_THAT(rects(asset, "a"), ElementsAre(Rect{3, 4, 10, 6}));
        EXPECT_THAT(quads(asset, "a"), ElementsAre(box(7, 4, 17, 10)));
        EXPECT_EQ(asset.clips()[0].box, (Rect{0, 0, 20, 16}));
    }
    for (const std::string& members : {middle + key("rotated", "<true/>"), newest + key("textureRotated", "<true/>")}) {
        const Asset asset = load_clean("sheet.plist", sheet(key("a.png", dict(members)), 2));
        EXPECT_THAT(rects(asset, "a"), ElementsAre(Rect{3, 4, 6, 10}));
        EXPECT_THAT(quads(asset, "a"), ElementsAre(Quad{{{7, 10}, {7, 4}, {17, 4}, {17, 10}}}));
    }
}

TEST_F(Cocos, ClipsComeFromNamesAndAliases) {
    const std::string aliases = key("aliases", "<array><string>run_3.png</string></array>");
    const Asset asset = load_clean(
        "a.plist", sheet(frame("run_10.png", "{{8,0},{4,4}}") + frame("run_1.png", "{{0,0},{4,4}}", aliases) +
                             frame("run_2.png", "{{4,0},{4,4}}"),
                         3, key("premultiplyAlpha", "<true/>")));
    EXPECT_THAT(rects(asset, "run"),
                ElementsAre(Rect{0, 0, 4, 4}, Rect{4, 0, 4, 4}, Rect{0, 0, 4, 4}, Rect{8, 0, 4, 4}));
    EXPECT_TRUE(asset.find_region("run_3.png"));
    EXPECT_EQ(asset.textures()[0].premultiplied, Premultiplied::yes);
}

TEST_F(Cocos, AnAnchorIsTheOriginAndCountsFromTheBottom) {
    const Asset asset = load_clean("a.plist", sheet(frame("a", "{{0,0},{8,4}}", key("anchor", "{0.5,0.25}")), 3));
    EXPECT_THAT(quads(asset, "a"), ElementsAre(box(-4, -3, 4, 1)));
}

TEST_F(Cocos, PolygonsAreReadOnlyIfTheirRectanglesAreApart) {
    const auto with = [&](const std::string& rect) {
        return messages("a.plist", sheet(frame("a", "{{4,4},{8,8}}", key("triangles", "0 1 2")) + frame("b", rect) +
                                             frame("c", "{{4,4},{8,8}}"),
                                         3));
    };
    for (const char* apart : {"{{12,4},{8,8}}", "{{6,12},{8,8}}", "{{0,0},{30,4}}"})
        EXPECT_THAT(with(apart), ElementsAre());
    for (const char* over : {"{{11,11},{8,8}}", "{{6,6},{2,2}}", "{{0,6},{30,2}}", "{{4,4},{9,8}}"})
        EXPECT_THAT(with(over), ElementsAre(HasSubstr("error: its sprites are packed as polygons")));
}

TEST_F(Cocos, ErrorsNameTheFrame) {
    const auto errors = [&](const std::string& frames) { return messages("a.plist", sheet(frames, 3)); };
    EXPECT_THAT(errors("\n" + frame("a", "{{0,0},{4}}")),
                ElementsAre(R"(a.plist:4: error: frame "a": textureRect "{{0,0},{4}}" is not {{x,y},{width,height}})"));
    EXPECT_THAT(errors(key("a", "<dict/>")), ElementsAre(HasSubstr("it has no textureRect")));
    EXPECT_THAT(errors(frame("a", "{{0,0},{-4,4}}")), ElementsAre(HasSubstr("it has a negative size")));
    EXPECT_THAT(errors(frame("a", "{{0,0},{4,4}}", key("textureRotated", "maybe"))),
                ElementsAre(HasSubstr(R"(error: frame "a": textureRotated "maybe" is not <true/>)")));
    EXPECT_THAT(messages("a.plist", sheet("", 4)), ElementsAre(HasSubstr("format 4 is not one of 0 to 3")));
    const std::string whole = sheet(frame("a", "{{0,0},{4,4}}") + frame("b", "{{0,0},{4,4}}"), 3);
    EXPECT_THAT(messages("a.plist", whole.substr(0, whole.size() - 30)), ElementsAre(HasSubstr("XML")));
    options.limits.frames = 1;
    EXPECT_THAT(messages("a.plist", whole), ElementsAre(HasSubstr("the limit frames=1")));
}

TEST_F(Cocos, WhatIsIgnoredIsAWarning) {
    EXPECT_THAT(
        messages("a.plist", sheet(frame("a", "{{0,0},{4,4}}", key("spriteOffset", "left") + key("ancor", "{0,0}")), 3)),
        ElementsAre(HasSubstr(R"(did you mean "anchor"?)"),
                    HasSubstr(R"(warning: frame "a": spriteOffset "left" is not {x,y}, and is ignored)")));
    EXPECT_THAT(messages("a.plist", sheet("", 3)), ElementsAre(HasSubstr("warning: there is no frame")));
}

TEST_F(Cocos, OtherListsAreOfUnknownFormatButABinarySheetIsAnError) {
    for (const std::string& text : {plist(key("maxParticles", "<real>50</real>") + key("textureFileName", "sheet.png")),
                                    std::string{"bplist00\xD1\1\2_\x10\x0F"
                                                "CFBundleVersion"}}) {
        const Result<Asset> asset = load_text("a.plist", text);
        EXPECT_THAT(lines(asset), ElementsAre(HasSubstr("not a sprite sheet")));
        EXPECT_EQ(asset.diagnostics()[0].cause, Cause::unknown_format);
    }
    const Result<Asset> binary = load_text("a.plist", "bplist00\xD2\1\2\3\4VframesXmetadata\xD0\xD0");
    EXPECT_THAT(lines(binary), ElementsAre(HasSubstr("binary property list; save it as XML")));
    EXPECT_EQ(binary.diagnostics()[0].cause, Cause::bad_data);
}

}  // namespace
}  // namespace kineo::test
