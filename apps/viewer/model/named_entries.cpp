#include "model/named_entries.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <type_traits>
#include <utility>
#include <vector>

#include "model/sidecar_file.hpp"

namespace kineo::viewer {
namespace {

using ShapeEntry = Sidecar::ShapeEntry;
using PointEntry = Sidecar::PointEntry;

template <class Entry>
constexpr bool is_shape = std::is_same_v<std::remove_const_t<Entry>, ShapeEntry>;

template <class Entry>
auto& name_in(Entry& entry) {
    if constexpr (is_shape<Entry>) {
        return entry.shape.name;
    } else {
        return entry.name;
    }
}

/// The shapes or the points of a sidecar, or of one of its clips.
template <class Entry, class Owner>
auto& list_in(Owner& owner) {
    if constexpr (is_shape<Entry>) {
        return owner.shapes;
    } else {
        return owner.points;
    }
}

bool same_entry(const ShapeEntry& a, const ShapeEntry& b) { return a.shape == b.shape && a.other_keys == b.other_keys; }
bool same_entry(const PointEntry& a, const PointEntry& b) {
    return a.name == b.name && a.at == b.at && a.degrees == b.degrees && a.behind == b.behind &&
           a.other_keys == b.other_keys;
}

void copy_from_art(const Asset& art, const Frame& frame, const std::string& name, std::vector<ShapeEntry>& out) {
    for (const Shape& shape : art.shapes(frame)) {
        if (shape.name == name) out.push_back({shape});
    }
}

void copy_from_art(const Asset& art, const Frame& frame, const std::string& name, std::vector<PointEntry>& out) {
    for (const auto& [its_name, matrix, behind] : art.points(frame)) {
        const float degrees = std::atan2(matrix.b, matrix.a) * (180 / std::numbers::pi_v<float>);
        if (its_name == name) out.push_back({name, {matrix.tx, matrix.ty}, degrees, behind});
    }
}

/// The entries of one name, taken out of a sidecar and sorted by the frames that they are for. A frame shows its own
/// group, or if that is empty its clip's, or else that of all clips.
template <class Entry>
class NamedEntries {
public:
    using Group = std::vector<Entry>;

    NamedEntries(Sidecar& sidecar, const Asset& art, const Target& target)
        : sidecar_{sidecar}, art_{art}, target_{target}, clips_(art.clips().size()) {
        take(list_in<Entry>(sidecar), all_);
        for (std::size_t i = 0; i < clips_.size(); ++i) {
            const Clip& clip = art.clips()[i];
            clips_[i].frames.resize(clip.frames.count);
            const auto entry = std::ranges::find(sidecar.clips, clip.name, &Sidecar::ClipEntry::name);
            if (entry != sidecar.clips.end()) take(list_in<Entry>(*entry), clips_[i]);
        }
    }

    /// Puts them back, with equal neighbouring frames as one range.
    void put_back() {
        put(all_, list_in<Entry>(sidecar_));
        const auto is_empty = [](const Group& group) { return group.empty(); };
        for (std::size_t i = 0; i < clips_.size(); ++i) {
            if (!clips_[i].whole.empty() || !std::ranges::all_of(clips_[i].frames, is_empty))
                put(clips_[i], list_in<Entry>(entry_of(sidecar_, art_.clips()[i].name)));
        }
    }

    /// The widest group that is within the scope.
    Group& scope_group() {
        if (target_.scope == Scope::all) return all_.whole;
        return target_.scope == Scope::clip ? clip().whole : clip().frames[target_.frame];
    }

    /// What the sidecar puts on the target's frame.
    const Group& shown() {
        const Group& own = clip().frames[target_.frame];
        return own.empty() ? shown_in(clip()) : own;
    }

    /// Gives the scope its own copy of what it shows, or of what the art has if that is nothing.
    void copy_into_scope() {
        if (target_.scope != Scope::all && scope_group().empty()) scope_group() = shown_in(clip());
        for_each_frame_in_scope([&](std::size_t index, std::size_t frame) {
            Group& group = clips_[index].frames[frame];
            if (group.empty() && shown_in(clips_[index]).empty())
                copy_from_art(art_, art_.frames(art_.clips()[index])[frame], target_.name, group);
        });
    }

    /// Hands groups that are wider than the scope down to their clips and frames, so that none shows through.
    void dissolve_wider() {
        if (target_.scope == Scope::all) return;
        for (Level& level : clips_) level.whole = Group{shown_in(level)};
        all_.whole.clear();
        if (target_.scope == Scope::clip) return;
        for (Group& group : clip().frames) {
            if (group.empty()) group = clip().whole;
        }
        clip().whole.clear();
    }

    /// Calls `visit` with each group of the scope that has the target.
    void for_each_group(const std::function<void(Group&)>& visit) {
        const auto offer = [&](Group& group) {
            if (target_.nth < group.size()) visit(group);
        };
        if (target_.scope != Scope::frame) offer(scope_group());
        for (std::size_t i = 0; target_.scope == Scope::all && i < clips_.size(); ++i) offer(clips_[i].whole);
        for_each_frame_in_scope([&](std::size_t index, std::size_t frame) { offer(clips_[index].frames[frame]); });
    }

private:
    struct Level {
        Group whole;
        std::vector<Group> frames;
        std::size_t position = SIZE_MAX;  ///< Where in the list its first entry was.
    };

    Level& clip() { return clips_[static_cast<std::size_t>(target_.clip)]; }
    [[nodiscard]] const Group& shown_in(const Level& level) const {
        return level.whole.empty() ? all_.whole : level.whole;
    }

    void for_each_frame_in_scope(const std::function<void(std::size_t clip, std::size_t frame)>& visit) {
        for (std::size_t index = 0; index < clips_.size(); ++index) {
            if (target_.scope != Scope::all && &clips_[index] != &clip()) continue;
            for (std::size_t frame = 0; frame < clips_[index].frames.size(); ++frame) {
                if (target_.scope != Scope::frame || frame == target_.frame) visit(index, frame);
            }
        }
    }

    /// What is for frames that the art lacks stays in the list.
    void take(Group& list, Level& level) const {
        const auto size = static_cast<std::uint32_t>(level.frames.size());
        for (Entry& entry : std::exchange(list, {})) {
            if (name_in(entry) != target_.name) {
                list.push_back(std::move(entry));
                continue;
            }
            level.position = std::min(level.position, list.size());
            const std::optional<Range> range = std::exchange(entry.frames, std::nullopt);
            if (!range) {
                level.whole.push_back(std::move(entry));
                continue;
            }
            for (std::uint32_t frame = range->first; frame < std::min(range->end(), size); ++frame)
                level.frames[frame].push_back(entry);
            if (const std::uint32_t first = std::max(range->first, size); first < range->end()) {
                entry.frames = Range{first, range->end() - first};
                list.push_back(std::move(entry));
            }
        }
    }

    static void put(const Level& level, Group& list) {
        const auto same = [](const Entry& a, const Entry& b) { return same_entry(a, b); };
        const std::vector<Group>& frames = level.frames;
        Group entries = level.whole;
        for (std::uint32_t first = 0, end = 0; first < frames.size(); first = end) {
            for (++end; end < frames.size() && std::ranges::equal(frames[first], frames[end], same);) ++end;
            for (const Entry& entry : frames[first]) entries.emplace_back(entry).frames = Range{first, end - first};
        }
        const auto position = static_cast<std::ptrdiff_t>(std::min(level.position, list.size()));
        list.insert(list.begin() + position, entries.begin(), entries.end());
    }

    Sidecar& sidecar_;
    const Asset& art_;
    const Target& target_;
    Level all_;
    std::vector<Level> clips_;
};

}  // namespace

template <class Entry>
void add_entry(Sidecar& sidecar, const Asset& art, const Target& target, Entry entry) {
    NamedEntries<Entry> entries{sidecar, art, target};
    entries.scope_group().push_back(std::move(entry));
    entries.put_back();
}

template <class Entry>
void change_entry(Sidecar& sidecar, const Asset& art, const Target& target, const std::function<void(Entry&)>& change) {
    NamedEntries<Entry> entries{sidecar, art, target};
    entries.copy_into_scope();
    entries.for_each_group([&](std::vector<Entry>& group) { change(group[target.nth]); });
    entries.put_back();
}

template <class Entry>
void rename_entry(Sidecar& sidecar, const Asset& art, const Target& target, const std::string& name) {
    NamedEntries<Entry> entries{sidecar, art, target};
    entries.dissolve_wider();
    entries.for_each_group([&](std::vector<Entry>& group) {
        name_in(group[target.nth]) = name;
        if (name.empty()) group.erase(group.begin() + static_cast<std::ptrdiff_t>(target.nth));
    });
    entries.put_back();
}

template <class Entry>
bool has_entry(const Sidecar& sidecar, const Asset& art, const Target& target) {
    Sidecar copy = sidecar;
    return !NamedEntries<Entry>{copy, art, target}.shown().empty();
}

template void add_entry(Sidecar&, const Asset&, const Target&, ShapeEntry);
template void add_entry(Sidecar&, const Asset&, const Target&, PointEntry);
template void change_entry(Sidecar&, const Asset&, const Target&, const std::function<void(ShapeEntry&)>&);
template void change_entry(Sidecar&, const Asset&, const Target&, const std::function<void(PointEntry&)>&);
template void rename_entry<ShapeEntry>(Sidecar&, const Asset&, const Target&, const std::string&);
template void rename_entry<PointEntry>(Sidecar&, const Asset&, const Target&, const std::string&);
template bool has_entry<ShapeEntry>(const Sidecar&, const Asset&, const Target&);
template bool has_entry<PointEntry>(const Sidecar&, const Asset&, const Target&);

}  // namespace kineo::viewer
