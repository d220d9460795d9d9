kineo_test(viewer EXCEPT window_test.cpp LIBRARIES kineo_viewer_model)
target_compile_definitions(viewer_tests PRIVATE KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")

if(KINEO_BUILD_APPS)
  target_sources(viewer_tests PRIVATE window_test.cpp)
  target_compile_definitions(viewer_tests PRIVATE KINEO_COMMAND="$<TARGET_FILE:kineo-cli>")
  add_dependencies(viewer_tests kineo-cli kineo-view)
endif()
