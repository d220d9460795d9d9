#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "formats/common/flipbook.hpp"
#include "kineo/formats/output_format.hpp"
#include "kineo/model/diagnostics.hpp"
#include "kineo/model/time.hpp"

namespace kineo::detail {

/// Something that an asset may use and an output format may lack, and that a conversion can work around.
enum class AssetFeature : std::uint8_t {
    // If the format lacks one of these, the frames are redrawn.
    layers,      ///< Several parts, or a group.
    transforms,  ///< Scale, shear, or rotation by other than quarters.
    flips,
    quarter_turns,  ///< No writer supports these, since most engines cannot draw them.
    tints,          ///< An alpha, with either a multiplier or an offset, in 255ths.
    other_colors,
    split_texels,    ///< A region whose edges are not whole.
    unsaved_sheets,  ///< Pixels that no file holds.
    missing_sheets,  ///< Pictures that were not found. Drawing them fails with an error.
    several_sheets,
    sheets_in_a_clip,

    // If the format lacks one of these, the flipbook is adapted.
    unused_sprites,  ///< Sprites that are in no clip.
    blank_frames,    ///< Frames with no picture.
    empty_clips,
    instants,  ///< Frames that take no time.
    speeds,
    durations,  ///< Without them, every frame lasts one step.
    exact_times,
    origin,              ///< A stored origin, in a format that measures from a corner.
    fractional_offsets,  ///< Of pictures.
    fractional_shapes,   ///< Also of points, borders and the origin.
    repeated_clip_names,
    any_clip_names,   ///< Without it, clips are named by their frames.
    any_shape_names,  ///< Without it, shape names must be unique in a frame.
};

class AssetFeatures {
public:
    constexpr AssetFeatures(std::initializer_list<AssetFeature> features = {}) {
        for (const AssetFeature feature : features) add(feature);
    }

    constexpr void add(AssetFeature feature, bool present = true) { bits_ |= present ? bit(feature) : 0; }
    [[nodiscard]] constexpr bool has(AssetFeature feature) const { return (bits_ & bit(feature)) != 0; }
    [[nodiscard]] constexpr bool has_all(AssetFeatures others) const { return (others.bits_ & ~bits_) == 0; }

private:
    static constexpr std::uint64_t bit(AssetFeature feature) {
        return std::uint64_t{1} << static_cast<unsigned>(feature);
    }

    std::uint64_t bits_ = 0;
};

/// What an output format measures positions from.
enum class Space : std::uint8_t {
    origin,
    corner,          ///< The top-left of an untrimmed frame. The origin can be written as a pivot.
    centred_corner,  ///< The same with no pivot, for an engine that puts the frame's centre at the origin.
};

/// What an output format can hold.
struct Capabilities {
    AssetFeatures features{};
    Space space = Space::origin;
    Flicks step{};  ///< Without `exact_times`, durations are multiples of it.
};

/// The folder that an output's texture paths are relative to.
enum class PathBase : std::uint8_t { file, root, godot_project };

/// One output format. `convert` decides from this whether to repack the sheets and how to adapt the frames.
struct Writer {
    OutputFormat id{};
    std::string_view name{};       ///< As `--to` takes it.
    std::string_view title{};      ///< For messages: "a bank".
    std::string_view extension{};  ///< Only if no other output format uses it.
    /// The bytes of the file at `path`, including `kineo_mark`. The flipbook has been fitted to `capabilities`.
    /// Null for a format that holds no clips.
    Result<std::string> (*write)(const Flipbook& flipbook, std::string_view path) = nullptr;
    Capabilities capabilities{};
    PathBase path_base = PathBase::file;
    bool needs_content = false;  ///< A file is not valid without a sheet and a clip.
    /// The engines that ignore the offset of a trimmed frame. If there are any, frames are written untrimmed.
    std::string_view engines_ignoring_trim{};
    /// How `Asset::format` starts for a source that those engines read already. Its offsets are kept.
    std::string_view native_source_prefix{};
};

}  // namespace kineo::detail
