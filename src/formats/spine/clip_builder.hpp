#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "formats/spine/setup_builder.hpp"

namespace kineo::detail::spine {

struct FileKey {
    float time = 0;
    KeyValues values{};      ///< One for each field.
    std::uint32_t item = 0;  ///< As in `TimelineKey`.
    Interpolation to_next = Interpolation::linear;
    /// Of a Bézier. From 4.0: for each field, the time and value of one handle and then of the other. Before: one such
    /// four for all fields, as fractions of the way to the next key.
    std::array<float, 4 * most_fields> handles{};
};

/// An event's definition, or one key of it.
struct FileEvent {
    std::string_view name{};
    std::int32_t integer = 0;
    float real = 0;
    std::string_view text{};
    std::string_view audio{};
    float volume = 1;
    float balance = 0;
};

/// Adds clips. A reader fills in the keys of one timeline, and then says what they are for.
class ClipBuilder {
public:
    explicit ClipBuilder(SetupBuilder& setup) : setup_{setup}, skeleton_{setup.skeleton} {}

    void start_clip(std::string_view name, Place place);
    void finish_clip();

    /// Forgets the last timeline's keys. False, with an error, if this many more would pass the limit.
    [[nodiscard]] bool start_timeline(std::size_t key_count, std::size_t fields = 1);
    FileKey& add_key() { return keys_.emplace_back(); }
    [[nodiscard]] std::span<FileKey> keys() { return keys_; }

    /// Each finishes the timeline, for one target or for several constraints.
    void set_values(KeyFields fields, std::uint32_t target);
    void set_items(Channel channel, std::uint32_t target);
    void set_values(const KeyField& field, std::span<const ConstraintId> targets);
    void set_resets(std::span<const ConstraintId> targets);

    /// Each gives a key's item.
    [[nodiscard]] std::uint32_t add_deform(std::uint32_t first, std::span<const float> offsets);
    [[nodiscard]] std::uint32_t add_sequence(const Sequence& sequence);
    [[nodiscard]] std::uint32_t add_order(std::span<const SlotMove> moves);
    /// Gives a timeline's target.
    [[nodiscard]] std::uint32_t add_folder(std::span<const SlotId> slots);

    void add_event(float time, const FileEvent& event);

private:
    /// `from_seconds` is slow, and the timelines of a clip mostly share their times.
    struct KnownTime {
        float seconds = 0;
        Flicks flicks{};
    };

    [[nodiscard]] Flicks time_of(float seconds);
    void add_curve(Channel channel, std::size_t field, std::uint32_t target);
    [[nodiscard]] Range add_handles(std::size_t key, std::size_t field, Channel channel);
    void add_short_way_rotation(std::uint32_t target);
    void share_last_timeline(std::span<const ConstraintId> targets);
    SkeletonTimeline& add_timeline(Channel channel, std::uint32_t target);

    SetupBuilder& setup_;
    SkeletonBuilder& skeleton_;
    ClipDraft clip_;
    Flicks duration_{};
    std::vector<TimedEvent> events_;
    std::vector<FileKey> keys_;
    std::array<KnownTime, 256> known_times_{};
};

}  // namespace kineo::detail::spine
