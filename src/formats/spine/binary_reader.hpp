#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "formats/spine/byte_cursor.hpp"
#include "formats/spine/clip_builder.hpp"
#include "formats/spine/setup_builder.hpp"
#include "formats/spine/skin_builder.hpp"

namespace kineo::detail::spine {

/// Whether the bytes start with a hash and a version. There is no signature.
[[nodiscard]] bool has_binary_header(std::string_view bytes);
void read_binary(ReadContext& context);

namespace binary {

/// What the parts of the binary reader share. Fields are read in the order of the statements, and of the items
/// between braces, but never as the arguments of one call.
struct Reader {
    ByteCursor& in;
    SetupBuilder setup;
    SkinBuilder skins{setup};
    ClipBuilder clips{setup};
    Version version = setup.version;
    bool has_editor_data = false;

    [[nodiscard]] BoneId bone() { return BoneId{in.index(setup.skeleton.bones.size(), "bone")}; }
    [[nodiscard]] SlotId slot() { return SlotId{in.index(setup.skeleton.slots.size(), "slot")}; }
    [[nodiscard]] std::vector<BoneId> bones();
    /// An index counts among those of one kind, or from 4.3 among all.
    [[nodiscard]] ConstraintId constraint(ConstraintKind kind) { return constraint_at(in.varint(), kind); }
    [[nodiscard]] ConstraintId constraint_at(std::uint32_t index, ConstraintKind kind);
    /// The name of a skin or an event.
    [[nodiscard]] std::string_view name() { return version >= v4_2 ? in.string() : in.reference(); }
    /// One number for each field that this version stores.
    [[nodiscard]] KeyValues values(KeyFields fields);
    void skip_editor_data(std::size_t size) { in.skip(has_editor_data ? size : 0); }

    /// The enumerator with this number. One past `last` is a warning, and gives `fallback`.
    template <class Mode>
    [[nodiscard]] Mode mode(std::uint32_t number, std::string_view noun, Mode last, Mode fallback = {}) {
        if (number <= index_of(last)) return static_cast<Mode>(number);
        in.warn(concat("unknown ", noun, " ", number, "; using the default"));
        return fallback;
    }
    [[nodiscard]] Inherit inherit() { return mode(in.byte(), "inherit mode", Inherit::no_scale_or_reflection); }

    /// Reads a count, and calls `read_item` that many times or until an error.
    template <class ReadItem>
    void list(const ReadItem& read_item) {
        for (std::uint32_t left = in.count(); left > 0 && !failed(); --left) read_item();
    }
    [[nodiscard]] bool failed() const { return setup.failed(); }
};

void read_constraints(Reader& reader);
void read_skins(Reader& reader);
/// Also the events before them.
void read_clips(Reader& reader);

}  // namespace binary
}  // namespace kineo::detail::spine
