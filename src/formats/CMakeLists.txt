find_package(nlohmann_json 3.11 CONFIG REQUIRED)
find_package(pugixml 1.11 CONFIG REQUIRED)
find_package(utf8cpp CONFIG REQUIRED)

kineo_library(formats
  file_finder.cpp input.cpp json_document.cpp json_value.cpp load.cpp paths.cpp strings.cpp textures.cpp xml.cpp
  achx/clips.cpp achx/json_dialect.cpp achx/xml_dialect.cpp
  bank/bank.cpp bank/clips.cpp bank/one_grid.cpp bank/sheet_list.cpp
  picture/picture.cpp)
target_link_libraries(kineo_formats
  PUBLIC kineo::runtime kineo::image
  PRIVATE nlohmann_json::nlohmann_json pugixml::pugixml utf8::cpp)
