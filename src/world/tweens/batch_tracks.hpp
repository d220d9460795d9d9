#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "tween/tween_data.hpp"
#include "world/tweens/property_columns.hpp"
#include "world/tweens/tween_kernel.hpp"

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

/// The row of each lane of a batch.
class LaneRows {
public:
    [[nodiscard]] Lane size() const { return static_cast<Lane>(rows_.size()); }
    [[nodiscard]] Row operator[](Lane lane) const { return rows_[lane]; }

    void set(Lane lane, Row row) {
        rows_[lane] = row;
        const std::span rows = std::span{rows_}.subspan(lane - lane % pack_size);
        bool consecutive = rows.size() >= pack_size;
        for (std::size_t i = 1; consecutive && i < pack_size; ++i) consecutive = rows[i] == rows[0] + i;
        first_rows_[lane / pack_size] = consecutive ? rows[0] : scattered_rows;
    }

    void add(Row row) {
        if (size() % pack_size == 0) first_rows_.emplace_back();
        rows_.emplace_back();
        set(size() - 1, row);
    }

    /// The last lane takes its place.
    void remove(Lane lane) {
        set(lane, rows_.back());
        rows_.pop_back();
        first_rows_.back() = scattered_rows;
        if (size() % pack_size == 0) first_rows_.pop_back();
    }

    /// For at most `count` lanes from `first`, which starts a pack.
    [[nodiscard]] LaneOutputs outputs(std::size_t first, std::size_t count, std::span<float* const> columns) const {
        return {std::span{rows_}.subspan(first, std::min(count, size() - first)), &first_rows_[first / pack_size],
                columns};
    }

private:
    std::vector<Row> rows_;
    std::vector<Row> first_rows_;  ///< For each pack. See `scattered_rows`.
};

}  // namespace kineo::detail
