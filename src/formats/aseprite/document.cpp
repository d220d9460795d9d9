#include "formats/aseprite/document.hpp"

#include <algorithm>

#include "image/image_format.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::aseprite {
namespace {

/// Reads a range of the file in order. Reading past its end throws.
class Cursor {
public:
    Cursor(std::string_view bytes, std::string_view what, std::size_t start = 0)
        : bytes_{bytes}, what_{what}, start_{start} {}

    std::string_view take(std::size_t count) {
        if (count > bytes_.size() - at_) {
            throw ParseError{concat(what_, " is cut short: it ends at byte ", start_ + bytes_.size(), ", and ", count,
                                    " bytes are needed at byte ", start_ + at_)};
        }
        at_ += count;
        return bytes_.substr(at_ - count, count);
    }
    std::string_view rest() { return take(bytes_.size() - at_); }

    /// A frame or a chunk, which starts with a size that counts itself.
    Cursor block(std::string_view what) {
        const std::size_t size = std::max<std::size_t>(u32(), 4);
        const std::size_t start = start_ + at_;
        return {take(size - 4), what, start};
    }

    std::uint8_t u8() { return static_cast<std::uint8_t>(little_endian(take(1), 0, 1)); }
    std::uint16_t u16() { return static_cast<std::uint16_t>(little_endian(take(2), 0, 2)); }
    std::uint32_t u32() { return little_endian(take(4), 0, 4); }
    int i16() { return static_cast<std::int16_t>(u16()); }
    std::string text() { return repair_utf8(take(u16())); }
    Size size() { return {u16(), u16()}; }
    Vec2 point() { return {i32(), i32()}; }
    Rect rect() { return {i32(), i32(), i32(), i32()}; }

private:
    float i32() { return static_cast<float>(static_cast<std::int32_t>(u32())); }

    std::string_view bytes_;
    std::string_view what_;
    std::size_t start_;
    std::size_t at_ = 0;
};

enum class Chunk : std::uint16_t {
    old_palette = 0x0004,
    six_bit_palette = 0x0011,
    layer = 0x2004,
    cel = 0x2005,
    cel_extra = 0x2006,
    tags = 0x2018,
    palette = 0x2019,
    user_data = 0x2020,
    slice = 0x2022,
    tileset = 0x2023,
};

enum class CelKind : std::uint16_t { raw, linked, compressed, tilemap };

bool has_bit(std::uint32_t flags, int bit) { return (flags >> bit & 1) != 0; }

class Parser {
public:
    explicit Parser(ReadContext& context) : context_{context} { document_.palettes.emplace_back().fill(transparent); }

    Document run() && {
        Cursor file{context_.input.bytes(), "the file"};
        for (int frames = read_header(file); frames > 0; --frames) read_frame(file.block("a frame"));
        for (Frame& frame : document_.frames) {
            for (auto& [layer, cel] : frame.cels) follow_link(layer, cel);
        }
        return std::move(document_);
    }

private:
    /// Gives the number of frames.
    int read_header(Cursor& file) {
        Cursor header{file.take(128), "the header"};
        header.take(4);
        if (header.u16() != file_magic) throw ParseError{"this is not an Aseprite file: its magic number is wrong"};
        const int frames = header.u16();
        document_.size = header.size();
        if (document_.size.empty() || frames == 0) throw ParseError{"the sprite has no width, no height or no frames"};
        const int bits = header.u16();
        if (bits != 8 && bits != 16 && bits != 32)
            throw ParseError{concat("colour depth ", bits, " is not 8, 16 or 32")};
        document_.depth = static_cast<Depth>(bits / 8);

        const std::uint32_t flags = header.u32();
        layers_have_opacity_ = has_bit(flags, 0);
        document_.isolates_groups = has_bit(flags, 1);
        default_milliseconds_ = header.u16();
        header.take(8);
        document_.transparent_index = header.u8();
        header.take(5);
        if (const Size pixel{header.u8(), header.u8()}; !pixel.empty() && pixel.width != pixel.height) {
            warn(concat("the pixel ratio ", pixel.width, ":", pixel.height, " is ignored"));
        }
        return frames;
    }

    void read_frame(Cursor in) {
        if (in.u16() != 0xF1FA)
            throw ParseError{concat("frame ", document_.frames.size(), " has a wrong magic number")};
        const std::uint32_t old_count = in.u16();
        const int milliseconds = in.u16();
        in.take(2);
        const std::uint32_t count = in.u32();
        document_.frames.push_back(
            {.duration = std::chrono::milliseconds{milliseconds != 0 ? milliseconds : default_milliseconds_},
             .palette = document_.palettes.size() - 1});
        last_cel_ = nullptr;
        for (std::uint32_t left = count != 0 ? count : old_count; left > 0; --left) read_chunk(in.block("a chunk"));
    }

    void read_chunk(Cursor in) {
        const auto type = static_cast<Chunk>(in.u16());
        if (type != Chunk::user_data && type != Chunk::cel_extra) last_cel_ = nullptr;
        switch (type) {
            case Chunk::old_palette: return read_old_palette(in, false);
            case Chunk::six_bit_palette: return read_old_palette(in, true);
            case Chunk::layer: return read_layer(in);
            case Chunk::cel: return read_cel(in);
            case Chunk::tags: return read_tags(in);
            case Chunk::palette: return read_palette(in);
            case Chunk::user_data: return read_user_data(in);
            case Chunk::slice: return read_slice(in);
            case Chunk::tileset: return read_tileset(in);
            default: return;
        }
    }

    void read_layer(Cursor& in) {
        const std::uint32_t flags = in.u16();
        const int kind = in.u16();
        const std::size_t level = in.u16();
        in.take(4);
        const int mode = in.u16();
        const int opacity = in.u8();
        in.take(3);
        Layer layer{
            .name = in.text(), .visible = has_bit(flags, 0) && !has_bit(flags, 6), .background = has_bit(flags, 3)};
        const std::string subject = concat("layer ", quote(layer.name));
        if (kind > 2) throw ParseError{concat(subject, " is of the unknown kind ", kind)};
        layer.kind = static_cast<LayerKind>(kind);
        if (layer.kind == LayerKind::tilemap) layer.tileset = in.u32();
        if (!layer.background) {
            layer.mode = known_mode(mode, subject);
            if (layers_have_opacity_) layer.opacity = opacity;
        }

        if (const std::size_t limit = context_.options.limits.nesting; level > limit) {
            throw ParseError{concat(subject, " is nested deeper than the limit nesting=", limit), Cause::over_limit};
        }
        if (level > open_layers_.size())
            throw ParseError{concat(subject, " is at level ", level, " but is in no group")};
        open_layers_.resize(level);
        if (level > 0) layer.parent = open_layers_.back();
        layer.sibling_index = children_[layer.parent]++;
        open_layers_.push_back(document_.layers.size());
        document_.layers.push_back(std::move(layer));
    }

    BlendMode known_mode(int code, std::string_view subject) {
        if (code > static_cast<int>(BlendMode::divide)) {
            warn(concat(subject, ": blend mode ", code, " is unknown; it is drawn as normal"));
            return BlendMode::normal;
        }
        const auto mode = static_cast<BlendMode>(code);
        return document_.depth == Depth::gray && acts_on_whole_colors(mode) ? BlendMode::normal : mode;
    }

    void read_cel(Cursor& in) {
        const std::size_t layer = in.u16();
        Cel cel{.x = in.i16(), .y = in.i16(), .opacity = in.u8()};
        const auto kind = static_cast<CelKind>(in.u16());
        cel.z_index = in.i16();
        in.take(5);
        const auto skip = [&](std::string_view why) {
            warn(concat("frame ", document_.frames.size() - 1, ": the cel of layer ", layer, " is ignored: ", why));
        };
        if (layer >= document_.layers.size()) return skip("there is no such layer");
        if (document_.layers[layer].kind == LayerKind::group) return skip("that layer is a group");
        if (kind > CelKind::tilemap) return skip("it is of an unknown kind");

        if (kind == CelKind::linked) {
            cel.link = in.u16();
        } else {
            cel.raster = {.size = in.size(), .compressed = kind != CelKind::raw};
            if (kind == CelKind::tilemap) {
                if (in.u16() != 32) return skip("its tiles are not of 32 bits");
                cel.raster.masks = TileMasks{in.u32(), in.u32(), in.u32(), in.u32()};
                in.take(10);
            }
            cel.raster.bytes = in.rest();
        }
        last_cel_ = &(document_.frames.back().cels[layer] = std::move(cel));
    }

    void follow_link(std::size_t layer, Cel& cel) const {
        if (!cel.link || *cel.link >= document_.frames.size()) return;
        const std::map<std::size_t, Cel>& cels = document_.frames[*cel.link].cels;
        const auto other = cels.find(layer);
        if (other == cels.end()) return;
        cel.raster = other->second.raster;
        // Linked cels share their user data, which is saved with the first only.
        if (cel.text.empty()) cel.text = other->second.text;
    }

    void read_user_data(Cursor& in) {
        if (Cel* cel = std::exchange(last_cel_, nullptr); cel != nullptr && has_bit(in.u32(), 0)) cel->text = in.text();
    }

    /// Copies the palette if an earlier frame uses it, so that a change applies from this frame on.
    Palette& palette_to_change() {
        std::vector<Frame>& frames = document_.frames;
        if (frames.size() > 1 && frames.back().palette == frames[frames.size() - 2].palette) {
            document_.palettes.push_back(document_.palettes.back());
            ++frames.back().palette;
        }
        return document_.palettes.back();
    }

    void read_palette(Cursor& in) {
        has_new_palette_ = true;
        Palette& palette = palette_to_change();
        const std::size_t size = in.u32();
        const std::size_t first = in.u32();
        const std::size_t last = in.u32();
        in.take(8);
        // No pixel can name a colour beyond the first 256.
        for (std::size_t i = first; i <= last && i < palette.size(); ++i) {
            const bool named = has_bit(in.u16(), 0);
            palette[i] = {in.u8(), in.u8(), in.u8(), in.u8()};
            if (named) in.take(in.u16());
        }
        for (std::size_t i = size; i < palette.size(); ++i) palette[i] = transparent;
    }

    void read_old_palette(Cursor& in, bool six_bits) {
        if (has_new_palette_) return;
        Palette& palette = palette_to_change();
        const auto channel = [&] {
            const int value = in.u8();
            return static_cast<std::uint8_t>(six_bits ? value * 4 + value / 16 : value);
        };
        std::size_t first = 0;
        for (int packets = in.u16(); packets > 0; --packets) {
            first += in.u8();
            const std::size_t count = in.u8();
            for (std::size_t i = first; i < first + (count == 0 ? 256 : count); ++i) {
                const Color color{channel(), channel(), channel()};
                if (i < palette.size()) palette[i] = color;
            }
        }
    }

    void read_tags(Cursor& in) {
        int count = in.u16();
        in.take(8);
        for (; count > 0; --count) {
            sheets::Tag tag{.from = in.u16(), .to = in.u16(), .place = context_.builder.place};
            const std::uint32_t direction = in.u8();
            tag.passes = in.u16();
            in.take(10);
            tag.name = in.text();
            if (direction > 3) {
                warn(concat("tag ", quote(tag.name), ": direction ", direction, " is unknown; it plays forward"));
            } else {
                tag.reverse = has_bit(direction, 0);
                tag.ping_pong = has_bit(direction, 1);
            }
            document_.tags.push_back(std::move(tag));
        }
    }

    void read_slice(Cursor& in) {
        std::uint32_t keys = in.u32();
        const std::uint32_t flags = in.u32();
        in.take(4);
        sheets::Slice slice{in.text()};
        for (; keys > 0; --keys) {
            sheets::SliceKey key{in.u32(), in.rect()};
            // If one key has a centre they all do, and an empty one means none.
            if (const Rect center_rect = has_bit(flags, 0) ? in.rect() : Rect{}; !center_rect.empty())
                key.center_rect = center_rect;
            if (has_bit(flags, 1)) key.pivot = in.point();
            slice.keys.push_back(key);
        }
        document_.slices.push_back(std::move(slice));
    }

    void read_tileset(Cursor& in) {
        const std::uint32_t id = in.u32();
        const std::uint32_t flags = in.u32();
        Tileset tileset{.count = in.u32(), .first_is_empty = has_bit(flags, 2)};
        tileset.tile = in.size();
        in.take(16);
        const std::string name = in.text();
        if (has_bit(flags, 0)) in.take(8);
        if (has_bit(flags, 1)) {
            tileset.compressed = in.take(in.u32());
        } else {
            warn(concat("tileset ", quote(name), " is in another file, so its tiles are not drawn"));
            tileset.count = 0;
        }
        document_.tilesets[id] = tileset;
    }

    void warn(std::string message) { context_.diagnostics.warning(context_.builder.place, std::move(message)); }

    ReadContext& context_;
    Document document_;
    int default_milliseconds_ = 0;
    bool layers_have_opacity_ = false;
    bool has_new_palette_ = false;
    std::vector<std::size_t> open_layers_;                        ///< The last layer and its parents, by level.
    std::map<std::optional<std::size_t>, std::size_t> children_;  ///< How many layers each group has so far.
    Cel* last_cel_ = nullptr;                                     ///< The cel that a user data chunk would belong to.
};

}  // namespace

Document parse(ReadContext& context) { return Parser{context}.run(); }

}  // namespace kineo::detail::aseprite
