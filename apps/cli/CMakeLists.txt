find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(utf8cpp CONFIG REQUIRED)

kineo_program(kineo-cli
  camera.cpp check.cpp console.cpp convert.cpp info.cpp interruption.cpp json_output.cpp layout.cpp main.cpp
  options.cpp overlay.cpp plot.cpp render.cpp render_options.cpp schedule.cpp source.cpp subjects.cpp table.cpp tween.cpp)
set_target_properties(kineo-cli PROPERTIES OUTPUT_NAME kineo)
target_compile_definitions(kineo-cli PRIVATE KINEO_VERSION="${PROJECT_VERSION}")
target_link_libraries(kineo-cli PRIVATE kineo::kineo CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json utf8::cpp)
