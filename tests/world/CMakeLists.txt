find_package(Threads REQUIRED)

kineo_test(world SOURCES ../support/allocations.cpp LIBRARIES kineo::runtime hwy::hwy rapidcheck Threads::Threads)
target_compile_definitions(world_tests PRIVATE KINEO_SOURCE="${PROJECT_SOURCE_DIR}")
