find_package(GIF REQUIRED)
find_package(Stb MODULE REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libwebp libwebpdemux)

kineo_test(image SOURCES playback.cpp stb.cpp LIBRARIES kineo::image GIF::GIF ZLIB::ZLIB PkgConfig::codecs Stb::Stb)
