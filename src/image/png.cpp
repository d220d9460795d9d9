#include "image/png.hpp"

#include <png.h>

#include <array>
#include <csetjmp>
#include <limits>
#include <new>

#include "image/image_format.hpp"
#include "kineo/image/image_file.hpp"
#include "model/text.hpp"

namespace kineo {
namespace {

using detail::BadImage;

static_assert(sizeof(Color) == 4, "rows of pixels go to and from the codecs as they lie");

/// Owns libpng's state for one picture, keeps it quiet, and turns its errors into exceptions.
class Libpng {
public:
    enum class Mode : std::uint8_t { read, write };

    explicit Libpng(Mode mode) : mode_{mode} {
        const auto create = mode == Mode::read ? png_create_read_struct : png_create_write_struct;
        png_ = create(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
        info_ = png_create_info_struct(png_);
    }
    Libpng(const Libpng&) = delete;
    Libpng& operator=(const Libpng&) = delete;
    ~Libpng() {
        if (mode_ == Mode::read) {
            png_destroy_read_struct(&png_, &info_, nullptr);
        } else {
            png_destroy_write_struct(&png_, &info_);
        }
    }

    /// An error leaves `work` by longjmp, so it must own nothing.
    template <class Work>
    void run(const Work& work) {
        if (info_ == nullptr) throw BadImage{"libpng did not start"};
        if (setjmp(png_jmpbuf(png_)) != 0) throw BadImage{message_.data()};
        work(png_, info_);
    }

private:
    [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
        auto& kept = static_cast<Libpng*>(png_get_error_ptr(png))->message_;
        std::string_view{message}.copy(kept.data(), kept.size() - 1);
        png_longjmp(png, 1);
    }

    Mode mode_;
    png_structp png_ = nullptr;
    png_infop info_ = nullptr;
    std::array<char, 128> message_{};
};

struct PngInput {
    static constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

    std::string_view unread{};
    /// After the last row, libpng inflates whatever else the stream holds, which may be gigabytes.
    std::size_t allowance = unlimited;
};

void take_bytes(png_structp png, png_bytep out, std::size_t count) {
    auto& [unread, allowance] = *static_cast<PngInput*>(png_get_io_ptr(png));
    if (count > unread.size()) png_error(png, detail::truncated_message);
    if (count > allowance) png_error(png, "it holds far more data than its pixels need");
    allowance -= count;
    unread.remove_prefix(unread.copy(reinterpret_cast<char*>(out), count));
}

void append_bytes(png_structp png, png_bytep bytes, std::size_t count) {
    bool stored = true;
    try {
        static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(bytes), count);
    } catch (const std::bad_alloc&) {
        stored = false;
    }
    if (!stored) png_error(png, "there is not enough memory");
}

}  // namespace

Image detail::decode_png(std::string_view bytes, Size size, const Limits& /*limits*/) {
    // A pixel has at most 8 bytes, which compression can make a little longer, and libpng reads ahead.
    const std::size_t max_row_bytes = std::size_t{10} * size.width + std::size_t{4} * PNG_IDAT_READ_SIZE;
    PngInput input{bytes};
    Image image{size};
    Libpng{Libpng::Mode::read}.run([&](png_structp png, png_infop info) {
        png_set_read_fn(png, &input, take_bytes);
        // Skips all that pixels do not depend on: gamma, profiles, and text, which may inflate to any length.
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png, info);

        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
        const int passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);

        for (int pass = 0; pass < passes; ++pass) {
            for (int y = 0; y < size.height; ++y) {
                input.allowance = max_row_bytes;
                png_read_row(png, reinterpret_cast<png_bytep>(image.row(y).data()), nullptr);
            }
        }
        input.allowance = PngInput::unlimited;
        png_read_end(png, nullptr);
    });
    return image;
}

Result<std::string> encode_png(const Image& image, std::string_view comment) {
    std::string bytes;
    std::string keyword = "Comment";
    std::string text{comment};
    png_text note{};
    note.compression = PNG_ITXT_COMPRESSION_NONE;
    note.key = keyword.data();
    note.text = text.data();
    Diagnostics diagnostics;
    try {
        if (image.size().empty()) throw BadImage{"the picture has no pixels"};
        if (std::max(image.width(), image.height()) > detail::max_image_side) {
            throw BadImage{detail::concat("the picture is ", image.width(), " x ", image.height(),
                                          " pixels, over the limit of ", detail::max_image_side, " a side")};
        }
        Libpng{Libpng::Mode::write}.run([&](png_structp png, png_infop info) {
            png_set_write_fn(png, &bytes, append_bytes, [](png_structp) {});
            png_set_IHDR(png, info, image.width(), image.height(), 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                         PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
            if (!text.empty()) png_set_text(png, info, &note, 1);
            png_write_info(png, info);
            for (int y = 0; y < image.height(); ++y) {
                png_write_row(png, reinterpret_cast<png_const_bytep>(image.row(y).data()));
            }
            png_write_end(png, nullptr);
        });
    } catch (const BadImage& error) {
        diagnostics.error({}, detail::concat("cannot encode a PNG: ", error.what()));
    }
    return {std::move(bytes), std::move(diagnostics)};
}

}  // namespace kineo
