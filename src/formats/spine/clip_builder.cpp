#include "formats/spine/clip_builder.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "formats/spine/units.hpp"
#include "parse/json.hpp"

namespace kineo::detail::spine {
namespace {

template <class Item>
std::uint32_t push_item(std::vector<Item>& all, const Item& item) {
    all.push_back(item);
    return static_cast<std::uint32_t>(all.size() - 1);
}

std::string payload_of(const FileEvent& event) {
    std::string json =
        concat(R"({"int":)", event.integer, R"(,"float":)", event.real, R"(,"string":)", json_string(event.text));
    if (!event.audio.empty()) {
        json += concat(R"(,"audio":)", json_string(event.audio), R"(,"volume":)", event.volume, R"(,"balance":)",
                       event.balance);
    }
    return json + "}";
}

}  // namespace

void ClipBuilder::start_clip(std::string_view name, Place place) {
    clip_ = {.name = std::string{name}, .place = std::move(place)};
    clip_.timelines.first = static_cast<std::uint32_t>(skeleton_.timelines.size());
    const Rect& box = setup_.bounds;
    if (!box.empty()) clip_.box = Rect{box.x, box.bottom() * y_unit, box.width, box.height};
    duration_ = {};
}

void ClipBuilder::finish_clip() {
    clip_.timelines.count = static_cast<std::uint32_t>(skeleton_.timelines.size()) - clip_.timelines.first;
    clip_.frames = event_frames(duration_, std::exchange(events_, {}));
    setup_.context.builder.clips.push_back(std::move(clip_));
}

bool ClipBuilder::start_timeline(std::size_t key_count, std::size_t fields) {
    keys_.clear();
    return setup_.context.take_parts(key_count * fields);
}

Flicks ClipBuilder::time_of(float seconds) {
    KnownTime& known = known_times_[std::bit_cast<std::uint32_t>(seconds) * 0x9E37'79B1U >> 24];
    if (known.seconds != seconds) known = {seconds, from_seconds(seconds)};
    return known.flicks;
}

SkeletonTimeline& ClipBuilder::add_timeline(Channel channel, std::uint32_t target) {
    duration_ = std::max(duration_, time_of(keys_.back().time));
    const Range keys{static_cast<std::uint32_t>(skeleton_.keys.size()), static_cast<std::uint32_t>(keys_.size())};
    return skeleton_.timelines.emplace_back(SkeletonTimeline{channel, target, keys});
}

void ClipBuilder::set_values(KeyFields fields, std::uint32_t target) {
    if (keys_.empty()) return;
    for (std::size_t field = 0; field < fields.size(); ++field) {
        const Channel channel = fields[field].channel;
        if (is_flag(channel)) {
            // With Y down, a bend goes the other way.
            const bool inverted = channel == Channel::bend_positive;
            for (FileKey& key : keys_) key.item = (key.values[field] != 0) != inverted ? 1 : 0;
            set_items(channel, target);
        } else if (channel == Channel::rotation && setup_.version < v4_0) {
            add_short_way_rotation(target);
        } else {
            add_curve(channel, field, target);
        }
    }
}

void ClipBuilder::set_items(Channel channel, std::uint32_t target) {
    if (keys_.empty()) return;
    add_timeline(channel, target);
    for (const FileKey& key : keys_) skeleton_.keys.push_back({time_of(key.time), 0, key.item, Interpolation::hold});
}

void ClipBuilder::add_curve(Channel channel, std::size_t field, std::uint32_t target) {
    add_timeline(channel, target);
    const float unit = unit_of(channel);
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        const FileKey& from = keys_[i];
        const bool has_span = i + 1 < keys_.size() && keys_[i + 1].time > from.time;
        TimelineKey& key = skeleton_.keys.emplace_back();
        key.time = time_of(from.time);
        key.value = from.values[field] * unit;
        key.item = from.item;
        key.to_next = has_span ? from.to_next : Interpolation::hold;
        if (key.to_next == Interpolation::bezier) key.points = add_handles(i, field, channel);
    }
}

inline Range ClipBuilder::add_handles(std::size_t key, std::size_t field, Channel channel) {
    const FileKey& from = keys_[key];
    const FileKey& to = keys_[key + 1];
    const auto handle = [&](std::size_t which) -> Vec2 {
        if (setup_.version >= v4_0) {
            const float* numbers = &from.handles[4 * field + 2 * which];
            return {(numbers[0] - from.time) / (to.time - from.time), numbers[1] * unit_of(channel)};
        }
        const float* numbers = &from.handles[2 * which];
        if (channel == Channel::deform) return {numbers[0], numbers[1]};
        const float change = to.values[field] - from.values[field];
        return {numbers[0], (from.values[field] + change * numbers[1]) * unit_of(channel)};
    };
    const std::uint32_t first = push_item(skeleton_.positions, handle(0));
    skeleton_.positions.push_back(handle(1));
    return {first, 2};
}

/// Before 4.0 a rotation takes the short way to each key, and holds the last one as it is written.
void ClipBuilder::add_short_way_rotation(std::uint32_t target) {
    const FileKey last = keys_.back();
    double written = keys_.front().values[0];
    double wound = written;
    for (FileKey& key : keys_) {
        const double change = key.values[0] - std::exchange(written, key.values[0]);
        wound += change - 360 * std::floor((change + 180) / 360);
        key.values[0] = static_cast<float>(wound);
    }
    if (keys_.back().values[0] != last.values[0]) keys_.push_back(last);
    add_curve(Channel::rotation, 0, target);
    skeleton_.timelines.back().wraps = true;
}

void ClipBuilder::set_values(const KeyField& field, std::span<const ConstraintId> targets) {
    if (keys_.empty()) return;
    add_curve(field.channel, 0, 0);
    share_last_timeline(targets);
}

void ClipBuilder::set_resets(std::span<const ConstraintId> targets) {
    if (keys_.empty()) return;
    set_items(Channel::physics_reset, 0);
    share_last_timeline(targets);
}

void ClipBuilder::share_last_timeline(std::span<const ConstraintId> targets) {
    SkeletonTimeline timeline = skeleton_.timelines.back();
    skeleton_.timelines.pop_back();
    if (!setup_.context.take_parts(targets.size() * keys_.size())) return;
    for (const ConstraintId target : targets) {
        timeline.target = index_of(target);
        skeleton_.timelines.push_back(timeline);
    }
}

std::uint32_t ClipBuilder::add_deform(std::uint32_t first, std::span<const float> offsets) {
    const Range numbers = SkeletonBuilder::append(skeleton_.numbers, offsets);
    const std::span added = std::span{skeleton_.numbers}.last(offsets.size());
    for (std::size_t y = 1 - first % 2; y < added.size(); y += 2) added[y] *= y_unit;
    return push_item(skeleton_.deforms, {offsets.empty() ? 0 : first, numbers});
}

std::uint32_t ClipBuilder::add_sequence(const Sequence& sequence) { return push_item(skeleton_.sequences, sequence); }

std::uint32_t ClipBuilder::add_order(std::span<const SlotMove> moves) {
    return push_item(skeleton_.orders, {SkeletonBuilder::append(skeleton_.slot_moves, moves)});
}

std::uint32_t ClipBuilder::add_folder(std::span<const SlotId> slots) {
    return push_item(skeleton_.folders, {SkeletonBuilder::append(skeleton_.slot_lists, slots)});
}

void ClipBuilder::add_event(float time, const FileEvent& event) {
    const std::size_t bytes = sizeof(FrameDraft) + event.name.size() + event.text.size() + event.audio.size();
    if (!setup_.context.take_parts(bytes / sizeof(Part))) return;
    const Flicks at = time_of(time);
    if (at < (events_.empty() ? Flicks{} : events_.back().time)) {
        return setup_.context.diagnostics.error(
            clip_.place, concat(clip_label(clip_.name), ": event ", quote(event.name), " is at ", time,
                                " seconds, which is before ", events_.empty() ? "the start" : "the one before it"));
    }
    duration_ = std::max(duration_, at);
    events_.push_back({at, {std::string{event.name}, payload_of(event)}});
}

}  // namespace kineo::detail::spine
