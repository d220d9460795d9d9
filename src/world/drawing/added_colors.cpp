#include "world/drawing/added_colors.hpp"

#include <algorithm>
#include <span>

namespace kineo::detail {

ColoredQuads* AddedColors::room(std::size_t sprites) {
    if (count_ + sprites > quads_.size()) quads_.resize(count_ + sprites);
    return &quads_[count_];
}

void AddedColors::commit(std::size_t count, std::uint32_t first_quad) {
    for (ColoredQuads& quads : std::span{quads_}.subspan(count_, count)) quads.first += first_quad;
    count_ += count;
}

void AddedColors::write(ListWriter& writer, const Resolver& resolver) const {
    const std::span<const ColoredQuads> colored = std::span{quads_}.first(count_);
    const Placements& placements = resolver.placements;
    for (const ColoredQuads& quads : colored) placements.paints.prefetch_slot(quads.row);
    for (std::size_t i = 0; i < colored.size(); ++i) {
        const ColoredQuads& ahead = colored[std::min(i + 16, colored.size() - 1)];
        placements.paints.prefetch(ahead.row);
        hwy::Prefetch(&placements.cores[ahead.row]);
        writer.prefetch_color(ahead.first);
        const auto& [row, first, count] = colored[i];
        if (placements.has(row, Feature::parent)) {
            writer.set_colors({first, count}, resolver.paint(row).color);
        } else {
            writer.set_colors({first, count}, placements.paints.view()[row].color);
        }
    }
}

}  // namespace kineo::detail
