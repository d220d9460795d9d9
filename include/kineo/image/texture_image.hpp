#pragma once

#include "kineo/io/files.hpp"
#include "kineo/model/frame.hpp"

namespace kineo {

/// A texture's picture with straight alpha, whether it has its own pixels, embedded bytes or a file, and whether or not
/// it is premultiplied there.
[[nodiscard]] Result<Image> load_texture(const Texture& texture, const Files& files = disk(),
                                         const Limits& limits = {});

}  // namespace kineo
