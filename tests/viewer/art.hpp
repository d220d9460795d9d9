#pragma once

#include <fmt/format.h>

#include <initializer_list>
#include <string>

#include "kineo/image/image_file.hpp"
#include "support/scratch_folder.hpp"

// Files for the viewer to open, whose frames are told apart by colour.
namespace kineo::test {

inline constexpr Color red{255, 0, 0};
inline constexpr Color green{0, 255, 0};
inline constexpr Color blue{0, 0, 255};
inline constexpr Color yellow{255, 255, 0};

/// A PNG with a row of cells, 16 pixels square.
inline std::string strip_of(std::initializer_list<Color> colors) {
    Image image{{16 * static_cast<int>(colors.size()), 16}};
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) image.at(x, y) = colors.begin()[x / 16];
    }
    return *encode_png(image);
}

/// A chain that shows these cells of `strip.png`.
inline std::string chain(std::string_view name, std::initializer_list<int> cells, double seconds_each = 0.1) {
    std::string frames;
    for (const int cell : cells) {
        frames += fmt::format(R"({}{{"textureName": "strip.png", "frameLength": {}, "leftCoordinate": {},
                                     "rightCoordinate": {}, "topCoordinate": 0, "bottomCoordinate": 16}})",
                              frames.empty() ? "" : ",", seconds_each, 16 * cell, 16 * cell + 16);
    }
    return fmt::format(R"({{"name": "{}", "frames": [{}]}})", name, frames);
}

inline std::string achj(std::initializer_list<std::string> chains) {
    std::string list;
    for (const std::string& text : chains) list += fmt::format("{}{}", list.empty() ? "" : ",", text);
    return fmt::format(R"({{"fileRelativeTextures": true, "coordinateType": "Pixel", "animationChains": [{}]}})", list);
}

/// `sledge.json`: a skeleton of one bone, which slides 60 pixels in a second, or hovers 40 up.
inline void write_sledge(const ScratchFolder& folder) {
    folder.write("strip.png", strip_of({red, green}));
    folder.write("sledge.atlas", "strip.png\nsize: 32, 16\npma: false\n"
                                 "body\nbounds: 0, 0, 16, 16\nflag\nbounds: 16, 0, 16, 16\n");
    folder.write("sledge.json", R"({"skeleton": {"spine": "4.2.00"},
        "bones": [{"name": "root", "length": 12}],
        "slots": [{"name": "body", "bone": "root", "attachment": "body"},
                  {"name": "flag", "bone": "root", "attachment": "flag"},
                  {"name": "box", "bone": "root", "attachment": "Hull"},
                  {"name": "hook", "bone": "root", "attachment": "hook"}],
        "skins": [{"name": "default", "attachments": {
                      "box": {"Hull": {"type": "boundingbox", "vertexCount": 3, "vertices": [-8, -8, 8, -8, 0, 8]}},
                      "hook": {"hook": {"type": "point", "x": 14, "y": -6}}}},
                  {"name": "red", "attachments": {"body": {"body": {"width": 16, "height": 16}}}},
                  {"name": "flag", "attachments": {"flag": {"flag": {"x": 16, "width": 16, "height": 16}}}}],
        "animations": {
            "slide": {"bones": {"root": {"translate": [{"x": 0}, {"time": 1, "x": 60}]}}},
            "hover": {"bones": {"root": {"translate": [{"y": 40}, {"time": 1, "y": 40}]}}}}})");
}

}  // namespace kineo::test
