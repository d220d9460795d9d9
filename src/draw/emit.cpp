#include "draw/emit.hpp"

#include <array>
#include <bit>
#include <cstring>

#include "draw/snapping.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/emit.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

/// The sums that the vector code below makes, in the same order.
class Projection {
public:
    explicit Projection(const View& view) : camera_{view.camera}, y_sign_{view.y_axis == YAxis::up ? -1.F : 1.F} {}

    void write(const SpriteCore& core, const Snapped& place, const PreparedQuad& quad, Color color, Vertex* out) const {
        const auto at = [&](std::size_t corner) {
            const Vec2 v = project(core, place.position, quad.corners[corner]);
            return (place.rounds_corners ? rounded(v) : v) + place.shift;
        };
        const auto [bottom, left, unused, top, right, also_bottom] =
            std::bit_cast<std::array<float, 6>>(quad.attributes);
        out[0] = {at(0), color, {left, top}};
        out[1] = {at(2), color, {right, top}};
        out[2] = {at(1), color, {right, bottom}};
        out[3] = {at(3), color, {left, bottom}};
    }

    [[nodiscard]] bool touches(const Instance& sprite, Vec2 start, Vec2 end) const {
        const auto [low, high] = sprite.frame->bounds;
        unsigned sides = 0;
        for (const Vec2 corner : {low, high, Vec2{high.x, low.y}, Vec2{low.x, high.y}}) {
            const Vec2 v = project(sprite.core, sprite.position, corner);
            sides |=
                (v.x >= start.x ? 1 : 0) | (v.y >= start.y ? 2 : 0) | (v.x <= end.x ? 4 : 0) | (v.y <= end.y ? 8 : 0);
        }
        return sides == 15;
    }

private:
    [[nodiscard]] Vec2 project(const SpriteCore& core, Vec2 position, Vec2 corner) const {
        const Vec2 local = corner - core.pivot;
        const Vec2 game = core.matrix(position) * Vec2{local.x, local.y * y_sign_};
        return {camera_.a * game.x + camera_.c * game.y, camera_.b * game.x + camera_.d * game.y};
    }

    Affine camera_;
    float y_sign_;
};

#else

namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Lanes>;
constexpr Lanes d;
constexpr hn::RebindToUnsigned<Lanes> words;
constexpr hn::Repartition<std::uint64_t, Lanes> pairs;

// A quad's eight coordinates are worked out side by side; a vector of four lanes takes two turns. They come out in the
// order x0 y0 x2 y2 y3 x1 y1 x3, which puts each in the lane that it has among the 20 floats of the quad's vertices.
// With Colour, Left, Top, Right and Bottom, those are:
//     x0 y0 C L T x1 y1 C | R T x2 y2 C R B x3 | y3 C L B
using Pattern = std::array<std::uint32_t, 8>;

/// For `shuffle`: the bytes of these lanes, counted within each four.
constexpr Pattern from_lanes(Pattern lanes) {
    for (std::uint32_t& lane : lanes) lane = 0x0302'0100 + lane * 0x0404'0404;
    return lanes;
}

constexpr Pattern x_of_corner = from_lanes({0, 0, 2, 2, 2, 0, 0, 2});
constexpr Pattern y_of_corner = from_lanes({1, 1, 3, 3, 3, 1, 1, 3});
constexpr Pattern in_output_order = from_lanes({0, 1, 0, 1, 1, 0, 1, 0});
constexpr Pattern corners_of_box = from_lanes({0, 1, 2, 3, 2, 1, 0, 3});
constexpr Pattern first_attributes = from_lanes({0, 0, 2, 1, 3, 0, 0, 2});   // From B L C T.
constexpr Pattern second_attributes = from_lanes({2, 1, 0, 0, 0, 2, 3, 0});  // From C T R B.
constexpr Pattern last_attributes = from_lanes({0, 0, 0, 0, 0, 2, 1, 0});    // From B L C T.
constexpr Pattern first_coordinates{1, 1, 0, 0, 0, 1, 1, 0};
constexpr Pattern second_coordinates{0, 0, 1, 1, 0, 0, 0, 1};
constexpr Pattern last_coordinates{0, 0, 0, 0, 1, 0, 0, 0};
constexpr Pattern color_in_front{0, 0, 1, 0, 0, 0, 1, 0};
constexpr Pattern color_in_back{1, 0, 0, 0, 1, 0, 0, 0};

HWY_INLINE Floats shuffle(Floats v, const Pattern& pattern, std::size_t lane) {
    return hn::BitCast(d, hn::TableLookupBytes(hn::BitCast(words, v), hn::LoadU(words, &pattern[lane])));
}

/// `yes` in the lanes that the pattern marks.
HWY_INLINE Floats select(const Pattern& marks, std::size_t lane, Floats yes, Floats no) {
    return hn::IfThenElse(hn::RebindMask(d, hn::Eq(hn::LoadU(words, &marks[lane]), hn::Set(words, 1))), yes, no);
}

/// x y x y and so on.
HWY_INLINE Floats repeated(const Vec2& v) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &v, sizeof bits);
    return hn::BitCast(d, hn::Set(pairs, bits));
}

HWY_INLINE Floats for_output(const Vec2& v, std::size_t lane) { return shuffle(repeated(v), in_output_order, lane); }

class Projection {
public:
    explicit Projection(const View& view)
        : x_axis_{view.camera.a, view.camera.b},
          y_axis_{view.camera.c, view.camera.d},
          y_sign_{view.y_axis == YAxis::up ? -1.F : 1.F} {}

    HWY_INLINE void write(const SpriteCore& core, const Snapped& place, const PreparedQuad& quad, Color color,
                          Vertex* HWY_RESTRICT vertices) const {
        const auto colors = hn::BitCast(d, hn::Set(words, std::bit_cast<std::uint32_t>(color)));
        const auto attributes = [&](std::size_t first, const Pattern& color_lanes) HWY_ATTR {
            return select(color_lanes, 0, colors, hn::BitCast(d, hn::LoadDup128(words, &quad.attributes[first])));
        };
        const Floats front = attributes(0, color_in_front);
        const Floats back = attributes(2, color_in_back);
        float* const out = &vertices->position.x;
        HWY_UNROLL(2)
        for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
            Floats v = project(core, place.position, hn::Load(d, &quad.corners[lane / 2].x), lane);
            if (place.rounds_corners) v = hn::Floor(hn::Add(v, hn::Set(d, rounding_offset)));
            v = hn::Add(v, for_output(place.shift, lane));
            const auto store = [&](const Pattern& marks, Floats rest, std::size_t at)
                                   HWY_ATTR { hn::StoreU(select(marks, lane, v, rest), d, out + at + lane); };
            // A wide vector's last store overlaps the second eight, which is why that comes after it.
            if (lane + hn::Lanes(d) == 8) store(last_coordinates, shuffle(front, last_attributes, lane), 12);
            store(first_coordinates, shuffle(front, first_attributes, lane), 0);
            store(second_coordinates, shuffle(back, second_attributes, lane), 8);
        }
    }

    [[nodiscard]] HWY_INLINE bool touches(const Instance& sprite, Vec2 start, Vec2 end) const {
        const Floats box = hn::LoadDup128(d, &sprite.frame->bounds[0].x);
        unsigned after_start = 0;
        unsigned before_end = 0;
        for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
            const Floats v = project(sprite.core, sprite.position, shuffle(box, corners_of_box, lane), lane);
            const auto bits_of = [&](auto mask) HWY_ATTR {
                std::array<std::uint8_t, 8> bits{};
                hn::StoreMaskBits(d, mask, bits.data());
                return unsigned{bits[0]} << lane;
            };
            after_start |= bits_of(hn::Ge(v, for_output(start, lane)));
            before_end |= bits_of(hn::Le(v, for_output(end, lane)));
        }
        constexpr unsigned x_lanes = 0b1010'0101;
        return std::min({after_start & x_lanes, after_start & ~x_lanes, before_end & x_lanes, before_end & ~x_lanes}) >
               0;
    }

private:
    /// From corners in the clip's space to coordinates on the target, without the camera's translation.
    [[nodiscard]] HWY_INLINE Floats project(const SpriteCore& core, const Vec2& position, Floats corners,
                                            std::size_t lane) const {
        const Floats local = hn::Sub(corners, repeated(core.pivot));
        const Floats across = hn::Mul(repeated(core.x_axis), hn::DupEven(local));
        const Floats down = hn::Mul(repeated(core.y_axis), hn::Mul(hn::DupOdd(local), hn::Set(d, y_sign_)));
        const Floats game = hn::Add(hn::Add(across, down), repeated(position));
        return hn::Add(hn::Mul(for_output(x_axis_, lane), shuffle(game, x_of_corner, lane)),
                       hn::Mul(for_output(y_axis_, lane), shuffle(game, y_of_corner, lane)));
    }

    Vec2 x_axis_;
    Vec2 y_axis_;
    float y_sign_;
};

#endif

template <class Place>
HWY_INLINE void emit_with(const View& view, std::span<const Instance> instances, Vertex* vertices, Place place_of) {
    const Projection projection{view};
    for (const Instance& sprite : instances) {
        const PreparedFrame& frame = *sprite.frame;
        const Snapped place = place_of(sprite);
        Vertex* out = vertices + std::size_t{4} * sprite.first_quad;
        if (HWY_LIKELY(frame.quad_count == 1 && frame.is_white)) {
            projection.write(sprite.core, place, *frame.quads, sprite.core.tint, out);
            continue;
        }
        const SpriteCore core = sprite.core;
        const bool is_tinted = core.tint != white;
        for (const PreparedQuad& quad : std::span{frame.quads, frame.quad_count}) {
            projection.write(core, place, quad, is_tinted ? modulate(quad.color(), core.tint) : quad.color(), out);
            out += 4;
        }
    }
}

void emit_exact(const View& view, std::span<const Instance> instances, Vertex* vertices) {
    const Vec2 origin{view.camera.tx, view.camera.ty};
    emit_with(view, instances, vertices,
              [origin](const Instance& sprite) HWY_ATTR { return Snapped{sprite.position, origin, false}; });
}

void emit_snapped(const View& view, std::span<const Instance> instances, Vertex* vertices) {
    emit_with(view, instances, vertices, Snapper{view});
}

std::size_t cull_instances(const View& view, const Rect& area, std::span<Instance> instances) {
    const Projection projection{view};
    const Vec2 origin{view.camera.tx, view.camera.ty};
    const Vec2 start = Vec2{area.x, area.y} - origin;
    const Vec2 end = Vec2{area.right(), area.bottom()} - origin;
    std::size_t kept = 0;
    for (const Instance& sprite : instances) {
        const bool is_pending = sprite.key == no_run && needs_pose(sprite);
        const bool keeps = projection.touches(sprite, start, end);
        instances[kept] = sprite;
        kept += keeps || is_pending ? 1 : 0;
    }
    return kept;
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(emit_exact);
HWY_EXPORT(emit_snapped);
HWY_EXPORT(cull_instances);

void emit(const View& view, std::span<const Instance> instances, Vertex* vertices) {
    if (view.snap) return HWY_DYNAMIC_DISPATCH(emit_snapped)(view, instances, vertices);
    HWY_DYNAMIC_DISPATCH(emit_exact)(view, instances, vertices);
}

std::size_t cull(const View& view, const Rect& area, std::span<Instance> instances) {
    return HWY_DYNAMIC_DISPATCH(cull_instances)(view, area, instances);
}

}  // namespace kineo::detail
#endif
