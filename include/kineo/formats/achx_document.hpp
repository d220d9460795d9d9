#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/formats/load_options.hpp"

// FlatRedBall's animation chains as an editable document. It holds the file's own values, in its units and with Y up; a
// field that the file omits stays unset. To only play a file, use `kineo::load`.
namespace kineo::achx {

/// The two file syntaxes, which hold the same fields.
enum class Dialect : std::uint8_t {
    xml,   ///< .achx
    json,  ///< .achj
};

/// `undefined` means seconds.
enum class TimeUnit : std::uint8_t { undefined, second, millisecond };
/// `uv` is a fraction of the texture's size.
enum class CoordinateType : std::uint8_t { uv, pixel };
/// How a frame's colour is applied to its texture.
enum class ColorOperation : std::uint8_t { multiply, add };

/// Opaque: where a record was in its file, so that it keeps its original text when moved or copied. Ignored in
/// comparisons.
struct Origin {
    std::size_t file = 0;
    std::ptrdiff_t node = 0;

    bool operator==(const Origin& /*other*/) const { return true; }
};

/// Opaque: the file that a document was loaded from. Shared between copies, and ignored in comparisons.
struct Source {
    struct File;
    std::shared_ptr<const File> file{};

    /// None if the document was made in code.
    [[nodiscard]] std::optional<Dialect> dialect() const;
    bool operator==(const Source& /*other*/) const { return true; }
};

/// An interpolation such as `Cubic`, or an easing: `In`, `Out` or `InOut`. Kept as written, known or not.
using CurveName = std::optional<std::string>;

/// A collision shape, relative to the clip's origin. The frame's offset and flips do not move it.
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
    Origin origin{};

    bool operator==(const ShapeBase&) const = default;
};

/// An axis-aligned rectangle centred on `x` and `y`.
struct Rectangle : ShapeBase {
    float half_width = 16;
    float half_height = 16;

    bool operator==(const Rectangle&) const = default;
};

/// A circle centred on `x` and `y`.
struct Circle : ShapeBase {
    float radius = 16;

    bool operator==(const Circle&) const = default;
};

/// One point of a polygon.
struct Vertex {
    float x = 0;
    float y = 0;

    bool operator==(const Vertex&) const = default;
};

/// A polygon, rotated about `x` and `y`.
struct Polygon : ShapeBase {
    float rotation = 0;            ///< Radians, anticlockwise.
    std::vector<Vertex> points{};  ///< Relative to `x` and `y`.

    bool operator==(const Polygon&) const = default;
};

/// A frame's collision shapes.
struct Shapes {
    std::vector<Rectangle> rectangles{};
    std::vector<Circle> circles{};
    std::vector<Polygon> polygons{};

    bool operator==(const Shapes&) const = default;
};

/// An event that fires when its frame starts.
struct Event {
    std::string name{};
    std::optional<std::string> data{};
    Origin origin{};

    bool operator==(const Event&) const = default;
};

/// One frame of a chain.
struct Frame {
    std::string texture{};  ///< The path as written. Empty: the frame shows nothing.
    float length = 0;       ///< In the document's `time_unit`.
    float left = 0;         ///< The four edges are measured from the texture's top-left, in `coordinate_type`.
    float right = 1;
    float top = 0;
    float bottom = 1;
    float relative_x = 0;  ///< The position of the centre, always in pixels.
    float relative_y = 0;
    bool flip_horizontal = false;
    bool flip_vertical = false;
    bool flip_diagonal = false;  ///< Swaps the axes. Applied before the other two flips.
    std::optional<int> red{};    ///< 0 to 255. A colour field that is unset keeps the previous frame's value.
    std::optional<int> green{};
    std::optional<int> blue{};
    std::optional<int> alpha{};
    std::optional<ColorOperation> color_operation{};
    bool skip_offset_keyframe = false;  ///< This frame is not a key of the offset curve.
    bool skip_color_keyframe = false;
    CurveName offset_interpolation{};
    CurveName offset_easing{};
    CurveName color_interpolation{};
    CurveName color_easing{};
    std::optional<Shapes> shapes{};
    std::vector<Event> events{};
    Origin origin{};

    bool operator==(const Frame&) const = default;
};

/// One animation. It loads as a clip.
struct Chain {
    std::string name{};         ///< Need not be unique.
    std::string parent_file{};  ///< A GIF that old editors took the frames from. Such a chain does not play.
    bool locked = false;        ///< The editor does not allow changes to it.
    bool loop = true;
    bool ping_pong = false;
    bool reverse = false;
    std::vector<Frame> frames{};
    Origin origin{};

    bool operator==(const Chain&) const = default;
};

/// The content of an .achx or .achj file.
struct Document {
    bool file_relative_textures = true;  ///< If false, texture paths start at the game's content folder.
    TimeUnit time_unit = TimeUnit::undefined;
    CoordinateType coordinate_type = CoordinateType::uv;  ///< The format's default. Editors want `pixel`.
    std::vector<Chain> chains{};
    std::optional<std::string> project_file{};  ///< The editor's project. Never opened.
    Source source{};                            ///< Set it to `{}` to discard the original formatting.

    bool operator==(const Document&) const = default;
};

/// Reads either dialect, chosen by content, without looking for textures. Uses only `files` and `limits` of `options`.
/// Any other kind of file gives one error, with `Cause::unknown_format`.
[[nodiscard]] Result<Document> load(std::string_view path, const LoadOptions& options = {});
/// The same from memory. `path` names the bytes in diagnostics.
[[nodiscard]] Result<Document> load_bytes(std::string_view bytes, std::string_view path,
                                          const LoadOptions& options = {});

/// Returns the bytes of a file. In the dialect that it was loaded from, an unchanged document gives the original bytes,
/// and edited XML differs only in the edited lines. Anything else is formatted as FlatRedBall does it, with a warning
/// for source content that the document does not hold. A number that is not finite, or text that the dialect cannot
/// hold, is an error. `path` names the file in diagnostics.
[[nodiscard]] Result<std::string> to_text(const Document& document, Dialect dialect, std::string_view path = {});

/// Writes `to_text` to disk: JSON if the path ends in .achj, XML if in .achx, and otherwise the source's dialect or
/// XML. Texture paths are not changed. On failure the existing file is kept.
Result<void> save(const Document& document, std::string_view path);

}  // namespace kineo::achx
