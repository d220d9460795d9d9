#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "convert/features.hpp"
#include "formats/common/flipbook.hpp"

namespace kineo::writing {

/// A conversion, and what its output gave when it was loaded again.
struct RoundTrip {
    const Asset& source;
    const Flipbook& written;  ///< Says which clips and frames correspond, and which pixels each frame should show.
    const Asset& read_back;
    float scale = 1;
    Features supported{};
};

/// One message for each kind of data that the output lost, with the names affected. `format` is the writer's title.
[[nodiscard]] std::vector<std::string> losses_of(const RoundTrip& trip, std::string_view format);

}  // namespace kineo::writing
