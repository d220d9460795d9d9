kineo_test(raster
  SOURCES
  effects_test.cpp renderer_test.cpp
  LIBRARIES kineo::raster hwy::hwy)
