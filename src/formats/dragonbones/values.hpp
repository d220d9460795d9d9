#pragma once

#include <array>
#include <initializer_list>
#include <numbers>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/model/bones.hpp"
#include "parse/json.hpp"

// Values as the editor writes them, which is loosely: a number may be a string, and a flag may be anything.
namespace kineo::detail::dragonbones {

inline constexpr double radians_per_degree = std::numbers::pi / 180;

/// A colour's members: four percentages that multiply, then four offsets in 255ths.
inline constexpr std::array<std::string_view, 8> color_keys{"aM", "rM", "gM", "bM", "aO", "rO", "gO", "bO"};

/// What is too large for a float stays too large for an asset, which reports it.
[[nodiscard]] float narrow(double number);
/// Brings degrees into (−180, 180].
[[nodiscard]] double wrap_degrees(double degrees);

[[nodiscard]] double number_of(JsonValue value, double fallback = 0);
[[nodiscard]] inline float real_of(JsonValue value, double fallback = 0) { return narrow(number_of(value, fallback)); }
/// Rounded towards 0, and kept within ±10^9.
[[nodiscard]] int whole_of(JsonValue value, int fallback = 0);
/// The fallback too for a number that is not above 0.
[[nodiscard]] double positive_of(JsonValue value, double fallback);
[[nodiscard]] bool flag_of(JsonValue value, bool fallback);
/// The fallback too for an empty name.
[[nodiscard]] std::string name_in(JsonValue value, std::string_view fallback = {});
/// The place in `words` of a word in any letter case, or the number itself; −1 for any other word.
[[nodiscard]] int kind_in(JsonValue value, std::initializer_list<std::string_view> words, int fallback);

[[nodiscard]] std::vector<JsonValue> objects_in(JsonValue list);
[[nodiscard]] std::vector<double> numbers_in(JsonValue list);
/// Without a last number that has no partner.
[[nodiscard]] std::vector<Vec2> pairs_of(const std::vector<double>& numbers);

/// x, y, rotation, skew, and the two scales.
[[nodiscard]] std::vector<double> transform_values(JsonValue transform);
[[nodiscard]] BoneTransform transform_of(JsonValue transform);
[[nodiscard]] Affine matrix_of(JsonValue transform);
/// As `color_keys`.
[[nodiscard]] std::vector<double> color_values(JsonValue color);

}  // namespace kineo::detail::dragonbones
