find_package(SDL2 CONFIG QUIET)
find_package(OpenGL QUIET)
if(NOT SDL2_FOUND OR NOT TARGET OpenGL::GL)
  message(WARNING "The tests and the example of kineo::gl are left out: they need SDL2 and OpenGL")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
add_executable(gl_tests ${sources})
kineo_compile_options(gl_tests)
set_target_properties(gl_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
target_include_directories(gl_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_BINARY_DIR}/tests)
target_compile_definitions(gl_tests PRIVATE KINEO_SAMPLES="${PROJECT_SOURCE_DIR}/samples")
target_compile_options(gl_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_link_libraries(gl_tests PRIVATE kineo::gl kineo::formats SDL2::SDL2 OpenGL::GL GTest::gmock GTest::gtest_main)

# All in one process, so that one X server starts. Mesa leaks; a test counts our own OpenGL objects instead.
set(on_xvfb xvfb-run --auto-servernum "--server-args=-noreset -screen 0 1280x1024x24" $<TARGET_FILE:gl_tests>)
add_test(NAME Gl.OnMesa COMMAND ${on_xvfb})
# Newer contexts have more state to be in the way. Mesa gives a process only one version.
add_test(NAME Gl.OnMesasNewest COMMAND ${on_xvfb} --gtest_filter=GlContext.IsLeftAsItWas*)
set_tests_properties(Gl.OnMesa Gl.OnMesasNewest PROPERTIES RESOURCE_LOCK xvfb
  ENVIRONMENT "SDL_VIDEODRIVER=x11;ASAN_OPTIONS=detect_leaks=0")
set_property(TEST Gl.OnMesasNewest APPEND PROPERTY ENVIRONMENT KINEO_GL_NEWEST=1)
