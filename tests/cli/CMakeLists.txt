kineo_test(cli SOURCES shell.cpp LIBRARIES kineo_app_common nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE
  KINEO_COMMAND="$<TARGET_FILE:kineo-cli>" KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
add_dependencies(cli_tests kineo-cli)
add_subdirectory(paths)
