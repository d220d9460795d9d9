#pragma once

#include <span>
#include <string>

#include "kineo/image/image_file.hpp"
#include "kineo/pack/pack.hpp"
#include "support/assets.hpp"
#include "support/random_skeleton.hpp"

// What version-1.kineo was written from.
namespace kineo::test {

using namespace std::chrono_literals;

inline Texture embedded_sheet(std::string path, Color color = {200, 40, 10}) {
    struct Held {
        std::string png;
        std::span<const std::byte> bytes = std::as_bytes(std::span{png});
    };
    const auto held = std::make_shared<const Held>(*encode_png(Image{{16, 8}, color}));
    return {.path = std::move(path), .size = {16, 8}, .sampling = Sampling::bilinear, .embedded = {held, &held->bytes}};
}

/// Uses every member of a flipbook and of a rig.
inline AssetBuilder knight(Texture sheet) {
    sheet.source = std::make_shared<const TextureSource>(TextureSource{"art/knight.png", {64, 32}, Premultiplied::yes});
    AssetBuilder art{.name = "knight", .format = "By hand", .anchor = RigAnchor{"walk", {1, 2, 8, 8}}};
    art.symbols = {"arm", "lég"};
    const TextureId texture = art.add_texture(std::move(sheet));
    const RegionId body = art.add_region(texture, {0, 0, 8, 8});
    const RegionId head = art.add_region(texture, {9, 1, 4, 6});
    art.region_sources = {{{32, 0, 8, 8}, {32, 0, 8, 8}}, {{40, 0, 8, 8}, {42, 1, 4, 6}}};
    art.named_regions = {{"head 0", head, Affine::translation({2, 1}), 40ms, true}};

    const Paint glow{{{1, 0.5F, 0.25F, 1}, {0.125F, 0, 0, 0}}, Blend::add};
    FrameDraft step{.duration = 100ms, .parts = {{body}, {head, Affine::translation({2, -5}), glow}}};
    step.groups = {
        {.parts = {0, 2}, .mask_parts = {{body, Affine::scaling({2, 2})}}},
        {.parts = {1, 1},
         .filters = {BlurFilter{{2, 3}, 2}, ShadowFilter{{{4, 5}, 3}, {1, 2}, {9, 8, 7, 6}, 2, true, false, true},
                     ColorMatrixFilter{{{{0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0.5F}}}}},
         .paint = glow}};
    step.events = {{"step", R"({"foot":"left"})"}};
    step.shapes = {{"hit", ShapeKind::polygon, {1, 2}, {}, {{0, 0}, {3, 0}, {0, 4}}}};
    step.points = {{"hand", Affine::translation({7, 3}), true}};

    Motion sway{.start = 10ms, .end = 60ms, .shapes = {{0}}};
    sway.offset.add(0ms, {}, std::array{Vec2{0, 0}});
    sway.offset.add(100ms, *Ease::bezier(0.25F, 0, 0.5F, 1), std::array{Vec2{10, 4}});
    sway.color.add(0ms, ease_in_out, std::array{glow.color});
    sway.shapes[0].offset.add(5ms, {}, std::array{Vec2{1, 1}});
    const FrameDraft rest{.duration = 50ms,
                          .parts = {{body}},
                          .shapes = {{"hurt", ShapeKind::circle, {4, 4}, {3, 3}}},
                          .motion = std::make_shared<const Motion>(sway),
                          .color_change = {Color{1, 2, 3}, std::uint8_t{200}},
                          .borders = Borders{1, 2, 3, 2}};
    art.clips = {
        {.name = "walk", .frames = {step, rest, {.duration = 25ms, .parts = {{head}}}}},
        {.name = "hit", .loop = false, .speed = 1.5, .next = "walk", .frames = {step}, .repeat = 2, .fade = 30ms}};
    return art;
}

inline Graph knight_graph() {
    GraphBuilder graph{.name = "brain", .format = "By hand", .default_state = "walk", .settle = true};
    graph.parameters = {{.name = "struck", .type = ParameterType::trigger, .expires = 200ms},
                        {.name = "speed", .initial = 2.5},
                        {.name = "lives", .type = ParameterType::integer, .initial = 3},
                        {.name = "dir", .type = ParameterType::text, .values = {"e", "w"}, .mirrors = {{"w", "e"}}}};
    graph.states = {
        {.name = "walk"},
        {.name = "hurt", .clip = "hit", .loop = false, .speed = 2, .variants = {{"dir", "w", "walk", true}}}};
    graph.transitions = {
        {.to = "hurt", .conditions = {{"struck"}, {"lives", Comparison::greater, 0}}, .priority = 4, .note = "ouch"},
        {.from = "hurt", .to = "walk", .when = When::clip_ended, .keep_phase = true, .fade = 80ms}};
    return *graph.build();
}

inline Tween hop() {
    return *TweenBuilder{.keyframes = {{100ms, {{Property::y, -20}, {Property::alpha, 0.5}}, ease_in_out},
                                       {250ms},
                                       {300ms, {{Property::y, 0}}, *Ease::bezier(0.5F, 0, 1, 1)}},
                         .relative = true}
                .build();
}

/// `folder` is empty, or ends in `/`.
inline Pack one_of_everything(const std::string& folder = "", Color color = {200, 40, 10}) {
    Pack pack{.sheets = {embedded_sheet(folder + "game-0.png", color)}};
    pack.assets["knight"] = {built(knight(pack.sheets[0])), {"art/knight", "art/knight/Animation.json"}, "brain"};
    pack.assets["puppet"] = {RandomSkeleton{7}.build(), {"bosses/puppet.json"}};
    pack.graphs["brain"] = {knight_graph(), {"brain.json"}};
    pack.tweens["hop"] = {hop(), {"hop.json"}};
    return pack;
}

inline Result<Pack> opened(std::string bytes, std::string_view path = "game.kineo", const Limits& limits = {}) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    return open_pack_bytes(std::as_bytes(std::span{*owner}), path, owner, limits);
}

}  // namespace kineo::test
