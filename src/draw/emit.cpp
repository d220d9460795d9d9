#include "draw/emit.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "draw/snapping.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/emit.cpp"
#include <hwy/cache_control.h>
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

/// The sums that the vector code below makes, in the same order.
class Projection {
public:
    explicit Projection(const View& view) : camera_{Axes::of(view.camera)}, is_y_up_{view.y_axis == YAxis::up} {}

    void write(const SpriteCore& core, const Vec2& position, const Vec2& shift, bool rounds_corners,
               const PreparedQuad& quad, const Color& color, Vertex* out) const {
        const auto at = [&](std::size_t corner) {
            const Vec2 v = project(core, position, quad.corners[corner]);
            return (rounds_corners ? rounded(v) : v) + shift;
        };
        const auto edges = std::bit_cast<std::array<float, 6>>(quad.attributes);
        out[0] = {at(0), color, {edges[1], edges[3]}};
        out[1] = {at(2), color, {edges[4], edges[3]}};
        out[2] = {at(1), color, {edges[4], edges[5]}};
        out[3] = {at(3), color, {edges[1], edges[5]}};
    }

    [[nodiscard]] bool touches(const SpriteCore& core, const Vec2& position, const std::array<Vec2, 2>& bounds,
                               const std::array<Vec2, 2>& area) const {
        const auto [low, high] = bounds;
        std::array<bool, 4> reaches{};
        for (const Vec2 corner : {low, high, Vec2{high.x, low.y}, Vec2{low.x, high.y}}) {
            const Vec2 v = project(core, position, corner);
            reaches = {reaches[0] || v.x >= area[0].x, reaches[1] || v.y >= area[0].y, reaches[2] || v.x <= area[1].x,
                       reaches[3] || v.y <= area[1].y};
        }
        return reaches == std::array{true, true, true, true};
    }

private:
    [[nodiscard]] Vec2 project(const SpriteCore& core, Vec2 position, Vec2 corner) const {
        const Vec2 local = corner - core.pivot;
        const Vec2 game = core.axes.at(position) * Vec2{local.x, is_y_up_ ? -local.y : local.y};
        return camera_.at({}) * game;
    }

    Axes camera_;
    bool is_y_up_;
};

#else

namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Lanes>;
constexpr Lanes d;
constexpr hn::RebindToUnsigned<Lanes> words;
constexpr hn::Repartition<std::uint64_t, Lanes> pairs;

// A quad's eight coordinates are worked out side by side, as x0 y0 x2 y2 x1 y1 x3 y3; a vector of four lanes takes two
// turns. In the order x0 y0 x2 y2 y3 x1 y1 x3, each is in the lane that it has among the 20 floats of the quad's
// vertices. With Colour, Left, Top, Right and Bottom, those are:
//     x0 y0 C L T x1 y1 C | R T x2 y2 C R B x3 | y3 C L B
using Pattern = std::array<std::uint32_t, 8>;

/// For `shuffle`: the bytes of these lanes, counted within each four.
constexpr Pattern from_lanes(Pattern lanes) {
    for (std::uint32_t& lane : lanes) lane = 0x0302'0100 + lane * 0x0404'0404;
    return lanes;
}

constexpr Pattern output_order = from_lanes({0, 1, 2, 3, 3, 0, 1, 2});
constexpr Pattern corners_of_box = from_lanes({0, 1, 2, 3, 2, 1, 0, 3});
constexpr Pattern first_attributes = from_lanes({0, 0, 2, 1, 3, 0, 0, 2});   // From B L C T.
constexpr Pattern second_attributes = from_lanes({2, 1, 0, 0, 0, 2, 3, 0});  // From C T R B.
constexpr Pattern last_attributes = from_lanes({0, 0, 0, 0, 0, 2, 1, 0});    // From B L C T.

HWY_INLINE Floats shuffle(Floats v, const Pattern& pattern, std::size_t lane) {
    return hn::BitCast(d, hn::TableLookupBytes(hn::BitCast(words, v), hn::LoadU(words, &pattern[lane])));
}

/// The lanes that a pattern marks, for each turn.
class LaneMask {
public:
    explicit LaneMask(const Pattern& marks) : first_{mask(marks, 0)}, second_{mask(marks, 8 - hn::Lanes(d))} {}

    [[nodiscard]] HWY_INLINE Floats select(std::size_t lane, Floats yes, Floats no) const {
        return hn::IfThenElse(lane == 0 ? first_ : second_, yes, no);
    }

private:
    static hn::Mask<Lanes> mask(const Pattern& marks, std::size_t lane) {
        return hn::RebindMask(d, hn::Eq(hn::LoadU(words, &marks[lane]), hn::Set(words, 1)));
    }

    hn::Mask<Lanes> first_;
    hn::Mask<Lanes> second_;
};

/// The value's bytes, over and over.
template <class Tag, class T>
HWY_INLINE Floats repeated(Tag tag, const T& value) {
    hn::TFromD<Tag> bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return hn::BitCast(d, hn::Set(tag, bits));
}

HWY_INLINE Floats repeated(const Vec2& v) { return repeated(pairs, v); }

class Projection {
public:
    explicit Projection(const View& view)
        : diagonal_{repeated({view.camera.a, view.camera.d})},
          across_{repeated({view.camera.c, view.camera.b})},
          is_y_up_{view.y_axis == YAxis::up},
          is_plain_{!is_y_up_ && view.camera.b == 0 && view.camera.c == 0} {}

    HWY_INLINE void write(const SpriteCore& core, const Vec2& position, const Vec2& shift, bool rounds_corners,
                          const PreparedQuad& quad, const Color& color, Vertex* HWY_RESTRICT vertices) const {
        const auto attributes = [&](std::size_t first, const LaneMask& color_lanes) HWY_ATTR {
            return color_lanes.select(0, repeated(words, color),
                                      hn::BitCast(d, hn::LoadDup128(words, &quad.attributes[first])));
        };
        const Floats front = attributes(0, color_in_front_);
        const Floats back = attributes(2, color_in_back_);
        float* const out = &vertices->position.x;
        HWY_UNROLL(2)
        for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
            Floats v = project(core, position, hn::Load(d, &quad.corners[lane / 2].x));
            if (rounds_corners) v = hn::Floor(hn::Add(v, hn::Set(d, rounding_offset)));
            v = shuffle(hn::Add(v, repeated(shift)), output_order, lane);
            const auto store = [&](const LaneMask& marks, Floats rest, std::size_t at)
                                   HWY_ATTR { hn::StoreU(marks.select(lane, v, rest), d, out + at + lane); };
            // A wide vector's last store overlaps the second eight, which is why that comes after it.
            if (lane + hn::Lanes(d) == 8) store(last_coordinates_, shuffle(front, last_attributes, lane), 12);
            store(first_coordinates_, shuffle(front, first_attributes, lane), 0);
            store(second_coordinates_, shuffle(back, second_attributes, lane), 8);
        }
    }

    [[nodiscard]] HWY_INLINE bool touches(const SpriteCore& core, const Vec2& position,
                                          const std::array<Vec2, 2>& bounds, const std::array<Vec2, 2>& area) const {
        const Floats box = hn::LoadDup128(d, &bounds[0].x);
        unsigned reaches = 0;
        for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
            const Floats v = project(core, position, shuffle(box, corners_of_box, lane));
            std::array<std::uint8_t, 8> after_start{};
            std::array<std::uint8_t, 8> before_end{};
            hn::StoreMaskBits(d, hn::Ge(v, repeated(area[0])), after_start.data());
            hn::StoreMaskBits(d, hn::Le(v, repeated(area[1])), before_end.data());
            reaches |= after_start[0] | unsigned{before_end[0]} << 8;
        }
        reaches |= reaches >> 4;
        reaches |= reaches >> 2;
        return (reaches & 0x303) == 0x303;
    }

private:
    /// From corners in the clip's space to coordinates on the target, without the camera's translation.
    [[nodiscard]] HWY_INLINE Floats project(const SpriteCore& core, const Vec2& position, Floats corners) const {
        const auto times = [](Floats diagonal, Floats across, Floats v)
                               HWY_ATTR { return hn::Add(hn::Mul(diagonal, v), hn::Mul(across, hn::Reverse2(d, v))); };
        const auto in_game = [&](Floats local) HWY_ATTR {
            return hn::Add(times(repeated(core.axes.diagonal), repeated(core.axes.across), local), repeated(position));
        };
        const Floats local = hn::Sub(corners, repeated(core.pivot));
        if (HWY_LIKELY(is_plain_)) return hn::Mul(diagonal_, in_game(local));
        return times(diagonal_, across_, in_game(is_y_up_ ? hn::OddEven(hn::Neg(local), local) : local));
    }

    Floats diagonal_;
    Floats across_;
    LaneMask first_coordinates_{{1, 1, 0, 0, 0, 1, 1, 0}};
    LaneMask second_coordinates_{{0, 0, 1, 1, 0, 0, 0, 1}};
    LaneMask last_coordinates_{{0, 0, 0, 0, 1, 0, 0, 0}};
    LaneMask color_in_front_{{0, 0, 1, 0, 0, 0, 1, 0}};
    LaneMask color_in_back_{{1, 0, 0, 0, 1, 0, 0, 0}};
    bool is_y_up_;
    bool is_plain_;  ///< Y is down and the camera does not turn.
};

#endif

/// Writes sprites under a view that snaps, or under one that does not.
template <bool Snaps>
class QuadWriter {
public:
    explicit QuadWriter(const View& view)
        : projection{view}, origin_{view.camera.tx, view.camera.ty}, snapper_{Snaps ? view : View{}} {}

    /// For a frame that is one white quad.
    HWY_INLINE void write_single(const SpriteCore& core, const Vec2& position, const RootAndOffset* family,
                                 const FrameQuads& frame, Vertex* out) const {
        if constexpr (Snaps) {
            const Snapped at = snapper_(core, position, family, frame.snaps_corners);
            projection.write(core, at.position, at.shift, at.rounds_corners, frame.single, core.tint, out);
        } else {
            projection.write(core, position, origin_, false, frame.single, core.tint, out);
        }
    }

    HWY_INLINE void write(const SpriteCore& core, const Vec2& position, const RootAndOffset* family,
                          const FrameQuads& frame, Vertex* HWY_RESTRICT out) const {
        if (frame.single.key != no_run) return write_single(core, position, family, frame, out);
        const SpriteCore own = core;
        const Snapped at =
            Snaps ? snapper_(core, position, family, frame.snaps_corners) : Snapped{position, origin_, false};
        const bool is_tinted = own.tint != white;
        for (const PreparedQuad& quad : std::span{frame.quads, frame.count}) {
            const Color color = is_tinted ? modulate(quad.color(), own.tint) : quad.color();
            projection.write(own, at.position, at.shift, at.rounds_corners, quad, color, std::exchange(out, out + 4));
        }
    }

    Projection projection;

private:
    Vec2 origin_;
    Snapper snapper_;
};

/// One call of `emit`. `Checked` is for when there is culling or a skin to check, or quads are only counted.
template <bool Snaps, bool Checked, bool Sorted>
class BatchWriter {
public:
    BatchWriter(const SpriteColumns& sprites, const Batch& wanted, const EmitTarget& target)
        : writer_{target.view},
          sprites_{sprites},
          first_row_{sprites.row(wanted.first)},
          features_{sprites.cores[first_row_].features & run_features},
          key_{sprites.frames[first_row_]->key},
          room_{wanted.quads},
          culls_{target.area != nullptr},
          vertices_{target.vertices},
          colored_{target.colored},
          // There is room for one quad for each sprite, so a sprite of one quad need not ask.
          batch_{wanted.first, std::min(wanted.end, wanted.first + room_)} {
        if (!Checked || !culls_) return;
        const Vec2 origin{target.view.camera.tx, target.view.camera.ty};
        area_ = {Vec2{target.area->x, target.area->y} - origin,
                 Vec2{target.area->right(), target.area->bottom()} - origin};
    }

    HWY_INLINE Batch run() {
        std::size_t at = batch_.first;
        while ((at = take_single_quads(at)) < batch_.end && take_any(at)) ++at;
        batch_.end = at;
        return batch_;
    }

private:
    /// The sprites of a batch agree in these.
    static constexpr std::uint32_t run_features = index(Feature::blend | Feature::skin | needs_pose);

    /// Returns the index of the first sprite that is anything more.
    HWY_INLINE std::size_t take_single_quads(std::size_t at) {
        constexpr std::uint32_t tested = run_features | index(any_hidden | Feature::added_color);
        std::size_t quads = batch_.quads;
        for (const std::size_t end = batch_.end; at < end; ++at) {
            prefetch(at, quads);
            const std::size_t row = row_at(at);
            const FrameQuads& frame = *sprites_.frames[row];
            if (HWY_UNLIKELY((sprites_.cores[row].features & tested) != features_)) break;
            if (HWY_UNLIKELY(frame.single.key != key_ || has_other_skin(row))) break;
            if (is_culled(row, frame)) continue;
            if (!Checked || vertices_ != nullptr) {
                writer_.write_single(sprites_.cores[row], sprites_.positions[row], family(row), frame,
                                     vertices_ + 4 * quads);
            }
            ++quads;
        }
        batch_.quads = quads;
        return at;
    }

    /// False if the sprite ends the batch. A culled one does not, whatever its texture.
    HWY_INLINE bool take_any(std::size_t at) {
        const std::size_t row = row_at(at);
        const SpriteCore& core = sprites_.cores[row];
        const FrameQuads& frame = *sprites_.frames[row];
        if (core.has(any_hidden)) return true;
        if (!is_one_run(core, frame)) return false;
        if (is_culled(row, frame)) return true;
        if ((core.features & run_features) != features_ || frame.key != key_ || has_other_skin(row) ||
            batch_.quads + frame.count > room_) {
            return false;
        }
        if (core.has(Feature::added_color)) {
            colored_[batch_.colored++] = {static_cast<std::uint32_t>(row), static_cast<std::uint32_t>(batch_.quads),
                                          frame.count};
        }
        if (!Checked || vertices_ != nullptr) {
            writer_.write(core, sprites_.positions[row], family(row), frame, vertices_ + 4 * batch_.quads);
        }
        batch_.quads += frame.count;
        batch_.end = std::min(batch_.end, at + 1 + room_ - batch_.quads);
        return true;
    }

    HWY_INLINE void prefetch(std::size_t at, std::size_t quads) const {
        if constexpr (Sorted) {
            const std::size_t row = sprites_.rows[at + SpriteColumns::rows_past_end];
            hwy::Prefetch(&sprites_.cores[row]);
            hwy::Prefetch(&sprites_.positions[row]);
            hwy::Prefetch(&sprites_.frames[row]);
        }
        // As an integer, since it may lie past the list's end.
        const std::uintptr_t ahead = std::bit_cast<std::uintptr_t>(vertices_) + (quads + 24) * 4 * sizeof(Vertex);
        hwy::Prefetch(std::bit_cast<const Vertex*>(ahead));
        hwy::Prefetch(std::bit_cast<const Vertex*>(ahead + 2 * sizeof(Vertex)));
    }

    [[nodiscard]] std::size_t row_at(std::size_t at) const { return Sorted ? sprites_.rows[at] : at; }

    [[nodiscard]] const RootAndOffset* family(std::size_t row) const {
        return Snaps && sprites_.cores[row].has(Feature::parent) ? &sprites_.families[row] : nullptr;
    }

    /// The sprite has the batch's `run_features`.
    [[nodiscard]] bool has_other_skin(std::size_t row) const {
        return Checked && (features_ & index(Feature::skin)) != 0 && sprites_.skins[row] != sprites_.skins[first_row_];
    }

    [[nodiscard]] HWY_INLINE bool is_culled(std::size_t row, const FrameQuads& frame) const {
        return Checked && culls_ &&
               !writer_.projection.touches(sprites_.cores[row], sprites_.positions[row], frame.frame->bounds, area_);
    }

    QuadWriter<Snaps> writer_;
    SpriteColumns sprites_;
    std::uint32_t first_row_;
    std::uint32_t features_;
    RunKey key_;
    std::size_t room_;
    bool culls_;
    std::array<Vec2, 2> area_{};  ///< Its corners, less the camera's translation.
    Vertex* vertices_;
    ColoredQuads* colored_;
    Batch batch_;
};

template <bool Snaps, bool Checked, bool Sorted>
HWY_NOINLINE HWY_FLATTEN Batch emit_sprites(const SpriteColumns& sprites, const Batch& wanted,
                                            const EmitTarget& target) {
    return BatchWriter<Snaps, Checked, Sorted>{sprites, wanted, target}.run();
}

template <bool Snaps, bool Checked>
Batch emit_in_order(const SpriteColumns& sprites, const Batch& wanted, const EmitTarget& target) {
    return sprites.rows != nullptr ? emit_sprites<Snaps, Checked, true>(sprites, wanted, target)
                                   : emit_sprites<Snaps, Checked, false>(sprites, wanted, target);
}

Batch emit_batch(const SpriteColumns& sprites, const Batch& wanted, const EmitTarget& target) {
    if (target.view.snap) return emit_in_order<true, true>(sprites, wanted, target);
    const bool checked = target.area != nullptr || target.vertices == nullptr ||
                         sprites.cores[sprites.row(wanted.first)].has(Feature::skin);
    return checked ? emit_in_order<false, true>(sprites, wanted, target)
                   : emit_in_order<false, false>(sprites, wanted, target);
}

HWY_NOINLINE HWY_FLATTEN void emit_snapped(const SpriteCore& core, const Vec2& position, const RootAndOffset* family,
                                           const FrameQuads& frame, const View& view, Vertex* vertices) {
    QuadWriter<true>{view}.write(core, position, family, frame, vertices);
}

HWY_FLATTEN void emit_one(const SpriteCore& core, const Vec2& position, const RootAndOffset* family,
                          const FrameQuads& frame, const View& view, Vertex* vertices) {
    if (view.snap) return emit_snapped(core, position, family, frame, view, vertices);
    QuadWriter<false>{view}.write(core, position, family, frame, vertices);
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(emit_batch);
HWY_EXPORT(emit_one);

Batch emit(const SpriteColumns& sprites, const Batch& wanted, const EmitTarget& target) {
    return HWY_DYNAMIC_DISPATCH(emit_batch)(sprites, wanted, target);
}

void emit(const SpriteCore& core, const Vec2& position, const RootAndOffset* family, const FrameQuads& frame,
          const View& view, Vertex* vertices) {
    HWY_DYNAMIC_DISPATCH(emit_one)(core, position, family, frame, view, vertices);
}

}  // namespace kineo::detail
#endif
