#include <algorithm>
#include <bit>
#include <cstring>

#include "capi/objects.hpp"

namespace kineo::capi {
namespace {

template <class T>
std::uint32_t count_of(std::span<const T> values) {
    return static_cast<std::uint32_t>(values.size());
}

kineo_filter filter_of(const BlurFilter& blur) {
    kineo_filter result{};
    result.kind = KINEO_FILTER_BLUR;
    result.blur = std::bit_cast<kineo_vec2>(blur.size);
    result.passes = blur.passes;
    return result;
}

kineo_filter filter_of(const ShadowFilter& shadow) {
    kineo_filter result = filter_of(shadow.blur);
    result.kind = KINEO_FILTER_SHADOW;
    result.offset = std::bit_cast<kineo_vec2>(shadow.offset);
    result.color = std::bit_cast<kineo_color>(shadow.color);
    result.strength = shadow.strength;
    result.inner = shadow.inner;
    result.knockout = shadow.knockout;
    result.hide_object = shadow.hide_object;
    return result;
}

kineo_filter filter_of(const ColorMatrixFilter& matrix) {
    kineo_filter result{};
    result.kind = KINEO_FILTER_COLOR_MATRIX;
    static_assert(sizeof result.rows == sizeof matrix.rows);
    std::memcpy(&result.rows, &matrix.rows, sizeof result.rows);
    return result;
}

}  // namespace

std::uint64_t ListObject::key_of(const Run& run) {
    const std::pair addresses{reinterpret_cast<std::uintptr_t>(run.texture),
                              reinterpret_cast<std::uintptr_t>(run.palette)};
    auto found = std::ranges::lower_bound(keys_, addresses, {}, &KnownKey::addresses);
    if (found == keys_.end() || found->addresses != addresses)
        found = keys_.insert(found, {addresses, DrawnTexture{run.texture, run.palette}.key()});
    return found->key;
}

std::optional<DrawnTexture> ListObject::find_texture(std::uint64_t key) {
    for (const Command& command : list_.commands()) {
        const Run* run = std::get_if<Run>(&command);
        if (run != nullptr && key_of(*run) == key) return DrawnTexture{run->texture, run->palette};
    }
    return std::nullopt;
}

kineo_run ListObject::convert(const Run& run) {
    const bool is_mesh = run.triangles.count > 0;
    const std::span<const Vertex> vertices = is_mesh ? list_.mesh_vertices() : list_.vertices();
    const std::span<const std::uint32_t> indices = is_mesh ? list_.mesh_indices(run) : list_.indices(run);
    const ColorTransform* colors = list_.mesh_color(run);
    if (!is_mesh) colors = list_.colors().empty() ? nullptr : list_.colors().data() + run.quads.first;
    return {.texture = key_of(run),
            .vertices = viewed_as<kineo_vertex>(vertices).data(),
            .indices = indices.data(),
            .colors = reinterpret_cast<const kineo_color_transform*>(colors),
            .vertex_count = count_of(vertices),
            .first_index = is_mesh ? 3 * run.triangles.first : 6 * run.quads.first,
            .index_count = count_of(indices),
            .is_mesh = is_mesh,
            .blend = static_cast<kineo_blend>(run.blend),
            .sampling = DrawnTexture{run.texture}.sampling()};
}

kineo_layer ListObject::convert(const BeginLayer& layer) {
    kineo_layer result{};
    result.filters = filters_.data() + filters_.size();
    result.filter_count = layer.filters.count;
    for (const Filter& filter : list_.filters(layer))
        filters_.push_back(std::visit([](const auto& each) { return filter_of(each); }, filter));
    if (const LayerEffects* effects = list_.effects(layer)) {
        static_assert(sizeof(Properties) == property_count * sizeof(float));
        result.effects = &effects_.emplace_back(Properties{.effects = effects->effects}).position.x;
        result.effect_scale = effects->scale;
        result.seed = effects->seed;
    }
    result.masked = layer.masked;
    result.bounds = std::bit_cast<kineo_rect>(layer.bounds);
    result.color = std::bit_cast<kineo_color_transform>(layer.paint.color);
    result.blend = static_cast<kineo_blend>(layer.paint.blend);
    return result;
}

std::span<const kineo_run> ListObject::runs() {
    runs_.clear();
    for (const Run& run : list_.runs()) runs_.push_back(convert(run));
    return runs_;
}

std::span<const kineo_command> ListObject::commands() {
    std::size_t layers = 0;
    std::size_t filters = 0;
    for (const Command& command : list_.commands()) {
        if (const auto* layer = std::get_if<BeginLayer>(&command)) {
            ++layers;
            filters += layer->filters.count;
        }
    }
    // These point into each other, so none may move while they are filled.
    const auto make_room = [](auto& values, std::size_t count) {
        values.clear();
        values.reserve(count);
    };
    make_room(commands_, list_.commands().size());
    make_room(command_runs_, list_.commands().size());
    make_room(layers_, layers);
    make_room(effects_, layers);
    make_room(filters_, filters);

    for (const Command& command : list_.commands()) {
        if (const auto* run = std::get_if<Run>(&command)) {
            commands_.push_back({KINEO_COMMAND_RUN, &command_runs_.emplace_back(convert(*run)), nullptr});
        } else if (const auto* layer = std::get_if<BeginLayer>(&command)) {
            commands_.push_back({KINEO_COMMAND_BEGIN_LAYER, nullptr, &layers_.emplace_back(convert(*layer))});
        } else {
            const bool is_mask = std::holds_alternative<BeginMask>(command);
            commands_.push_back({is_mask ? KINEO_COMMAND_BEGIN_MASK : KINEO_COMMAND_END_LAYER, nullptr, nullptr});
        }
    }
    return commands_;
}

}  // namespace kineo::capi

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_list_create(kineo_list* list) {
    return guard([&] { create<ListObject>(output(list, "list")); });
}

kineo_status kineo_list_clear(kineo_list list) {
    return guard([&] { object<ListObject>(list).edit().clear(); });
}

kineo_status kineo_list_set_view(kineo_list list, const kineo_view* view) {
    return guard([&] {
        const kineo_view given = read_sized(view, "view");
        object<ListObject>(list).edit().set_view(
            {given.camera != nullptr ? std::bit_cast<Affine>(*given.camera) : Affine{},
             given.y_up != 0 ? YAxis::up : YAxis::down, given.snap != 0});
    });
}

kineo_status kineo_list_add_mesh(kineo_list list, kineo_asset asset, uint32_t texture, const kineo_vertex* vertices,
                                 size_t vertex_count, const uint32_t* indices, size_t index_count,
                                 const kineo_placement* placement) {
    return guard([&] {
        DrawList& target = object<ListObject>(list).edit();
        const Mesh mesh{object<AssetObject>(asset).asset, TextureId{texture},
                        viewed_as<Vertex>(array(vertices, vertex_count, "vertices")),
                        array(indices, index_count, "indices")};
        if (texture >= mesh.asset.textures().size()) reject_argument("texture", "is past the asset's last");
        target.add_mesh(mesh, to_placement(placement));
    });
}

kineo_status kineo_list_get_data(kineo_list list, kineo_list_data* data) {
    return guard([&] {
        auto& self = object<ListObject>(list);
        const DrawList& drawn = self.list();
        const std::span<const kineo_run> runs = self.runs();
        write_sized(data, "data",
                    {0, count_of(runs), count_of(drawn.vertices()), count_of(drawn.indices()),
                     count_of(drawn.mesh_vertices()), count_of(drawn.mesh_indices()), runs.data(),
                     viewed_as<kineo_vertex>(drawn.vertices()).data(), drawn.indices().data(),
                     viewed_as<kineo_vertex>(drawn.mesh_vertices()).data(), drawn.mesh_indices().data()});
    });
}

kineo_status kineo_list_commands(kineo_list list, const kineo_command** commands, size_t* count) {
    return guard([&] {
        const Lent result{commands, count, "commands"};
        result.set(object<ListObject>(list).commands());
    });
}

kineo_status kineo_list_bounds(kineo_list list, kineo_rect* bounds) {
    return guard([&] {
        kineo_rect& result = output(bounds, "bounds");
        result = std::bit_cast<kineo_rect>(object<ListObject>(list).list().bounds());
    });
}
