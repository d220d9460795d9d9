#include <gif_lib.h>

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "image/frame_canvas.hpp"
#include "image/image_format.hpp"

namespace kineo::detail {
namespace {

/// Goes through the frames of a GIF, and turns giflib's errors into exceptions.
class GifReader {
public:
    explicit GifReader(std::string_view bytes) : unread_{bytes} {
        int error = 0;
        gif_.reset(DGifOpen(this, take, &error));
        if (!gif_) fail(error);
    }
    GifReader(const GifReader&) = delete;
    GifReader& operator=(const GifReader&) = delete;

    /// Reads up to the next frame's pixels, which `draw` or `skip_pixels` must then read. False at the end.
    bool next_frame() {
        control_ = no_control;
        while (true) {
            // Some writers pad blocks with zeros, or leave out the last byte.
            while (unread_.starts_with('\0')) unread_.remove_prefix(1);
            if (unread_.empty() && has_frame_) return false;
            GifRecordType type{};
            check(DGifGetRecordType(gif_.get(), &type));
            if (type == IMAGE_DESC_RECORD_TYPE) break;
            if (type == EXTENSION_RECORD_TYPE) {
                read_extension();
            } else if (has_frame_) {
                return false;
            } else {
                throw BadImage{"it has no frame"};
            }
        }
        check(DGifGetImageHeader(gif_.get()));
        has_frame_ = true;
        return true;
    }

    void skip_pixels() {
        GifByteType* block = nullptr;
        do {
            check(DGifGetCodeNext(gif_.get(), &block));
        } while (block != nullptr);
    }

    void draw(FrameCanvas& canvas) {
        const PixelBox whole = box();
        const PixelBox shown = canvas.start_frame(whole, disposal());
        if (whole.width() == 0 || whole.height() == 0) return skip_pixels();

        const std::array<Color, 256> colors = palette();
        std::vector<GifPixelType> line(static_cast<std::size_t>(whole.width()));
        for (const auto& [first, step] : row_passes()) {
            for (int y = whole.top + first; y < whole.bottom; y += step) {
                check(DGifGetLine(gif_.get(), line.data(), whole.width()));
                if (y >= shown.bottom) continue;
                for (int x = shown.left; x < shown.right; ++x) {
                    if (const Color color = colors[line[x - whole.left]]; color.a != 0) canvas.image.at(x, y) = color;
                }
            }
        }
    }

    [[nodiscard]] PixelBox box() const {
        const GifImageDesc& frame = gif_->Image;
        return {frame.Left, frame.Top, frame.Left + frame.Width, frame.Top + frame.Height};
    }
    [[nodiscard]] Size screen() const { return {gif_->SWidth, gif_->SHeight}; }
    [[nodiscard]] Flicks delay() const { return std::chrono::milliseconds{10 * control_.DelayTime}; }
    [[nodiscard]] int passes() const { return passes_; }

private:
    struct RowPass {
        int first = 0;
        int step = 1;
    };
    struct Close {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };
    static constexpr GraphicsControlBlock no_control{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};

    static int take(GifFileType* gif, GifByteType* out, int count) {
        auto& reader = *static_cast<GifReader*>(gif->UserData);
        const auto taken = reader.unread_.copy(reinterpret_cast<char*>(out), static_cast<std::size_t>(count));
        reader.unread_.remove_prefix(taken);
        if (static_cast<int>(taken) < count) reader.is_cut_short_ = true;
        return static_cast<int>(taken);
    }

    [[noreturn]] void fail(int error) const {
        if (is_cut_short_) throw BadImage{truncated_message};
        const char* reason = GifErrorString(error);
        throw BadImage{reason != nullptr ? reason : "the file is damaged"};
    }

    void check(int status) const {
        if (status == GIF_ERROR) fail(gif_->Error);
    }

    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr;
        // A block starts with its length.
        const auto content = [&] { return std::string_view{reinterpret_cast<const char*>(block + 1), block[0]}; };
        check(DGifGetExtension(gif_.get(), &code, &block));
        if (block == nullptr) return;
        if (code == GRAPHICS_EXT_FUNC_CODE && block[0] >= 4) DGifExtensionToGCB(4, block + 1, &control_);
        const bool has_loop_count =
            code == APPLICATION_EXT_FUNC_CODE && (content() == "NETSCAPE2.0" || content() == "ANIMEXTS1.0");
        while (true) {
            check(DGifGetExtensionNext(gif_.get(), &block));
            if (block == nullptr) return;
            if (!has_loop_count || block[0] < 3 || block[1] != 1) continue;
            // It counts the passes after the first.
            const auto repeats = static_cast<int>(little_endian(content(), 1, 2));
            passes_ = repeats == 0 ? 0 : repeats + 1;
        }
    }

    [[nodiscard]] Disposal disposal() const {
        if (control_.DisposalMode == DISPOSE_BACKGROUND) return Disposal::clear;
        // Browsers take 4 for 3, as some writers mean it.
        const bool restores = control_.DisposalMode == DISPOSE_PREVIOUS || control_.DisposalMode == 4;
        return restores ? Disposal::restore : Disposal::keep;
    }

    [[nodiscard]] std::array<Color, 256> palette() const {
        const ColorMapObject* map = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
        if (map == nullptr) throw BadImage{"a frame has no colour table"};
        std::array<Color, 256> colors{};
        colors.fill({0, 0, 0, 255});
        for (int i = 0; i < map->ColorCount; ++i)
            colors[i] = {map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, 255};
        if (control_.TransparentColor != NO_TRANSPARENT_COLOR) colors[control_.TransparentColor] = transparent;
        return colors;
    }

    [[nodiscard]] std::span<const RowPass> row_passes() const {
        static constexpr std::array<RowPass, 1> in_order{{{0, 1}}};
        static constexpr std::array<RowPass, 4> interlaced{{{0, 8}, {4, 8}, {2, 4}, {1, 2}}};
        if (gif_->Image.Interlace) return interlaced;
        return in_order;
    }

    std::string_view unread_;
    bool is_cut_short_ = false;
    bool has_frame_ = false;
    int passes_ = 1;
    GraphicsControlBlock control_ = no_control;
    std::unique_ptr<GifFileType, Close> gif_;
};

bool is_gif(std::string_view bytes) { return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"); }

ImageHeader read_gif_header(std::string_view bytes) {
    GifReader gif{bytes};
    gif.next_frame();
    // Browsers make room for the first frame, and cut off the others.
    return {.width = std::max(gif.screen().width, gif.box().right),
            .height = std::max(gif.screen().height, gif.box().bottom),
            .may_be_animated = true};
}

Image decode_gif(std::string_view bytes, Size size, const Limits& /*limits*/) {
    GifReader gif{bytes};
    FrameCanvas canvas{size};
    gif.next_frame();
    gif.draw(canvas);
    return std::move(canvas.image);
}

bool is_animated_gif(std::string_view bytes) {
    GifReader gif{bytes};
    gif.next_frame();
    gif.skip_pixels();
    return gif.next_frame();
}

int decode_gif_frames(std::string_view bytes, Size size, FrameReceiver& receiver) {
    GifReader gif{bytes};
    FrameCanvas canvas{size};
    while (gif.next_frame()) {
        receiver.count_frame({gif.box().width(), gif.box().height()});
        gif.draw(canvas);
        receiver.show(canvas.image, gif.delay());
    }
    return gif.passes();
}

}  // namespace

const ImageFormat gif_format{"GIF", is_gif, read_gif_header, decode_gif, is_animated_gif, decode_gif_frames};

}  // namespace kineo::detail
