#include "world/draw_kernel.hpp"

#include <bit>
#include <cstring>

#include "draw/sprite_writer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/draw_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE void place_quads(std::span<const QuadVertices> quads, const View& view, const Affine& placed, Color tint,
                            Vertex* out) {
    const Affine matrix = to_target(view, placed);
    for (const QuadVertices& quad : quads) place(quad, matrix, tint, view.snap, std::exchange(out, out + 4));
}

#else

namespace hn = hwy::HWY_NAMESPACE;

// A vector holds two points: x0 y0 x1 y1.
using TwoPoints = hn::Full128<float>;
using OnePoint = hn::Half<TwoPoints>;
using Points = hn::Vec<TwoPoints>;

HWY_INLINE Points load_points(const float* first, const float* second) {
    return hn::Combine(TwoPoints{}, hn::LoadU(OnePoint{}, second), hn::LoadU(OnePoint{}, first));
}

HWY_INLINE void store_points(Points points, Vec2& first, Vec2& second) {
    hn::StoreU(hn::LowerHalf(OnePoint{}, points), OnePoint{}, &first.x);
    hn::StoreU(hn::UpperHalf(OnePoint{}, points), OnePoint{}, &second.x);
}

HWY_INLINE Points first_point(Points points) { return hn::ConcatLowerLower(TwoPoints{}, points, points); }
HWY_INLINE Points second_point(Points points) { return hn::ConcatUpperUpper(TwoPoints{}, points, points); }
HWY_INLINE Points snap_points(Points points) { return hn::Floor(hn::Add(points, hn::Set(TwoPoints{}, 0.5F))); }

HWY_INLINE Points along_axes(Points x_axis, Points y_axis, Points points) {
    return hn::Add(hn::Mul(x_axis, hn::DupEven(points)), hn::Mul(y_axis, hn::DupOdd(points)));
}

HWY_INLINE void place_quads(std::span<const QuadVertices> quads, const View& view, const Affine& placed, Color tint,
                            Vertex* HWY_RESTRICT out) {
    const Affine& camera = view.camera;
    const Points camera_x = load_points(&camera.a, &camera.a);
    const Points camera_y = load_points(&camera.c, &camera.c);
    const Points axes = along_axes(camera_x, camera_y, hn::LoadU(TwoPoints{}, &placed.a));
    const Points x_axis = first_point(axes);
    const Points y_axis = view.y_axis == YAxis::up ? hn::Neg(second_point(axes)) : second_point(axes);
    Points origin = hn::Add(along_axes(camera_x, camera_y, load_points(&placed.tx, &placed.tx)),
                            load_points(&camera.tx, &camera.tx));
    if (view.snap) origin = snap_points(origin);
    const bool tinted = std::bit_cast<std::uint32_t>(tint) != std::bit_cast<std::uint32_t>(white);

    for (const QuadVertices& quad : quads) {
        Points top = hn::Add(along_axes(x_axis, y_axis, load_points(&quad[0].position.x, &quad[1].position.x)), origin);
        Points bottom =
            hn::Add(along_axes(x_axis, y_axis, load_points(&quad[2].position.x, &quad[3].position.x)), origin);
        if (view.snap) {
            const Points nudge = first_point(hn::Sub(snap_points(top), top));
            top = hn::Add(top, nudge);
            bottom = hn::Add(bottom, nudge);
        }
        std::memcpy(out, quad.data(), sizeof quad);
        store_points(top, out[0].position, out[1].position);
        store_points(bottom, out[2].position, out[3].position);
        if (tinted) out[0].color = out[1].color = out[2].color = out[3].color = modulate(quad[0].color, tint);
        out += 4;
    }
}

#endif

void draw(ListWriter& writer, RowSequence rows, std::span<const Cursor> cursors, const Looks& looks,
          const DrawRow& draw_any) {
    const View view = writer.view();
    // Plain frames of one texture gather in the list's room, and are committed together.
    const Texture* texture = nullptr;
    std::span<Vertex> room;
    std::size_t written = 0;
    Properties properties;
    const auto commit = [&] {
        if (written > 0) writer.commit(std::exchange(written, 0) / 4, *texture, Blend::normal);
        room = {};
    };

    for (std::size_t i = 0; i < rows.count; ++i) {
        const Row row = rows[i];
        const Looks::Switches switches = looks.switches[row];
        if (switches.hidden) continue;
        const PreparedFrame& frame = *cursors[row].stop->frame;
        if (HWY_UNLIKELY(switches.has_properties)) looks.properties.read_placement(row, properties);
        const bool may_fade_as_one = switches.has_properties && frame.quads.size() > 1 && !(properties.alpha >= 1);
        if (HWY_UNLIKELY(frame.texture == nullptr || may_fade_as_one || switches.styled || switches.is_child ||
                         switches.has_effects)) {
            commit();
            draw_any(row);
            continue;
        }
        if (HWY_UNLIKELY(frame.texture != texture || written + 4 * frame.quads.size() > room.size())) {
            commit();
            texture = frame.texture;
            room = writer.room(frame.quads.size());
        }
        if (HWY_UNLIKELY(switches.has_properties)) {
            place_quads(frame.quads, view, properties.applied_to(looks.matrices[row]),
                        faded(looks.tints[row], properties.alpha), &room[written]);
        } else {
            place_quads(frame.quads, view, looks.matrices[row], looks.tints[row], &room[written]);
        }
        written += 4 * frame.quads.size();
    }
    commit();
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(draw);

void draw_rows(ListWriter& writer, RowSequence rows, std::span<const Cursor> cursors, const Looks& looks,
               const DrawRow& draw_any) {
    HWY_DYNAMIC_DISPATCH(draw)(writer, rows, cursors, looks, draw_any);
}

}  // namespace kineo::detail
#endif
