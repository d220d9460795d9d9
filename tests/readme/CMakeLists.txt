# The README's C++ is compiled as it stands there, and run.
set(readme ${PROJECT_SOURCE_DIR}/README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${readme})
file(READ ${readme} text)
if(NOT text MATCHES "```cpp\n([^`]+)```")
  message(FATAL_ERROR "${readme} has no block of C++")
endif()
set(snippet "${CMAKE_MATCH_1}")
file(CONFIGURE OUTPUT snippet.inc CONTENT "@snippet@" @ONLY)

kineo_program(readme_tests readme_test.cpp)
set_target_properties(readme_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(readme_tests PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(readme_tests PRIVATE kineo::kineo kineo::sdl)
add_test(NAME Readme.TheHeroWalks COMMAND readme_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
