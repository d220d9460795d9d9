#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// What a .achx or .achj file says, in its own units and with Y up. What the file leaves unset stays unset.
namespace kineo::achx {

enum class TimeUnit : std::uint8_t { undefined, second, millisecond };
enum class CoordinateType : std::uint8_t { uv, pixel };
enum class ColorOperation : std::uint8_t { multiply, add };

/// Where a record was read, in terms that only its dialect knows.
using Origin = std::ptrdiff_t;

/// Names are kept as written, known or not.
using CurveName = std::optional<std::string>;

struct ShapeBase {
    std::string name{};
    float x = 0;
    float y = 0;
    float z = 0;
    float alpha = 1;  ///< This and the next three tint the shape in an editor, from 0 to 1.
    float red = 1;
    float green = 1;
    float blue = 1;
    bool skip_offset_keyframe = false;
    CurveName offset_interpolation{};
    CurveName offset_easing{};
    bool skip_size_keyframe = false;  ///< A polygon's size is its points.
    CurveName size_interpolation{};
    CurveName size_easing{};
};

struct Rectangle : ShapeBase {
    float half_width = 16;
    float half_height = 16;
};

struct Circle : ShapeBase {
    float radius = 16;
};

struct Vertex {
    float x = 0;
    float y = 0;
};

struct Polygon : ShapeBase {
    float rotation = 0;  ///< Radians, anticlockwise.
    std::vector<Vertex> points{};
};

struct Shapes {
    std::vector<Rectangle> rectangles{};
    std::vector<Circle> circles{};
    std::vector<Polygon> polygons{};
};

struct Event {
    std::string name{};
    std::optional<std::string> data{};
};

struct Frame {
    std::string texture{};
    float length = 0;
    float left = 0;
    float right = 1;
    float top = 0;
    float bottom = 1;
    float relative_x = 0;
    float relative_y = 0;
    bool flip_horizontal = false;
    bool flip_vertical = false;
    bool flip_diagonal = false;
    std::optional<int> red{};
    std::optional<int> green{};
    std::optional<int> blue{};
    std::optional<int> alpha{};
    std::optional<ColorOperation> color_operation{};
    bool skip_offset_keyframe = false;
    bool skip_color_keyframe = false;
    CurveName offset_interpolation{};
    CurveName offset_easing{};
    CurveName color_interpolation{};
    CurveName color_easing{};
    std::optional<Shapes> shapes{};
    std::vector<Event> events{};
    Origin origin = 0;
};

struct Chain {
    std::string name{};
    std::string parent_file{};  ///< A GIF that old editors took the frames from.
    bool locked = false;
    bool loop = true;
    bool ping_pong = false;
    bool reverse = false;
    std::vector<Frame> frames{};
    Origin origin = 0;
};

struct Document {
    bool file_relative_textures = true;
    TimeUnit time_unit = TimeUnit::undefined;
    CoordinateType coordinate_type = CoordinateType::uv;
    std::vector<Chain> chains{};
    std::optional<std::string> project_file{};
};

}  // namespace kineo::achx
