#include "world/drawing/draw_order.hpp"

#include <hwy/base.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <tuple>
#include <utility>

#include "model/sort.hpp"

namespace kineo::detail {
namespace {

float finite_order(float order) {
    constexpr float largest = std::numeric_limits<float>::max();
    return std::isnan(order) ? 0 : std::clamp(order, -largest, largest);
}

}  // namespace

void DrawOrder::set(Row row, float order) {
    order = finite_order(order);
    if (order == orders_[row]) return;
    orders_.set(row, order);
    if (row < listed_rows_) restart();
}

void DrawOrder::set_y_sort(bool on, std::vector<float> exceptions) {
    sorts_by_y_ = on;
    exceptions_ = std::move(exceptions);
    restart();
}

void DrawOrder::set_y_sort(float order, bool on) {
    std::erase(exceptions_, finite_order(order));
    if (on != sorts_by_y_) exceptions_.push_back(finite_order(order));
    restart();
}

bool DrawOrder::is_y_sorted(float order) const {
    return sorts_by_y_ == (std::ranges::find(exceptions_, order) == exceptions_.end());
}

void DrawOrder::note_parent_change(Row child, Row parent) {
    if (has_groups() && std::min(child, parent) < listed_rows_) restart();
}

void DrawOrder::keep(std::span<const Row> kept, std::span<const Row> new_rows) {
    orders_.keep(kept);
    if (listed_rows_ == 0) return;
    keep_rows(heads_, kept);
    for (Row& head : heads_) head = new_rows[head];
    renumber(by_order_, new_rows);
    listed_rows_ = by_order_.size();
    is_stale_ = true;
}

RowSequence DrawOrder::within(float from, float to, const Resolver& resolver) {
    const std::size_t rows = resolver.placements.cores.size();
    if (!(from < to) || rows == 0) return {};
    if (std::exchange(behind_changes_, resolver.placements.behind_changes) != resolver.placements.behind_changes)
        restart();
    if (orders_.unused() && !has_groups()) return {from <= 0 && 0 < to ? rows : 0};

    if (listed_rows_ < rows) list_new_rows(resolver);
    const bool has_turned = std::exchange(y_axis_, resolver.cache.y_axis()) != resolver.cache.y_axis();
    const bool has_changed = std::exchange(changes_, resolver.cache.changes()) != resolver.cache.changes();
    const bool has_moved = std::exchange(has_moved_, false) || has_turned || (has_child_heads_ && has_changed);
    if (std::exchange(is_stale_, false) || (has_moved && uses_y())) sort_by_y(resolver);

    const auto place_of = [&](float order) {
        const auto entry =
            static_cast<std::size_t>(std::ranges::lower_bound(by_order_, order, {}, group_order()) - by_order_.begin());
        const auto next = std::ranges::upper_bound(layers_, entry, {}, &LayerEnd::entries);
        return next == layers_.begin() ? entry : entry - (next[-1].entries - next[-1].sorted);
    };
    return {place_of(to) - place_of(from), sorted_.data() + place_of(from)};
}

void DrawOrder::find_heads(const Resolver& resolver) {
    const Placements& placements = resolver.placements;
    const bool grouped = has_groups();
    bool is_in_row_order = true;
    new_heads_.clear();
    for (auto row = static_cast<Row>(listed_rows_); row < placements.cores.size(); ++row) {
        if (grouped && placements.has(row, Feature::parent)) continue;
        new_heads_.push_back(row);
        if (!grouped || !placements.has(row, Feature::children) || is_y_sorted(orders_[row])) continue;
        resolver.hierarchy.for_descendants(row, [&](Row below) {
            if (placements.has(below, Feature::behind)) return false;
            new_heads_.push_back(below);
            const bool heads_group = is_y_sorted(orders_[below]);
            has_child_heads_ = has_child_heads_ || heads_group;
            return !heads_group;
        });
        is_in_row_order = false;
    }
    if (!is_in_row_order) sort_range(new_heads_);
}

void DrawOrder::list_new_rows(const Resolver& resolver) {
    if (listed_rows_ == 0) {
        by_order_.clear();
        has_child_heads_ = false;
    }
    find_heads(resolver);
    heads_.resize(resolver.placements.cores.size());
    const std::size_t old_entries = by_order_.size();
    const auto list = [&](Row head) {
        if (resolver.placements.has(head, Feature::children) && has_groups()) {
            list_group(head, resolver);
        } else {
            by_order_.push_back(heads_[head] = head);
        }
    };
    const auto own_order = [&](Row row) { return orders_[row]; };
    if (!std::ranges::is_sorted(new_heads_, {}, own_order)) {
        std::ranges::transform(new_heads_, sort_.keys(new_heads_.size()).begin(), own_order);
        sort_.sort(new_heads_, new_heads_.data());
    }
    std::ranges::for_each(new_heads_, list);
    listed_rows_ = resolver.placements.cores.size();
    is_stale_ = true;

    const auto order_of = group_order();
    const std::span earlier = std::span{by_order_}.first(old_entries);
    const std::span added = std::span{by_order_}.subspan(old_entries);
    if (earlier.empty() || added.empty() || order_of(earlier.back()) <= order_of(added.front())) return;
    merged_.clear();
    std::ranges::merge(earlier, added, std::back_inserter(merged_), {}, order_of, order_of);
    by_order_.swap(merged_);
}

// A parent counts as of order 0 among its children, and is behind those of that order. Just behind it
// are those whose points are behind.
void DrawOrder::list_group(Row head, const Resolver& resolver) {
    const Hierarchy& hierarchy = resolver.hierarchy;
    const auto is_behind = [&](Row row) { return resolver.placements.has(row, Feature::behind); };
    const auto rank = [&](Visit visit) {
        if (!visit.with_children) return std::tuple{0.0F, 0, 0.0F, visit.row};
        const float order = orders_[visit.row];
        return is_behind(visit.row) ? std::tuple{0.0F, -1, order, visit.row} : std::tuple{order, 1, order, visit.row};
    };
    const bool is_whole_family = is_y_sorted(orders_[head]);
    visits_.push_back({head, true});
    while (!visits_.empty()) {
        const auto [row, with_children] = visits_.back();
        visits_.pop_back();
        if (!with_children || hierarchy[row].first_child == no_row) {
            by_order_.push_back(row);
            heads_[row] = head;
            continue;
        }
        const std::size_t first = visits_.size();
        for (Row child = hierarchy[row].first_child; child != no_row; child = hierarchy[child].next_sibling) {
            if (is_whole_family || row != head || is_behind(child)) visits_.push_back({child, true});
        }
        visits_.push_back({row, false});
        sort_range(std::span{visits_}.subspan(first), std::greater{}, rank);
    }
}

// The sort leaves out a group whose head is at NaN, as a removed one is. A removed child stays, hidden.
std::size_t DrawOrder::sort_layer(std::span<const Row> layer, Row* out, const Resolver& resolver) {
    const std::span<float> keys = sort_.keys(layer.size());
    const auto list = [&](auto y_of) {
        float* key = keys.data();
        HWY_UNROLL(4)
        for (const Row row : layer) *key++ = y_of(heads_[row]);
    };
    has_child_heads_ ? list([&](Row head) { return resolver.resting_y(head); })
                     : list([&](Row head) { return resolver.placements.positions[head].y; });
    if (y_axis_ == YAxis::up) std::ranges::transform(keys, keys.begin(), std::negate{});
    return sort_.sort(layer, out);
}

void DrawOrder::sort_by_y(const Resolver& resolver) {
    sorted_.resize(by_order_.size() + SpriteColumns::rows_past_end);
    layers_.clear();
    const auto order_of = group_order();
    std::size_t count = 0;
    for (std::span<const Row> rest = by_order_; !rest.empty();) {
        const float order = order_of(rest.front());
        const auto end = uses_y() ? std::ranges::upper_bound(rest, order, {}, order_of) : rest.end();
        const std::span layer{rest.begin(), end};
        rest = rest.subspan(layer.size());
        if (is_y_sorted(order)) {
            count += sort_layer(layer, &sorted_[count], resolver);
        } else {
            std::ranges::copy(layer, &sorted_[count]);
            count += layer.size();
        }
        layers_.push_back({by_order_.size() - rest.size(), count});
    }
    std::ranges::fill(std::span{sorted_}.subspan(count, SpriteColumns::rows_past_end), 0);
}

}  // namespace kineo::detail
