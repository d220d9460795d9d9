kineo_test(play
  SOURCES exactness_test.cpp player_test.cpp ../support/allocations.cpp
  LIBRARIES kineo::runtime rapidcheck)
target_sources(play_tests PRIVATE tween_test.cpp)
target_sources(play_tests PRIVATE graph_test.cpp)
