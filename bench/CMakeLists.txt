find_package(benchmark CONFIG REQUIRED)

kineo_program(kineo-bench)
target_include_directories(kineo-bench PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(kineo-bench PRIVATE benchmark::benchmark_main)

add_subdirectory(game)
add_subdirectory(hits)
add_subdirectory(loading)
add_subdirectory(playing)
add_subdirectory(skeleton)
if(TARGET kineo::c AND NOT KINEO_C_PACKS_ONLY)
  add_subdirectory(capi)
endif()
if(TARGET kineo::sdl) # The CPU renderer is measured against SDL's.
  add_subdirectory(raster)
endif()
