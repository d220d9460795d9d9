#pragma once

#include <array>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <utility>
#include <variant>
#include <vector>

#include "kineo/draw/address_set.hpp"
#include "kineo/draw/placement.hpp"
#include "kineo/draw/view.hpp"
#include "kineo/model/always_inline.hpp"
#include "kineo/model/pose.hpp"
#include "kineo/model/properties.hpp"
#include "kineo/skeleton/skeleton_pose.hpp"

namespace kineo {

class DrawList;
class Player;

namespace detail {

class ListWriter;
struct TextureUsers;

/// The members of a `Placement` that most sprites use.
struct BasicPlacement {
    std::array<std::uint64_t, 2> axes;  ///< The bits of a, d and of c, b: its flips, rotation and scale.
    Vec2 position;
    Vec2 anchor;
    Color tint;
    bool has_anchor;
};

/// The bits of `v`, with x and y negated as asked. It has no branch, since flips cannot be predicted.
[[nodiscard]] KINEO_ALWAYS_INLINE std::uint64_t negated(Vec2 v, bool x, bool y) {
    constexpr auto x_sign = std::bit_cast<std::uint64_t>(std::array<std::uint32_t, 2>{0x8000'0000, 0});
    constexpr auto y_sign = std::rotl(x_sign, 32);
    return std::bit_cast<std::uint64_t>(v) ^ std::uint64_t{x} * x_sign ^ std::uint64_t{y} * y_sign;
}

/// `T` is all floats. Unlike its `==`, this is always inlined, and so can be decided at compile time.
template <class T, std::size_t... Index>
[[nodiscard]] KINEO_ALWAYS_INLINE bool is_default(const T& value, std::index_sequence<Index...> /*floats*/) {
    struct Floats {
        float at[sizeof...(Index)];  // NOLINT(*-avoid-c-arrays): indexing a std::array is a call.
    };
    constexpr auto defaults = std::bit_cast<Floats>(T{});
    Floats floats;
    std::memcpy(&floats, &value, sizeof floats);
    return ((floats.at[Index] == defaults.at[Index]) && ...);
}

[[nodiscard]] KINEO_ALWAYS_INLINE bool is_basic(const Placement& placement) {
    return is_default(placement.paint.color, std::make_index_sequence<8>{}) &&
           is_default(placement.properties, std::make_index_sequence<property_count>{}) &&
           placement.paint.blend == Blend::normal && !placement.layout.size && !placement.skin && !placement.isolated;
}

}  // namespace detail

/// Laid out as SDL2's `SDL_Vertex`.
struct Vertex {
    Vec2 position{};
    Color color = white;  ///< Multiplies the texel.
    Vec2 uv{};            ///< 0..1 across the texture; in pixels if the texture's size is unknown.

    friend constexpr bool operator==(const Vertex&, const Vertex&) = default;
};
static_assert(sizeof(Vertex) == 20);

/// Consecutive quads, or consecutive triangles of meshes, with one texture and one blend mode: a draw call.
struct Run {
    const Texture* texture = nullptr;
    Blend blend = Blend::normal;
    Range quads{};
    Range triangles{};                 ///< Of `DrawList::mesh_indices`. A run has quads or triangles, never both.
    std::uint32_t color = 0;           ///< For `DrawList::mesh_color`.
    const Palette* palette = nullptr;  ///< To recolour the texture with, if its sprite's skin has one.
};

/// Triangles of the game's own, such as a trail or a flag. It is a view: `DrawList::add_mesh` copies from it.
struct Mesh {
    Asset asset{};  ///< Whose texture it shows. If it is from a pack, uvs are still those of the loose picture.
    TextureId texture{};
    std::span<const Vertex> vertices{};        ///< Placed as a clip's art is: Y down, from the sprite's origin.
    std::span<const std::uint32_t> indices{};  ///< Three for each triangle, of either winding.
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

namespace detail {

void add_basic(DrawList& list, const Pose& pose, const BasicPlacement& placement);
/// The same for a `ShownFrame` that is plain.
using AddKernel = void(DrawList& list, const Asset& asset, std::size_t frame, const BasicPlacement& placement);
/// Gives the list the kernel for the processor and its view, and calls that.
AddKernel choose_add_kernel;

/// Working memory for skeletons.
struct MeshScratch {
    using Polygon = std::vector<std::array<double, 4>>;  ///< The x, y, u and v of each corner.

    std::vector<Vec2> points;
    std::vector<Vertex> unclipped;
    std::vector<Vec2> outline;
    std::vector<Vec2> pieces;
    std::vector<Rect> piece_bounds;
    Polygon polygon, cut;
    SkeletonPose sampled;  ///< For a `Pose` of a skeleton.
};

}  // namespace detail

/// Quads and meshes to draw, in order, for any renderer. It keeps alive the textures that it points to.
/// Clear and refill it each frame: once it has grown, that allocates nothing.
class DrawList {
public:
    DrawList() = default;
    explicit DrawList(const View& view) : view_{view} {}

    DrawList(const DrawList& other) = default;
    DrawList& operator=(const DrawList& other) = default;
    /// One that was moved from is empty, and keeps its view.
    DrawList(DrawList&& other) noexcept { *this = std::move(other); }
    DrawList& operator=(DrawList&& other) noexcept {
        view_ = other.view_;
        data_ = std::exchange(other.data_, {});
        return *this;
    }
    ~DrawList() = default;

    [[nodiscard]] const View& view() const { return view_; }
    /// For what is added from now on.
    void set_view(const View& view) {
        view_ = view;
        data_.kernel = detail::choose_add_kernel;
    }

    /// Appends one sprite, in front of all that is already there.
    KINEO_ALWAYS_INLINE void add(const Pose& pose, const Placement& placement = {}) { add_shown(pose, placement); }
    /// Appends what a `Player` shows. This is quicker than adding its `pose()`, which copies the asset's handle.
    template <std::same_as<Player> SomePlayer>
    KINEO_ALWAYS_INLINE void add(const SomePlayer& player, const Placement& placement = {}) {
        add_shown(player, placement);
    }
    /// Appends a solved skeleton as one sprite: each slot is a mesh, cut by any clipping polygon.
    void add(const SkeletonPose& pose, const Placement& placement = {});
    /// Appends a mesh as one sprite. `Placement::layout` does not apply. A triangle with an index past the vertices is
    /// left out, and so is a mesh whose asset has no such texture.
    void add_mesh(const Mesh& mesh, const Placement& placement = {});
    /// What is added between these two goes on a clear picture, which is then drawn as `options` say. They nest. A
    /// layer that is never ended draws nothing, and an end with no beginning does nothing.
    void begin_layer(const LayerOptions& options);
    void end_layer();
    void clear();

    [[nodiscard]] std::size_t quad_count() const { return data_.quads; }
    /// Four for each quad: the top-left, top-right, bottom-right and bottom-left of its region.
    [[nodiscard]] std::span<const Vertex> vertices() const { return {data_.vertices.data(), 4 * data_.quads}; }
    /// Six for each quad, counted from the first of `vertices`. They are the same in every list.
    [[nodiscard]] std::span<const std::uint32_t> indices() const { return {data_.indices.data(), 6 * data_.quads}; }
    [[nodiscard]] std::span<const std::uint32_t> indices(const Run& run) const {
        return indices().subspan(std::size_t{6} * run.quads.first, std::size_t{6} * run.quads.count);
    }
    /// Colour that vertices cannot hold: one for each quad, or empty if no quad needs it.
    /// A pixel is clamp(texel × mul + add) × the vertex colour.
    [[nodiscard]] std::span<const ColorTransform> colors() const {
        return {data_.colors.data(), data_.colored_quads.empty() ? 0 : data_.quads};
    }

    /// Those of all meshes and skeletons. Their colours are interpolated across a triangle.
    [[nodiscard]] std::span<const Vertex> mesh_vertices() const {
        return {data_.mesh_vertices.data(), data_.mesh_vertex_count};
    }
    /// Three for each triangle, counted from the first of `mesh_vertices`.
    [[nodiscard]] std::span<const std::uint32_t> mesh_indices() const {
        return {data_.mesh_indices.data(), 3 * data_.triangles};
    }
    [[nodiscard]] std::span<const std::uint32_t> mesh_indices(const Run& run) const {
        return mesh_indices().subspan(std::size_t{3} * run.triangles.first, std::size_t{3} * run.triangles.count);
    }
    /// What `colors` is to a quad, for all of a run's triangles. Null if they need none.
    [[nodiscard]] const ColorTransform* mesh_color(const Run& run) const {
        return run.color > 0 ? &data_.mesh_colors[run.color - 1] : nullptr;
    }

    /// All that a simple renderer needs: the runs of `commands`, less those that draw masks.
    [[nodiscard]] std::span<const Run> runs() const {
        return {data_.runs.data(), data_.open_layers.empty() ? data_.runs.size() : data_.open_layers.front().run};
    }
    /// A layer and its content appear once it has ended, so every `BeginLayer` has its `EndLayer`.
    [[nodiscard]] std::span<const Command> commands() const {
        return {data_.commands.data(),
                data_.open_layers.empty() ? data_.commands.size() : data_.open_layers.front().command};
    }
    [[nodiscard]] std::span<const Filter> filters(const BeginLayer& layer) const {
        return std::span{data_.filters}.subspan(layer.filters.first, layer.filters.count);
    }

    /// Null if the layer has none.
    [[nodiscard]] const LayerEffects* effects(const BeginLayer& layer) const {
        return layer.effects.count > 0 ? &data_.effects[layer.effects.first] : nullptr;
    }

    /// Of all that is drawn, in the target's space, with the reach of filters and effects.
    [[nodiscard]] Rect bounds() const;

private:
    friend class detail::ListWriter;
    friend struct detail::TextureUsers;

    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is used within the same expression.
    static const Pose& pose_of(const Pose& pose) { return pose; }
    static Pose pose_of(const auto& player) { return player.pose(); }

    /// Inline, so that the compiler drops the members that a caller leaves at their defaults. It does so only while no
    /// function is given the placement's address, hence the copy. GCC would also keep a local `ShownFrame` packed.
    KINEO_ALWAYS_INLINE void add_shown(const auto& source, const Placement& placement) {
        if (!detail::is_basic(placement)) return add_any(pose_of(source), Placement{placement});
        const Affine m = Transform{{}, placement.rotation, placement.scale}.matrix();
        const auto& anchor = placement.layout.anchor;
        const bool flip_x = placement.flip_x != source.shown_frame().mirrored;
        const detail::BasicPlacement basic{.axes = {detail::negated({m.a, m.d}, flip_x, placement.flip_y),
                                                    detail::negated({m.c, m.b}, placement.flip_y, flip_x)},
                                           .position = placement.position,
                                           .anchor = anchor.value_or(Vec2{}),
                                           .tint = placement.tint,
                                           .has_anchor = anchor.has_value()};
        if (!source.shown_frame().is_plain) [[unlikely]]
            return detail::add_basic(*this, pose_of(source), basic);
        data_.kernel(*this, source.asset(), source.shown_frame().frame, basic);
    }
    void add_any(const Pose& pose, const Placement& placement);

    /// Where the layer starts in `commands` and in `runs`.
    struct OpenLayer {
        std::size_t command = 0;
        std::size_t run = 0;
    };

    struct Data {
        detail::AddKernel* kernel = detail::choose_add_kernel;
        std::size_t quads = 0;
        std::vector<Vertex> vertices;  ///< These two only grow, so that refilling initialises nothing.
        std::vector<std::uint32_t> indices;
        std::vector<ColorTransform> colors;  ///< Likewise, once it is needed. The identity, but for `colored_quads`.
        std::vector<std::uint32_t> colored_quads;
        std::size_t mesh_vertex_count = 0;
        std::size_t triangles = 0;
        std::vector<Vertex> mesh_vertices;  ///< These two also only grow.
        std::vector<std::uint32_t> mesh_indices;
        std::vector<ColorTransform> mesh_colors;
        detail::MeshScratch scratch;
        std::uint64_t run_key = 0;  ///< The texture and blend of the last command, or 0 if that is not a run.
        std::vector<Run> runs;
        std::vector<Command> commands;
        std::vector<Filter> filters;
        std::vector<LayerEffects> effects;
        std::vector<OpenLayer> open_layers;  ///< Innermost last.
        std::vector<Asset> assets;
        std::vector<Skin> skins;
        detail::AddressSet kept;  ///< Of those two's data.
    };

    View view_;
    Data data_;
};

}  // namespace kineo
