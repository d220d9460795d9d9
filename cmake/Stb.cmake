# kineo_link_stb(TARGET parts...) gives a target stb_PART.h and its code, for each part. Debian has stb as a library;
# elsewhere it is only headers, and the target compiles them.
function(kineo_link_stb target)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(kineo_stb QUIET IMPORTED_TARGET stb)
  if(kineo_stb_LIBRARIES)
    target_link_libraries(${target} PRIVATE PkgConfig::kineo_stb)
    return()
  endif()

  find_path(Stb_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
  target_include_directories(${target} SYSTEM PRIVATE ${Stb_INCLUDE_DIR})
  foreach(part IN LISTS ARGN)
    # A file each, so that the linker leaves out one that the game has compiled too.
    set(source ${CMAKE_CURRENT_BINARY_DIR}/stb_${part}/implementation.cpp)
    string(TOUPPER ${part} macro)
    file(CONFIGURE OUTPUT ${source} CONTENT "#define STB_${macro}_IMPLEMENTATION\n#include <stb_${part}.h>\n")
    target_sources(${target} PRIVATE ${source})
  endforeach()
endfunction()
