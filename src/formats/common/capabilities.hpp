#pragma once

#include <cstdint>
#include <initializer_list>

#include "kineo/model/time.hpp"

namespace kineo::writing {

/// Something that an asset may use and an output format may lack, and that a conversion can work around.
enum class Feature : std::uint8_t {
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

class Features {
public:
    constexpr Features(std::initializer_list<Feature> features = {}) {
        for (const Feature feature : features) add(feature);
    }

    constexpr void add(Feature feature, bool present = true) { bits_ |= present ? bit(feature) : 0; }
    [[nodiscard]] constexpr bool has(Feature feature) const { return (bits_ & bit(feature)) != 0; }
    [[nodiscard]] constexpr bool has_all(Features others) const { return (others.bits_ & ~bits_) == 0; }

private:
    static constexpr std::uint64_t bit(Feature feature) { return std::uint64_t{1} << static_cast<unsigned>(feature); }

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
    Features features{};
    Space space = Space::origin;
    Flicks step{};  ///< Without `exact_times`, durations are multiples of it.
};

}  // namespace kineo::writing
