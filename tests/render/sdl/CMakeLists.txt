# As they are, the tests use SDL's software renderer and need no display.
kineo_test(sdl LIBRARIES kineo::sdl kineo::formats)
target_compile_definitions(sdl_tests PRIVATE KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")

# Then all run again on OpenGL, under one X server, which would refuse a test while it reset itself after the last.
add_test(NAME Sdl.OnOpenGL
  COMMAND xvfb-run --auto-servernum "--server-args=-noreset -screen 0 640x480x24" $<TARGET_FILE:sdl_tests>)
# Mesa's own leaks are not ours to fix; the software run still looks for ours.
set_tests_properties(Sdl.OnOpenGL PROPERTIES RESOURCE_LOCK xvfb
  ENVIRONMENT "KINEO_SDL_DRIVER=opengl;ASAN_OPTIONS=detect_leaks=0")
