#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/writing/flipbook.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"

// Each gives the bytes of the file at `path`, from a flipbook that has been fitted to its format.
namespace kineo::writing {

[[nodiscard]] Result<std::string> write_achx(const Flipbook& book, std::string_view path);
[[nodiscard]] Result<std::string> write_achj(const Flipbook& book, std::string_view path);
[[nodiscard]] Result<std::string> write_godot(const Flipbook& book, std::string_view path);
// These three need a sheet, even if no frame shows anything.
[[nodiscard]] Result<std::string> write_bank(const Flipbook& book, std::string_view path);
[[nodiscard]] Result<std::string> write_aseprite(const Flipbook& book, std::string_view path);
[[nodiscard]] Result<std::string> write_sparrow(const Flipbook& book, std::string_view path);

/// Sparrow tells a clip's frames apart by four digits.
inline constexpr std::size_t most_numbered_frames = 10'000;
/// The clip that frames named `name` and four digits are read into.
[[nodiscard]] std::string sparrow_clip_name(std::string_view name);

/// Any WebGAL animation in the v2 dialect, with the keys that kineo does not know. It plays exactly the same.
[[nodiscard]] Result<std::string> upgrade_webgal(std::string_view bytes, std::string_view path, const Limits& limits);

}  // namespace kineo::writing
