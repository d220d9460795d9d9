kineo_test(draw SOURCES ../support/allocations.cpp LIBRARIES kineo::runtime)
