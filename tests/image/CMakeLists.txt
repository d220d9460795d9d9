find_package(GIF REQUIRED)
find_package(Stb MODULE REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libwebp libwebpdemux)

kineo_test(image
  SOURCES
  movie_test.cpp pack_test.cpp image_file_test.cpp playback.cpp stb.cpp
  LIBRARIES kineo::image GIF::GIF ZLIB::ZLIB PkgConfig::codecs Stb::Stb)
