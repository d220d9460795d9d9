#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "render/cpu/span_kernel.hpp"
#include "render/cpu/workers.hpp"

namespace kineo::detail {

/// Queues quads and triangles for one target, then draws them in horizontal bands. Each band is drawn by one thread,
/// and stays in the CPU cache while its quads are drawn in order.
class QuadBatch {
public:
    explicit QuadBatch(Workers& workers) : workers_{workers} {}

    /// The batch must be empty.
    void set_target(const Bitmap& target);
    /// The quad's texture and colour transform must stay valid until the next `flush`.
    void add(const TexturedQuad& quad);
    /// The gradient takes the place of its tint.
    void add(TexturedQuad triangle, const Gradient& gradient);
    void flush();
    void discard();

private:
    Workers& workers_;
    Bitmap target_;
    int band_height_ = 1;
    std::vector<TexturedQuad> quads_;
    std::vector<Gradient> gradients_;                ///< Never moved, since quads point into it.
    std::vector<std::vector<std::uint16_t>> bands_;  ///< For each band, the quads that touch it.
    Interval touched_bands_;
    std::size_t pixels_ = 0;  ///< The total area of the quads' bounding boxes.
};

}  // namespace kineo::detail
