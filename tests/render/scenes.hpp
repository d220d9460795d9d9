#pragma once

#include <cstdint>
#include <functional>
#include <ostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "kineo/load/load.hpp"
#include "kineo/render/renderer.hpp"
#include "support/assets.hpp"

// What every backend must draw as the CPU renderer does. A test that uses these defines KINEO_SAMPLES, the samples'
// folder, and links kineo::formats. Odd fractions keep pixel centres off the edges of quads and texels.
namespace kineo::test {

inline constexpr Size scene_size{256, 192};

/// What a scene is drawn over. It is opaque, and varies so that a wrong blend or a picture upside down shows.
inline Image backdrop(Size size = scene_size) {
    Image image{size};
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image.at(x, y) = {static_cast<std::uint8_t>(40 + x * 170 / size.width),
                              static_cast<std::uint8_t>(200 - y * 150 / size.height),
                              static_cast<std::uint8_t>((x / 8 + y / 8) % 2 == 0 ? 70 : 160)};
        }
    }
    return image;
}

inline Asset sample(const std::string& name) {
    const Result<Asset> asset = load(KINEO_SAMPLES "/" + name);
    if (!asset) throw std::logic_error{to_string(asset.diagnostics())};
    return *asset;
}

namespace scenes {

inline constexpr Rect swatch_rect{8, 8, 16, 16};

/// A 16x16 swatch, opaque on the left and fading to clear on the right. It is packed tight in magenta, and its clear
/// texels are green, so that both a neighbour and a texel that should not count are seen if they leak.
inline Texture swatch_sheet() {
    Image sheet{{32, 32}, {255, 0, 255}};
    for (int y = 0; y < 16; ++y) {
        for (int x = 0; x < 16; ++x) {
            const Color color{static_cast<std::uint8_t>(230 - 12 * y), static_cast<std::uint8_t>(60 + 6 * x),
                              static_cast<std::uint8_t>(20 + 10 * y), static_cast<std::uint8_t>(x < 8 ? 255 : 140)};
            sheet.at(8 + x, 8 + y) = x >= 12 && y >= 4 && y < 12 ? Color{0, 255, 0, 0} : color;
        }
    }
    return {"swatch", sheet.size(), std::make_shared<const Image>(std::move(sheet))};
}

inline Pose swatch() { return {still_of(swatch_sheet(), swatch_rect), ClipId{0}, 0}; }

/// The swatch at three times its size, moved.
inline PartDraft part(float x, float y, const Paint& paint = {}) { return {RegionId{0}, {3, 0, 0, 3, x, y}, paint}; }

inline Pose rig_of(std::vector<PartDraft> parts, std::vector<GroupDraft> groups) {
    AssetBuilder builder;
    builder.add_region(builder.add_texture(swatch_sheet()), swatch_rect);
    builder.clips.emplace_back().frames.push_back({.parts = std::move(parts), .groups = std::move(groups)});
    return {built(builder), ClipId{0}, 0};
}

/// The top-left of a cell, in a grid of four by three that fills the scene.
inline Vec2 cell(int index) {
    const int row = index / 4;
    return {static_cast<float>(index % 4 * 64), static_cast<float>(row * 64)};
}

/// Whole pixels, at the art's own size: every renderer should get these exactly.
inline void flipbooks(DrawList& list) {
    const Asset hero = sample("hero.achx");
    const Asset coin = sample("coin.achj");
    const Asset slime = sample("slime.json");
    for (std::uint32_t i = 0; i < 4; ++i) {
        const Vec2 at = cell(static_cast<int>(i)) + Vec2{32, 56};
        list.add({hero, "Walk", i}, {.position = at, .flip_x = i == 1});
        list.add({coin, "Spin", 2 * i + 1}, {.position = at + Vec2{0, 40}, .flip_y = i == 2});
        list.add({slime, "hop", i}, {.position = at + Vec2{0, 120}});
    }
    list.add({hero, "Idle", 0}, {.position = {2, 120}});
}

inline void zoomed_flipbooks(DrawList& list) {
    const Asset hero = sample("hero.achx");
    list.set_view({.camera = Affine::scaling({3, 3}), .snap = true});
    list.add({hero, "Attack", 2}, {.position = {20.3F, 55.6F}});
    list.add({hero, "Walk", 3}, {.position = {66.1F, 50.2F}, .flip_x = true});
}

inline void tints(DrawList& list) {
    const Pose pose = swatch();
    list.add(pose, {.position = {8, 8}, .scale = {4, 4}, .tint = {255, 128, 40}});
    list.add(pose, {.position = {48, 40}, .scale = {4, 4}, .tint = {255, 255, 255, 100}});
    list.add(pose, {.position = {140, 8}, .scale = {4, 4}, .tint = {30, 200, 255, 180}});
    list.add(pose, {.position = {140, 100}, .scale = {4, 4}, .paint = {{.mul = {0.5F, 1, 0.25F, 0.75F}}}});
}

/// The swatch's neighbours bleed in wherever a backend samples past its edge.
inline void tight_sheet(DrawList& list) {
    const Pose pose = swatch();
    list.add(pose, {.position = {4.37F, 4.71F}});
    list.add(pose, {.position = {30.83F, 5.19F}, .scale = {0.61F, 0.77F}});
    list.add(pose, {.position = {50.21F, 4.63F}, .scale = {3.37F, 2.59F}});
    list.add(pose, {.position = {250.43F, 6.87F}, .scale = {7.73F, 5.41F}, .flip_x = true});
    list.add(pose, {.position = {50.77F, 70.31F}, .rotation = 0.43F, .scale = {5.13F, 4.29F}});
}

inline void rig(DrawList& list) {
    const Asset fox = sample("fox-rig");
    list.add({fox, "Walk", 5}, {.position = {4.31F, 10.73F}, .scale = {0.83F, 0.83F}});
    list.add({fox, "Idle", 0}, {.position = {250.19F, 30.41F}, .scale = {0.71F, 0.71F}, .flip_x = true});
}

/// Through the attack, with its glow and its masked glint, and then faded as one picture.
inline void rig_with_layers(DrawList& list) {
    const Asset fox = sample("fox-rig");
    const std::uint32_t frames = fox.clip(fox.find("Attack")).frames.count;
    for (int i = 0; i < 12; ++i) {
        list.add({fox, "Attack", frames * i / 12}, {.position = cell(i) + Vec2{6.31F, 4.73F},
                                                    .scale = {0.33F, 0.33F},
                                                    .properties = {.alpha = i == 11 ? 0.5F : 1}});
    }
}

inline void nine_slices(DrawList& list) {
    const Pose pose = swatch();
    const auto panel = [&](Vec2 at, Vec2 size, const NineSlice& slice) {
        list.add(pose, {.position = at, .layout = {anchors::top_left, size, slice}});
    };
    panel({8, 8}, {104, 72}, {.border = 4});
    panel({128, 8}, {117, 75}, {.border = 4, .border_scale = 2, .tile = true});
    panel({8.37F, 100.71F}, {101.3F, 70.9F}, {.border = 5, .border_scale = 1.7F});
    panel({128.83F, 100.19F}, {110.6F, 81.2F}, {.border = 3, .border_scale = 1.3F, .tile = true});
}

/// Colour that vertices cannot hold, among plain quads of the same run.
inline void add_color(DrawList& list) {
    const Pose pose = swatch();
    const std::vector<ColorTransform> colors{{},
                                             {.add = {1, 1, 1, 0}},
                                             {.add = {0.3F, 0, 0.5F, 0}},
                                             {},
                                             {{0.5F, 0.5F, 0.5F, 1}, {0.5F, 0.1F, 0, 0}},
                                             {.add = {-0.4F, -0.1F, 0.2F, 0}},
                                             {.mul = {2, 1.5F, 1, 1}},
                                             {{-1, -1, -1, 1}, {1, 1, 1, 0}},
                                             {{1, 1, 1, 0.5F}, {0.2F, 0.2F, 0, 0.3F}}};
    int at = 0;
    for (const ColorTransform& color : colors)
        list.add(pose, {.position = cell(at++) + Vec2{4, 4}, .scale = {4, 3}, .paint = {color}});
    list.add(pose, {.position = cell(at++), .scale = {3, 3}, .tint = {255, 120, 60, 160}, .paint = {colors[2]}});
    const Asset hero = sample("hero.achx");
    for (const std::uint32_t frame : {0, 1}) list.add({hero, "Hurt", frame}, {.position = cell(at++) + Vec2{32, 56}});
}

/// One run of overlapping sprites, of which every third flashes: fully or partly, plain, tinted, faded or flipped.
inline void flashes(DrawList& list) {
    const Pose pose = swatch();
    for (int i = 0; i < 60; ++i) {
        const int row = i / 10;
        const float flash = i % 3 == 0 ? static_cast<float>(1 + i % 4) / 4 : 0;
        list.add(pose, {.position = {static_cast<float>(i % 10 * 26 - 4), static_cast<float>(row * 30 - 6)},
                        .scale = {3, 3},
                        .flip_x = i % 7 == 0,
                        .tint = i % 5 == 0 ? Color{120, 255, 200, 170} : white,
                        .paint = {{.add = {flash, flash, i % 2 == 0 ? flash : 0, 0}}}});
    }
}

/// Two copies of the swatch, enlarged. Only the one on the right has the path "other".
inline void two_sheets(DrawList& list, bool left = true, bool right = true) {
    Texture other = swatch_sheet();
    other.path = "other";
    const auto add = [&](const Pose& pose, float x) {
        list.add(pose, {.position = {x, 4}, .scale = {5, 3}});
        list.add(pose, {.position = {x, 64}, .scale = {5, 3}, .paint = {{.add = {0, 0.25F, 0, 0}}}});
        list.add(pose, {.position = {x, 124}, .scale = {5, 3}, .paint = {.blend = Blend::difference}});
    };
    if (left) add(swatch(), 8);
    if (right) add({still_of(other, swatch_rect), ClipId{0}, 0}, 136);
}

/// Each mode that blends with the scene, whole and then faded.
inline void blends(DrawList& list) {
    const Pose pose = swatch();
    for (int i = 0; i <= static_cast<int>(Blend::hardlight); ++i) {
        const Paint paint{.blend = static_cast<Blend>(i)};
        list.add(pose, {.position = cell(i) + Vec2{2, 2}, .scale = {3, 2}, .paint = paint});
        list.add(pose,
                 {.position = cell(i) + Vec2{12, 28}, .scale = {3, 2}, .tint = {255, 200, 255, 150}, .paint = paint});
    }
}

/// A plain mask; content that blends with the scene through one; a mask within a mask; a mask that is filtered.
inline void masks(DrawList& list) {
    const std::vector window{part(14, 10)};
    const GroupDraft soft{.parts = {0, 1}, .filters = {BlurFilter{{7, 7}, 2}}};
    list.add(rig_of({part(0, 0), part(20, 20)}, {{{0, 2}, window}}), {.position = {10, 10}});
    list.add(
        rig_of({part(0, 0, {.blend = Blend::add}), part(20, 20, {.blend = Blend::difference})}, {{{0, 2}, window}}),
        {.position = {100, 10}});
    list.add(rig_of({part(0, 0), part(20, 20)}, {{{0, 2}, window}, {{1, 1}, {part(30, 0)}}}), {.position = {180, 10}});
    list.add(rig_of({part(0, 0), part(20, 20)}, {{{0, 2}, window, {soft}}}), {.position = {10, 100}});
    list.add(rig_of({part(0, 0), part(20, 20)}, {{{0, 2}, window}}), {.position = {215, 150}});
}

/// Isolated groups: faded, coloured, blended, cut by `erase` and by `alpha`, and nested.
inline void groups(DrawList& list) {
    const auto pair = [](Blend second, const Paint& paint) {
        return rig_of({part(0, 0), part(12, 12, {.blend = second})}, {{.parts = {0, 2}, .paint = paint}});
    };
    int at = 0;
    for (const Pose& pose :
         {pair(Blend::normal, {{.mul = {1, 1, 1, 0.5F}}}), pair(Blend::erase, {}), pair(Blend::alpha, {}),
          pair(Blend::normal, {{.add = {0.4F, 0, 0.2F, 0}}}), pair(Blend::normal, {.blend = Blend::add}),
          pair(Blend::add, {.blend = Blend::multiply}), pair(Blend::multiply, {.blend = Blend::overlay})})
        list.add(pose, {.position = cell(at++) + Vec2{2, 2}});
    list.begin_layer({.paint = {{.mul = {1, 0.6F, 1, 0.8F}}}});
    list.add(pair(Blend::erase, {}), {.position = cell(8)});
    list.add(pair(Blend::normal, {.blend = Blend::screen}), {.position = cell(8) + Vec2{30, 20}});
    list.end_layer();
}

inline void filters(DrawList& list) {
    const BlurFilter blur{{7, 5}, 2};
    const std::vector<std::vector<Filter>> all{
        {blur},
        {BlurFilter{{9.5F, 1}, 3}},
        {ShadowFilter{.blur = blur, .offset = {5, 4}}},
        {ShadowFilter{.blur = blur, .color = {255, 240, 0}, .strength = 2}},
        {ShadowFilter{.blur = blur, .offset = {3, 3}, .color = {0, 0, 90}, .inner = true}},
        {ShadowFilter{.blur = blur, .color = white, .strength = 3, .knockout = true}},
        {ShadowFilter{.blur = blur, .offset = {-4, 2}, .hide_object = true}},
        {ColorMatrixFilter{{{{0, 1, 0, 0}, {0, 0, 1, 0.2F}, {1, 0, 0, 0}}}}, blur}};
    int at = 0;
    for (const std::vector<Filter>& some : all)
        list.add(rig_of({part(0, 0)}, {{.parts = {0, 1}, .filters = some}}), {.position = cell(at++) + Vec2{8, 8}});
    // Partly outside, from where the blur still reaches in.
    list.add(rig_of({part(0, 0)}, {{.parts = {0, 1}, .filters = {blur}}}), {.position = {-20, 160}});
}

/// A grid of triangles over the swatch, with both windings, which `place` puts where it likes.
struct Cloth {
    Asset asset = swatch().asset();
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};

    [[nodiscard]] Mesh mesh() const { return {asset, TextureId{0}, vertices, indices}; }
};

/// `place` takes a point of the unit square.
inline Cloth cloth(std::uint32_t cells, const std::function<Vec2(Vec2)>& place) {
    Cloth made;
    for (std::uint32_t y = 0; y <= cells; ++y) {
        for (std::uint32_t x = 0; x <= cells; ++x) {
            const Vec2 unit = Vec2{static_cast<float>(x), static_cast<float>(y)} * (1 / static_cast<float>(cells));
            made.vertices.push_back({place(unit), white, Vec2{0.25F, 0.25F} + unit * 0.5F});
            if (x == cells || y == cells) continue;
            const std::uint32_t at = y * (cells + 1) + x;
            made.indices.insert(made.indices.end(), {at, at + 1, at + cells + 2, at, at + cells + 1, at + cells + 2});
        }
    }
    return made;
}

/// Its corners are on sixteenths of a pixel, which every GPU holds exactly.
inline Cloth flag() {
    return cloth(4, [](Vec2 p) {
        return Vec2{2.3125F + 52 * p.x + 6 * p.y * p.y, 2.1875F + 44 * p.y + 48 * p.x * (1 - p.x) * (1 - p.y)};
    });
}

/// Its right half is folded back over its left.
inline Cloth folded() {
    return cloth(2, [](Vec2 p) {
        return Vec2{3.3125F + (p.x < 1 ? 100 * p.x : 14), 3.1875F + 37 * p.y + (p.x < 1 ? 5 * p.x : 17)};
    });
}

/// Plain, flipped, tinted, folded, with a colour at each vertex, among quads, as a layer, and over the scene's edge.
inline void meshes(DrawList& list) {
    const Cloth plain = flag();
    list.add_mesh(plain.mesh(), {.position = cell(0)});
    list.add_mesh(plain.mesh(), {.position = cell(2), .flip_x = true});
    list.add_mesh(plain.mesh(), {.position = cell(2), .tint = {255, 140, 60, 170}});
    list.add_mesh(folded().mesh(), {.position = cell(3)});
    Cloth shaded = flag();
    for (Vertex& vertex : shaded.vertices) {
        const auto ramp = [](float uv) { return static_cast<std::uint8_t>((uv - 0.25F) * 510); };
        vertex.color = {255, ramp(vertex.uv.x), 255, ramp(vertex.uv.y)};
    }
    list.add_mesh(shaded.mesh(), {.position = cell(4)});
    list.add(swatch(), {.position = cell(5), .scale = {2, 2}});
    list.add_mesh(plain.mesh(), {.position = cell(5)});
    list.add(swatch(), {.position = cell(5) + Vec2{28, 28}, .scale = {2, 2}});
    list.add_mesh(folded().mesh(), {.position = cell(6), .tint = {255, 255, 255, 128}, .isolated = true});
    list.add_mesh(plain.mesh(), {.position = cell(7), .properties = {.effects = {.blur = 2}}});
    list.add_mesh(plain.mesh(), {.position = {-30, 130}, .scale = {2, 2}});
    Cloth beyond = flag();
    for (Vertex& vertex : beyond.vertices) vertex.uv = vertex.uv * 3 - Vec2{1, 1};
    list.add_mesh(beyond.mesh(), {.position = cell(10)});
}

inline void mesh_blends(DrawList& list) {
    for (int i = 0; i <= static_cast<int>(Blend::hardlight); ++i)
        list.add_mesh(folded().mesh(), {.position = cell(i), .paint = {.blend = static_cast<Blend>(i)}});
}

/// Flashes and two-colour tints, all of which SDL can draw on the GPU, between flashing quads.
inline void mesh_flashes(DrawList& list) {
    const ColorTransform flash{.add = {1, 1, 1, 0}};
    const ColorTransform two_colors{{0.7F, 0.2F, 0.1F, 0.8F}, {0.2F, 0.1F, 0.6F, 0}};
    int at = 0;
    for (const ColorTransform& color : {flash, two_colors, ColorTransform{.add = {0.4F, 0, 0.2F, 0}}}) {
        list.add_mesh(flag().mesh(), {.position = cell(at++), .paint = {color}});
        list.add(swatch(), {.position = cell(at++), .scale = {3, 3}, .paint = {color}});
        list.add_mesh(flag().mesh(), {.position = cell(at++), .paint = {color, Blend::add}});
    }
    list.add_mesh(folded().mesh(), {.position = cell(at++), .paint = {flash}});
    list.add_mesh(folded().mesh(), {.position = cell(at++), .tint = {90, 255, 200, 150}, .paint = {two_colors}});
}

inline void mesh_colors(DrawList& list) {
    list.add_mesh(folded().mesh(), {.position = cell(0), .paint = {{{-1, -1, -1, 1}, {1, 1, 1, 0}}}});
    list.add_mesh(flag().mesh(), {.position = cell(1), .paint = {{.add = {-0.3F, 0.2F, 0, 0}}, Blend::multiply}});
    list.add_mesh(flag().mesh(), {.position = cell(2), .paint = {{.add = {0.3F, 0.2F, 0, 0}}, Blend::overlay}});
}

/// The swatch's sheet as a packer would write it with premultiplied alpha.
inline Texture premultiplied_sheet(Premultiplied declared) {
    Image sheet = *swatch_sheet().pixels;
    for (Color& c : sheet.pixels()) {
        const auto times_alpha = [&](int value) { return static_cast<std::uint8_t>((value * c.a + 127) / 255); };
        c = {times_alpha(c.r), times_alpha(c.g), times_alpha(c.b), c.a};
    }
    return {"premultiplied", sheet.size(), std::make_shared<const Image>(std::move(sheet)), declared};
}

/// A quad and a mesh of the texture: plain, flashing, and with a blend that reads the target.
inline auto quads_and_meshes_of(const Texture& texture, const Skin& skin = {}) {
    return [=](DrawList& list) {
        Cloth mesh = flag();
        mesh.asset = still_of(texture, swatch_rect);
        int at = 0;
        for (const Paint& paint : {Paint{}, Paint{{.add = {0, 0.3F, 0, 0}}}, Paint{.blend = Blend::difference}}) {
            list.add({mesh.asset, ClipId{0}, 0},
                     {.position = cell(at++), .scale = {3, 3}, .paint = paint, .skin = skin});
            list.add_mesh(mesh.mesh(), {.position = cell(at++), .paint = paint, .skin = skin});
        }
    };
}

/// Two palettes and none, on one texture.
inline void palettes(DrawList& list) {
    const Texture sheet = swatch_sheet();
    std::vector<Palette::Swap> swaps;
    for (int x = 8; x < 24; ++x) swaps.push_back({sheet.pixels->at(x, 10), {0, 0, 255}});
    quads_and_meshes_of(sheet, Skin{Palette{swaps}})(list);
    for (Palette::Swap& swap : swaps) swap.to = {255, 255, 0, 128};
    const Pose pose{still_of(sheet, swatch_rect), ClipId{0}, 0};
    list.add(pose, {.position = cell(8), .scale = {3, 3}, .skin = Skin{Palette{swaps}}});
    list.add(pose, {.position = cell(9), .scale = {3, 3}});
}

/// The rig with these effects, twice: once whole, and once faded and over the scene's edge.
inline auto with_effects(const Effects& effects) {
    return [effects](DrawList& list) {
        const Pose pose{sample("fox-rig"), "Idle", 0};
        Properties properties{.effects = effects};
        list.add(pose, {.position = {20, 14}, .scale = {0.8F, 0.8F}, .properties = properties, .seed = 3});
        properties.alpha = 0.7F;
        list.add(pose, {.position = {180, 90}, .scale = {0.8F, 0.8F}, .properties = properties, .seed = 4});
    };
}

/// Nearest, whatever the renderer's own sampling is.
inline void sharp_texture(DrawList& list) {
    Texture sheet = swatch_sheet();
    sheet.sampling = Sampling::nearest;
    list.add({still_of(sheet, swatch_rect), ClipId{0}, 0}, {.position = {8, 8}, .scale = {6, 6}});
}

}  // namespace scenes

struct BackendScene {
    std::string name;
    Sampling sampling;
    std::function<void(DrawList&)> fill;

    [[nodiscard]] DrawList list() const {
        DrawList list;
        fill(list);
        return list;
    }
    friend std::ostream& operator<<(std::ostream& out, const BackendScene& scene) { return out << scene.name; }
};

inline std::vector<BackendScene> backend_scenes() {
    using namespace scenes;
    using enum Sampling;
    const auto effect = [](const std::string& name, const Effects& effects) {
        return BackendScene{"effect_" + name, bilinear, with_effects(effects)};
    };
    return {{"flipbooks", nearest, flipbooks},
            {"flipbooks_bilinear", bilinear, flipbooks},
            {"zoomed_flipbooks", nearest, zoomed_flipbooks},
            {"sharp_texture", bilinear, sharp_texture},
            {"tints", nearest, tints},
            {"tight_sheet", nearest, tight_sheet},
            {"tight_sheet_bilinear", bilinear, tight_sheet},
            {"rig", bilinear, rig},
            {"rig_with_layers", bilinear, rig_with_layers},
            {"nine_slices", nearest, nine_slices},
            {"nine_slices_bilinear", bilinear, nine_slices},
            {"add_color", nearest, add_color},
            {"add_color_bilinear", bilinear, add_color},
            {"flashes", nearest, flashes},
            {"flashes_bilinear", bilinear, flashes},
            {"blends", nearest, blends},
            {"masks", nearest, masks},
            {"groups", nearest, groups},
            {"filters", nearest, filters},
            {"meshes", nearest, meshes},
            {"meshes_bilinear", bilinear, meshes},
            {"mesh_blends", bilinear, mesh_blends},
            {"mesh_flashes", bilinear, mesh_flashes},
            {"mesh_colors", bilinear, mesh_colors},
            {"premultiplied", bilinear, quads_and_meshes_of(premultiplied_sheet(Premultiplied::yes))},
            {"palettes", bilinear, palettes},
            effect("adjustment", {.gamma = 1.4F, .saturation = 0.4F, .contrast = 1.3F, .color_blue = 160}),
            effect("bevel", {.bevel = 0.9F, .bevel_thickness = 4, .bevel_rotation = 45, .bevel_softness = 0.4F}),
            effect("godray", {.godray_film = 1}),
            effect("bloom", {.bloom = 1, .bloom_blur = 6, .bloom_threshold = 0.4F}),
            effect("old_film", {.old_film = 1}),
            effect("glitch", {.glitch_film = 1}),
            effect("dots", {.dot_film = 1}),
            effect("rgb", {.rgb_film = 1}),
            effect("blur", {.blur = 4}),
            effect("shockwave", {.shockwave = 0.1F}),
            effect("radius_alpha", {.radius_alpha = 0.4F}),
            effect("reflection", {.reflection_film = 1})};
}

}  // namespace kineo::test
