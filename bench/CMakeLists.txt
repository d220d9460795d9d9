find_package(benchmark CONFIG REQUIRED)

kineo_program(kineo-bench tick.cpp)
target_link_libraries(kineo-bench PRIVATE kineo::runtime benchmark::benchmark_main)

find_package(simdjson 3.0 CONFIG REQUIRED)
target_sources(kineo-bench PRIVATE rig_export.cpp rig_load.cpp)
target_include_directories(kineo-bench PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(kineo-bench PRIVATE kineo::formats simdjson::simdjson)
target_sources(kineo-bench PRIVATE tween.cpp)
