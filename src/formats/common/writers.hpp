#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/common/flipbook.hpp"
#include "kineo/formats/achx.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"

// Each gives the bytes of the file at `path`, from a flipbook that has been fitted to its format. They bear
// `kineo_mark`, and their warnings are advice about the format's players.
namespace kineo::writing {

[[nodiscard]] Result<std::string> write_achx(const Flipbook& book, std::string_view path);
[[nodiscard]] Result<std::string> write_achj(const Flipbook& book, std::string_view path);
[[nodiscard]] Result<std::string> write_godot(const Flipbook& book, std::string_view path);
// These need a sheet, even if no frame shows anything.
[[nodiscard]] Result<std::string> write_bank(const Flipbook& book, std::string_view path);
[[nodiscard]] Result<std::string> write_keyed_bank(const Flipbook& book, std::string_view path);
[[nodiscard]] Result<std::string> write_aseprite(const Flipbook& book, std::string_view path);
[[nodiscard]] Result<std::string> write_sparrow(const Flipbook& book, std::string_view path);

/// Sparrow tells a clip's frames apart by four digits.
inline constexpr std::size_t most_numbered_frames = 10'000;

/// Chains that `achx::to_text` wrote afresh, with `kineo_mark` added.
[[nodiscard]] std::string marked_chains(std::string text, achx::Dialect dialect);

/// Any WebGAL animation in the v2 dialect, with the keys that kineo does not know. It plays exactly the same.
/// One that is v2 already keeps its bytes. A warning is of what is lost.
[[nodiscard]] Result<std::string> upgrade_webgal(std::string_view bytes, std::string_view path, const Limits& limits,
                                                 bool with_mark);

}  // namespace kineo::writing
