#include "draw/list_writer.hpp"

#include <algorithm>
#include <cmath>

#include "draw/active_effects.hpp"
#include "draw/extent.hpp"
#include "draw/quads.hpp"

namespace kineo::detail {
namespace {

/// Two assets that use one sheet can share a run.
bool same_picture(const Texture& a, const Texture& b) {
    return &a == &b || (a.size == b.size && a.pixels == b.pixels && a.path == b.path);
}

Filter in_target_space(Filter filter, const View& view) {
    const Affine m = flipped(view.camera, false, view.y_axis == YAxis::up);
    const auto resize = [&](BlurFilter& blur) {
        blur.size = {blur.size.x * std::hypot(m.a, m.c), blur.size.y * std::hypot(m.b, m.d)};
    };
    if (auto* blur = std::get_if<BlurFilter>(&filter)) resize(*blur);
    if (auto* shadow = std::get_if<ShadowFilter>(&filter)) {
        resize(shadow->blur);
        shadow->offset = Affine{m.a, m.b, m.c, m.d, 0, 0} * shadow->offset;
    }
    return filter;
}

}  // namespace

void ListWriter::keep(const Asset& asset) {
    if (data_.assets.empty() || data_.assets.back() != asset) data_.assets.push_back(asset);
}

void ListWriter::keep(const Skin& skin) {
    if (skin != Skin{} && (data_.skins.empty() || data_.skins.back() != skin)) data_.skins.push_back(skin);
}

std::span<Vertex> ListWriter::room(std::size_t quads) {
    const std::size_t capacity = data_.vertices.size() / 4;
    if (data_.quads + quads > capacity) {
        const std::size_t larger = std::max(data_.quads + quads, capacity + capacity / 2);
        data_.vertices.resize(4 * larger);
        data_.indices.reserve(6 * larger);
        for (auto first = static_cast<std::uint32_t>(4 * capacity); first < 4 * larger; first += 4) {
            for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) data_.indices.push_back(first + corner);
        }
    }
    return std::span{data_.vertices}.subspan(4 * data_.quads);
}

void ListWriter::commit(std::size_t quads, const Texture& texture, Blend blend) {
    const Range added{static_cast<std::uint32_t>(data_.quads), static_cast<std::uint32_t>(quads)};
    data_.quads += quads;
    if (!data_.colors.empty()) data_.colors.resize(data_.quads);

    Run* last = data_.commands.empty() ? nullptr : std::get_if<Run>(&data_.commands.back());
    if (last != nullptr && last->blend == blend && same_picture(*last->texture, texture)) {
        last->quads.count += added.count;
        if (open_masks_ == 0) data_.runs.back() = *last;
        return;
    }
    data_.commands.emplace_back(Run{&texture, blend, added});
    if (open_masks_ == 0) data_.runs.push_back({&texture, blend, added});
}

void ListWriter::color_last_quad(const ColorTransform& color) {
    data_.colors.resize(data_.quads);
    data_.colors.back() = color;
}

bool ListWriter::in_isolated_layer() const {
    return std::ranges::any_of(data_.open_layers, [&](const DrawList::OpenLayer& open) {
        return !std::get<BeginLayer>(data_.commands[open.command]).masked;
    });
}

void ListWriter::begin_layer(BeginLayer layer) {
    if (cuts(layer.paint.blend) && !in_isolated_layer()) layer.paint = {{.mul = {}}};
    data_.open_layers.push_back({data_.commands.size(), data_.runs.size()});
    data_.commands.emplace_back(layer);
}

void ListWriter::begin_isolated(std::span<const Filter> filters, const Paint& paint) {
    const Range range{static_cast<std::uint32_t>(data_.filters.size()), static_cast<std::uint32_t>(filters.size())};
    for (const Filter& filter : filters) data_.filters.push_back(in_target_space(filter, view()));
    begin_layer({.filters = range, .paint = paint});
}

void ListWriter::begin_isolated(const LayerOptions& options) {
    if (!has_effect(options.effects)) return begin_layer({.paint = options.paint});
    const Affine& camera = view().camera;
    begin_layer({.effects = {static_cast<std::uint32_t>(data_.effects.size()), 1}, .paint = options.paint});
    data_.effects.push_back(
        {options.effects, std::sqrt(std::abs(camera.a * camera.d - camera.b * camera.c)), options.seed});
}

void ListWriter::begin_masked() { begin_layer({.masked = true}); }

void ListWriter::begin_mask() {
    data_.commands.emplace_back(BeginMask{});
    ++open_masks_;
}

void ListWriter::end_layer() {
    if (data_.open_layers.empty()) return;
    const std::size_t layer = data_.open_layers.back().command;
    data_.open_layers.pop_back();
    data_.commands.emplace_back(EndLayer{});
    auto& begin = std::get<BeginLayer>(data_.commands[layer]);
    begin.bounds = layer_content_bounds(list_, data_.commands, layer);
    if (begin.masked) --open_masks_;
}

ListWriter::Mark ListWriter::mark() const {
    return {data_.quads,          data_.runs.size(),    data_.commands.size(),
            data_.filters.size(), data_.effects.size(), !data_.colors.empty()};
}

Rect ListWriter::bounds_since(const Mark& mark) const {
    // The first quads may have joined a run from before the mark.
    const Range quads{static_cast<std::uint32_t>(mark.quads), static_cast<std::uint32_t>(data_.quads - mark.quads)};
    std::size_t first_command = mark.commands;
    return unite(run_bounds(list_, {.quads = quads}), content_bounds(list_, data_.commands, first_command));
}

void ListWriter::rewind(const Mark& mark) {
    data_.quads = mark.quads;
    data_.colors.resize(mark.has_colors ? mark.quads : 0);
    data_.runs.resize(mark.runs);
    data_.commands.resize(mark.commands);
    data_.filters.resize(mark.filters);
    data_.effects.resize(mark.effects);
    if (Run* last = data_.commands.empty() ? nullptr : std::get_if<Run>(&data_.commands.back())) {
        last->quads.count = static_cast<std::uint32_t>(mark.quads) - last->quads.first;
        data_.runs.back() = *last;
    }
}

}  // namespace kineo::detail
