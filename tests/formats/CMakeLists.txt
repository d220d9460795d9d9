find_package(ZLIB REQUIRED)

kineo_test(formats
  SOURCES
  achx_playing_test.cpp achx_test.cpp achx_writing_test.cpp animate_effects_test.cpp animate_test.cpp
  aseprite_test.cpp bank_test.cpp graph_test.cpp library_test.cpp load_test.cpp sheets_test.cpp webgal_test.cpp
  LIBRARIES kineo::formats kineo::raster rapidcheck ZLIB::ZLIB)
