#include <algorithm>
#include <cstdlib>
#include <optional>

#include "formats/dragonbones/armature_reader.hpp"
#include "formats/dragonbones/easing.hpp"
#include "formats/dragonbones/values.hpp"
#include "model/sort.hpp"

namespace kineo::detail::dragonbones {
namespace {

std::optional<TrackKind> track_kind(std::string_view owner, int type) {
    using enum TrackKind;
    if (owner == "bone" && type >= 10 && type <= 13) {
        return std::array{transform, translation, rotation, scale}[static_cast<std::size_t>(type - 10)];
    }
    if (owner == "slot" && type >= 20 && type <= 22) {
        return std::array{display, color, deform}[static_cast<std::size_t>(type - 20)];
    }
    return owner == "constraint" && type == 30 ? std::optional{ik} : std::nullopt;
}

bool is_every_slot(std::vector<double> order, std::size_t slots) {
    sort_range(order);
    return order.size() == slots && order.back() + 1 == static_cast<double>(slots) &&
           std::ranges::adjacent_find(order) == order.end();
}

/// A track's record has its scale and offset in hundredths, its number of keys, the start of a deform's record, the
/// start of its values, and then the start of each key's record. That begins with the key's frame.
class BinaryTrackReader {
public:
    BinaryTrackReader(const ArmatureReader& reader, JsonValue animation, FileClip& clip)
        : reader_{reader}, armature_{reader.armature}, body_{*reader.file.body}, animation_{animation}, clip_{clip} {
        std::vector<JsonValue> bases = animation["offset"].items();
        bases.resize(3);
        first_int_ = position_of(bases[0]);
        first_float_ = position_of(bases[1]);
        first_key_ = position_of(bases[2]);
        body_.read_for(animation);
    }

    void read(const std::vector<Action>& actions) {
        if (const JsonValue at = animation_["action"]; whole_of(at, -1) >= 0) add_actions(position_of(at), actions);
        read_tracks("bone", armature_.bone_names);
        read_tracks("slot", armature_.slot_names);
        read_tracks("constraint", armature_.ik_names);
        if (const JsonValue at = animation_["zOrder"]; whole_of(at, -1) >= 0) {
            add_track({TrackKind::order}, position_of(at));
        }
    }

private:
    using Array = BinaryBody::Array;

    void read_tracks(std::string_view owner, const Names& names) {
        for (const JsonValue entry : animation_[owner].members()) {
            const std::uint32_t target = find_or_warn(names, owner, entry.key(), entry, "its track");
            const std::vector<JsonValue> pairs = entry.items();
            for (std::size_t i = 0; target != absent && i + 1 < pairs.size(); i += 2) {
                const std::size_t record = position_of(pairs[i + 1]);
                const std::optional<TrackKind> kind = track_kind(owner, whole_of(pairs[i]));
                if (!kind) {
                    entry.warning(concat("a track of type ", whole_of(pairs[i]), " is not supported"), Cause::left_out);
                    continue;
                }
                add_track({*kind, target}, record);
                if (body_.ok() &&
                    (body_.count(Array::tracks, record) != 100 || body_.count(Array::tracks, record + 1) != 0)) {
                    entry.warning(
                        concat("the track ", quote(entry.key()), " has an offset or a scale, and plays without it"),
                        Cause::left_out);
                }
            }
        }
    }

    /// Fills `key_records_` and `starts_`.
    void find_keys(std::size_t record) {
        key_records_.clear();
        starts_.clear();
        const std::size_t count = body_.count(Array::tracks, record + 2);
        for (std::size_t i = 0; i < count && body_.ok() && reader_.take_bytes(sizeof(Key)); ++i) {
            key_records_.push_back(first_key_ + body_.count(Array::tracks, record + 5 + i));
            starts_.push_back(static_cast<std::int64_t>(body_.count(Array::keys, key_records_.back())));
        }
    }

    /// The numbers that follow a count in a key's record.
    std::vector<double> list_in(std::size_t key) {
        std::vector<double> list;
        const std::size_t count = body_.count(Array::keys, key + 1);
        if (!reader_.take_bytes(count * sizeof(double))) return list;
        for (std::size_t i = 0; i < count; ++i)
            list.push_back(static_cast<double>(body_.count(Array::keys, key + 2 + i)));
        return list;
    }

    void add_actions(std::size_t record, const std::vector<Action>& actions) {
        find_keys(record);
        for (std::size_t i = 0; i < starts_.size(); ++i) {
            for (const double number : list_in(key_records_[i])) {
                const auto index = static_cast<std::size_t>(number);
                if (index >= actions.size()) return animation_.error(concat("the armature has no action ", index));
                const Action& action = actions[index];
                if (!reader_.take_bytes(sizeof action + action.name.size() + action.data.size())) return;
                clip_.actions.emplace_back(action).frame = starts_[i];
            }
        }
    }

    void add_track(Track track, std::size_t record) {
        if (track.kind == TrackKind::deform && !find_mesh(track, record)) return;
        find_keys(record);
        const bool tweens = track.kind != TrackKind::display && track.kind != TrackKind::order;
        for (std::size_t i = 0; i < starts_.size() && starts_[i] <= clip_.frames; ++i) {
            Key key{.frame = starts_[i], .values = values_of(track.kind, record, i)};
            const std::int64_t span = span_of(starts_, i, clip_.frames);
            if (tweens && span > 0) read_easing(key_records_[i], span, key);
            if (!body_.ok() || !reader_.take_bytes((key.values.size() + key.points.size()) * sizeof(double))) return;
            track.keys.push_back(std::move(key));
        }
        clip_.tracks.push_back(std::move(track));
    }

    std::vector<double> values_of(TrackKind kind, std::size_t record, std::size_t key) {
        const std::size_t first = body_.count(Array::tracks, record + 4);
        std::vector<double> values;
        switch (kind) {
            case TrackKind::translation:
            case TrackKind::scale: add_floats(values, first + 2 * key, 2); break;
            case TrackKind::rotation:
                add_floats(values, first + 2 * key, 2);
                for (double& angle : values) angle /= radians_per_degree;
                break;
            case TrackKind::transform:
                add_floats(values, first + 6 * key, 6);
                for (double& angle : std::span{values}.subspan(2, 2)) angle /= radians_per_degree;
                break;
            case TrackKind::color: return color_at(body_.count(Array::key_ints, first_int_ + first + key));
            case TrackKind::ik:
                return {body_.integer(Array::key_ints, first_int_ + first + 2 * key + 1) / 100.0,
                        body_.integer(Array::key_ints, first_int_ + first + 2 * key) > 0 ? 1.0 : 0.0};
            case TrackKind::display: return {1.0 * body_.integer(Array::keys, key_records_[key] + 1)};
            case TrackKind::deform:
                add_floats(values, deform_.constants, deform_.first_varying);
                add_floats(values, first + deform_.varying * key, deform_.varying);
                add_floats(values, deform_.constants + deform_.first_varying, deform_.size - values.size());
                break;
            case TrackKind::order: return order_in(key_records_[key]);
        }
        return values;
    }

    void add_floats(std::vector<double>& values, std::size_t first, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i)
            values.push_back(body_.real(Array::key_floats, first_float_ + first + i));
    }

    std::vector<double> color_at(std::size_t first) {
        std::vector<double> values(color_keys.size());
        for (double& value : values) value = body_.integer(Array::colors, first++);
        return values;
    }

    std::vector<double> order_in(std::size_t key) {
        std::vector<double> order = list_in(key);
        if (order.empty() || is_every_slot(order, armature_.slots.size())) return order;
        animation_.warning("a draw order does not list each slot once, so the setup order is used");
        return {};
    }

    /// Fills `deform_` too.
    bool find_mesh(Track& track, std::size_t record) {
        const std::size_t at = first_int_ + body_.count(Array::tracks, record + 3);
        const auto number = [&](std::size_t i) { return body_.count(Array::key_ints, at + i); };
        const auto mesh = reader_.meshes_by_position.find(number(0));
        deform_ = {number(1), number(2), number(3), number(4)};
        if (!body_.ok()) return false;
        const std::string slot = concat("slot ", quote(armature_.slots[track.target].name));
        if (mesh == reader_.meshes_by_position.end()) {
            animation_.warning(concat(slot, ": the mesh of its track does not exist"), Cause::left_out);
            return false;
        }
        track.mesh = mesh->second;
        const std::size_t size = armature_.meshes[track.mesh].deform_size();
        if (deform_.size == size && deform_.first_varying + deform_.varying <= size) return true;
        animation_.error(concat(slot, ": its deform keys do not fit the ", size, " numbers of their mesh"));
        return false;
    }

    void read_easing(std::size_t record, std::int64_t span, Key& key) {
        const int type = body_.integer(Array::keys, record + 1);
        if (type < 1 || type > 5) return;
        key.to_next = type == 1 ? Interpolation::linear : Interpolation::polyline;
        if (type == 1) return;
        const int number = body_.integer(Array::keys, record + 2);
        if (type > 2) {
            key.points = ease_points(static_cast<EaseShape>(type - 3), number / 100.0, span);
            return;
        }
        // A negative count says that the table has its two ends too.
        const int count = std::abs(number);
        for (int i = 0; i < count; ++i) {
            const double x = number > 0 ? (i + 1.0) / (count + 1) : i / std::max(count - 1.0, 1.0);
            const int y = body_.integer(Array::keys, record + 3 + static_cast<std::size_t>(i));
            key.points.push_back({narrow(x), narrow(y / 10'000.0)});
        }
    }

    /// The keys of a deform hold only the run of numbers that varies; the others are held once.
    struct DeformRecord {
        std::size_t size = 0;
        std::size_t varying = 0;
        std::size_t first_varying = 0;
        std::size_t constants = 0;
    };

    const ArmatureReader& reader_;
    const Armature& armature_;
    BinaryBody& body_;
    JsonValue animation_;
    FileClip& clip_;
    std::size_t first_int_ = 0;
    std::size_t first_float_ = 0;
    std::size_t first_key_ = 0;

    // Of the track being read.
    std::vector<std::size_t> key_records_;
    std::vector<std::int64_t> starts_;
    DeformRecord deform_;
};

}  // namespace

void read_binary_tracks(const ArmatureReader& reader, JsonValue animation, const std::vector<Action>& actions,
                        FileClip& clip) {
    BinaryTrackReader{reader, animation, clip}.read(actions);
}

}  // namespace kineo::detail::dragonbones
