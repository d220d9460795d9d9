#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <new>
#include <random>

#include "kineo/io/memory_files.hpp"
#include "kineo/kineo.hpp"

namespace kineo::test {
namespace {

std::string repeated(std::string_view text, std::size_t times) {
    std::string all;
    while (times-- > 0) all += text;
    return all;
}

std::string nested(std::string_view open, std::string_view close, std::size_t depth) {
    return repeated(open, depth) + repeated(close, depth);
}

class EachLimit : public testing::Test {
protected:
    EachLimit() {
        files.add("game/figure/sheet.png", *encode_png(Image{{8, 8}, white}));
        files.add("game/figure/spritemap1.png", *encode_png(Image{{8, 8}, white}));
        files.add("game/figure/spritemap1.json",
                  R"({"ATLAS": {"SPRITES": [{"SPRITE": {"name": "a", "x": 0, "y": 0, "w": 8, "h": 8}}]}})");
    }

    Result<Document> load_as(const std::string& name, const std::string& text, const Limits& limits = {}) {
        files.add("game/figure/" + name, text);
        return load_document("game/figure/" + name, {.files = &files, .limits = limits});
    }

    static void expect_over(const Diagnostics& diagnostics, std::size_t limit) {
        EXPECT_TRUE(diagnostics.has_errors());
        EXPECT_THAT(to_string(diagnostics), testing::ContainsRegex(R"(limit \w+=)" + std::to_string(limit)));
    }

    /// The file is refused with the limit at `low`, and loads with it at `high`.
    void expect_raisable(const std::string& name, const std::string& text, std::size_t Limits::* limit, std::size_t low,
                         std::size_t high) {
        SCOPED_TRACE(name);
        Limits limits;
        limits.*limit = low;
        expect_over(load_as(name, text, limits).diagnostics(), low);
        limits.*limit = high;
        const Result<Document> document = load_as(name, text, limits);
        EXPECT_TRUE(document) << to_string(document.diagnostics());
    }

    static std::string chains_nested(std::size_t depth) {
        return R"({"animationChains": [], "x": )" + nested("[", "]", depth) + "}";
    }
    static std::string xml_nested(std::size_t depth) {
        return "<AnimationChainArraySave>" + nested("<a>", "</a>", depth) + "</AnimationChainArraySave>";
    }
    static std::string rig_nested(std::size_t depth) {
        return R"({"AN": {"TL": {"L": []}}, "x": )" + nested("[", "]", depth) + "}";
    }
    static std::string godot_nested(std::size_t depth) {
        return "[gd_resource type=\"SpriteFrames\"]\n[resource]\nanimations = []\nx = " + nested("[", "]", depth);
    }
    static std::string bank_of(const std::string& frames) {
        return R"({"animations": {"a": {"spritesheet": "sheet.png", "frameCount": )" + frames + "}}}";
    }
    static std::string rig_of(const std::string& ticks) {
        return R"({"AN": {"TL": {"L": [{"FR": [{"I": 0, "DU": )" + ticks +
               R"(, "E": [{"ASI": {"N": "a"}}, {"ASI": {"N": "a"}}]}]}]}}})";
    }

    MemoryFiles files;
};

TEST_F(EachLimit, CanBeRaised) {
    expect_raisable("a.achj", chains_nested(1), &Limits::file_bytes, 20, 100);
    expect_raisable("a.achj", chains_nested(100), &Limits::nesting, 64, 128);
    expect_raisable("Animation.json", rig_nested(100), &Limits::nesting, 64, 128);
    expect_raisable("Animation.json", rig_nested(2000), &Limits::nesting, 1500, 2500);
    expect_raisable("a.achx", xml_nested(100), &Limits::nesting, 100, 101);
    expect_raisable("a.tres", godot_nested(100), &Limits::nesting, 64, 128);
    expect_raisable("a.json", bank_of("50"), &Limits::frames, 49, 50);
    expect_raisable("Animation.json", rig_of("50"), &Limits::parts, 99, 100);
    expect_raisable("Animation.json", rig_of("50"), &Limits::visits, 10, 1000);
    expect_raisable("a.png", *encode_png(Image{{8, 8}}), &Limits::image_pixels, 63, 64);
    const std::string script = "changeFigure:sheet.png -id=a;\n" +
                               repeated("setTransform:{\"alpha\":0} -target=a -duration=9 -parallel -next;\n", 5);
    expect_raisable("a.txt", script, &Limits::parallel_tweens, 4, 5);
    files.add("game/figure/LIBRARY/a/b/c.json", "{}");
    expect_raisable("Animation.json", rig_of("1"), &Limits::folders, 2, 3);
}

TEST_F(EachLimit, RefusesNestingThatWouldOverflowTheStack) {
    constexpr std::size_t depth = 100'000;
    expect_over(load_as("a.achj", chains_nested(depth)).diagnostics(), 64);
    expect_over(load_as("Animation.json", rig_nested(depth)).diagnostics(), 64);
    expect_over(load_as("a.achx", xml_nested(depth)).diagnostics(), 64);
    expect_over(load_as("a.tres", godot_nested(depth)).diagnostics(), 64);
    expect_over(load_as("a.txt", "changeBg:a -transform=" + nested("[", "]", depth) + ";").diagnostics(), 64);
}

TEST_F(EachLimit, RefusesXmlEntitiesButNotADoctype) {
    const std::string chains = xml_nested(0);
    EXPECT_TRUE(load_as("a.achx", "<!DOCTYPE a>" + chains));
    EXPECT_EQ(
        to_string(load_as("a.achx", R"(<!DOCTYPE a [<!ENTITY b "ha"><!ENTITY c "&b;&b;">]>)" + chains).diagnostics()),
        "game/figure/a.achx:1: error: the file declares XML entities, which are not expanded\n");
}

TEST_F(EachLimit, RefusesHugeCountsBeforeMakingAnything) {
    expect_over(load_as("a.json", bank_of("2000000000")).diagnostics(), Limits{}.frames);
    expect_over(load_as("Animation.json", rig_of("2000000000")).diagnostics(), Limits{}.frames);
}

TEST_F(EachLimit, APngIsNotInflatedFarBeyondItsPixels) {
    Image noise{{4, 8000}};
    std::minstd_rand random;
    for (Color& pixel : noise.pixels())
        pixel = {static_cast<std::uint8_t>(random()), static_cast<std::uint8_t>(random()),
                 static_cast<std::uint8_t>(random()), static_cast<std::uint8_t>(random())};
    std::string png = *encode_png(noise);
    EXPECT_TRUE(decode_image(png, "a.png"));

    constexpr std::size_t header_bytes = 33;
    png.replace(0, header_bytes, *encode_png(Image{{4, 1}}), 0, header_bytes);
    EXPECT_THAT(to_string(decode_image(png, "a.png").diagnostics()),
                testing::HasSubstr("far more data than its pixels need"));
}

TEST_F(EachLimit, ANineSliceOfMillionsOfTilesIsStretched) {
    const Asset asset = *load("game/figure/sheet.png", {.files = &files});
    DrawList list;
    list.add({asset, ClipId{0}, 0}, {.layout = {.size = Vec2{1e5F, 1e5F}, .nine_slice = NineSlice{.tile = true}}});
    EXPECT_EQ(list.quad_count(), 9U);
}

TEST_F(EachLimit, AFigureIsLoadedOnceHoweverItIsSpelled) {
    const Result<Document> document = load_as("a.txt", "changeFigure:sheet.png -id=a;\nchangeFigure:SHEET.png -id=b;");
    ASSERT_TRUE(document);
    const std::vector<Actor>& actors = std::get<Scene>(document->content).actors;
    EXPECT_TRUE(actors.back().asset);
    EXPECT_EQ(actors.back().asset, actors[actors.size() - 2].asset);
}

TEST_F(EachLimit, RunningOutOfMemoryIsAnErrorAndNoException) {
    const LoadOptions options{.files = &files,
                              .texture_size = [](std::string_view) -> Size { throw std::bad_alloc{}; }};
    const Result<Asset> asset = load_bytes(bank_of("1"), "a.json", options);
    EXPECT_EQ(to_string(asset.diagnostics()), "a.json: error: there is not enough memory\n");
}

}  // namespace
}  // namespace kineo::test
