#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

#include "kineo/model/diagnostics.hpp"

namespace kineo::detail::spine {

/// The first two numbers of the editor's version, which decide the keys of a file and their meaning.
struct Version {
    int series = 0;
    int release = 0;

    friend constexpr auto operator<=>(Version, Version) = default;
};

inline constexpr Version v3_5{3, 5};
inline constexpr Version v3_8{3, 8};
inline constexpr Version v4_0{4, 0};
inline constexpr Version v4_1{4, 1};
inline constexpr Version v4_2{4, 2};
inline constexpr Version v4_3{4, 3};

enum class Encoding : std::uint8_t { json, binary };

/// Reads text such as "4.1.24". Nothing, with an error, unless kineo reads that version in that encoding.
[[nodiscard]] std::optional<Version> supported_version(std::string_view text, Encoding encoding, const Place& place,
                                                       Diagnostics& diagnostics);

}  // namespace kineo::detail::spine
