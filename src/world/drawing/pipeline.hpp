#pragma once

#include <cstddef>
#include <tuple>

#include "draw/emit.hpp"
#include "world/drawing/added_colors.hpp"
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
        bool is_swapped = false;            ///< Its frames are in `swapped_frames_`.
        const SheetPlace* place = nullptr;  ///< As in `SkinnedFrame`.

        void write(const SpriteColumns& sprites, const View& view, const Rect* area, Vertex* all_vertices) const;
    };

    ResolvedColumns resolved_;
    Scratch<Job> jobs_;
    AddedColors added_colors_;
    Scratch<const FrameQuads*> swapped_frames_;  ///< By row: what is drawn for a packed sprite that has a skin.
};

}  // namespace kineo::detail
