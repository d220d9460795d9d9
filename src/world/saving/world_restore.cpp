#include <utility>

#include "play/state.hpp"
#include "world/saving/records.hpp"
#include "world/saving/saved_playback.hpp"
#include "world/saving/saved_skins.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::Feature;
using detail::Row;

/// Fills an empty world, which is of no use if that fails. See records.hpp for the format.
class World::Restorer {
public:
    Restorer(Impl& world, std::span<const std::byte> saved, const Catalog& catalog)
        : world_{world}, in_{saved, "world"}, playback_{in_, catalog}, skins_{catalog} {}

    Result<void> restore() && {
        in_.check_version(in_.get<std::uint32_t>(), detail::saved_world_version);
        get_settings();
        world_.handles = detail::Handles::restore(in_);
        for_each_sprite([&](Row row) { get_sprite(row); });
        get_links();
        if (in_.ok()) pass_down_time();

        detail::TweenReader tweens{in_};
        for_each_sprite([&](Row row) { get_tweens(row, tweens); });
        world_.numbers.restore(tweens);
        if (Result<void> read = in_.finish(); !read) return read;
        warnings_.add(playback_.diagnostics());
        return warnings_;
    }

private:
    /// A few bytes could otherwise ask for billions of quads.
    static constexpr std::uint16_t most_tiles = 1024;

    /// It stops at the first damage.
    template <class Visit>
    void for_each_sprite(Visit visit) const {
        for (Row row = 0; row < world_.handles.rows() && in_.ok(); ++row) visit(row);
    }

    void get_settings() {
        std::int64_t now = 0;
        bool sorts_by_y = false;
        std::vector<float> exceptions;
        io_(now, world_.clock_offset, sorts_by_y);
        io_.list(exceptions, io_);
        world_.clocks.start_at(now);
        world_.order.set_y_sort(sorts_by_y, std::move(exceptions));
    }

    void get_sprite(Row row) {
        const auto [asset, state, id] = playback_.get_playback();
        world_.clocks.add(asset, state);
        if (Animator animator = playback_.get_animator(); animator.graph())
            world_.animators.set(row, std::move(animator));
        detail::Placements& placements = world_.placements;
        placements.add({.skin = skins_.get(in_)});

        detail::SpriteRecord sprite;
        sprite_fields(io_, sprite);
        detail::SpriteCore& core = placements.cores[row];
        core.axes = sprite.axes;
        core.set(Feature::flip_x, sprite.flip_x);
        core.set(Feature::flip_y, sprite.flip_y);
        core.set(Feature::mirrored, has(state, detail::Flag::mirrored));
        core.set(Feature::hidden, sprite.hidden);
        core.set(Feature::isolated, sprite.isolated);
        placements.rotations_and_scales.set(row, sprite.rotation_and_scale);
        placements.seeds.set(row, sprite.seed);
        limit_tiles(sprite.tweened.layout);
        set_tweened(row, sprite.tweened);
        world_.order.set(row, sprite.order);
        world_.user_data.set(row, sprite.user_data);
        world_.hit_settings.set(row, sprite.hit_settings);
        set_time(row, sprite.time);
        const std::string lacks = world_.restore_skeleton(row, in_);
        if (asset && !lacks.empty()) playback_.warn("asset", id, lacks);
    }

    void limit_tiles(Layout& layout) {
        if (!layout.nine_slice || !layout.nine_slice->tile || layout.nine_slice->max_tiles <= most_tiles) return;
        warnings_.warning({}, detail::concat("a nine-slice's max_tiles is lowered to ", most_tiles), Cause::over_limit);
        layout.nine_slice->max_tiles = most_tiles;
    }

    void set_tweened(Row row, const detail::TweenedRecord& tweened) {
        world_.placements.positions[row] = tweened.position;
        world_.placements.set_tint(row, tweened.tint);
        world_.placements.set_paint(row, tweened.paint);
        world_.placements.set_layout(row, tweened.layout);
        world_.update_from_clip(row);
    }

    void set_time(Row row, const detail::TimeRecord& time) {
        if (time == detail::TimeRecord{}) return;
        if (time.scale < 0 || time.scale > detail::fastest_speed || time.frozen_for < Flicks{} || time.remainder < 0 ||
            time.remainder >= detail::unit_speed) {
            return in_.fail("has a sprite whose time scale is damaged");
        }
        const std::int64_t now = world_.clocks.now();
        world_.time_scales.set(
            row, {.scale = time.scale,
                  .graph_waits = time.graph_waits,
                  .frozen_for = time.frozen_for,
                  .clock = {.remainder = time.remainder, .time = detail::clock_after(now, time.lead), .since = now}});
    }

    void get_links() {
        std::vector<detail::LinkRecord> links;
        io_.list(links, [&](detail::LinkRecord& link) { link_fields(io_, link); });
        if (!in_.ok()) return;
        for (const detail::LinkRecord& link : links) {
            const std::optional<Row> child = world_.handles.find(link.child);
            const std::optional<Row> parent = world_.handles.find(link.parent);
            if (!child || !parent || world_.placements.has(*child, Feature::parent))
                return in_.fail("has a damaged attachment");
            world_.hierarchy.attach(*child, *parent, {link.point, link.share_clock, link.inherit});
            world_.placements.set(*child, Feature::parent);
            world_.placements.cores[*parent].set(Feature::children);
        }
    }

    /// Works out each sprite's hold and time scale, parents first. Sprites in a cycle are below no root.
    void pass_down_time() {
        std::size_t reached = 0;
        const auto inherit = [&](Row row) {
            detail::TimeScales& scales = world_.time_scales;
            const bool graph_waits = scales[row].graph_waits;
            world_.update_hold(row);
            if (scales.inherit(row, world_.hierarchy[row].parent, world_.clocks.now())) world_.apply_time_scale(row);
            scales.set_graph_waits(row, graph_waits && scales[row].clock.scale == 0);
            ++reached;
            return true;
        };
        for_each_sprite([&](Row row) {
            if (!world_.placements.has(row, Feature::parent) && inherit(row))
                world_.hierarchy.for_descendants(row, inherit);
        });
        if (reached != world_.handles.rows()) in_.fail("has sprites that are attached to each other in a cycle");
    }

    /// What the game set since the last step shows until the next, even if a tween is writing it.
    void get_tweens(Row row, detail::TweenReader& tweens) {
        const auto as_saved = detail::TweenedRecord::of(world_.placements, row);
        world_.tweens.restore(row, world_.placements, tweens);
        set_tweened(row, as_saved);
    }

    Impl& world_;
    detail::ByteReader in_;
    detail::FieldReader io_{in_};
    detail::PlaybackReader playback_;
    detail::SkinReader skins_;
    Diagnostics warnings_;
};

Result<void> World::restore(std::span<const std::byte> saved, const Catalog& catalog) {
    auto restored = std::make_unique<Impl>();
    Result<void> outcome = Restorer{*restored, saved, catalog}.restore();
    if (!outcome) return outcome;
    restored->replacements = impl_->replacements;  // Earlier copies go on getting this world's reloads.
    impl_ = std::move(restored);
    return outcome;
}

}  // namespace kineo
