#pragma once

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/image.hpp"
#include "kineo/model/time.hpp"

namespace kineo::detail {

/// The output of a `MovieWriter`, for one format. It gets only valid frames, at least one, and nothing after an error.
class MovieSink {
public:
    virtual ~MovieSink() = default;

    virtual Result<void> add(const Image& frame, Flicks duration) = 0;
    virtual Result<void> finish() = 0;
};

}  // namespace kineo::detail
