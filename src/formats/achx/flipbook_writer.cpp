#include <cmath>

#include "formats/achx/achx.hpp"
#include "io/marks.hpp"

namespace kineo::achx {
namespace {

using detail::Cel;
using detail::Flipbook;

/// Subtracts, since negating would make a -0 of every 0.
float y_up(float y) { return 0 - y; }

void set_picture(Frame& frame, const Cel& cel, const Flipbook& flipbook) {
    frame.texture = flipbook.sheets[cel.sheet].path;
    frame.left = cel.rect.x;
    frame.right = cel.rect.right();
    frame.top = cel.rect.y;
    frame.bottom = cel.rect.bottom();

    const Vec2 centre = cel.matrix * Vec2{cel.rect.width / 2, cel.rect.height / 2};
    frame.relative_x = centre.x;
    frame.relative_y = y_up(centre.y);
    frame.flip_horizontal = cel.matrix.a < 0;
    frame.flip_vertical = cel.matrix.d < 0;
}

void set_color(Frame& frame, const ColorTransform& color) {
    const auto byte = [](float fraction) { return static_cast<int>(std::lround(fraction * 255)); };
    const bool adds = color.add != ColorTransform{}.add;
    const std::array<float, 4>& channels = adds ? color.add : color.mul;
    frame.color_operation = adds ? ColorOperation::add : ColorOperation::multiply;
    frame.red = byte(channels[0]);
    frame.green = byte(channels[1]);
    frame.blue = byte(channels[2]);
    frame.alpha = byte(color.mul[3]);
}

Shapes to_document_shapes(const std::vector<Shape>& shapes) {
    Shapes all;
    for (const Shape& shape : shapes) {
        const ShapeBase base{.name = shape.name, .x = shape.center.x, .y = y_up(shape.center.y)};
        switch (shape.kind) {
            case ShapeKind::rectangle: all.rectangles.push_back({base, shape.half_size.x, shape.half_size.y}); break;
            case ShapeKind::circle: all.circles.push_back({base, shape.half_size.x}); break;
            case ShapeKind::polygon:
                all.polygons.push_back({base});
                for (const Vec2 vertex : shape.vertices)
                    all.polygons.back().points.push_back({vertex.x, y_up(vertex.y)});
                break;
        }
    }
    return all;
}

Chain chain_of(const Flipbook::Clip& clip, const Flipbook& flipbook) {
    Chain chain{.name = clip.name, .loop = clip.loop};
    // Engines disagree on what a frame inherits, so once a chain is coloured every frame states all of its colour.
    bool colored = false;
    for (const Flipbook::Frame& source : clip.frames) {
        Frame& frame = chain.frames.emplace_back();
        frame.length = static_cast<float>(to_seconds(source.duration));
        if (source.cel) {
            set_picture(frame, *source.cel, flipbook);
            colored = colored || source.cel->color != ColorTransform{};
            if (colored) set_color(frame, source.cel->color);
        }
        if (!source.shapes.empty()) frame.shapes = to_document_shapes(source.shapes);
        for (const auto& [name, payload] : source.events) {
            frame.events.push_back({name, payload.empty() ? std::nullopt : std::optional{payload}});
        }
    }
    return chain;
}

using enum detail::AssetFeature;
constexpr detail::Capabilities capabilities{{missing_sheets, flips, tints, several_sheets, sheets_in_a_clip,
                                             empty_clips, instants, durations, exact_times, fractional_offsets,
                                             fractional_shapes, repeated_clip_names, any_clip_names}};

template <Dialect Target>
Result<std::string> write_chains(const Flipbook& flipbook, std::string_view path) {
    Document document{.time_unit = TimeUnit::second, .coordinate_type = CoordinateType::pixel};
    for (const Flipbook::Clip& clip : flipbook.clips) document.chains.push_back(chain_of(clip, flipbook));
    Result<std::string> text = to_text(document, Target, path);
    return text ? add_mark(*std::move(text), Target) : text;
}

}  // namespace

std::string add_mark(std::string text, Dialect dialect) {
    // After the XML declaration, or the opening brace.
    const std::size_t line_end = text.find_first_of("\r\n");
    const std::string_view new_line = text[line_end] == '\r' ? "\r\n" : "\n";
    const std::string mark =
        dialect == Dialect::xml ? detail::xml_mark() : concat("  \"", detail::mark_key, "\": \"", kineo_mark, "\",");
    return text.insert(line_end, concat(new_line, mark));
}

constinit const std::array<detail::Writer, 1> xml_writers{{{
    .id = OutputFormat::achx,
    .name = "achx",
    .title = "an .achx",
    .extension = ".achx",
    .write = write_chains<Dialect::xml>,
    .capabilities = capabilities,
    .engines_ignoring_trim = "Gum and FlatRedBall 1",
    .native_source_prefix = "FlatRedBall chains",
}}};

constinit const std::array<detail::Writer, 1> json_writers{{{
    .id = OutputFormat::achj,
    .name = "achj",
    .title = "an .achj",
    .extension = ".achj",
    .write = write_chains<Dialect::json>,
    .capabilities = capabilities,
    .engines_ignoring_trim = "Gum",
    .native_source_prefix = "FlatRedBall chains",
}}};

}  // namespace kineo::achx
