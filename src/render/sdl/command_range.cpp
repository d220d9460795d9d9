#include "render/sdl/command_range.hpp"

#include <algorithm>

#include "draw/extent.hpp"
#include "draw/list_writer.hpp"

namespace kineo::detail::sdl {
namespace {

/// An isolated layer's blend. Nothing if it has effects: they can leave colour above alpha, which a clear canvas loses.
std::optional<Blend> blend_of(const BeginLayer& layer) {
    return layer.effects.count == 0 ? std::optional{layer.paint.blend} : std::nullopt;
}

/// Whether everything drawn on the target, up to any `BeginMask`, uses normal blend.
bool is_all_normal(std::span<const Command> commands) {
    for (std::size_t at = 0; at < commands.size();) {
        if (const auto* run = std::get_if<Run>(&commands[at])) {
            if (run->blend != Blend::normal) return false;
            ++at;
        } else if (const auto* layer = std::get_if<BeginLayer>(&commands[at])) {
            if (layer->masked ? !is_all_normal(commands.subspan(at + 1)) : blend_of(*layer) != Blend::normal)
                return false;
            at = past_layer(commands, at);
        } else {
            break;
        }
    }
    return true;
}

void copy_triangles(const DrawList& list, const Run& run, const Affine& matrix, ListWriter& writer) {
    const std::span<const std::uint32_t> indices = list.mesh_indices(run);
    const auto [first, last] = std::ranges::minmax(indices);
    const std::span<const Vertex> vertices = list.mesh_vertices().subspan(first, last - first + 1);
    const ListWriter::MeshRoom room = writer.mesh_room(vertices.size(), run.triangles.count);
    std::ranges::transform(vertices, room.vertices,
                           [&](const Vertex& v) { return Vertex{matrix * v.position, v.color, v.uv}; });
    const std::uint32_t shift = room.first_vertex - first;
    std::ranges::transform(indices, room.indices, [&](std::uint32_t index) { return index + shift; });
    writer.commit_mesh(vertices.size(), run.triangles.count, {PreparedTexture::of(*run.texture), run.palette},
                       run.blend, list.mesh_color(run));
}

void copy_quads(const DrawList& list, const Run& run, const Affine& matrix, ListWriter& writer) {
    const auto [first, count] = run.quads;
    std::ranges::transform(list.vertices().subspan(std::size_t{4} * first, std::size_t{4} * count),
                           writer.room(count).begin(),
                           [&](const Vertex& v) { return Vertex{matrix * v.position, v.color, v.uv}; });
    // The original list keeps the texture alive.
    const std::uint32_t copy = writer.commit(count, {PreparedTexture::of(*run.texture), run.palette}, run.blend);
    for (std::uint32_t i = 0; i < count && !list.colors().empty(); ++i)
        writer.set_colors({copy + i, 1}, list.colors()[first + i]);
}

void copy_layer_start(const DrawList& list, const BeginLayer& layer, Vec2 scale, DrawList& out, ListWriter& writer) {
    if (layer.masked) return writer.begin_masked();
    // The writer scales the lengths of filters and effects by the camera.
    const LayerEffects* effects = list.effects(layer);
    out.set_view({Affine::scaling(scale * (effects != nullptr ? effects->scale : 1))});
    if (effects != nullptr) return writer.begin_isolated({effects->effects, layer.paint, effects->seed});
    writer.begin_isolated(list.filters(layer), layer.paint);
}

}  // namespace

std::optional<Blend> CommandRange::merged_blend() const {
    const auto* run = std::get_if<Run>(&commands.front());
    if (run != nullptr && run->quads.count == 1 && commands.size() == 1) return run->blend;
    const auto* layer = std::get_if<BeginLayer>(&commands.front());
    if (layer != nullptr && !layer->masked && past_layer(commands, 0) == commands.size()) return blend_of(*layer);
    return is_all_normal(commands) ? std::optional{Blend::normal} : std::nullopt;
}

void CommandRange::copy_to(DrawList& out, Vec2 scale, Vec2 offset, bool merged) const {
    const Affine matrix = Affine::translation(offset) * Affine::scaling(scale);
    out.clear();
    ListWriter writer{out};
    for (std::size_t at = 0; at < commands.size(); ++at) {
        Command command = commands[at];
        const bool resets_blend = merged && at == 0;
        if (auto* run = std::get_if<Run>(&command)) {
            if (resets_blend) run->blend = Blend::normal;
            (run->triangles.count > 0 ? copy_triangles : copy_quads)(list, *run, matrix, writer);
        } else if (auto* layer = std::get_if<BeginLayer>(&command)) {
            if (resets_blend) layer->paint.blend = Blend::normal;
            copy_layer_start(list, *layer, scale, out, writer);
        } else if (std::holds_alternative<BeginMask>(command)) {
            writer.begin_mask();
        } else {
            writer.end_layer();
        }
    }
}

}  // namespace kineo::detail::sdl
