#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "model/channels.hpp"
#include "model/longest_time.hpp"
#include "model/skeleton_validation.hpp"

namespace kineo::detail {
namespace {

/// A sampling table holds a key's index as a float.
constexpr std::uint32_t most_keys = 1U << 24;

class TimelineValidator {
public:
    explicit TimelineValidator(SkeletonChecker& check) : check_{check}, skeleton_{check.skeleton} {}

    /// What sampling the clip takes, in lines of its table and in numbers that it sets.
    [[nodiscard]] std::size_t cost() const { return cost_; }

    std::string fault(const CheckedClip& clip) {
        cost_ = 0;
        if (!is_within(clip.timelines, skeleton_.timelines)) return "its timelines do not exist";
        for (const SkeletonTimeline& timeline : slice(skeleton_.timelines, clip.timelines)) {
            if (timeline.channel > Channel::nested_clip) return "a timeline's channel is unknown";
            if (!has_target(timeline)) return concat("a timeline's target, ", timeline.target, ", does not exist");
            if (const std::string text = fault(timeline); !text.empty()) return concat(target(timeline), ": ", text);
            if (!check_.visit(1)) break;
        }
        return "";
    }

private:
    [[nodiscard]] bool has_target(const SkeletonTimeline& timeline) const {
        const auto [channel, id] = std::pair{timeline.channel, timeline.target};
        if (channel <= Channel::inherit) return exists(id, skeleton_.bones);
        if (channel <= Channel::placeholder) return exists(id, skeleton_.slots);
        if (channel <= Channel::physics_reset) return exists(id, skeleton_.constraints);
        if (channel <= Channel::sequence) return exists(id, skeleton_.attachments);
        if (channel == Channel::nested_clip) return exists(id, skeleton_.nested);
        return channel == Channel::draw_order || exists(id, skeleton_.folders);
    }

    [[nodiscard]] std::string target(const SkeletonTimeline& timeline) const {
        const auto [channel, id] = std::pair{timeline.channel, timeline.target};
        if (channel <= Channel::inherit) return check_.describe("bone", skeleton_.bones[id]);
        if (channel <= Channel::placeholder) return check_.describe("slot", skeleton_.slots[id]);
        if (channel <= Channel::physics_reset) return check_.describe("constraint", skeleton_.constraints[id]);
        if (channel <= Channel::sequence) return check_.describe("attachment", skeleton_.attachments[id]);
        if (channel == Channel::nested_clip) return check_.describe("nested skeleton", skeleton_.nested[id]);
        return "draw order";
    }

    std::string fault(const SkeletonTimeline& timeline) {
        if (!is_within(timeline.keys, skeleton_.keys) || timeline.keys.count > most_keys) {
            return "its keys are out of range";
        }
        if (const char* text = target_fault(timeline)) return text;
        Flicks before{};
        for (const TimelineKey& key : slice(skeleton_.keys, timeline.keys)) {
            const char* text = curve_fault(key, before);
            if (text == nullptr && !is_number(timeline.channel)) text = item_fault(timeline, key.item);
            if (text != nullptr) return concat("the key at ", to_seconds(key.time), " s ", text);
            before = key.time;
            cost_ += 1 + (key.to_next == Interpolation::bezier ? bezier_chords - 1 : key.points.count);
        }
        check_.visit(timeline.keys.count);
        return "";
    }

    const char* target_fault(const SkeletonTimeline& timeline) {
        switch (timeline.channel) {
            case Channel::physics_reset:
                return skeleton_.constraints[timeline.target].kind == ConstraintKind::physics ? nullptr
                                                                                              : "it is not physics";
            case Channel::deform: cost_ += skeleton_.attachments[timeline.target].vertices.deform_size(); break;
            case Channel::draw_order: cost_ += skeleton_.slots.size(); break;
            case Channel::folder_order: {
                cost_ += skeleton_.slots.size();
                start_marking();
                const auto is_new = [&](SlotId slot) { return exists(slot, skeleton_.slots) && mark(index(slot)); };
                if (check_.all(skeleton_.folders[timeline.target].slots, skeleton_.slot_lists, is_new)) break;
                return "a folder lists a slot twice, or one that does not exist";
            }
            default: break;
        }
        return nullptr;
    }

    const char* curve_fault(const TimelineKey& key, Flicks before) {
        if (key.time < Flicks{}) return "has a negative time";
        if (key.time < before) return "is earlier than the key before";
        if (key.time > longest_time) return "is after more than 30 days";
        if (!in_bounds(key.value)) return "has a value out of range";
        const bool is_sound = key.to_next <= Interpolation::polyline &&
                              (key.to_next != Interpolation::bezier || key.points.count == 2) &&
                              check_.all(key.points, skeleton_.positions, [](Vec2 point) { return in_bounds(point); });
        return is_sound ? nullptr : "has a curve out of range";
    }

    const char* item_fault(const SkeletonTimeline& timeline, std::uint32_t item) {
        switch (timeline.channel) {
            case Channel::inherit: return item <= index(Inherit::angle) ? nullptr : "has an unknown inherit mode";
            case Channel::placeholder:
                return is_placeholder_of(SlotId{timeline.target}, item) ? nullptr : "has no placeholder of that slot";
            case Channel::deform: return deform_fault(skeleton_.attachments[timeline.target], item);
            case Channel::sequence: return is_sequence(item) ? nullptr : "has a sequence out of range";
            case Channel::draw_order: return order_fault(skeleton_.slots.size(), item);
            case Channel::folder_order: return order_fault(skeleton_.folders[timeline.target].slots.count, item);
            case Channel::nested_clip:
                return item < skeleton_.nested[timeline.target].clips.count ? nullptr : "starts a clip that it lacks";
            default: return nullptr;
        }
    }

    [[nodiscard]] bool is_placeholder_of(SlotId slot, std::uint32_t item) const {
        return PlaceholderId{item} == PlaceholderId::none ||
               (exists(item, skeleton_.placeholders) && skeleton_.placeholders[item].slot == slot);
    }

    [[nodiscard]] bool is_sequence(std::uint32_t item) const {
        if (!exists(item, skeleton_.sequences)) return false;
        const Sequence& sequence = skeleton_.sequences[item];
        return sequence.mode <= SequenceMode::ping_pong_reverse && sequence.delay >= 0 && in_bounds(sequence.delay);
    }

    const char* deform_fault(const Attachment& attachment, std::uint32_t item) {
        if (!exists(item, skeleton_.deforms)) return "has no deform";
        const auto [first, numbers] = skeleton_.deforms[item];
        if (std::size_t{first} + numbers.count > attachment.vertices.deform_size()) {
            return "has a deform that runs past the end of the vertices";
        }
        return check_.all(numbers, skeleton_.numbers, [](float number) { return in_bounds(number); })
                   ? nullptr
                   : "has a deform with a number out of range";
    }

    const char* order_fault(std::size_t count, std::uint32_t item) {
        if (!exists(item, skeleton_.orders)) return "has no order";
        start_marking();
        const auto is_free = [&](SlotMove move) {
            return move.from < count && move.to < count && mark(move.from) && mark(count + move.to);
        };
        return check_.all(skeleton_.orders[item].moves, skeleton_.slot_moves, is_free)
                   ? nullptr
                   : "has offsets that leave the list or collide";
    }

    void start_marking() {
        marks_.resize(2 * skeleton_.slots.size());
        ++round_;
    }

    /// False if it was already marked.
    bool mark(std::size_t place) { return std::exchange(marks_[place], round_) != round_; }

    SkeletonChecker& check_;
    const Skeleton& skeleton_;
    std::size_t cost_ = 0;
    std::vector<std::size_t> marks_;
    std::size_t round_ = 0;
};

}  // namespace

void validate_timelines(SkeletonChecker& check, const Limits& limits, Diagnostics& diagnostics) {
    TimelineValidator validator{check};
    for (const CheckedClip& clip : check.clips) {
        const std::string text = validator.fault(clip);
        if (check.over_limit()) return;
        const auto report = [&](std::string_view fault, Cause cause) {
            diagnostics.error(clip.place, concat("clip ", quote(clip.name), ": ", fault), cause);
        };
        if (!text.empty()) {
            report(text, Cause::bad_data);
        } else if (validator.cost() > limits.parts) {
            report(concat("its curves and deforms have more points than the limit parts=", limits.parts),
                   Cause::over_limit);
        }
    }
}

}  // namespace kineo::detail
