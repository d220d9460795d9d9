#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/achx/achx.hpp"
#include "formats/achx/curves.hpp"
#include "formats/common/texture_resolver.hpp"
#include "parse/strings.hpp"

namespace kineo::achx {
namespace {

/// Subtracts, since negating would make a -0 of every 0.
Vec2 y_down(float x, float y) { return {x, 0 - y}; }

/// The current colour along a chain. Each channel keeps its value until a frame sets it again.
class RunningColor {
public:
    ColorTransform enter(const Frame& frame) {
        inherit(channels_[0], frame.red);
        inherit(channels_[1], frame.green);
        inherit(channels_[2], frame.blue);
        inherit(alpha_, frame.alpha);
        inherit(operation_, frame.color_operation);

        ColorTransform color;
        color.mul[3] = fraction(alpha_.value_or(255), 0);
        for (std::size_t i = 0; i < channels_.size(); ++i) {
            if (operation_ == ColorOperation::multiply) color.mul[i] = fraction(channels_[i].value_or(255), 0);
            if (operation_ == ColorOperation::add) color.add[i] = fraction(channels_[i].value_or(0), -255);
        }
        return color;
    }

private:
    template <class T>
    static void inherit(std::optional<T>& running, const std::optional<T>& own) {
        if (own) running = own;
    }

    static float fraction(int channel, int least) { return static_cast<float>(std::clamp(channel, least, 255)) / 255; }

    std::array<std::optional<int>, 3> channels_;
    std::optional<int> alpha_;
    std::optional<ColorOperation> operation_;
};

/// Rounds each edge, so that neighbouring frames meet exactly.
Rect pixel_rect(const Frame& frame, Vec2 unit) {
    const auto edge = [](float coordinate, float pixels) { return std::round(coordinate * pixels) + 0; };
    const auto [left, right] = std::minmax({edge(frame.left, unit.x), edge(frame.right, unit.x)});
    const auto [top, bottom] = std::minmax({edge(frame.top, unit.y), edge(frame.bottom, unit.y)});
    return {left, top, right - left, bottom - top};
}

/// Flips about the centre, the diagonal first; the offset is not mirrored.
Affine placement(const Frame& frame, const Rect& rect) {
    const float x = frame.flip_horizontal ? -1 : 1;
    const float y = frame.flip_vertical ? -1 : 1;
    const Vec2 offset = y_down(frame.relative_x, frame.relative_y);
    const Affine flip =
        frame.flip_diagonal ? Affine{0, y, x, 0, offset.x, offset.y} : Affine{x, 0, 0, y, offset.x, offset.y};
    return flip * Affine::translation({-rect.width / 2, -rect.height / 2});
}

std::vector<Shape> convert(const Shapes& shapes) {
    std::vector<Shape> converted;
    const auto add = [&](const ShapeBase& shape, ShapeKind kind, float half_width, float half_height) {
        converted.push_back(
            {shape.name, kind, y_down(shape.x, shape.y), {std::abs(half_width), std::abs(half_height)}});
    };
    for (const Rectangle& box : shapes.rectangles) add(box, ShapeKind::rectangle, box.half_width, box.half_height);
    for (const Circle& circle : shapes.circles) add(circle, ShapeKind::circle, circle.radius, circle.radius);
    for (const Polygon& polygon : shapes.polygons) {
        add(polygon, ShapeKind::polygon, 0, 0);
        const Affine turn = Affine::rotation(-polygon.rotation);
        for (const auto& [x, y] : polygon.points) converted.back().vertices.push_back(turn * y_down(x, y));
    }
    return converted;
}

/// Gum's rule: a frame changes only the values that it states, and they persist. The Add operation does not persist.
ColorChange gum_color_change(const Frame& frame) {
    const auto byte = [](std::optional<int> channel) {
        return static_cast<std::uint8_t>(std::clamp(channel.value_or(255), 0, 255));
    };
    ColorChange change;
    if (frame.alpha) change.alpha = byte(frame.alpha);
    if (frame.color_operation == ColorOperation::multiply)
        change.rgb = Color{byte(frame.red), byte(frame.green), byte(frame.blue)};
    return change;
}

void reverse(std::span<FrameDraft> frames) {
    std::ranges::reverse(frames);
    std::ranges::for_each(frames, reverse_curves);
}

/// Appends the frames in reverse, for ping-pong. The end frames show twice in a row, but fire their events once.
void mirror(std::vector<FrameDraft>& frames) {
    const std::size_t count = frames.size();
    if (count == 0) return;
    frames.reserve(2 * count);
    for (std::size_t i = 0; i < count; ++i) frames.push_back(frames[i]);
    reverse(std::span{frames}.subspan(count));
    frames[count].events.clear();
    frames.back().events.clear();
}

detail::TextureRules texture_rules(const Document& document) {
    detail::TextureRules rules{.from_root = !document.file_relative_textures};
    if (document.coordinate_type == CoordinateType::uv) {
        rules.if_missing = Severity::error;
        rules.why_needed = "UV coordinates need its size";
    }
    return rules;
}

class ClipBuilder {
public:
    ClipBuilder(const Document& document, const Locate& locate, detail::ReadContext& context)
        : document_{document},
          locate_{locate},
          context_{context},
          textures_{context, texture_rules(document)},
          budget_{context.options.limits} {}

    ClipDraft make(const Chain& chain) {
        ClipDraft clip{.name = chain.name, .loop = chain.loop, .place = locate_(chain.origin)};
        const auto add_error = [&](std::string_view why, Cause cause) {
            context_.diagnostics.error(clip.place, concat(detail::clip_label(chain.name), ": ", why), cause);
        };
        if (!detail::trim(chain.parent_file).empty()) {
            add_error(concat("ParentFile ", quote(chain.parent_file),
                             " takes the frames from another file, which is not supported"),
                      Cause::bad_data);
        }
        if (!budget_.take(chain.frames.size() * (chain.ping_pong ? 2 : 1))) {
            add_error(budget_.error_message(), Cause::over_limit);
            return clip;
        }

        RunningColor running;
        colors_.clear();
        clip.frames.reserve(chain.frames.size());
        for (const Frame& frame : chain.frames) {
            warn_of_swapped_edges(chain, frame, clip.frames.size());
            FrameDraft& draft = clip.frames.emplace_back();
            if (context_.options.gum_colors) {
                fill(draft, frame, {.add = RunningColor{}.enter(frame).add});
                draft.color_change = gum_color_change(frame);
            } else {
                fill(draft, frame, colors_.emplace_back(running.enter(frame)));
            }
        }
        for (const std::string& warning : add_curves(chain, colors_, clip.frames)) {
            context_.diagnostics.warning(clip.place, concat(detail::clip_label(chain.name), ": ", warning));
        }
        clip.box = centred_box(clip);
        if (chain.reverse) reverse(clip.frames);
        if (chain.ping_pong) mirror(clip.frames);
        return clip;
    }

private:
    void fill(FrameDraft& draft, const Frame& frame, const ColorTransform& color) {
        // Convert first and divide by 1000 afterwards, so that rounding works on the float that the file has.
        if (std::exchange(last_length_, frame.length) != frame.length) last_duration_ = from_seconds(frame.length);
        draft.duration = last_duration_;
        if (document_.time_unit == TimeUnit::millisecond) draft.duration /= 1000;
        if (const std::optional<TextureId>& texture = texture_of(frame)) {
            const Rect rect = pixel_rect(frame, coordinate_unit(*texture));
            draft.parts = {{context_.builder.add_region(*texture, rect), placement(frame, rect), {color}}};
        }
        for (const Event& event : frame.events) draft.events.push_back({event.name, event.data.value_or("")});
        if (frame.shapes) draft.shapes = convert(*frame.shapes);
    }

    /// Caches the last texture, since consecutive frames nearly always share it.
    const std::optional<TextureId>& texture_of(const Frame& frame) {
        if (frame.texture == last_path_) return last_texture_;
        last_path_ = frame.texture;
        last_texture_.reset();
        if (const std::string_view path = detail::trim(frame.texture); !path.empty()) {
            last_texture_ = textures_.find(path, [&] { return locate_(frame.origin); });
        }
        return last_texture_;
    }

    [[nodiscard]] Vec2 coordinate_unit(TextureId texture) const {
        if (document_.coordinate_type == CoordinateType::pixel) return {1, 1};
        const Size size = context_.builder.textures[static_cast<std::size_t>(texture)].size;
        return {static_cast<float>(size.width), static_cast<float>(size.height)};
    }

    /// The first picture's size, centred on the origin, from which offsets are authored.
    [[nodiscard]] Rect centred_box(const ClipDraft& clip) const {
        const auto frame =
            std::ranges::find_if(clip.frames, [](const FrameDraft& draft) { return !draft.parts.empty(); });
        if (frame == clip.frames.end()) return {};
        const PartDraft& part = frame->parts[0];
        const Rect& rect = context_.builder.regions[static_cast<std::size_t>(part.region)].rect;
        const Vec2 size = part.matrix.a == 0 ? Vec2{rect.height, rect.width} : Vec2{rect.width, rect.height};
        return {-size.x / 2, -size.y / 2, size.x, size.y};
    }

    void warn_of_swapped_edges(const Chain& chain, const Frame& frame, std::size_t index) {
        // After an error, an edge may be a default and not the file's value.
        if ((frame.right >= frame.left && frame.bottom >= frame.top) || context_.diagnostics.has_errors()) return;
        context_.diagnostics.warning(locate_(frame.origin),
                                     concat(detail::clip_label(chain.name), ", frame ", index,
                                            ": the rectangle's edges are the wrong way round, and were put in order"));
    }

    const Document& document_;
    const Locate& locate_;
    detail::ReadContext& context_;
    detail::TextureResolver textures_;
    detail::FrameBudget budget_;
    std::vector<ColorTransform> colors_;  ///< Of the chain's frames.
    float last_length_ = 0;
    Flicks last_duration_{};
    std::string last_path_;
    std::optional<TextureId> last_texture_;
};

}  // namespace

void add_clips(const Document& settings, const NextChain& next_chain, const Locate& locate,
               detail::ReadContext& context) {
    ClipBuilder clips{settings, locate, context};
    while (const Chain* chain = next_chain()) context.builder.clips.push_back(clips.make(*chain));
}

}  // namespace kineo::achx
