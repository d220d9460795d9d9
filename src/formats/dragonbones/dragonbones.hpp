#pragma once

#include "formats/common/format.hpp"

namespace kineo::detail::dragonbones {

/// DragonBones and LoongBones skeletons, as JSON and as binary.
extern const Format format;

}  // namespace kineo::detail::dragonbones
