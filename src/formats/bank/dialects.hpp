#pragma once

#include "formats/common/format.hpp"
#include "parse/strings.hpp"

namespace kineo::bank {

using detail::JsonValue;

/// Whether the manual allows this byte in an id.
[[nodiscard]] inline bool is_id_character(char c) {
    return detail::is_ascii_letter(c) || detail::is_digit(c) || c == '_' || (c & 0x80) != 0;
}

/// One grid for the bank, and an array of clips.
void read_manual(JsonValue root, detail::ReadContext& context);
/// One grid for the bank, and an object of clips that each name a sheet.
void read_keyed(JsonValue root, detail::ReadContext& context);
/// A list of sheets, and clips with a frame rate and typed events.
void read_v1(JsonValue root, detail::ReadContext& context);
/// A list of sheets, and sequences.
void read_v2(JsonValue root, detail::ReadContext& context);

/// The declared id and the grids' columns, in any dialect.
[[nodiscard]] detail::AssetFileInfo read_info(detail::Input& input, const Asset& asset);

}  // namespace kineo::bank
