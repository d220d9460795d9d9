#include "render/cpu/filters.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "draw/extent.hpp"
#include "render/cpu/shade.hpp"

namespace kineo::detail {
namespace {

void apply(const BlurFilter& blur, FloatImage& image) {
    for (const Plane& plane : image.planes) box_blur(plane, blur, image.workers);
}

/// Row `y` of `plane` after moving it by `offset`, rounded to whole pixels.
void read_moved(const Plane& plane, int y, Vec2 offset, std::span<float> row) {
    const auto whole = [](float distance, int limit) {
        return static_cast<int>(std::clamp<double>(std::round(distance), -limit, limit));
    };
    const int dx = whole(offset.x, plane.width);
    const int from = y - whole(offset.y, plane.height);
    std::ranges::fill(row, 0.0F);
    if (from < 0 || from >= plane.height) return;
    std::copy_n(plane.row(from) + std::max(-dx, 0), plane.width - std::abs(dx), row.begin() + std::max(dx, 0));
}

void apply(const ShadowFilter& shadow, FloatImage& image) {
    image.each_row([&](int y) { std::ranges::copy(image.alpha().values(y), image.scratch.row(y)); });
    box_blur(image.scratch, shadow.blur, image.workers);

    const auto unit = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    const Rgba color{unit(shadow.color.r), unit(shadow.color.g), unit(shadow.color.b), unit(shadow.color.a)};
    // The options are factors of 0 or 1, so that the loop has no branch.
    const float inner = shadow.inner ? 1 : 0;
    const float behind = shadow.hide_object && !shadow.knockout ? 0 : 1;
    const float shown = shadow.knockout || shadow.hide_object ? 0 : 1;
    image.each_row_with_buffer([&, strength = shadow.strength](int y, std::span<float> row) {
        read_moved(image.scratch, y, shadow.offset, row);
        shade_row(image, y, [color, inner, behind, shown, strength, outline = row.data()](Rgba c, int x) {
            const auto pick = [inner](float inside, float around) { return inner * inside + (1 - inner) * around; };
            const float density = color.a * saturate(strength * pick(1 - outline[x], outline[x]));
            const float cast = density * pick(c.a, 1 - behind * c.a);
            const float kept = shown * (1 - inner * density);
            return Rgba{c.r * kept + color.r * cast, c.g * kept + color.g * cast, c.b * kept + color.b * cast,
                        c.a * kept + cast};
        });
    });
}

void apply(const ColorMatrixFilter& matrix, FloatImage& image) {
    shade(image, [rows = matrix.rows](Rgba c) {
        // For premultiplied colour, the matrix's constant term is multiplied by alpha.
        const auto made_by = [&](const std::array<float, 4>& m) {
            return std::min(m[0] * c.r + m[1] * c.g + m[2] * c.b + m[3] * c.a, c.a);
        };
        return Rgba{made_by(rows[0]), made_by(rows[1]), made_by(rows[2]), c.a};
    });
}

}  // namespace

double filter_work(std::span<const Filter> filters, Size size) {
    const auto steps = [](const BlurFilter& blur) { return 1.0 + blur.passes; };
    double per_pixel = 0;
    for (const Filter& filter : filters) {
        if (const auto* blur = std::get_if<BlurFilter>(&filter)) per_pixel += 4 * steps(*blur);
        if (const auto* shadow = std::get_if<ShadowFilter>(&filter)) per_pixel += steps(shadow->blur);
        per_pixel += 2;
    }
    // A blur also works on padding outside the image.
    const Vec2 beyond = reach(filters);
    const Size padded = in_whole_strips(size);
    return per_pixel * (padded.width + double{beyond.x}) * (padded.height + double{beyond.y});
}

void apply_filters(std::span<const Filter> filters, FloatImage& image) {
    for (const Filter& filter : filters) std::visit([&](const auto& kind) { apply(kind, image); }, filter);
}

}  // namespace kineo::detail
