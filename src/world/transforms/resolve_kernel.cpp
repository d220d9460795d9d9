#include "world/transforms/resolve_kernel.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/transforms/resolve_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kineo::detail::HWY_NAMESPACE {
namespace {

// Each of the two cases has a loop of its own, which then keeps its columns in registers. It returns where it stopped.

HWY_NOINLINE const Row* fade_roots(const ResolveColumns& shared, const Row* row, const Row* end) {
    constexpr Feature tested = Placements::features_to_resolve | Feature::hidden_by_parent;
    const ResolveColumns columns = shared;
    for (; row != end && *row < columns.alphas.size(); ++row) {
        SpriteCore& core = columns.cores[*row];
        if ((core.features & index(tested)) != index(Feature::tweened_alpha)) break;
        const OwnValues& own = columns.own_values[*row];
        const float alpha = columns.alphas[*row];
        core.axes = own.axes;
        core.tint = own.tint;
        if (HWY_LIKELY(own.tint.a == 255 && alpha > 0 && alpha < 1)) {
            core.tint.a = nearest_byte(alpha * 255);
            core.set(Feature::faded);
        } else {
            core.fade(alpha);
        }
    }
    return row;
}

#if HWY_TARGET == HWY_SCALAR

bool try_child(const ResolveColumns& /*columns*/, Row /*row*/, SpriteCore& /*core*/) { return false; }

#else

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::Full128<float> d;
constexpr hn::Full128<std::uint64_t> pairs;
using Floats = hn::Vec<decltype(d)>;

HWY_INLINE Floats load(const Axes& axes) { return hn::LoadU(d, &axes.diagonal.x); }
HWY_INLINE Floats load(const Affine& matrix) {
    const Floats abcd = hn::LoadU(d, &matrix.a);
    return hn::OddEven(hn::Shuffle1032(abcd), abcd);
}

/// As `for_y_axis`.
HWY_INLINE Floats flipped_for(YAxis y_axis, Floats axes) {
    static constexpr Axes factors{{1, -1}, {-1, 1}};
    return HWY_UNLIKELY(y_axis == YAxis::up) ? hn::Mul(axes, load(factors)) : axes;
}

HWY_INLINE Floats twice(const Vec2& v) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, &v, sizeof bits);
    return hn::BitCast(d, hn::Set(pairs, bits));
}

HWY_INLINE void store(Floats v, Vec2& out) { hn::StoreU(hn::LowerHalf(v), hn::Half<decltype(d)>{}, &out.x); }

HWY_INLINE Floats product(Floats axes, Floats v, Floats crossed) {
    return hn::Add(hn::Mul(hn::ConcatLowerLower(d, axes, axes), v),
                   hn::Mul(hn::ConcatUpperUpper(d, axes, axes), crossed));
}
HWY_INLINE Floats times_axes(Floats axes, Floats other) { return product(axes, other, hn::Reverse(d, other)); }
HWY_INLINE Floats times_point(Floats axes, const Vec2& v) { return product(axes, twice(v), hn::Reverse2(d, twice(v))); }

HWY_INLINE bool try_child(const ResolveColumns& columns, Row row, SpriteCore& core) {
    constexpr Feature more = Feature::tweened_axes | Feature::tweened_alpha | Feature::size | Feature::held_color |
                             Feature::multiplied_color | Feature::behind | Feature::faded | Feature::hidden_by_parent;
    if ((core.features & index(more | Feature::parent)) != index(Feature::parent)) return false;
    const Links& link = columns.links[row];
    const SpriteCore& parent = columns.cores[link.parent];
    if (!link.is_plain || parent.has(Feature::resolved | Feature::hidden | Feature::skeleton) || parent.tint.a != 255)
        return false;

    Floats axes = load(parent.axes);
    Floats offset = hn::Zero(d);
    if (link.point_hash != 0) {
        const FrameQuads& frame = *columns.frames[link.parent];
        const PreparedPoint* point = point_named(link.point_hash, {frame.points, frame.point_count});
        if (point == nullptr || point->behind) return false;
        const Floats in_clip = flipped_for(columns.y_axis, axes);
        offset =
            hn::Sub(times_point(in_clip, {point->matrix.tx, point->matrix.ty}), times_point(in_clip, parent.pivot));
        if (!point->only_moves) axes = flipped_for(columns.y_axis, times_axes(in_clip, load(point->matrix)));
    }
    offset = hn::Add(times_point(axes, columns.positions[row]), offset);
    const Vec2& root = columns.positions[link.parent];
    store(hn::Add(twice(root), offset), columns.positions[row]);
    if (columns.families != nullptr) {
        columns.families[row].root = root;
        store(offset, columns.families[row].offset);
    }
    const OwnValues& own = columns.own_values[row];
    hn::StoreU(times_axes(axes, load(own.axes)), d, &core.axes.diagonal.x);
    core.tint = own.tint;
    return true;
}

#endif

HWY_NOINLINE const Row* place_children(const ResolveColumns& shared, const Row* row, const Row* end) {
    const ResolveColumns columns = shared;
    while (row != end && try_child(columns, *row, columns.cores[*row])) ++row;
    return row;
}

std::size_t resolve_rows(const ResolveColumns& columns, std::span<const Row> rows) {
    const Row* row = rows.data();
    const Row* const end = row + rows.size();
    while (row != end) {
        const auto resolve = columns.cores[*row].has(Feature::parent) ? place_children : fade_roots;
        const Row* const next = resolve(columns, row, end);
        if (next == row) break;
        row = next;
    }
    return static_cast<std::size_t>(row - rows.data());
}

}  // namespace
}  // namespace kineo::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kineo::detail {

HWY_EXPORT(resolve_rows);

std::size_t resolve_common_rows(const ResolveColumns& columns, std::span<const Row> rows) {
    return HWY_DYNAMIC_DISPATCH(resolve_rows)(columns, rows);
}

}  // namespace kineo::detail
#endif
