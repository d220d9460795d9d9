#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kineo/model/geometry.hpp"
#include "parse/json.hpp"

namespace kineo::detail {

/// A JSON value to be written. Members keep the order in which they were added.
/// It exists so that writers need not include nlohmann/json, which is slow to compile.
class JsonBuilder {
public:
    using Member = std::pair<std::string, JsonBuilder>;

    /// Null. It becomes an object or an array when something is added.
    JsonBuilder() = default;
    JsonBuilder(std::initializer_list<Member> members);
    JsonBuilder(std::same_as<bool> auto flag) : kind_{JsonKind::boolean}, text_{flag ? "true" : "false"} {}
    template <std::integral Integer>
        requires(!std::same_as<Integer, bool>)
    JsonBuilder(Integer number) : kind_{JsonKind::number}, text_{std::to_string(number)} {}
    /// A whole number is written without a fraction, since some readers require integers.
    JsonBuilder(double number);
    /// Written with the digits of the float, not those of the double that it widens to.
    JsonBuilder(float number);
    JsonBuilder(const std::convertible_to<std::string_view> auto& text)
        : kind_{JsonKind::string}, text_{json_string(text)} {}
    JsonBuilder(Vec2 point) : JsonBuilder{{"x", point.x}, {"y", point.y}} {}
    JsonBuilder(Size size) : JsonBuilder{{"w", size.width}, {"h", size.height}} {}
    JsonBuilder(const Rect& rect) : JsonBuilder{{"x", rect.x}, {"y", rect.y}, {"w", rect.width}, {"h", rect.height}} {}

    [[nodiscard]] static JsonBuilder array();
    /// A repeated key keeps its first position and its last value.
    [[nodiscard]] static JsonBuilder copy_of(JsonValue value);

    /// The member with this key, added as null if there is none.
    JsonBuilder& operator[](std::string_view key);
    /// Adds a member without searching for the key, which must be new.
    void add(std::string_view key, JsonBuilder value);
    JsonBuilder& push_back(JsonBuilder item);

    /// An object's members, or an array's items with empty keys.
    [[nodiscard]] const std::vector<Member>& children() const { return children_; }
    /// 0 unless it is a number.
    [[nodiscard]] double number() const;

    /// A copy of this object with `kineo_mark` as its first member.
    [[nodiscard]] JsonBuilder with_mark() const;
    /// Indented by two spaces, with a final newline.
    [[nodiscard]] std::string to_text() const;

private:
    void write(std::string& out, const std::string& new_line) const;

    JsonKind kind_ = JsonKind::null;
    std::string text_ = "null";  ///< A scalar, as JSON.
    std::vector<Member> children_;
};

}  // namespace kineo::detail
