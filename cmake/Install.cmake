# The rules for `cmake --install`. Each install component is named for the Debian package that it becomes.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(kineo_generated ${PROJECT_BINARY_DIR}/package)
set(kineo_cmake_dir ${CMAKE_INSTALL_LIBDIR}/cmake/kineo)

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
    elseif(NOT DEFINED ${key}_PACKAGE)
      message(FATAL_ERROR "${library} links ${link}, which needs an entry in cmake/Dependencies.cmake")
    elseif(NOT BUILD_SHARED_LIBS OR link IN_LIST public)
      list(APPEND needed ${link})
    endif()
  endforeach()
  set(${out} ${needed} PARENT_SCOPE)
endfunction()

# Sets KEY_CODE to the CMake code that defines a third-party target for a user of the installed libraries. One that
# kineo built is installed too, with its licence, and the user then needs no package for it.
function(kineo_install_dependency package)
  set(target ${kineo_target_of_${package}})
  string(MAKE_C_IDENTIFIER ${target} key)
  get_property(built GLOBAL PROPERTY ${key}_BUILT)
  get_property(licences GLOBAL PROPERTY ${key}_LICENCES)
  if(built AND NOT package MATCHES "^(GTest|rapidcheck)$")
    install(FILES ${licences} DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/kineo/${package} COMPONENT kineo)
  endif()

  if(built AND ${key}_DEBIAN AND NOT BUILD_SHARED_LIBS)
    set(file ${CMAKE_STATIC_LIBRARY_PREFIX}kineo_${package}${CMAKE_STATIC_LIBRARY_SUFFIX})
    install(FILES $<TARGET_FILE:${built}> TYPE LIB RENAME ${file} COMPONENT libkineo-dev)
    set(libs kineo_${package})
    set(code kineo_import_library ${target} ${file})
    foreach(used IN LISTS ${key}_USES)
      list(APPEND code ${kineo_target_of_${used}})
    endforeach()
    if(WIN32)
      list(APPEND libs ${${key}_WINDOWS_LIBS})
      list(APPEND code ${${key}_WINDOWS_LIBS})
    endif()
    list(TRANSFORM libs PREPEND -l OUTPUT_VARIABLE ${key}_LIBS)
    unset(${key}_PKG_CONFIG)
    unset(${key}_DEBIAN)
  elseif(target MATCHES "^PkgConfig::(.+)")
    set(code kineo_find_modules ${CMAKE_MATCH_1} ${${key}_PKG_CONFIG})
  else()
    set(code find_package ${package} ${${key}_FIND} QUIET)
  endif()
  list(POP_FRONT code command)
  list(JOIN code " " arguments)
  set(${key}_CODE "${command}(${arguments})")
  return(PROPAGATE ${key}_CODE ${key}_LIBS ${key}_PKG_CONFIG ${key}_DEBIAN)
endfunction()

# Lets an installed target in `folder` find the shared libraries after the install prefix is moved.
function(kineo_relative_rpath target folder)
  if(BUILD_SHARED_LIBS)
    set(origin $ORIGIN)
    if(APPLE)
      set(origin @loader_path)
    endif()
    cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_LIBDIR BASE_DIRECTORY ${folder} OUTPUT_VARIABLE libraries)
    set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH ${origin}/${libraries})
  endif()
endfunction()

function(kineo_install_licence package)
  install(FILES ${PROJECT_SOURCE_DIR}/LICENSE
    DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/${package} RENAME copyright COMPONENT ${package})
endfunction()

function(kineo_install_program target package)
  kineo_relative_rpath(${target} ${CMAKE_INSTALL_FULL_BINDIR})
  install(TARGETS ${target} COMPONENT ${package})
  kineo_install_licence(${package})
endfunction()

# The file that kineo-config.cmake includes for one component.
function(kineo_install_component_file name links)
  set(finding)
  foreach(link IN LISTS links)
    string(MAKE_C_IDENTIFIER ${link} key)
    set(find "${${key}_CODE}")
    if(link MATCHES "^kineo::(.+)")
      set(find "include(\${CMAKE_CURRENT_LIST_DIR}/component-${CMAKE_MATCH_1}.cmake)")
    endif()
    string(APPEND finding "if(NOT TARGET ${link})\n  ${find}\nendif()\n")
  endforeach()
  list(JOIN links " " links)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/component.cmake.in ${kineo_generated}/component-${name}.cmake @ONLY)
  install(FILES ${kineo_generated}/component-${name}.cmake DESTINATION ${kineo_cmake_dir} COMPONENT libkineo-dev)
endfunction()

# Only one kind of library is installed, so a static one's needs are plain `Requires`, and work without --static.
function(kineo_install_pkg_config name links)
  set(requires)
  set(libs -lkineo_${name})
  foreach(link IN LISTS links)
    string(MAKE_C_IDENTIFIER ${link} key)
    if(link MATCHES "^kineo::(.+)")
      list(PREPEND requires kineo-${CMAKE_MATCH_1})
    endif()
    list(APPEND requires ${${key}_PKG_CONFIG})
    list(APPEND libs ${${key}_LIBS})
  endforeach()
  list(JOIN requires " " requires)
  list(JOIN libs " " libs)
  get_property(cflags TARGET kineo_${name} PROPERTY INTERFACE_COMPILE_DEFINITIONS)
  list(TRANSFORM cflags PREPEND " -D")
  list(JOIN cflags "" cflags)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
    OUTPUT_VARIABLE to_headers)

  string(REPLACE kineo-kineo kineo module kineo-${name})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/kineo.pc.in ${kineo_generated}/${module}.pc @ONLY)
  install(FILES ${kineo_generated}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT libkineo-dev)
endfunction()

foreach(package IN LISTS kineo_packages)
  kineo_install_dependency(${package})
endforeach()

foreach(name IN LISTS kineo_components)
  if(NOT TARGET kineo_${name})
    continue()
  endif()
  kineo_relative_rpath(kineo_${name} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(package libkineo${kineo_abi})
  if(name STREQUAL c)
    set(package libkineo-c${PROJECT_VERSION_MAJOR})
    kineo_install_licence(${package})
  endif()
  install(TARGETS kineo_${name} EXPORT kineo-${name}
    ARCHIVE COMPONENT libkineo-dev
    LIBRARY COMPONENT ${package} NAMELINK_COMPONENT libkineo-dev
    RUNTIME COMPONENT ${package}
    INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT kineo-${name}
    NAMESPACE kineo:: FILE targets-${name}.cmake DESTINATION ${kineo_cmake_dir} COMPONENT libkineo-dev)

  kineo_installed_links(kineo_${name} links)
  kineo_install_component_file(${name} "${links}")
  kineo_install_pkg_config(${name} "${links}")
endforeach()

set(kineo_default_components ${kineo_components})
list(REMOVE_ITEM kineo_default_components ${kineo_backends})
list(JOIN kineo_components ", " kineo_component_names)
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_BINDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/kineo
  OUTPUT_VARIABLE kineo_to_programs)
configure_file(${CMAKE_CURRENT_LIST_DIR}/kineo-config.cmake.in ${kineo_generated}/kineo-config.cmake @ONLY)
# A program that asks for 0.1 builds against any later 0.x.
write_basic_package_version_file(${kineo_generated}/kineo-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${kineo_generated}/kineo-config.cmake ${kineo_generated}/kineo-config-version.cmake
  ${CMAKE_CURRENT_LIST_DIR}/kineo-pack.cmake
  DESTINATION ${kineo_cmake_dir} COMPONENT libkineo-dev)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/kineo TYPE INCLUDE COMPONENT libkineo-dev)
install(FILES ${PROJECT_SOURCE_DIR}/docs/reference/sidecar.schema.json
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/kineo COMPONENT libkineo-dev)
kineo_install_licence(libkineo-dev)
if(BUILD_SHARED_LIBS)
  kineo_install_licence(libkineo${kineo_abi})
endif()

if(TARGET kineo-cli)
  kineo_install_program(kineo-cli kineo)
endif()
if(TARGET kineo-view)
  kineo_install_program(kineo-view kineo-view)
endif()
