#include <array>

#include "formats/spine/binary_keys.hpp"
#include "formats/spine/binary_reader.hpp"

namespace kineo::detail::spine::binary {
namespace {

class ClipReader {
public:
    explicit ClipReader(Reader& reader) : reader_{reader}, in_{reader.in}, clips_{reader.clips}, keys_{reader} {}

    void read_event_definition() {
        FileEvent event{reader_.name(), in_.zigzag(), in_.real(), in_.string(), in_.string()};
        read_loudness(event);
        events_.push_back(event);
    }

    void read_clip() {
        const Version version = reader_.version;
        const std::string_view name = in_.string();
        in_.enter("clip", name);
        clips_.start_clip(name, reader_.setup.place());
        if (version >= v4_0) in_.varint();  // How many timelines there are.
        reader_.list([&] { read_slot_keys(reader_.slot()); });
        reader_.list([&] { read_bone_keys(index_of(reader_.bone())); });
        reader_.list([&] { read_ik_keys(constraint(ConstraintKind::ik)); });
        reader_.list([&] { read_values(transform_mixes, constraint(ConstraintKind::transform)); });
        reader_.list([&] { read_some_of(path_timelines, constraint(ConstraintKind::path)); });
        if (version >= v4_2) reader_.list([&] { read_physics_keys(); });
        if (version >= v4_3) reader_.list([&] { read_some_of(slider_timelines, constraint(ConstraintKind::slider)); });
        reader_.list([&] { read_skin_keys(); });
        read_orders(reader_.setup.skeleton.slots.size());
        clips_.set_items(Channel::draw_order, 0);
        if (version >= v4_3) reader_.list([&] { read_folder(); });
        reader_.list([&] { read_event_key(); });
        if (version >= v4_3) reader_.skip_editor_data(4);
        clips_.finish_clip();
        in_.leave();
    }

private:
    std::uint32_t constraint(ConstraintKind kind) { return index_of(reader_.constraint(kind)); }
    std::uint32_t timeline_kind(std::size_t kinds) { return in_.checked_index(in_.byte(), kinds, "timeline type"); }

    void read_values(KeyFields fields, std::uint32_t target) {
        keys_.read_values(fields);
        clips_.set_values(fields, target);
    }

    void read_some_of(std::span<const TimelineKind> kinds, std::uint32_t target) {
        reader_.list([&] { read_values(kinds[timeline_kind(kinds.size())].fields, target); });
    }

    void read_slot_keys(SlotId slot) {
        const bool is_old = reader_.version < v4_0;
        reader_.list([&] {
            const std::uint32_t kind = timeline_kind(is_old ? 3 : 1 + color_timelines.size());
            if (kind == 0) {
                keys_.read_items([&] { return index_of(reader_.setup.placeholder(slot, in_.nullable_reference())); });
                return clips_.set_items(Channel::placeholder, index_of(slot));
            }
            const KeyFields fields = color_timelines[is_old && kind == 2 ? 2 : kind - 1].fields;
            keys_.read_colors(fields);
            clips_.set_values(fields, index_of(slot));
        });
    }

    void read_bone_keys(std::uint32_t bone) {
        static constexpr std::array old_kinds{0U, 1U, 4U, 7U};
        const std::size_t kinds = bone_timelines.size() + (reader_.version >= v4_2 ? 1 : 0);
        reader_.list([&] {
            const std::uint32_t kind =
                reader_.version < v4_0 ? old_kinds[timeline_kind(old_kinds.size())] : timeline_kind(kinds);
            if (kind < bone_timelines.size()) return read_values(bone_timelines[kind].fields, bone);
            keys_.read_items([&] { return index_of(reader_.inherit()); });
            clips_.set_items(Channel::inherit, bone);
        });
    }

    void read_ik_keys(std::uint32_t target) {
        keys_.read_ik();
        clips_.set_values(ik_fields, target);
    }

    void read_physics_keys() {
        constexpr std::uint32_t unused_kind = 3;
        constexpr std::uint32_t reset_kind = 8;
        const std::uint32_t index_and_one = in_.varint();
        const bool is_global = index_and_one == 0;
        const ConstraintId id =
            is_global ? ConstraintId::none : reader_.constraint_at(index_and_one - 1, ConstraintKind::physics);
        const std::span own{&id, 1};
        reader_.list([&] {
            const std::uint32_t kind = timeline_kind(reset_kind + 1);
            if (kind == unused_kind) return in_.fail("there is no timeline type number 3");
            if (kind == reset_kind) {
                keys_.read_items([] { return 0U; });
                return clips_.set_resets(is_global ? reader_.setup.constraints(ConstraintKind::physics) : own);
            }
            const std::size_t position = kind < unused_kind ? kind : kind - 1;
            const KeyFields fields = physics_timelines[position].fields;
            keys_.read_values(fields);
            clips_.set_values(fields.front(), is_global ? reader_.setup.global_physics(position) : own);
        });
    }

    void read_skin_keys() {
        const AttachmentSetId skin{in_.index(reader_.setup.skeleton.sets.size(), "skin")};
        reader_.list([&] {
            const SlotId slot = reader_.slot();
            reader_.list([&] { read_attachment_keys(skin, slot); });
        });
    }

    void read_attachment_keys(AttachmentSetId skin, SlotId slot) {
        const std::string_view key = in_.reference();
        const bool is_deform = reader_.version < v4_1 || timeline_kind(2) == 0;
        if (is_deform) {
            keys_.read_deforms();
        } else {
            keys_.read_items([&] {
                const std::uint32_t index_and_mode = in_.big_endian(4);
                const SequenceMode mode =
                    reader_.mode(index_and_mode & 15, "sequence mode", SequenceMode::ping_pong_reverse);
                return clips_.add_sequence({mode, index_and_mode >> 4, in_.real()});
            });
        }
        const AttachmentId attachment = reader_.skins.find(skin, slot, key);
        if (attachment == AttachmentId::none) {
            return in_.warn(concat("there is no attachment ", quote(key), ", so its timeline is skipped"));
        }
        if (is_deform) return clips_.set_values(deform_fields, index_of(attachment));
        clips_.set_items(Channel::sequence, index_of(attachment));
    }

    void read_orders(std::size_t slots) {
        keys_.read_items([&] {
            std::vector<SlotMove> moves(in_.count(2));
            for (SlotMove& move : moves) {
                move.from = in_.index(slots, "slot");
                move.to = move.from + in_.varint();  // A negative offset wraps round.
            }
            return clips_.add_order(moves);
        });
    }

    void read_folder() {
        std::vector<SlotId> slots(in_.count());
        for (SlotId& slot : slots) slot = reader_.slot();
        read_orders(slots.size());
        clips_.set_items(Channel::folder_order, clips_.add_folder(slots));
    }

    void read_event_key() {
        const float time = in_.real();
        const std::uint32_t index = in_.index(events_.size(), "event");
        if (in_.failed()) return;
        FileEvent event = events_[index];
        event.integer = in_.zigzag();
        event.real = in_.real();
        if (reader_.version >= v4_2 || in_.boolean()) event.text = in_.nullable_string().value_or(event.text);
        read_loudness(event);
        clips_.add_event(time, event);
    }

    void read_loudness(FileEvent& event) {
        if (event.audio.empty()) return;
        event.volume = in_.real();
        event.balance = in_.real();
    }

    Reader& reader_;
    ByteCursor& in_;
    ClipBuilder& clips_;
    KeyReader keys_;
    std::vector<FileEvent> events_;
};

}  // namespace

void read_clips(Reader& reader) {
    ClipReader clips{reader};
    reader.list([&] { clips.read_event_definition(); });
    reader.list([&] { clips.read_clip(); });
}

}  // namespace kineo::detail::spine::binary
