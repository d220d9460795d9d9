kineo_library(raster
  box_blur.cpp canvas.cpp compositor.cpp cpu_texture.cpp filters.cpp render_budget.cpp picture.cpp plane_kernels.cpp
  quad_batch.cpp quad_setup.cpp renderer.cpp span_kernel.cpp
  effects/color.cpp effects/convolution.cpp effects/godray.cpp effects/patterns.cpp effects/pipeline.cpp
  effects/sampling.cpp effects/spread.cpp effects/warps.cpp)
target_link_libraries(kineo_raster PUBLIC kineo::runtime kineo::image PRIVATE hwy::hwy)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Loops that clamp or take roots vectorise only without errno and floating-point traps. No result changes.
  target_compile_options(kineo_raster PRIVATE -fno-math-errno -fno-trapping-math)
endif()
