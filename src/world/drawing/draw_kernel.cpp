#include "world/drawing/draw_kernel.hpp"

#include <cstring>
#include <utility>

#include "draw/sprite_writer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/drawing/draw_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::CappedTag<float, 8>;
using Floats = hn::Vec<Lanes>;
constexpr Lanes d;
[[maybe_unused]] constexpr hn::RebindToUnsigned<Lanes> words;

/// `lane` is where among a quad's coordinates these start: a narrow vector takes them in several turns.
HWY_INLINE Floats along_axes(const Crowd& crowd, std::size_t lane, float x, float y) {
    return hn::Add(hn::Mul(hn::LoadU(d, &crowd.camera_x[lane]), hn::Set(d, x)),
                   hn::Mul(hn::LoadU(d, &crowd.camera_y[lane]), hn::Set(d, y)));
}

HWY_INLINE Floats origin_of(const Crowd& crowd, std::size_t lane, const Affine& placed) {
    return hn::Add(along_axes(crowd, lane, placed.tx, placed.ty), hn::LoadU(d, &crowd.camera_origin[lane]));
}

HWY_INLINE bool is_culled(const Crowd& crowd, const Affine& placed, float upright, const Rect& bounds) {
    const Vec2 center = bounds.center();
    for (std::size_t lane = 0; lane < 2; lane += hn::Lanes(d)) {
        const Floats x_axis = along_axes(crowd, lane, placed.a, placed.b);
        const Floats y_axis = along_axes(crowd, lane, placed.c, placed.d);
        const Floats offset =
            hn::Add(hn::Mul(x_axis, hn::Set(d, center.x)), hn::Mul(y_axis, hn::Set(d, center.y * upright)));
        const Floats middle = hn::Add(origin_of(crowd, lane, placed), offset);
        const Floats half = hn::Add(hn::Mul(hn::Abs(x_axis), hn::Set(d, bounds.width / 2)),
                                    hn::Mul(hn::Abs(y_axis), hn::Set(d, bounds.height / 2)));
        const auto touches = hn::And(hn::Le(hn::LoadU(d, &crowd.area_start[lane]), hn::Add(middle, half)),
                                     hn::Le(hn::Sub(middle, half), hn::LoadU(d, &crowd.area_end[lane])));
        if (!hn::AllTrue(d, touches)) return true;
    }
    return false;
}

#if HWY_TARGET == HWY_SCALAR

template <YAxis Axis>
HWY_INLINE void place_quads(const Crowd& crowd, const Affine& placed, std::span<const PreparedQuad> quads, bool snap,
                            Vertex* out) {
    const Affine matrix = to_target(crowd.view, placed);
    for (const PreparedQuad& quad : quads) place(quad.vertices(), matrix, white, snap, std::exchange(out, out + 4));
}

#else

HWY_INLINE Floats snap_down(Floats v) { return hn::Floor(hn::Add(v, hn::Set(d, 0.5F))); }

HWY_INLINE auto lanes_where(const PerCoordinate& marks, std::size_t lane) {
    return hn::Eq(hn::LoadU(d, &marks[lane]), hn::Set(d, 1));
}

using Order = std::array<std::uint32_t, 8>;

/// For `pick`: the bytes of these lanes.
constexpr Order bytes_of(Order lanes) {
    for (std::uint32_t& lane : lanes) lane = 0x0302'0100 + lane * 0x0404'0404;
    return lanes;
}

/// Rearranges each four lanes.
template <class Vector>
HWY_INLINE Floats pick(Vector v, const Order& order, std::size_t lane) {
    return hn::BitCast(d, hn::TableLookupBytes(hn::BitCast(words, v), hn::LoadU(words, &order[lane])));
}

constexpr Order its_x = bytes_of({0, 0, 2, 2, 3, 1, 1, 3});
constexpr Order its_y = bytes_of({1, 1, 3, 3, 0, 2, 2, 0});

// The floats of a quad's vertices, with Colour, Left, Top, Right and Bottom:
//     x0 y0 C L T x1 y1 C | R T x2 y2 C R B x3 | y3 C L B
constexpr PerCoordinate moved_in_first{1, 1, 0, 0, 0, 1, 1, 0};
constexpr PerCoordinate moved_in_second{0, 0, 1, 1, 0, 0, 0, 1};
constexpr PerCoordinate moved_in_last{0, 0, 0, 0, 1, 0, 0, 0};
constexpr Order rest_of_first = bytes_of({0, 0, 2, 1, 3, 0, 0, 2});   // From B L C T.
constexpr Order rest_of_second = bytes_of({2, 1, 0, 0, 0, 2, 3, 0});  // From C T R B.
constexpr Order rest_of_last = bytes_of({0, 0, 0, 0, 0, 2, 1, 0});    // From B L C T.

template <YAxis Axis>
HWY_INLINE void place_quads(const Crowd& crowd, const Affine& placed, std::span<const PreparedQuad> quads, bool snap,
                            Vertex* HWY_RESTRICT vertices) {
    for (std::size_t lane = 0; lane < 8; lane += hn::Lanes(d)) {
        const Floats x_axis = along_axes(crowd, lane, placed.a, placed.b);
        Floats y_axis = along_axes(crowd, lane, placed.c, placed.d);
        if constexpr (Axis == YAxis::up) y_axis = hn::Neg(y_axis);
        const Floats origin = snap ? snap_down(origin_of(crowd, lane, placed)) : origin_of(crowd, lane, placed);
        const auto transform = [&](Floats x, Floats y) HWY_ATTR {
            return hn::Add(hn::Add(hn::Mul(x_axis, x), hn::Mul(y_axis, y)), origin);
        };

        float* out = &vertices->position.x;
        for (const PreparedQuad& quad : quads) {
            const Floats local = hn::Load(d, &quad.corners[lane]);
            Floats moved = transform(pick(local, its_x, lane), pick(local, its_y, lane));
            if (snap) {
                const Floats corner = transform(hn::Set(d, quad.corners[0]), hn::Set(d, quad.corners[1]));
                moved = hn::Add(moved, hn::Sub(snap_down(corner), corner));
            }
            const auto store = [&](const PerCoordinate& marks, Floats rest, float* to) HWY_ATTR {
                hn::StoreU(hn::IfThenElse(lanes_where(marks, lane), moved, rest), d, to + lane);
            };
            const auto front = hn::LoadDup128(words, quad.attributes.data());
            const auto back = hn::LoadDup128(words, quad.attributes.data() + 2);
            // A wide vector's last store overlaps the second eight, which is why that comes after it.
            if (lane + hn::Lanes(d) == 8) store(moved_in_last, pick(front, rest_of_last, lane), out + 12);
            store(moved_in_first, pick(front, rest_of_first, lane), out);
            store(moved_in_second, pick(back, rest_of_second, lane), out + 8);
            out += 20;
        }
    }
}

#endif

HWY_NOINLINE void tint_quads(std::span<const PreparedQuad> quads, Color tint, Vertex* out) {
    for (const PreparedQuad& quad : quads) {
        out[0].color = out[1].color = out[2].color = out[3].color = modulate(quad.color(), tint);
        out += 4;
    }
}

/// `Bare` is for when there is no culling or snapping, and vertices are wanted.
template <YAxis Axis, bool Bare>
Batch place_rows(const Crowd& crowd, const Batch& wanted, Vertex* out) {
    const RowSequence rows = crowd.rows;
    const Stop* const* const stops = crowd.stops.data();
    const Affine* const matrices = crowd.looks.matrices.data();
    const Color* const tints = crowd.looks.tints.data();
    const Looks::Switches* const switches = crowd.looks.switches.data();
    const auto [texture, first, end, most_quads] = wanted;
    std::size_t room = most_quads;
    std::size_t at = first;
    Looks::Placed tweened;
    Color tweened_tint;

    for (; at < end; ++at) {
        const Row row = rows[at];
        const Affine* matrix = &matrices[row];
        const Color* tint = &tints[row];
        if (HWY_UNLIKELY(!switches[row].ordinary())) {
            if (switches[row].hidden) continue;
            if (!crowd.is_plain(row)) break;
            tweened = crowd.looks.placed(row);
            tweened_tint = faded(*tint, tweened.alpha);
            matrix = &tweened.matrix;
            tint = &tweened_tint;
        }
        const Stop& stop = *stops[row];
        // A culled sprite needs no room, so it is passed over before anything can end the batch.
        if (!Bare && crowd.area && stop.quad_count > 0 &&
            (crowd.is_far_off(*matrix, stop.radius) ||
             is_culled(crowd, *matrix, Axis == YAxis::up ? -1 : 1, stop.frame->bounds))) {
            continue;
        }
        const std::span quads{stop.quads, stop.quad_count};
        if (HWY_UNLIKELY(stop.quads->texture != texture || quads.size() > room)) break;
        room -= quads.size();
        if (!Bare && out == nullptr) continue;

        place_quads<Axis>(crowd, *matrix, quads, !Bare && crowd.view.snap, out);
        if (HWY_UNLIKELY(std::memcmp(tint, &white, sizeof white) != 0)) tint_quads(quads, *tint, out);
        out += 4 * quads.size();
    }
    return {texture, first, at, most_quads - room};
}

Batch place_any_rows(const Crowd& crowd, const Batch& wanted, Vertex* out) {
    const bool bare = out != nullptr && !crowd.area && !crowd.view.snap;
    if (crowd.view.y_axis == YAxis::up) {
        return bare ? place_rows<YAxis::up, true>(crowd, wanted, out)
                    : place_rows<YAxis::up, false>(crowd, wanted, out);
    }
    return bare ? place_rows<YAxis::down, true>(crowd, wanted, out)
                : place_rows<YAxis::down, false>(crowd, wanted, out);
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(place_any_rows);

Batch place_batch(const Crowd& crowd, const Batch& wanted, Vertex* out) {
    return HWY_DYNAMIC_DISPATCH(place_any_rows)(crowd, wanted, out);
}

}  // namespace kineo::detail
#endif
