#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "capi/call.hpp"
#include "kineo/world/world.hpp"

// Between the plain values of kineo.h and those of C++.
namespace kineo::capi {

/// The same memory as an array of a type with the same layout. runtime/values.cpp checks each such pair.
template <class To, class From>
std::span<const To> viewed_as(std::span<const From> values) {
    static_assert(sizeof(To) == sizeof(From) && std::is_trivially_copyable_v<From>);
    return {reinterpret_cast<const To*>(values.data()), values.size()};
}

inline SpriteId to_id(kineo_sprite sprite) { return std::bit_cast<SpriteId>(sprite); }
inline kineo_sprite from_id(SpriteId id) { return id ? std::bit_cast<kineo_sprite>(id) : 0; }

/// Sets the members of `onto` that a `kineo_placement` has.
Placement to_placement(const kineo_placement* placement, Placement onto = {});
std::uint16_t to_repeat(std::uint32_t repeat);

/// `kineo_play_options`, as each kind of player takes them.
struct PlayRequest {
    explicit PlayRequest(const kineo_play_options* options);

    /// Rejects what only the other kind can do.
    [[nodiscard]] PlayOptions for_flipbook() const;
    [[nodiscard]] TrackOptions for_skeleton() const;
    [[nodiscard]] bool has(std::uint32_t flag) const { return (given.flags & flag) != 0; }

    kineo_play_options given;
};

/// The status of a `play` or a `queue` that returned false.
kineo_status play_failure(const Asset& asset, std::string_view clip);

kineo_playback playback_of(const Player& player);
kineo_playback playback_of(const SkeletonPlayer& player);

/// Owned strings, as an array for C.
class TextArray {
public:
    void assign(std::vector<std::string> texts);
    [[nodiscard]] const char* const* data() const { return pointers_.data(); }
    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(pointers_.size()); }

private:
    std::vector<std::string> texts_;
    std::vector<const char*> pointers_;
};

/// A step's events. It has its own copy of their text, so they outlive any change to what fired them.
class EventArray {
public:
    std::span<const kineo_event> assign(std::span<const SpriteEvent> events);
    std::span<const kineo_event> assign(const Events& events);

private:
    template <class Range>
    std::span<const kineo_event> fill(const Range& events);

    std::vector<kineo_event> events_;
    std::vector<char> text_;
};

}  // namespace kineo::capi
