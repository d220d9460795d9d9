kineo_test(play
  SOURCES
  exactness_test.cpp player_test.cpp ../support/allocations.cpp
  LIBRARIES kineo::runtime rapidcheck)
