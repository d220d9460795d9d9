kineo_test(scene EXCEPT skeleton_figures_test.cpp LIBRARIES kineo::kineo)
if(KINEO_SPINE)
  target_sources(scene_tests PRIVATE skeleton_figures_test.cpp)
endif()
