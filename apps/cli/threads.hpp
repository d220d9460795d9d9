#pragma once

#include <cstddef>
#include <functional>

namespace kineo::cli {

/// A `ParallelFor`.
void on_all_cores(std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace kineo::cli
