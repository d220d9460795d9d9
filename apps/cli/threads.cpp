#include "threads.hpp"

#include <oneapi/tbb/parallel_for.h>

namespace kineo::cli {

void on_all_cores(std::size_t count, const std::function<void(std::size_t)>& job) {
    tbb::parallel_for(std::size_t{0}, count, job, tbb::simple_partitioner{});
}

}  // namespace kineo::cli
