#include <bit>
#include <utility>

#include "model/saved_bytes.hpp"
#include "model/text.hpp"
#include "play/playback.hpp"
#include "play/timeline.hpp"

// A saved Player is the bytes of a PlayerState that has each clip's `ClipKey` in place of its id, and the keys' checks,
// combined, in the top half of `flags`. Version 1 has the ids.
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

/// What is wrong with a state that has clip ids; empty if nothing is.
std::string state_error(const AssetData& asset, const PlayerState& state) {
    const auto in_range = [](std::int32_t speed) { return speed >= -fastest_speed && speed <= fastest_speed; };
    if ((state.flags & ~index(Flag::all)) != 0 || !in_range(state.speed) || !in_range(state.clip_speed) ||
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

/// Turns a saved state into a live one. Returns why it cannot; empty if it can.
std::string make_live(const Asset& asset, PlayerState& state) {
    constexpr const char* lacks_clip = "names a clip that the asset lacks";
    const AssetData& data = AssetData::of(asset);
    if (std::exchange(state.version, player_version) > 1 && !replace_keys_with_ids(data, state)) return lacks_clip;
    if (std::string error = state_error(data, state); !error.empty()) return error;

    const bool has_name_hashes = current_clip(state) == ClipId::none || has(state, Flag::queued_is_hash);
    if (has_name_hashes && !data.clips.empty() && !rebind(asset, asset, state)) return lacks_clip;
    reset_color_if_unused(data, state);
    return {};
}

}  // namespace

PlayerState save(const Asset& asset, PlayerState state) {
    const AssetData& data = AssetData::of(asset);
    state.flags |= check_bits(data, state);
    if (current_clip(state) != ClipId::none) state.clip = data.clip_keys[state.clip].value;
    if (queued_clip(state) != ClipId::none) state.queued = data.clip_keys[state.queued].value;
    return state;
}

Result<void> restore(const Asset& asset, PlayerState& state, std::span<const std::byte> saved) {
    ByteReader in{saved, "playback state"};
    auto restored = in.get<PlayerState>();
    in.check_version(restored.version, player_version);
    if (const std::string error = in.ok() ? make_live(asset, restored) : ""; !error.empty()) in.fail(error);
    Result<void> result = in.finish();
    if (result) state = restored;
    return result;
}

Result<void> restore(const Asset& asset, PlayerState& state, const PlayerState& saved) {
    return restore(asset, state, std::as_bytes(std::span{&saved, 1}));
}

}  // namespace kineo::detail
