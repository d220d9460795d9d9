#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

#include "formats/achx/document.hpp"
#include "model/text.hpp"

// The table of fields. Both dialects are read and written from it, so they support the same fields.
namespace kineo::achx {

enum class Written : std::uint8_t { unless_default, always };

template <class Owner, class Value>
struct Field {
    std::string_view xml;
    std::string_view json;
    Value Owner::* member;
    Written written = Written::unless_default;
    std::string_view then_empty{};  ///< The name of an empty list of 3D shapes that new XML has after this field.

    [[nodiscard]] bool is_omitted(const Owner& owner) const {
        static const Owner defaults{};
        return written == Written::unless_default && owner.*member == defaults.*member;
    }
};

template <class Owner, class Value, class... Rest>
Field(const char*, const char*, Value Owner::*, Rest...) -> Field<Owner, Value>;

/// A record's XML `element`, and its `fields` in the order that XML has them. In XML chains and frames repeat in
/// place; the items of any other list are wrapped in the field's element. JSON has the same order, after any keys
/// in `json_first`.
template <class T>
struct Schema;

template <class T>
concept Record = requires { Schema<T>::fields; };

template <>
struct Schema<Vertex> {
    static constexpr std::string_view element = "Point";
    static constexpr std::tuple fields{Field{"X", "x", &Vertex::x, Written::always},
                                       Field{"Y", "y", &Vertex::y, Written::always}};
};

inline constexpr std::tuple shape_name{Field{"Name", "name", &ShapeBase::name, Written::always}};

inline constexpr std::tuple shape_position{
    Field{"X", "x", &ShapeBase::x, Written::always},
    Field{"Y", "y", &ShapeBase::y, Written::always},
    Field{"Z", "z", &ShapeBase::z, Written::always},
};

inline constexpr std::tuple shape_tint_and_offset_curve{
    Field{"Alpha", "alpha", &ShapeBase::alpha, Written::always},
    Field{"Red", "red", &ShapeBase::red, Written::always},
    Field{"Green", "green", &ShapeBase::green, Written::always},
    Field{"Blue", "blue", &ShapeBase::blue, Written::always},
    Field{"SkipOffsetKeyframe", "skipOffsetKeyframe", &ShapeBase::skip_offset_keyframe},
    Field{"OffsetInterpolation", "offsetInterpolation", &ShapeBase::offset_interpolation},
    Field{"OffsetEasing", "offsetEasing", &ShapeBase::offset_easing},
};

inline constexpr std::tuple shape_size_curve{
    Field{"SkipSizeKeyframe", "skipSizeKeyframe", &ShapeBase::skip_size_keyframe},
    Field{"SizeInterpolation", "sizeInterpolation", &ShapeBase::size_interpolation},
    Field{"SizeEasing", "sizeEasing", &ShapeBase::size_easing},
};

inline constexpr std::tuple shape_points_curve{
    Field{"SkipPointsKeyframe", "skipPointsKeyframe", &ShapeBase::skip_size_keyframe},
    Field{"PointsInterpolation", "pointsInterpolation", &ShapeBase::size_interpolation},
    Field{"PointsEasing", "pointsEasing", &ShapeBase::size_easing},
};

template <>
struct Schema<Rectangle> {
    static constexpr std::string_view element = "AxisAlignedRectangleSave";
    static constexpr std::array json_first{"name", "x", "y", "scaleX", "scaleY"};
    static constexpr std::tuple size{
        Field{"ScaleX", "scaleX", &Rectangle::half_width, Written::always},
        Field{"ScaleY", "scaleY", &Rectangle::half_height, Written::always},
    };
    static constexpr auto fields =
        std::tuple_cat(shape_position, size, shape_name, shape_tint_and_offset_curve, shape_size_curve);
};

template <>
struct Schema<Circle> {
    static constexpr std::string_view element = "CircleSave";
    static constexpr std::array json_first{"name", "x", "y", "radius"};
    static constexpr std::tuple size{Field{"Radius", "radius", &Circle::radius, Written::always}};
    static constexpr auto fields =
        std::tuple_cat(shape_position, size, shape_name, shape_tint_and_offset_curve, shape_size_curve);
};

template <>
struct Schema<Polygon> {
    static constexpr std::string_view element = "PolygonSave";
    static constexpr std::array json_first{"name", "x", "y", "z", "alpha", "red", "green", "blue", "points"};
    static constexpr std::tuple outline{
        Field{"RotationZ", "rotationZ", &Polygon::rotation},
        Field{"Points", "points", &Polygon::points, Written::always},
    };
    static constexpr auto fields =
        std::tuple_cat(shape_name, shape_position, outline, shape_tint_and_offset_curve, shape_points_curve);
};

template <>
struct Schema<Shapes> {
    static constexpr std::string_view element = "ShapeCollectionSave";
    static constexpr std::array json_first{"rectangles", "circles"};
    static constexpr std::tuple fields{
        Field{"AxisAlignedRectangleSaves", "rectangles", &Shapes::rectangles, Written::always, "AxisAlignedCubeSaves"},
        Field{"PolygonSaves", "polygons", &Shapes::polygons, Written::always},
        Field{"CircleSaves", "circles", &Shapes::circles, Written::always, "SphereSaves"},
    };
};

template <>
struct Schema<Event> {
    static constexpr std::string_view element = "Event";
    static constexpr std::tuple fields{Field{"Name", "name", &Event::name, Written::always},
                                       Field{"Data", "data", &Event::data}};
};

template <>
struct Schema<Frame> {
    static constexpr std::string_view element = "Frame";
    static constexpr std::array json_first{"textureName",     "frameLength",   "leftCoordinate",
                                           "rightCoordinate", "topCoordinate", "bottomCoordinate"};
    static constexpr std::tuple fields{
        Field{"FlipHorizontal", "flipHorizontal", &Frame::flip_horizontal},
        Field{"FlipVertical", "flipVertical", &Frame::flip_vertical},
        Field{"FlipDiagonal", "flipDiagonal", &Frame::flip_diagonal},
        Field{"TextureName", "textureName", &Frame::texture, Written::always},
        Field{"FrameLength", "frameLength", &Frame::length, Written::always},
        Field{"LeftCoordinate", "leftCoordinate", &Frame::left, Written::always},
        Field{"RightCoordinate", "rightCoordinate", &Frame::right, Written::always},
        Field{"TopCoordinate", "topCoordinate", &Frame::top, Written::always},
        Field{"BottomCoordinate", "bottomCoordinate", &Frame::bottom, Written::always},
        Field{"RelativeX", "relativeX", &Frame::relative_x},
        Field{"RelativeY", "relativeY", &Frame::relative_y},
        Field{"Red", "red", &Frame::red},
        Field{"Green", "green", &Frame::green},
        Field{"Blue", "blue", &Frame::blue},
        Field{"Alpha", "alpha", &Frame::alpha},
        Field{"ColorOperation", "colorOperation", &Frame::color_operation},
        Field{"SkipOffsetKeyframe", "skipOffsetKeyframe", &Frame::skip_offset_keyframe},
        Field{"SkipColorKeyframe", "skipColorKeyframe", &Frame::skip_color_keyframe},
        Field{"OffsetInterpolation", "offsetInterpolation", &Frame::offset_interpolation},
        Field{"OffsetEasing", "offsetEasing", &Frame::offset_easing},
        Field{"ColorInterpolation", "colorInterpolation", &Frame::color_interpolation},
        Field{"ColorEasing", "colorEasing", &Frame::color_easing},
        Field{"ShapeCollectionSave", "shapes", &Frame::shapes},
        Field{"Events", "events", &Frame::events},
    };
};

template <>
struct Schema<Chain> {
    static constexpr std::string_view element = "AnimationChain";
    static constexpr std::array json_first{"name", "frames"};
    static constexpr std::tuple fields{
        Field{"Name", "name", &Chain::name, Written::always},
        Field{"ParentFile", "parentFile", &Chain::parent_file},
        Field{"Locked", "locked", &Chain::locked},
        Field{"Loop", "loop", &Chain::loop},
        Field{"PingPong", "pingPong", &Chain::ping_pong},
        Field{"Reverse", "reverse", &Chain::reverse},
        Field{"Frame", "frames", &Chain::frames, Written::always},
    };
};

template <>
struct Schema<Document> {
    static constexpr std::string_view element = "AnimationChainArraySave";
    static constexpr std::tuple fields{
        Field{"FileRelativeTextures", "fileRelativeTextures", &Document::file_relative_textures, Written::always},
        Field{"TimeMeasurementUnit", "timeMeasurementUnit", &Document::time_unit, Written::always},
        Field{"CoordinateType", "coordinateType", &Document::coordinate_type, Written::always},
        Field{"AnimationChain", "animationChains", &Document::chains, Written::always},
        Field{"ProjectFile", "projectFile", &Document::project_file},
    };
};

/// A list whose items repeat in place in XML.
template <class Value>
concept Unwrapped = std::same_as<Value, std::vector<Chain>> || std::same_as<Value, std::vector<Frame>>;

/// Some editors put shapes of all kinds in this one list.
inline constexpr std::string_view mixed_shapes = "Shapes";

template <Record T>
constexpr bool is_element_of(std::string_view name) {
    return name == Schema<T>::element || (std::same_as<T, Vertex> && name == "Vector2Save");
}

/// Calls `visit` with each field in turn, until it returns true.
template <Record T, class Visit>
constexpr bool any_field(const Visit& visit) {
    return std::apply([&](const auto&... field) { return (visit(field) || ...); }, Schema<T>::fields);
}

template <Record T, class Visit>
constexpr void for_each_field(const Visit& visit) {
    std::apply([&](const auto&... field) { (visit(field), ...); }, Schema<T>::fields);
}

/// Fields that editors write and kineo ignores, by their XML names. In JSON they start with a lower-case letter.
template <Record T>
constexpr auto unused_fields() {
    if constexpr (std::same_as<T, Document>) {
        return std::to_array<std::string_view>({"FileName"});
    } else if constexpr (std::same_as<T, Chain>) {
        return std::to_array<std::string_view>({"ColorKey"});
    } else if constexpr (std::same_as<T, Frame>) {
        return std::to_array<std::string_view>({"Name", "HasCustomName", "RenderColorOperation"});
    } else if constexpr (std::same_as<T, Shapes>) {
        return std::to_array<std::string_view>({mixed_shapes, "AxisAlignedCubeSaves", "SphereSaves"});
    } else if constexpr (std::derived_from<T, ShapeBase>) {
        return std::to_array<std::string_view>({"Parent"});
    } else {
        return std::array<std::string_view, 0>{};
    }
}

/// Every element or key that a record may have without a warning.
template <Record T>
[[nodiscard]] constexpr auto known_names(Dialect dialect) {
    std::array<std::string_view, std::tuple_size_v<decltype(Schema<T>::fields)> + unused_fields<T>().size()> names{};
    auto next = names.begin();
    for_each_field<T>([&](const auto& field) { *next++ = dialect == Dialect::xml ? field.xml : field.json; });
    std::ranges::copy(unused_fields<T>(), next);
    return names;
}

/// How each enumerator is spelt, in order.
constexpr auto enum_names(TimeUnit /*any*/) {
    return std::to_array<std::string_view>({"Undefined", "Second", "Millisecond"});
}
constexpr auto enum_names(CoordinateType /*any*/) { return std::to_array<std::string_view>({"UV", "Pixel"}); }
constexpr auto enum_names(ColorOperation /*any*/) { return std::to_array<std::string_view>({"Multiply", "Add"}); }

template <class T>
concept NamedEnum = requires(T value) { enum_names(value); };

template <NamedEnum T>
[[nodiscard]] std::optional<T> parse_enum(std::string_view text) {
    constexpr auto known = enum_names(T{});
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (known[i] == text) return static_cast<T>(i);
    }
    return std::nullopt;
}

/// Such as "UV or Pixel".
template <NamedEnum T>
[[nodiscard]] std::string enum_choices() {
    constexpr auto known = enum_names(T{});
    std::string text{known[0]};
    for (std::size_t i = 1; i < known.size(); ++i) text += concat(i + 1 < known.size() ? ", " : " or ", known[i]);
    return text;
}

}  // namespace kineo::achx
