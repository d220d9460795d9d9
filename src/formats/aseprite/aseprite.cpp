#include "formats/aseprite/aseprite.hpp"

#include <algorithm>

#include "formats/aseprite/document.hpp"
#include "image/image_format.hpp"

namespace kineo::detail::aseprite {
namespace {

std::string path_of(const Layer& layer, std::span<const Layer> layers) {
    return layer.parent ? concat(path_of(layers[*layer.parent], layers), "/", layer.name) : layer.name;
}

/// Whether `path` is the layer's name, with any number of its groups before it.
bool matches_path(const Layer& layer, std::string_view path, std::span<const Layer> layers) {
    if (!path.ends_with(layer.name)) return false;
    path.remove_suffix(layer.name.size());
    if (path.empty()) return true;
    return layer.parent && path.ends_with('/') &&
           matches_path(layers[*layer.parent], path.substr(0, path.size() - 1), layers);
}

std::string no_such_layer(std::string_view name, std::span<const Layer> layers) {
    const std::string known = quoted_list(layers.size(), 40, [&](auto i) { return path_of(layers[i], layers); });
    return concat("there is no layer ", quote(name), layers.empty() ? "" : "; the layers are ", known);
}

std::vector<bool> shown_layers(std::span<const Layer> layers, ReadContext& context) {
    const std::vector<std::string>& picked = context.options.layers;
    for (const std::string& name : picked) {
        if (std::ranges::none_of(layers, [&](const Layer& layer) { return matches_path(layer, name, layers); })) {
            context.diagnostics.error(context.builder.place, no_such_layer(name, layers));
        }
    }
    std::vector<bool> shown;
    for (const Layer& layer : layers) {
        const bool is_picked =
            std::ranges::any_of(picked, [&](const auto& name) { return matches_path(layer, name, layers); });
        shown.push_back(is_picked || (layer.visible && (layer.parent ? shown[*layer.parent] : picked.empty())));
    }
    return shown;
}

/// Textures are identified by path, so each path includes the chosen layers and the sheet's number.
std::vector<TextureId> add_textures(std::vector<Image> pictures, ReadContext& context) {
    std::string stem = normal_path(context.input.path());
    for (const std::string& layer : context.options.layers) stem += concat("#", layer);
    std::vector<TextureId> ids;
    ids.reserve(pictures.size());
    for (Image& picture : pictures) {
        const Size size = picture.size();
        ids.push_back(context.builder.add_texture(
            {concat(stem, "#", ids.size()), size, std::make_shared<const Image>(std::move(picture))}));
    }
    return ids;
}

void add_frames(const Document& document, ReadContext& context) {
    const std::vector<bool> shown = shown_layers(document.layers, context);
    if (context.diagnostics.has_errors()) return;
    Result<Packing> packing = draw_sheets(document, shown, context.options.limits);
    context.diagnostics.add(packing.diagnostics());
    if (!packing) return;
    const std::vector<TextureId> textures = add_textures(std::move(packing->sheets), context);

    const Vec2 size{static_cast<float>(document.size.width), static_cast<float>(document.size.height)};
    sheets::SheetBuilder sheet{context};
    std::vector<sheets::SheetFrame> sheet_frames;
    for (const Frame& frame : document.frames) {
        const auto [page, rect, offset] = packing->images[sheet_frames.size()].value_or(PackedImage{});
        sheets::Sprite sprite{.name = concat(context.builder.name, " ", sheet_frames.size()),
                              .stored = rect,
                              .offset = offset,
                              .untrimmed_size = size,
                              .is_name_generated = true};
        if (!textures.empty()) sprite.texture = textures[page];
        sheet_frames.push_back(sheet.add_sprite(std::move(sprite), frame.duration));
        for (const auto& [layer, cel] : frame.cels) {
            if (shown[layer] && !cel.text.empty()) sheet_frames.back().frame.events.push_back({cel.text});
        }
    }
    sheets::add_timeline({.sheet_frames = std::move(sheet_frames), .tags = document.tags}, document.slices, sheet);
}

bool detect(Input& input) {
    const std::string_view bytes = input.bytes();
    // The two-byte magic number also occurs in UTF-8 text, so check that the depth's high byte is 0 too.
    const bool has_depth = bytes.size() < 14 || bytes[13] == '\0';
    return bytes.size() >= 6 && little_endian(bytes, 4, 2) == file_magic && has_depth;
}

void read(ReadContext& context) {
    context.builder.format = "Aseprite";
    context.used_options.layers = true;
    try {
        add_frames(parse(context), context);
    } catch (const ParseError& error) {
        context.diagnostics.error(context.builder.place, error.message, error.cause);
    }
}

}  // namespace

constinit const Format format{.detect = detect, .read_asset = read, .extension = ".aseprite"};

}  // namespace kineo::detail::aseprite
