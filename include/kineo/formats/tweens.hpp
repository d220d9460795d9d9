#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "kineo/formats/load_options.hpp"
#include "kineo/tween/tween.hpp"

// WebGAL's keyframe animations. Of `LoadOptions`, only `files` and `limits` are used.
namespace kineo {

/// Reads any of WebGAL's dialects: an array of segments, or an object with `keyframes`.
[[nodiscard]] Result<Tween> load_tween(std::string_view path, const LoadOptions& options = {});
/// The same from memory. `path` names the bytes in diagnostics.
[[nodiscard]] Result<Tween> load_tween_bytes(std::string_view bytes, std::string_view path,
                                             const LoadOptions& options = {});

/// One entry of an animation table.
struct NamedTween {
    std::string name{};
    Tween tween{};
};
/// The animations of a table, in its order.
using TweenTable = std::vector<NamedTween>;

/// Reads an `animationTable.json`, and for each name in it the `NAME.json` beside it. Every one must load.
[[nodiscard]] Result<TweenTable> load_tween_table(std::string_view path, const LoadOptions& options = {});

/// Parses a state such as `{"position": {"x": 40}, "blur": 2}`. Omitted properties keep their defaults. `name`
/// identifies the text in diagnostics.
[[nodiscard]] Result<Properties> parse_properties(std::string_view json, std::string_view name);

/// WebGAL's name for the property, such as "position.x" or "bloomBlur".
[[nodiscard]] std::string_view webgal_name(Property property);

}  // namespace kineo
