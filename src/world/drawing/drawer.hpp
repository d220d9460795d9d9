#pragma once

#include <functional>
#include <vector>

#include "draw/list_writer.hpp"
#include "kineo/model/parallel.hpp"
#include "world/drawing/draw_kernel.hpp"

namespace kineo::detail {

using DrawRow = std::function<void(Row)>;

/// Puts a crowd in a list: the plain sprites by vector code, and the others through `draw_any`.
class Drawer {
public:
    /// The list must keep the sprites' assets.
    void draw(ListWriter& writer, const Crowd& crowd, const ParallelFor& parallel_for, const DrawRow& draw_any);

private:
    /// A batch and where its vertices go; or with no texture, one sprite that is not plain.
    struct Claim {
        Batch batch;
        std::size_t first_vertex = 0;
    };

    std::vector<std::vector<Claim>> claims_;  ///< Of each job.
};

}  // namespace kineo::detail
