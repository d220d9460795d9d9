// In place of src/image/webp.cpp. Not every browser gives the frames of an animation, so each is decoded as a still.
#include <algorithm>
#include <vector>

#include "host.hpp"
#include "image/frame_canvas.hpp"
#include "image/image_format.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

constexpr std::size_t first_chunk = 12;
constexpr std::uint32_t has_animation = 0x02;
constexpr std::uint32_t has_alpha = 0x10;

/// The data of each chunk of this type.
std::vector<std::string_view> webp_chunks(std::string_view bytes, std::string_view type) {
    bytes = slice(bytes, first_chunk, little_endian(bytes, 4, 4) - 4);
    std::vector<std::string_view> found;
    for (std::size_t at = 0; at < bytes.size();) {
        const std::string_view data = slice(bytes, at + 8, little_endian(bytes, at + 4, 4));
        if (bytes.substr(at, 4) == type) found.push_back(data);
        at += 8 + data.size() + data.size() % 2;
    }
    return found;
}

std::string four_bytes(std::size_t value) {
    const auto byte = [&](int index) { return static_cast<char>(value >> 8 * index); };
    return {byte(0), byte(1), byte(2), byte(3)};
}

/// The data of an ANMF chunk: x and y in twos, width and height less one, the delay, flags, and a still's chunks.
struct WebpFrame {
    std::string_view data;

    [[nodiscard]] int field(std::size_t index) const { return static_cast<int>(little_endian(data, 3 * index, 3)); }
    [[nodiscard]] Size size() const { return {field(2) + 1, field(3) + 1}; }

    [[nodiscard]] std::string as_still() const {
        const std::string_view chunks = slice(data, 16, data.size() - 16);
        const std::string body = concat("WEBPVP8X", four_bytes(10), four_bytes(has_alpha), data.substr(6, 6), chunks);
        return concat("RIFF", four_bytes(body.size()), body);
    }

    void draw_on(FrameCanvas& canvas) const {
        const PixelBox box{2 * field(0), 2 * field(1), 2 * field(0) + size().width, 2 * field(1) + size().height};
        if (box.right > canvas.image.width() || box.bottom > canvas.image.height())
            throw BadImage{"a frame is not a part of the picture"};
        const std::uint32_t flags = byte_at(data, 15);
        canvas.draw_frame(web::decode_on_host(as_still(), size()), box,
                          (flags & 1) != 0 ? Disposal::clear : Disposal::keep, (flags & 2) == 0);
    }
};

bool is_webp(std::string_view bytes) {
    return bytes.size() >= first_chunk && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

ImageHeader read_webp_header(std::string_view bytes) {
    constexpr std::size_t data = first_chunk + 8;
    constexpr std::uint32_t side = 0x3FFF;
    const std::string_view type = slice(bytes, first_chunk, 4);
    if (type == "VP8 ") return {little_endian(bytes, data + 6, 2) & side, little_endian(bytes, data + 8, 2) & side};
    if (type == "VP8L") {
        const std::uint32_t sides = little_endian(bytes, data + 1, 4);
        return {(sides & side) + 1, (sides >> 14 & side) + 1};
    }
    if (type != "VP8X") throw BadImage{"its header is damaged"};
    return {.width = little_endian(bytes, data + 4, 3) + 1,
            .height = little_endian(bytes, data + 7, 3) + 1,
            .may_be_animated = (byte_at(bytes, data) & has_animation) != 0};
}

Image decode_webp(std::string_view bytes, Size size, const Limits& /*limits*/) {
    if (!read_webp_header(bytes).may_be_animated) return web::decode_on_host(bytes, size);
    const std::vector<std::string_view> frames = webp_chunks(bytes, "ANMF");
    if (frames.empty()) throw BadImage{"it has no frame"};
    FrameCanvas canvas{size};
    WebpFrame{frames[0]}.draw_on(canvas);
    return std::move(canvas.image);
}

bool is_animated_webp(std::string_view bytes) {
    return read_webp_header(bytes).may_be_animated && webp_chunks(bytes, "ANMF").size() > 1;
}

int decode_webp_frames(std::string_view bytes, Size size, FrameReceiver& receiver) {
    const std::vector<std::string_view> settings = webp_chunks(bytes, "ANIM");
    if (settings.empty()) throw BadImage{"it has no ANIM chunk"};
    FrameCanvas canvas{size};
    for (const std::string_view data : webp_chunks(bytes, "ANMF")) {
        const WebpFrame frame{data};
        receiver.count_frame(size);
        frame.draw_on(canvas);
        receiver.show(canvas.image, std::chrono::milliseconds{frame.field(4)});
    }
    return static_cast<int>(little_endian(settings[0], 4, 2));
}

}  // namespace

const ImageFormat webp_format{"WebP", is_webp, read_webp_header, decode_webp, is_animated_webp, decode_webp_frames};

}  // namespace kineo::detail
