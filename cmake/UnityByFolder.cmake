# Compiles each folder of a target as one file. Headers are then parsed, and templates instantiated, once for a folder
# and not once for each file. Two files of a folder cannot use the same file-local name.

function(kineo_unity_by_folder directory)
  get_property(is_third_party DIRECTORY ${directory} PROPERTY KINEO_THIRD_PARTY)
  if(is_third_party)
    return()
  endif()
  get_directory_property(subdirectories DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    kineo_unity_by_folder(${subdirectory})
  endforeach()

  # A Highway kernel includes itself once for each vector target, and windows.h has macros such as `near`.
  set(alone HWY_TARGET_INCLUDE)
  if(WIN32)
    string(APPEND alone "|<windows.h>")
  endif()

  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  list(FILTER targets EXCLUDE REGEX "^(header_check$|kineo_third_party_)")
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL UTILITY)
      continue()
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # A local variable would count as shadowing a name in another file. scripts/check-sources keeps this warning.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-shadow>)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${directory} NORMALIZE)
      file(STRINGS ${source} is_alone REGEX ${alone})
      if(NOT is_alone)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        # clang's analyser looks into included source files only under this name.
        set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP UnifiedSource_${folder})
      endif()
    endforeach()
  endforeach()
endfunction()
