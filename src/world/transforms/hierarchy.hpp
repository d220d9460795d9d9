#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>

#include "kineo/world/world.hpp"
#include "world/columns.hpp"

namespace kineo::detail {

/// A sprite's place in its family.
struct Links {
    Row parent = no_row;
    Row first_child = no_row;
    Row next_sibling = no_row;
    Row previous_sibling = no_row;
    std::uint64_t point_hash = 0;  ///< The `text_hash` of the parent's point; 0 if it is on none.
    bool shares_clock = false;
    bool is_plain = false;  ///< It has its own clock, and inherits as by default.
    Inherited inherit{};
};

/// Who is whose child, as links between rows.
class Hierarchy {
public:
    [[nodiscard]] const Links& operator[](Row row) const { return links_[row]; }

    /// No row past these has a relative.
    [[nodiscard]] std::size_t rows() const { return links_.rows(); }
    [[nodiscard]] SparseColumn<Links>::View links() const { return links_.view(); }

    /// What it was attached with.
    [[nodiscard]] AttachOptions options(Row child) const;

    /// Whether `row` is `head` or below it.
    [[nodiscard]] bool is_in_family(Row row, Row head) const;
    /// The child has no parent, and is not above this one.
    void attach(Row child, Row parent, const AttachOptions& options);
    /// The child has a parent.
    void detach(Row child);

    /// Calls `visit` with each child of `head`, and likewise below each for which it returns true; parents first.
    template <class Visit>
    void for_descendants(Row head, Visit visit) const {
        for (Row row = next(head, head, /*descends=*/true); row != no_row;) row = next(row, head, visit(row));
    }

    /// `new_rows` gives each old row's new one.
    void keep(std::span<const Row> new_rows);

private:
    /// The member of `head`'s family that follows `row`, depth first, or `no_row`.
    [[nodiscard]] Row next(Row row, Row head, bool descends) const {
        if (descends && links_[row].first_child != no_row) return links_[row].first_child;
        for (; row != head; row = links_[row].parent) {
            if (links_[row].next_sibling != no_row) return links_[row].next_sibling;
        }
        return no_row;
    }

    SparseColumn<Links> links_;
    std::map<std::uint64_t, std::string> point_names_;  ///< By hash, of all that have been attached to.
};

}  // namespace kineo::detail
