#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "convert/fitting.hpp"
#include "formats/common/writers.hpp"
#include "kineo/convert/convert.hpp"

// Each target, described once. Whether to repack, and how to fit the frames, follow from here.
namespace kineo::detail {

/// Where a target's texture paths start.
enum class PathStart : std::uint8_t { file, root, godot_project };

struct TargetFormat {
    std::string_view name{};
    std::string_view title{};      ///< For messages.
    std::string_view extension{};  ///< Only if it is this target's alone.
    Result<std::string> (*write)(const writing::Flipbook& book, std::string_view path) = nullptr;
    writing::Capacity capacity{};
    PathStart path_start = PathStart::file;
    bool needs_content = false;             ///< A file is not valid without a sheet and a clip.
    std::string_view misplacing_players{};  ///< Those that draw a trimmed frame in the wrong place.
    /// How `Asset::format` starts for a source that those players read already.
    std::string_view own_format{};
};

/// In the order of `OutputFormat`.
inline constexpr auto target_formats = [] {
    using enum writing::Feature;
    using writing::Space;
    const writing::Capacity chains{{missing_sheets, flips, tints, several_sheets, sheets_in_a_clip, empty_clips,
                                    instants, durations, exact_times, fractional_offsets, fractional_shapes,
                                    repeated_clip_names, any_clip_names}};
    // Olympe keeps the texture of the first clip that it plays, so a keyed bank has one sheet.
    const writing::Capacity keyed{{blank_frames, instants, speeds, durations, exact_times, fractional_offsets,
                                   fractional_shapes, any_clip_names}};
    writing::Capacity bank = keyed;
    bank.features.add(split_texels);
    bank.features.add(several_sheets);
    const writing::Capacity aseprite{{missing_sheets, loose_sprites, blank_frames, instants, durations, origin,
                                      repeated_clip_names, any_clip_names, any_shape_names},
                                     Space::corner,
                                     std::chrono::milliseconds{1}};
    const writing::Capacity sparrow{{missing_sheets, split_texels, loose_sprites, blank_frames, fractional_shapes},
                                    Space::corner,
                                    Flicks{std::chrono::seconds{1}} / 24};
    const writing::Capacity godot{{missing_sheets, split_texels, several_sheets, sheets_in_a_clip, blank_frames,
                                   durations, exact_times, fractional_offsets, fractional_shapes, any_clip_names},
                                  Space::centred_corner};

    return std::array{
        TargetFormat{"achx", "an .achx", ".achx", writing::write_achx, chains, PathStart::file, false,
                     "Gum and FlatRedBall 1", "FlatRedBall chains"},
        TargetFormat{"achj", "an .achj", ".achj", writing::write_achj, chains, PathStart::file, false, "Gum",
                     "FlatRedBall chains"},
        TargetFormat{"bank", "a bank", "", writing::write_bank, bank, PathStart::root, true},
        TargetFormat{"aseprite", "Aseprite JSON", "", writing::write_aseprite, aseprite, PathStart::file, true,
                     "peachy and other players that ignore spriteSourceSize", "Aseprite sheet"},
        TargetFormat{"sparrow", "Sparrow XML", ".xml", writing::write_sparrow, sparrow, PathStart::file, true, "Phaser",
                     "Sparrow sheet"},
        TargetFormat{"godot", "a Godot resource", ".tres", writing::write_godot, godot, PathStart::godot_project},
        TargetFormat{"webgal", "a WebGAL animation"},
        TargetFormat{"bank-keyed", "a keyed bank", "", writing::write_keyed_bank, keyed, PathStart::root, true},
    };
}();

[[nodiscard]] constexpr const TargetFormat& format_of(OutputFormat target) {
    return target_formats[static_cast<std::size_t>(target)];
}

}  // namespace kineo::detail
