kineo_test(formats
  SOURCES ../../bench/loading/chains_file.cpp ../../bench/loading/rig_export.cpp ../../bench/loading/skeleton_export.cpp
  LIBRARIES kineo::formats kineo::raster nlohmann_json::nlohmann_json pugixml::pugixml utf8::cpp rapidcheck ZLIB::ZLIB)
target_compile_definitions(formats_tests PRIVATE KINEO_SOURCE="${PROJECT_SOURCE_DIR}")
