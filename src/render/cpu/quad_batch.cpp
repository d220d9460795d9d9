#include "render/cpu/quad_batch.hpp"

#include <algorithm>

namespace kineo::detail {
namespace {

constexpr int default_band_height = 32;
constexpr int max_bands = 256;
constexpr std::size_t max_quads = 8192;

}  // namespace

void QuadBatch::set_target(const Bitmap& target) {
    target_ = target;
    band_height_ = std::max(default_band_height, target.size.height / max_bands + 1);
}

void QuadBatch::add(const TexturedQuad& quad) {
    const Interval rows = quad.setup.rows;
    const Interval bands{rows.first / band_height_, (rows.end - 1) / band_height_ + 1};
    if (quads_.empty()) touched_bands_ = bands;
    touched_bands_ = {std::min(touched_bands_.first, bands.first), std::max(touched_bands_.end, bands.end)};
    if (std::ssize(bands_) < bands.end) bands_.resize(bands.end);
    for (int band = bands.first; band < bands.end; ++band)
        bands_[band].push_back(static_cast<std::uint16_t>(quads_.size()));
    quads_.push_back(quad);
    pixels_ += pixel_count({quad.setup.columns.size(), rows.size()});
    if (quads_.size() == max_quads) flush();
}

void QuadBatch::add(TexturedQuad triangle, const Gradient& gradient) {
    gradients_.reserve(max_quads);
    triangle.shading.tint = white;
    triangle.shading.gradient = &gradients_.emplace_back(gradient);
    add(triangle);
}

void QuadBatch::flush() {
    if (quads_.empty()) return;
    workers_.each(touched_bands_.size(), pixels_ / touched_bands_.size(), [&](int which) {
        const int band = touched_bands_.first + which;
        const int top = band * band_height_;
        for (const std::uint16_t index : bands_[band]) {
            const TexturedQuad& quad = quads_[index];
            const Interval rows = quad.setup.rows;
            fill_quad(quad, {std::max(rows.first, top), std::min(rows.end, top + band_height_)}, target_);
        }
    });
    discard();
}

void QuadBatch::discard() {
    for (std::vector<std::uint16_t>& band : bands_) band.clear();
    quads_.clear();
    gradients_.clear();
    pixels_ = 0;
}

}  // namespace kineo::detail
