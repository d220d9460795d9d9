find_package(hwy CONFIG REQUIRED)

kineo_library(runtime)
target_link_libraries(kineo_runtime PRIVATE hwy::hwy)
add_subdirectory(model)
add_subdirectory(play)
add_subdirectory(draw)
add_subdirectory(world)

add_subdirectory(image)
add_subdirectory(io)
add_subdirectory(formats)
add_subdirectory(raster)
