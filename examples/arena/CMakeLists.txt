add_library(arena STATIC game.cpp)
kineo_compile_options(arena)
kineo_warnings(arena)
target_link_libraries(arena PUBLIC kineo::kineo)
set(art ${CMAKE_CURRENT_SOURCE_DIR}/art)

if(sdl_version STREQUAL 2)
  kineo_program(example-arena main.cpp)
  target_link_libraries(example-arena PRIVATE arena kineo::sdl)
  add_test(NAME example.arena COMMAND example-arena ${art} 2)
  set_tests_properties(example.arena PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software")
endif()

kineo_program(arena-movie movie.cpp)
target_link_libraries(arena-movie PRIVATE arena)
add_test(NAME example.arena-movie COMMAND arena-movie ${art} arena.gif 60 66)

find_package(GTest REQUIRED)
find_package(ZLIB REQUIRED)
kineo_test(arena LIBRARIES arena ZLIB::ZLIB)
target_compile_definitions(arena_tests PRIVATE KINEO_SOURCE="${PROJECT_SOURCE_DIR}")

# The art is drawn with the samples' tools.
set(tools ${PROJECT_SOURCE_DIR}/samples/generator)
kineo_program(arena-make-art ${tools}/pixel_art.cpp ${tools}/sdf.cpp)
kineo_add_folders(arena-make-art generator)
target_include_directories(arena-make-art PRIVATE ${tools})
target_link_libraries(arena-make-art PRIVATE kineo::kineo)
