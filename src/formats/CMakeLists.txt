find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(pugixml 1.11 CONFIG REQUIRED)
find_package(simdjson 3.0 CONFIG REQUIRED)
find_package(utf8cpp CONFIG REQUIRED)

kineo_library(formats
  assembly.cpp file_finder.cpp input.cpp json_document.cpp json_value.cpp load.cpp paths.cpp strings.cpp
  textures.cpp xml.cpp
  achx/clips.cpp achx/curves.cpp achx/json_dialect.cpp achx/xml_dialect.cpp
  animate/animate.cpp animate/atlas.cpp animate/clip_plan.cpp animate/effects.cpp animate/elements.cpp
  animate/export_reader.cpp animate/filters.cpp animate/flatten.cpp animate/json.cpp animate/rig.cpp animate/survey.cpp
  animate/timelines.cpp
  bank/bank.cpp bank/clips.cpp bank/one_grid.cpp bank/sheet_list.cpp
  picture/picture.cpp)
target_link_libraries(kineo_formats
  PUBLIC kineo::runtime kineo::image
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml simdjson::simdjson utf8::cpp)
target_sources(kineo_formats PRIVATE
  document.cpp webgal/animation.cpp webgal/arguments.cpp webgal/director.cpp webgal/game_folder.cpp
  webgal/recognition.cpp webgal/script.cpp webgal/spelling.cpp webgal/state.cpp webgal/statement.cpp webgal/table.cpp
  webgal/webgal.cpp)
target_sources(kineo_formats PRIVATE achx/editing.cpp achx/markup.cpp achx/splicing.cpp achx/writers.cpp)
find_package(ZLIB REQUIRED)
target_sources(kineo_formats PRIVATE
  aseprite/aseprite.cpp aseprite/blend.cpp aseprite/document.cpp aseprite/flatten.cpp godot/godot.cpp godot/text.cpp
  sheets/json.cpp sheets/names.cpp sheets/sheet.cpp sheets/sparrow.cpp sheets/timeline.cpp)
target_link_libraries(kineo_formats PRIVATE ZLIB::ZLIB)
target_sources(kineo_formats PRIVATE
  library.cpp library_reload.cpp library_watch.cpp load_log.cpp bank/heading.cpp
  graph/graph.cpp graph/parameters.cpp graph/requests.cpp)
target_sources(kineo_formats PRIVATE
  writing/chains_writer.cpp writing/features.cpp writing/fitting.cpp writing/flipbook.cpp writing/godot_writer.cpp
  writing/json_writers.cpp writing/sparrow_writer.cpp)
