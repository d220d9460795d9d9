#pragma once

#include <hwy/base.h>
#include <hwy/cache_control.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "draw/skin_data.hpp"
#include "draw/sprite_core.hpp"
#include "kineo/draw/draw_list.hpp"

namespace kineo::detail {

/// Appends to a DrawList, merging runs and keeping its arrays in step.
class ListWriter {
public:
    explicit ListWriter(DrawList& list) : list_{list}, data_{list.data_} {}

    [[nodiscard]] const View& view() const { return list_.view_; }
    void set_kernel(AddKernel* kernel) { data_.kernel = kernel; }

    /// Keeps the asset or the skin, and so its textures, until the list is cleared.
    KINEO_ALWAYS_INLINE void keep(const Asset& asset) {
        if (asset && !is_kept(AssetData::shared(asset).get())) start_keeping(asset);
    }
    void keep(const Skin& skin) {
        if (!skin || is_kept(SkinData::shared(skin).get())) return;
        data_.kept.insert(SkinData::shared(skin).get());
        data_.skins.push_back(skin);
    }
    /// `address` is that of an asset's or a skin's data.
    [[nodiscard]] bool is_kept(const void* address) const { return data_.kept.contains(address); }

    /// All the room for vertices after the last quad: that of `quads` quads at least.
    std::span<Vertex> room(std::size_t quads) {
        if (4 * (data_.quads + quads) > data_.vertices.size()) grow(data_.quads + quads);
        return std::span{data_.vertices}.subspan(4 * data_.quads);
    }
    /// Takes in quads that were written at the start of the room, and returns the index of the first.
    std::uint32_t commit(std::size_t quads, const RunTexture& texture, Blend blend) {
        const RunKey key = texture.key | static_cast<RunKey>(blend);
        if (key != data_.run_key) begin_run(texture.texture, texture.palette, key);
        return extend_run(quads);
    }
    /// Whether the last command is a run with this key, and there is room for a quad.
    [[nodiscard]] bool can_extend_run(RunKey key) const {
        return HWY_LIKELY(key == data_.run_key) && next_vertex() != std::to_address(data_.vertices.end());
    }
    [[nodiscard]] Vertex* next_vertex() const { return data_.vertices.data() + 4 * data_.quads; }
    /// As `commit`, for quads that join the last run.
    std::uint32_t extend_run(std::size_t quads) {
        last_run().quads.count += static_cast<std::uint32_t>(quads);
        if (open_masks_ == 0) data_.runs.back().quads.count += static_cast<std::uint32_t>(quads);
        return static_cast<std::uint32_t>(std::exchange(data_.quads, data_.quads + quads));
    }
    /// Sets these quads' entries of `DrawList::colors`.
    void set_colors(Range quads, const ColorTransform& color) {
        if (data_.colors.empty()) data_.colors.resize(data_.vertices.size() / 4);
        for (std::uint32_t quad = quads.first; quad < quads.end(); ++quad) {
            data_.colors[quad] = color;
            data_.colored_quads.push_back(quad);
        }
    }
    void prefetch_color(std::uint32_t quad) const {
        if (!data_.colors.empty()) hwy::Prefetch(&data_.colors[quad]);
    }
    /// The whole list's, so that some can be written late. Valid until there is more room.
    [[nodiscard]] Vertex* vertices() { return data_.vertices.data(); }

    /// Where a mesh can be written. Its indices count from `first_vertex`.
    struct MeshRoom {
        Vertex* vertices;
        std::uint32_t* indices;
        std::uint32_t first_vertex;
    };
    /// What was written there before, and not yet committed, stays.
    [[nodiscard]] MeshRoom mesh_room(std::size_t vertices, std::size_t triangles) {
        grow_to(data_.mesh_vertices, data_.mesh_vertex_count + vertices);
        grow_to(data_.mesh_indices, 3 * (data_.triangles + triangles));
        return {data_.mesh_vertices.data() + data_.mesh_vertex_count, data_.mesh_indices.data() + 3 * data_.triangles,
                static_cast<std::uint32_t>(data_.mesh_vertex_count)};
    }
    /// Takes in a mesh that was written at the start of the room. `color` may be null.
    void commit_mesh(std::size_t vertices, std::size_t triangles, const RunTexture& texture, Blend blend,
                     const ColorTransform* color);
    /// Call it after a sprite's meshes. A renderer may draw a run that has a colour as one picture, so such a run
    /// holds only one sprite.
    void end_colored_run();
    [[nodiscard]] MeshScratch& scratch() { return data_.scratch; }

    /// Lengths are in the game's units.
    void begin_isolated(std::span<const Filter> filters, const Paint& paint);
    void begin_isolated(const LayerOptions& options);
    void begin_masked();
    void begin_mask();
    /// Its bounds hold its content and `least`.
    void end_layer(const Rect& least = {});
    [[nodiscard]] bool in_isolated_layer() const;

    /// How far the list had been written at some moment.
    struct Mark {
        std::size_t quads, runs, commands, filters, effects;
        RunKey run_key;
        std::size_t mesh_vertices, triangles, mesh_colors;
    };
    [[nodiscard]] Mark mark() const;
    /// For these two, each layer begun since the mark has ended.
    [[nodiscard]] Rect bounds_since(const Mark& mark) const;
    void rewind(const Mark& mark);

private:
    void begin_run(const Texture* texture, const Palette* palette, RunKey key, std::uint32_t color = 0);
    /// The last command is a run.
    [[nodiscard]] Run& last_run() { return *std::get_if<Run>(&data_.commands.back()); }
    static void grow_to(auto& array, std::size_t size) {
        if (size > array.size()) array.resize(std::max(size, array.size() + array.size() / 2));
    }
    void start_keeping(const Asset& asset);
    void grow(std::size_t quads);
    void begin_layer(BeginLayer layer);
    /// For any command but a run.
    void add_command(const Command& command);

    const DrawList& list_;
    DrawList::Data& data_;
    int open_masks_ = 0;
};

}  // namespace kineo::detail
