kineo_test(load LIBRARIES kineo::formats pugixml::pugixml utf8::cpp)
target_compile_definitions(load_tests PRIVATE KINEO_SOURCE="${PROJECT_SOURCE_DIR}")

# A real locale with a decimal comma, which few machines have installed.
find_program(KINEO_LOCALEDEF localedef)
if(KINEO_LOCALEDEF AND EXISTS /usr/share/i18n/locales/de_DE AND NOT CMAKE_CROSSCOMPILING)
  if(NOT EXISTS ${CMAKE_CURRENT_BINARY_DIR}/de_DE/LC_NUMERIC)
    execute_process(COMMAND ${KINEO_LOCALEDEF} -i de_DE -f ISO-8859-15 ${CMAKE_CURRENT_BINARY_DIR}/de_DE)
  endif()
  target_compile_definitions(load_tests PRIVATE KINEO_LOCALE_FOLDER="${CMAKE_CURRENT_BINARY_DIR}")
endif()
