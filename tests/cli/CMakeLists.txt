find_package(nlohmann_json CONFIG REQUIRED)

kineo_test(cli LIBRARIES kineo::kineo nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE
  KINEO_COMMAND="$<TARGET_FILE:kineo-cli>" KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
add_dependencies(cli_tests kineo-cli)
