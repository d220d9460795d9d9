kineo_test(raster SOURCES renderer_test.cpp LIBRARIES kineo::raster hwy::hwy)
target_sources(raster_tests PRIVATE effects_test.cpp)
