kineo_test(world
  SOURCES agreement_test.cpp world_test.cpp ../support/allocations.cpp
  LIBRARIES kineo::runtime hwy::hwy rapidcheck)
target_sources(world_tests PRIVATE tweens_test.cpp)
target_sources(world_tests PRIVATE hierarchy_test.cpp)
