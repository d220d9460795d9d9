find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(pugixml 1.11 CONFIG REQUIRED)
find_package(simdjson CONFIG REQUIRED) # 3.0 or later. Its package would take a version to mean that minor one only.
find_package(utf8cpp MODULE REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(kineo_utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

kineo_library(formats
  assembly.cpp damage.cpp document.cpp file_finder.cpp file_watch.cpp input.cpp json_document.cpp json_value.cpp
  library.cpp library_reload.cpp library_watch.cpp load.cpp load_log.cpp path_resolver.cpp paths.cpp spelling.cpp
  strings.cpp textures.cpp xml.cpp achx/clips.cpp achx/curves.cpp achx/editing.cpp achx/json_dialect.cpp
  achx/markup.cpp achx/splicing.cpp achx/writers.cpp achx/xml_dialect.cpp animate/animate.cpp animate/atlas.cpp
  animate/clip_plan.cpp animate/effects.cpp animate/elements.cpp animate/export_reader.cpp animate/filters.cpp
  animate/flatten.cpp animate/json.cpp animate/rig.cpp animate/survey.cpp animate/timelines.cpp aseprite/aseprite.cpp
  aseprite/blend.cpp aseprite/document.cpp aseprite/flatten.cpp bank/bank.cpp bank/clips.cpp bank/heading.cpp
  bank/one_grid.cpp bank/sheet_list.cpp godot/encodings.cpp godot/frame_textures.cpp godot/godot.cpp godot/project.cpp
  godot/text.cpp graph/graph.cpp graph/parameters.cpp graph/requests.cpp picture/picture.cpp sheets/export_names.cpp
  sheets/json.cpp sheets/names.cpp sheets/sheet.cpp sheets/sparrow.cpp sheets/timeline.cpp webgal/animation.cpp
  webgal/arguments.cpp webgal/director.cpp webgal/game_folder.cpp webgal/recognition.cpp webgal/script.cpp
  webgal/state.cpp webgal/statement.cpp webgal/table.cpp webgal/webgal.cpp writing/chains_writer.cpp
  writing/features.cpp writing/fitting.cpp writing/flipbook.cpp writing/godot_writer.cpp writing/json_writers.cpp
  writing/losses.cpp writing/sparrow_writer.cpp)
target_link_libraries(kineo_formats
  PUBLIC kineo::runtime kineo::image
  PRIVATE pugixml::pugixml simdjson::simdjson PkgConfig::kineo_utf8proc ZLIB::ZLIB
  $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> $<BUILD_INTERFACE:utf8::cpp>)
