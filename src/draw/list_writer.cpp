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
    if (list_.assets_.empty() || list_.assets_.back() != asset) list_.assets_.push_back(asset);
}

void ListWriter::keep(const Skin& skin) {
    if (skin != Skin{} && (list_.skins_.empty() || list_.skins_.back() != skin)) list_.skins_.push_back(skin);
}

std::span<Vertex> ListWriter::room(std::size_t quads) {
    const std::size_t capacity = list_.vertices_.size() / 4;
    if (list_.quads_ + quads > capacity) {
        const std::size_t larger = std::max(list_.quads_ + quads, capacity + capacity / 2);
        list_.vertices_.resize(4 * larger);
        list_.indices_.reserve(6 * larger);
        for (auto first = static_cast<std::uint32_t>(4 * capacity); first < 4 * larger; first += 4) {
            for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) list_.indices_.push_back(first + corner);
        }
    }
    return std::span{list_.vertices_}.subspan(4 * list_.quads_);
}

void ListWriter::commit(std::size_t quads, const Texture& texture, Blend blend) {
    const Range added{static_cast<std::uint32_t>(list_.quads_), static_cast<std::uint32_t>(quads)};
    list_.quads_ += quads;
    if (!list_.colors_.empty()) list_.colors_.resize(list_.quads_);

    Run* last = list_.commands_.empty() ? nullptr : std::get_if<Run>(&list_.commands_.back());
    if (last != nullptr && last->blend == blend && same_picture(*last->texture, texture)) {
        last->quads.count += added.count;
        if (open_masks_ == 0) list_.runs_.back() = *last;
        return;
    }
    list_.commands_.emplace_back(Run{&texture, blend, added});
    if (open_masks_ == 0) list_.runs_.push_back({&texture, blend, added});
}

void ListWriter::color_last_quad(const ColorTransform& color) {
    list_.colors_.resize(list_.quads_);
    list_.colors_.back() = color;
}

bool ListWriter::in_isolated_layer() const {
    return std::ranges::any_of(list_.open_layers_,
                               [&](std::size_t at) { return !std::get<BeginLayer>(list_.commands_[at]).masked; });
}

void ListWriter::begin_layer(BeginLayer layer) {
    if (cuts(layer.paint.blend) && !in_isolated_layer()) layer.paint = {{.mul = {}}};
    list_.open_layers_.push_back(list_.commands_.size());
    list_.commands_.emplace_back(layer);
}

void ListWriter::begin_isolated(std::span<const Filter> filters, const Paint& paint) {
    const Range range{static_cast<std::uint32_t>(list_.filters_.size()), static_cast<std::uint32_t>(filters.size())};
    for (const Filter& filter : filters) list_.filters_.push_back(in_target_space(filter, view()));
    begin_layer({.filters = range, .paint = paint});
}

void ListWriter::begin_isolated(const LayerOptions& options) {
    if (!has_effect(options.effects)) return begin_layer({.paint = options.paint});
    const Affine& camera = view().camera;
    begin_layer({.effects = {static_cast<std::uint32_t>(list_.effects_.size()), 1}, .paint = options.paint});
    list_.effects_.push_back(
        {options.effects, std::sqrt(std::abs(camera.a * camera.d - camera.b * camera.c)), options.seed});
}

void ListWriter::begin_masked() { begin_layer({.masked = true}); }

void ListWriter::begin_mask() {
    list_.commands_.emplace_back(BeginMask{});
    ++open_masks_;
}

void ListWriter::end_layer() {
    if (list_.open_layers_.empty()) return;
    const std::size_t layer = list_.open_layers_.back();
    list_.open_layers_.pop_back();
    list_.commands_.emplace_back(EndLayer{});
    auto& begin = std::get<BeginLayer>(list_.commands_[layer]);
    begin.bounds = layer_content_bounds(list_, layer);
    if (begin.masked) --open_masks_;
}

ListWriter::Mark ListWriter::mark() const {
    return {list_.quads_,          list_.runs_.size(),    list_.commands_.size(),
            list_.filters_.size(), list_.effects_.size(), !list_.colors_.empty()};
}

Rect ListWriter::bounds_since(const Mark& mark) const {
    // The first quads may have joined a run from before the mark.
    const Range quads{static_cast<std::uint32_t>(mark.quads), static_cast<std::uint32_t>(list_.quads_ - mark.quads)};
    std::size_t first_command = mark.commands;
    return unite(run_bounds(list_, {.quads = quads}), content_bounds(list_, first_command));
}

void ListWriter::rewind(const Mark& mark) {
    list_.quads_ = mark.quads;
    list_.colors_.resize(mark.has_colors ? mark.quads : 0);
    list_.runs_.resize(mark.runs);
    list_.commands_.resize(mark.commands);
    list_.filters_.resize(mark.filters);
    list_.effects_.resize(mark.effects);
    if (Run* last = list_.commands_.empty() ? nullptr : std::get_if<Run>(&list_.commands_.back())) {
        last->quads.count = static_cast<std::uint32_t>(mark.quads) - last->quads.first;
        list_.runs_.back() = *last;
    }
}

}  // namespace kineo::detail
