#pragma once

#include "formats/common/format.hpp"

namespace kineo::bank {

using detail::JsonValue;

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
