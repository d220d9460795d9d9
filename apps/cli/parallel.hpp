#pragma once

#include <oneapi/tbb/parallel_for.h>

#include <cstddef>
#include <functional>

namespace kineo::cli {

/// A `ParallelFor` on every core.
inline void parallel_for(std::size_t count, const std::function<void(std::size_t)>& job) {
    tbb::parallel_for(std::size_t{0}, count, job, tbb::simple_partitioner{});
}

}  // namespace kineo::cli
