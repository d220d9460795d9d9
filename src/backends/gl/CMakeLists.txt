kineo_library(gl
  api.cpp compositor.cpp device.cpp effects.cpp filters.cpp pictures.cpp program.cpp quads.cpp renderer.cpp state.cpp
  target.cpp textures.cpp)
target_link_libraries(kineo_gl PUBLIC kineo::raster)
