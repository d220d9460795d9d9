#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>
#include <limits>

#include "kineo/render/renderer.hpp"
#include "kineo/world/world.hpp"
#include "support/hand_packed.hpp"

namespace kineo::test {
namespace {

constexpr Rect whole_picture{0, 0, 48, 12};
constexpr std::array<Rect, 4> four_cells{{{0, 0, 12, 12}, {12, 0, 12, 12}, {24, 0, 12, 12}, {36, 0, 12, 12}}};

/// Four cells, clear but for `areas`. With a `period` of 12, cells whose areas are alike are equal.
Texture painted_cells(std::string path, std::uint8_t shade, int period, const std::vector<Rect>& areas) {
    Image image{{48, 12}};
    for (const Rect& area : areas) {
        for (auto y = static_cast<int>(area.y); y < static_cast<int>(area.bottom()); ++y) {
            for (auto x = static_cast<int>(area.x); x < static_cast<int>(area.right()); ++x)
                image.at(x, y) = {static_cast<std::uint8_t>(x % period * 5), static_cast<std::uint8_t>(20 + y * 20),
                                  shade};
        }
    }
    return {std::move(path), image.size(), std::make_shared<const Image>(image)};
}

/// Its first two cells are equal, and its last is blank.
const Texture hero_picture = painted_cells("hero.png", 0, 12, {{2, 5, 7, 6}, {14, 5, 7, 6}, {25, 1, 6, 11}});
const Texture sword_picture = painted_cells("sword.png", 90, 48, {{3, 3, 4, 8}});
/// It has pixels where the hero has none, and no two cells are equal.
const Texture gold_picture =
    painted_cells("gold.png", 200, 48, {{1, 0, 9, 11}, {13, 2, 10, 9}, {27, 3, 9, 6}, {38, 2, 5, 5}});

/// A frame for each cell, then one of two parts, and one of two textures.
Asset sprites_of(const Texture& texture) {
    AssetBuilder builder{.textures = {texture, sword_picture}};
    std::vector<FrameDraft>& frames = builder.clips.emplace_back().frames;
    const Flicks second = std::chrono::seconds{1};
    for (const Rect& cell : four_cells)
        frames.push_back({second, {{builder.add_region(TextureId{0}, cell), Affine::translation({-3, -2})}}});
    frames[2].borders = Borders{2, 3, 4, 2};
    const Affine turned{0, 1, -1, 0, 14, 2};
    frames.push_back({second, {{RegionId{0}}, {RegionId{2}, turned}}});
    frames.push_back({second, {{RegionId{1}}, {builder.add_region(TextureId{1}, four_cells[0]), turned}}});
    frames.push_back({second, {{RegionId{4}}}});
    return built(builder);
}

Asset skeleton_of(const Texture& texture) {
    AssetBuilder builder{.textures = {texture, sword_picture}};
    SkeletonBuilder& skeleton = builder.skeleton.emplace();
    skeleton.add("root", Bone{});
    for (std::uint32_t i = 0; i < 4; ++i) {
        const Rect& cell = four_cells[i % 3];
        const AttachmentPicture shown{builder.add_region(TextureId{i / 3}, cell),
                                      {12, 0, 0, 12, cell.x, 0},
                                      Affine::translation({13 * static_cast<float>(i), 0}) * four_cells[0]};
        const std::string name = std::to_string(i);
        const Slot slot{.placeholder = skeleton.add(name, Placeholder{.slot = SlotId{i}})};
        skeleton.set_entries.push_back(
            {slot.placeholder,
             skeleton.add(name, Attachment{.pictures = SkeletonBuilder::append(skeleton.pictures, {shown})})});
        skeleton.add(name, slot);
    }
    skeleton.default_set = skeleton.add("default", AttachmentSet{.entries = {0, 4}});
    builder.clips.push_back({.name = "still", .frames = event_frames(std::chrono::seconds{1})});
    return built(builder);
}

/// What a game holds, whether loose or packed.
struct Art {
    Asset hero, bones, gold_still, gold_sprites;

    [[nodiscard]] Art packed(HandPacker packer = HandPacker{}) const {
        const std::vector<Asset> all = std::move(packer)({hero, bones, gold_still, gold_sprites});
        return {all[0], all[1], all[2], all[3]};
    }
    /// None, one of each kind of replacement, one of the other texture, and two with a palette.
    [[nodiscard]] std::vector<Skin> skins() const {
        const Texture& original = hero.textures()[0];
        const Palette palette{{{10, 120, 0}, white}, {{10, 120, 200}, white}};
        return {{},
                {original, {.path = "gold.png", .pixels = gold_picture.pixels}},
                {original, gold_still.textures()[0]},
                {original, gold_sprites.textures()[0]},
                {hero.textures()[1], gold_picture},
                Skin{palette},
                Skin{original, gold_still.textures()[0]}.with(palette)};
    }
};

const Art& loose_art() {
    static const Art art{sprites_of(hero_picture), skeleton_of(hero_picture), still_of(gold_picture, whole_picture),
                         sprites_of(gold_picture)};
    return art;
}

const std::vector<Art>& packed_arts() {
    static const std::vector arts{loose_art().packed(), loose_art().packed(HandPacker{2}),
                                  loose_art().packed(HandPacker{1, 2})};
    return arts;
}

Image strip_of(const DrawList& list, Renderer& renderer) {
    Canvas canvas{Size{240, 64}};
    const Result<void> drawn = renderer.render(list, canvas);
    EXPECT_TRUE(drawn) << to_string(drawn.diagnostics());
    return canvas.image();
}

using ArtDrawer = std::function<void(DrawList&, const Art&, const Skin&)>;

/// In each skin, and for each way of packing. Channels may differ by `tolerance`.
void expect_same_from_a_pack(const ArtDrawer& draw, int tolerance = 0, std::size_t skipped_skin = 99) {
    Renderer renderer{{.sampling = Sampling::nearest}};
    const auto shown = [&](const Art& art, std::size_t skin) {
        DrawList list;
        draw(list, art, art.skins()[skin]);
        return strip_of(list, renderer);
    };
    const auto is_near = [&](Color a, Color b) {
        const auto apart = [&](int x, int y) { return std::abs(x * a.a - y * b.a) / 255; };
        return std::max({apart(a.r, b.r), apart(a.g, b.g), apart(a.b, b.b), std::abs(a.a - b.a)}) <= tolerance;
    };
    for (std::size_t skin = 0; skin < loose_art().skins().size(); ++skin) {
        if (skin == skipped_skin) continue;
        const Image expected = shown(loose_art(), skin);
        ASSERT_NE(expected, Image{expected.size()});
        for (std::size_t way = 0; way < packed_arts().size(); ++way) {
            const Image image = shown(packed_arts()[way], skin);
            EXPECT_TRUE(tolerance == 0 ? image == expected
                                       : std::ranges::equal(image.pixels(), expected.pixels(), is_near))
                << "skin " << skin << ", packing " << way;
        }
    }
}

void add_each_frame(DrawList& list, const Asset& asset, Placement placement) {
    for (std::uint32_t frame = 0; frame < asset.clips()[0].frames.count; ++frame) {
        placement.position = {10 + 33 * static_cast<float>(frame), 12};
        list.add({asset, ClipId{0}, frame}, placement);
    }
}

TEST(PackedDrawing, FlipbooksAndRigsLookTheSameInEachSkin) {
    expect_same_from_a_pack([](DrawList& list, const Art& art, const Skin& skin) {
        add_each_frame(list, art.hero, {.scale = {2, 2}, .skin = skin});
    });
}

TEST(PackedDrawing, SkeletonsLookTheSameInEachSkin) {
    constexpr std::size_t trimmed_sprites = 3;  // They are no skeleton's pages.
    expect_same_from_a_pack(
        [](DrawList& list, const Art& art, const Skin& skin) {
            list.add({art.bones, ClipId{0}, 0}, {.scale = {2, 2}, .skin = skin});
        },
        0, trimmed_sprites);
}

TEST(PackedDrawing, ASkeletonCanWearAnotherPackedOnesPages) {
    const std::vector loose{loose_art().bones, skeleton_of(gold_picture)};
    Renderer renderer{{.sampling = Sampling::nearest}};
    const auto shown = [&](const std::vector<Asset>& assets) {
        DrawList list;
        list.add({assets[0], ClipId{0}, 0}, {.skin = {assets[0].textures()[0], assets[1].textures()[0]}});
        return strip_of(list, renderer);
    };
    EXPECT_TRUE(shown(HandPacker{2, 2}(loose)) == shown(loose));
}

TEST(PackedDrawing, NineSlicesAreCutAsAuthored) {
    for (const bool tile : {false, true}) {
        // Stretched by 3 or 1, so that no pixel's centre is on a texel's edge.
        for (const Vec2 size : {Vec2{24, 26}, Vec2{12, 12}, Vec2{4, 4}}) {
            expect_same_from_a_pack([&](DrawList& list, const Art& art, const Skin& skin) {
                add_each_frame(list, art.hero,
                               {.layout = {anchors::top_left, size, NineSlice{.tile = tile}}, .skin = skin});
            });
        }
    }
}

TEST(PackedDrawing, EffectsAreLaidOutOnTheUntrimmedFrame) {
    expect_same_from_a_pack([](DrawList& list, const Art& art, const Skin& skin) {
        add_each_frame(list, art.hero, {.properties = {.effects = {.radius_alpha = 0.4F}}, .skin = skin});
    });
}

TEST(PackedDrawing, BoundsAndPickingIgnoreTrimming) {
    for (const Art& art : packed_arts()) {
        for (std::uint32_t frame = 0; frame < 7; ++frame)
            EXPECT_EQ(Pose(art.hero, ClipId{0}, frame).bounds(), Pose(loose_art().hero, ClipId{0}, frame).bounds());
        World world;
        const SpriteId sprite = world.add(art.hero);
        EXPECT_EQ(world.pick({-2, -1}), sprite);
    }
}

/// Each frame in turn, in rows that overlap, with and without the skin.
World crowd(const Art& art, const Skin& skin, int count) {
    World world;
    for (int i = 0; i < count; ++i) {
        const Vec2 position{static_cast<float>(i * 11 % 230), static_cast<float>(i * 11 / 230 * 13 % 60)};
        const SpriteId sprite =
            world.add(art.hero, {.position = position, .visible = i % 11 != 5, .skin = i % 9 == 8 ? Skin{} : skin});
        world.seek(sprite, std::chrono::seconds{i * 3 % 7});
    }
    return world;
}

TEST(PackedDrawing, AWorldLooksTheSameInEachSkin) {
    const auto backwards = [](std::size_t count, const std::function<void(std::size_t)>& job) {
        while (count-- > 0) job(count);
    };
    expect_same_from_a_pack([](DrawList& list, const Art& art, const Skin& skin) { crowd(art, skin, 80).draw(list); });
    expect_same_from_a_pack([&](DrawList& list, const Art& art, const Skin& skin) {
        crowd(art, skin, 1100).draw(list, {.parallel_for = backwards});
    });
}

TEST(PackedDrawing, WhatASkinAddsIsNotCulled) {
    const Art& art = packed_arts()[0];
    World world;
    world.add(art.hero);
    world.add(art.hero, {.position = {5, 63}, .scale = {3, 3}, .skin = art.skins()[1]});
    DrawList list;
    world.draw(list, {.cull_to = Rect{0, 0, 240, 64}});
    EXPECT_EQ(list.quad_count(), 2);
}

TEST(PackedDrawing, ASavedWorldKeepsItsSkins) {
    for (const Art& art : packed_arts()) {
        const Catalog catalog = Catalog{}.add("hero", art.hero);
        Renderer renderer{{.sampling = Sampling::nearest}};
        for (const Skin& skin : art.skins()) {
            World world = crowd(art, skin, 14);
            World restored;
            ASSERT_TRUE(restored.restore(*world.save(catalog), catalog));
            DrawList before;
            DrawList after;
            world.draw(before);
            restored.draw(after);
            EXPECT_TRUE(strip_of(after, renderer) == strip_of(before, renderer));
        }
    }
}

TEST(PackedDrawing, ASavedSkinOutlastsPackingAgain) {
    const auto catalog_of = [](const Art& art) {
        return Catalog{}.add("hero", art.hero).add("gold.png", art.gold_still);
    };
    const Art& first = packed_arts()[0];
    const Art& second = packed_arts()[1];
    const std::vector<std::byte> saved = *crowd(first, first.skins()[2], 1).save(catalog_of(first));
    World world;
    ASSERT_TRUE(world.restore(saved, catalog_of(second)));
    DrawList list;
    world.draw(list);
    EXPECT_EQ(list.runs()[0].texture->embedded, second.gold_still.textures()[0].embedded);
    EXPECT_NE(list.runs()[0].texture->embedded, first.gold_still.textures()[0].embedded);
    EXPECT_EQ(world.restore(saved, Catalog{}.add("hero", second.hero)).diagnostics()[0].message,
              R"(the saved world has a skin that needs the packed picture "gold.png" of the asset "gold.png")");
}

TEST(PackedDrawing, ADamagedSaveOfAPackedSkinIsSafe) {
    const Art& art = packed_arts()[0];
    const Catalog catalog = Catalog{}.add("hero", art.hero);
    const std::vector<std::byte> saved = *crowd(art, art.skins()[3], 1).save(catalog);
    int refused = 0;
    for (std::size_t at = 0; at < saved.size(); ++at) {
        std::vector<std::byte> damaged = saved;
        damaged[at] = std::byte{0xFF};
        World world;
        if (!world.restore(damaged, catalog)) ++refused;
        DrawList list;
        world.draw(list);
    }
    EXPECT_GT(refused, 0);
}

TEST(PackedDrawing, OneRunGoesThroughAllAssetsAndSourcesOfASheet) {
    const Art& art = packed_arts()[0];
    for (const Skin& skin : {Skin{}, art.skins()[2], art.skins()[3], art.skins()[5]}) {
        World world;
        for (int i = 0; i < 21; ++i) {
            const SpriteId sprite = world.add(i % 3 == 0 ? art.gold_sprites : art.hero, {.skin = skin});
            world.seek(sprite, std::chrono::seconds{i % 7});
        }
        DrawList list;
        world.draw(list);
        EXPECT_EQ(list.runs().size(), 1);
    }
}

TEST(PackedDrawing, AMeshKeepsTheUvsOfTheLoosePicture) {
    // In one cell's opaque part, over one cell, over the whole picture, and past its edges.
    for (const Rect& pixels : {Rect{3, 6, 4, 4}, four_cells[2], whole_picture, Rect{-6, -3, 60, 18}}) {
        const Quad corners = Affine{} * pixels;
        std::vector<Vertex> vertices;
        for (const Vec2 corner : corners)
            vertices.push_back(
                {corner, corner == corners[2] ? Color{0, 255, 90, 60} : white, {corner.x / 48, corner.y / 12}});
        const std::array<std::uint32_t, 9> indices{0, 1, 2, 0, 2, 3, 0, 1, 4};
        expect_same_from_a_pack(
            [&](DrawList& list, const Art& art, const Skin& skin) {
                list.add_mesh({art.hero, TextureId{0}, vertices, indices}, {.position = {10, 4}, .skin = skin});
                list.add_mesh({art.gold_still, TextureId{0}, vertices, indices},
                              {.position = {90, 10}, .scale = {2, 2}, .skin = skin});
            },
            3);
    }
}

TEST(PackedDrawing, MergingKeepsSourcesApart) {
    const auto both = [](const Art& art) {
        AssetBuilder gold = AssetBuilder::from(art.gold_sprites);
        gold.clips[0].name = "gold";
        return *merge(*merge(built(gold), art.hero), art.hero);
    };
    expect_same_from_a_pack([&](DrawList& list, const Art& art, const Skin& skin) {
        const Asset merged = both(art);
        for (std::uint32_t i = 0; i < 14; ++i)
            list.add({merged, ClipId{i / 7}, i % 7}, {.position = {5 + 16 * static_cast<float>(i), 9}, .skin = skin});
    });
    EXPECT_EQ(both(packed_arts()[0]).textures().size(), 3);
}

TEST(PackedDrawing, AbsurdSourcesAreSafe) {
    constexpr float tiny = std::numeric_limits<float>::denorm_min();
    const std::array<Rect, 5> rects{{{}, {0, 0, tiny, tiny}, {0, 0, 1e6F, 1e6F}, {1e6F, 1e6F, 1, 0}, four_cells[1]}};
    const std::array<Vertex, 3> vertices{
        {{{0, 0}, white, {-1, 0}}, {{30, 0}, white, {3e38F, 0}}, {{0, 30}, white, {0, 1}}}};
    const std::array<std::uint32_t, 3> indices{0, 1, 2};
    Renderer renderer;
    for (std::size_t i = 0; i < 50; ++i) {
        for (const Asset& sound : {packed_arts()[0].hero, packed_arts()[0].bones}) {
            AssetBuilder builder = AssetBuilder::from(sound);
            std::ranges::fill(builder.region_sources, RegionSource{rects[i % 5], rects[i / 5 % 5]});
            if (i >= 25) builder.textures[0].source = std::make_shared<const TextureSource>(TextureSource{"hero.png"});
            const Asset asset = built(builder);
            DrawList list;
            for (const Skin& skin :
                 {Skin{}, packed_arts()[0].skins()[1], Skin{asset.textures()[0], asset.textures()[0]}}) {
                add_each_frame(list, asset, {.skin = skin});
                add_each_frame(list, asset,
                               {.layout = {{}, Vec2{30, 30}, NineSlice{.tile = true, .max_tiles = 4}}, .skin = skin});
                list.add_mesh({asset, TextureId{0}, vertices, indices}, {.skin = skin});
            }
            strip_of(list, renderer);
        }
    }
}

TEST(PackedSheets, OfOnePathAreToldApartAndAreNotKeptAlive) {
    constexpr Color old_color{255, 0, 0};
    constexpr Color new_color{0, 255, 0};
    Renderer renderer;
    std::weak_ptr<const void> bytes;
    {
        const Texture before = embedded_texture("game.png", Image{{1, 1}, old_color});
        bytes = before.embedded;
        DrawList list;
        list.add({still_of(before, {0, 0, 1, 1}), ClipId{0}, 0});
        list.add({still_of(embedded_texture("game.png", Image{{1, 1}, new_color}), {0, 0, 1, 1}), ClipId{0}, 0},
                 {.position = {1, 0}});
        EXPECT_THAT(strip_of(list, renderer).row(0).first(2), testing::ElementsAre(old_color, new_color));
    }
    EXPECT_TRUE(bytes.expired());
}

TEST(PackedSheets, AreDecodedOnceForAllAssets) {
    std::string png = *encode_png(Image{{1, 1}, white});
    const Texture sheet{.path = "game.png",
                        .size = {1, 1},
                        .embedded = std::make_shared<const std::span<const std::byte>>(std::as_bytes(std::span{png}))};
    Renderer renderer;
    EXPECT_TRUE(renderer.preload(still_of(sheet, {0, 0, 1, 1})));
    std::ranges::fill(png, 'x');
    EXPECT_TRUE(renderer.preload(still_of(sheet, {0, 0, 1, 1})));
    const Result<void> fresh = Renderer{}.preload(still_of(sheet, {0, 0, 1, 1}));
    ASSERT_FALSE(fresh);
    EXPECT_EQ(fresh.diagnostics()[0].place.file, "game.png");
}

TEST(PackedSheets, OwnSamplingBeatsTheDefaultAndLosesToSetSampling) {
    Texture texture = texture_of("two", {2, 1}, {white, Color{0, 0, 0}});
    texture.sampling = Sampling::nearest;
    DrawList list;
    list.add({still_of(texture, {0, 0, 2, 1}), ClipId{0}, 0}, {.scale = {8, 1}});
    Renderer renderer{{.sampling = Sampling::bilinear}};
    EXPECT_EQ(strip_of(list, renderer).at(7, 0), white);
    renderer.set_sampling("two", Sampling::bilinear);
    EXPECT_NE(strip_of(list, renderer).at(7, 0), white);
}

}  // namespace
}  // namespace kineo::test
