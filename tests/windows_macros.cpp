// The public headers compile after windows.h with all of its macros, `min` and `max` among them. libstdc++'s headers do
// not, so they come first.
// clang-format off
#include <bits/stdc++.h>
#undef NOMINMAX
#undef WIN32_LEAN_AND_MEAN
#include <windows.h>
#include <kineo/backends/gl.hpp>
#include <kineo/kineo.hpp>
// clang-format on
