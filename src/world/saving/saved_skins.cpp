#include "world/saving/saved_skins.hpp"

#include <algorithm>
#include <cstdint>
#include <span>
#include <tuple>
#include <utility>
#include <vector>

namespace kineo::detail {
namespace {

void texture_fields(const auto& io, auto& texture) {
    io(texture.path, texture.size);
    io.choice(texture.premultiplied, Premultiplied::detect);
}

std::shared_ptr<const Image> get_image(ByteReader& in) {
    if (in.get_byte(1) == 0) return nullptr;
    const auto size = in.get<Size>();
    const std::span<const std::byte> bytes = in.get_block();
    const std::int64_t pixels = size.empty() ? 0 : std::int64_t{size.width} * size.height;
    if (bytes.size() != static_cast<std::uint64_t>(pixels) * sizeof(Color)) in.fail("has a damaged picture");
    if (!in.ok()) return nullptr;
    Image image{size};
    std::ranges::copy(bytes, std::as_writable_bytes(image.pixels()).begin());
    return std::make_shared<const Image>(std::move(image));
}

}  // namespace

void SkinWriter::put(ByteWriter& out, const Skin& skin) {
    const SkinData* data = SkinData::shared(skin).get();
    if (!skins_.put_number(out, data)) return;
    const FieldWriter io{out};
    io(data != nullptr);
    if (data == nullptr) return;
    io.list(data->swaps, [&](const SkinData::Swap& swap) {
        io(swap.path_hash);
        put_texture(out, swap.sized);
    });
    io.optional(data->palette, [&](const Palette& palette) { io.list(palette.swaps(), io); });
}

void SkinWriter::put_texture(ByteWriter& out, const Texture& texture) {
    texture_fields(FieldWriter{out}, texture);
    if (!images_.put_number(out, texture.pixels.get())) return;
    out.put(texture.pixels != nullptr);
    if (texture.pixels == nullptr) return;
    out.put(texture.pixels->size());
    out.put_block(std::as_bytes(texture.pixels->pixels()));
}

Skin SkinReader::get(ByteReader& in) {
    return skins_.get(in, [&] { return get_new(in); });
}

Skin SkinReader::get_new(ByteReader& in) {
    if (in.get_byte(1) == 0) return {};
    const FieldReader io{in};
    SkinData data;
    io.list(data.swaps, [&](SkinData::Swap& swap) {
        io(swap.path_hash);
        swap.sized = swap.unsized = get_texture(in);
        swap.unsized.size = {};
        if (swap.sized.size.empty()) in.fail("has a damaged skin");
    });
    std::optional<std::vector<Palette::Swap>> colors;
    io.optional(colors, [&](auto& swaps) { io.list(swaps, io); });
    // A palette keeps its swaps sorted, and is slow to make from many that are not.
    const auto rgb = [](const Palette::Swap& swap) { return std::tuple{swap.from.r, swap.from.g, swap.from.b}; };
    if (colors && !std::ranges::is_sorted(*colors, {}, rgb)) in.fail("has a damaged palette");
    if (colors && in.ok()) data.palette = Palette{*colors};
    return SkinData::make_skin(std::move(data));
}

Texture SkinReader::get_texture(ByteReader& in) {
    Texture texture;
    texture_fields(FieldReader{in}, texture);
    texture.pixels = images_.get(in, [&] { return get_image(in); });
    return texture;
}

}  // namespace kineo::detail
