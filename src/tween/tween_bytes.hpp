#pragma once

#include "kineo/tween/tween.hpp"
#include "model/saved_bytes.hpp"

// A tween's keys, as part of a saved state. Its `key_times` are left out, since playing does not need them.
namespace kineo::detail {

void put_tween_keys(ByteWriter& out, const Tween& tween);
/// An empty handle if the bytes are damaged.
[[nodiscard]] Tween get_tween_keys(ByteReader& in);

}  // namespace kineo::detail
