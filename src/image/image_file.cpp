#include "kineo/image/image_file.hpp"

#include <algorithm>
#include <new>

#include "image/image_format.hpp"
#include "io/file_errors.hpp"
#include "model/text.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::file_error;
using detail::ImageFormat;
using detail::max_image_side;

const ImageFormat* find_format(std::string_view bytes) {
    for (const ImageFormat* format :
         {&detail::png_format, &detail::jpeg_format, &detail::bmp_format, &detail::webp_format, &detail::tga_format}) {
        if (format->detect(bytes)) return format;
    }
    return nullptr;
}

/// Finds the format, checks the size that the header claims, and only then calls `read(format, size, orientation)`.
template <class T, class Read>
Result<T> read_picture(std::string_view bytes, std::string_view name, const Limits& limits, Read read) {
    if (detail::is_lfs_pointer(bytes))
        return file_error(name, std::string{detail::lfs_pointer_message}, Cause::unknown_format);
    const ImageFormat* format = find_format(bytes);
    if (format == nullptr) return file_error(name, "not a PNG, JPEG, WebP, BMP or TGA picture", Cause::unknown_format);
    try {
        const auto [width, height, orientation] = format->read_header(bytes);
        const std::string size_text = concat("the picture is ", width, " x ", height, " pixels");
        if (width <= 0 || height <= 0) throw detail::BadImage{size_text};
        if (std::max(width, height) > max_image_side) {
            return file_error(name, concat(size_text, ", over the limit of ", max_image_side, " a side"),
                              Cause::over_limit);
        }
        if (static_cast<std::size_t>(width * height) > limits.image_pixels) {
            return file_error(name, concat(size_text, ", over the limit image_pixels=", limits.image_pixels),
                              Cause::over_limit);
        }
        return read(*format, Size{static_cast<int>(width), static_cast<int>(height)}, orientation);
    } catch (const detail::ImageOverLimit& error) {
        return file_error(name, error.what(), Cause::over_limit);
    } catch (const detail::BadImage& error) {
        return file_error(name, concat("cannot decode the ", format->name, ": ", error.what()), Cause::bad_data);
    } catch (const std::bad_alloc&) {
        return file_error(name, "there is not enough memory for the picture", Cause::over_limit);
    }
}

}  // namespace

Result<Image> decode_image(std::string_view bytes, std::string_view name, const Limits& limits) {
    return read_picture<Image>(bytes, name, limits, [&](const ImageFormat& format, Size size, int orientation) {
        return detail::upright(format.decode(bytes, size, limits), orientation);
    });
}

Result<Size> decode_image_size(std::string_view bytes, std::string_view name, const Limits& limits) {
    return read_picture<Size>(bytes, name, limits, [](const ImageFormat&, Size size, int orientation) {
        return detail::upright_size(size, orientation);
    });
}

Result<Image> load_image(std::string_view path, const Files& files, const Limits& limits) {
    const Result<std::string> bytes = read_file(path, files, limits);
    if (!bytes) return bytes.diagnostics();
    return decode_image(*bytes, path, limits);
}

Result<Size> load_image_size(std::string_view path, const Files& files, const Limits& limits) {
    // The first read is enough unless the size or the orientation follows much other data.
    constexpr std::size_t growth = 16;
    for (std::size_t most = 1024;; most *= growth) {
        const bool last_try = most > limits.file_bytes / growth;
        const Result<std::string> head = last_try ? read_file(path, files, limits) : files.read(path, most);
        if (!head) return head.diagnostics();
        Result<Size> size = decode_image_size(*head, path, limits);
        if (size || last_try || head->size() < most || size.diagnostics()[0].cause != Cause::bad_data) return size;
    }
}

Result<void> save_png(const Image& image, std::string_view path) {
    const Result<std::string> bytes = encode_png(image);
    if (!bytes) return file_error(path, bytes.diagnostics()[0].message, bytes.diagnostics()[0].cause);
    return write_file(path, *bytes);
}

}  // namespace kineo
