find_package(Threads REQUIRED)

kineo_test(world SOURCES ../support/allocations.cpp LIBRARIES kineo::runtime hwy::hwy rapidcheck Threads::Threads)
