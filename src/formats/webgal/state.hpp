#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "kineo/tween/tween.hpp"
#include "parse/json.hpp"

// A state: the JSON object that gives some of the properties, alone or as part of a keyframe.
namespace kineo::detail::webgal {

using Values = std::vector<PropertyValue>;

/// A key of a state.
struct Field {
    std::string_view key{};
    Property property{};
    bool has_axes = false;     ///< It holds `x`, which is `property`, and `y`, which is the next.
    std::string_view alias{};  ///< What WebGAL's documentation calls it.

    /// Absent if `object` has it under neither name.
    [[nodiscard]] JsonValue in(JsonValue object) const;
    [[nodiscard]] Property y() const { return static_cast<Property>(static_cast<int>(property) + 1); }
};

[[nodiscard]] std::span<const Field> fields();
/// Every key and alias of `fields`, and then `others`.
[[nodiscard]] std::vector<std::string_view> state_keys(std::initializer_list<std::string_view> others = {});
[[nodiscard]] inline std::vector<std::string_view> keyframe_keys() { return state_keys({"duration", "time", "ease"}); }

[[nodiscard]] Values read_values(JsonValue object);
/// A document that is one state.
[[nodiscard]] Result<Values> read_state(const JsonDocument& document);
[[nodiscard]] Properties to_properties(const Values& values);

}  // namespace kineo::detail::webgal
