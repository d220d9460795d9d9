#include <algorithm>
#include <functional>

#include "play/playback.hpp"
#include "play/start_clip.hpp"
#include "play/timeline.hpp"

namespace kineo::detail {
namespace {

/// The first clip whose name has this hash. None if two different names have it.
ClipId find_by_name_hash(const AssetData& asset, std::uint32_t hash) {
    const auto matches = clips_with_hash(asset.clips_by_hash, hash);
    const auto name = [&](const auto& match) -> std::string_view { return asset.clips[index(match.second)].name; };
    const bool one_name = std::ranges::adjacent_find(matches, std::not_equal_to{}, name) == matches.end();
    return one_name && !matches.empty() ? matches.front().second : ClipId::none;
}

/// The clip of `to` that corresponds to a state's `clip` or `queued`.
ClipId matching_clip(const AssetData& from, const AssetData& to, std::uint32_t clip, bool is_hash) {
    if (is_hash) return find_by_name_hash(to, clip);
    if (ClipId{clip} == ClipId::none) return ClipId::none;
    const std::string& name = from.clips[clip].name;
    // The nth clip with a name maps to the nth with that name, if there are enough.
    auto earlier = std::ranges::count_if(clips_with_hash(from.clips_by_hash, name_hash(name)), [&](const auto& other) {
        return index(other.second) < clip && from.clips[index(other.second)].name == name;
    });
    for (const auto& [hash, id] : clips_with_hash(to.clips_by_hash, name_hash(name))) {
        if (to.clips[index(id)].name == name && earlier-- == 0) return id;
    }
    return to.find(name);
}

bool names_a_clip(std::uint32_t clip, bool is_hash) { return is_hash || ClipId{clip} != ClipId::none; }

/// Keeps only the clips' name hashes, for an asset that comes later.
void replace_ids_with_hashes(const AssetData& from, PlayerState& state) {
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

void restart(PlayerState& state) {
    state.time = 0;
    state.remainder = 0;
    state.cycles = 0;
    set(state, Flag::unstarted);
    clear(state, Flag::finished);
}

void keep_phase(const AssetData& from, const PlayerState& before, const AssetData& to, PlayerState& state) {
    if (state.passes != before.passes) {
        state.cycles = 0;
        clear(state, Flag::finished);
    }
    rescale_pass(state, Timeline{from, before}.length(), Timeline{to, state}.length());
}

}  // namespace

void rescale_pass(PlayerState& state, std::int64_t old_length, std::int64_t new_length) {
    scale_position(state, old_length, new_length);
    if (has(state, Flag::stretched) && old_length > 0) {
        const double ratio = static_cast<double>(new_length) / static_cast<double>(old_length);
        state.clip_speed = to_millionths(from_millionths(state.clip_speed) * ratio);
    }
}

void reset_color_if_unused(const AssetData& asset, PlayerState& state) {
    if (state.color != white && std::ranges::none_of(asset.clip_info, &ClipInfo::changes_color)) state.color = white;
}

bool rebind(const Asset& from, const Asset& to, PlayerState& state) {
    const AssetData& old_asset = AssetData::of(from);
    const AssetData& new_asset = AssetData::of(to);
    reset_color_if_unused(new_asset, state);
    const PlayerState before = state;
    const bool had_clip = names_a_clip(state.clip, has(state, Flag::clip_is_hash));
    const bool had_queued = names_a_clip(state.queued, has(state, Flag::queued_is_hash));
    if (new_asset.clips.empty()) {
        replace_ids_with_hashes(old_asset, state);
        restart(state);
        return !to || !(had_clip || had_queued);
    }

    const ClipId clip = matching_clip(old_asset, new_asset, state.clip, has(state, Flag::clip_is_hash));
    const ClipId queued = matching_clip(old_asset, new_asset, state.queued, has(state, Flag::queued_is_hash));
    state.clip = clip == ClipId::none ? 0 : index(clip);
    clear(state, Flag::clip_is_hash);
    set_queued(state, queued);
    if (had_clip && clip == ClipId::none) {
        clear(state, Flag::backward | Flag::ping_pong | Flag::passes_overridden | Flag::stretched);
        set(state, Flag::clip_changed);
    }
    apply_clip_defaults(new_asset, state);
    if (clip != ClipId::none && current_clip(before) != ClipId::none) {
        keep_phase(old_asset, before, new_asset, state);
    } else {
        restart(state);
    }
    place_at_start_if_unstarted(new_asset, state);
    return (!had_clip || clip != ClipId::none) && (!had_queued || queued != ClipId::none);
}

}  // namespace kineo::detail
