kineo_test(image SOURCES playback.cpp stb.cpp LIBRARIES kineo::image GIF::GIF ZLIB::ZLIB PkgConfig::kineo_webp Stb::Stb)
