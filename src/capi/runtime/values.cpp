#include "capi/values.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

namespace kineo::capi {
namespace {

// Arrays of these cross without a copy.
static_assert(offsetof(kineo_vec2, y) == offsetof(Vec2, y) && offsetof(kineo_rect, width) == offsetof(Rect, width));
static_assert(offsetof(kineo_matrix, c) == offsetof(Affine, c) && offsetof(kineo_matrix, tx) == offsetof(Affine, tx));
static_assert(offsetof(kineo_transform, rotation) == offsetof(Transform, rotation) &&
              offsetof(kineo_transform, scale) == offsetof(Transform, scale));
static_assert(offsetof(kineo_color, r) == offsetof(Color, r) && offsetof(kineo_color, a) == offsetof(Color, a));
static_assert(offsetof(kineo_color_transform, add) == offsetof(ColorTransform, add));
static_assert(offsetof(kineo_color_swap, to) == offsetof(Palette::Swap, to));
static_assert(offsetof(kineo_vertex, color) == offsetof(Vertex, color) &&
              offsetof(kineo_vertex, uv) == offsetof(Vertex, uv));

// The C constants keep their numbers for good. If one of these fails, map the values in place of the cast.
static_assert(KINEO_BLEND_MULTIPLY == static_cast<int>(Blend::multiply) &&
              KINEO_BLEND_ALPHA == static_cast<int>(Blend::alpha));
static_assert(KINEO_EVENT_TWEEN_FINISHED == static_cast<int>(EventKind::tween_finished));
static_assert(KINEO_PREMULTIPLIED_DETECT == static_cast<int>(Premultiplied::detect));
static_assert(KINEO_PROPERTY_GAMMA == static_cast<int>(Property::gamma) &&
              KINEO_PROPERTY_REFLECTION_FILM == static_cast<int>(Property::reflection_film));

template <class AnyPlayer>
kineo_playback playback_with_frame(const AnyPlayer& player, std::uint32_t frame) {
    const auto cycles = std::clamp<std::int64_t>(player.cycles(), 0, std::numeric_limits<std::uint32_t>::max());
    return {.size = 0,
            .clip = static_cast<std::int32_t>(player.clip()),
            .frame = frame,
            .paused = player.paused(),
            .finished = player.finished(),
            .cycles = static_cast<std::uint32_t>(cycles),
            .time = to_seconds(player.time()),
            .speed = player.speed()};
}

}  // namespace

Placement to_placement(const kineo_placement* placement, Placement onto) {
    const auto given = read_sized<kineo_placement>(placement, "placement", KINEO_PLACEMENT_INIT);
    onto.position = std::bit_cast<Vec2>(given.position);
    onto.rotation = given.rotation;
    onto.scale = std::bit_cast<Vec2>(given.scale);
    onto.tint = std::bit_cast<Color>(given.tint);
    onto.flip_x = given.flip_x != 0;
    onto.flip_y = given.flip_y != 0;
    return onto;
}

std::uint16_t to_repeat(std::uint32_t repeat) {
    if (!std::in_range<std::uint16_t>(repeat)) reject_argument("repeat", "is over 65,535");
    return static_cast<std::uint16_t>(repeat);
}

PlayRequest::PlayRequest(const kineo_play_options* options) : given{read_sized(options, "options")} {
    if (given.flags >= 2 * KINEO_PLAY_QUEUE) reject_argument("flags", "has a bit that is no KINEO_PLAY_ value");
}

PlayOptions PlayRequest::for_flipbook() const {
    if (given.track != 0) reject(KINEO_REFUSED, "only a skeleton has tracks");
    if (has(KINEO_PLAY_QUEUE) && (given.flags != KINEO_PLAY_QUEUE || given.repeat != 0))
        reject(KINEO_REFUSED, "a flipbook's queued clip takes no other option");
    PlayOptions options{.restart = has(KINEO_PLAY_RESTART),
                        .keep_phase = has(KINEO_PLAY_KEEP_PHASE),
                        .repeat = to_repeat(given.repeat)};
    if (has(KINEO_PLAY_LOOP)) options.loop = true;
    if (has(KINEO_PLAY_BACKWARD)) options.direction = Direction::backward;
    if (has(KINEO_PLAY_PING_PONG)) options.direction = Direction::ping_pong;
    return options;
}

TrackOptions PlayRequest::for_skeleton() const {
    if (given.track >= SkeletonPlayer::max_tracks) reject_argument("track", "is over 31");
    if (has(KINEO_PLAY_PING_PONG)) reject(KINEO_REFUSED, "a skeleton cannot ping-pong");
    TrackOptions options{.track = given.track,
                         .restart = has(KINEO_PLAY_RESTART),
                         .keep_phase = has(KINEO_PLAY_KEEP_PHASE),
                         .repeat = to_repeat(given.repeat)};
    if (given.fade != 0) options.fade = std::max(given.fade, 0.0);
    if (has(KINEO_PLAY_LOOP)) options.loop = true;
    if (has(KINEO_PLAY_BACKWARD)) options.backward = true;
    return options;
}

kineo_status play_failure(const Asset& asset, std::string_view clip) {
    return asset.find(clip) == ClipId::none ? not_found("clip", clip) : fail(KINEO_REFUSED, "the queue is full");
}

kineo_playback playback_of(const Player& player) { return playback_with_frame(player, player.frame()); }
kineo_playback playback_of(const SkeletonPlayer& player) { return playback_with_frame(player, 0); }

void TextArray::assign(std::vector<std::string> texts) {
    pointers_.clear();
    texts_ = std::move(texts);
    for (const std::string& each : texts_) pointers_.push_back(each.c_str());
}

template <class Range>
std::span<const kineo_event> EventArray::fill(const Range& events) {
    std::size_t length = 0;
    for (const Event& event : events) length += event.name.size() + event.payload.size() + 2;
    text_.resize(length);
    char* next = text_.data();
    // A crowd fires the same few events, so each text is looked for by its address before it is copied.
    struct Copy {
        std::string_view of;
        const char* text = "";
    };
    std::array<Copy, 31> copies;
    const auto keep = [&](std::string_view words) {
        Copy& copy = copies[reinterpret_cast<std::uintptr_t>(words.data()) % copies.size()];
        if (copy.of.data() != words.data() || copy.of.size() != words.size()) {
            copy = {words, next};
            next = std::ranges::copy(words, next).out;
            *next++ = '\0';
        }
        return copy.text;
    };

    events_.resize(events.size());  // What is not set below is never set, and so stays 0.
    auto out = events_.begin();
    for (const auto& event : events) {
        kineo_event& added = *out++;
        added.at = to_seconds(event.at);
        added.name = keep(event.name);
        added.payload = keep(event.payload);
        added.kind = static_cast<kineo_event_kind>(event.kind);
        added.clip = static_cast<std::int32_t>(event.clip);
        added.frame = event.frame;
        added.track = event.track;
        added.run = static_cast<std::uint32_t>(event.tween);
        if constexpr (!std::is_same_v<Range, Events>) {
            added.sprite = from_id(event.sprite);
            added.user_data = event.user_data;
        }
    }
    return events_;
}

std::span<const kineo_event> EventArray::assign(std::span<const SpriteEvent> events) { return fill(events); }
std::span<const kineo_event> EventArray::assign(const Events& events) { return fill(events); }

}  // namespace kineo::capi
