#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "kineo/skeleton/skeleton_player.hpp"
#include "model/longest_time.hpp"
#include "model/saved_bytes.hpp"
#include "skeleton/skeleton_playback.hpp"
#include "skeleton/solve/physics_saving.hpp"
#include "skeleton/state_names.hpp"
#include "skeleton/track.hpp"

// The bytes are the version, the state with the ids that it had, its physics, and then `names_in` the state.
namespace kineo {
namespace detail {
namespace {

constexpr std::uint32_t saved_player_version = 1;
constexpr std::string_view saved_player_subject = "skeleton player";

class StateWriter {
public:
    explicit StateWriter(ByteWriter& out) : out_{out} {}

    void operator()(const auto&... values) { (out_.put(values), ...); }
    void count(std::uint8_t count, std::size_t /*most*/) { out_.put(count); }
    void list(const auto& items, const auto& transfer) {
        out_.put(static_cast<std::uint32_t>(items.size()));
        for (const auto& item : items) transfer(item);
    }

private:
    ByteWriter& out_;
};

class StateReader {
public:
    explicit StateReader(ByteReader& in) : in_{in} {}

    void operator()(auto&... values) { (get(values), ...); }
    void count(std::uint8_t& count, std::size_t most) { count = in_.get_byte(static_cast<std::uint8_t>(most)); }
    void list(auto& items, const auto& transfer) {
        for (auto count = in_.get<std::uint32_t>(); count > 0 && in_.ok(); --count) transfer(items.emplace_back());
    }

private:
    template <class T>
    void get(T& value) {
        value = in_.get<T>();
    }
    void get(bool& value) { value = in_.get_byte(1) != 0; }
    void get(std::string& text) { text = in_.get_text(); }

    ByteReader& in_;
};

void transfer_request(auto& io, auto& r) { io(r.clip, r.passes, r.passes_overridden, r.backward, r.fade); }

void transfer_playback(auto& io, auto& clip) {
    transfer_request(io, clip);
    io(clip.time, clip.remainder, clip.cycles, clip.fade_time, clip.fade_remainder);
    io(clip.unstarted, clip.changed, clip.finished, clip.stretched, clip.stretched_speed);
}

/// Writes or reads all of a state but its springs.
void transfer_state(auto& io, auto& state) {
    io.list(state.tracks, [&](auto& track) {
        io(track.weight, track.speed, track.mode);
        io.count(track.clip_count, track.clips.size());
        io.count(track.queue_count, track.queue.size());
        for (auto& clip : std::span{track.clips}.first(track.clip_count)) transfer_playback(io, clip);
        for (auto& request : std::span{track.queue}.first(track.queue_count)) transfer_request(io, request);
    });
    io.list(state.sets, [&](auto& set) { io(set); });
    io.list(state.overrides, [&](auto& entry) { io(entry.slot, entry.placeholder); });
    io.list(state.bones,
            [&](auto& entry) { io(entry.bone, entry.aims, entry.target.x, entry.target.y, entry.weight); });
    io(state.root.bone, state.root.axes, state.root.travel);
    io(state.speed, state.paused, state.stopped, state.reports_cycles, state.mirrored, state.clock);
    io(state.movement_scale.x, state.movement_scale.y);
    io(state.physics_clock.time, state.physics_clock.remainder, state.physics_clock.next_step);
    io.list(state.nested, [&](auto& clip) { transfer_playback(io, clip), io(clip.shown); });
}

constexpr bool is_from_zero_to(std::int64_t value, std::int64_t most) { return value >= 0 && value <= most; }
constexpr bool is_remainder(std::int32_t value) { return is_from_zero_to(value, unit_speed - 1); }
constexpr bool is_speed(std::int32_t value) { return value >= -fastest_speed && value <= fastest_speed; }

bool has_sound_fade(const ClipRequest& request) { return is_from_zero_to(request.fade, longest_time.count()); }

bool is_sound_clip(const ClipPlayback& clip) {
    return has_sound_fade(clip) && is_from_zero_to(clip.fade_time, clip.fade) && clip.time >= 0 &&
           is_from_zero_to(clip.cycles, most_cycles) && is_remainder(clip.remainder) &&
           is_remainder(clip.fade_remainder) && is_speed(clip.stretched_speed);
}

bool is_sound_track(const TrackState& track) {
    return track.weight >= 0 && track.weight <= 1 && is_speed(track.speed) && track.mode <= LayerMode::replace_wound &&
           track.clip_count >= 1 && track.clip_count <= track.clips.size() && track.queue_count <= track.queue.size() &&
           std::ranges::all_of(track.clips, is_sound_clip) && std::ranges::all_of(track.queue, has_sound_fade);
}

/// Whether a player of some asset could have this state.
bool is_sound_state(const SkeletonState& state) {
    const PhysicsClock& clock = state.physics_clock;
    return state.tracks.size() <= SkeletonPlayer::max_tracks && std::ranges::all_of(state.tracks, is_sound_track) &&
           std::ranges::all_of(state.nested, is_sound_clip) && std::ranges::all_of(state.bones, has_finite_numbers) &&
           std::isfinite(state.movement_scale.x) && std::isfinite(state.movement_scale.y) && is_speed(state.speed) &&
           state.root.axes <= RootAxes::y && (state.paused || !state.stopped) &&
           is_from_zero_to(clock.time, never / 2) && is_remainder(clock.remainder) && clock.next_step >= clock.time &&
           clock.next_step - clock.time <= Flicks::period::den;
}

bool has_ids_of(const SkeletonState& state, const Asset& asset) {
    const Skeleton skeleton = asset.skeleton() != nullptr ? *asset.skeleton() : Skeleton{};
    const auto has_clip = [&](const ClipRequest& request) { return asset.find(request.clip) == request.clip; };
    const auto has_clips = [&](const TrackState& track) {
        return std::ranges::all_of(track.clips, has_clip) && std::ranges::all_of(track.queue, has_clip);
    };
    const auto has_slot = [&](SlotOverride entry) {
        return index(entry.slot) < skeleton.slots.size() &&
               (entry.placeholder == PlaceholderId::none || index(entry.placeholder) < skeleton.placeholders.size());
    };
    const auto has_bone = [&](const BoneOverride& entry) { return index(entry.bone) < skeleton.bones.size(); };
    return std::ranges::all_of(state.tracks, has_clips) && std::ranges::all_of(state.bones, has_bone) &&
           std::ranges::all_of(state.overrides, has_slot) &&
           std::ranges::all_of(state.sets, [&](AttachmentSetId set) { return index(set) < skeleton.sets.size(); }) &&
           (state.root.bone == BoneId::none || index(state.root.bone) < skeleton.bones.size()) &&
           (state.nested.empty() || state.nested.size() == skeleton.nested.size()) &&
           std::ranges::all_of(state.nested, has_clip) && state.physics.bodies.size() <= skeleton.constraints.size();
}

/// Ends the sentence "the saved skeleton player ...". Empty if the state suits the asset.
std::string state_fault(const SkeletonState& state, const Asset& asset) {
    if (!is_sound_state(state)) return "is damaged";
    if (!has_ids_of(state, asset)) return "is of another asset";
    for (const TrackState& track : state.tracks) {
        for (const ClipPlayback& clip : track.clips) {
            if (clip.clip == ClipId::none || Flicks{clip.time} <= asset.clip(clip.clip).duration) continue;
            return concat("is past the end of the clip ", quote(asset.clip(clip.clip).name));
        }
    }
    const auto is_past_end = [&](const ClipPlayback& clip) {
        return clip.clip != ClipId::none && Flicks{clip.time} > asset.clip(clip.clip).duration;
    };
    return std::ranges::any_of(state.nested, is_past_end) ? "is past the end of a nested skeleton's clip" : "";
}

Diagnostic restore_error(std::string_view why) {
    return {Severity::error, Place{}, concat("the saved ", saved_player_subject, " ", why)};
}

Result<void> read_state(std::span<const std::byte> saved, SkeletonState& state, std::vector<std::string>& names) {
    ByteReader in{saved, saved_player_subject};
    StateReader reader{in};
    in.check_version(in.get<std::uint32_t>(), saved_player_version);
    transfer_state(reader, state);
    state.physics = get_physics(in);
    reader.list(names, [&](std::string& name) { reader(name); });
    if (!is_sound_state(state)) in.fail("is damaged");
    return in.finish();
}

/// A clip may have another length than it had when it was saved. One that ran to its end is at its new end.
void fit_times(SkeletonState& state, const Asset& asset) {
    for (TrackState& track : state.tracks) {
        for (ClipPlayback& clip : track.clips) {
            if (asset.find(clip.clip) == ClipId::none) continue;
            const std::int64_t end = asset.clip(clip.clip).duration.count();
            if (clip.time >= end || (clip.finished && clip.time > 0)) clip.time = end, clip.remainder = 0;
        }
    }
}

}  // namespace

Result<void> SkeletonPlayback::restore_what_fits(SkeletonPlayer& player, std::span<const std::byte> saved,
                                                 std::string& lost) {
    SkeletonState state;
    std::vector<std::string> names;
    if (Result<void> read = read_state(saved, state, names); !read) return read;
    const bool had_clip = !state.tracks.empty() && state.tracks[0].clips[0].clip != ClipId::none;
    lost = bind_names(state, names, player.asset_);
    fit_times(state, player.asset_);
    Result<void> restored = player.restore(state);
    if (had_clip && player.clip() == ClipId::none && player.play(ClipId{0}) && state.paused) player.pause();
    return restored;
}

}  // namespace detail

std::vector<std::byte> SkeletonPlayer::save() const {
    detail::ByteWriter out;
    detail::StateWriter writer{out};
    writer(detail::saved_player_version);
    detail::transfer_state(writer, state_);
    detail::put_physics(out, state_.physics);
    writer.list(detail::names_in(state_, asset_), [&](std::string_view name) { writer(name); });
    return std::move(out.bytes);
}

Result<void> SkeletonPlayer::restore(std::span<const std::byte> saved) {
    SkeletonState state;
    std::vector<std::string> names;
    if (Result<void> read = detail::read_state(saved, state, names); !read) return read;
    const std::string missing = detail::bind_names(state, names, asset_);
    if (!missing.empty())
        return detail::restore_error(detail::concat("needs the ", missing, ", which the asset lacks"));
    detail::fit_times(state, asset_);
    return restore(state);
}

Result<void> SkeletonPlayer::restore(const SkeletonState& state) {
    if (const std::string why = detail::state_fault(state, asset_); !why.empty()) return detail::restore_error(why);
    state_ = state;
    return {};
}

}  // namespace kineo
