#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "kineo/draw/placement.hpp"
#include "kineo/draw/view.hpp"
#include "kineo/model/pose.hpp"
#include "kineo/model/properties.hpp"

namespace kineo {

namespace detail {
class ListWriter;
}

/// Laid out as SDL2's `SDL_Vertex`.
struct Vertex {
    Vec2 position{};
    Color color{};  ///< Multiplies the texel.
    Vec2 uv{};      ///< 0..1 across the texture; in pixels if the texture's size is unknown.

    friend constexpr bool operator==(const Vertex&, const Vertex&) = default;
};
static_assert(sizeof(Vertex) == 20);

/// Consecutive quads with one texture and one blend mode: a draw call.
struct Run {
    const Texture* texture = nullptr;
    Blend blend = Blend::normal;
    Range quads{};
};

/// A sprite's effects, as a layer holds them.
struct LayerEffects {
    Effects effects{};
    float scale = 1;  ///< Units of the target for each unit of the effects' lengths.
    std::uint32_t seed = 0;
};

/// Starts a layer: a `Group`, or a sprite with effects.
/// It lasts until its `EndLayer`, and layers nest.
struct BeginLayer {
    Rect bounds{};        ///< Of its content, before its own filters.
    bool masked = false;  ///< Its content is followed by `BeginMask` and the mask's. If not, it is isolated.
    Range filters{};      ///< Of `DrawList::filters`.
    Range effects{};      ///< Of `DrawList::effects`. A layer has filters or effects, never both.
    Paint paint{};
};
struct BeginMask {};
struct EndLayer {};

using Command = std::variant<Run, BeginLayer, BeginMask, EndLayer>;

/// What is done to several sprites as one picture.
struct LayerOptions {
    Effects effects{};
    Paint paint{};
    std::uint32_t seed = 0;
};

/// Quads to draw, in order, for any renderer. It keeps alive the textures that it points to.
/// Clear and refill it each frame: once it has grown, that allocates nothing.
class DrawList {
public:
    DrawList() = default;
    explicit DrawList(const View& view) : view_{view} {}

    [[nodiscard]] const View& view() const { return view_; }
    /// For what is added from now on.
    void set_view(const View& view) { view_ = view; }

    void add(const Pose& pose, const Placement& placement = {});
    /// What is added between these two goes on a clear picture, which is then drawn as `options` say. They nest. A
    /// layer that is never ended draws nothing, and an end with no beginning does nothing.
    void begin_layer(const LayerOptions& options);
    void end_layer();
    void clear();

    [[nodiscard]] std::size_t quad_count() const { return quads_; }
    /// Four for each quad: the top-left, top-right, bottom-right and bottom-left of its region.
    [[nodiscard]] std::span<const Vertex> vertices() const { return {vertices_.data(), 4 * quads_}; }
    /// Six for each quad, counted from the first of `vertices`. They are the same in every list.
    [[nodiscard]] std::span<const std::uint32_t> indices() const { return {indices_.data(), 6 * quads_}; }
    [[nodiscard]] std::span<const std::uint32_t> indices(const Run& run) const {
        return indices().subspan(std::size_t{6} * run.quads.first, std::size_t{6} * run.quads.count);
    }
    /// Colour that vertices cannot hold: one for each quad, or empty if no quad needs it.
    /// A pixel is clamp(texel × mul + add) × the vertex colour.
    [[nodiscard]] std::span<const ColorTransform> colors() const { return colors_; }

    /// All that a simple renderer needs: the runs of `commands`, less those that draw masks.
    [[nodiscard]] std::span<const Run> runs() const { return runs_; }
    [[nodiscard]] std::span<const Command> commands() const { return commands_; }
    [[nodiscard]] std::span<const Filter> filters(const BeginLayer& layer) const {
        return std::span{filters_}.subspan(layer.filters.first, layer.filters.count);
    }

    /// Null if the layer has none.
    [[nodiscard]] const LayerEffects* effects(const BeginLayer& layer) const {
        return layer.effects.count > 0 ? &effects_[layer.effects.first] : nullptr;
    }

    /// Of all that is drawn, in the target's space, with the reach of filters and effects.
    [[nodiscard]] Rect bounds() const;

private:
    friend class detail::ListWriter;

    View view_;
    std::size_t quads_ = 0;
    std::vector<Vertex> vertices_;  ///< These two only grow, so that refilling initialises nothing.
    std::vector<std::uint32_t> indices_;
    std::vector<ColorTransform> colors_;
    std::vector<Run> runs_;
    std::vector<Command> commands_;
    std::vector<Filter> filters_;
    std::vector<LayerEffects> effects_;
    std::vector<std::size_t> open_layers_;  ///< Their commands, innermost last.
    std::vector<Asset> assets_;
    std::vector<Skin> skins_;
};

}  // namespace kineo
