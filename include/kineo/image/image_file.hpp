#pragma once

#include <string>
#include <string_view>

#include "kineo/io/files.hpp"
#include "kineo/model/image.hpp"

// Still pictures. PNG, JPEG, WebP, BMP and TGA are read, told apart by content; PNG is written.
// A JPEG or a PNG is turned as its EXIF orientation says, as browsers do.
namespace kineo {

/// `name` is what diagnostics call the bytes. Cause::unknown_format if they are no picture at all.
[[nodiscard]] Result<Image> decode_image(std::string_view bytes, std::string_view name, const Limits& limits = {});
/// Looks at the header alone.
[[nodiscard]] Result<Size> decode_image_size(std::string_view bytes, std::string_view name, const Limits& limits = {});

[[nodiscard]] Result<Image> load_image(std::string_view path, const Files& files = disk(), const Limits& limits = {});
/// Reads no more of the file than it must.
[[nodiscard]] Result<Size> load_image_size(std::string_view path, const Files& files = disk(),
                                           const Limits& limits = {});

/// A `comment` is UTF-8, and goes uncompressed in a text chunk before the pixels.
[[nodiscard]] Result<std::string> encode_png(const Image& image, std::string_view comment = {});
Result<void> save_png(const Image& image, std::string_view path);

}  // namespace kineo
