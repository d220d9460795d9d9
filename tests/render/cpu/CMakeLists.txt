find_package(Threads REQUIRED)

kineo_test(raster
  SOURCES
  effects_test.cpp renderer_test.cpp texture_cache_test.cpp workload_test.cpp ../../support/allocations.cpp
  LIBRARIES kineo::raster hwy::hwy Threads::Threads)
if(TARGET raster_painters)
  target_sources(raster_tests PRIVATE peers_test.cpp)
  target_link_libraries(raster_tests PRIVATE raster_painters)
endif()
