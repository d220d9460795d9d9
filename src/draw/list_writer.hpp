#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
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

    /// Keeps the asset or the skin, and so its textures, until the list is cleared.
    void keep(const Asset& asset) {
        if (!asset || is_kept(AssetData::shared(asset).get())) return;
        mark_kept(AssetData::shared(asset).get());
        data_.assets.push_back(asset);
    }
    void keep(const Skin& skin) {
        if (!skin || is_kept(SkinData::shared(skin).get())) return;
        mark_kept(SkinData::shared(skin).get());
        data_.skins.push_back(skin);
    }

    /// All the room for vertices after the last quad: that of `quads` quads at least.
    std::span<Vertex> room(std::size_t quads) {
        if (4 * (data_.quads + quads) > data_.vertices.size()) grow(data_.quads + quads);
        return std::span{data_.vertices}.subspan(4 * data_.quads);
    }
    /// Takes in quads that were written at the start of the room, and returns the index of the first.
    std::uint32_t commit(std::size_t quads, const PreparedTexture& texture, Blend blend) {
        if (run_key(texture, blend) != data_.run_key) begin_run(texture, blend);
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
    void begin_run(const PreparedTexture& texture, Blend blend);
    /// Where in the set of kept addresses this one is, or would go.
    [[nodiscard]] const void*& slot_of(const void* address) {
        constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
        const std::size_t mask = data_.kept.size() - 1;
        std::size_t at = std::bit_cast<std::uintptr_t>(address) * golden_ratio >> 40 & mask;
        while (data_.kept[at] != address && data_.kept[at] != nullptr) at = (at + 1) & mask;
        return data_.kept[at];
    }
    [[nodiscard]] bool is_kept(const void* address) { return !data_.kept.empty() && slot_of(address) == address; }
    void mark_kept(const void* address);
    void grow(std::size_t quads);
    void begin_layer(BeginLayer layer);
    /// For any command but a run.
    void add_command(const Command& command);

    const DrawList& list_;
    DrawList::Data& data_;
    int open_masks_ = 0;
};

}  // namespace kineo::detail
