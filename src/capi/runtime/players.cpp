#include "capi/objects.hpp"

namespace kineo::capi {

PlayerObject::PlayerObject(const Asset& asset) {
    if (asset.skeleton() != nullptr) {
        player.emplace<SkeletonPlayer>(asset);
    } else {
        player.emplace<Player>(asset);
    }
}

namespace {

/// Runs `body` as `guard` does, with a `Player` or a `SkeletonPlayer`.
template <class Body>
kineo_status with_player(kineo_player player, Body body) noexcept {
    return guard([&] { return std::visit(body, object<PlayerObject>(player).player); });
}

bool start_clip(Player& player, std::string_view clip, const PlayRequest& request) {
    const PlayOptions options = request.for_flipbook();
    return request.has(KINEO_PLAY_QUEUE) ? player.queue(clip) : player.play(clip, options);
}

bool start_clip(SkeletonPlayer& player, std::string_view clip, const PlayRequest& request) {
    const TrackOptions options = request.for_skeleton();
    return request.has(KINEO_PLAY_QUEUE) ? player.queue(clip, options) : player.play(clip, options);
}

}  // namespace
}  // namespace kineo::capi

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_player_create(kineo_asset asset, kineo_player* player) {
    return guard([&] {
        kineo_player& result = output(player, "player");
        create<PlayerObject>(result, object<AssetObject>(asset).asset);
    });
}

kineo_status kineo_player_play(kineo_player player, const char* clip, const kineo_play_options* options) {
    return with_player(player, [&](auto& self) -> kineo_status {
        return start_clip(self, text(clip, "clip"), PlayRequest{options}) ? KINEO_OK : play_failure(self.asset(), clip);
    });
}

kineo_status kineo_player_set_paused(kineo_player player, kineo_bool paused) {
    return with_player(player, [&](auto& self) { paused != 0 ? self.pause() : self.resume(); });
}

kineo_status kineo_player_set_speed(kineo_player player, double speed) {
    return with_player(player, [&](auto& self) { self.set_speed(speed); });
}

kineo_status kineo_player_seek(kineo_player player, double time) {
    return with_player(player, [&](auto& self) { self.seek(time); });
}

kineo_status kineo_player_advance(kineo_player player, double dt, const kineo_event** events, size_t* count) {
    if (events == nullptr && count == nullptr) return with_player(player, [&](auto& self) { self.advance(dt); });
    return guard([&] {
        const Lent result{events, count, "events"};
        auto& self = object<PlayerObject>(player);
        std::visit([&](auto& either) { either.advance(dt, self.fired); }, self.player);
        result.set(self.events.assign(self.fired));
    });
}

kineo_status kineo_player_get_playback(kineo_player player, kineo_playback* playback) {
    return with_player(player, [&](const auto& self) { write_sized(playback, "playback", playback_of(self)); });
}

kineo_status kineo_player_draw(kineo_player player, kineo_list list, const kineo_placement* placement) {
    return guard([&] {
        auto& self = object<PlayerObject>(player);
        DrawList& target = object<ListObject>(list).edit();
        if (const auto* skeleton = std::get_if<SkeletonPlayer>(&self.player)) {
            skeleton->pose(self.pose);
            target.add(self.pose, to_placement(placement));
        } else {
            target.add(std::get<Player>(self.player), to_placement(placement));
        }
    });
}

kineo_status kineo_player_save(kineo_player player, const void** bytes, size_t* length) {
    return guard([&] {
        output(bytes, "bytes");
        output(length, "length");
        auto& self = object<PlayerObject>(player);
        self.saved = std::visit([](const auto& either) { return either.save(); }, self.player);
        *bytes = self.saved.data();
        *length = self.saved.size();
    });
}

kineo_status kineo_player_restore(kineo_player player, const void* bytes, size_t length) {
    return with_player(player,
                       [&](auto& self) { return report(self.restore(byte_array(bytes, length)).diagnostics()); });
}
