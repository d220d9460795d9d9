find_package(benchmark CONFIG REQUIRED)

kineo_program(kineo-bench tick.cpp)
target_link_libraries(kineo-bench PRIVATE kineo::runtime benchmark::benchmark_main)
