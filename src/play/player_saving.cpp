#include <bit>

#include "model/text.hpp"
#include "play/playback.hpp"
#include "play/timeline.hpp"

// A saved state has each clip's key in place of its id, and the keys' checks, combined, in the top half of `flags`.
// Version 1 has the ids.
namespace kineo::detail {
namespace {

constexpr std::uint16_t player_version = PlayerState{}.version;

std::uint32_t check_bits(const AssetData& asset, const PlayerState& state) {
    const auto check = [&](ClipId clip) {
        return clip == ClipId::none ? std::uint16_t{} : asset.clip_keys[index(clip)].check;
    };
    return static_cast<std::uint32_t>(check(current_clip(state)) ^ std::rotl(check(queued_clip(state)), 1)) << 16;
}

/// False if the asset lacks one of the clips.
bool replace_keys_with_ids(const AssetData& asset, PlayerState& state) {
    const auto replace = [&](std::uint32_t& key) {
        const auto matches = clips_with_hash(asset.clips_by_key, key);
        if (!matches.empty()) key = index(matches.front().second);
        return !matches.empty();
    };
    if (current_clip(state) != ClipId::none && !replace(state.clip)) return false;
    if (queued_clip(state) != ClipId::none && !replace(state.queued)) return false;
    state.flags ^= check_bits(asset, state);
    return state.flags >> 16 == 0;
}

/// What is wrong with a state that has ids, or nothing.
std::string fault(const AssetData& asset, const PlayerState& state) {
    const auto sound_speed = [](std::int32_t speed) { return speed >= -fastest_speed && speed <= fastest_speed; };
    if ((state.flags & ~index(Flag::all)) != 0 || !sound_speed(state.speed) || !sound_speed(state.clip_speed) ||
        state.remainder < 0 || state.remainder >= unit_speed || state.time < 0 || state.cycles < 0 ||
        state.cycles > max_cycles) {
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

Diagnostic player_refusal(std::string_view why) {
    return {Severity::error, Place{}, concat("the saved playback state ", why)};
}

}  // namespace

PlayerState save(const Asset& asset, PlayerState state) {
    const AssetData& data = AssetData::of(asset);
    state.flags |= check_bits(data, state);
    if (current_clip(state) != ClipId::none) state.clip = data.clip_keys[state.clip].value;
    if (queued_clip(state) != ClipId::none) state.queued = data.clip_keys[state.queued].value;
    return state;
}

Result<void> restore(const Asset& asset, PlayerState& state, const PlayerState& saved) {
    constexpr std::string_view lacks_clip = "names a clip that the asset lacks";
    if (saved.version < 1 || saved.version > player_version) {
        return player_refusal(concat("has the unknown version ", saved.version));
    }
    const AssetData& data = AssetData::of(asset);
    PlayerState restored = saved;
    restored.version = player_version;
    if (saved.version > 1 && !replace_keys_with_ids(data, restored)) return player_refusal(lacks_clip);
    if (const std::string problem = fault(data, restored); !problem.empty()) return player_refusal(problem);

    const bool has_name_hashes = current_clip(restored) == ClipId::none || has(restored, Flag::queued_is_hash);
    if (has_name_hashes && !data.clips.empty() && !rebind(asset, asset, restored)) return player_refusal(lacks_clip);
    reset_color_if_unused(data, restored);
    state = restored;
    return {};
}

}  // namespace kineo::detail
