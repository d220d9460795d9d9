find_package(Fontconfig REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(SDL2 CONFIG REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(fribidi REQUIRED IMPORTED_TARGET fribidi)

find_package(imgui CONFIG QUIET)
if(NOT imgui_FOUND)
  # Debian's is a static library, whose pkg-config file does not say what its backends need.
  find_package(Freetype REQUIRED)
  pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
  target_link_libraries(PkgConfig::imgui INTERFACE Freetype::Freetype SDL2::SDL2 ${CMAKE_DL_LIBS})
  add_library(imgui::imgui ALIAS PkgConfig::imgui)
endif()

# The viewer's state and logic, with no window.
add_library(kineo_viewer_model STATIC)
kineo_add_folders(kineo_viewer_model model)
kineo_compile_options(kineo_viewer_model)
kineo_warnings(kineo_viewer_model)
target_include_directories(kineo_viewer_model PUBLIC .)
target_link_libraries(kineo_viewer_model
  PUBLIC kineo_app_common
  PRIVATE Fontconfig::Fontconfig PkgConfig::fribidi Threads::Threads utf8::cpp)

kineo_command_line_source(main.cpp)
kineo_program(kineo-view main.cpp)
kineo_add_folders(kineo-view ui)
target_link_libraries(kineo-view PRIVATE kineo_viewer_model kineo::gl imgui::imgui SDL2::SDL2 utf8::cpp)
