#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <new>
#include <utility>

#include "image/movie_sink.hpp"
#include "image/palette.hpp"
#include "image/pixel_box.hpp"

namespace kineo::detail {
namespace {

constexpr std::size_t table_size = 256;
constexpr int clear_index = 0;

bool is_shown(Color pixel) { return pixel.a >= 128; }

/// The used area of a frame, as GIF stores it.
struct GifFrame {
    PixelBox box;
    std::vector<GifColorType> table;
    std::vector<GifPixelType> pixels;
    bool has_clear_index = true;
    bool exact = true;
};

GifFrame make_gif_frame(const Image& frame) {
    GifFrame gif_frame;
    const PixelBox box = gif_frame.box =
        box_around(frame.size(), [&](int x, int y) { return is_shown(frame.at(x, y)); });
    const auto row = [&](int y) { return frame.row(y).subspan(box.left, box.width()); };

    std::vector<Color> shown;
    for (int y = box.top; y < box.bottom; ++y) std::ranges::copy_if(row(y), std::back_inserter(shown), is_shown);
    const IndexedPixels indexed = index_colors(shown, table_size - (shown.size() < frame.pixels().size() ? 1 : 0));
    gif_frame.exact = indexed.exact;

    // Some decoders clear a frame to transparent only if it names a transparent index, so name one wherever there is
    // room.
    gif_frame.has_clear_index = indexed.palette.size() < table_size;
    const int first_color = gif_frame.has_clear_index ? clear_index + 1 : 0;
    gif_frame.table.resize(first_color);
    for (const Color color : indexed.palette) gif_frame.table.push_back({color.r, color.g, color.b});
    gif_frame.table.resize(std::bit_ceil(std::max<std::size_t>(gif_frame.table.size(), 2)));

    auto index = indexed.indices.begin();
    for (int y = box.top; y < box.bottom; ++y) {
        for (const Color pixel : row(y)) {
            gif_frame.pixels.push_back(
                static_cast<GifPixelType>(is_shown(pixel) ? first_color + *index++ : clear_index));
        }
    }
    return gif_frame;
}

/// `frame`, clear where it is the same as `before`.
Image changes(const Image& before, Image frame) {
    std::ranges::transform(frame.pixels(), before.pixels(), frame.pixels().begin(),
                           [](Color now, Color was) { return now == was ? transparent : now; });
    return frame;
}

ColorMapObject color_map(std::span<GifColorType> table) {
    return {static_cast<int>(table.size()), std::countr_zero(table.size()), false, table.data()};
}

class GifEncoder final : public MovieEncoder {
public:
    GifEncoder(std::string_view path, Size size, bool loop) : place_{std::string{path}} {
        gif_.reset(EGifOpen(&bytes_, append_bytes, nullptr));
        started_ = gif_ && put_header(size) && (!loop || put_loop()) &&
                   EGifPutComment(gif_.get(), std::string{kineo_mark}.c_str()) == GIF_OK;
    }

    [[nodiscard]] DelayRange delays() const override {
        // Browsers play 0 and 1 as 10.
        return {.tick = std::chrono::milliseconds{10}, .min_ticks = 2, .max_ticks = 0xFFFF};
    }

    Result<void> encode(const Image& frame, int ticks) override {
        lost_alpha_ =
            lost_alpha_ || std::ranges::any_of(frame.pixels(), [](Color pixel) { return pixel.a % 255 != 0; });
        if (!started_ || !put_waiting(std::ranges::all_of(frame.pixels(), is_shown))) return failure();
        waiting_ = frame;
        waiting_ticks_ = ticks;
        return {};
    }

    Result<std::string> finish() override {
        const bool written = started_ && put_waiting(false);
        gif_.reset();
        if (!written || !bytes_.ends_with(';')) return failure();
        Diagnostics losses;
        if (lost_colors_)
            losses.warning(place_, "colours were reduced to the 256 that a GIF frame holds; WebP keeps all");
        if (lost_alpha_) losses.warning(place_, "half-clear pixels were made clear or opaque; WebP keeps them");
        return {std::move(bytes_), std::move(losses)};
    }

private:
    struct Close {
        void operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }
    };

    static int append_bytes(GifFileType* gif, const GifByteType* bytes, int count) {
        try {
            static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), count);
            return count;
        } catch (const std::bad_alloc&) {
            return 0;
        }
    }

    bool put_header(Size size) {
        GifFileType* gif = gif_.get();
        std::array<GifColorType, 2> background{};
        const ColorMapObject map = color_map(background);
        EGifSetGifVersion(gif, true);
        return EGifPutScreenDesc(gif, size.width, size.height, 8, clear_index, &map) == GIF_OK;
    }

    /// Without this, a GIF plays once.
    bool put_loop() {
        GifFileType* gif = gif_.get();
        constexpr std::string_view application = "NETSCAPE2.0";
        constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
        return EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE) == GIF_OK &&
               EGifPutExtensionBlock(gif, application.size(), application.data()) == GIF_OK &&
               EGifPutExtensionBlock(gif, loop_for_ever.size(), loop_for_ever.data()) == GIF_OK &&
               EGifPutExtensionTrailer(gif) == GIF_OK;
    }

    /// A frame stays on screen if the next covers it all. Such a frame needs only its changes from one that stayed.
    bool put_waiting(bool stays) {
        if (waiting_.size().empty()) return true;
        const bool only_changes = stays && !on_screen_.size().empty();
        GifFrame gif_frame = make_gif_frame(only_changes ? changes(on_screen_, waiting_) : waiting_);
        if (only_changes && !gif_frame.exact) gif_frame = make_gif_frame(waiting_);
        lost_colors_ = lost_colors_ || !gif_frame.exact;
        on_screen_ = stays ? std::exchange(waiting_, {}) : Image{};
        return put_frame(gif_frame, waiting_ticks_, stays ? DISPOSE_DO_NOT : DISPOSE_BACKGROUND);
    }

    bool put_frame(GifFrame& gif_frame, int ticks, int disposal) {
        GifFileType* gif = gif_.get();
        const GraphicsControlBlock control{disposal, false, ticks,
                                           gif_frame.has_clear_index ? clear_index : NO_TRANSPARENT_COLOR};
        std::array<GifByteType, 4> extension{};
        EGifGCBToExtension(&control, extension.data());
        const ColorMapObject map = color_map(gif_frame.table);
        const PixelBox& box = gif_frame.box;

        bool written = EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, extension.size(), extension.data()) == GIF_OK &&
                       EGifPutImageDesc(gif, box.left, box.top, box.width(), box.height(), false, &map) == GIF_OK;
        for (std::size_t row = 0; written && row < gif_frame.pixels.size(); row += box.width()) {
            written = EGifPutLine(gif, &gif_frame.pixels[row], box.width()) == GIF_OK;
        }
        return written;
    }

    /// giflib writes to memory and its input is in range, so it can only fail by running out of memory.
    [[nodiscard]] Diagnostic failure() const {
        return {Severity::error, place_, "there is not enough memory for the GIF", Cause::over_limit};
    }

    Place place_;
    std::string bytes_;
    std::unique_ptr<GifFileType, Close> gif_;
    Image on_screen_;
    Image waiting_;  ///< How it is written depends on the frame after it.
    int waiting_ticks_ = 0;
    bool started_ = false;
    bool lost_colors_ = false;
    bool lost_alpha_ = false;
};

}  // namespace

std::unique_ptr<MovieEncoder> gif_encoder(std::string_view path, Size size, bool loop) {
    return std::make_unique<GifEncoder>(path, size, loop);
}

}  // namespace kineo::detail
