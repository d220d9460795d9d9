#include "draw/nine_slice.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "draw/sprite_core.hpp"

namespace kineo {

Affine Layout::matrix(const Rect& box) const {
    return Affine::scaling(detail::size_factor(*this, box)) * Affine::translation(-detail::pivot_of(*this, box));
}

namespace detail {
namespace {

/// Some texels along one axis, and where they are drawn.
struct Cut {
    float source = 0;
    float source_end = 0;
    float target = 0;
    float target_end = 0;
};

/// A border or the middle of one axis.
struct Band {
    Cut whole{};
    float tile = 0;  ///< The length of each repeat; 0 stretches.

    [[nodiscard]] int count() const {
        const float length = whole.target_end - whole.target;
        if (length <= 0 || whole.source_end <= whole.source) return 0;
        return tile > 0 ? std::max(1, static_cast<int>(std::ceil(length / tile - 1e-4F))) : 1;
    }

    [[nodiscard]] Cut operator[](int i) const {
        if (tile == 0) return whole;
        const auto start = [&](int tiles) { return whole.target + static_cast<float>(tiles) * tile; };
        if (i + 1 < count()) return {whole.source, whole.source_end, start(i), start(i + 1)};
        const float texels = std::round((whole.target_end - start(i)) / tile * (whole.source_end - whole.source));
        return {whole.source, std::min(whole.source + std::max(texels, 1.0F), whole.source_end), start(i),
                whole.target_end};
    }
};

struct Axis {
    float source = 0;  ///< Texels.
    float target = 0;
    Vec2 borders{};  ///< The near one's texels, and the far one's.
    bool vertical = false;
};

/// With no room for a middle, the borders share the length and each keeps its outer texels.
std::array<Band, 3> cropped_bands(const Axis& axis, float near, float far, float scale) {
    const float seam = axis.target * near / (near + far);
    const float near_texels = std::min(near, std::round(seam / scale));
    float far_texels = std::min(far, std::round((axis.target - seam) / scale));
    // Both halves of an odd height round up, and Gum takes the spare texel from the bottom.
    if (axis.vertical && near == far && axis.target <= near + far && std::fmod(axis.target, 2.0F) == 1) --far_texels;
    return {{{{0, std::max(near_texels, 1.0F), 0, seam}},
             {},
             {{axis.source - std::max(far_texels, 1.0F), axis.source, seam, axis.target}}}};
}

std::array<Band, 3> bands(const Axis& axis, const NineSlice& slice) {
    const float scale = slice.border_scale > 0 && std::isfinite(slice.border_scale) ? slice.border_scale : 1;
    if (slice.border && !(*slice.border > 0)) return {{{}, {{0, axis.source, 0, axis.target}}, {}}};
    const float fit = std::min(1.0F, axis.source / (axis.borders.x + axis.borders.y));
    const float near = std::floor(axis.borders.x * fit);
    const float far = std::floor(axis.borders.y * fit);
    if (axis.target < (near + far) * scale) return cropped_bands(axis, near, far, scale);

    const Cut first{0, near, 0, near * scale};
    const Cut last{axis.source - far, axis.source, axis.target - far * scale, axis.target};
    // Borders that meet leave no texels for the middle, so it takes the one beside the seam.
    Band middle{
        {std::max(0.0F, std::min(near, last.source - 1)), std::max(last.source, 1.0F), first.target_end, last.target}};
    const float tile = (middle.whole.source_end - middle.whole.source) * scale;
    if (slice.tile && last.target - first.target_end <= static_cast<float>(slice.max_tiles) * tile) middle.tile = tile;
    return {{{first}, middle, {last}}};
}

Borders borders_of(const Pose& pose, const NineSlice& slice, Vec2 source) {
    if (slice.border) {
        const float border = std::round(std::min(*slice.border, source.x + source.y));
        return {border, border, border, border};
    }
    const Vec2 third{std::floor((source.x + 1) / 3), std::floor((source.y + 1) / 3)};
    return pose.asset().borders(pose.frame_data()).value_or(Borders{third.x, third.y, third.x, third.y});
}

float sign(float value) { return static_cast<float>((value > 0 ? 1 : 0) - (value < 0 ? 1 : 0)); }

}  // namespace

Rect sliced_area(const Pose& pose, const Layout& layout) {
    const Rect box = box_of(AssetData::of(pose.asset()), pose.clip());
    const Vec2 size = layout.size.value_or(Vec2{});
    const Vec2 corner = layout.matrix(box) * box.center() + pose.bounds().center() - box.center() - size * 0.5F;
    return {corner.x, corner.y, size.x, size.y};
}

bool is_sliced(const Pose& pose, const Layout& layout) {
    if (!layout.size || !layout.nine_slice) return false;
    if (pose.parts().size() != 1 || pose.asset().drawing(pose.frame_data()).groups.count > 0) return false;
    const Affine& m = pose.parts()[0].matrix;
    return (m.b == 0 && m.c == 0) || (m.a == 0 && m.d == 0);
}

void slice_into_nine(const Pose& pose, const Layout& layout, const std::function<void(const PreparedQuad&)>& add) {
    const Vec2 size = layout.size.value_or(Vec2{});
    if (size.x <= 0 || size.y <= 0 || !std::isfinite(size.x + size.y)) return;
    const NineSlice slice = layout.nine_slice.value_or(NineSlice{});
    const Part& part = pose.parts()[0];
    const VisibleRegion region = authored_region(AssetData::of(pose.asset()), part.region);
    const Vec2 source = region.bottom_right - region.top_left;
    const bool turned = part.matrix.a == 0;
    const Vec2 target = turned ? Vec2{size.y, size.x} : size;

    // The pieces are cut as the region is stored, then flipped as the part is.
    const Vec2 middle = sliced_area(pose, layout).center();
    const Affine& m = part.matrix;
    const Affine matrix =
        Affine{sign(m.a), sign(m.b), sign(m.c), sign(m.d), middle.x, middle.y} * Affine::translation(target * -0.5F);
    const Vec2 uv_size = region.uv_bottom_right - region.uv_top_left;
    const auto uv = [&](float u, float v) {
        return region.uv_top_left + Vec2{uv_size.x * u / source.x, uv_size.y * v / source.y};
    };

    const Borders borders = borders_of(pose, slice, source);
    const std::array columns = bands({source.x, target.x, {borders.left, borders.right}, turned}, slice);
    const std::array rows = bands({source.y, target.y, {borders.top, borders.bottom}, !turned}, slice);
    constexpr std::array<std::pair<int, int>, 9> gum_order{
        {{0, 0}, {1, 0}, {1, 2}, {1, 1}, {0, 1}, {2, 1}, {2, 0}, {0, 2}, {2, 2}}};
    for (const auto& [column, row] : gum_order) {
        for (int j = 0; j < rows[row].count(); ++j) {
            for (int i = 0; i < columns[column].count(); ++i) {
                const Cut x = columns[column][i];
                const Cut y = rows[row][j];
                add(PreparedQuad::of({matrix * Vec2{x.target, y.target}, matrix * Vec2{x.target_end, y.target},
                                      matrix * Vec2{x.target_end, y.target_end}, matrix * Vec2{x.target, y.target_end}},
                                     {uv(x.source, y.source), uv(x.source_end, y.source_end)}, white));
            }
        }
    }
}

}  // namespace detail
}  // namespace kineo
