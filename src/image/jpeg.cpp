#include <algorithm>
#include <array>
#include <climits>
#include <csetjmp>
#include <cstdio>

// clang-format off: jpeglib.h needs <cstdio>, and jerror.h needs jpeglib.h.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "image/image_format.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

constexpr int exif_marker = JPEG_APP0 + 1;

/// Owns libjpeg's state for one picture, keeps it quiet, and turns its errors into exceptions.
class Libjpeg {
public:
    Libjpeg() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
    }
    Libjpeg(const Libjpeg&) = delete;
    Libjpeg& operator=(const Libjpeg&) = delete;
    ~Libjpeg() { jpeg_destroy_decompress(&jpeg_); }

    /// Reads the header, and calls `work`. An error leaves `work` by longjmp, so it must own nothing.
    template <class Work>
    void run(std::string_view bytes, const Work& work) {
        if (setjmp(escape_) != 0)
            throw BadImage{errors_.msg_code == JWRN_JPEG_EOF ? truncated_message : message_.data()};
        jpeg_create_decompress(&jpeg_);
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()),
                     static_cast<unsigned long>(std::min<std::size_t>(bytes.size(), ULONG_MAX)));
        jpeg_save_markers(&jpeg_, exif_marker, 0xFFFF);
        jpeg_read_header(&jpeg_, TRUE);
        work(jpeg_);
    }

private:
    [[noreturn]] static void on_error(j_common_ptr jpeg) {
        Libjpeg& self = *static_cast<Libjpeg*>(jpeg->client_data);
        jpeg->err->format_message(jpeg, self.message_.data());
        std::longjmp(self.escape_, 1);
    }

    /// libjpeg only warns when pixel data is missing or corrupt. Treat those warnings as errors.
    static void on_message(j_common_ptr jpeg, int /*level*/) {
        switch (jpeg->err->msg_code) {
            case JWRN_JPEG_EOF:
            case JWRN_HIT_MARKER:
            case JWRN_MUST_RESYNC:
            case JWRN_HUFF_BAD_CODE:
            case JWRN_BOGUS_PROGRESSION: on_error(jpeg);
            default: return;
        }
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf escape_{};
    std::array<char, JMSG_LENGTH_MAX> message_{};
};

bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }

int orientation_of(const jpeg_decompress_struct& jpeg) {
    constexpr std::string_view signature{"Exif\0\0", 6};
    for (const jpeg_marker_struct* marker = jpeg.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view data{reinterpret_cast<const char*>(marker->data), marker->data_length};
        if (data.starts_with(signature)) return exif_orientation(data.substr(signature.size()));
    }
    return 1;
}

ImageHeader read_jpeg_header(std::string_view bytes) {
    ImageHeader size;
    Libjpeg{}.run(bytes, [&](const jpeg_decompress_struct& jpeg) {
        size = {jpeg.image_width, jpeg.image_height, orientation_of(jpeg)};
    });
    return size;
}

/// Limits the number of scans before decoding, since a scan of a few bytes can cost a pass over the whole picture.
/// Encoders write about ten. A marker never occurs in coded pixels, so they can be counted by searching.
void check_scans(std::string_view bytes, Size size, const Limits& limits) {
    constexpr std::uint64_t scans_of_largest_image = 32;
    constexpr std::string_view start_of_scan = "\xFF\xDA";
    std::uint64_t pixels = 0;
    for (std::size_t at = 0; (at = bytes.find(start_of_scan, at + 1)) != std::string_view::npos;) {
        pixels += std::uint64_t{1} * size.width * size.height;
        if (pixels / scans_of_largest_image <= limits.image_pixels) continue;
        throw ImageOverLimit{concat("the JPEG's scans come to more than ", scans_of_largest_image,
                                    " times the limit image_pixels=", limits.image_pixels)};
    }
}

/// Photoshop, which writes nearly all of these, stores each ink inverted.
Color from_inverted_cmyk(Color inks) {
    const auto lit = [&](int ink) { return static_cast<std::uint8_t>((ink * inks.a + 127) / 255); };
    return {lit(inks.r), lit(inks.g), lit(inks.b)};
}

Image decode_jpeg(std::string_view bytes, Size size, const Limits& limits) {
    Image image;
    Libjpeg{}.run(bytes, [&](jpeg_decompress_struct& jpeg) {
        // Search from the first scan on, since metadata before it may contain any bytes.
        check_scans(bytes.substr(bytes.size() - jpeg.src->bytes_in_buffer), size, limits);
        image = Image{size};
        const bool is_cmyk = jpeg.out_color_space == JCS_CMYK;
        if (!is_cmyk) jpeg.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&jpeg);
        for (int y = 0; y < size.height; ++y) {
            auto* row = reinterpret_cast<JSAMPROW>(image.row(y).data());
            jpeg_read_scanlines(&jpeg, &row, 1);
        }
        jpeg_finish_decompress(&jpeg);
        if (!is_cmyk) return;
        for (Color& pixel : image.pixels()) pixel = from_inverted_cmyk(pixel);
    });
    return image;
}

}  // namespace

const ImageFormat jpeg_format{"JPEG", is_jpeg, read_jpeg_header, decode_jpeg};

}  // namespace kineo::detail
