#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "tween/tween_data.hpp"
#include "world/tweens/property_columns.hpp"

namespace kineo::detail {

/// A position in a batch. Each lane evaluates one `TrackGroup` of one run, for one sprite.
using Lane = std::uint32_t;

/// A property that every lane of a batch writes.
struct BatchTrack {
    Property property{};
    std::size_t channel = 0;  ///< In the group's curve.
};

/// Those of the group's tracks that are in `written`.
[[nodiscard]] inline std::vector<BatchTrack> batch_tracks(const TrackGroup& group, PropertySet written) {
    std::vector<BatchTrack> tracks;
    std::size_t channel = 0;
    for (std::size_t id = 0; id < property_count; ++id) {
        if (written[id]) tracks.push_back({static_cast<Property>(id), channel});
        if (group.properties[id]) ++channel;
    }
    return tracks;
}

/// The column that each track writes to, in the order of `tracks`.
[[nodiscard]] inline std::array<float*, property_count> output_columns(const std::vector<BatchTrack>& tracks,
                                                                       PropertyColumns& columns) {
    std::array<float*, property_count> outputs{};
    for (std::size_t i = 0; i < tracks.size(); ++i) outputs[i] = columns.data(tracks[i].property);
    return outputs;
}

}  // namespace kineo::detail
