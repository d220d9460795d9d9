#include "draw/list_writer.hpp"

#include <algorithm>
#include <cmath>

#include "draw/active_effects.hpp"
#include "draw/extent.hpp"

namespace kineo::detail {
namespace {

Filter in_target_space(Filter filter, const View& view) {
    const Affine m = for_y_axis(view.camera, view.y_axis);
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

void ListWriter::start_keeping(const Asset& asset) {
    data_.kept.insert(AssetData::shared(asset).get());
    data_.assets.push_back(asset);
}

void ListWriter::begin_run(const Texture* texture, const Palette* palette, RunKey key, std::uint32_t color) {
    // In place, since copying a run that has just been written stalls the processor.
    const auto fill = [&](Run& run) {
        run.texture = texture;
        run.blend = blend_in(key);
        run.quads.first = static_cast<std::uint32_t>(data_.quads);
        run.triangles.first = static_cast<std::uint32_t>(data_.triangles);
        run.color = color;
        run.palette = palette;
    };
    fill(std::get<Run>(data_.commands.emplace_back()));
    if (open_masks_ == 0) fill(data_.runs.emplace_back());
    data_.run_key = key;
}

void ListWriter::commit_mesh(std::size_t vertices, std::size_t triangles, const RunTexture& texture, Blend blend,
                             const ColorTransform* color) {
    if (triangles == 0) return;
    constexpr RunKey quads_bit = blend_bits + 1;  // Every texture's key has it.
    const RunKey key = (texture.key & ~quads_bit) | static_cast<RunKey>(blend);
    const auto has_same_color = [&] {
        const ColorTransform* last = list_.mesh_color(last_run());
        if (last == nullptr || color == nullptr) return last == color;
        return *last == *color && blend == Blend::normal;  // Only then is one picture of both meshes the same.
    };
    if (key != data_.run_key || !has_same_color()) {
        if (color != nullptr) data_.mesh_colors.push_back(*color);
        begin_run(texture.texture, texture.palette, key,
                  color != nullptr ? static_cast<std::uint32_t>(data_.mesh_colors.size()) : 0);
    }
    last_run().triangles.count += static_cast<std::uint32_t>(triangles);
    if (open_masks_ == 0) data_.runs.back().triangles.count += static_cast<std::uint32_t>(triangles);
    data_.mesh_vertex_count += vertices;
    data_.triangles += triangles;
}

void ListWriter::end_colored_run() {
    if (data_.run_key != 0 && last_run().color != 0) data_.run_key = 0;
}

void ListWriter::grow(std::size_t quads) {
    const std::size_t capacity = data_.vertices.size() / 4;
    const std::size_t larger = std::max(quads, capacity + capacity / 2);
    data_.vertices.resize(4 * larger);
    if (!data_.colors.empty()) data_.colors.resize(larger);
    data_.indices.reserve(6 * larger);
    for (auto first = static_cast<std::uint32_t>(4 * capacity); first < 4 * larger; first += 4) {
        for (const std::uint32_t corner : {0, 1, 2, 0, 2, 3}) data_.indices.push_back(first + corner);
    }
}

void ListWriter::add_command(const Command& command) {
    data_.commands.push_back(command);
    data_.run_key = 0;
}

bool ListWriter::in_isolated_layer() const {
    return std::ranges::any_of(data_.open_layers, [&](const DrawList::OpenLayer& open) {
        return !std::get<BeginLayer>(data_.commands[open.command]).masked;
    });
}

void ListWriter::begin_layer(BeginLayer layer) {
    if (needs_layer(layer.paint.blend) && !in_isolated_layer()) layer.paint = {{.mul = {}}};
    data_.open_layers.push_back({data_.commands.size(), data_.runs.size()});
    add_command(layer);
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
    add_command(BeginMask{});
    ++open_masks_;
}

void ListWriter::end_layer(const Rect& least) {
    if (data_.open_layers.empty()) return;
    const std::size_t layer = data_.open_layers.back().command;
    data_.open_layers.pop_back();
    add_command(EndLayer{});
    auto& begin = std::get<BeginLayer>(data_.commands[layer]);
    begin.bounds = layer_content_bounds(list_, data_.commands, layer);
    if (!least.empty()) begin.bounds = unite(begin.bounds, least);
    if (begin.masked) --open_masks_;
}

ListWriter::Mark ListWriter::mark() const {
    return {
        data_.quads,   data_.runs.size(),       data_.commands.size(), data_.filters.size(),    data_.effects.size(),
        data_.run_key, data_.mesh_vertex_count, data_.triangles,       data_.mesh_colors.size()};
}

Rect ListWriter::bounds_since(const Mark& mark) const {
    // The first quads or triangles may have joined a run from before the mark.
    const Range quads{static_cast<std::uint32_t>(mark.quads), static_cast<std::uint32_t>(data_.quads - mark.quads)};
    const Range triangles{static_cast<std::uint32_t>(mark.triangles),
                          static_cast<std::uint32_t>(data_.triangles - mark.triangles)};
    std::size_t first_command = mark.commands;
    return unite(run_bounds(list_, {.quads = quads, .triangles = triangles}),
                 content_bounds(list_, data_.commands, first_command));
}

void ListWriter::rewind(const Mark& mark) {
    data_.quads = mark.quads;
    data_.run_key = mark.run_key;
    data_.mesh_vertex_count = mark.mesh_vertices;
    data_.triangles = mark.triangles;
    data_.mesh_colors.resize(mark.mesh_colors);
    for (auto& colored = data_.colored_quads; !colored.empty() && colored.back() >= mark.quads; colored.pop_back()) {
        data_.colors[colored.back()] = {};
    }
    data_.runs.resize(mark.runs);
    data_.commands.resize(mark.commands);
    data_.filters.resize(mark.filters);
    data_.effects.resize(mark.effects);
    if (Run* last = data_.commands.empty() ? nullptr : std::get_if<Run>(&data_.commands.back())) {
        last->quads.count = static_cast<std::uint32_t>(mark.quads) - last->quads.first;
        last->triangles.count = static_cast<std::uint32_t>(mark.triangles) - last->triangles.first;
        data_.runs.back() = *last;
    }
}

}  // namespace kineo::detail
