#include "pack/array_checks.hpp"

#include <algorithm>
#include <utility>

#include "model/longest_time.hpp"
#include "model/speed.hpp"

namespace kineo::detail {
namespace {

/// Whether each item's range starts where the one before ended, and together they are all of `array`.
template <class Item>
bool share_out(std::span<const Item> items, Range Item::* member, const auto& array) {
    std::uint64_t end = 0;
    for (const Item& item : items) {
        if ((item.*member).first != end) return false;
        end += (item.*member).count;
    }
    return end == array.size();
}

bool is_span_of_time(Flicks time) { return time >= Flicks{} && time <= longest_time; }

bool has_sound_timing(const AssetData& asset, const Clip& clip) {
    Flicks end{};
    for (const Frame& frame : slice(asset.frames, clip.frames)) {
        if (frame.start != end || !is_span_of_time(frame.start) || !is_span_of_time(frame.duration)) return false;
        end = frame.end();
    }
    return clip.duration == end && clip.repeat > 0 && is_span_of_time(clip.fade) &&
           clip.speed == from_millionths(to_millionths(clip.speed));
}

/// Each of the extras but the first, which is empty, belongs to one frame.
bool has_sound_frames(const AssetData& asset) {
    std::size_t last_extras = 0;
    for (const Frame& frame : asset.frames) {
        if (!is_within(frame.parts, asset.parts) || (frame.extras != 0 && frame.extras != ++last_extras)) return false;
    }
    return last_extras + 1 == asset.extras.size();
}

bool has_sound_extras(const AssetData& asset) {
    const std::span<const FrameExtras> extras = std::span{asset.extras}.subspan(1);
    return share_out(extras, &FrameExtras::events, asset.events) &&
           share_out(extras, &FrameExtras::shapes, asset.shapes) &&
           std::ranges::all_of(extras, [&](const FrameExtras& one) {
               return is_within(one.groups, asset.groups) && is_within(one.points, asset.points);
           });
}

}  // namespace

const char* array_fault(const AssetData& asset) {
    if (asset.paints.empty() || asset.paints[0] != Paint{}) return "a first paint that is not plain";
    const auto is_sound_part = [&](const Part& part) {
        return exists(part.region, asset.regions) && exists(part.paint, asset.paints);
    };
    if (!std::ranges::all_of(asset.parts, is_sound_part)) return "a part whose region or paint does not exist";
    const auto is_sound_group = [&](const Group& group) {
        return is_within(group.mask.parts, asset.parts) && is_within(group.mask.groups, asset.groups) &&
               is_within(group.filters, asset.filters) && exists(group.paint, asset.paints);
    };
    if (!std::ranges::all_of(asset.groups, is_sound_group)) return "a group whose mask, filters or paint do not exist";
    if (!has_sound_frames(asset) || !has_sound_extras(asset)) return "a frame whose contents do not exist";
    if (!share_out<Clip>(asset.clips, &Clip::frames, asset.frames)) return "a clip whose frames do not exist";
    const bool are_timed =
        std::ranges::all_of(asset.clips, [&](const Clip& clip) { return has_sound_timing(asset, clip); });
    return are_timed ? nullptr : "a clip whose times do not add up";
}

}  // namespace kineo::detail
