#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "kineo/model/pose.hpp"
#include "model/authored.hpp"
#include "support/assets.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(Time, AFloatMeansTheRoundValueWithinItsPrecision) {
    EXPECT_EQ(from_seconds(0.100000001F), 100ms);
    EXPECT_EQ(from_seconds(100.11F), 100110ms);
    EXPECT_EQ(from_seconds(0.0167F), 16700us);
    EXPECT_EQ(from_seconds(static_cast<double>(0.1F)), 100ms);
    for (const int fps : {7, 12, 24, 25, 30, 48, 50, 60, 90, 120, 144}) {
        EXPECT_EQ(from_seconds(1 / static_cast<float>(fps)) * fps, 1s) << fps;
        EXPECT_EQ(from_seconds(1.0 / fps) * fps, 1s) << fps;
    }
}

TEST(Time, AnyChronoDurationConverts) {
    EXPECT_EQ(Duration{16ms}.flicks().count(), 11'289'600);
    EXPECT_EQ(Duration{16'666'667ns}.flicks().count(), 11'760'000);
    EXPECT_EQ((Duration{std::chrono::duration<float, std::milli>{100}}.flicks()), 100ms);
    EXPECT_EQ(Duration{-2h}.flicks(), -7200s);
}

TEST(Time, NonsenseIsHarmless) {
    const Flicks longest = std::chrono::days{200 * 365};
    EXPECT_EQ(from_seconds(not_a_number), 0s);
    EXPECT_EQ(from_seconds(std::numeric_limits<double>::infinity()), longest);
    EXPECT_EQ(from_seconds(-1e30F), -longest);
    EXPECT_EQ(Duration{std::chrono::hours::max()}.flicks(), longest);
}

TEST(Geometry, TheRightFactorActsFirst) {
    const Affine matrix = Affine::translation({10, 20}) * Affine::scaling({2, 4});
    EXPECT_EQ((matrix * Vec2{1, 1}), (Vec2{12, 24}));
    EXPECT_EQ((*matrix.inverse() * Vec2{12, 24}), (Vec2{1, 1}));
    EXPECT_FALSE(Affine::scaling({0, 1}).inverse());

    const Vec2 turned = Transform{{5, 0}, std::acos(0.0F), {2, 1}}.matrix() * Vec2{1, 0};
    EXPECT_NEAR(turned.x, 5, 1e-6);
    EXPECT_NEAR(turned.y, 2, 1e-6);
}

TEST(Geometry, RectanglesUniteAndIntersect) {
    EXPECT_EQ(unite({0, 0, 2, 2}, {5, -1, 1, 1}), (Rect{0, -1, 6, 3}));
    EXPECT_EQ(unite({}, {5, 5, 1, 1}), (Rect{5, 5, 1, 1}));
    EXPECT_EQ(intersect({0, 0, 4, 4}, {3, 1, 9, 1}), (Rect{3, 1, 1, 1}));
    EXPECT_TRUE(intersect({0, 0, 4, 4}, {4, 0, 4, 4}).empty());
}

TEST(Color, ParsesHexAndBlendNames) {
    EXPECT_EQ(Color::parse("#10a0Ff"), (Color{16, 160, 255, 255}));
    EXPECT_EQ(Color::parse("#01020304"), (Color{1, 2, 3, 4}));
    for (const char* bad : {"", "#12345", "10a0ff0", "#10a0fg", "#-0a0ff"}) EXPECT_FALSE(Color::parse(bad)) << bad;
    EXPECT_EQ(parse_blend("hardlight"), Blend::hardlight);
    EXPECT_EQ(to_string(Blend::difference), "difference");
    EXPECT_FALSE(parse_blend("Add"));
}

TEST(Diagnostics, ReadAsACompilersDoAndStayBounded) {
    Diagnostics found;
    found.warning({"a.json", 0, "$.x"}, "odd");
    found.error({"b.achx", 41}, "wrong");
    EXPECT_EQ(to_string(found), "a.json: warning: $.x: odd\nb.achx:41: error: wrong\n");

    Diagnostics flood;
    for (int i = 0; i < 5000; ++i) flood.warning({}, "again");
    flood.error({}, "the one that matters");
    EXPECT_EQ(flood.size(), 202);
    EXPECT_EQ(flood[200].message, "more warnings follow");
    EXPECT_FALSE((Result<int>{1, flood}));
}

AssetBuilder rig() {
    AssetBuilder builder{.name = "rig", .place = {"rig.file"}};
    const RegionId region = builder.add_region(builder.add_texture({"sheet.png", {32, 32}}), {8, 0, 4, 6});
    const PartDraft plain{region, Affine::translation({1, 2})};
    const PartDraft glowing{region, {}, {{.add = {0.5F, 0, 0, 0}}, Blend::add}};
    FrameDraft frame = timed(100ms, "s");
    frame.parts = {plain, glowing, plain};
    frame.groups = {{.parts = {1, 2}, .mask_parts = {plain}}, {.parts = {1, 1}, .filters = {BlurFilter{{3, 5}, 2}}}};
    frame.shapes = {{"hit", ShapeKind::circle, {1, 1}, {3, 3}}};
    frame.points = {{"hand", Affine::translation({7, 8})}};
    builder.clips = {{.name = "wave", .loop = false, .speed = 1.5, .next = "rest", .frames = {frame, frame}},
                     {.name = "rest", .frames = {timed(1s)}}};
    return builder;
}

void expect_is_the_rig(const Asset& asset) {
    const Clip& wave = asset.clip(asset.find("wave"));
    EXPECT_EQ(wave.duration, 200ms);
    EXPECT_EQ(wave.speed, 1.5);
    EXPECT_EQ(wave.next, asset.find("rest"));
    const Frame& frame = asset.frames(wave)[1];
    EXPECT_EQ(frame.start, 100ms);
    ASSERT_EQ(asset.parts(frame).size(), 3);
    EXPECT_EQ(asset.quad(asset.parts(frame)[0]), (Quad{{{1, 2}, {5, 2}, {5, 8}, {1, 8}}}));
    EXPECT_EQ(asset.paint(asset.parts(frame)[1].paint).blend, Blend::add);
    EXPECT_EQ(asset.events(frame)[0].payload, "payload of s");
    EXPECT_EQ(asset.shapes(frame)[0].name, "hit");
    EXPECT_EQ(asset.points(frame)[0].matrix.ty, 8);
    const auto groups = asset.groups(asset.drawing(frame));
    ASSERT_EQ(groups.size(), 2);
    EXPECT_EQ(asset.parts(groups[0].mask).size(), 1);
    EXPECT_EQ(asset.filters(groups[1])[0], (Filter{BlurFilter{{3, 5}, 2}}));
}

TEST(AssetBuilder, BuildsAndTurnsBackToEdit) {
    const Asset asset = built(rig());
    expect_is_the_rig(asset);

    AssetBuilder edited = AssetBuilder::from(asset);
    expect_is_the_rig(built(edited));
    edited.clips[0].frames[0].parts[0].matrix.tx = 50;
    EXPECT_EQ(Pose(built(edited), "wave", 0).parts()[0].matrix.tx, 50);
    EXPECT_EQ(Pose(asset, "wave", 0).parts()[0].matrix.tx, 1);
}

TEST(AssetBuilder, EqualFramesShareTheirParts) {
    const Asset asset = built(rig());
    const auto frames = asset.frames(asset.clips()[0]);
    EXPECT_EQ(asset.drawing(frames[0]), asset.drawing(frames[1]));
}

TEST(AssetBuilder, RefusesWhatWouldBeUnsafe) {
    const auto refusal = [](auto spoil, const Limits& limits = {}) {
        AssetBuilder builder = rig();
        spoil(builder, builder.clips[0].frames[1]);
        const Result<Asset> asset = builder.build(limits);
        return asset ? "accepted" : to_string(asset.diagnostics());
    };
    EXPECT_EQ(refusal([](auto&, auto& frame) { frame.duration = -1s; }),
              "rig.file: error: clip \"wave\", frame 1: duration -1 s is negative\n");
    EXPECT_THAT(refusal([](auto&, auto& frame) { frame.duration = Flicks::max(); }), HasSubstr("30 days"));
    EXPECT_THAT(refusal([](auto&, auto& frame) { frame.parts[0].region = RegionId{9}; }), HasSubstr("no region 9"));
    EXPECT_THAT(refusal([](auto&, auto& frame) { frame.parts[0].matrix.c = not_a_number; }), HasSubstr("out of range"));
    EXPECT_THAT(refusal([](auto&, auto& frame) { frame.shapes[0].center.x = not_a_number; }), HasSubstr("\"hit\""));
    EXPECT_THAT(refusal([](auto&, auto& frame) { frame.groups[1].parts = {2, 2}; }), HasSubstr("does not nest"));
    EXPECT_THAT(refusal([](auto& all, auto&) { all.regions[0].texture = TextureId{3}; }), HasSubstr("has no texture"));
    EXPECT_THAT(refusal([](auto& all, auto&) { all.clips[1].speed = not_a_number; }), HasSubstr("not finite"));
    EXPECT_THAT(refusal([](auto&, auto&) {}, {.frames = 2}), HasSubstr("3 frames are more than the limit frames=2"));
    EXPECT_THAT(refusal([](auto&, auto&) {}, {.parts = 7}), HasSubstr("8 parts"));
    EXPECT_THAT(refusal([](auto&, auto&) {}, {.nesting = 1}), HasSubstr("nest deeper"));
}

TEST(AssetBuilder, RefusesNegativeSizes) {
    const auto with_size = [](auto resize, Vec2 size) {
        AssetBuilder builder = rig();
        resize(builder, builder.clips[0].frames[1], size);
        const Result<Asset> asset = builder.build();
        return asset ? "accepted" : to_string(asset.diagnostics());
    };
    const auto refusal = [&](auto resize) {
        EXPECT_EQ(with_size(resize, {0, 0}), "accepted");
        EXPECT_NE(with_size(resize, {2, -3}), "accepted");
        return with_size(resize, {-2, 3});
    };
    const auto outline = [](Vec2 from, Vec2 to) {
        const KeyframeCurve<Vec2> half_sizes{{0s, 1s}, {{}, {}}, {from, to}};
        return std::make_shared<const Motion>(Motion{.end = 1s, .shapes = {{.outline = half_sizes}}});
    };
    const auto rect = [](Vec2 size) { return Rect{0, 0, size.x, size.y}; };
    const auto whole = [](Vec2 size) { return Size{static_cast<int>(size.x), static_cast<int>(size.y)}; };

    EXPECT_EQ(refusal([](auto&, auto& frame, Vec2 size) { frame.shapes[0].half_size = size; }),
              "rig.file: error: clip \"wave\", frame 1: shape \"hit\": the half size -2x3 is negative\n");
    EXPECT_THAT(refusal([&](auto&, auto& frame, Vec2 size) { frame.motion = outline(size, {}); }), HasSubstr("curve"));
    EXPECT_THAT(refusal([&](auto&, auto& frame, Vec2 size) { frame.motion = outline({}, size); }), HasSubstr("curve"));
    EXPECT_THAT(refusal([&](auto& all, auto&, Vec2 size) { all.clips[0].box = rect(size); }), HasSubstr("box -2x3"));
    EXPECT_THAT(refusal([&](auto& all, auto&, Vec2 size) { all.anchor = RigAnchor{"wave", rect(size)}; }),
                HasSubstr("anchor box -2x3"));
    EXPECT_THAT(refusal([&](auto& all, auto&, Vec2 size) { all.regions[0].rect = rect(size); }), HasSubstr("-2x3"));
    EXPECT_THAT(refusal([&](auto& all, auto&, Vec2 size) { all.textures[0].size = whole(size); }),
                HasSubstr("\"sheet.png\": the size -2x3"));
    EXPECT_THAT(refusal([](auto&, auto& frame, Vec2 size) { frame.borders = Borders{size.x, size.y}; }),
                HasSubstr("border"));
    EXPECT_THAT(refusal([](auto&, auto& frame, Vec2 size) { frame.groups[1].filters = {BlurFilter{size}}; }),
                HasSubstr("filter"));
    EXPECT_THAT(refusal([](auto&, auto& frame, Vec2 size) { frame.groups[1].filters = {ShadowFilter{{size}}}; }),
                HasSubstr("filter"));
}

TEST(AssetBuilder, WarnsOfWhatItRepairs) {
    AssetBuilder builder = rig();
    builder.clips[0].next = "gone";
    builder.regions[0].rect.x = 30;
    const Result<Asset> asset = builder.build();
    ASSERT_TRUE(asset);
    EXPECT_EQ(asset->clips()[0].next, ClipId::none);
    ASSERT_EQ(asset.diagnostics().size(), 2);
    EXPECT_THAT(asset.diagnostics()[0].message, HasSubstr("\"gone\" not found"));
    EXPECT_THAT(asset.diagnostics()[1].message, HasSubstr("leaves \"sheet.png\", which is 32x32"));
}

TEST(Asset, FindsTheFirstClipOfAName) {
    // The last two names have the same hash.
    const Asset asset = asset_of({{"twin"}, {"twin"}, {"costarring"}, {"liquid"}});
    EXPECT_EQ(asset.find("twin"), ClipId{0});
    EXPECT_EQ(asset.find("liquid"), ClipId{3});
    EXPECT_EQ(asset.find("Twin"), ClipId::none);
    EXPECT_EQ(asset.find(ClipId{4}), ClipId::none);
}

TEST(Asset, KeepsTheSameCopyOfAPictureThatIsPackedManyTimes) {
    // Native and web builds sort differently, so a tie would let them draw a skin from different copies.
    constexpr int copies = 32;
    constexpr Rect picture{0, 0, 8, 8};
    for (int first = 0; first < copies; ++first) {
        AssetBuilder builder;
        const auto source = std::make_shared<const TextureSource>(TextureSource{"hero.png", {8, 8}});
        const TextureId sheet = builder.add_texture({.path = "sheet.png", .size = {8 * copies, 8}, .source = source});
        builder.clips.push_back({.name = "idle"});
        for (int i = 0; i < copies; ++i) {
            const RegionId region = builder.add_region(sheet, {static_cast<float>((first + i) % copies * 8), 0, 8, 8});
            builder.region_sources.push_back({picture, picture});
            builder.clips[0].frames.push_back({.duration = 100ms, .parts = {{region}}});
        }
        const Asset asset = built(builder);
        const std::vector<detail::SheetPlace>& places = asset.textures()[0].packed->places;
        ASSERT_EQ(places.size(), 1);
        EXPECT_EQ(places[0].on_sheet.x, 0);
    }
}

static_assert(!std::is_constructible_v<ClipRef, int> && !std::is_constructible_v<ClipRef, std::nullptr_t>);

TEST(Asset, NoneYetIsSafeToAsk) {
    EXPECT_FALSE(Asset{});
    EXPECT_TRUE(Asset{}.clips().empty());
    EXPECT_TRUE(Pose{}.parts().empty());
    EXPECT_TRUE(Pose(built(rig()), "wave", 2).shapes().empty());
}

}  // namespace
}  // namespace kineo::test
