find_package(simdjson CONFIG REQUIRED)

target_sources(kineo-bench PRIVATE achx_load.cpp chains_file.cpp rig_export.cpp rig_load.cpp
  skeleton_export.cpp skeleton_load.cpp)
target_link_libraries(kineo-bench PRIVATE kineo::formats pugixml::pugixml simdjson::simdjson)
