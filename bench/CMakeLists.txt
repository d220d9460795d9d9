find_package(benchmark CONFIG REQUIRED)
find_package(simdjson 3.0 CONFIG REQUIRED)

kineo_program(kineo-bench rig_export.cpp rig_load.cpp tick.cpp tween.cpp)
target_include_directories(kineo-bench PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(kineo-bench PRIVATE kineo::formats benchmark::benchmark_main simdjson::simdjson)
