#pragma once

#include "formats/common/format.hpp"

// Olympe's animation banks: JSON, in four dialects.
namespace kineo::bank {

[[nodiscard]] bool claims(detail::Input& input);
void read(detail::Reading& reading);

}  // namespace kineo::bank
