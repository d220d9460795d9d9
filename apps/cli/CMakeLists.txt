find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)

kineo_program(kineo-cli
  check.cpp console.cpp info.cpp json_output.cpp layout.cpp camera.cpp main.cpp render.cpp schedule.cpp source.cpp)
set_target_properties(kineo-cli PROPERTIES OUTPUT_NAME kineo)
target_compile_definitions(kineo-cli PRIVATE KINEO_VERSION="${PROJECT_VERSION}")
target_link_libraries(kineo-cli PRIVATE kineo::kineo CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
