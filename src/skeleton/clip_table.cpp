#include "skeleton/clip_table.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/channels.hpp"

namespace kineo::detail {
namespace {

/// Turns the keys of one timeline after another into lines.
class LineWriter {
public:
    explicit LineWriter(const Skeleton& skeleton) : skeleton_{skeleton} {}

    /// Each adds a column and returns its index.
    std::uint32_t add_numbers(const SkeletonTimeline& timeline) {
        const bool of_bone = is_bone_number(timeline.channel);
        const float setup = of_bone ? member(skeleton_.bones[timeline.target].setup, timeline.channel) : 0;
        offset_ = is_scale(timeline.channel) ? 0 : setup;
        factor_ = is_scale(timeline.channel) ? setup : 1;
        const std::span keys = slice(skeleton_.keys, timeline.keys);
        for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
            add_span(keys[i], keys[i + 1].time, keys[i].value, keys[i + 1].value);
        }
        add_line(keys.back().time.count(), keys.back().value, 0);
        return end_column();
    }

    std::uint32_t add_key_indices(const SkeletonTimeline& timeline) {
        double key_index = 0;
        for (const TimelineKey& key : slice(skeleton_.keys, timeline.keys)) add_line(key.time.count(), key_index++, 0);
        return end_column();
    }

    std::uint32_t add_shares(const SkeletonTimeline& timeline) {
        const std::span keys = slice(skeleton_.keys, timeline.keys);
        for (std::size_t i = 0; i + 1 < keys.size(); ++i) add_span(keys[i], keys[i + 1].time, 0, 1);
        add_line(keys.back().time.count(), 0, 0);
        return end_column();
    }

    [[nodiscard]] LineTable finish() && { return {std::move(lines_), column_}; }

private:
    /// A corner of a curve. Its time is in flicks, and need not be whole or within the span.
    struct Corner {
        double time;
        double value;
    };

    void add_span(const TimelineKey& key, Flicks end, double from, double to) {
        const auto start = static_cast<double>(key.time.count());
        const auto length = static_cast<double>((end - key.time).count());
        const std::span points = slice(skeleton_.positions, key.points);
        last_ = {start, from};
        covered_ = key.time.count();
        end_ = end.count();
        if (key.to_next == Interpolation::bezier) {
            for (std::size_t i = 1; i < bezier_chords; ++i) {
                const double t = static_cast<double>(i) / bezier_chords;
                const double first = 3 * (1 - t) * (1 - t) * t;
                const double second = 3 * (1 - t) * t * t;
                const double last = t * t * t;
                line_to({start + length * (first * points[0].x + second * points[1].x + last),
                         from + first * (points[0].y - from) + second * (points[1].y - from) + last * (to - from)});
            }
        } else if (key.to_next == Interpolation::polyline) {
            for (const Vec2 point : points) line_to({start + length * point.x, from + (to - from) * point.y});
        }
        line_to({start + length, key.to_next == Interpolation::hold ? from : to});
    }

    /// A curve can run backwards in time. Each moment belongs to the first line that reaches it.
    void line_to(Corner to) {
        const Corner from = std::exchange(last_, to);
        const std::int64_t reach = std::llround(std::clamp(to.time, 0.0, static_cast<double>(end_)));
        if (reach <= covered_) return;
        const double slope = (to.value - from.value) / std::max(to.time - from.time, 1.0);
        const double skipped = std::max(static_cast<double>(covered_) - from.time, 0.0);
        add_line(std::exchange(covered_, reach), from.value + slope * skipped, slope);
    }

    void add_line(std::int64_t start, double value, double slope) {
        const Line line{start, static_cast<float>(offset_ + factor_ * value), static_cast<float>(factor_ * slope),
                        column_};
        Line* before = !lines_.empty() && lines_.back().column == column_ ? &lines_.back() : nullptr;
        if (before != nullptr && before->start == start) {
            *before = line;
        } else if (before == nullptr || before->slope != 0 || line.slope != 0 || before->value != line.value) {
            lines_.push_back(line);
        }
    }

    std::uint32_t end_column() {
        offset_ = 0;
        factor_ = 1;
        return column_++;
    }

    const Skeleton& skeleton_;
    std::vector<Line> lines_;
    std::uint32_t column_ = 0;
    double offset_ = 0;  ///< A column holds offset + factor × the keys' values.
    double factor_ = 1;

    // Within a span.
    Corner last_{};
    std::int64_t covered_ = 0;
    std::int64_t end_ = 0;
};

/// The clip's timelines that set something, with bones first and folders after the whole draw order.
std::vector<SkeletonTimeline> timelines_in_order(const ClipTable::Source& source) {
    const auto stage_of = [](Channel channel) {
        if (is_bone_number(channel)) return 0;
        return channel == Channel::folder_order ? 2 : 1;
    };
    std::vector<SkeletonTimeline> timelines;
    for (const int stage : {0, 1, 2}) {
        for (SkeletonTimeline timeline : slice(source.skeleton.timelines, source.timelines)) {
            if (stage_of(timeline.channel) != stage || timeline.keys.count == 0) continue;
            if (timeline.channel == Channel::nested_clip) continue;
            if (is_dark(timeline.channel) && !source.skeleton.slots[timeline.target].has_dark) continue;
            if (source.last_pass && timeline.closes_loop && timeline.keys.count > 1) --timeline.keys.count;
            timelines.push_back(timeline);
        }
    }
    return timelines;
}

}  // namespace

ClipTable::ClipTable(const Source& source) {
    const Skeleton& skeleton = source.skeleton;
    const std::size_t stride = BoneColumns::padded(skeleton.bones.size());
    LineWriter writer{skeleton};
    for (const SkeletonTimeline& timeline : timelines_in_order(source)) {
        const Channel channel = timeline.channel;
        if (channel == Channel::physics_reset) {
            resets.push_back(timeline);
            continue;
        }
        const Column column{timeline, skeleton.keys[timeline.keys.first].time,
                            is_number(channel) ? writer.add_numbers(timeline) : writer.add_key_indices(timeline)};
        if (channel == Channel::deform) writer.add_shares(timeline);
        (is_bone_number(channel) ? bones : others).push_back(column);
        if (channel == Channel::rotation && timeline.wraps) wrapped.push_back(column);
    }
    lines = std::move(writer).finish();
    for (const Column& bone : bones) {
        bone_places.push_back(static_cast<std::uint32_t>(index(bone.channel) * stride + bone.target));
        all_bones_set = std::max(all_bones_set, bone.first_time);
    }
}

BlendTables::BlendTables(const AssetData& asset) : skeleton_{*asset.skeleton}, clips_(asset.clips.size()) {
    for (std::size_t i = 0; i < clips_.size(); ++i) {
        clips_[i].timelines = asset.clips[i].timelines;
        clips_[i].closes_loop =
            std::ranges::any_of(slice(skeleton_.timelines, clips_[i].timelines), &SkeletonTimeline::closes_loop);
    }
    setup_.bones = BoneColumns{skeleton_.bones};
    for (const Bone& bone : skeleton_.bones) setup_.inherit.push_back(bone.inherit);
    for (const Slot& slot : skeleton_.slots) {
        setup_.draw_order.push_back(static_cast<SlotId>(setup_.colors.size()));
        setup_.colors.push_back(slot.colors);
        if (!slot.has_dark) setup_.colors.back().dark = {};
    }
    for (const Constraint& constraint : skeleton_.constraints) setup_.constraints.push_back(constraint.setup);
}

}  // namespace kineo::detail
