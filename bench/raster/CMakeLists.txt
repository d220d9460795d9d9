find_package(SDL2 CONFIG QUIET)
if(NOT SDL2_FOUND)
  message(WARNING "The raster benchmarks are left out: SDL2, one of their peers, was not found")
  return()
endif()
find_package(PkgConfig REQUIRED)
kineo_require(TBB)
pkg_check_modules(pixman REQUIRED IMPORTED_TARGET pixman-1)

# Apart, so that a test can compare what they draw.
add_library(raster_painters STATIC painters.cpp)
kineo_compile_options(raster_painters)
kineo_warnings(raster_painters)
target_include_directories(raster_painters PUBLIC .)
target_link_libraries(raster_painters PUBLIC kineo::raster PRIVATE PkgConfig::pixman SDL2::SDL2)

target_sources(kineo-bench PRIVATE raster.cpp)
target_link_libraries(kineo-bench PRIVATE raster_painters TBB::tbb)

get_target_property(sdl_version kineo_sdl KINEO_SDL_VERSION)
if(sdl_version STREQUAL 2)
  target_sources(kineo-bench PRIVATE sdl_flash.cpp)
  target_link_libraries(kineo-bench PRIVATE kineo::sdl)
endif()
