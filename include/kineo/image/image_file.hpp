#pragma once

#include <string>
#include <string_view>

#include "kineo/io/files.hpp"
#include "kineo/model/image.hpp"

// Still pictures. PNG, JPEG, WebP, GIF, BMP and TGA are read, and detected by content; PNG is written. A JPEG or a PNG
// is rotated by its EXIF orientation, as browsers do. Of an animated picture these give one frame; `load` gives all.
namespace kineo {

/// Decodes a picture in memory. `name` identifies it in diagnostics. Bytes in no known format give
/// `Cause::unknown_format`.
[[nodiscard]] Result<Image> decode_image(std::string_view bytes, std::string_view name, const Limits& limits = {});
/// The same, but reads only the header and returns the size.
[[nodiscard]] Result<Size> decode_image_size(std::string_view bytes, std::string_view name, const Limits& limits = {});

/// Reads and decodes a picture file.
[[nodiscard]] Result<Image> load_image(std::string_view path, const Files& files = disk(), const Limits& limits = {});
/// Returns a picture's size, reading only as much of the file as needed.
[[nodiscard]] Result<Size> load_image_size(std::string_view path, const Files& files = disk(),
                                           const Limits& limits = {});

/// Returns the bytes of a PNG file. `comment` is UTF-8, and is stored uncompressed in a text chunk before the pixels.
[[nodiscard]] Result<std::string> encode_png(const Image& image, std::string_view comment = {});
/// Writes a PNG file, as `write_file` does.
Result<void> save_png(const Image& image, std::string_view path);

}  // namespace kineo
