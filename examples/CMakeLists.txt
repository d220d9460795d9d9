# Each example takes the samples' folder as its argument, and exits with 1 if its own result is wrong.
foreach(example character own_renderer panel rollback)
  kineo_program(example-${example} ${example}.cpp)
  target_link_libraries(example-${example} PRIVATE kineo::kineo)
  add_test(NAME example.${example} COMMAND example-${example} ${PROJECT_SOURCE_DIR}/samples)
endforeach()

# These need SDL2.
if(TARGET kineo::sdl)
  get_target_property(sdl_version kineo_sdl KINEO_SDL_VERSION)
endif()
if(sdl_version STREQUAL 2)
  kineo_program(example-crowd crowd.cpp)
  target_link_libraries(example-crowd PRIVATE kineo::kineo kineo::sdl)
  add_test(NAME example.crowd COMMAND example-crowd ${PROJECT_SOURCE_DIR}/samples $<IF:$<CONFIG:Debug>,3000,100000> 2)
  set_tests_properties(example.crowd PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software")

  kineo_program(example-skeleton skeleton.cpp)
  target_link_libraries(example-skeleton PRIVATE kineo::kineo kineo::sdl)
  add_test(NAME example.skeleton COMMAND example-skeleton ${PROJECT_SOURCE_DIR}/samples --test)
  set_tests_properties(example.skeleton PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software")

  # This is a project of its own. An empty package file makes its find_package(kineo) use the targets of this build.
  # tests/docs runs its code.
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/kineo-config.cmake)
  add_subdirectory(first_program)
  kineo_warnings(first-program)

  # This is a project of its own too, which scripts/test-package builds.
  if(TARGET c-tests)
    find_package(SDL2 CONFIG REQUIRED)
    kineo_c_program(example-c-sdl c_sdl/main.c)
    target_link_libraries(example-c-sdl PRIVATE SDL2::SDL2)
    add_test(NAME example.c_sdl COMMAND example-c-sdl ${PROJECT_SOURCE_DIR}/samples --test c_sdl.png)
    set_tests_properties(example.c_sdl PROPERTIES ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software")
  endif()
endif()

if(TARGET gl_tests)
  find_package(SDL2 CONFIG REQUIRED)
  find_package(OpenGL REQUIRED)
  kineo_program(example-opengl opengl.cpp)
  target_link_libraries(example-opengl PRIVATE kineo::kineo kineo::gl SDL2::SDL2 OpenGL::GL)
  add_test(NAME example.opengl
    COMMAND xvfb-run --auto-servernum $<TARGET_FILE:example-opengl> ${PROJECT_SOURCE_DIR}/samples 0.1)
  set_tests_properties(example.opengl PROPERTIES
    RESOURCE_LOCK xvfb
    ENVIRONMENT "SDL_VIDEODRIVER=x11;ASAN_OPTIONS=detect_leaks=0")
endif()

# scripts/test-bindings installs SFML.
find_package(SFML 2.5 QUIET COMPONENTS graphics)
if(SFML_FOUND)
  kineo_program(example-sfml sfml.cpp)
  target_link_libraries(example-sfml PRIVATE kineo::kineo sfml-graphics)
  add_test(NAME example.sfml
    COMMAND xvfb-run --auto-servernum $<TARGET_FILE:example-sfml> ${PROJECT_SOURCE_DIR}/samples --test sfml.png)
  set_tests_properties(example.sfml PROPERTIES RESOURCE_LOCK xvfb ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endif()

add_subdirectory(arena)
