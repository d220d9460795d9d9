# Each example takes the samples' folder, checks its own outcome, and tells by its exit status.
foreach(example character own_renderer panel rollback)
  kineo_program(example-${example} ${example}.cpp)
  target_link_libraries(example-${example} PRIVATE kineo::kineo)
  add_test(NAME example.${example} COMMAND example-${example} ${PROJECT_SOURCE_DIR}/samples)
endforeach()

# These open their windows with SDL2's calls. As tests they run for a moment, with no display.
if(TARGET kineo::sdl)
  get_target_property(sdl_version kineo_sdl KINEO_SDL_VERSION)
endif()
if(sdl_version STREQUAL 2)
  set(sdl_arguments 0.1)
  set(crowd_arguments $<IF:$<CONFIG:Debug>,3000,100000> 2)
  foreach(example crowd sdl)
    kineo_program(example-${example} ${example}.cpp)
    target_link_libraries(example-${example} PRIVATE kineo::kineo kineo::sdl)
    add_test(NAME example.${example} COMMAND example-${example} ${PROJECT_SOURCE_DIR}/samples ${${example}_arguments})
    set_tests_properties(example.${example} PROPERTIES
      ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software")
  endforeach()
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
