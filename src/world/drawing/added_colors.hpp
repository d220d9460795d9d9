#pragma once

#include <cstddef>
#include <cstdint>

#include "draw/emit.hpp"
#include "draw/list_writer.hpp"
#include "world/transforms/resolver.hpp"

namespace kineo::detail {

/// The quads of one draw that have added colour. Their paints and their places in the list are far apart, so they are
/// written all at once, and the waits for memory overlap.
class AddedColors {
public:
    void clear() { count_ = 0; }
    /// Where the kernel lists those of a batch of this many sprites.
    [[nodiscard]] ColoredQuads* room(std::size_t sprites);
    /// Takes in those that it listed there. `first_quad` is the batch's place in the list.
    void commit(std::size_t count, std::uint32_t first_quad);
    /// The writer cannot afterwards rewind to a mark that was made since `clear`.
    void write(ListWriter& writer, const Resolver& resolver) const;

private:
    Scratch<ColoredQuads> quads_;
    std::size_t count_ = 0;
};

}  // namespace kineo::detail
