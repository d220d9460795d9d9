#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "image/image_format.hpp"
#include "image/movie_sink.hpp"
#include "image/pixel_box.hpp"

namespace kineo::detail {
namespace {

const std::uint8_t* data_of(std::string_view bytes) { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }

bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

ImageHeader read_header(std::string_view bytes) {
    WebPBitstreamFeatures features{};
    const VP8StatusCode status = WebPGetFeatures(data_of(bytes), bytes.size(), &features);
    if (status != VP8_STATUS_OK)
        throw BadImage{status == VP8_STATUS_NOT_ENOUGH_DATA ? truncated_message : "its header is damaged"};
    if (features.has_animation != 0) throw BadImage{"it is animated, and only still ones are read"};
    return {features.width, features.height};
}

Image decode(std::string_view bytes, Size size, const Limits& /*limits*/) {
    Image image{size};
    const std::span<Color> pixels = image.pixels();
    if (WebPDecodeRGBAInto(data_of(bytes), bytes.size(), &pixels[0].r, pixels.size_bytes(), 4 * size.width) ==
        nullptr) {
        throw BadImage{"the file is damaged or cut short"};
    }
    return image;
}

/// A scope guard for one of libwebp's structs.
template <class T>
using Cleanup = std::unique_ptr<T, void (*)(T*)>;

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

const ImageFormat webp_format{"WebP", is_webp, read_header, decode};

std::unique_ptr<MovieEncoder> webp_encoder(std::string_view path, Size size, bool loop) {
    return std::make_unique<WebpEncoder>(path, size, loop);
}

}  // namespace kineo::detail
