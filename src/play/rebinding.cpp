#include <algorithm>

#include "model/text.hpp"
#include "play/rules.hpp"
#include "play/timeline.hpp"

namespace kineo::detail {
namespace {

/// The clip of `to` that stands for a state's `clip` or `queued`.
ClipId counterpart(const AssetData& from, const AssetData& to, std::uint32_t clip, bool is_hash) {
    if (is_hash) {
        const auto matches = to.clips_with_hash(clip);
        return matches.empty() ? ClipId::none : matches.front().second;
    }
    if (ClipId{clip} == ClipId::none) return ClipId::none;
    const std::string& name = from.clips[clip].name;
    // Of several clips with one name, the one in the same place is the likeliest.
    return clip < to.clips.size() && to.clips[clip].name == name ? ClipId{clip} : to.find(name);
}

bool names_a_clip(std::uint32_t clip, bool is_hash) { return is_hash || ClipId{clip} != ClipId::none; }

/// Keeps names alone, for the asset that comes later.
void await_asset(const AssetData& from, PlayerState& state) {
    if (current_clip(state) != ClipId::none) {
        state.clip = name_hash(from.clips[state.clip].name);
        set(state, Flag::clip_is_hash);
    }
    if (queued_clip(state) != ClipId::none) {
        state.queued = name_hash(from.clips[state.queued].name);
        set(state, Flag::queued_is_hash);
    }
    clear(state, Flag::stretched);
}

void start_over(PlayerState& state) {
    state.time = 0;
    state.remainder = 0;
    state.cycles = 0;
    set(state, Flag::fresh);
    clear(state, Flag::finished);
}

void carry_phase(const AssetData& from, const PlayerState& before, const AssetData& to, PlayerState& state) {
    if (state.passes != before.passes) {
        state.cycles = 0;
        clear(state, Flag::finished);
    }
    const std::int64_t old_length = Timeline{from, before}.length();
    const std::int64_t new_length = Timeline{to, state}.length();
    scale_position(state, old_length, new_length);
    if (has(state, Flag::stretched) && old_length > 0) {
        const double ratio = static_cast<double>(new_length) / static_cast<double>(old_length);
        state.clip_speed = to_millionths(from_millionths(state.clip_speed) * ratio);
    }
}

/// In an asset with no colour changes, nothing could ever undo one.
void drop_stranded_color(const AssetData& asset, PlayerState& state) {
    if (state.color != white && std::ranges::none_of(asset.clip_facts, &ClipFacts::changes_color)) state.color = white;
}

/// What is wrong with a saved state, or nothing.
std::string fault(const AssetData& asset, const PlayerState& state) {
    if (state.version != PlayerState{}.version) return concat("has the unknown version ", state.version);
    const auto sound_speed = [](std::int32_t speed) { return speed >= -fastest_speed && speed <= fastest_speed; };
    if ((state.flags & ~index(Flag::all)) != 0 || !sound_speed(state.speed) || !sound_speed(state.clip_speed) ||
        state.remainder < 0 || state.remainder >= unit_speed || state.time < 0 || state.cycles < 0 ||
        state.cycles > most_cycles) {
        return "is damaged";
    }
    for (const ClipId clip : {current_clip(state), queued_clip(state)}) {
        if (clip != ClipId::none && index(clip) >= asset.clips.size()) {
            return concat("needs clip ", index(clip), ", but the asset has ", asset.clips.size(), " clips");
        }
    }
    if (current_clip(state) == ClipId::none) return {};
    const std::int64_t length = Timeline{asset, state}.length();
    if (state.time < length || (state.time == length && state.remainder == 0)) return {};
    return concat("is at ", to_seconds(Flicks{state.time}), " s, past the end of clip ",
                  quote(asset.clips[state.clip].name));
}

}  // namespace

bool rebind(const Asset& from, const Asset& to, PlayerState& state) {
    const AssetData& old_asset = AssetData::of(from);
    const AssetData& new_asset = AssetData::of(to);
    drop_stranded_color(new_asset, state);
    const PlayerState before = state;
    const bool had_clip = names_a_clip(state.clip, has(state, Flag::clip_is_hash));
    const bool had_queued = names_a_clip(state.queued, has(state, Flag::queued_is_hash));
    if (new_asset.clips.empty()) {
        await_asset(old_asset, state);
        start_over(state);
        return !to || !(had_clip || had_queued);
    }

    const ClipId clip = counterpart(old_asset, new_asset, state.clip, has(state, Flag::clip_is_hash));
    const ClipId queued = counterpart(old_asset, new_asset, state.queued, has(state, Flag::queued_is_hash));
    state.clip = clip == ClipId::none ? 0 : index(clip);
    clear(state, Flag::clip_is_hash);
    set_queued(state, queued);
    if (had_clip && clip == ClipId::none) {
        clear(state, Flag::backward | Flag::ping_pong | Flag::own_passes | Flag::stretched);
        set(state, Flag::changed);
    }
    adopt_clip_defaults(new_asset, state);
    if (clip != ClipId::none && current_clip(before) != ClipId::none) {
        carry_phase(old_asset, before, new_asset, state);
    } else {
        start_over(state);
    }
    place_if_fresh(new_asset, state);
    return (!had_clip || clip != ClipId::none) && (!had_queued || queued != ClipId::none);
}

Result<void> restore(const Asset& asset, PlayerState& state, const PlayerState& saved) {
    PlayerState restored = saved;
    std::string problem = fault(AssetData::of(asset), restored);
    const bool awaited_an_asset = current_clip(restored) == ClipId::none || has(restored, Flag::queued_is_hash);
    if (problem.empty() && awaited_an_asset && !asset.clips().empty() && !rebind(asset, asset, restored)) {
        problem = "names a clip that the asset lacks";
    }
    if (!problem.empty()) return Diagnostic{Severity::error, Place{}, concat("the saved playback state ", problem)};
    drop_stranded_color(AssetData::of(asset), restored);
    state = restored;
    return {};
}

}  // namespace kineo::detail
