# How a user of the installed libraries gets each third-party target that they link:
#   FIND        the CMake code that defines it
#   PKG_CONFIG  its pkg-config modules, or LIBS where it has none
#   DEBIAN      its development package
# A header-only library is linked as $<BUILD_INTERFACE:...>, and needs no entry.

macro(kineo_dependency target)
  string(MAKE_C_IDENTIFIER ${target} key)
  cmake_parse_arguments(${key} "" "FIND;LIBS;DEBIAN" "PKG_CONFIG" ${ARGN})
endmacro()

kineo_dependency(hwy::hwy FIND "find_package(hwy CONFIG QUIET)" PKG_CONFIG libhwy DEBIAN libhwy-dev)
kineo_dependency(GIF::GIF FIND "find_package(GIF QUIET)" LIBS -lgif DEBIAN libgif-dev)
kineo_dependency(PNG::PNG FIND "find_package(PNG QUIET)" PKG_CONFIG libpng DEBIAN libpng-dev)
kineo_dependency(ZLIB::ZLIB FIND "find_package(ZLIB QUIET)" PKG_CONFIG zlib DEBIAN zlib1g-dev)
kineo_dependency(pugixml::pugixml FIND "find_package(pugixml CONFIG QUIET)" PKG_CONFIG pugixml DEBIAN libpugixml-dev)
kineo_dependency(simdjson::simdjson FIND "find_package(simdjson CONFIG QUIET)"
  PKG_CONFIG simdjson DEBIAN libsimdjson-dev)
kineo_dependency(JPEG::JPEG FIND "find_package(JPEG QUIET)" PKG_CONFIG libjpeg DEBIAN libjpeg-dev)
kineo_dependency(PkgConfig::kineo_utf8proc FIND "kineo_find_modules(kineo_utf8proc libutf8proc)"
  PKG_CONFIG libutf8proc DEBIAN libutf8proc-dev)
kineo_dependency(PkgConfig::kineo_webp FIND "kineo_find_modules(kineo_webp libwebp libwebpdemux libwebpmux)"
  PKG_CONFIG libwebpdemux libwebpmux libwebp DEBIAN libwebp-dev)
kineo_dependency(PkgConfig::kineo_zip FIND "kineo_find_modules(kineo_zip libzip)" PKG_CONFIG libzip DEBIAN libzip-dev)
kineo_dependency(SDL2::SDL2 FIND "find_package(SDL2 CONFIG QUIET)" PKG_CONFIG sdl2 DEBIAN libsdl2-dev)
kineo_dependency(SDL3::SDL3 FIND "find_package(SDL3 CONFIG QUIET)" PKG_CONFIG sdl3 DEBIAN libsdl3-dev)

# Sets `out` to the targets that a user of the installed library must have too. The private dependencies of a
# shared library are left out, because it is already linked to them.
function(kineo_installed_links library out)
  get_property(links TARGET ${library} PROPERTY LINK_LIBRARIES)
  get_property(public TARGET ${library} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(FILTER links EXCLUDE REGEX "BUILD_INTERFACE")
  set(needed)
  foreach(link IN LISTS links)
    string(MAKE_C_IDENTIFIER ${link} key)
    if(link MATCHES "^kineo::")
      list(APPEND needed ${link})
    elseif(NOT DEFINED ${key}_FIND)
      message(FATAL_ERROR "${library} links ${link}, which needs an entry in cmake/Dependencies.cmake")
    elseif(NOT BUILD_SHARED_LIBS OR link IN_LIST public)
      list(APPEND needed ${link})
    endif()
  endforeach()
  set(${out} ${needed} PARENT_SCOPE)
endfunction()
