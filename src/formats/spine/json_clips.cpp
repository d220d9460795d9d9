#include <algorithm>

#include "formats/spine/json_keys.hpp"
#include "formats/spine/json_reader.hpp"

namespace kineo::detail::spine::json {
namespace {

FileEvent read_event(const Value& object, FileEvent event) {
    event.integer = object["int"].integer(event.integer);
    event.real = object["float"].real(event.real);
    event.text = object["string"].string(event.text);
    event.audio = object["audio"].string(event.audio);
    event.volume = object["volume"].real(event.volume);
    event.balance = object["balance"].real(event.balance);
    return event;
}

void skip_unknown(const Value& timeline) {
    timeline.warning(concat("unknown timeline ", quote(timeline.key()), " is skipped"));
}

/// The kind that a timeline's key names. If there is none: null, with a warning.
const TimelineKind* find_kind(const Value& timeline, std::span<const TimelineKind> kinds) {
    for (const TimelineKind& kind : kinds) {
        if (timeline.is(kind.name) || (!kind.old_name.empty() && timeline.is(kind.old_name))) return &kind;
    }
    skip_unknown(timeline);
    return nullptr;
}

/// Whether the id that a member's key names was found. If not, it warns.
template <class Id>
bool is_found(Id id, const Value& member, std::string_view noun) {
    if (id != Id::none) return true;
    member.warning(concat("there is no ", noun, " ", quote(member.key()), ", so its timelines are skipped"));
    return false;
}

class ClipReader {
public:
    ClipReader(Reader& reader, const Value& events)
        : reader_{reader}, setup_{reader.setup}, clips_{reader.clips}, keys_{reader} {
        for (const Value& event : events.members()) events_.emplace(event.key(), read_event(event, {event.key()}));
    }

    void read(const Value& clip) {
        reader_.parser.enter("clip", clip.key());
        clips_.start_clip(clip.key(), clip.place());
        for (const Value& group : clip.members()) read_group(group);
        clips_.finish_clip();
        reader_.parser.leave();
    }

private:
    void read_group(const Value& group) {
        if (group.is("bones")) return for_each_member(group, &ClipReader::read_bone);
        if (group.is("slots")) return for_each_member(group, &ClipReader::read_slot);
        if (group.is("ik")) return for_each_member(group, &ClipReader::read_ik_keys);
        if (group.is("transform")) return for_each_member(group, &ClipReader::read_transform_keys);
        if (group.is("path", "paths")) return for_each_member(group, &ClipReader::read_path_keys);
        if (group.is("physics")) return for_each_member(group, &ClipReader::read_physics_keys);
        if (group.is("slider")) return for_each_member(group, &ClipReader::read_slider_keys);
        if (group.is("attachments")) return read_attachment_keys(group, &ClipReader::read_attachment_timelines);
        if (group.is("deform")) return read_attachment_keys(group, &ClipReader::read_deform);
        if (group.is("drawOrder", "draworder")) return read_draw_order(group);
        if (group.is("drawOrderFolder")) return read_folders(group);
        if (group.is("events")) return read_events(group);
        if (group.kind() == JsonKind::object || group.kind() == JsonKind::array) skip_unknown(group);
    }

    void for_each_member(const Value& group, void (ClipReader::*read_member)(const Value&)) {
        for (const Value& member : group.members()) (this->*read_member)(member);
    }

    void read_values(const Value& timeline, KeyFields fields, std::uint32_t target) {
        keys_.read_values(timeline, fields);
        clips_.set_values(fields, target);
    }

    void read_one_of(std::span<const TimelineKind> kinds, const Value& timeline, std::uint32_t target) {
        if (const TimelineKind* kind = find_kind(timeline, kinds)) read_values(timeline, kind->fields, target);
    }

    void read_bone(const Value& timelines) {
        const BoneId bone = setup_.find_bone(timelines.key());
        if (!is_found(bone, timelines, "bone")) return;
        for (const Value& timeline : timelines.members()) {
            if (timeline.is("inherit")) {
                keys_.read_items(timeline, [](const Value& key) {
                    return index_of(read_mode(key["inherit"], inherit_modes, Inherit::normal));
                });
                clips_.set_items(Channel::inherit, index_of(bone));
            } else {
                read_one_of(bone_timelines, timeline, index_of(bone));
            }
        }
    }

    void read_slot(const Value& timelines) {
        const SlotId slot = setup_.find_slot(timelines.key());
        if (!is_found(slot, timelines, "slot")) return;
        for (const Value& timeline : timelines.members()) {
            if (timeline.is("attachment")) {
                keys_.read_items(timeline, [&](const Value& key) {
                    return index_of(setup_.placeholder(slot, optional_string(key["name"])));
                });
                clips_.set_items(Channel::placeholder, index_of(slot));
            } else {
                read_one_of(color_timelines, timeline, index_of(slot));
            }
        }
    }

    [[nodiscard]] std::optional<ConstraintId> constraint(ConstraintKind kind, const Value& member) const {
        const ConstraintId id = setup_.find_constraint(kind, member.key());
        return is_found(id, member, "constraint") ? std::optional{id} : std::nullopt;
    }

    void read_ik_keys(const Value& timeline) {
        if (const auto id = constraint(ConstraintKind::ik, timeline)) read_values(timeline, ik_fields, index_of(*id));
    }

    void read_transform_keys(const Value& timeline) {
        std::array fields = transform_mixes;
        fields[4].copies_previous = setup_.version < v4_3;  // mixScaleY.
        if (const auto id = constraint(ConstraintKind::transform, timeline))
            read_values(timeline, fields, index_of(*id));
    }

    void read_path_keys(const Value& timelines) {
        const std::optional<ConstraintId> id = constraint(ConstraintKind::path, timelines);
        if (!id) return;
        for (const Value& timeline : timelines.members()) read_one_of(path_timelines, timeline, index_of(*id));
    }

    void read_slider_keys(const Value& timelines) {
        const std::optional<ConstraintId> id = constraint(ConstraintKind::slider, timelines);
        if (!id) return;
        for (const Value& timeline : timelines.members()) read_one_of(slider_timelines, timeline, index_of(*id));
    }

    void read_physics_keys(const Value& timelines) {
        const bool is_global = timelines.key().empty();
        const ConstraintId id = setup_.find_constraint(ConstraintKind::physics, timelines.key());
        if (!is_global && !is_found(id, timelines, "constraint")) return;
        const std::span own{&id, 1};
        for (const Value& timeline : timelines.members()) {
            if (timeline.is("reset")) {
                keys_.read_items(timeline, [](const Value& /*key*/) { return 0U; });
                clips_.set_resets(is_global ? setup_.constraints(ConstraintKind::physics) : own);
            } else if (const TimelineKind* kind = find_kind(timeline, physics_timelines)) {
                KeyField field = kind->fields.front();
                if (field.channel == Channel::mix && setup_.version >= v4_3) field.fallback = 1;
                keys_.read_values(timeline, {&field, 1});
                const auto position = static_cast<std::size_t>(kind - physics_timelines.data());
                clips_.set_values(field, is_global ? setup_.global_physics(position) : own);
            }
        }
    }

    void read_attachment_keys(const Value& group, void (ClipReader::*read_member)(const Value&, AttachmentId)) {
        for (const Value& by_slot : group.members()) {
            const AttachmentSetId skin = reader_.skins.find_skin(by_slot.key());
            if (!is_found(skin, by_slot, "skin")) continue;
            for (const Value& by_key : by_slot.members()) {
                const SlotId slot = setup_.find_slot(by_key.key());
                if (!is_found(slot, by_key, "slot")) continue;
                for (const Value& member : by_key.members()) {
                    const AttachmentId attachment = reader_.skins.find(skin, slot, member.key());
                    if (is_found(attachment, member, "attachment")) (this->*read_member)(member, attachment);
                }
            }
        }
    }

    void read_attachment_timelines(const Value& timelines, AttachmentId attachment) {
        for (const Value& timeline : timelines.members()) {
            if (timeline.is("deform")) {
                read_deform(timeline, attachment);
            } else if (timeline.is("sequence")) {
                read_sequence(timeline, attachment);
            } else {
                skip_unknown(timeline);
            }
        }
    }

    void read_deform(const Value& timeline, AttachmentId attachment) {
        keys_.read_deforms(timeline);
        clips_.set_values(deform_fields, index_of(attachment));
    }

    void read_sequence(const Value& timeline, AttachmentId attachment) {
        static constexpr std::array<std::string_view, 7> modes{
            "hold", "once", "loop", "pingpong", "onceReverse", "loopReverse", "pingpongReverse"};
        float delay = 0;
        keys_.read_items(timeline, [&](const Value& key) {
            delay = key["delay"].real(delay);
            return clips_.add_sequence({read_mode(key["mode"], modes, SequenceMode::hold),
                                        static_cast<std::uint32_t>(key["index"].integer(0, 0)), delay});
        });
        clips_.set_items(Channel::sequence, index_of(attachment));
    }

    /// `place_of` gives the place in the setup order of the slot with a name, or `none`.
    template <class PlaceOf>
    void read_orders(const Value& timeline, const PlaceOf& place_of) {
        keys_.read_items(timeline, [&](const Value& key) {
            std::vector<SlotMove> moves;
            const Value offsets = key["offsets"];
            for (const Value& move : offsets.items()) {
                const Value name = move.require("slot");
                const auto offset = static_cast<std::uint32_t>(move["offset"].integer());
                if (const SlotId from = place_of(name.string()); from != SlotId::none) {
                    moves.push_back({index_of(from), index_of(from) + offset});
                } else {
                    name.warning(concat("there is no slot ", quote(name.string()), " to move in this draw order"));
                }
            }
            return clips_.add_order(moves);
        });
    }

    void read_draw_order(const Value& timeline) {
        read_orders(timeline, [&](std::string_view name) { return setup_.find_slot(name); });
        clips_.set_items(Channel::draw_order, 0);
    }

    void read_folders(const Value& folders) {
        for (const Value& folder : folders.items()) {
            std::vector<SlotId> slots;
            std::unordered_map<std::string_view, SlotId> places;
            const Value names = folder.require("slots");
            for (const Value& name : names.items()) {
                places.emplace(name.string(), static_cast<SlotId>(slots.size()));
                slots.push_back(setup_.find_slot(name.string()));
                if (slots.back() != SlotId::none) continue;
                name.warning(concat("there is no slot ", quote(name.string()), ", so its folder's order is skipped"));
            }
            if (std::ranges::count(slots, SlotId::none) > 0) continue;
            read_orders(folder["keys"], [&](std::string_view name) { return id_in(places, name); });
            clips_.set_items(Channel::folder_order, clips_.add_folder(slots));
        }
    }

    void read_events(const Value& timeline) {
        for (const Value& key : timeline.items()) {
            const Value name = key.require("name");
            if (const auto event = events_.find(name.string()); event != events_.end()) {
                clips_.add_event(key["time"].real(), read_event(key, event->second));
            } else {
                name.warning(concat("there is no event ", quote(name.string()), ", so its keys are skipped"));
            }
        }
    }

    Reader& reader_;
    SetupBuilder& setup_;
    ClipBuilder& clips_;
    KeyReader keys_;
    std::unordered_map<std::string_view, FileEvent> events_;
};

}  // namespace

void read_clips(const Value& root, Reader& reader) {
    ClipReader clips{reader, root["events"]};
    const Value animations = root["animations"];
    for (const Value& clip : animations.members()) clips.read(clip);
}

}  // namespace kineo::detail::spine::json
