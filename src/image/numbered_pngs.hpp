#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "image/movie_sink.hpp"
#include "kineo/io/files.hpp"

namespace kineo::detail {

/// As `MovieFormat::pngs` says.
[[nodiscard]] std::string numbered_path(std::string_view pattern, std::size_t frame);

/// One file for every frame, whatever its duration.
[[nodiscard]] std::unique_ptr<MovieSink> numbered_pngs(std::string_view pattern, Replace replace);

}  // namespace kineo::detail
