kineo_test(io SOURCES files_test.cpp LIBRARIES kineo::image)
