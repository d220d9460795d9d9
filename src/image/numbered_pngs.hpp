#pragma once

#include <memory>
#include <string_view>

#include "kineo/image/movie.hpp"

namespace kineo::detail {

/// One file for every frame, whatever its duration, named as `MovieFormat::pngs` says.
[[nodiscard]] std::unique_ptr<MovieWriter> numbered_pngs(std::string_view pattern);

}  // namespace kineo::detail
