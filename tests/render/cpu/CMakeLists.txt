find_package(Threads REQUIRED)

kineo_test(raster
  EXCEPT peers_test.cpp
  SOURCES ../../support/allocations.cpp
  LIBRARIES kineo::raster kineo::formats hwy::hwy Threads::Threads)
target_compile_definitions(raster_tests PRIVATE KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
if(TARGET raster_painters)
  target_sources(raster_tests PRIVATE peers_test.cpp)
  target_link_libraries(raster_tests PRIVATE raster_painters)
endif()
