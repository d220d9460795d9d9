#pragma once

#include <cstddef>
#include <tuple>

#include "draw/emit.hpp"
#include "world/drawing/draw_order.hpp"
#include "world/transforms/resolver.hpp"

namespace kineo::detail {

/// Takes a world's sprites to a draw list in three stages: resolve, order and emit.
class Pipeline {
public:
    void draw(DrawList& list, const Resolver& resolver, DrawOrder& order, const DrawOptions& options);
    /// The first stage alone, for what needs the draw order.
    void resolve(const Resolver& resolver) {
        std::ignore = resolver.resolve(resolved_, resolved_.made_for && resolved_.made_for->second);
    }

private:
    /// A batch whose quads have their place in the list, for a thread to write.
    struct Job {
        Batch batch;
        std::size_t first_quad = 0;
    };

    ResolvedColumns resolved_;
    Scratch<Job> jobs_;
};

}  // namespace kineo::detail
