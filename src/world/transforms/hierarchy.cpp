#include "world/transforms/hierarchy.hpp"

#include "draw/prepared_frames.hpp"

namespace kineo::detail {

// The way up to `head` has no more sprites than its family does, so the cost is that of the shorter walk.
bool Hierarchy::is_in_family(Row row, Row head) const {
    for (Row member = head; row != no_row && member != no_row; member = next(member, head, /*descends=*/true)) {
        if (row == head) return true;
        row = links_[row].parent;
    }
    return false;
}

AttachOptions Hierarchy::options(Row child) const {
    const Links& links = links_[child];
    AttachOptions options{.share_clock = links.shares_clock, .inherit = links.inherit};
    if (links.point_hash != 0) options.point = point_names_.at(links.point_hash);
    return options;
}

void Hierarchy::attach(Row child, Row parent, const AttachOptions& options) {
    const Row sibling = links_[parent].first_child;
    links_.edit(child) = {.parent = parent,
                          .first_child = links_[child].first_child,
                          .next_sibling = sibling,
                          .point_hash = options.point ? text_hash(*options.point) : 0,
                          .shares_clock = options.share_clock,
                          .is_plain = !options.share_clock && options.inherit == Inherited{},
                          .inherit = options.inherit};
    if (options.point) point_names_.try_emplace(links_[child].point_hash, *options.point);
    links_.edit(parent).first_child = child;
    if (sibling != no_row) links_.edit(sibling).previous_sibling = child;
}

void Hierarchy::detach(Row child) {
    const Links old = links_[child];
    links_.edit(child) = {.first_child = old.first_child};
    if (old.next_sibling != no_row) links_.edit(old.next_sibling).previous_sibling = old.previous_sibling;
    if (old.previous_sibling != no_row) {
        links_.edit(old.previous_sibling).next_sibling = old.next_sibling;
    } else {
        links_.edit(old.parent).first_child = old.next_sibling;
    }
}

void Hierarchy::keep(std::span<const Row> new_rows) {
    links_.keep(new_rows);
    for (Links& links : links_.values()) {
        for (Row* row : {&links.parent, &links.first_child, &links.next_sibling, &links.previous_sibling}) {
            if (*row != no_row) *row = new_rows[*row];
        }
    }
}

}  // namespace kineo::detail
