#pragma once

#include <array>
#include <span>
#include <string_view>

#include "kineo/model/timelines.hpp"

// The timelines whose keys hold numbers, for both encodings. Each list is in the order of the binary form's kinds.
namespace kineo::detail::spine {

/// One number of a key.
struct KeyField {
    Channel channel{};
    std::string_view key = "value";  ///< In JSON.
    float fallback = 0;
    std::string_view old_key{};  ///< Before 4.0, if it was another.
    /// If it is absent it equals the field before it. Before 4.0 the two were one.
    bool copies_previous = false;
};

using KeyFields = std::span<const KeyField>;

struct TimelineKind {
    std::string_view name;
    KeyFields fields;
    std::string_view old_name{};
};

/// The most fields that a key has.
inline constexpr std::size_t most_fields = 7;

template <Channel channel, int fallback = 0>
inline constexpr std::array one_value{KeyField{channel, "value", fallback}};
template <Channel x, Channel y, int fallback = 0>
inline constexpr std::array x_and_y{KeyField{x, "x", fallback}, KeyField{y, "y", fallback}};
template <Channel... channels>
inline constexpr std::array color_channels{KeyField{channels, ""}...};

inline constexpr std::array rotate_fields{KeyField{Channel::rotation, "value", 0, "angle"}};
inline constexpr std::array bone_timelines{
    TimelineKind{"rotate", rotate_fields},
    TimelineKind{"translate", x_and_y<Channel::x, Channel::y>},
    TimelineKind{"translatex", one_value<Channel::x>},
    TimelineKind{"translatey", one_value<Channel::y>},
    TimelineKind{"scale", x_and_y<Channel::scale_x, Channel::scale_y, 1>},
    TimelineKind{"scalex", one_value<Channel::scale_x, 1>},
    TimelineKind{"scaley", one_value<Channel::scale_y, 1>},
    TimelineKind{"shear", x_and_y<Channel::shear_x, Channel::shear_y>},
    TimelineKind{"shearx", one_value<Channel::shear_x>},
    TimelineKind{"sheary", one_value<Channel::shear_y>},
};

template <Channel... more>
inline constexpr auto rgb_and = color_channels<Channel::red, Channel::green, Channel::blue, more...>;
inline constexpr std::array color_timelines{
    TimelineKind{"rgba", rgb_and<Channel::alpha>, "color"},
    TimelineKind{"rgb", rgb_and<>},
    TimelineKind{"rgba2", rgb_and<Channel::alpha, Channel::dark_red, Channel::dark_green, Channel::dark_blue>,
                 "twoColor"},
    TimelineKind{"rgb2", rgb_and<Channel::dark_red, Channel::dark_green, Channel::dark_blue>},
    TimelineKind{"alpha", one_value<Channel::alpha>},
};

/// The last three are flags, as 0 or 1, and have no curve.
inline constexpr std::array ik_fields{
    KeyField{Channel::mix, "mix", 1},
    KeyField{Channel::softness, "softness"},
    KeyField{Channel::bend_positive, "bendPositive", 1},
    KeyField{Channel::compress, "compress"},
    KeyField{Channel::stretch, "stretch"},
};

[[nodiscard]] constexpr bool is_flag(Channel channel) {
    return channel == Channel::bend_positive || channel == Channel::compress || channel == Channel::stretch;
}

/// How many of the fields, from the first, follow a curve.
[[nodiscard]] constexpr std::size_t curved_fields(KeyFields fields) {
    return is_flag(fields.back().channel) ? 2 : fields.size();
}

inline constexpr std::array transform_mixes{
    KeyField{Channel::mix_rotation, "mixRotate", 1, "rotateMix"},
    KeyField{Channel::mix_x, "mixX", 1, "translateMix"},
    KeyField{Channel::mix_y, "mixY", 1, "", true},
    KeyField{Channel::mix_scale_x, "mixScaleX", 1, "scaleMix"},
    KeyField{Channel::mix_scale_y, "mixScaleY", 1, "", true},
    KeyField{Channel::mix_shear_y, "mixShearY", 1, "shearMix"},
};
inline constexpr KeyFields path_mixes = KeyFields{transform_mixes}.first(3);

inline constexpr std::array position_fields{KeyField{Channel::position, "value", 0, "position"}};
inline constexpr std::array spacing_fields{KeyField{Channel::spacing, "value", 0, "spacing"}};
inline constexpr std::array path_timelines{
    TimelineKind{"position", position_fields},
    TimelineKind{"spacing", spacing_fields},
    TimelineKind{"mix", path_mixes},
};

/// Also the order of a physics constraint's `Global` flags.
inline constexpr std::array physics_timelines{
    TimelineKind{"inertia", one_value<Channel::inertia>}, TimelineKind{"strength", one_value<Channel::strength>},
    TimelineKind{"damping", one_value<Channel::damping>}, TimelineKind{"mass", one_value<Channel::mass>},
    TimelineKind{"wind", one_value<Channel::wind>},       TimelineKind{"gravity", one_value<Channel::gravity>},
    TimelineKind{"mix", one_value<Channel::mix>},
};

inline constexpr std::array slider_timelines{
    TimelineKind{"time", one_value<Channel::time, 1>},
    TimelineKind{"mix", one_value<Channel::mix, 1>},
};

inline constexpr std::array deform_fields{KeyField{Channel::deform, ""}};

}  // namespace kineo::detail::spine
