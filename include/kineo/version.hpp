#pragma once

/// @file
/// The version of these headers. The build reads its own version from the three macros.

#define KINEO_VERSION_MAJOR 0  ///< The first number of the version, for use in `#if`.
#define KINEO_VERSION_MINOR 1  ///< The second number of the version, for use in `#if`.
#define KINEO_VERSION_PATCH 0  ///< The third number of the version, for use in `#if`.

/// @cond
#define KINEO_QUOTE_TOKEN(token) #token
#define KINEO_QUOTE(macro) KINEO_QUOTE_TOKEN(macro)
/// @endcond

namespace kineo {

/// The version as text: "MAJOR.MINOR.PATCH".
inline constexpr const char* version_string =
    KINEO_QUOTE(KINEO_VERSION_MAJOR) "." KINEO_QUOTE(KINEO_VERSION_MINOR) "." KINEO_QUOTE(KINEO_VERSION_PATCH);

}  // namespace kineo

#undef KINEO_QUOTE
#undef KINEO_QUOTE_TOKEN
