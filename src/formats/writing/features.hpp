#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/model/asset.hpp"

namespace kineo::writing {

/// Something that an asset may use and a target may lack.
enum class Feature : std::uint8_t {
    // Drawing the frames anew does away with these.
    layers,          ///< Several parts, or a group.
    transforms,      ///< Scale, shear, or rotation by other than quarters.
    flips,           ///< Any mirroring or quarter turn but the next.
    turned_regions,  ///< Stored a quarter turn clockwise, as packers do.
    tints,           ///< An alpha, with either a multiplier or an offset, in 255ths.
    other_colors,
    split_texels,    ///< A region whose edges are not whole.
    unsaved_sheets,  ///< Pixels that no file holds.
    missing_sheets,  ///< Pictures that were not there to measure. Drawing them fails, and says why.
    several_sheets,
    sheets_in_a_clip,

    // A target that lacks one of these loses it.
    blends,
    lasting_colors,
    curves,
    borders,
    events,
    payloads,
    rectangles,
    other_shapes,
    pivots,  ///< A point named `pivot_name`.
    other_points,
    turned_points,
    one_shots,
    next_clips,
    frozen_clips,
    backward_clips,
    empty_clips,
    instants,  ///< Frames that take no time.

    // `fit` makes up for these where it can.
    speeds,
    durations,  ///< Without them, every frame lasts one step.
    exact_times,
    fractions,  ///< Of a pixel, in offsets and shapes.
    repeated_names,
    any_names,
};

inline constexpr std::string_view pivot_name = "pivot";

class Features {
public:
    constexpr Features(std::initializer_list<Feature> features = {}) {
        for (const Feature feature : features) add(feature);
    }

    constexpr void add(Feature feature, bool present = true) { bits_ |= present ? bit(feature) : 0; }
    [[nodiscard]] constexpr bool has(Feature feature) const { return (bits_ & bit(feature)) != 0; }

private:
    static constexpr std::uint64_t bit(Feature feature) { return std::uint64_t{1} << static_cast<unsigned>(feature); }

    std::uint64_t bits_ = 0;
};

/// The names of the clips that use each feature.
using Uses = std::map<Feature, std::vector<std::string>>;

/// What the asset uses and `held` lacks, but for the features that `fit` sees to.
[[nodiscard]] Uses uses_beyond(const Asset& asset, Features held);

[[nodiscard]] constexpr bool is_baked_by_drawing(Feature feature) { return feature < Feature::blends; }

/// What `format` cannot hold, what is done about it, and in which clips.
[[nodiscard]] std::string describe_loss(std::string_view format, Feature feature,
                                        const std::vector<std::string>& clips);

}  // namespace kineo::writing
