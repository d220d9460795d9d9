kineo_require(TBB)

kineo_command_line_source(main.cpp)
kineo_program(kineo-cli)
kineo_add_folders(kineo-cli .)
set_target_properties(kineo-cli PROPERTIES OUTPUT_NAME kineo)
target_link_libraries(kineo-cli PRIVATE kineo_app_common nlohmann_json::nlohmann_json Stb::Stb TBB::tbb utf8::cpp)
