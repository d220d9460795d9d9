#include <algorithm>
#include <utility>

#include "play/state.hpp"
#include "world/saving/records.hpp"
#include "world/saving/saved_playback.hpp"
#include "world/saving/saved_skins.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::Feature;
using detail::Row;

/// See records.hpp for the format.
class World::Saver {
public:
    Saver(Impl& world, const Catalog& catalog) : world_{world}, playback_{out_, catalog}, skins_{catalog} {}

    Result<std::vector<std::byte>> save() && {
        io_(detail::saved_world_version, world_.clocks.now(), world_.clock_offset, world_.order.sorts_by_y());
        io_.list(world_.order.exceptions(), io_);
        world_.handles.save(out_);
        for_each_sprite([&](Row row) { put_sprite(row); });
        io_.list(links(), [&](const detail::LinkRecord& link) { link_fields(io_, link); });

        detail::TweenWriter tweens{out_};
        for_each_sprite([&](Row row) { world_.tweens.save(row, world_.placements, tweens); });
        world_.numbers.save(tweens);
        return {std::move(out_.bytes), std::move(errors_)};
    }

private:
    template <class Visit>
    void for_each_sprite(Visit visit) const {
        for (Row row = 0; row < world_.handles.rows(); ++row) {
            if (world_.handles.is_live(row)) visit(row);
        }
    }

    void put_sprite(Row row) {
        const Asset& asset = world_.clocks.asset(row);
        if (!playback_.put(asset, world_.state(row))) report_no_id(row, "asset", asset.name());
        const Animator* animator = world_.animators.find(row);
        if (!playback_.put(animator)) report_no_id(row, "graph", animator->graph().name());
        skins_.put(out_, world_.placements.skins[row]);
        const detail::SpriteRecord sprite = record_of(row);
        sprite_fields(io_, sprite);
        world_.save_skeleton(row, out_);
    }

    void report_no_id(Row row, std::string_view kind, std::string_view name) {
        errors_.error({}, detail::concat("the world cannot be saved: the ", kind, " ", detail::quote(name),
                                         " of sprite ", world_.handles.id(row).index, " with user data ",
                                         world_.user_data[row], " has no id; give it one with Catalog::add"));
    }

    [[nodiscard]] detail::SpriteRecord record_of(Row row) const {
        const detail::Placements& placements = world_.placements;
        const detail::SpriteTime& time = world_.time_scales[row];
        const detail::ScaledClock clock = time.clock.at(world_.clocks.now());
        const std::int64_t lead = detail::clock_gap(world_.clocks.now(), clock.time).count();
        return {.tweened = detail::TweenedRecord::of(placements, row),
                .axes = placements.own(row).axes,
                .rotation_and_scale = placements.rotations_and_scales[row],
                .flip_x = placements.has(row, Feature::flip_x),
                .flip_y = placements.has(row, Feature::flip_y),
                .hidden = placements.has(row, Feature::hidden),
                .isolated = placements.has(row, Feature::isolated),
                .seed = placements.seeds[row],
                .order = world_.order[row],
                .user_data = world_.user_data[row],
                .hit_settings = world_.hit_settings[row],
                .time = {time.scale, time.frozen_for, time.graph_waits, lead, clock.remainder}};
    }

    [[nodiscard]] std::vector<detail::LinkRecord> links() const {
        const detail::Hierarchy& hierarchy = world_.hierarchy;
        std::vector<detail::LinkRecord> links;
        for_each_sprite([&](Row parent) {
            for (Row row = hierarchy[parent].first_child; row != detail::no_row; row = hierarchy[row].next_sibling) {
                const auto [point, share_clock, inherit] = hierarchy.options(row);
                links.push_back({world_.handles.id(row), world_.handles.id(parent), std::optional<std::string>{point},
                                 share_clock, inherit});
            }
        });
        std::ranges::reverse(links);  // The first child is the one that was attached last.
        return links;
    }

    Impl& world_;
    detail::ByteWriter out_;
    detail::FieldWriter io_{out_};
    detail::PlaybackWriter playback_;
    detail::SkinWriter skins_;
    Diagnostics errors_;
};

Result<std::vector<std::byte>> World::save(const Catalog& catalog) const { return Saver{*impl_, catalog}.save(); }

}  // namespace kineo
