# Compiles each folder of a target as one file. Most of the time that clang and clang-tidy take goes on the standard
# headers, so this makes the checked build and the lint several times quicker. The price is that two files of a folder
# cannot use the same file-local name.

function(kineo_unity_by_folder directory)
  get_directory_property(subdirectories DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    kineo_unity_by_folder(${subdirectory})
  endforeach()

  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  list(REMOVE_ITEM targets header_check)
  foreach(target IN LISTS targets)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
    # Here a local would count as shadowing another file's names. The ordinary build looks for real shadows.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-Wno-shadow>)
    get_property(sources TARGET ${target} PROPERTY SOURCES)
    foreach(source IN LISTS sources)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${directory} NORMALIZE)
      # A Highway kernel includes itself once for each vector target.
      file(STRINGS ${source} kernel REGEX "HWY_TARGET_INCLUDE")
      if(NOT kernel)
        cmake_path(GET source PARENT_PATH folder)
        cmake_path(GET folder FILENAME folder)
        # clang's analyser looks into included source files only under this name.
        set_property(SOURCE ${source} TARGET_DIRECTORY ${target} PROPERTY UNITY_GROUP UnifiedSource_${folder})
      endif()
    endforeach()
  endforeach()
endfunction()
