#include <algorithm>
#include <bitset>
#include <utility>
#include <vector>

#include "image/image_format.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

enum class Marker : std::uint32_t {
    baseline_frame = 0xC0,
    extended_frame = 0xC1,
    progressive_frame = 0xC2,
    huffman_tables = 0xC4,
    end_of_image = 0xD9,
    scan = 0xDA,
    quantisation_tables = 0xDB,
    restart_interval = 0xDD,
};

struct Segment {
    Marker marker{};
    std::string_view body{};
    std::uint64_t restarts_before = 0;  ///< Restart markers since the last segment.

    [[nodiscard]] bool is_frame() const {
        return marker >= Marker::baseline_frame && marker <= Marker::progressive_frame;
    }
};

/// Walks from marker to marker, over the coded pixels between them.
class Segments {
public:
    explicit Segments(std::string_view bytes) : bytes_{bytes} {}

    Segment next() {
        restarts_ = 0;
        const std::uint32_t code = next_marker();
        const Marker marker{code};
        if (marker == Marker::end_of_image) return {marker, {}, restarts_};
        if (code >> 4 == 0xC && marker > Marker::progressive_frame && marker != Marker::huffman_tables) {
            throw BadImage{"lossless, hierarchical and arithmetic coding are not supported"};
        }
        const std::size_t length = big_endian(bytes_, position_, 2);
        if (length < 2) throw BadImage{"a segment has no length"};
        const std::string_view body = slice(bytes_, position_ + 2, length - 2);
        position_ += length;
        return {marker, body, restarts_};
    }

private:
    std::uint32_t next_marker() {
        for (;;) {
            position_ = std::min(bytes_.find('\xFF', position_), bytes_.size()) + 1;
            const std::uint32_t code = byte_at(bytes_, position_);
            const bool is_restart = code >= 0xD0 && code <= 0xD7;
            if (is_restart) ++restarts_;
            if (code != 0 && code != 0xFF && !is_restart) {
                ++position_;
                return code;
            }
        }
    }

    std::string_view bytes_;
    std::size_t position_ = 2;
    std::uint64_t restarts_ = 0;
};

std::uint64_t pieces(std::uint64_t length, std::uint64_t piece) { return (length + piece - 1) / piece; }

/// Checks that every table is whole and is there before its use, and that every component is given in full.
class StructureCheck {
public:
    StructureCheck(Size size, const Limits& limits) : size_{size}, limits_{limits} {}

    void run(std::string_view bytes) {
        for (Segments segments{bytes};;) {
            const Segment segment = segments.next();
            // stb would stop there, and hand back whatever its memory held as the rest of the picture.
            if (segment.restarts_before < std::exchange(restarts_due_, 0))
                throw BadImage{"a restart marker is missing"};
            if (segment.marker == Marker::end_of_image) break;
            if (segment.marker == Marker::restart_interval) restart_interval_ = big_endian(segment.body, 0, 2);
            if (segment.is_frame()) frame(segment);
            if (segment.marker == Marker::huffman_tables) huffman_tables(segment.body);
            if (segment.marker == Marker::quantisation_tables) quantisation_tables(segment.body);
            if (segment.marker == Marker::scan) scan(segment.body);
        }
        if (!std::ranges::all_of(components_, &Component::given)) throw BadImage{"a colour channel has no pixels"};
    }

private:
    struct Component {
        std::uint32_t id = 0;
        std::uint32_t across = 1;  ///< Its blocks in a group of every component's.
        std::uint32_t down = 1;
        std::uint32_t quantisation_table = 0;
        bool given = false;
    };

    static constexpr std::uint32_t ac_class = 0x10;
    /// Encoders write about ten. A scan of a few bytes can cost a pass over the whole picture.
    static constexpr std::uint64_t scans_of_largest_image = 32;

    void frame(const Segment& segment) {
        if (!components_.empty()) throw BadImage{"it has two frame headers"};
        progressive_ = segment.marker == Marker::progressive_frame;
        for (std::size_t i = 0; i < byte_at(segment.body, 5); ++i) {
            const std::uint32_t blocks = byte_at(segment.body, 7 + 3 * i);
            const Component component{byte_at(segment.body, 6 + 3 * i), blocks >> 4, blocks & 0xF,
                                      byte_at(segment.body, 8 + 3 * i)};
            if (component.across == 0 || component.down == 0) throw BadImage{"a colour channel has no size"};
            components_.push_back(component);
        }
    }

    void huffman_tables(std::string_view body) {
        for (std::size_t at = 0; at < body.size();) {
            std::size_t codes = 0;
            for (std::size_t length = 1; length <= 16; ++length) codes += byte_at(body, at + length);
            if (codes > 256) throw BadImage{concat("a Huffman table has ", codes, " codes")};
            huffman_.set(byte_at(body, at));
            at += 17 + codes;
        }
    }

    void quantisation_tables(std::string_view body) {
        for (std::size_t at = 0; at < body.size();) {
            const std::uint32_t kind = byte_at(body, at);
            quantisation_.set(kind & 0xF);
            at += kind >> 4 == 0 ? 65 : 129;
        }
    }

    void scan(std::string_view body) {
        pixels_scanned_ += std::uint64_t{1} * size_.width * size_.height;
        if (pixels_scanned_ / scans_of_largest_image > limits_.image_pixels) {
            throw CostlyImage{concat("the JPEG's scans come to more than ", scans_of_largest_image,
                                     " times the limit image_pixels=", limits_.image_pixels)};
        }
        const std::size_t count = byte_at(body, 0);
        const bool from_dc = byte_at(body, 1 + 2 * count) == 0;
        const bool refines = byte_at(body, 3 + 2 * count) >> 4 != 0;
        const bool uses_dc = !progressive_ || (from_dc && !refines);
        const bool uses_ac = !progressive_ || !from_dc;

        for (std::size_t i = 0; i < count; ++i) {
            const auto component = std::ranges::find(components_, byte_at(body, 1 + 2 * i), &Component::id);
            if (component == components_.end()) throw BadImage{"a scan names no colour channel"};
            const std::uint32_t tables = byte_at(body, 2 + 2 * i);
            if ((uses_dc && !huffman_[tables >> 4]) || (uses_ac && !huffman_[ac_class | (tables & 0xF)]) ||
                !quantisation_[component->quantisation_table]) {
                throw BadImage{"a scan uses a table that the file lacks"};
            }
            component->given = component->given || uses_dc;
            restarts_due_ = restarts_in_scan(count == 1 ? *component : Component{});
        }
    }

    /// The interval counts the blocks of a component that is scanned alone, and otherwise groups.
    [[nodiscard]] std::uint64_t restarts_in_scan(const Component& unit) const {
        if (restart_interval_ == 0) return 0;
        const auto units = [&](std::uint64_t pixels, std::uint32_t Component::* blocks) {
            const std::uint64_t most_blocks = std::ranges::max(components_, {}, blocks).*blocks;
            return pieces(pixels * (unit.*blocks), 8 * most_blocks);
        };
        return pieces(units(size_.width, &Component::across) * units(size_.height, &Component::down),
                      restart_interval_) -
               1;
    }

    Size size_;
    const Limits& limits_;
    std::vector<Component> components_;
    std::bitset<256> huffman_;
    std::bitset<256> quantisation_;
    bool progressive_ = false;
    std::uint64_t pixels_scanned_ = 0;
    std::uint64_t restart_interval_ = 0;
    std::uint64_t restarts_due_ = 0;  ///< In the scan that has just begun.
};

bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }

ClaimedSize measure_jpeg(std::string_view bytes) {
    Segments segments{bytes};
    for (Segment segment = segments.next(); segment.marker != Marker::end_of_image; segment = segments.next()) {
        if (segment.is_frame()) return {big_endian(segment.body, 3, 2), big_endian(segment.body, 1, 2)};
    }
    throw BadImage{"it has no frame header"};
}

Image decode_jpeg(std::string_view bytes, Size size, const Limits& limits) {
    StructureCheck{size, limits}.run(bytes);
    return decode_with_stb(bytes, size);
}

}  // namespace

const ImageFormat jpeg_format{"JPEG", is_jpeg, measure_jpeg, decode_jpeg};

}  // namespace kineo::detail
