#pragma once

#include <cstddef>
#include <span>

#include "kineo/draw/draw_list.hpp"

namespace kineo::detail {

/// Whether it acts on an isolated layer's alpha, and so has no meaning outside one.
[[nodiscard]] constexpr bool cuts(Blend blend) { return blend == Blend::erase || blend == Blend::alpha; }

/// Appends to a DrawList, merging runs and keeping its arrays in step.
class ListWriter {
public:
    explicit ListWriter(DrawList& list) : list_{list}, data_{list.data_} {}

    [[nodiscard]] const View& view() const { return list_.view_; }

    /// Keeps `asset`, and so its textures, until the list is cleared.
    void keep(const Asset& asset);
    void keep(const Skin& skin);

    /// All the room for vertices after the last quad: that of `quads` quads at least.
    std::span<Vertex> room(std::size_t quads);
    /// Takes in quads that were written at the start of the room.
    void commit(std::size_t quads, const Texture& texture, Blend blend);
    /// Of all the quads taken in, so that some can be written late.
    [[nodiscard]] std::span<Vertex> vertices() { return {data_.vertices.data(), 4 * data_.quads}; }
    void color_last_quad(const ColorTransform& color);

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
        bool has_colors;
    };
    [[nodiscard]] Mark mark() const;
    /// For these two, each layer begun since the mark has ended.
    [[nodiscard]] Rect bounds_since(const Mark& mark) const;
    void rewind(const Mark& mark);

private:
    void begin_layer(BeginLayer layer);

    const DrawList& list_;
    DrawList::Data& data_;
    int open_masks_ = 0;
};

}  // namespace kineo::detail
