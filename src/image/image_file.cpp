#include "kineo/image/image_file.hpp"

#include <algorithm>
#include <new>

#include "image/animated_image.hpp"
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
    for (const ImageFormat* format : {&detail::png_format, &detail::jpeg_format, &detail::bmp_format,
                                      &detail::webp_format, &detail::gif_format, &detail::tga_format}) {
        if (format->detect(bytes)) return format;
    }
    return nullptr;
}

/// Finds the format, checks the size that the header claims, and only then calls `read(format, size, header)`.
template <class T, class Read>
Result<T> read_picture(std::string_view bytes, std::string_view name, const Limits& limits, Read read) {
    if (detail::is_lfs_pointer(bytes))
        return file_error(name, std::string{detail::lfs_pointer_message}, Cause::unknown_format);
    const ImageFormat* format = find_format(bytes);
    if (format == nullptr)
        return file_error(name, "not a PNG, JPEG, WebP, GIF, BMP or TGA picture", Cause::unknown_format);
    try {
        const detail::ImageHeader header = format->read_header(bytes);
        const std::int64_t width = header.width;
        const std::int64_t height = header.height;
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
        return read(*format, Size{static_cast<int>(width), static_cast<int>(height)}, header);
    } catch (const detail::ImageOverLimit& error) {
        return file_error(name, error.what(), Cause::over_limit);
    } catch (const detail::BadImage& error) {
        return file_error(name, concat("cannot decode the ", format->name, ": ", error.what()), Cause::bad_data);
    } catch (const std::bad_alloc&) {
        return file_error(name, "there is not enough memory for the picture", Cause::over_limit);
    }
}

struct CheckedHeader {
    Size size{};  ///< Upright.
    bool may_be_animated = false;
};

Result<CheckedHeader> decode_header(std::string_view bytes, std::string_view name, const Limits& limits) {
    return read_picture<CheckedHeader>(bytes, name, limits, [](const ImageFormat&, Size size, const auto& header) {
        return CheckedHeader{detail::upright_size(size, header.orientation), header.may_be_animated};
    });
}

Result<CheckedHeader> load_header(std::string_view path, const Files& files, const Limits& limits) {
    // The first read is enough unless the size or the orientation follows much other data.
    constexpr std::size_t growth = 16;
    for (std::size_t most = 1024;; most *= growth) {
        const bool last_try = most > limits.file_bytes / growth;
        const Result<std::string> head = last_try ? read_file(path, files, limits) : files.read(path, most);
        if (!head) return head.diagnostics();
        Result<CheckedHeader> header = decode_header(*head, path, limits);
        if (header || last_try || head->size() < most || header.diagnostics()[0].cause != Cause::bad_data)
            return header;
    }
}

Result<Size> size_in(const Result<CheckedHeader>& header) {
    if (!header) return header.diagnostics();
    return header->size;
}

/// Keeps the frames of an animated picture within the limits, and passes them on as a browser would show them.
class LimitedFrames final : public detail::FrameReceiver {
public:
    using Show = std::function<void(const Image& frame, Flicks duration)>;

    LimitedFrames(Size canvas, int orientation, const Limits& limits, const Show& show)
        : canvas_{canvas}, orientation_{orientation}, limits_{limits}, show_{show} {}

    void count_frame(Size stored) override {
        constexpr std::uint64_t pictures = 4;
        const auto area = [](Size size) { return static_cast<std::uint64_t>(std::int64_t{size.width} * size.height); };
        pixels_ += std::max(area(canvas_), area(stored));
        if (++frames_ > limits_.frames)
            throw detail::ImageOverLimit{concat("there are more frames than the limit frames=", limits_.frames)};
        if ((pixels_ + pictures - 1) / pictures > limits_.image_pixels) {
            throw detail::ImageOverLimit{concat("its frames of ", canvas_.width, " x ", canvas_.height,
                                                " pixels come to more than ", pictures,
                                                " times the limit image_pixels=", limits_.image_pixels)};
        }
    }

    void show(const Image& canvas, Flicks delay) override {
        using namespace std::chrono_literals;
        const Flicks duration = delay <= 10ms ? Flicks{100ms} : delay;
        if (orientation_ == 1) return show_(canvas, duration);
        show_(detail::upright(canvas, orientation_), duration);
    }

private:
    Size canvas_;
    int orientation_;
    const Limits& limits_;
    const Show& show_;
    std::size_t frames_ = 0;
    std::uint64_t pixels_ = 0;
};

}  // namespace

bool detail::is_animated_image(std::string_view bytes) {
    const ImageFormat* format = find_format(bytes);
    try {
        return format != nullptr && format->is_animated != nullptr && format->is_animated(bytes);
    } catch (const BadImage&) {
        return false;
    }
}

Result<detail::ImageInfo> detail::load_image_info(std::string_view path, const Files& files, const Limits& limits) {
    const Result<CheckedHeader> header = load_header(path, files, limits);
    if (!header) return header.diagnostics();
    if (!header->may_be_animated) return ImageInfo{header->size};
    const Result<std::string> bytes = read_file(path, files, limits);
    if (!bytes) return bytes.diagnostics();
    return ImageInfo{header->size, is_animated_image(*bytes)};
}

Result<int> detail::decode_animated_image(std::string_view bytes, std::string_view name, const Limits& limits,
                                          const std::function<void(const Image& frame, Flicks duration)>& show) {
    return read_picture<int>(bytes, name, limits, [&](const ImageFormat& format, Size size, const auto& header) {
        LimitedFrames frames{size, header.orientation, limits, show};
        return format.decode_frames(bytes, size, frames);
    });
}

Result<Image> decode_image(std::string_view bytes, std::string_view name, const Limits& limits) {
    return read_picture<Image>(bytes, name, limits, [&](const ImageFormat& format, Size size, const auto& header) {
        return detail::upright(format.decode(bytes, size, limits), header.orientation);
    });
}

Result<Size> decode_image_size(std::string_view bytes, std::string_view name, const Limits& limits) {
    return size_in(decode_header(bytes, name, limits));
}

Result<Image> load_image(std::string_view path, const Files& files, const Limits& limits) {
    const Result<std::string> bytes = read_file(path, files, limits);
    if (!bytes) return bytes.diagnostics();
    return decode_image(*bytes, path, limits);
}

Result<Size> load_image_size(std::string_view path, const Files& files, const Limits& limits) {
    return size_in(load_header(path, files, limits));
}

Result<void> save_png(const Image& image, std::string_view path) {
    const Result<std::string> bytes = encode_png(image);
    if (!bytes) return file_error(path, bytes.diagnostics()[0].message, bytes.diagnostics()[0].cause);
    return write_file(path, *bytes);
}

}  // namespace kineo
