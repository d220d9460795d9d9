#pragma once

#include <cstddef>

namespace kineo::test {

/// How many times this thread has called `new`. A test program that asks needs allocations.cpp among its sources.
[[nodiscard]] std::size_t allocations();

}  // namespace kineo::test
