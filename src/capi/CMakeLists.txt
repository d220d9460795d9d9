# kineo::c is always shared, and holds the C++ libraries that it uses. Each folder needs the one that it is named for.
block()
  set(parts runtime image formats raster)
  if(KINEO_C_PACKS_ONLY)
    set(parts runtime)
  endif()
  set(BUILD_SHARED_LIBS ON)
  kineo_library(c ${parts})
  list(TRANSFORM parts REPLACE ".+" "$<BUILD_INTERFACE:kineo::\\0>")
  target_link_libraries(kineo_c PRIVATE ${parts})
endblock()

# Its users need no C++ compiler. Its structs can grow, so only a major release changes its soname.
target_compile_features(kineo_c PRIVATE cxx_std_20)
set_target_properties(kineo_c PROPERTIES
  INTERFACE_COMPILE_FEATURES "" SOVERSION ${PROJECT_VERSION_MAJOR} DEFINE_SYMBOL KINEO_BUILDING_C
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON WINDOWS_EXPORT_ALL_SYMBOLS OFF)

if(WIN32)
  set_target_properties(kineo_c PROPERTIES PREFIX "") # kineo_c.dll from every compiler, as P/Invoke looks for it.
elseif(APPLE)
  target_link_options(kineo_c PRIVATE "LINKER:-exported_symbol,_kineo_*")
else()
  target_link_options(kineo_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  set_target_properties(kineo_c PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

# kineo_c_program(TARGET sources...) defines a C99 program that uses kineo::c.
function(kineo_c_program target)
  kineo_program(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE kineo::c)
  # Only the C++ driver links the sanitizers' support for C++.
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
endfunction()
