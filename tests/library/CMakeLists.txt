kineo_test(library SOURCES library_test.cpp LIBRARIES kineo::formats kineo::raster)
