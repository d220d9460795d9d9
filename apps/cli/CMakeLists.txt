find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(utf8cpp MODULE REQUIRED)

kineo_program(kineo-cli
  artwork.cpp check.cpp convert.cpp dump.cpp info.cpp interruption.cpp json.cpp json_output.cpp
  layout.cpp main.cpp overlay.cpp plot.cpp render.cpp render_options.cpp subjects.cpp
  table.cpp threads.cpp tween.cpp view.cpp)
set_target_properties(kineo-cli PROPERTIES OUTPUT_NAME kineo)
target_compile_definitions(kineo-cli PRIVATE KINEO_VERSION="${PROJECT_VERSION}")
target_link_libraries(kineo-cli PRIVATE kineo_app_common nlohmann_json::nlohmann_json TBB::tbb utf8::cpp)
