kineo_library(raster canvas.cpp compositor.cpp filters.cpp quad_setup.cpp renderer.cpp span_kernel.cpp)
target_link_libraries(kineo_raster PUBLIC kineo::runtime kineo::image PRIVATE hwy::hwy)
