#include <algorithm>
#include <bitset>
#include <vector>

#include "image/picture_format.hpp"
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
};

struct Segment {
    Marker marker{};
    std::string_view body{};

    [[nodiscard]] bool is_frame() const {
        return marker >= Marker::baseline_frame && marker <= Marker::progressive_frame;
    }
};

/// Walks from marker to marker, over the coded pixels between them.
class Segments {
public:
    explicit Segments(std::string_view bytes) : bytes_{bytes} {}

    Segment next() {
        const std::uint32_t code = next_marker();
        const Marker marker{code};
        if (marker == Marker::end_of_image) return {marker};
        if (code >> 4 == 0xC && marker > Marker::progressive_frame && marker != Marker::huffman_tables) {
            throw BadPicture{"lossless, hierarchical and arithmetic coding are not supported"};
        }
        const std::size_t length = big_endian(bytes_, position_, 2);
        if (length < 2) throw BadPicture{"a segment has no length"};
        const std::string_view body = slice(bytes_, position_ + 2, length - 2);
        position_ += length;
        return {marker, body};
    }

private:
    std::uint32_t next_marker() {
        for (;;) {
            position_ = std::min(bytes_.find('\xFF', position_), bytes_.size()) + 1;
            const std::uint32_t code = byte_at(bytes_, position_);
            const bool is_restart = code >= 0xD0 && code <= 0xD7;
            if (code != 0 && code != 0xFF && !is_restart) {
                ++position_;
                return code;
            }
        }
    }

    std::string_view bytes_;
    std::size_t position_ = 2;
};

/// Checks that every table is whole and is there before its use, and that every component is given.
class StructureCheck {
public:
    void run(std::string_view bytes) {
        Segments segments{bytes};
        for (Segment segment = segments.next(); segment.marker != Marker::end_of_image; segment = segments.next()) {
            if (segment.is_frame()) frame(segment);
            if (segment.marker == Marker::huffman_tables) huffman_tables(segment.body);
            if (segment.marker == Marker::quantisation_tables) quantisation_tables(segment.body);
            if (segment.marker == Marker::scan) scan(segment.body);
        }
        if (!std::ranges::all_of(components_, &Component::given)) throw BadPicture{"a colour channel has no pixels"};
    }

private:
    struct Component {
        std::uint32_t id = 0;
        std::uint32_t quantisation_table = 0;
        bool given = false;
    };

    static constexpr std::uint32_t ac_class = 0x10;
    /// Encoders write about ten. A scan of a few bytes can cost a pass over the whole picture.
    static constexpr int most_scans = 100;

    void frame(const Segment& segment) {
        if (!components_.empty()) throw BadPicture{"it has two frame headers"};
        progressive_ = segment.marker == Marker::progressive_frame;
        for (std::size_t i = 0; i < byte_at(segment.body, 5); ++i) {
            components_.push_back({byte_at(segment.body, 6 + 3 * i), byte_at(segment.body, 8 + 3 * i)});
        }
    }

    void huffman_tables(std::string_view body) {
        for (std::size_t at = 0; at < body.size();) {
            std::size_t codes = 0;
            for (std::size_t length = 1; length <= 16; ++length) codes += byte_at(body, at + length);
            if (codes > 256) throw BadPicture{concat("a Huffman table has ", codes, " codes")};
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
        if (++scans_ > most_scans) throw BadPicture{concat("it has more than ", most_scans, " scans")};
        const std::size_t count = byte_at(body, 0);
        const bool from_dc = byte_at(body, 1 + 2 * count) == 0;
        const bool refines = byte_at(body, 3 + 2 * count) >> 4 != 0;
        const bool uses_dc = !progressive_ || (from_dc && !refines);
        const bool uses_ac = !progressive_ || !from_dc;

        for (std::size_t i = 0; i < count; ++i) {
            const auto component = std::ranges::find(components_, byte_at(body, 1 + 2 * i), &Component::id);
            if (component == components_.end()) throw BadPicture{"a scan names no colour channel"};
            const std::uint32_t tables = byte_at(body, 2 + 2 * i);
            if ((uses_dc && !huffman_[tables >> 4]) || (uses_ac && !huffman_[ac_class | (tables & 0xF)]) ||
                !quantisation_[component->quantisation_table]) {
                throw BadPicture{"a scan uses a table that the file lacks"};
            }
            component->given = component->given || uses_dc;
        }
    }

    std::vector<Component> components_;
    std::bitset<256> huffman_;
    std::bitset<256> quantisation_;
    bool progressive_ = false;
    int scans_ = 0;
};

bool is_jpeg(std::string_view bytes) { return bytes.starts_with("\xFF\xD8\xFF"); }

ClaimedSize measure_jpeg(std::string_view bytes) {
    Segments segments{bytes};
    for (Segment segment = segments.next(); segment.marker != Marker::end_of_image; segment = segments.next()) {
        if (segment.is_frame()) return {big_endian(segment.body, 3, 2), big_endian(segment.body, 1, 2)};
    }
    throw BadPicture{"it has no frame header"};
}

Image decode_jpeg(std::string_view bytes, Size size) {
    StructureCheck{}.run(bytes);
    return decode_with_stb(bytes, size);
}

}  // namespace

const PictureFormat jpeg_format{"JPEG", is_jpeg, measure_jpeg, decode_jpeg};

}  // namespace kineo::detail
