# Settings shared by all of kineo's targets. None of them is passed on to a project that uses kineo.

# The soname's version. It has the minor number because a minor release may change the layout of public structs.
set(kineo_abi ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# Each Highway target is one more compilation of every kernel, so only those that a benchmark shows to be faster are
# built: AVX-512, AVX2, SSE4, NEON and the fallback. HWY_AVX3-1 is every x86 target newer than plain AVX-512.
set(KINEO_DISABLED_VECTOR_TARGETS "HWY_SSSE3|(HWY_AVX3-1)|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128"
  CACHE STRING "The Highway targets to leave out, joined by |; 0 leaves out none")

# A program or a DLL then needs none of MinGW's DLLs beside it.
if(MINGW AND NOT BUILD_SHARED_LIBS)
  set(kineo_links_static ON)
endif()

function(kineo_mingw_options target)
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC does not align Windows' stack for the AVX registers that it spills there (GCC bug 54412).
    target_compile_options(${target} PRIVATE -Wa,-mbig-obj -Wa,-muse-unaligned-vector-move)
  endif()
  if(kineo_links_static)
    target_link_options(${target} PRIVATE -static)
  endif()
endfunction()

function(kineo_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  # The tests need this too, to know which targets there are to run on.
  target_compile_definitions(${target} PRIVATE "HWY_DISABLED_TARGETS=(${KINEO_DISABLED_VECTOR_TARGETS})")
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Fused multiply-add exists on some vector targets only, and would make their results differ.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
  elseif(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive- /Zc:__cplusplus /Zc:preprocessor
      /wd5030) # It ignores [[gnu::...]], and need not say so.
  endif()
  if(WIN32)
    target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
  endif()
  kineo_mingw_options(${target})
endfunction()

function(kineo_warnings target)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
  endif()
  set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${KINEO_WARNINGS_AS_ERRORS})
endfunction()

# kineo_add_folders(TARGET folders...) adds every source file in and below the folders.
function(kineo_add_folders target)
  foreach(folder IN LISTS ARGN)
    cmake_path(ABSOLUTE_PATH folder NORMALIZE)
    cmake_path(APPEND folder *.cpp OUTPUT_VARIABLE pattern)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${pattern})
    target_sources(${target} PRIVATE ${sources})
  endforeach()
endfunction()

# kineo_library(NAME folders...) defines kineo::NAME.
function(kineo_library name)
  add_library(kineo_${name})
  kineo_add_folders(kineo_${name} ${ARGN})
  add_library(kineo::${name} ALIAS kineo_${name})
  target_include_directories(kineo_${name}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(kineo_${name} PROPERTIES EXPORT_NAME ${name})
  if(BUILD_SHARED_LIBS)
    # The libraries call each other's internals, so they export everything.
    set_target_properties(kineo_${name} PROPERTIES
      VERSION ${PROJECT_VERSION} SOVERSION ${kineo_abi} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
      WINDOWS_EXPORT_ALL_SYMBOLS ON)
  endif()
  if(UNIX AND NOT APPLE AND NOT EMSCRIPTEN)
    # A static library can then go into a shared one, and its functions are still inlined into each other.
    set_target_properties(kineo_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(kineo_${name} PRIVATE -fno-semantic-interposition)
  endif()
  kineo_compile_options(kineo_${name})
  kineo_warnings(kineo_${name})
endfunction()

function(kineo_program target)
  add_executable(${target} ${ARGN})
  kineo_compile_options(${target})
  kineo_warnings(${target})
endfunction()
