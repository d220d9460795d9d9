kineo_test(raster SOURCES renderer_test.cpp LIBRARIES kineo::raster hwy::hwy)
