#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "kineo/io/files.hpp"
#include "kineo/kineo.h"
#include "kineo/model/image.hpp"

// What the functions that need kineo::image share.
namespace kineo::capi {

/// The disk, for a null handle.
std::shared_ptr<const Files> files_of(kineo_files files);

/// Rejects a size that is empty or over the `Limits`.
Size picture_size(std::int32_t width, std::int32_t height);
Image to_image(const kineo_color* pixels, std::int32_t width, std::int32_t height);

}  // namespace kineo::capi
