#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/load/load.hpp"

// FlatRedBall's animation chains, to load, change and save. A document is what the file says, in its own units and with
// Y up; what the file leaves unset stays unset. To play a file, `kineo::load` is all that is needed.
namespace kineo::achx {

enum class Dialect : std::uint8_t {
    xml,   ///< .achx
    json,  ///< .achj
};

/// `undefined` means seconds.
enum class TimeUnit : std::uint8_t { undefined, second, millisecond };
/// `uv` is a fraction of the texture's size.
enum class CoordinateType : std::uint8_t { uv, pixel };
enum class ColorOperation : std::uint8_t { multiply, add };

/// Opaque: where a record was read. It lets a record that is moved or copied take its text along, and plays no part in
/// comparisons.
struct Origin {
    std::size_t file = 0;
    std::ptrdiff_t node = 0;

    bool operator==(const Origin& /*other*/) const { return true; }
};

/// Opaque: the file that a document was loaded from. Copies share it, and it plays no part in comparisons.
struct Source {
    struct File;
    std::shared_ptr<const File> file{};

    /// None if the document was made in code.
    [[nodiscard]] std::optional<Dialect> dialect() const;
    bool operator==(const Source& /*other*/) const { return true; }
};

/// An interpolation such as `Cubic`, or an easing: `In`, `Out` or `InOut`. Kept as written, known or not.
using CurveName = std::optional<std::string>;

/// Collision data, placed from the clip's origin. The frame's offset and flips do not move it.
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

struct Rectangle : ShapeBase {
    float half_width = 16;
    float half_height = 16;

    bool operator==(const Rectangle&) const = default;
};

struct Circle : ShapeBase {
    float radius = 16;

    bool operator==(const Circle&) const = default;
};

struct Vertex {
    float x = 0;
    float y = 0;

    bool operator==(const Vertex&) const = default;
};

struct Polygon : ShapeBase {
    float rotation = 0;            ///< Radians, anticlockwise.
    std::vector<Vertex> points{};  ///< From `x` and `y`.

    bool operator==(const Polygon&) const = default;
};

struct Shapes {
    std::vector<Rectangle> rectangles{};
    std::vector<Circle> circles{};
    std::vector<Polygon> polygons{};

    bool operator==(const Shapes&) const = default;
};

struct Event {
    std::string name{};
    std::optional<std::string> data{};
    Origin origin{};

    bool operator==(const Event&) const = default;
};

struct Frame {
    std::string texture{};  ///< The path as written. Empty: the frame shows nothing.
    float length = 0;       ///< In the document's `time_unit`.
    float left = 0;         ///< The four edges are measured from the texture's top-left, in `coordinate_type`.
    float right = 1;
    float top = 0;
    float bottom = 1;
    float relative_x = 0;  ///< Where the centre goes, always in pixels.
    float relative_y = 0;
    bool flip_horizontal = false;
    bool flip_vertical = false;
    bool flip_diagonal = false;  ///< Swaps the axes, before the other two.
    std::optional<int> red{};    ///< Up to 255. What is unset, here to `color_operation`, is as in the frame before.
    std::optional<int> green{};
    std::optional<int> blue{};
    std::optional<int> alpha{};
    std::optional<ColorOperation> color_operation{};
    bool skip_offset_keyframe = false;  ///< The curve from an earlier frame runs on through this one.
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

/// Becomes a clip.
struct Chain {
    std::string name{};         ///< Need not be unique.
    std::string parent_file{};  ///< A GIF that old editors took the frames from. Such a chain does not play.
    bool locked = false;        ///< Against changes in the editor.
    bool loop = true;
    bool ping_pong = false;
    bool reverse = false;
    std::vector<Frame> frames{};
    Origin origin{};

    bool operator==(const Chain&) const = default;
};

struct Document {
    bool file_relative_textures = true;  ///< Else texture paths start at the game's content folder.
    TimeUnit time_unit = TimeUnit::undefined;
    CoordinateType coordinate_type = CoordinateType::uv;  ///< The format's default. Editors want `pixel`.
    std::vector<Chain> chains{};
    std::optional<std::string> project_file{};  ///< The editor's project. Never opened.
    Source source{};                            ///< Set it to `{}` to have the text written afresh.

    bool operator==(const Document&) const = default;
};

/// Reads either dialect, chosen by content, and looks for no texture. Of `options`, only `files` and `limits` play a
/// part. A file of some other kind gives one error, with `Cause::unknown_format`.
[[nodiscard]] Result<Document> load(std::string_view path, const LoadOptions& options = {});
/// The same from memory. `path` names the bytes in diagnostics.
[[nodiscard]] Result<Document> load_bytes(std::string_view bytes, std::string_view path,
                                          const LoadOptions& options = {});

/// The bytes of a file. In the dialect that it was loaded from, an untouched document gives the bytes that were read,
/// and XML differs only in the lines that were edited. Anything else is written as FlatRedBall writes it, with a
/// warning of what the source had beyond the document. A number that is not finite, or text that the dialect cannot
/// hold, is an error. `path` names the file in diagnostics.
[[nodiscard]] Result<std::string> to_text(const Document& document, Dialect dialect, std::string_view path = {});

/// Writes `to_text` to disk: JSON if the path ends in .achj, XML if in .achx, and otherwise the source's dialect or
/// XML. Texture paths are written as they are. A failure leaves what was there.
Result<void> save(const Document& document, std::string_view path);

/// What `kineo::load` would give if the document were saved at `path`. Nothing is written.
[[nodiscard]] Result<Asset> to_asset(const Document& document, std::string_view path, const LoadOptions& options = {});

}  // namespace kineo::achx
