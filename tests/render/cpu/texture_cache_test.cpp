#include "render/texture_cache.hpp"

#include <gtest/gtest.h>

#include "kineo/io/memory_files.hpp"
#include "support/allocations.hpp"
#include "support/assets.hpp"

// How long textures are kept, seen through the CPU renderer. The rule is every renderer's.
namespace kineo::test {
namespace {

class TextureLifetime : public testing::Test {
protected:
    static constexpr Color before{255, 0, 0};
    static constexpr Color after{0, 255, 0};

    TextureLifetime() { paint(before); }

    /// The renderer is not told, so it shows the old colour for as long as it keeps the texture.
    void paint(Color color) { files.add("sheet.png", *encode_png(Image{{1, 1}, color})); }

    static Asset dot_of(Texture texture) { return still_of(std::move(texture), {0, 0, 1, 1}); }
    static Asset on_sheet() { return dot_of({"sheet.png", {1, 1}}); }

    Color shown(std::initializer_list<Asset> assets, const Skin& skin = {}) {
        DrawList list;
        for (const Asset& asset : assets) list.add({asset, ClipId{0}, 0}, {.skin = skin});
        Canvas canvas{Size{1, 1}};
        EXPECT_TRUE(renderer.render(list, canvas));
        return canvas.image().at(0, 0);
    }

    void draw_nothing(int renders = 1) {
        for (int i = 0; i < renders; ++i) shown({});
    }

    MemoryFiles files;
    Renderer renderer{{.files = &files}};
};

TEST_F(TextureLifetime, OwnPixelsGoWithTheirAsset) {
    std::weak_ptr<const Image> pixels;
    {
        const Asset asset = dot_of(texture_of("made", {1, 1}, {before}));
        pixels = asset.textures()[0].pixels;
        EXPECT_EQ(shown({asset}), before);
    }
    EXPECT_TRUE(pixels.expired());
}

TEST_F(TextureLifetime, AFileStaysWithItsAssetAndGoesInTheRenderAfter) {
    Asset asset = on_sheet();
    shown({asset});
    paint(after);
    draw_nothing(1000);
    EXPECT_EQ(shown({asset}), before);
    asset = {};
    draw_nothing();
    EXPECT_EQ(shown({on_sheet()}), after);
}

TEST_F(TextureLifetime, ASheetStaysForAnAssetThatOnlyJoinedAnothersRun) {
    const Asset second = on_sheet();
    shown({on_sheet(), second});
    paint(after);
    draw_nothing();
    EXPECT_EQ(shown({second}), before);
}

TEST_F(TextureLifetime, ASheetPassesFromOneAssetToTheNext) {
    shown({on_sheet()});
    paint(after);
    EXPECT_EQ(shown({on_sheet()}), before);
}

TEST_F(TextureLifetime, ASkinsFileStaysAndGoesWithTheSkin) {
    const Asset asset = dot_of(texture_of("made", {1, 1}, {white}));
    Skin skin{asset.textures()[0], {"sheet.png"}};
    shown({asset}, skin);
    paint(after);
    draw_nothing();
    EXPECT_EQ(shown({asset}, skin), before);
    skin = {};
    EXPECT_EQ(shown({asset}), white);
    EXPECT_EQ(shown({asset}, {asset.textures()[0], {"sheet.png"}}), after);
}

TEST_F(TextureLifetime, AFileThatEachFrameAsksForAnewStaysUntilThatStops) {
    const auto frame = [&] {
        draw_nothing(3);
        return shown({on_sheet()});
    };
    frame();
    frame();
    paint(after);
    for (int i = 0; i < 5; ++i) EXPECT_EQ(frame(), before);
    draw_nothing();
    EXPECT_EQ(frame(), after);
}

TEST_F(TextureLifetime, OneThatWasSetStaysUntilItIsForgotten) {
    renderer.set_texture("sheet.png", Image{{1, 1}, after});
    shown({on_sheet()});
    draw_nothing(1000);
    EXPECT_EQ(shown({on_sheet()}), after);
    renderer.forget_texture("sheet.png");
    EXPECT_EQ(shown({on_sheet()}), before);
}

TEST_F(TextureLifetime, TwoPicturesOfOnePathAreBothKept) {
    DrawList list;
    list.add({dot_of(texture_of("made", {1, 1}, {before})), ClipId{0}, 0});
    list.add({dot_of(texture_of("made", {1, 1}, {after})), ClipId{0}, 0}, {.position = {1, 0}});
    Canvas canvas{Size{2, 1}};
    ASSERT_TRUE(renderer.render(list, canvas));
    const std::size_t at_first = allocations();
    const bool drawn = static_cast<bool>(renderer.render(list, canvas));
    EXPECT_EQ(allocations(), at_first);
    EXPECT_TRUE(drawn);
    EXPECT_EQ(canvas.image().at(0, 0), before);
    EXPECT_EQ(canvas.image().at(1, 0), after);
}

TEST_F(TextureLifetime, NewPixelsAtAnOldAddressAreDrawn) {
    Image image{{1, 1}};
    for (const Color color : {before, after}) {
        image.at(0, 0) = color;
        EXPECT_EQ(shown({dot_of({"made", {1, 1}, std::shared_ptr<const Image>{&image, [](const Image*) {}}})}), color);
    }
}

TEST(TextureCache, FreesWhatWasMadeOfOwnPixelsInTheRenderAfterTheyGo) {
    detail::TextureCache<std::shared_ptr<int>> cache;
    Texture texture = texture_of("made", {1, 1}, {white});
    const std::weak_ptr made = cache[texture] = std::make_shared<int>();
    cache.release_unused({});
    EXPECT_FALSE(made.expired());
    texture = {};
    cache.release_unused({});
    EXPECT_TRUE(made.expired());
}

}  // namespace
}  // namespace kineo::test
