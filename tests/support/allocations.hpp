#pragma once

#include <cstddef>

namespace kineo::test {

/// How many times this thread has called `new`. A test program that asks needs allocations.cpp among its sources.
[[nodiscard]] std::size_t allocations();
/// The bytes that this thread has taken with `new`, less those that it has given back.
[[nodiscard]] std::ptrdiff_t bytes_in_use();

}  // namespace kineo::test
