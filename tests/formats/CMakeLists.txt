kineo_test(formats SOURCES achx_test.cpp animate_effects_test.cpp animate_test.cpp bank_test.cpp load_test.cpp
  LIBRARIES kineo::formats)
target_sources(formats_tests PRIVATE webgal_test.cpp)
target_sources(formats_tests PRIVATE achx_playing_test.cpp)
