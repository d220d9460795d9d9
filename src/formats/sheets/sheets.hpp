#pragma once

#include "formats/common/format.hpp"

// Files that describe a packed picture: Aseprite's and TexturePacker's JSON, and Sparrow's XML.
namespace kineo::sheets {

[[nodiscard]] bool claims_json(detail::Input& input);
void read_json(detail::Reading& reading);

[[nodiscard]] bool claims_sparrow(detail::Input& input);
void read_sparrow(detail::Reading& reading);

}  // namespace kineo::sheets
