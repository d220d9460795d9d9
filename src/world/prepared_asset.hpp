#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include "draw/quads.hpp"
#include "model/asset_data.hpp"

namespace kineo::detail {

class PreparedAsset;

/// Longer frames are left to the rules, so that a duration in millionths of a flick fits in 64 bits.
inline constexpr Flicks longest_hop = std::chrono::hours{1};

struct PreparedFrame {
    /// Set for a plain frame: one texture, no groups, no motion, and no paint but what vertices can hold.
    const Texture* texture = nullptr;
    std::span<const QuadVertices> quads{};  ///< A plain frame's, in the clip's space.
    const PreparedAsset* owner = nullptr;
    const Frame* frame = nullptr;
    ClipId clip = ClipId::none;
    std::uint32_t index = 0;   ///< Within the clip.
    bool needs_state = false;  ///< Its pose depends on more than which frame it is.
};

/// A frame on a route, with the way to the next one if getting there needs none of the rules: no event fires, no clip
/// ends, and no frame is passed over.
struct Stop {
    const Stop* next = nullptr;
    const Stop* even_next = nullptr;  ///< `next` again, if it lasts as long as this one.
    const PreparedFrame* frame = nullptr;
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
    /// For a sprite that has no frame to show.
    [[nodiscard]] const Stop& blank() const { return blank_stop_; }

private:
    [[nodiscard]] std::size_t position(Route route, std::size_t frame) const {
        return index(route) * frames_.size() + frame;
    }
    void prepare_frames(const AssetData& data);
    void link_stops(const AssetData& data, const Clip& clip);

    Asset asset_;
    std::vector<QuadVertices> quads_;  ///< One for each part.
    std::vector<PreparedFrame> frames_;
    std::vector<Stop> stops_;
    PreparedFrame blank_frame_{.owner = this};
    Stop blank_stop_{.frame = &blank_frame_};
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
