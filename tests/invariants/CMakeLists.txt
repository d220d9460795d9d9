# Plain programs that tell by their exit status. This folder is also a project of its own, so that they can be built
# for another machine, or under ThreadSanitizer, with no more of kineo than they use.
cmake_minimum_required(VERSION 3.25)
if(NOT TARGET kineo::runtime)
  project(kineo_invariants LANGUAGES CXX)
  enable_testing()
  add_subdirectory(../.. kineo)
endif()
find_package(hwy CONFIG REQUIRED)
find_package(Threads REQUIRED)

function(kineo_invariant name)
  add_executable(invariant-${name} ${name}.cpp)
  kineo_compile_options(invariant-${name})
  target_link_libraries(invariant-${name} PRIVATE ${ARGN})
  add_test(NAME invariant.${name} COMMAND invariant-${name})
endfunction()

kineo_invariant(determinism kineo::runtime hwy::hwy)
kineo_invariant(skeleton_determinism kineo::runtime hwy::hwy)
if(TARGET kineo::raster)
  kineo_invariant(threads kineo::raster Threads::Threads)
endif()
