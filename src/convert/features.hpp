#pragma once

#include <cstdint>
#include <initializer_list>

#include "kineo/model/asset.hpp"

namespace kineo::writing {

/// Something that an asset may use and a target may lack, and that a conversion can make up for.
enum class Feature : std::uint8_t {
    // Drawing the frames anew does away with these.
    layers,      ///< Several parts, or a group.
    transforms,  ///< Scale, shear, or rotation by other than quarters.
    flips,
    quarter_turns,  ///< No target has them, since most of its players cannot draw them.
    tints,          ///< An alpha, with either a multiplier or an offset, in 255ths.
    other_colors,
    split_texels,    ///< A region whose edges are not whole.
    unsaved_sheets,  ///< Pixels that no file holds.
    missing_sheets,  ///< Pictures that were not there to measure. Drawing them fails, and says why.
    several_sheets,
    sheets_in_a_clip,

    // The flipbook is changed to do without these.
    loose_sprites,  ///< Those that are in no clip.
    blank_frames,   ///< Those with no picture at all.
    empty_clips,
    instants,  ///< Frames that take no time.
    speeds,
    durations,  ///< Without them, every frame lasts one step.
    exact_times,
    origin,              ///< Where a target that measures from a corner has it.
    fractional_offsets,  ///< Of pictures.
    fractional_shapes,   ///< Also of points, borders and the origin.
    repeated_clip_names,
    any_clip_names,   ///< Without them, a clip is named by its frames.
    any_shape_names,  ///< Without them, each of a frame's shapes has a name of its own.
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

/// Those of the first group that the asset uses.
[[nodiscard]] Features picture_features(const Asset& asset);

}  // namespace kineo::writing
