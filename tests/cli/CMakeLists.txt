find_package(nlohmann_json CONFIG REQUIRED)

kineo_test(cli
  SOURCES
  checking_test.cpp cli_test.cpp graphs_test.cpp keyframes_test.cpp layout_test.cpp overwriting_test.cpp safety_test.cpp
  LIBRARIES kineo::kineo nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE
  KINEO_COMMAND="$<TARGET_FILE:kineo-cli>" KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
add_dependencies(cli_tests kineo-cli)
