#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <limits>

#include "kineo/model/asset_builder.hpp"
#include "kineo/play/player.hpp"
#include "kineo/world/world.hpp"

namespace {

std::size_t live_bytes = 0;
constexpr std::size_t header_bytes = alignof(std::max_align_t);

}  // namespace

// Each block starts with its size, so that `Asset::memory_bytes` can be checked against the heap itself.
void* operator new(std::size_t bytes) {
    void* block = std::malloc(header_bytes + bytes);
    if (block == nullptr) std::abort();
    *static_cast<std::size_t*>(block) = bytes;
    live_bytes += bytes;
    return static_cast<char*>(block) + header_bytes;
}

void operator delete(void* memory) noexcept {
    if (memory == nullptr) return;
    void* block = static_cast<char*>(memory) - header_bytes;
    live_bytes -= *static_cast<std::size_t*>(block);
    std::free(block);
}

// A sanitizer supplies any form that is left out, and its blocks have no such header.
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return operator new(bytes); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }

namespace kineo {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;

/// Clips of four frames of 100 ms, which all show the one region of one texture.
AssetBuilder sheet(const std::string& texture, const std::vector<std::string>& clips) {
    AssetBuilder builder;
    const RegionId region = builder.add_region(builder.add_texture({texture, {8, 8}}), {0, 0, 8, 8});
    builder.named_regions = {{texture, region}, {"shared", region}};
    for (const std::string& name : clips) {
        builder.clips.push_back({.name = name, .frames = std::vector(4, FrameDraft{100ms, {{region}}})});
    }
    return builder;
}

Asset merged(const AssetBuilder& base, const AssetBuilder& addition) {
    return *merge(*base.build(), *addition.build());
}

std::string texture_of(const Asset& asset, RegionId region) { return asset.texture(asset.region(region).texture).path; }
std::string texture_of(const Pose& pose) { return texture_of(pose.asset(), pose.parts()[0].region); }

auto named(const std::string& name) { return Field(&Clip::name, name); }

TEST(Merge, LaterNamesWinInPlaceAndNewOnesGoLast) {
    AssetBuilder base = sheet("old/sheet.png", {"walk", "jump", "fall"});
    base.clips[0].next = "jump";
    base.symbols = {"arm", "leg"};
    AssetBuilder addition = sheet("new/sheet.png", {"swim", "jump"});
    addition.symbols = {"fin", "arm"};

    const Asset both = merged(base, addition);
    EXPECT_THAT(both.clips(), ElementsAre(named("walk"), named("jump"), named("fall"), named("swim")));
    EXPECT_EQ(both.clips()[0].next, both.find("jump"));
    EXPECT_EQ(texture_of({both, "walk", 0}), "old/sheet.png");
    EXPECT_EQ(texture_of({both, "jump", 0}), "new/sheet.png");
    EXPECT_THAT(both.symbols(), ElementsAre("arm", "leg", "fin"));
    EXPECT_EQ(texture_of(both, both.find_region("old/sheet.png")->region), "old/sheet.png");
    EXPECT_EQ(texture_of(both, both.find_region("shared")->region), "new/sheet.png");
}

TEST(Merge, TheSameAssetAgainAddsNothing) {
    AssetBuilder builder = sheet("sheet.png", {"walk"});
    builder.append(builder);
    EXPECT_EQ(builder.textures.size(), 1);
    EXPECT_EQ(builder.regions.size(), 1);
    EXPECT_EQ(builder.named_regions.size(), 2);
    EXPECT_EQ(builder.clips.size(), 1);
}

TEST(Merge, MovesAllThatTheAdditionHoldsIntoTheAnchorSpace) {
    AssetBuilder base = sheet("old.png", {"idle"});
    AssetBuilder addition = sheet("new.png", {"idle"});
    addition.anchor = {"idle", {13, 25, 1, 1}};
    FrameDraft& frame = addition.clips[0].frames[0];
    frame.groups = {{{0, 1}, frame.parts, {{{0, 1}, frame.parts}}}};
    frame.shapes = {{.center = {1, 1}}};
    frame.points = {{"hand"}};

    const Asset unanchored = merged(base, addition);
    EXPECT_FALSE(unanchored.anchor());
    EXPECT_EQ(Pose(unanchored, "idle", 0).parts()[0].matrix, Affine{});
    EXPECT_EQ(merged({}, addition).anchor(), addition.anchor);

    base.anchor = {"idle", {10, 20, 8, 8}};
    const Asset both = merged(base, addition);
    EXPECT_EQ(both.anchor(), base.anchor);
    const Pose pose{both, "idle", 0};
    const Part moved{Affine::translation({3, 5}), both.find_region("new.png")->region};
    const Drawing mask = both.groups(both.drawing(pose.frame_data()))[0].mask;
    EXPECT_THAT(pose.parts(), ElementsAre(moved));
    EXPECT_THAT(both.parts(mask), ElementsAre(moved));
    EXPECT_THAT(both.parts(both.groups(mask)[0].mask), ElementsAre(moved));
    EXPECT_EQ(pose.shapes()[0].center, (Vec2{4, 6}));
    EXPECT_EQ(pose.find_point("hand")->matrix, moved.matrix);
}

TEST(Merge, RunningPlayersAndWorldsCarryOn) {
    const Asset base = *sheet("old.png", {"walk", "jump"}).build();
    Player player{base};
    player.play("jump");
    player.advance(250ms);
    World world;
    const SpriteId walker = world.add(base, {.clip = "walk"});
    world.advance(150ms);

    const Asset both = *merge(base, *sheet("new.png", {"swim", "jump"}).build());
    EXPECT_TRUE(player.rebind(both));
    EXPECT_EQ(world.rebind(base, both), 0);
    player.advance(50ms);
    world.advance(50ms);

    EXPECT_EQ(player.pose().frame(), 3);
    EXPECT_EQ(texture_of(player.pose()), "new.png");
    EXPECT_EQ(world.frame(walker), 2);
    EXPECT_EQ(texture_of(world.pose(walker)), "old.png");
    EXPECT_TRUE(world.play(walker, "swim"));
}

TEST(Merge, KeepsToTheLimitsAndLeavesBadIdsBad) {
    const Result<Asset> large = merge(*sheet("a.png", {"a"}).build(), *sheet("b.png", {"b"}).build(), {.frames = 7});
    ASSERT_FALSE(large);
    EXPECT_EQ(large.diagnostics()[0].cause, Cause::over_limit);

    AssetBuilder base = sheet("a.png", {"a"});
    AssetBuilder broken = sheet("b.png", {"b"});
    broken.clips[0].frames[0].parts[0].region = RegionId{1};
    base.append(broken);
    EXPECT_THAT(to_string(base.build().diagnostics()), HasSubstr("there is no region"));
}

TEST(AssetBuilder, ChecksNamedRegionsAndTheAnchor) {
    constexpr float endless = std::numeric_limits<float>::infinity();
    AssetBuilder builder = sheet("a.png", {});
    builder.named_regions = {{"lost", RegionId{9}},
                             {"far", RegionId{0}, Affine::translation({endless, 0})},
                             {"inside out", builder.add_region(TextureId{0}, {0, 0, -1, 1})}};
    builder.anchor = {"idle", {0, 0, endless, 1}};
    EXPECT_EQ(to_string(builder.build().diagnostics()),
              "error: region \"lost\": there is no region 9\n"
              "error: region \"far\": its matrix has a number out of range\n"
              "error: region \"inside out\": the rectangle -1x1 at (0, 0) is out of range or has no texture\n"
              "error: the anchor box infx1 at (0, 0) is out of range\n");
}

TEST(Asset, KnowsAllTheMemoryThatItHolds) {
    const std::string text(100, 'x');  // Too long to be kept inside a string.
    AssetBuilder builder = sheet(text, {text, "walk"});
    builder.name = builder.format = text;
    builder.anchor = {text};
    builder.symbols = {text};
    FrameDraft& frame = builder.clips[0].frames[0];
    frame.groups = {{.parts = {0, 1}, .filters = {BlurFilter{}}, .paint = {.blend = Blend::add}}};
    frame.events = {{text, text}};
    frame.shapes = {{.name = text, .vertices = {{}, {}, {}}}};
    frame.points = {{text}};

    const std::size_t before = live_bytes;
    const Asset asset = *builder.build();
    const std::size_t held = live_bytes - before;
    // Standard libraries differ by a word in the size of a shared pointer's counts, and it has two.
    EXPECT_NEAR(static_cast<double>(asset.memory_bytes()), static_cast<double>(held), 2 * sizeof(void*));
    EXPECT_EQ(Asset{}.memory_bytes(), 0);
}

}  // namespace
}  // namespace kineo
