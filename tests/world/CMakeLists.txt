find_package(Threads REQUIRED)

kineo_test(world
  SOURCES
  agreement_test.cpp benchmarks_test.cpp drawing_test.cpp game_scenes_test.cpp graphs_test.cpp hierarchy_test.cpp
  long_steps_test.cpp snapping_test.cpp sorting_test.cpp tweens_test.cpp
  world_test.cpp ../support/allocations.cpp
  LIBRARIES kineo::runtime hwy::hwy rapidcheck Threads::Threads)
