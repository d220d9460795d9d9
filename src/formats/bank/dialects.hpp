#pragma once

#include "formats/common/format.hpp"

namespace kineo::bank {

using detail::JsonValue;

/// One grid for the bank, and an array of clips.
void read_manual(JsonValue root, detail::Reading& reading);
/// One grid for the bank, and an object of clips that each name a sheet.
void read_keyed(JsonValue root, detail::Reading& reading);
/// A list of sheets, and clips with a frame rate and typed events.
void read_v1(JsonValue root, detail::Reading& reading);
/// A list of sheets, and sequences.
void read_v2(JsonValue root, detail::Reading& reading);

}  // namespace kineo::bank
