#pragma once

#include "formats/common/format.hpp"

// WebGAL's keyframe animations, tables of animations and scene scripts.
namespace kineo::detail::webgal {

extern const Format animation_format;
extern const Format table_format;
extern const Format script_format;

[[nodiscard]] Result<Document> read_animation(const DocumentContext& context);
[[nodiscard]] Result<Document> read_table(const DocumentContext& context);
[[nodiscard]] Result<Document> read_script(const DocumentContext& context);

/// Rewrites an animation in the v2 dialect, keeping unknown keys. It plays exactly as before, and one that is v2
/// already keeps its bytes. Warnings name what is lost.
[[nodiscard]] Result<std::string> upgrade_to_v2(std::string_view bytes, std::string_view path, const Limits& limits,
                                                bool with_mark);

}  // namespace kineo::detail::webgal
