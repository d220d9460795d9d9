# Defines utf8::cpp. The library's own CMake package is missing from some distributions, and names its target
# differently from one version to the next.

find_path(utf8cpp_INCLUDE_DIR NAMES utf8/checked.h PATH_SUFFIXES utf8cpp)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(utf8cpp REQUIRED_VARS utf8cpp_INCLUDE_DIR)

if(utf8cpp_FOUND AND NOT TARGET utf8::cpp)
  add_library(utf8::cpp INTERFACE IMPORTED)
  target_include_directories(utf8::cpp INTERFACE ${utf8cpp_INCLUDE_DIR})
endif()
