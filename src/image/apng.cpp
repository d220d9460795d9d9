// libpng does not read animation, so each frame is given to it as a PNG of its own.
#include <zlib.h>

#include <algorithm>
#include <limits>
#include <string>

#include "image/frame_canvas.hpp"
#include "image/png.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

constexpr std::size_t png_signature_bytes = 8;

std::uint32_t chunk_checksum(std::string_view type_and_data) {
    return static_cast<std::uint32_t>(
        crc32_z(0, reinterpret_cast<const Bytef*>(type_and_data.data()), type_and_data.size()));
}

struct PngChunk {
    std::string_view whole;  ///< A length, a type, the data and a checksum.

    [[nodiscard]] static PngChunk at(std::string_view bytes, std::size_t offset) {
        return {slice(bytes, offset, std::size_t{12} + big_endian(bytes, offset, 4))};
    }
    [[nodiscard]] std::string_view type() const { return whole.substr(4, 4); }
    [[nodiscard]] std::string_view data() const { return slice(whole, 8, whole.size() - 12); }

    /// The data, which must have the right checksum and at least `least` bytes.
    [[nodiscard]] std::string_view checked_data(std::size_t least) const {
        if (data().size() < least ||
            chunk_checksum(whole.substr(4, whole.size() - 8)) != big_endian(whole, whole.size() - 4, 4))
            throw BadImage{concat("a chunk ", quote(type()), " is damaged")};
        return data();
    }
};

void append_png_chunk(std::string& png, std::string_view type, std::string_view data) {
    const auto append_number = [&](std::size_t number) {
        for (const int shift : {24, 16, 8, 0}) png += static_cast<char>(number >> shift & 0xFF);
    };
    append_number(data.size());
    const std::size_t start = png.size();
    png.append(type).append(data);
    append_number(chunk_checksum(std::string_view{png}.substr(start)));
}

class ApngReader {
public:
    ApngReader(std::string_view bytes, Size size, FrameReceiver& receiver)
        : bytes_{bytes}, canvas_{size}, receiver_{receiver} {}

    /// Returns the number of passes.
    int read() {
        for (std::size_t at = png_signature_bytes;;) {
            const PngChunk chunk = PngChunk::at(bytes_, at);
            at += chunk.whole.size();
            if (chunk.type() == "IEND") break;
            read_chunk(chunk);
        }
        finish_frame();
        if (const std::uint32_t stated = big_endian(animation_, 0, 4); stated != frames_)
            throw BadImage{concat("it has ", frames_, " frames, but says that it has ", stated)};
        return static_cast<int>(std::min<std::uint32_t>(big_endian(animation_, 4, 4), std::numeric_limits<int>::max()));
    }

private:
    void read_chunk(const PngChunk& chunk) {
        const std::string_view type = chunk.type();
        // These two are copied for each frame, so their length is kept to what a PNG can use.
        constexpr std::size_t max_palette_bytes = 768;
        if (type == "PLTE") palette_ = chunk.checked_data(0).substr(0, max_palette_bytes);
        if (type == "tRNS") transparency_ = chunk.checked_data(0).substr(0, max_palette_bytes);
        if (type == "IHDR") pixel_format_ = chunk.checked_data(13).substr(8, 5);
        if (type == "acTL") animation_ = chunk.checked_data(8);
        // With no fcTL before it, this is a picture for programs that play no animation.
        if (type == "IDAT" && !control_.empty()) compressed_ += chunk.checked_data(0);
        if (type == "fdAT") compressed_ += in_sequence(chunk.checked_data(4));
        if (type == "fcTL") {
            finish_frame();
            control_ = in_sequence(chunk.checked_data(26));
        }
    }

    /// Checks and removes the number that the data starts with.
    std::string_view in_sequence(std::string_view data) {
        if (big_endian(data, 0, 4) != sequence_++) throw BadImage{"its frames are out of order"};
        return data.substr(4);
    }

    [[nodiscard]] PixelBox frame_box() const {
        const auto number = [&](std::size_t at) { return std::int64_t{big_endian(control_, at, 4)}; };
        const std::int64_t right = number(8) + number(0);
        const std::int64_t bottom = number(12) + number(4);
        if (number(0) == 0 || number(4) == 0 || right > canvas_.image.width() || bottom > canvas_.image.height())
            throw BadImage{concat("frame ", frames_, " is not a part of the picture")};
        return {static_cast<int>(number(8)), static_cast<int>(number(12)), static_cast<int>(right),
                static_cast<int>(bottom)};
    }

    [[nodiscard]] std::string frame_as_png() const {
        std::string png{bytes_.substr(0, png_signature_bytes)};
        append_png_chunk(png, "IHDR", concat(control_.substr(0, 8), pixel_format_));
        if (!palette_.empty()) append_png_chunk(png, "PLTE", palette_);
        if (!transparency_.empty()) append_png_chunk(png, "tRNS", transparency_);
        append_png_chunk(png, "IDAT", compressed_);
        append_png_chunk(png, "IEND", "");
        return png;
    }

    void finish_frame() {
        if (!control_.empty()) show_frame();
        compressed_.clear();
    }

    void show_frame() {
        const PixelBox box = frame_box();
        const Size size{box.width(), box.height()};
        const std::uint32_t disposal = byte_at(control_, 20);
        const std::uint32_t blends = byte_at(control_, 21);
        if (disposal > 2 || blends > 1)
            throw BadImage{concat("frame ", frames_, " has an unknown way of disposal or blending")};
        receiver_.count_frame(size);

        canvas_.draw_frame(decode_png(frame_as_png(), size, {}), box, static_cast<Disposal>(disposal), blends != 0);
        const std::uint32_t per_second = big_endian(control_, 18, 2);
        const Flicks ticks = std::chrono::seconds{big_endian(control_, 16, 2)};
        receiver_.show(canvas_.image, ticks / (per_second == 0 ? 100 : per_second));
        ++frames_;
    }

    std::string_view bytes_;
    FrameCanvas canvas_;
    FrameReceiver& receiver_;
    std::string_view pixel_format_;
    std::string_view palette_;
    std::string_view transparency_;
    std::string_view animation_;  ///< acTL: the numbers of frames and of passes.
    std::string_view control_;    ///< The last fcTL: width, height, x, y, the delay as a fraction, disposal, blending.
    std::string compressed_;
    std::uint32_t sequence_ = 0;
    std::uint32_t frames_ = 0;
};

}  // namespace

bool is_animated_png(std::string_view bytes) {
    std::uint32_t frames = 0;
    bool still_is_a_frame = false;
    for (std::size_t at = png_signature_bytes; slice(bytes, at + 4, 4) != "IDAT";) {
        const PngChunk chunk = PngChunk::at(bytes, at);
        if (chunk.type() == "acTL") frames = big_endian(chunk.data(), 0, 4);
        if (chunk.type() == "fcTL") still_is_a_frame = true;
        at += chunk.whole.size();
    }
    return frames > (still_is_a_frame ? 1U : 0U);
}

int decode_png_frames(std::string_view bytes, Size size, FrameReceiver& receiver) {
    return ApngReader{bytes, size, receiver}.read();
}

}  // namespace kineo::detail
