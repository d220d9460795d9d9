#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "kineo/play/events.hpp"
#include "model/asset_data.hpp"
#include "world/drawing/prepared_quad.hpp"

namespace kineo::detail {

class PreparedAsset;

struct PreparedFrame {
    Rect bounds{};  ///< Of a plain frame.
    const PreparedAsset* owner = nullptr;
    ClipId clip = ClipId::none;
    std::uint32_t index = 0;   ///< Within the clip.
    bool needs_state = false;  ///< Its pose depends on more than which frame it is.
};

struct Crossing;

/// A frame on a route, and the way on from it.
struct Stop {
    /// The stop that follows, if nothing happens on the way there, and its length in millionths of a flick. Otherwise
    /// this stop and 0, so that a hop changes nothing and needs no test.
    const Stop* next = nullptr;
    std::int64_t next_length = 0;
    /// Those of a plain frame: one texture, no groups, no motion, and no paint but what vertices can hold.
    const PreparedQuad* quads = &no_quad;
    std::uint32_t quad_count = 0;
    float radius = 0;                    ///< No coordinate of theirs is larger.
    const Crossing* crossing = nullptr;  ///< The way on, if all that happens is that events fire.
    const PreparedFrame* frame = nullptr;
};

struct Crossing {
    const Stop* to = nullptr;
    std::int64_t length = 0;
    std::vector<Event> events;
};

enum class Route : std::uint8_t {
    looping,
    to_the_end,  ///< Forwards, leaving the end of a pass to the rules.
    looping_backward,
    by_the_rules,
};

/// The tables that a World steps and draws an asset's sprites from.
class PreparedAsset {
public:
    explicit PreparedAsset(Asset asset);
    PreparedAsset(const PreparedAsset&) = delete;
    PreparedAsset& operator=(const PreparedAsset&) = delete;

    [[nodiscard]] const Asset& asset() const { return asset_; }

    /// `frame` counts through the whole asset.
    [[nodiscard]] const Stop& stop(Route route, std::uint32_t frame) const { return stops_[position(route, frame)]; }
    /// For a sprite that has just changed to the clip, to play it forwards.
    [[nodiscard]] const Stop& entrance(Route route, ClipId clip) const {
        return entrances_[2 * index(clip) + index(route)];
    }
    /// For a sprite that has no frame to show.
    [[nodiscard]] const Stop& blank() const { return blank_stop_; }

private:
    [[nodiscard]] std::size_t position(Route route, std::size_t frame) const {
        return index(route) * frames_.size() + frame;
    }
    /// Returns a stop for each frame, that leads nowhere.
    std::vector<Stop> prepare_frames(const AssetData& data);
    void link_stops(const AssetData& data, ClipId clip);
    /// `events` fire before those of the frame `to`.
    void link(Stop& from, Route route, std::uint32_t to, std::vector<Event> events = {});

    Asset asset_;
    std::vector<PreparedQuad> quads_;  ///< One for each part.
    std::vector<PreparedFrame> frames_;
    std::vector<Stop> stops_;
    std::vector<Stop> entrances_;
    std::deque<Crossing> crossings_;
    PreparedFrame blank_frame_{.owner = this};
    Stop blank_stop_{.next = &blank_stop_, .frame = &blank_frame_};
};

/// The assets of one World, with a count of each one's sprites. Copies share the tables.
class PreparedAssets {
public:
    const PreparedAsset& acquire(const Asset& asset);
    /// The asset is held until `drop_unused`, since events may point into it.
    void release(const PreparedAsset& prepared);
    void drop_unused();

    template <class Visit>
    void for_each(Visit visit) const {
        for (const auto& [key, entry] : entries_) visit(entry.prepared->asset());
    }

private:
    struct Entry {
        std::shared_ptr<const PreparedAsset> prepared;
        std::size_t sprites = 0;
    };

    std::unordered_map<const AssetData*, Entry> entries_;
    bool some_unused_ = false;
};

}  // namespace kineo::detail
