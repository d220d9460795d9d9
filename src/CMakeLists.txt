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

find_package(ZLIB REQUIRED)
kineo_library(kineo)
target_link_libraries(kineo_kineo PUBLIC kineo::runtime kineo::image kineo::formats kineo::raster PRIVATE ZLIB::ZLIB)
add_subdirectory(scene)
add_subdirectory(convert)

add_subdirectory(backends/sdl)
add_subdirectory(backends/gl)
