#pragma once

#include <array>

#include "formats/common/format.hpp"
#include "parse/strings.hpp"

// Olympe's animation banks: JSON, in four dialects.
namespace kineo::detail::bank {

extern const Format format;
extern const std::array<Writer, 2> writers;

/// Whether Olympe's manual allows this byte in an id.
[[nodiscard]] inline bool is_id_character(char c) {
    return is_ascii_letter(c) || is_digit(c) || c == '_' || (c & 0x80) != 0;
}

/// One grid for the bank, and an array of clips.
void read_shared_grid(JsonValue root, ReadContext& context);
/// One grid for the bank, and an object of clips that each name a sheet.
void read_keyed(JsonValue root, ReadContext& context);
/// A list of sheets, and clips with a frame rate and typed events.
void read_v1(JsonValue root, ReadContext& context);
/// A list of sheets, and sequences.
void read_v2(JsonValue root, ReadContext& context);

/// The declared id and the grids' columns, in any dialect.
[[nodiscard]] AssetFileInfo read_info(Input& input, const Asset& asset);

}  // namespace kineo::detail::bank
