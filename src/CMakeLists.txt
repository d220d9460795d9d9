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

add_library(kineo_kineo INTERFACE)
add_library(kineo::kineo ALIAS kineo_kineo)
target_link_libraries(kineo_kineo INTERFACE kineo::runtime kineo::image kineo::formats kineo::raster)
