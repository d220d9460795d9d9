# Sets kineo_version to the MAJOR.MINOR.PATCH in include/kineo/version.hpp.

block(PROPAGATE kineo_version)
  cmake_path(SET header NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../include/kineo/version.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)

  set(numbers)
  foreach(part MAJOR MINOR PATCH)
    if(NOT text MATCHES "#define KINEO_VERSION_${part} ([0-9]+)")
      message(FATAL_ERROR "${header} does not define KINEO_VERSION_${part} as a number")
    endif()
    list(APPEND numbers ${CMAKE_MATCH_1})
  endforeach()
  list(JOIN numbers . kineo_version)
endblock()
