// Every vertex of every sprite is written here, and is the same on every vector target. Compiled once for each of
// those, hence the guard that toggles.
#if defined(KINEO_DRAW_QUAD_WRITER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef KINEO_DRAW_QUAD_WRITER_INL
#undef KINEO_DRAW_QUAD_WRITER_INL
#else
#define KINEO_DRAW_QUAD_WRITER_INL
#endif

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "draw/snapping.hpp"

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE::quads {

/// Whether Y is down and the camera does not turn.
HWY_INLINE bool is_plain(const View& view) {
    return view.y_axis == YAxis::down && view.camera.b == 0 && view.camera.c == 0;
}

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

    [[nodiscard]] bool touches(const SpriteCore& core, const Vec2& position, const std::array<Vec2, 4>& corners,
                               const std::array<Vec2, 2>& area) const {
        std::array<bool, 4> reaches{};
        for (const Vec2 corner : corners) {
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
inline constexpr Lanes d;
inline constexpr hn::RebindToUnsigned<Lanes> words;
inline constexpr hn::Repartition<std::uint64_t, Lanes> pairs;

using Pattern = std::array<std::uint32_t, 8>;

/// For `shuffle`: the bytes of these lanes, counted within each four.
constexpr Pattern from_lanes(Pattern lanes) {
    for (std::uint32_t& lane : lanes) lane = 0x0302'0100 + lane * 0x0404'0404;
    return lanes;
}

HWY_INLINE Floats shuffle(Floats v, const Pattern& pattern, std::size_t lane) {
    return hn::BitCast(d, hn::TableLookupBytes(hn::BitCast(words, v), hn::LoadU(words, &pattern[lane])));
}

/// The value's bytes, over and over.
template <class Tag, class T>
HWY_INLINE Floats repeated(Tag tag, const T& value) {
    hn::TFromD<Tag> bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return hn::BitCast(d, hn::Set(tag, bits));
}

HWY_INLINE Floats repeated(const Vec2& v) { return repeated(pairs, v); }

// A quad's eight coordinates are worked out side by side, as x0 y0 x2 y2 x1 y1 x3 y3; a vector of four lanes takes two
// turns. With Colour, Left, Top, Right and Bottom, the 20 floats of its vertices are:
//     x0 y0 C L T x1 y1 C | R T x2 y2 C R B x3 | y3 C L B
#if HWY_TARGET <= HWY_AVX3

/// The coordinates and the attributes fit in one vector, which any lane can be picked from.
class Interleaver {
public:
    HWY_INLINE void store(Floats coordinates, std::size_t /*lane*/, const PreparedQuad& quad, const Color& color,
                          float* HWY_RESTRICT out) const {
        static constexpr std::array<std::int32_t, 32> sources{0, 1, 10, 9,  11, 4, 5, 10, 12, 11,
                                                              2, 3, 10, 12, 8,  6, 7, 10, 9,  8};
        const hn::Twice<Lanes> wide;
        const Floats stored = hn::Load(d, &quad.corners[0].x + 8);
        static constexpr Pattern color_lane{0, 0, ~0U};
        const auto colored = hn::IfVecThenElse(hn::LoadU(words, color_lane.data()),
                                               hn::BitCast(words, repeated(words, color)), hn::BitCast(words, stored));
        const auto both = hn::Combine(wide, hn::BitCast(d, colored), coordinates);
        hn::StoreU(hn::TableLookupLanes(both, hn::SetTableIndices(wide, sources.data())), wide, out);
        const auto rest = hn::TableLookupLanes(both, hn::SetTableIndices(wide, &sources[16]));
        hn::StoreU(hn::LowerHalf(hn::LowerHalf(rest)), hn::Half<Lanes>{}, out + 16);
    }
};

#else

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

/// In the order x0 y0 x2 y2 y3 x1 y1 x3, each coordinate is in the lane that it has among the 20 floats.
class Interleaver {
public:
    HWY_INLINE void store(Floats coordinates, std::size_t lane, const PreparedQuad& quad, const Color& color,
                          float* HWY_RESTRICT out) const {
        static constexpr Pattern output_order = from_lanes({0, 1, 2, 3, 3, 0, 1, 2});
        static constexpr Pattern first_attributes = from_lanes({0, 0, 2, 1, 3, 0, 0, 2});   // From B L C T.
        static constexpr Pattern second_attributes = from_lanes({2, 1, 0, 0, 0, 2, 3, 0});  // From C T R B.
        static constexpr Pattern last_attributes = from_lanes({0, 0, 0, 0, 0, 2, 1, 0});    // From B L C T.
        const auto attributes = [&](std::size_t first, const LaneMask& color_lanes) HWY_ATTR {
            return color_lanes.select(0, repeated(words, color),
                                      hn::BitCast(d, hn::LoadDup128(words, &quad.attributes[first])));
        };
        const Floats front = attributes(0, color_in_front_);
        const Floats back = attributes(2, color_in_back_);
        const Floats v = shuffle(coordinates, output_order, lane);
        const auto blend = [&](const LaneMask& marks, Floats rest, std::size_t at)
                               HWY_ATTR { hn::StoreU(marks.select(lane, v, rest), d, out + at + lane); };
        // A wide vector's last store overlaps the second eight, which is why that comes after it.
        if (lane + hn::Lanes(d) == 8) blend(last_coordinates_, shuffle(front, last_attributes, lane), 12);
        blend(first_coordinates_, shuffle(front, first_attributes, lane), 0);
        blend(second_coordinates_, shuffle(back, second_attributes, lane), 8);
    }

private:
    LaneMask first_coordinates_{{1, 1, 0, 0, 0, 1, 1, 0}};
    LaneMask second_coordinates_{{0, 0, 1, 1, 0, 0, 0, 1}};
    LaneMask last_coordinates_{{0, 0, 0, 0, 1, 0, 0, 0}};
    LaneMask color_in_front_{{0, 0, 1, 0, 0, 0, 1, 0}};
    LaneMask color_in_back_{{1, 0, 0, 0, 1, 0, 0, 0}};
};

#endif

/// Each member is a `Vec2`, repeated.
struct Sprite {
    Floats diagonal, across, pivot, position;

    [[nodiscard]] static HWY_INLINE Sprite of(const SpriteCore& core, const Vec2& at) {
        return {repeated(core.axes.diagonal), repeated(core.axes.across), repeated(core.pivot), repeated(at)};
    }
};

class Projection {
public:
    explicit Projection(const View& view) : Projection{view, is_plain(view)} {}
    Projection(const View& view, bool plain)
        : diagonal_{shuffle(hn::LoadDup128(d, &view.camera.a), a_and_d, 0)},
          across_{shuffle(hn::LoadDup128(d, &view.camera.a), c_and_b, 0)},
          is_y_up_{view.y_axis == YAxis::up},
          is_plain_{plain} {}

    HWY_INLINE void write(const SpriteCore& core, const Vec2& position, const Vec2& shift, bool rounds_corners,
                          const PreparedQuad& quad, const Color& color, Vertex* HWY_RESTRICT vertices) const {
        write(Sprite::of(core, position), shift, rounds_corners, quad, color, vertices);
    }

    HWY_INLINE void write(const Sprite& sprite, const Vec2& shift, bool rounds_corners, const PreparedQuad& quad,
                          const Color& color, Vertex* HWY_RESTRICT vertices) const {
        HWY_UNROLL(2)
        for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
            Floats v = project(sprite, hn::Load(d, &quad.corners[lane / 2].x));
            if (rounds_corners) v = hn::Floor(hn::Add(v, hn::Set(d, rounding_offset)));
            interleaver_.store(hn::Add(v, repeated(shift)), lane, quad, color, &vertices->position.x);
        }
    }

    [[nodiscard]] HWY_INLINE bool touches(const SpriteCore& core, const Vec2& position,
                                          const std::array<Vec2, 4>& corners, const std::array<Vec2, 2>& area) const {
        unsigned reaches = 0;
        for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
            const Floats v = project(Sprite::of(core, position), hn::LoadU(d, &corners[lane / 2].x));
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
    [[nodiscard]] HWY_INLINE Floats project(const Sprite& sprite, Floats corners) const {
        const auto times = [](Floats diagonal, Floats across, Floats v)
                               HWY_ATTR { return hn::Add(hn::Mul(diagonal, v), hn::Mul(across, hn::Reverse2(d, v))); };
        const auto in_game = [&](Floats local) HWY_ATTR {
            return hn::Add(times(sprite.diagonal, sprite.across, local), sprite.position);
        };
        const Floats local = hn::Sub(corners, sprite.pivot);
        if (HWY_LIKELY(is_plain_)) return hn::Mul(diagonal_, in_game(local));
        return times(diagonal_, across_, in_game(is_y_up_ ? hn::OddEven(hn::Neg(local), local) : local));
    }

    static constexpr Pattern a_and_d = from_lanes({0, 3, 0, 3, 0, 3, 0, 3});
    static constexpr Pattern c_and_b = from_lanes({2, 1, 2, 1, 2, 1, 2, 1});

    Floats diagonal_;
    Floats across_;
    Interleaver interleaver_;
    bool is_y_up_;
    bool is_plain_;
};

#endif

/// Asks for the memory that a quad some way after this one will be written to.
HWY_INLINE void prefetch_after(const Vertex* vertices, std::size_t quad) {
    // As an integer, since it may lie past the list's end.
    const std::uintptr_t ahead = std::bit_cast<std::uintptr_t>(vertices) + (quad + 24) * 4 * sizeof(Vertex);
    hwy::Prefetch(std::bit_cast<const Vertex*>(ahead));
}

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

}  // namespace kineo::detail::HWY_NAMESPACE::quads
HWY_AFTER_NAMESPACE();

#endif
