#include "world/hits/hit_tests.hpp"

#include <algorithm>
#include <iterator>
#include <limits>
#include <utility>

#include "model/sort.hpp"
#include "world/hits/gather.hpp"

namespace kineo::detail {
namespace {

constexpr std::size_t most_shape_names = 32;

void sort_without_repeats(std::vector<Row>& rows) {
    if (rows.size() < 2) return;
    sort_range(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
}

/// Whether the world has changed since `made_at`, which is then now.
bool renew(std::optional<std::uint64_t>& made_at, const HitScene& scene) {
    const std::uint64_t now = scene.resolver.cache.changes();
    return std::exchange(made_at, now) != now;
}

}  // namespace

ShapeIndex& HitTests::shapes(const HitScene& scene, PlacedPose::Name name) {
    auto named = std::ranges::find_if(by_name_, [&](const NamedIndex& other) { return other.name == name; });
    if (named == by_name_.end()) {
        if (by_name_.size() == most_shape_names) by_name_.pop_back();
        named = by_name_.emplace(by_name_.begin());
        named->name = name;
    }
    by_name_.splice(by_name_.begin(), by_name_, named);
    if (renew(named->made_at, scene)) {
        named->index.clear();
        gather_shapes(scene.handles, scene.resolver, name, named->index);
        named->has_matched = named->has_matched || !named->index.entries().empty();
    }
    return named->index;
}

ShapeIndex& HitTests::quads(const HitScene& scene) {
    if (renew(quads_made_at_, scene)) {
        quads_.clear();
        gather_quads(scene.handles, scene.resolver, quads_);
    }
    return quads_;
}

template <class Accept>
std::span<const Row> HitTests::search(ShapeIndex& index, const Outline& shape, Accept accept) {
    rows_.clear();
    index.find(shape, accept, rows_);
    sort_without_repeats(rows_);
    return rows_;
}

std::span<const Contact> HitTests::contacts(const HitScene& scene, PlacedPose::Name hitter, PlacedPose::Name target) {
    const ShapeIndex& hitters = shapes(scene, hitter);
    ShapeIndex& targets = shapes(scene, target);
    const auto can_hit = [&](Row from, Row to) {
        return scene.settings[to].is_target_of(scene.settings[from].teams.targets);
    };
    const bool is_mutual = hitter == target;
    contacts_.clear();
    const std::span<const ShapeIndex::Entry> entries = hitters.entries();
    for (auto entry = entries.begin(); entry != entries.end();) {
        const Row row = entry->row;
        const auto accept = [&](const ShapeIndex::Entry& other) {
            const bool is_listed = is_mutual && other.row < row && can_hit(other.row, row);
            return other.row != row && !is_listed && can_hit(row, other.row);
        };
        rows_.clear();
        for (; entry != entries.end() && entry->row == row; ++entry) {
            if (scene.settings[row].teams.targets != 0) targets.find(hitters.outline(*entry), accept, rows_);
        }
        sort_without_repeats(rows_);
        for (const Row other : rows_) contacts_.push_back({scene.handles.id(row), scene.handles.id(other)});
    }
    return contacts_;
}

std::span<const Row> HitTests::touching(const HitScene& scene, const Outline& shape, const HitQuery& query) {
    return search(shapes(scene, query.name), shape,
                  [&](const ShapeIndex::Entry& entry) { return scene.settings[entry.row].is_target_of(query.teams); });
}

std::span<const Row> HitTests::overlapping(const HitScene& scene, const Outline& shape, PlacedPose::Name name) {
    return search(shapes(scene, name), shape, [](const ShapeIndex::Entry& entry) { return entry.visible; });
}

std::span<const Row> HitTests::pick(const HitScene& scene, DrawOrder& order, Vec2 point, const HitQuery& query) {
    const auto accept = [&](const ShapeIndex::Entry& entry) {
        return entry.visible && (scene.settings[entry.row].teams.own & query.teams) != 0 &&
               (query.name || draws_at(scene.resolver, entry.row, point));
    };
    const std::span<const Row> under = search(query.name ? shapes(scene, query.name) : quads(scene), {point}, accept);
    if (under.size() < 2) return under;

    constexpr float infinity = std::numeric_limits<float>::infinity();
    const RowSequence drawn = order.within(-infinity, infinity, scene.resolver);
    front_to_back_.clear();
    if (drawn.rows == nullptr) {
        front_to_back_.assign(under.rbegin(), under.rend());
        return front_to_back_;
    }
    const std::span back_to_front{drawn.rows, drawn.count};
    std::copy_if(back_to_front.rbegin(), back_to_front.rend(), std::back_inserter(front_to_back_),
                 [&](Row row) { return std::ranges::binary_search(under, row); });
    return front_to_back_;
}

std::vector<std::string> HitTests::unknown_names(const AssetColumn& assets) const {
    std::vector<std::string> unknown;
    for (const NamedIndex& named : by_name_) {
        if (!named.name || named.has_matched) continue;
        const std::string& name = *named.name;
        bool is_known = false;
        assets.for_each([&](const Asset& asset) { is_known = is_known || has_shape(asset, name); });
        if (!is_known) unknown.push_back(name);
    }
    sort_range(unknown);
    return unknown;
}

}  // namespace kineo::detail
