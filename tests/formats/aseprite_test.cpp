#include <zlib.h>

#include <cstdint>
#include <initializer_list>

#include "support/loading.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Bytes = std::string;

Bytes numbers(int width, std::initializer_list<std::int64_t> values) {
    Bytes bytes;
    for (const std::int64_t value : values) {
        for (int i = 0; i < width; ++i) bytes += static_cast<char>(value >> 8 * i);
    }
    return bytes;
}
Bytes u8(std::initializer_list<std::int64_t> values) { return numbers(1, values); }
Bytes u16(std::initializer_list<std::int64_t> values) { return numbers(2, values); }
Bytes u32(std::initializer_list<std::int64_t> values) { return numbers(4, values); }
Bytes zeros(std::size_t count) { return Bytes(count, '\0'); }
Bytes text(const std::string& value) { return u16({std::ssize(value)}) + value; }
Bytes block(int type, const Bytes& data) { return u32({std::ssize(data) + 6}) + u16({type}) + data; }

Bytes deflated(const Bytes& bytes) {
    uLongf size = compressBound(bytes.size());
    Bytes out = zeros(size);
    compress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    return out.substr(0, size);
}

struct LayerSpec {
    int flags = 1;
    int kind = 0;
    int level = 0;
    int mode = 0;
    int opacity = 255;
};

Bytes layer(const std::string& name, LayerSpec spec = {}) {
    return block(0x2004, u16({spec.flags, spec.kind, spec.level, 0, 0, spec.mode}) + u8({spec.opacity, 0, 0, 0}) +
                             text(name) + u32({0}));
}

Bytes cel(int index, int x, int kind, const Bytes& data, int z_index = 0) {
    return block(0x2005, u16({index, x, 0}) + u8({255}) + u16({kind, z_index}) + zeros(5) + data);
}

Bytes dot(int index, Color color, int x = 0, int z_index = 0) {
    return cel(index, x, 2, u16({1, 1}) + deflated(u8({color.r, color.g, color.b, color.a})), z_index);
}

Bytes tag(const std::string& name, int from, int to, int direction, int repeat) {
    return block(0x2018,
                 u16({1}) + zeros(8) + u16({from, to}) + u8({direction}) + u16({repeat}) + zeros(10) + text(name));
}

/// 4 × 2 pixels. Frame n lasts n + 1 ms.
Bytes sprite(const std::vector<std::vector<Bytes>>& frames, int depth = 32, int flags = 1) {
    Bytes file = u32({0}) + u16({0xA5E0, std::ssize(frames), 4, 2, depth}) + u32({flags});
    file.resize(128);
    int milliseconds = 0;
    for (const std::vector<Bytes>& chunks : frames) {
        Bytes data = u16({std::ssize(chunks), ++milliseconds, 0}) + u32({0});
        for (const Bytes& chunk : chunks) data += chunk;
        file += block(0xF1FA, data);
    }
    return file;
}

constexpr Color red{255, 0, 0};
constexpr Color blue{0, 0, 255};

class Aseprite : public Loading {
protected:
    /// Of each frame, the first pixel that is left after trimming.
    std::vector<Color> colors(const Bytes& file) {
        const Asset asset = load_clean("a.ase", file);
        return each_frame(asset, "default", [&](const Frame& frame) {
            if (asset.parts(frame).empty()) return transparent;
            const auto [texture, rect] = asset.region(asset.parts(frame)[0].region);
            return asset.texture(texture).pixels->at(static_cast<int>(rect.x), static_cast<int>(rect.y));
        });
    }
};

TEST_F(Aseprite, TrimsFramesAndSharesLinkedCels) {
    const Bytes step = block(0x2020, u32({1}) + text("step"));
    const Asset asset = load_clean("a.ase", sprite({{layer("a"), dot(0, red, 1), step}, {cel(0, 3, 1, u16({0}))}}));
    EXPECT_THAT(quads(asset, "default"), ElementsAre(box(1, 0, 2, 1), box(3, 0, 4, 1)));
    EXPECT_THAT(events(asset, "default"), ElementsAre("step", "step"));
    ASSERT_EQ(asset.textures().size(), 1U);
    EXPECT_EQ(asset.textures()[0].size, (Size{1, 1}));
    EXPECT_EQ(asset.clips()[0].box, (Rect{0, 0, 4, 2}));
}

TEST_F(Aseprite, BlendsInOrderOfLayerAndZIndex) {
    EXPECT_THAT(
        colors(sprite({{layer("a"), layer("b"), dot(0, red), dot(1, blue)}, {dot(0, red, 0, 1), dot(1, blue)}, {}})),
        ElementsAre(blue, red, transparent));
    const auto blended = [&](int mode) {
        return colors(sprite({{layer("a"), layer("b", {.mode = mode}), dot(0, {200, 100, 0}), dot(1, {51, 255, 90})}}));
    };
    EXPECT_THAT(blended(1), ElementsAre(Color{40, 100, 0}));
    EXPECT_THAT(blended(10), ElementsAre(Color{149, 155, 90}));
    EXPECT_THAT(blended(16), ElementsAre(Color{251, 255, 90}));
}

TEST_F(Aseprite, AGroupFadesAsOneOnlyIfTheHeaderSaysSo) {
    const std::vector<Bytes> chunks{layer("g", {.kind = 1, .opacity = 100}), layer("a", {.level = 1}),
                                    layer("b", {.level = 1}), dot(1, red), dot(2, blue)};
    EXPECT_THAT(colors(sprite({chunks})), ElementsAre(blue));
    EXPECT_THAT(colors(sprite({chunks}, 32, 3)), ElementsAre(Color{0, 0, 255, 100}));
}

TEST_F(Aseprite, PicksLayersByNameOrPath) {
    const Bytes file = sprite({{layer("body"), layer("gear", {.flags = 0, .kind = 1}), layer("hat", {.level = 1}),
                                dot(0, red), dot(2, blue)}});
    EXPECT_THAT(colors(file), ElementsAre(red));
    for (const char* name : {"hat", "gear", "gear/hat"}) {
        options.layers = {name};
        EXPECT_THAT(colors(file), ElementsAre(blue)) << name;
    }
    options.layers = {"cap"};
    EXPECT_THAT(messages("a.ase", file),
                ElementsAre(R"(a.ase: error: there is no layer "cap"; the layers are "body", "gear", "gear/hat")"));
}

TEST_F(Aseprite, APaletteHoldsFromItsFrameOn) {
    const auto palette = [](Color c) { return block(4, u16({1}) + u8({1, 1, c.r, c.g, c.b})); };
    const auto index = [](int value) { return cel(0, 0, 0, u16({1, 1}) + u8({value})); };
    EXPECT_THAT(
        colors(sprite({{palette(red), layer("a"), index(1)}, {palette(blue), index(1)}, {index(1)}, {index(0)}}, 8)),
        ElementsAre(red, blue, blue, transparent));
}

TEST_F(Aseprite, FlipsTiles) {
    const Bytes tiles = deflated(zeros(8) + u8({255, 0, 0, 255, 0, 0, 255, 255}));
    const Bytes tileset =
        block(0x2023, u32({0, 6, 2}) + u16({2, 1}) + zeros(16) + text("t") + u32({std::ssize(tiles)}) + tiles);
    const auto map = [](std::int64_t entry) {
        return cel(0, 0, 3, u16({1, 1, 32}) + u32({0xFF, 0x100, 0x200, 0x400}) + zeros(10) + deflated(u32({entry})));
    };
    EXPECT_THAT(colors(sprite({{tileset, layer("a", {.kind = 2}), map(1)}, {map(0x101)}, {map(2)}})),
                ElementsAre(red, blue, transparent));
}

TEST_F(Aseprite, UnrollsTagsUnlessTheWholeTimelineIsWanted) {
    const Bytes file = sprite({{tag("sway", 0, 2, 2, 0), tag("twice", 0, 2, 3, 2)}, {}, {}});
    const Asset asset = load_clean("a.ase", file);
    EXPECT_THAT(durations(asset, "sway"), ElementsAre(1ms, 2ms, 3ms, 2ms));
    EXPECT_THAT(durations(asset, "twice"), ElementsAre(3ms, 2ms, 1ms, 2ms, 3ms));
    EXPECT_FALSE(asset.clip(asset.find("twice")).loop);
    options.whole_timeline = true;
    EXPECT_THAT(durations(load_clean("a.ase", file), "default"), ElementsAre(1ms, 2ms, 3ms));
}

TEST_F(Aseprite, RefusesDamageAndExcess) {
    const Bytes file = sprite({{layer("a"), dot(0, red)}, {}, {}, {}, {}});
    for (std::size_t size = 6; size < file.size(); ++size) {
        EXPECT_THAT(messages("a.ase", file.substr(0, size)), ElementsAre(HasSubstr("cut short"))) << size;
    }
    EXPECT_THAT(messages("a.ase", sprite({{layer("a"), cel(0, 0, 2, u16({1, 1}) + "junk")}})),
                ElementsAre(R"(a.ase: error: frame 0, layer "a": its compressed pixels are damaged)"));
    options.limits.image_pixels = 8;
    EXPECT_THAT(messages("a.ase", file), ElementsAre(HasSubstr("5 frames of 4x2 pass 4 times the limit")));

    // The cels hold no pixels, which shows that the refusal comes before any is drawn.
    std::vector<Bytes> chunks(40, layer("a"));
    for (int i = 0; i < 40; ++i) chunks.push_back(cel(i, 0, 2, u16({4, 2})));
    EXPECT_THAT(messages("a.ase", sprite({chunks})), ElementsAre(HasSubstr("layers of all frames pass 32 times")));
}

TEST_F(Aseprite, TheBackgroundIsDrawnFirstWhateverAZIndexSays) {
    EXPECT_THAT(colors(sprite({{layer("back", {.flags = 9}), layer("b"), dot(0, red), dot(1, blue, 0, -5)}})),
                ElementsAre(blue));
}

TEST_F(Aseprite, AZIndexAmongComposedGroupsCountsSiblings) {
    // One step up takes it past the group, however many layers that holds.
    const std::vector<Bytes> chunks{layer("a"),
                                    layer("group", {.kind = 1}),
                                    layer("x", {.level = 1}),
                                    layer("y", {.level = 1}),
                                    layer("b"),
                                    dot(0, red, 0, 2),
                                    dot(4, blue)};
    EXPECT_THAT(colors(sprite({chunks}, 32, 3)), ElementsAre(red));
    EXPECT_THAT(colors(sprite({chunks}, 32, 1)), ElementsAre(blue));
}

}  // namespace
}  // namespace kineo::test
