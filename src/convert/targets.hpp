#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/writing/fitting.hpp"
#include "formats/writing/writers.hpp"
#include "kineo/convert/convert.hpp"

// Each target, described once. Whether to repack and what to warn of both follow from here.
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
    bool needs_content = false;  ///< A file is not valid without a sheet and a clip.
};

/// In the order of `OutputFormat`.
inline constexpr auto target_formats = [] {
    using enum writing::Feature;
    using writing::Space;
    const writing::Capacity chains{{missing_sheets, flips, turned_regions, tints, several_sheets, sheets_in_a_clip,
                                    events, payloads, rectangles, other_shapes, one_shots, empty_clips, instants,
                                    durations, exact_times, fractions, repeated_names, any_names}};
    const writing::Capacity bank{{split_texels, several_sheets, events, one_shots, next_clips, frozen_clips,
                                  backward_clips, instants, speeds, durations, exact_times, fractions, any_names}};
    const writing::Capacity aseprite{
        {missing_sheets, rectangles, pivots, other_points, one_shots, instants, durations, repeated_names, any_names},
        Space::corner,
        std::chrono::milliseconds{1}};
    const writing::Capacity sparrow{{missing_sheets, turned_regions, split_texels, pivots, fractions},
                                    Space::corner,
                                    Flicks{std::chrono::seconds{1}} / 24,
                                    writing::sparrow_clip_name};
    const writing::Capacity godot{{missing_sheets, split_texels, several_sheets, sheets_in_a_clip, one_shots,
                                   frozen_clips, durations, exact_times, fractions, any_names},
                                  Space::centred_corner};
    return std::array{
        TargetFormat{"achx", "an .achx", ".achx", writing::write_achx, chains},
        TargetFormat{"achj", "an .achj", ".achj", writing::write_achj, chains},
        TargetFormat{"bank", "a bank", "", writing::write_bank, bank, PathStart::root, true},
        TargetFormat{"aseprite", "Aseprite JSON", "", writing::write_aseprite, aseprite, PathStart::file, true},
        TargetFormat{"sparrow", "Sparrow XML", ".xml", writing::write_sparrow, sparrow, PathStart::file, true},
        TargetFormat{"godot", "a Godot resource", ".tres", writing::write_godot, godot, PathStart::godot_project},
        TargetFormat{"webgal", "a WebGAL animation"},
    };
}();

[[nodiscard]] constexpr const TargetFormat& format_of(OutputFormat target) {
    return target_formats[static_cast<std::size_t>(target)];
}

}  // namespace kineo::detail
