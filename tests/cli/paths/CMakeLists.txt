# A program of its own, which `scripts/test-windows --short` builds without the command's other tests.
kineo_test(paths SOURCES ../shell.cpp LIBRARIES kineo_app_common)
target_compile_definitions(paths_tests PRIVATE
  KINEO_COMMAND="$<TARGET_FILE:kineo-cli>" KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
add_dependencies(paths_tests kineo-cli)
