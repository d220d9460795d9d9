kineo_test(io LIBRARIES kineo::image ZLIB::ZLIB)
