#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include "draw/instance.hpp"
#include "kineo/draw/draw_list.hpp"

namespace kineo::detail {

/// Appends to a DrawList, merging runs and keeping its arrays in step.
class ListWriter {
public:
    explicit ListWriter(DrawList& list) : list_{list}, data_{list.data_} {}

    [[nodiscard]] const View& view() const { return list_.view_; }

    /// Makes the last command a run of this texture and blend. If that takes a new run, the list keeps the asset and
    /// the skin, one of which owns the texture.
    void use_run(const PreparedTexture& texture, Blend blend, const Asset& asset, const Skin& skin) {
        if (run_key(texture, blend) != data_.run_key) begin_run(texture, blend, asset, skin);
    }
    /// Adds quads to the last run, and returns the place of the first. Their vertices are yet to be written.
    std::uint32_t add_quads(std::size_t count) {
        const auto first = static_cast<std::uint32_t>(std::exchange(data_.quads, data_.quads + count));
        if (4 * data_.quads > data_.vertices.size()) grow();
        std::get_if<Run>(&data_.commands.back())->quads.count += static_cast<std::uint32_t>(count);
        if (open_masks_ == 0) data_.runs.back().quads.count += static_cast<std::uint32_t>(count);
        return first;
    }
    /// Adds the quads of the leading instances that belong in the last run, and returns how many instances those are.
    std::size_t extend_run(std::span<Instance> instances);
    /// Sets these quads' entries of `DrawList::colors`.
    void set_colors(Range quads, const ColorTransform& color);
    /// The whole list's. Valid until more quads are added.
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
    void grow();
    void begin_layer(BeginLayer layer);
    /// For any command but a run.
    void add_command(const Command& command);

    const DrawList& list_;
    DrawList::Data& data_;
    int open_masks_ = 0;
};

}  // namespace kineo::detail
