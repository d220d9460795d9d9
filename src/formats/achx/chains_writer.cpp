#include <cmath>

#include "formats/common/writers.hpp"
#include "io/marks.hpp"
#include "kineo/formats/achx.hpp"

namespace kineo::writing {
namespace {

/// Subtracts, since negating would make a -0 of every 0.
float y_up(float y) { return 0 - y; }

void set_picture(achx::Frame& frame, const Cel& cel, const Flipbook& book) {
    frame.texture = book.sheets[cel.sheet].path;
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

void set_color(achx::Frame& frame, const ColorTransform& color) {
    const auto byte = [](float fraction) { return static_cast<int>(std::lround(fraction * 255)); };
    const bool adds = color.add != ColorTransform{}.add;
    const std::array<float, 4>& channels = adds ? color.add : color.mul;
    frame.color_operation = adds ? achx::ColorOperation::add : achx::ColorOperation::multiply;
    frame.red = byte(channels[0]);
    frame.green = byte(channels[1]);
    frame.blue = byte(channels[2]);
    frame.alpha = byte(color.mul[3]);
}

achx::Shapes shapes_of(const std::vector<Shape>& shapes) {
    achx::Shapes all;
    for (const Shape& shape : shapes) {
        const achx::ShapeBase base{.name = shape.name, .x = shape.center.x, .y = y_up(shape.center.y)};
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

achx::Chain chain_of(const Flipbook::Clip& clip, const Flipbook& book) {
    achx::Chain chain{.name = clip.name, .loop = clip.loop};
    // Engines disagree on what a frame inherits, so once a chain is coloured every frame states all of its colour.
    bool colored = false;
    for (const Flipbook::Frame& source : clip.frames) {
        achx::Frame& frame = chain.frames.emplace_back();
        frame.length = static_cast<float>(to_seconds(source.duration));
        if (source.cel) {
            set_picture(frame, *source.cel, book);
            colored = colored || source.cel->color != ColorTransform{};
            if (colored) set_color(frame, source.cel->color);
        }
        if (!source.shapes.empty()) frame.shapes = shapes_of(source.shapes);
        for (const auto& [name, payload] : source.events) {
            frame.events.push_back({name, payload.empty() ? std::nullopt : std::optional{payload}});
        }
    }
    return chain;
}

Result<std::string> write_chains(const Flipbook& book, achx::Dialect dialect, std::string_view path) {
    achx::Document document{.time_unit = achx::TimeUnit::second, .coordinate_type = achx::CoordinateType::pixel};
    for (const Flipbook::Clip& clip : book.clips) document.chains.push_back(chain_of(clip, book));
    Result<std::string> text = achx::to_text(document, dialect, path);
    return text ? marked_chains(*std::move(text), dialect) : text;
}

}  // namespace

std::string marked_chains(std::string text, achx::Dialect dialect) {
    // After the XML declaration, or the opening brace.
    const std::size_t line_end = text.find_first_of("\r\n");
    const std::string_view new_line = text[line_end] == '\r' ? "\r\n" : "\n";
    const std::string mark = dialect == achx::Dialect::xml
                                 ? detail::xml_mark()
                                 : detail::concat("  \"", detail::mark_key, "\": \"", kineo_mark, "\",");
    return text.insert(line_end, detail::concat(new_line, mark));
}

Result<std::string> write_achx(const Flipbook& book, std::string_view path) {
    return write_chains(book, achx::Dialect::xml, path);
}

Result<std::string> write_achj(const Flipbook& book, std::string_view path) {
    return write_chains(book, achx::Dialect::json, path);
}

}  // namespace kineo::writing
