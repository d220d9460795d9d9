find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(pugixml 1.11 CONFIG REQUIRED)
find_package(utf8cpp MODULE REQUIRED)
find_package(ZLIB REQUIRED)

kineo_test(formats
  SOURCES
  achx_playing_test.cpp achx_test.cpp achx_writing_test.cpp animate_effects_test.cpp animate_test.cpp
  aseprite_test.cpp bank_test.cpp graph_test.cpp sheets_test.cpp webgal_test.cpp
  real_sheets_test.cpp benchmark_inputs_test.cpp
  ../../bench/loading/chains_file.cpp ../../bench/loading/rig_export.cpp
  LIBRARIES kineo::formats kineo::raster nlohmann_json::nlohmann_json pugixml::pugixml utf8::cpp rapidcheck ZLIB::ZLIB)
