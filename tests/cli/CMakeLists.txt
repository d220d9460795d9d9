find_package(nlohmann_json CONFIG REQUIRED)

if(NOT KINEO_SPINE)
  set(left_out pose_test.cpp)
endif()

kineo_test(cli EXCEPT ${left_out} LIBRARIES kineo::kineo nlohmann_json::nlohmann_json)
target_compile_definitions(cli_tests PRIVATE
  KINEO_COMMAND="$<TARGET_FILE:kineo-cli>" KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
add_dependencies(cli_tests kineo-cli)
