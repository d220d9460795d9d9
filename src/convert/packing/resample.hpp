#pragma once

#include "kineo/model/frame.hpp"
#include "kineo/model/image.hpp"

namespace kineo::detail {

/// The picture at another size, with its alpha stored as before. Nearest sampling makes no new colour.
[[nodiscard]] Image resampled(const Image& image, Size size, Sampling sampling, bool is_premultiplied);

}  // namespace kineo::detail
