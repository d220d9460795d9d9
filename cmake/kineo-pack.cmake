# kineo_pack(TARGET OUTPUT game.kineo INPUTS paths... [ROOT folder] [OPTIONS arguments...])
#
# Adds TARGET, which runs `kineo pack` whenever a file of the inputs is changed, added or removed. OUTPUT starts at the
# current binary folder, and the other paths at the current source folder.

cmake_policy(VERSION 3.10...3.25)

function(kineo_find_command result)
  if(TARGET kineo-cli AND NOT KINEO_EXECUTABLE AND NOT CMAKE_CROSSCOMPILING)
    set(${result} kineo-cli PARENT_SCOPE)
    return()
  endif()
  if(NOT CMAKE_CROSSCOMPILING)
    get_property(installed GLOBAL PROPERTY kineo_installed_programs)
    find_program(KINEO_EXECUTABLE kineo PATHS ${installed} NO_DEFAULT_PATH)
  endif()
  find_program(KINEO_EXECUTABLE kineo DOC "The kineo command that kineo_pack runs" NO_CMAKE_FIND_ROOT_PATH)
  if(NOT KINEO_EXECUTABLE)
    message(FATAL_ERROR "kineo_pack needs the kineo command. Install it, or set KINEO_EXECUTABLE to its path; "
      "or, if kineo is a subproject, set KINEO_BUILD_APPS to ON before adding it.")
  endif()
  set(${result} ${KINEO_EXECUTABLE} PARENT_SCOPE)
endfunction()

function(kineo_pack target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT;ROOT" "INPUTS;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_OUTPUT OR NOT DEFINED arg_INPUTS)
    message(FATAL_ERROR "Usage: kineo_pack(TARGET OUTPUT game.kineo INPUTS paths... [ROOT folder] [OPTIONS arguments...])")
  endif()
  kineo_find_command(command)

  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} NORMALIZE OUTPUT_VARIABLE output)
  set(arguments)
  foreach(input IN LISTS arg_INPUTS)
    cmake_path(ABSOLUTE_PATH input NORMALIZE)
    list(APPEND arguments ${input})
  endforeach()
  if(DEFINED arg_ROOT)
    cmake_path(ABSOLUTE_PATH arg_ROOT NORMALIZE)
    list(APPEND arguments --root ${arg_ROOT})
  endif()
  # Joined to its option, a pattern names no file, so the shell leaves it alone.
  string(REGEX REPLACE "(^|;)(--group|--nearest|--linear);" "\\1\\2=" options "${arg_OPTIONS}")

  # Only Ninja remembers that it has run a command whose output did not change.
  set(touch)
  if(NOT CMAKE_GENERATOR MATCHES Ninja)
    set(touch COMMAND ${CMAKE_COMMAND} -E touch_nocreate ${output})
  endif()
  set(depfile ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.kineo.d)
  add_custom_command(OUTPUT ${output}
    COMMAND ${command} pack ${arguments} -o ${output} --depfile ${depfile} ${options}
    ${touch}
    DEPENDS ${command}
    DEPFILE ${depfile}
    COMMENT "Packing ${arg_OUTPUT}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS ${output})
endfunction()
