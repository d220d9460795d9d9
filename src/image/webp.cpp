#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <cstring>
#include <memory>
#include <utility>

#include "image/image_format.hpp"
#include "image/movie_sink.hpp"
#include "image/pixel_box.hpp"

namespace kineo::detail {
namespace {

const std::uint8_t* data_of(std::string_view bytes) { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }

/// A scope guard for one of libwebp's structs.
template <class T>
using Cleanup = std::unique_ptr<T, void (*)(T*)>;

constexpr const char* damaged_webp_message = "the file is damaged or cut short";

/// libwebp's decoder of animations, which does the disposal and the blending.
class WebpFrames {
public:
    WebpFrames(std::string_view bytes, Size size) : canvas{size} {
        const WebPData data{data_of(bytes), bytes.size()};
        decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
        if (!decoder_ || WebPAnimDecoderGetInfo(decoder_.get(), &info_) == 0 ||
            Size{static_cast<int>(info_.canvas_width), static_cast<int>(info_.canvas_height)} != size)
            throw BadImage{damaged_webp_message};
    }

    /// 0 for a damaged file. Allocates no pixels.
    [[nodiscard]] static std::uint32_t count(std::string_view bytes) {
        const WebPData data{data_of(bytes), bytes.size()};
        const Cleanup<WebPDemuxer> chunks{WebPDemux(&data), WebPDemuxDelete};
        return chunks ? WebPDemuxGetI(chunks.get(), WEBP_FF_FRAME_COUNT) : 0;
    }

    [[nodiscard]] bool has_next() const { return WebPAnimDecoderHasMoreFrames(decoder_.get()) != 0; }
    [[nodiscard]] int passes() const { return static_cast<int>(info_.loop_count); }

    /// Returns the frame's delay.
    Flicks draw_next() {
        std::uint8_t* pixels = nullptr;
        int end = 0;
        if (WebPAnimDecoderGetNext(decoder_.get(), &pixels, &end) == 0) throw BadImage{damaged_webp_message};
        std::memcpy(&canvas.pixels()[0].r, pixels, canvas.pixels().size_bytes());
        // The running time may wrap.
        const auto now = static_cast<std::uint32_t>(end);
        return std::chrono::milliseconds{now - std::exchange(elapsed_, now)};
    }

    Image canvas;

private:
    Cleanup<WebPAnimDecoder> decoder_{nullptr, WebPAnimDecoderDelete};
    WebPAnimInfo info_{};
    std::uint32_t elapsed_ = 0;
};

bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

ImageHeader read_header(std::string_view bytes) {
    WebPBitstreamFeatures features{};
    const VP8StatusCode status = WebPGetFeatures(data_of(bytes), bytes.size(), &features);
    if (status != VP8_STATUS_OK)
        throw BadImage{status == VP8_STATUS_NOT_ENOUGH_DATA ? truncated_message : "its header is damaged"};
    return {.width = features.width, .height = features.height, .may_be_animated = features.has_animation != 0};
}

Image decode(std::string_view bytes, Size size, const Limits& /*limits*/) {
    if (read_header(bytes).may_be_animated) {
        WebpFrames frames{bytes, size};
        frames.draw_next();
        return std::move(frames.canvas);
    }
    Image image{size};
    const std::span<Color> pixels = image.pixels();
    if (WebPDecodeRGBAInto(data_of(bytes), bytes.size(), &pixels[0].r, pixels.size_bytes(), 4 * size.width) ==
        nullptr) {
        throw BadImage{damaged_webp_message};
    }
    return image;
}

bool is_animated_webp(std::string_view bytes) {
    return read_header(bytes).may_be_animated && WebpFrames::count(bytes) != 1;
}

int decode_webp_frames(std::string_view bytes, Size size, FrameReceiver& receiver) {
    WebpFrames frames{bytes, size};
    while (frames.has_next()) {
        receiver.count_frame(size);
        const Flicks delay = frames.draw_next();
        receiver.show(frames.canvas, delay);
    }
    return frames.passes();
}

bool compress(const Image& frame, const PixelBox& box, WebPMemoryWriter& out) {
    constexpr int effort = 2;  // Of 0 to 9.
    WebPConfig config{};
    WebPPicture picture{};
    if (WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, effort) == 0 ||
        WebPPictureInit(&picture) == 0) {
        return false;
    }
    const Cleanup<WebPPicture> cleanup{&picture, WebPPictureFree};
    config.exact = 1;  // Keeps the colour of transparent pixels too.
    picture.use_argb = 1;
    picture.width = box.width();
    picture.height = box.height();
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &out;

    const auto* corner = reinterpret_cast<const std::uint8_t*>(&frame.row(box.top)[box.left]);
    const auto stride = static_cast<int>(frame.row(0).size_bytes());
    return WebPPictureImportRGBA(&picture, corner, stride) != 0 && WebPEncode(&config, &picture) != 0;
}

/// Each frame replaces the box in which it differs from the one before. libwebp's own animation encoder would try
/// several encodings of each, alter transparent pixels, and retime frames.
class WebpEncoder final : public MovieEncoder {
public:
    WebpEncoder(std::string_view path, Size size, bool loop) : place_{std::string{path}}, size_{size}, loop_{loop} {}

    [[nodiscard]] DelayRange delays() const override {
        // Browsers play 10 and less as 100.
        return {.tick = std::chrono::milliseconds{1}, .min_ticks = 11, .max_ticks = 0xFF'FFFF};
    }

    Result<void> encode(const Image& frame, int ticks) override {
        const bool is_first = previous_.size().empty();
        PixelBox box =
            box_around(size_, [&](int x, int y) { return is_first || frame.at(x, y) != previous_.at(x, y); });
        // The format stores half of each offset.
        box.left -= box.left % 2;
        box.top -= box.top % 2;
        previous_ = frame;

        WebPMemoryWriter bitstream{};
        const Cleanup<WebPMemoryWriter> cleanup{&bitstream, WebPMemoryWriterClear};
        if (!compress(frame, box, bitstream)) return failure();

        WebPMuxFrameInfo info{};
        info.bitstream = {bitstream.mem, bitstream.size};
        info.x_offset = box.left;
        info.y_offset = box.top;
        info.duration = ticks;
        info.id = WEBP_CHUNK_ANMF;
        info.dispose_method = WEBP_MUX_DISPOSE_NONE;
        info.blend_method = WEBP_MUX_NO_BLEND;
        if (WebPMuxPushFrame(mux_.get(), &info, /*copy_data=*/1) != WEBP_MUX_OK) return failure();
        return {};
    }

    Result<std::string> finish() override {
        const WebPMuxAnimParams playing{.bgcolor = 0, .loop_count = loop_ ? 0 : 1};
        const WebPData mark{data_of(kineo_mark), kineo_mark.size()};
        WebPData file{};
        const Cleanup<WebPData> cleanup{&file, WebPDataClear};
        if (WebPMuxSetCanvasSize(mux_.get(), size_.width, size_.height) != WEBP_MUX_OK ||
            WebPMuxSetAnimationParams(mux_.get(), &playing) != WEBP_MUX_OK ||
            WebPMuxSetChunk(mux_.get(), "note", &mark, /*copy_data=*/1) != WEBP_MUX_OK ||
            WebPMuxAssemble(mux_.get(), &file) != WEBP_MUX_OK) {
            return failure();
        }
        return std::string{reinterpret_cast<const char*>(file.bytes), file.size};
    }

private:
    /// libwebp writes to memory and its input is in range, so it can only fail by running out of memory.
    [[nodiscard]] Diagnostic failure() const {
        return {Severity::error, place_, "there is not enough memory for the WebP", Cause::over_limit};
    }

    Place place_;
    Size size_;
    bool loop_;
    Image previous_;
    Cleanup<WebPMux> mux_{WebPMuxNew(), WebPMuxDelete};
};

}  // namespace

const ImageFormat webp_format{"WebP", is_webp, read_header, decode, is_animated_webp, decode_webp_frames};

std::unique_ptr<MovieEncoder> webp_encoder(std::string_view path, Size size, bool loop) {
    return std::make_unique<WebpEncoder>(path, size, loop);
}

}  // namespace kineo::detail
