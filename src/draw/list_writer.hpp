#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "draw/sprite_core.hpp"
#include "kineo/draw/draw_list.hpp"

namespace kineo::detail {

/// Appends to a DrawList, merging runs and keeping its arrays in step.
class ListWriter {
public:
    explicit ListWriter(DrawList& list) : list_{list}, data_{list.data_} {}

    [[nodiscard]] const View& view() const { return list_.view_; }

    /// All the room for vertices after the last quad: that of `quads` quads at least.
    std::span<Vertex> room(std::size_t quads) {
        if (4 * (data_.quads + quads) > data_.vertices.size()) grow(data_.quads + quads);
        return std::span{data_.vertices}.subspan(4 * data_.quads);
    }
    /// Takes in quads that were written at the start of the room, and returns the place of the first. If they begin a
    /// run, the list keeps the asset and the skin, one of which owns the texture.
    std::uint32_t commit(std::size_t quads, const PreparedTexture& texture, Blend blend, const Asset& asset,
                         const Skin& skin) {
        if (run_key(texture, blend) != data_.run_key) begin_run(texture, blend, asset, skin);
        std::get_if<Run>(&data_.commands.back())->quads.count += static_cast<std::uint32_t>(quads);
        if (open_masks_ == 0) data_.runs.back().quads.count += static_cast<std::uint32_t>(quads);
        return static_cast<std::uint32_t>(std::exchange(data_.quads, data_.quads + quads));
    }
    /// Sets these quads' entries of `DrawList::colors`.
    void set_colors(Range quads, const ColorTransform& color);
    /// The whole list's, so that some can be written late. Valid until there is more room.
    [[nodiscard]] Vertex* vertices() { return data_.vertices.data(); }

    /// Lengths are in the game's units.
    void begin_isolated(std::span<const Filter> filters, const Paint& paint);
    void begin_isolated(const LayerOptions& options);
    void begin_masked();
    void begin_mask();
    void end_layer();
    [[nodiscard]] bool in_isolated_layer() const;

    /// How far the list had been written at some moment.
    struct Mark {
        std::size_t quads, runs, commands, filters, effects;
        RunKey run_key;
    };
    [[nodiscard]] Mark mark() const;
    /// For these two, each layer begun since the mark has ended.
    [[nodiscard]] Rect bounds_since(const Mark& mark) const;
    void rewind(const Mark& mark);

private:
    void begin_run(const PreparedTexture& texture, Blend blend, const Asset& asset, const Skin& skin);
    void grow(std::size_t quads);
    void begin_layer(BeginLayer layer);
    /// For any command but a run.
    void add_command(const Command& command);

    const DrawList& list_;
    DrawList::Data& data_;
    int open_masks_ = 0;
};

}  // namespace kineo::detail
