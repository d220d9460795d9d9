#include "world/saving/saved_skins.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "model/shared_bytes.hpp"

namespace kineo::detail {
namespace {

/// The first byte of a saved skin. A full one also has the members of its textures that packs use.
enum class SavedSkin : std::uint8_t { none, plain, full };

SavedSkin saved_form(const SkinData* data) {
    if (data == nullptr) return SavedSkin::none;
    const auto needs_all = [](const SkinData::Swap& swap) {
        return swap.sized.sampling || swap.sized.embedded || swap.sized.packed;
    };
    return std::ranges::any_of(data->swaps, needs_all) ? SavedSkin::full : SavedSkin::plain;
}

std::optional<Texture> find_packed(const Catalog& catalog, std::string_view asset_id, std::string_view source) {
    const Result<Asset> asset = catalog.find_asset(asset_id);
    if (!asset) return std::nullopt;
    for (const Texture& texture : asset->textures()) {
        if (texture.source && texture.source->path == source) return texture;
    }
    return std::nullopt;
}

void sampling_field(const auto& io, auto& texture) {
    io.optional(texture.sampling, [&](auto& sampling) { io.choice(sampling, Sampling::bilinear); });
}

void sheet_place_fields(const auto& io, auto& place) {
    for (auto* rect : {&place.area, &place.kept, &place.on_sheet}) io(rect->x, rect->y, rect->width, rect->height);
    io(place.sheet);
}

std::shared_ptr<const std::span<const std::byte>> get_embedded(ByteReader& in) {
    if (in.get_byte(1) == 0) return nullptr;
    const std::span<const std::byte> bytes = in.get_block();
    return shared_bytes(std::vector(bytes.begin(), bytes.end()));
}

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
    const SavedSkin form = saved_form(data);
    io.choice(form, SavedSkin::full);
    if (data == nullptr) return;
    io.list(data->swaps, [&](const SkinData::Swap& swap) {
        io(swap.path_hash);
        if (form == SavedSkin::full && put_name(out, swap.sized)) return;
        put_texture(out, swap.sized, form == SavedSkin::full);
        if (form == SavedSkin::full) put_packed(out, swap.sized);
    });
    io.optional(data->palette, [&](const Palette& palette) { io.list(palette.swaps(), io); });
}

void SkinWriter::put_texture(ByteWriter& out, const Texture& texture, bool in_full) {
    texture_fields(FieldWriter{out}, texture);
    if (in_full) sampling_field(FieldWriter{out}, texture);
    if (in_full && embedded_.put_number(out, texture.embedded.get())) {
        out.put(texture.embedded != nullptr);
        if (texture.embedded) out.put_block(*texture.embedded);
    }
    if (!images_.put_number(out, texture.pixels.get())) return;
    out.put(texture.pixels != nullptr);
    if (texture.pixels == nullptr) return;
    out.put(texture.pixels->size());
    out.put_block(std::as_bytes(texture.pixels->pixels()));
}

bool SkinWriter::put_name(ByteWriter& out, const Texture& texture) {
    if (!texture.packed || !texture.source) {
        out.put(false);
        return false;
    }
    const std::string& source = texture.source->path;
    // A plain picture's asset is found by its path.
    const std::string& id = find_packed(catalog_, source, source) ? source : texture.packed->asset_name;
    const bool is_named = !source.empty() && find_packed(catalog_, id, source);
    out.put(is_named);
    if (is_named) out.put(id), out.put(source);
    return is_named;
}

void SkinWriter::put_packed(ByteWriter& out, const Texture& texture) {
    const FieldWriter io{out};
    io(texture.packed != nullptr);
    if (!texture.packed) return;
    io(authored_size(texture));
    io.list(texture.packed->sheets, [&](const Texture& sheet) { put_texture(out, sheet, true); });
    io.list(texture.packed->places, [&](const SheetPlace& place) { sheet_place_fields(io, place); });
}

Skin SkinReader::get(ByteReader& in) {
    return skins_.get(in, [&] { return get_new(in); });
}

Skin SkinReader::get_new(ByteReader& in) {
    const FieldReader io{in};
    SavedSkin form{};
    io.choice(form, SavedSkin::full);
    if (form == SavedSkin::none) return {};
    SkinData data;
    io.list(data.swaps, [&](SkinData::Swap& swap) {
        io(swap.path_hash);
        const bool is_named = form == SavedSkin::full && in.get_byte(1) != 0;
        swap.sized = is_named ? get_named(in) : get_texture(in, form == SavedSkin::full);
        if (form == SavedSkin::full && !is_named) get_packed(in, swap.sized);
        swap.unsized = swap.sized;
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

Texture SkinReader::get_named(ByteReader& in) {
    const std::string id = in.get_text();
    const std::string source = in.get_text();
    const std::optional<Texture> texture = find_packed(catalog_, id, source);
    if (!texture)
        in.fail(concat("has a skin that needs the packed picture ", quote(source), " of the asset ", quote(id)));
    return texture.value_or(Texture{});
}

void SkinReader::get_packed(ByteReader& in, Texture& texture) {
    if (in.get_byte(1) == 0) return;
    const FieldReader io{in};
    texture.source = std::make_shared<const TextureSource>(TextureSource{.size = in.get<Size>()});
    MovedPicture picture;
    io.list(picture.sheets, [&](Texture& sheet) {
        sheet = get_texture(in, true);
        sheet.source = texture.source;
        if (sheet.size.empty()) in.fail("has a damaged skin");
    });
    io.list(picture.places, [&](SheetPlace& place) {
        sheet_place_fields(io, place);
        if (place.sheet >= picture.sheets.size()) in.fail("has a damaged skin");
    });
    if (in.ok()) texture.packed = std::make_shared<const MovedPicture>(std::move(picture));
}

Texture SkinReader::get_texture(ByteReader& in, bool in_full) {
    Texture texture;
    texture_fields(FieldReader{in}, texture);
    if (in_full) {
        sampling_field(FieldReader{in}, texture);
        texture.embedded = embedded_.get(in, [&] { return get_embedded(in); });
    }
    texture.pixels = images_.get(in, [&] { return get_image(in); });
    return texture;
}

}  // namespace kineo::detail
