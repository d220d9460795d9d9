#pragma once

#include <optional>
#include <span>

#include "draw/list_writer.hpp"
#include "world/drawing/draw_order.hpp"
#include "world/transforms/resolver.hpp"

namespace kineo::detail {

/// Takes ordered rows to a draw list, a block at a time. Each stage is a loop over the block:
///
/// 1. Gather copies what every sprite has into instances.
/// 2. Resolve applies the rest to the instances that have more: a parent, tweens, a size, a skin or a paint.
/// 3. Cull drops those that cannot be seen.
/// 4. Batch gives each its run and its place in the list.
/// 5. Emit writes the vertices.
class Pipeline {
public:
    void draw(DrawList& list, RowSequence rows, const Resolver& resolver, const DrawOptions& options);

private:
    Scratch<Instance> instances_;
    Scratch<std::uint32_t> unresolved_;
};

}  // namespace kineo::detail
