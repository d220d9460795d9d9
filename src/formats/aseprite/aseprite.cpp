#include "formats/aseprite/aseprite.hpp"

#include <algorithm>

#include "formats/aseprite/flatten.hpp"
#include "kineo/image/pack.hpp"

namespace kineo::aseprite {
namespace {

using detail::concat;
using detail::quote;

std::string path_of(const Layer& layer, std::span<const Layer> layers) {
    return layer.parent ? concat(path_of(layers[*layer.parent], layers), "/", layer.name) : layer.name;
}

/// Whether `path` is the layer's name, with any number of its groups before it.
bool is_called(const Layer& layer, std::string_view path, std::span<const Layer> layers) {
    if (!path.ends_with(layer.name)) return false;
    path.remove_suffix(layer.name.size());
    if (path.empty()) return true;
    return layer.parent && path.ends_with('/') &&
           is_called(layers[*layer.parent], path.substr(0, path.size() - 1), layers);
}

std::string no_such_layer(std::string_view name, std::span<const Layer> layers) {
    std::string message = concat("there is no layer ", quote(name));
    const std::size_t listed = std::min<std::size_t>(layers.size(), 40);
    for (std::size_t i = 0; i < listed; ++i) {
        message += concat(i == 0 ? "; the layers are " : ", ", quote(path_of(layers[i], layers)));
    }
    return listed < layers.size() ? concat(message, " and ", layers.size() - listed, " more") : message;
}

std::vector<bool> shown_layers(std::span<const Layer> layers, detail::Reading& reading) {
    const std::vector<std::string>& picked = reading.options.layers;
    for (const std::string& name : picked) {
        if (std::ranges::none_of(layers, [&](const Layer& layer) { return is_called(layer, name, layers); })) {
            reading.diagnostics.error(reading.builder.place, no_such_layer(name, layers));
        }
    }
    std::vector<bool> shown;
    for (const Layer& layer : layers) {
        const bool is_picked =
            std::ranges::any_of(picked, [&](const auto& name) { return is_called(layer, name, layers); });
        shown.push_back(is_picked || (layer.visible && (layer.parent ? shown[*layer.parent] : picked.empty())));
    }
    return shown;
}

/// A path is a texture's identity, so it tells apart both the sheets and the layers that are on them.
std::vector<TextureId> add_textures(std::vector<Image> pictures, detail::Reading& reading) {
    std::string stem = detail::normal_path(reading.input.path());
    for (const std::string& layer : reading.options.layers) stem += concat("#", layer);
    std::vector<TextureId> ids;
    ids.reserve(pictures.size());
    for (Image& picture : pictures) {
        const Size size = picture.size();
        ids.push_back(reading.builder.add_texture(
            {concat(stem, "#", ids.size()), size, std::make_shared<const Image>(std::move(picture))}));
    }
    return ids;
}

Result<Packing> draw_sheets(const Document& document, const std::vector<bool>& shown, const Limits& limits) {
    Flattener flattener{document, shown, limits};
    Packer packer;
    for (std::size_t i = 0; i < document.frames.size(); ++i) packer.add(flattener.flatten(i));
    const Size usual = PackOptions{}.max_size;
    return packer.pack({{std::max(usual.width, document.size.width), std::max(usual.height, document.size.height)}});
}

void add_frames(const Document& document, detail::Reading& reading) {
    const std::vector<bool> shown = shown_layers(document.layers, reading);
    if (reading.diagnostics.has_errors()) return;
    Result<Packing> packing = draw_sheets(document, shown, reading.options.limits);
    reading.diagnostics.add(packing.diagnostics());
    if (!packing) return;
    const std::vector<TextureId> textures = add_textures(std::move(packing->sheets), reading);

    const Vec2 size{static_cast<float>(document.size.width), static_cast<float>(document.size.height)};
    sheets::Sheet sheet{reading};
    std::vector<sheets::Still> stills;
    for (const Frame& frame : document.frames) {
        const auto [page, rect, offset] = packing->images[stills.size()].value_or(PackedImage{});
        sheets::Sprite sprite{.name = concat(reading.builder.name, " ", stills.size()),
                              .stored = rect,
                              .offset = offset,
                              .untrimmed_size = size,
                              .is_name_generated = true};
        if (!textures.empty()) sprite.texture = textures[page];
        stills.push_back(sheet.add_sprite(std::move(sprite), frame.duration));
        for (const auto& [layer, cel] : frame.cels) {
            if (shown[layer] && !cel.text.empty()) stills.back().frame.events.push_back({cel.text});
        }
    }
    sheets::add_timeline({.stills = std::move(stills), .tags = document.tags}, document.slices, sheet);
}

}  // namespace

bool claims(detail::Input& input) {
    const std::string_view bytes = input.bytes();
    // Two bytes are little to go by, and these two also occur in UTF-8 text. The depth's high byte is 0.
    const bool has_depth = bytes.size() < 14 || bytes[13] == '\0';
    return bytes.size() >= 6 && little_endian(bytes.substr(4, 2)) == file_magic && has_depth;
}

void read(detail::Reading& reading) {
    reading.builder.format = "Aseprite";
    reading.heeded.layers = true;
    try {
        add_frames(parse(reading), reading);
    } catch (const Refusal& refusal) {
        reading.diagnostics.error(reading.builder.place, refusal.message, refusal.cause);
    }
}

}  // namespace kineo::aseprite
