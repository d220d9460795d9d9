kineo_require(GTest rapidcheck)
include(Snippets.cmake)
kineo_extract_snippets()

set(KINEO_PROPERTY_RUNS 400 CACHE STRING "The random cases that ctest gives each property test")
option(KINEO_CHECK_HEADERS "Compile each public header alone" ON)

# kineo_test(NAME [EXCEPT ...] [SOURCES ...] LIBRARIES ...) defines the program NAME_tests, from the folder's
# *_test.cpp files and any further SOURCES.
function(kineo_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT;SOURCES;LIBRARIES")
  set(target ${name}_tests)
  file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *_test.cpp)
  list(REMOVE_ITEM sources ${arg_EXCEPT})
  add_executable(${target} ${sources} ${arg_SOURCES})
  kineo_compile_options(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR}/tests ${PROJECT_BINARY_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Optimising the test macros takes far longer than running them.
    target_compile_options(${target} PRIVATE -O0)
  endif()
  include(GoogleTest) # Here, since it sets a variable, and examples/ calls this too.
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST
    PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=${KINEO_PROPERTY_RUNS}")
endfunction()

foreach(folder model play tween graph skeleton draw world pack io image formats load library render/cpu scene convert safety invariants)
  add_subdirectory(${folder})
endforeach()
foreach(backend IN LISTS kineo_backends)
  if(TARGET kineo::${backend})
    add_subdirectory(render/${backend})
  endif()
endforeach()

if(TARGET kineo::c AND NOT KINEO_C_PACKS_ONLY)
  add_subdirectory(capi)
endif()

# Each public header compiles alone, without warnings, exceptions or RTTI.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp)
add_library(header_check OBJECT)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT headers/${header}.cpp CONTENT "#include <${header}>\n")
  target_sources(header_check PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/headers/${header}.cpp)
endforeach()
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  target_sources(header_check PRIVATE windows_macros.cpp)
endif()
target_link_libraries(header_check PRIVATE kineo::runtime)
kineo_warnings(header_check)
set_target_properties(header_check PROPERTIES EXCLUDE_FROM_ALL $<NOT:$<BOOL:${KINEO_CHECK_HEADERS}>>)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  target_compile_options(header_check PRIVATE -fno-exceptions -fno-rtti)
endif()

if(KINEO_BUILD_APPS)
  add_subdirectory(cli)
  add_subdirectory(docs)
endif()
if(KINEO_BUILD_VIEWER)
  add_subdirectory(viewer)
endif()
