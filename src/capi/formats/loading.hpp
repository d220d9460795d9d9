#pragma once

#include <memory>

#include "kineo/formats/load_options.hpp"
#include "kineo/kineo.h"

namespace kineo::capi {

/// `kineo_load_options`, with a share of the files that they point to.
struct LoadRequest {
    explicit LoadRequest(const kineo_load_options* theirs);

    std::shared_ptr<const Files> files;
    LoadOptions options;
};

}  // namespace kineo::capi
