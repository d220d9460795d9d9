#pragma once

#include <cstddef>
#include <functional>

namespace kineo {

/// Runs kineo's work on the caller's threads. It must call `job` once with each number below `count`, in any order and
/// on any threads, and return when all are done. An empty one means the calling thread alone; the result is the same.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& job)>;

}  // namespace kineo
