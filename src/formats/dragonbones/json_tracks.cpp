#include <algorithm>
#include <array>
#include <span>
#include <utility>

#include "formats/dragonbones/armature_reader.hpp"
#include "formats/dragonbones/easing.hpp"
#include "formats/dragonbones/values.hpp"

namespace kineo::detail::dragonbones {
namespace {

JsonValue either(JsonValue object, std::string_view key, std::string_view older_key) {
    const JsonValue value = object[key];
    return value ? value : object[older_key];
}

void read_easing(JsonValue from, std::int64_t span, Key& key) {
    constexpr double no_easing = -2;
    key.points = curve_points(numbers_in(from["curve"]), span);
    if (key.points.empty()) {
        const double easing = number_of(from["tweenEasing"], no_easing);
        if (easing == no_easing) return;
        if (easing < 0) key.points = ease_points(EaseShape::in, -easing, span);
        if (easing > 0 && easing <= 1) key.points = ease_points(EaseShape::out, easing, span);
        if (easing > 1) key.points = ease_points(EaseShape::in_out, easing - 1, span);
    }
    key.to_next = key.points.empty() ? Interpolation::linear : Interpolation::polyline;
}

/// The angle to tween to from `before`. `turns` is 0 for the short way, and else gives the direction and the laps.
double unwound(double angle, double before, int turns) {
    if (turns == 0) return before + wrap_degrees(angle - before);
    if (turns > 0) return angle + 360.0 * (angle >= before ? turns - 1 : turns);
    return angle + 360.0 * (angle <= before ? turns + 1 : turns);
}

/// The file has one offset for each vertex, in the mesh's space.
void read_deform(JsonValue from, const Mesh& mesh, Key& key) {
    const std::size_t size = 2 * mesh.positions.size();
    const std::size_t offset = std::min(static_cast<std::size_t>(std::max(whole_of(from["offset"]), 0)), size);
    const std::size_t first = mesh.weighted() ? 0 : offset - offset % 2;
    std::vector<double> numbers = numbers_in(from["vertices"]);
    if (numbers.empty()) return;
    numbers.insert(numbers.begin(), offset - first, 0.0);
    numbers.resize(mesh.weighted() ? size : std::min(numbers.size() + numbers.size() % 2, size - first));
    if (!mesh.weighted()) {
        key.first = static_cast<std::uint32_t>(first);
        key.values = std::move(numbers);
        return;
    }
    std::span matrices = mesh.to_bone;
    for (std::size_t vertex = 0; vertex < mesh.influence_counts.size(); ++vertex) {
        const double x = numbers[2 * vertex];
        const double y = numbers[2 * vertex + 1];
        for (const Affine& m : matrices.first(mesh.influence_counts[vertex])) {
            key.values.insert(key.values.end(), {m.a * x + m.c * y, m.b * x + m.d * y});
        }
        matrices = matrices.subspan(mesh.influence_counts[vertex]);
    }
}

/// The free place nearest above `wanted`, or else below it. There must be one.
std::size_t free_place(const std::vector<double>& order, std::size_t wanted) {
    for (std::size_t place = wanted; place < order.size(); ++place) {
        if (order[place] < 0) return place;
    }
    while (order[wanted] >= 0) --wanted;
    return wanted;
}

class JsonTrackReader {
public:
    JsonTrackReader(const ArmatureReader& reader, FileClip& clip)
        : reader_{reader}, armature_{reader.armature}, clip_{clip} {}

    void read(JsonValue animation) {
        std::int64_t frame = 0;
        for (const JsonValue key : objects_in(animation["frame"])) {
            add_actions(key, {.frame = frame});
            frame += std::max(whole_of(key["duration"], 1), 0);
        }
        for (const JsonValue track : objects_in(animation["bone"])) read_bone(track);
        for (const JsonValue track : objects_in(animation["slot"])) read_slot(track);
        for (const JsonValue track : objects_in(animation["ffd"])) read_mesh(track);
        for (const JsonValue track : objects_in(animation["ik"])) {
            const std::uint32_t ik = target_of(track, armature_.ik_names, "constraint");
            if (ik != absent) add_track({TrackKind::ik, ik}, track["frame"]);
        }
        const JsonValue order = animation["zOrder"].object();
        add_track({TrackKind::order}, order["frame"]);
        if (repaired_order_) {
            order.warning("a draw order moves a slot out of the list or onto another; it takes the nearest place");
        }
    }

private:
    static void warn_of_own_timing(JsonValue track) {
        if (number_of(track["offset"]) == 0 && number_of(track["scale"], 1) == 1 && !track["timelineConfig"]) return;
        track.warning(concat("the track ", quote(name_in(track["name"])),
                             " has an offset, a scale or a timelineConfig, and plays without it"),
                      Cause::left_out);
    }

    static std::uint32_t target_of(JsonValue track, const Names& names, std::string_view kind) {
        warn_of_own_timing(track);
        return find_or_warn(names, kind, name_in(track["name"]), track, "its track");
    }

    void read_bone(JsonValue track) {
        const std::uint32_t bone = target_of(track, armature_.bone_names, "bone");
        if (bone == absent) return;
        const Action defaults{.bone = bone, .slot = armature_.slot_names.find(armature_.bones[bone].name)};
        if (add_track({TrackKind::transform, bone}, track["frame"], &defaults)) return;
        add_track({TrackKind::translation, bone}, track["translateFrame"]);
        add_track({TrackKind::rotation, bone}, track["rotateFrame"]);
        add_track({TrackKind::scale, bone}, track["scaleFrame"]);
    }

    void read_slot(JsonValue track) {
        const std::uint32_t slot = target_of(track, armature_.slot_names, "slot");
        if (slot == absent) return;
        const Action defaults{.bone = armature_.slots[slot].bone, .slot = slot};
        add_track({TrackKind::display, slot}, either(track, "displayFrame", "frame"), &defaults);
        add_track({TrackKind::color, slot}, either(track, "colorFrame", "frame"));
    }

    void read_mesh(JsonValue track) {
        warn_of_own_timing(track);
        const std::uint32_t slot =
            find_or_warn(armature_.slot_names, "slot", name_in(track["slot"]), track, "its track");
        if (slot == absent) return;
        const std::string name = name_in(track["name"]);
        const std::uint32_t mesh = reader_.find_mesh(name_in(track["skin"], "default"), name, slot);
        if (mesh == absent) {
            track.warning(concat("there is no mesh ", quote(name), ", so its track is left out"), Cause::left_out);
        } else {
            add_track({TrackKind::deform, slot, mesh}, track["frame"]);
        }
    }

    /// False if the list is empty. The keys' actions are read if there are `defaults` for them.
    bool add_track(Track track, JsonValue list, const Action* defaults = nullptr) {
        const std::vector<JsonValue> keys = objects_in(list);
        std::vector<std::int64_t> starts;
        std::int64_t frame = 0;
        for (const JsonValue key : keys) {
            starts.push_back(frame);
            frame += std::max(whole_of(key["duration"], 1), 1);
        }
        const bool tweens = track.kind != TrackKind::display && track.kind != TrackKind::order;
        for (std::size_t i = 0; i < keys.size() && starts[i] <= clip_.frames && reader_.take_bytes(sizeof(Key)); ++i) {
            Key key{.frame = starts[i]};
            read_values(keys[i], track, key);
            if (i > 0) unwind(keys[i - 1], track, key);
            const std::int64_t span = span_of(starts, i, clip_.frames);
            const bool has_length = i + 1 == keys.size() || whole_of(keys[i].quiet()["duration"], 1) > 0;
            if (tweens && span > 0 && has_length) read_easing(keys[i], span, key);
            if (!reader_.take_bytes((key.values.size() + key.points.size()) * sizeof(double))) break;
            if (defaults != nullptr)
                add_actions(keys[i], {.bone = defaults->bone, .slot = defaults->slot, .frame = key.frame});
            track.keys.push_back(std::move(key));
        }
        clip_.tracks.push_back(std::move(track));
        return !keys.empty();
    }

    void read_values(JsonValue from, const Track& track, Key& key) {
        std::vector<double>& values = key.values;
        switch (track.kind) {
            case TrackKind::translation: values = {number_of(from["x"]), number_of(from["y"])}; break;
            case TrackKind::rotation: values = {number_of(from["rotate"]), number_of(from["skew"])}; break;
            case TrackKind::scale: values = {number_of(from["x"], 1), number_of(from["y"], 1)}; break;
            case TrackKind::transform: values = transform_values(from["transform"]); break;
            case TrackKind::color: values = color_values(either(from, "value", "color")); break;
            case TrackKind::ik:
                values = {number_of(from["weight"], 1), flag_of(from["bendPositive"], true) ? 1.0 : 0.0};
                break;
            case TrackKind::display: values = {1.0 * whole_of(either(from, "value", "displayIndex"))}; break;
            case TrackKind::deform: read_deform(from, armature_.meshes[track.mesh], key); break;
            case TrackKind::order: values = read_order(from["zOrder"].items()); break;
        }
    }

    static void unwind(JsonValue before, const Track& track, Key& key) {
        if (track.kind != TrackKind::rotation && track.kind != TrackKind::transform) return;
        const bool is_alone = track.kind == TrackKind::rotation;
        const std::size_t at = is_alone ? 0 : 2;
        const int turns = whole_of(before[is_alone ? "clockwise" : "tweenRotate"]);
        key.values[at] = unwound(key.values[at], track.keys.back().values[at], turns);
    }

    /// The list is pairs of a slot and how far it moves.
    std::vector<double> read_order(const std::vector<JsonValue>& pairs) {
        if (pairs.empty()) return {};
        const auto count = static_cast<int>(armature_.slots.size());
        std::vector<double> order(armature_.slots.size(), -1);
        std::vector<bool> moved(order.size());
        for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) {
            const int slot = whole_of(pairs[i]);
            const int wanted = slot + whole_of(pairs[i + 1]);
            if (slot < 0 || slot >= count || moved[static_cast<std::size_t>(slot)]) {
                repaired_order_ = true;
                continue;
            }
            const std::size_t place = free_place(order, static_cast<std::size_t>(std::clamp(wanted, 0, count - 1)));
            order[place] = slot;
            moved[static_cast<std::size_t>(slot)] = true;
            if (std::cmp_equal(place, wanted)) continue;
            repaired_order_ = true;
            if (!reader_.take_bytes(order.size())) return {};  // The search may have passed every place.
        }
        std::size_t place = 0;
        for (std::size_t slot = 0; slot < order.size(); ++slot) {
            if (!moved[slot]) order[place = free_place(order, place)] = static_cast<double>(slot);
        }
        return order;
    }

    void add_actions(JsonValue key, Action defaults) {
        using enum ActionKind;
        static constexpr std::array<std::pair<std::string_view, ActionKind>, 5> members{
            {{"event", event}, {"sound", sound}, {"action", play}, {"events", event}, {"actions", play}}};
        for (const auto& [member, kind] : members) {
            defaults.kind = kind;
            for (Action& action : read_actions(armature_, key[member], defaults)) {
                if (reader_.take_bytes(sizeof(Action))) clip_.actions.push_back(std::move(action));
            }
        }
    }

    const ArmatureReader& reader_;
    const Armature& armature_;
    FileClip& clip_;
    bool repaired_order_ = false;
};

}  // namespace

void read_json_tracks(const ArmatureReader& reader, JsonValue animation, FileClip& clip) {
    JsonTrackReader{reader, clip}.read(animation);
}

}  // namespace kineo::detail::dragonbones
