find_package(benchmark CONFIG REQUIRED)

kineo_program(kineo-bench)
target_include_directories(kineo-bench PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(kineo-bench PRIVATE benchmark::benchmark_main)

foreach(folder loading playing raster)
  add_subdirectory(${folder})
endforeach()
