#include <span>
#include <utility>

#include "draw/skeleton_shapes.hpp"
#include "model/saved_bytes.hpp"
#include "play/state.hpp"
#include "skeleton/skeleton_playback.hpp"
#include "world/world_impl.hpp"

namespace kineo {

using detail::Row;
using detail::SkeletonPlayback;

void World::Impl::update_kind(Row row) {
    const Asset& asset = clocks.asset(row);
    skeletons.remove(row);
    placements.cores[row].set(detail::Feature::skeleton, asset.skeleton() != nullptr);
    if (asset.skeleton() == nullptr) return;
    skeletons.add(row, asset);
    SkeletonPlayback::set_first_track(skeletons.player(row), clocks.stale_state(row));
    note_skeleton_change(row);
}

void World::Impl::note_skeleton_change(Row row) {
    skeletons.mark_changed(row);
    PlayerState clipless;
    detail::set(clipless, detail::Flag::paused, skeletons.player(row).paused());
    detail::set(clipless, detail::Flag::mirrored, skeletons.player(row).mirrored());
    set_clock_state(row, clipless);
}

void World::Impl::forget_felt_positions(Row head) {
    if (skeletons.empty()) return;
    const auto forget = [&](Row row) {
        if (is_skeleton(row)) skeletons.felt_position(row).reset();
        return true;
    };
    forget(head);
    hierarchy.for_descendants(head, forget);
}

const SkeletonPlayer* World::skeleton(SpriteId sprite) const {
    const std::optional<Row> row = impl_->handles.find(sprite);
    return row ? impl_->skeletons.find(*row) : nullptr;
}

// The game edits a copy, so that it is free to use the world meanwhile.
bool World::edit_skeleton_with(SpriteId sprite, const std::function<void(SkeletonPlayer&)>& edit) {
    const SkeletonPlayer* before = skeleton(sprite);
    if (before == nullptr) return false;
    std::vector<SkeletonPlayer> spare = std::move(static_cast<std::vector<SkeletonPlayer>&>(impl_->edited_skeleton));
    spare.resize(1);
    SkeletonPlayer& edited = spare[0] = *before;
    edit(edited);

    const std::optional<Row> row = impl_->handles.find(sprite);
    const bool fits = row && impl_->is_skeleton(*row) && edited.asset() == impl_->clocks.asset(*row);
    if (fits && edited.state() != impl_->skeletons.player(*row).state()) {
        impl_->skeletons.player(*row) = edited;
        impl_->note_skeleton_change(*row);
    }
    impl_->edited_skeleton.swap(spare);
    return fits;
}

Vec2 World::take_root_motion(SpriteId sprite, YAxis y_axis) {
    const std::optional<Row> row = impl_->handles.find(sprite);
    if (!row || !impl_->is_skeleton(*row)) return {};
    SkeletonPlayer& player = impl_->skeletons.player(*row);
    const Vec2 size = detail::size_factor(impl_->placements.layout(*row), detail::skeleton_box(player.asset()));
    return impl_->placements.own(*row).axes.scaled({size.x, y_axis == YAxis::up ? -size.y : size.y}) *
           player.take_root_motion();
}

void World::Impl::save_skeleton(Row row, detail::ByteWriter& out) const {
    const SkeletonPlayer* player = skeletons.find(row);
    out.put(static_cast<std::uint8_t>(player != nullptr));
    if (player == nullptr) return;
    const std::vector<std::byte> bytes = player->save();
    out.put(static_cast<std::uint32_t>(bytes.size()));
    out.append(bytes);
    const std::optional<Vec2> felt = skeletons.felt_position(row);
    out.put(static_cast<std::uint8_t>(felt.has_value()));
    out.put(felt.value_or(Vec2{}).x);
    out.put(felt.value_or(Vec2{}).y);
}

std::string World::Impl::restore_skeleton(Row row, detail::ByteReader& in) {
    update_kind(row);
    if (in.get_byte(1) == 0) return {};
    const std::string bytes = in.get_text();
    const bool has_felt = in.get_byte(1) != 0;
    const Vec2 felt{in.get<float>(), in.get<float>()};
    if (!is_skeleton(row)) return "lacks a skeleton";

    std::string lost;
    if (!SkeletonPlayback::restore_what_fits(skeletons.player(row), std::as_bytes(std::span{bytes}), lost))
        in.fail("has a damaged skeleton");
    if (has_felt) skeletons.felt_position(row) = felt;
    note_skeleton_change(row);
    return lost.empty() ? lost : detail::concat("lacks the ", lost);
}

}  // namespace kineo
