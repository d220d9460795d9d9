cmake_minimum_required(VERSION 3.25)
include(cmake/Version.cmake)
include(cmake/VcpkgFeatures.cmake)
project(kineo VERSION ${kineo_version} LANGUAGES CXX
  DESCRIPTION "Plays 2D animation from anyone's editor in anyone's game")

list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(CMakeDependentOption)
option(KINEO_COMMAND_ONLY "Leave out the SDL and OpenGL renderers, the viewer, the tests and the benchmarks" OFF)
option(KINEO_C_PACKS_ONLY "Give kineo::c only the functions that need no reader, picture library or renderer" OFF)
include(cmake/Components.cmake)

option(KINEO_SPINE "Read Spine's skeletons" ON)

set(has_kineo "kineo IN_LIST kineo_components")
cmake_dependent_option(KINEO_BUILD_APPS "Build the kineo command and the sample generator"
  ${PROJECT_IS_TOP_LEVEL} "${has_kineo}" OFF)
cmake_dependent_option(KINEO_BUILD_VIEWER "Build kineo-view"
  ${KINEO_BUILD_APPS} "${has_kineo};gl IN_LIST kineo_components" OFF)
cmake_dependent_option(KINEO_BUILD_TESTS "Build the tests and the examples"
  ${PROJECT_IS_TOP_LEVEL} "${has_kineo};KINEO_SPINE;NOT KINEO_COMMAND_ONLY" OFF)
cmake_dependent_option(KINEO_BUILD_BENCHMARKS "Build kineo-bench"
  ${PROJECT_IS_TOP_LEVEL} "${has_kineo};NOT KINEO_COMMAND_ONLY" OFF)
option(KINEO_INSTALL "Add kineo's files to what is installed" ${PROJECT_IS_TOP_LEVEL})
option(KINEO_WARNINGS_AS_ERRORS "Fail on compiler warnings outside the tests" OFF)
option(KINEO_UNITY_BY_FOLDER "Compile each folder as one file" ON)

if("image" IN_LIST kineo_components)
  enable_language(C) # For the tests of kineo::c, and the libraries of pictures if they must be built.
endif()
include(cmake/Targets.cmake)
include(cmake/Require.cmake)
include(cmake/kineo-pack.cmake)
add_subdirectory(src)

if(KINEO_BUILD_APPS OR KINEO_BUILD_VIEWER)
  add_subdirectory(apps/common)
endif()
if(KINEO_BUILD_APPS)
  add_subdirectory(apps/cli)
  add_subdirectory(samples)
endif()
if(KINEO_BUILD_VIEWER)
  add_subdirectory(apps/viewer)
endif()
if(KINEO_BUILD_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(KINEO_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
  add_subdirectory(fuzz)
endif()

if(KINEO_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Packages.cmake)
  endif()
endif()

include(cmake/UnityByFolder.cmake)
if(KINEO_UNITY_BY_FOLDER)
  kineo_unity_by_folder(${PROJECT_SOURCE_DIR})
elseif(KINEO_BUILD_TESTS)
  kineo_unity_by_folder(${PROJECT_SOURCE_DIR}/tests)
endif()
