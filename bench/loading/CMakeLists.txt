find_package(simdjson CONFIG REQUIRED)

target_sources(kineo-bench PRIVATE rig_export.cpp rig_load.cpp)
target_link_libraries(kineo-bench PRIVATE kineo::formats simdjson::simdjson)
