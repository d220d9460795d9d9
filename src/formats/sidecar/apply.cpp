#include <algorithm>
#include <map>
#include <numbers>
#include <set>

#include "formats/common/format.hpp"
#include "formats/sidecar/sidecar.hpp"
#include "model/asset_compiler.hpp"
#include "model/sort.hpp"
#include "model/translate.hpp"
#include "parse/spelling.hpp"

namespace kineo::detail::sidecar {
namespace {

const Shape& item_of(const Sidecar::ShapeEntry& entry) { return entry.shape; }
const FrameEvent& item_of(const Sidecar::EventEntry& entry) { return entry.event; }
Point item_of(const Sidecar::PointEntry& entry) {
    const Transform transform{entry.at, entry.degrees * (std::numbers::pi_v<float> / 180)};
    return {.name = entry.name, .matrix = transform.matrix(), .behind = entry.behind};
}

std::size_t bytes_of(const Shape& shape) { return shape.name.size() + shape.vertices.size() * sizeof(Vec2); }
std::size_t bytes_of(const FrameEvent& event) { return event.name.size() + event.payload.size(); }
std::size_t bytes_of(const Point& point) { return point.name.size(); }

/// Puts `later` in place of the items that have one of their names.
template <class Item>
void replace_by_name(std::vector<Item>& items, const std::vector<Item>& later) {
    if (later.empty()) return;
    std::set<std::string_view> names;
    for (const Item& item : later) names.insert(item.name);
    std::erase_if(items, [&](const Item& item) { return names.contains(item.name); });
    items.insert(items.end(), later.begin(), later.end());
}

class Applier {
public:
    Applier(const Sidecar& sidecar, AssetBuilder& art, const Limits& limits)
        : sidecar_{sidecar}, art_{art}, limits_{limits} {
        for (const ClipDraft& clip : art.clips) names_.emplace_back(clip.name);
        sort_range(names_);
    }

    Diagnostics run() && {
        std::map<std::string_view, const Sidecar::ClipEntry*> entries;
        for (const Sidecar::ClipEntry& entry : sidecar_.clips) {
            if (has_clip(entry.name, place_of(entry))) entries.emplace(entry.name, &entry);
        }
        for (ClipDraft& clip : art_.clips) {
            put(sidecar_.shapes, clip, &FrameDraft::shapes, {sidecar_.path, 0, "$.shapes"});
            put(sidecar_.points, clip, &FrameDraft::points, {sidecar_.path, 0, "$.points"});
            if (const auto entry = entries.find(clip.name); entry != entries.end()) change(clip, *entry->second);
        }
        return std::move(diagnostics_);
    }

private:
    [[nodiscard]] Place place_of(const Sidecar::ClipEntry& entry, std::string_view member = {}) const {
        return {sidecar_.path, 0, entry.place.path.empty() ? "" : concat(entry.place.path, member)};
    }

    bool has_clip(std::string_view name, const Place& place) {
        if (std::ranges::binary_search(names_, name)) return true;
        std::string hint = should_suggest_names(diagnostics_) ? did_you_mean(name, names_) : "";
        if (hint.empty() && !names_.empty())
            hint = "; it has " + quoted_list(names_.size(), 5, [&](std::size_t i) { return names_[i]; });
        diagnostics_.warning(place, concat("the art has no ", clip_label(name), hint), Cause::left_out);
        return false;
    }

    void change(ClipDraft& clip, const Sidecar::ClipEntry& entry) {
        if (entry.next && entry.next->empty()) {
            clip.next.reset();
        } else if (entry.next && has_clip(*entry.next, place_of(entry, ".next"))) {
            clip.next = entry.next;
            clip.loop = false;
        }
        clip.loop = entry.loop.value_or(clip.loop);
        clip.speed = entry.speed.value_or(clip.speed);
        put(entry.events, clip, &FrameDraft::events, place_of(entry, ".events"));
        put(entry.shapes, clip, &FrameDraft::shapes, place_of(entry, ".shapes"));
        put(entry.points, clip, &FrameDraft::points, place_of(entry, ".points"));
    }

    /// Entries for all frames go first, so that those for some frames replace them.
    template <class Entry, class Item>
    void put(const std::vector<Entry>& entries, ClipDraft& clip, std::vector<Item> FrameDraft::* member,
             const Place& list) {
        if (entries.empty() || diagnostics_.has_errors()) return;
        std::vector<Item> on_all;
        std::vector<std::vector<Item>> on_frame(clip.frames.size());
        for (std::size_t i = 0; i < entries.size(); ++i) {
            const Item item = item_of(entries[i]);
            const std::optional<Range> stated = entries[i].frames;
            const Range frames = frames_within(clip, stated, list, i);
            if (!count(sizeof(Item) + bytes_of(item), frames.count)) return;
            if (!stated) on_all.push_back(item);
            for (std::uint32_t frame = frames.first; stated && frame < frames.end(); ++frame)
                on_frame[frame].push_back(item);
        }
        for (std::size_t frame = 0; frame < clip.frames.size(); ++frame) {
            replace_by_name(clip.frames[frame].*member, on_all);
            replace_by_name(clip.frames[frame].*member, on_frame[frame]);
        }
    }

    /// The part of `stated` that the clip has, with a warning if that is not all of it.
    Range frames_within(const ClipDraft& clip, std::optional<Range> stated, Place list, std::size_t entry) {
        const auto size = static_cast<std::uint32_t>(clip.frames.size());
        if (!stated) return {0, size};
        const std::uint32_t first = std::min(stated->first, size);
        const Range frames{first, std::min(stated->count, size - first)};
        if (frames.count == stated->count) return frames;
        if (!list.path.empty()) list.path += concat("[", entry, "].frames");
        diagnostics_.warning(std::move(list),
                             concat(clip_label(clip.name), " has no frame ", std::max(stated->first, size), ": it has ",
                                    size, ", counted from 0"),
                             Cause::left_out);
        return frames;
    }

    /// Counts copies of an item against `Limits::parts`, by their size in memory.
    bool count(std::size_t bytes, std::uint32_t copies) {
        parts_ += std::uint64_t{bytes / sizeof(PartDraft) + 1} * std::max(copies, 1U);
        if (parts_ <= limits_.parts) return true;
        diagnostics_.error({sidecar_.path},
                           concat("its shapes, points and events pass the limit parts=", limits_.parts),
                           Cause::over_limit);
        return false;
    }

    const Sidecar& sidecar_;
    AssetBuilder& art_;
    const Limits& limits_;
    std::vector<std::string_view> names_;  ///< Of the art's clips, sorted.
    std::uint64_t parts_ = 0;
    Diagnostics diagnostics_;
};

}  // namespace

void move_origin(AssetBuilder& art, Origin origin) {
    const Vec2 at = origin.in(art.clips.empty() ? Rect{} : box_of(art.clips.front(), art));
    for (ClipDraft& clip : art.clips) {
        const Rect box = box_of(clip, art);
        clip.box = Rect{box.x - at.x, box.y - at.y, box.width, box.height};
        translate(clip, -at);
    }
    for (NamedRegion& region : art.named_regions) region.matrix = Affine::translation(-at) * region.matrix;
    for (Bone& bone : art.skeleton ? std::span{art.skeleton->bones} : std::span<Bone>{}) {
        if (bone.parent != BoneId::none && bone.inherits_translation) continue;
        bone.setup.x -= at.x;
        bone.setup.y -= at.y;
    }
    // Rigs that are merged later are lined up by this corner.
    if (art.anchor) {
        art.anchor->box.x += at.x;
        art.anchor->box.y += at.y;
    }
}

}  // namespace kineo::detail::sidecar

kineo::Result<void> kineo::Sidecar::apply(AssetBuilder& art, const Limits& limits) const {
    Diagnostics diagnostics = detail::sidecar::Applier{*this, art, limits}.run();
    if (origin) detail::sidecar::move_origin(art, *origin);
    return diagnostics;
}
