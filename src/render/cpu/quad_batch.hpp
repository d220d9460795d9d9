#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "render/cpu/span_kernel.hpp"
#include "render/cpu/workers.hpp"

namespace kineo::detail {

/// Quads that wait to be drawn on one target, which is then done a band of rows at a time. A band stays in the cache
/// while all its quads go over it in their order, and is one thread's alone.
class QuadBatch {
public:
    explicit QuadBatch(Workers& workers) : workers_{workers} {}

    /// For the quads added from now on. None may be waiting.
    void set_target(const Bitmap& target);
    /// What it points to must stay as it is until the next `flush`.
    void add(const TexturedQuad& quad);
    void flush();
    void discard();

private:
    Workers& workers_;
    Bitmap target_;
    int band_height_ = 1;
    std::vector<TexturedQuad> quads_;
    std::vector<std::vector<std::uint16_t>> bands_;  ///< For each, the quads that touch it.
    Interval touched_bands_;
    std::size_t pixels_ = 0;  ///< In the boxes of the quads.
};

}  // namespace kineo::detail
