find_package(ZLIB REQUIRED)

kineo_test(io LIBRARIES kineo::image ZLIB::ZLIB)
