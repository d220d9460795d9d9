#pragma once

#include "formats/animate/json.hpp"
#include "formats/common/format.hpp"

namespace kineo::animate {

/// Reads every spritemap beside the input into the builder's textures, regions and named regions. Of two sprites with
/// one name, only the first is kept.
void read_atlas(detail::ReadContext& context, Parser& parser);

}  // namespace kineo::animate
