#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "kineo/kineo.h"
#include "kineo/model/image.hpp"

// What JavaScript does for the module; src/wasm/host.ts describes each. Those that give bytes return their length, or
// -1 if there are none, and `host_take` then copies them.
extern "C" {
kineo_file_kind host_kind(const char* path, std::size_t length);
std::int32_t host_list(const char* folder, std::size_t length);
std::int32_t host_read(const char* path, std::size_t length);
void host_write(const char* bytes, std::size_t length);
std::int32_t host_decode(const char* bytes, std::size_t length, kineo::Size* size);
kineo_bool host_is_waiting();
std::int32_t host_fold_case(const char* text, std::size_t length);
std::int32_t host_format_number(double number, kineo_bool is_float);
double host_parse_number(const char* text, std::size_t length);
void host_take(void* to, std::size_t length);
}

namespace kineo::web {

[[nodiscard]] inline std::string take_bytes(std::size_t length) {
    std::string bytes(length, '\0');
    host_take(bytes.data(), length);
    return bytes;
}

/// The host's pixels of a PNG, a JPEG or a WebP. Empty while it has yet to decode them. Throws BadImage.
[[nodiscard]] Image decode_on_host(std::string_view bytes);
/// The same for a picture whose header gave `size`. It is clear while the host has yet to decode it, so that one
/// attempt to load asks for all the pictures that it needs.
[[nodiscard]] Image decode_on_host(std::string_view bytes, Size size);

}  // namespace kineo::web
