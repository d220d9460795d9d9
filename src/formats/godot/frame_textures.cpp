#include "formats/godot/frame_textures.hpp"

#include <algorithm>
#include <memory>

#include "formats/godot/encodings.hpp"
#include "image/image_format.hpp"
#include "model/asset_data.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::godot {
namespace {

/// Godot 3's `PoolByteArray(1, 2)`, or Godot 4's `PackedByteArray(1, 2)` or `PackedByteArray("base64")`.
std::optional<std::string> bytes_of(const Value& value) {
    if (!value.text.starts_with("PoolByteArray(") && !value.text.starts_with("PackedByteArray(")) return std::nullopt;
    std::string_view rest = value.text.substr(value.text.find('(') + 1);
    rest = trim(rest.substr(0, rest.size() - 1));
    if (rest.size() >= 2 && rest.starts_with('"')) return from_base64(rest.substr(1, rest.size() - 2));

    std::string bytes;
    while (!rest.empty()) {
        const std::string_view item = rest.substr(0, rest.find(','));
        const int byte = parse_int(trim(item)).value_or(-1);
        if (byte < 0 || byte > 255) return std::nullopt;
        bytes += static_cast<char>(byte);
        rest.remove_prefix(std::min(item.size() + 1, rest.size()));
    }
    return bytes;
}

/// From the dictionary of an `Image`. Empty, with an error, if it is rejected.
Image pixels_of(const Value& where, const Fields& data, const Limits& limits, const TypedReader& values) {
    const std::string format = field(data, "format").string();
    const auto side = [&](std::string_view key) { return parse_int(field(data, key).text).value_or(0); };
    const Size size{side("width"), side("height")};
    const std::size_t pixels = size.empty() ? 0 : std::size_t{1} * size.width * size.height;
    const std::size_t channels = format == "RGB8" ? 3 : 4;
    const std::string subject = concat("an Image of ", size.width, "x", size.height);

    if (format != "RGBA8" && format != "RGB8") {
        values.error(where, concat(subject, " has the format ", quote(format), "; only RGBA8 and RGB8 are read"));
    } else if (pixels > limits.image_pixels || std::max(size.width, size.height) > max_image_side) {
        values.error(
            where,
            concat(subject, " passes the limit image_pixels=", limits.image_pixels, ", or ", max_image_side, " a side"),
            Cause::over_limit);
    } else if (const auto bytes = bytes_of(field(data, "data"));
               !bytes || pixels == 0 || bytes->size() < pixels * channels) {
        values.error(where, concat(subject, " lacks the bytes of its pixels"));
    } else {
        Image image{size};
        for (std::size_t i = 0; i < pixels; ++i) {
            const auto byte = [&](std::size_t channel) {
                return static_cast<std::uint8_t>(channel < channels ? (*bytes)[i * channels + channel] : 255);
            };
            image.pixels()[i] = {byte(0), byte(1), byte(2), byte(3)};
        }
        return image;
    }
    return {};
}

}  // namespace

FrameTextures::FrameTextures(ReadContext& context, TextureResolver& textures)
    : context_{context},
      textures_{textures},
      values_{context.diagnostics},
      project_{textures.paths(), context.options},
      main_{files_
                .try_emplace(normal_path(context.input.path()), context.input.path(),
                             std::string{context.input.bytes()}, context.options.limits)
                .first->second} {}

FrameTextures::FoundTexture FrameTextures::follow(const File& file, const Value& reference, bool needs_size) {
    if (!reference) return {};
    const bool external = reference.text.starts_with("Ext");
    const std::string_view function = external ? "ExtResource" : "SubResource";
    const auto arguments = reference.arguments(function);
    if (!arguments || arguments->size() != 1) {
        values_.reject(reference, "a texture", "an ExtResource, a SubResource or null");
        return {};
    }
    const std::string id = arguments->front().string();
    const auto found = file.by_id.find({external ? "ext_resource" : "sub_resource", id});
    if (found == file.by_id.end()) {
        values_.error(reference, concat("there is no ", function, " ", quote(id)));
        return {};
    }
    const Section& section = *found->second;
    FoundTexture texture = texture_of(file, section);
    const sheets::Sprite& sprite = texture.sprite;
    if (needs_size && sprite.texture && !sprite.untrimmed_size) {
        const std::string& path = context_.builder.textures[index(*sprite.texture)].path;
        values_.error(section.kind, concat("the size of ", quote(path), " is needed, and cannot be read"),
                      Cause::file_access);
        return known_[&section].emplace();
    }
    return texture;
}

// Each section is read once.
FrameTextures::FoundTexture FrameTextures::texture_of(const File& file, const Section& section) {
    const auto [entry, is_new] = known_.try_emplace(&section);
    std::optional<FoundTexture>& known = entry->second;
    if (known) return *known;
    if (!is_new) {
        values_.error(section.kind, "this texture is its own atlas, directly or through others");
        return {};
    }
    if (const std::size_t limit = context_.options.limits.nesting; depth_ >= limit) {
        values_.error(section.kind, concat("atlases are nested deeper than the limit nesting=", limit),
                      Cause::over_limit);
        return known.emplace();
    }
    ++depth_;
    FoundTexture found = section.kind.text == "ext_resource" ? read_external(file, section) : read_own(file, section);
    --depth_;
    return known.emplace(std::move(found));
}

FrameTextures::FoundTexture FrameTextures::read_own(const File& file, const Section& section) {
    const std::string type = file.type_of(section);
    if (type == "AtlasTexture") return read_atlas(file, section);
    if (type == "CanvasTexture") return follow(file, field(section.properties, "diffuse_texture"), false);
    if (type == "CompressedTexture2D" || type == "StreamTexture") return read_imported(section, type);
    if (type == "ImageTexture") return follow(file, field(section.properties, "image"), false);
    if (type == "Image") return read_embedded(file, section);
    values_.error(section.kind,
                  concat("a frame is a ", quote(type), "; only pictures, ImageTextures and AtlasTextures are read"));
    return {};
}

FrameTextures::FoundTexture FrameTextures::read_atlas(const File& file, const Section& section) {
    values_.misspelt_keys(section.properties, {"atlas", "region", "margin"});
    Rect region = values_.rect(field(section.properties, "region"), "region");
    const Rect margin = values_.rect(field(section.properties, "margin"), "margin");
    const auto [atlas, is_nested] = follow(file, field(section.properties, "atlas"), region.empty());
    if (region.width == 0) region.width = atlas.untrimmed_size.value_or(Vec2{}).x;
    if (region.height == 0) region.height = atlas.untrimmed_size.value_or(Vec2{}).y;

    // The region is in the atlas's untrimmed space, and shows nothing of the sheet around it.
    const Rect moved{atlas.stored.x - atlas.offset.x + region.x, atlas.stored.y - atlas.offset.y + region.y,
                     region.width, region.height};
    const Rect stored = is_nested ? intersect(moved, atlas.stored) : moved;
    const bool is_cut_away = is_nested && stored.empty();
    return {{.texture = is_cut_away ? std::nullopt : atlas.texture,
             .stored = stored,
             .offset = {margin.x + stored.x - moved.x, margin.y + stored.y - moved.y},
             .untrimmed_size = Vec2{region.width + margin.width, region.height + margin.height}},
            true};
}

FrameTextures::FoundTexture FrameTextures::read_imported(const Section& section, std::string_view type) {
    const std::string cache_path = field(section.properties, "load_path").string();
    if (cache_path.empty()) {
        values_.warn(section.kind, concat("this ", type, " has no load_path, so its frames are empty"));
        return {};
    }
    // If the project lacks it, use the bare name, so that the "not found" message names the picture.
    const std::string path =
        project_.find_imported(cache_path).value_or(std::string{Project::imported_name(cache_path)});
    return whole(textures_.find_in(project_.folders(), path, section.kind.place()));
}

FrameTextures::FoundTexture FrameTextures::read_embedded(const File& file, const Section& section) {
    const Fields data = field(section.properties, "data").fields().value_or(Fields{});
    Image image = pixels_of(section.kind, data, context_.options.limits, values_);
    if (image.size().empty()) return {};
    std::vector<Texture>& textures = context_.builder.textures;
    const Size size = image.size();
    textures.push_back({concat(normal_path(file.path), "#", field(section.head, "id").string()), size,
                        std::make_shared<const Image>(std::move(image))});
    return whole(static_cast<TextureId>(textures.size() - 1));
}

FrameTextures::FoundTexture FrameTextures::read_external(const File& file, const Section& section) {
    constexpr std::string_view scheme = "res://";
    const std::string stated = field(section.head, "path").string();
    const bool from_project = stated.starts_with(scheme);
    std::string written = stated.substr(from_project ? scheme.size() : 0);
    PathResolver::Folders folders = from_project ? project_.folders() : std::vector{parent_of(file.path)};

    // Godot 4 goes by the uid first, so that files can move.
    if (const std::string uid = field(section.head, "uid").string(); !uid.empty()) {
        const ResolvedPath at_path = textures_.paths().texture(written, folders);
        const std::string its_uid = at_path.exists && !at_path.size ? project_.uid_of(at_path.path) : "";
        const bool may_have_moved = !at_path.exists || (!its_uid.empty() && its_uid != uid);
        if (const std::optional<std::string> moved = may_have_moved ? project_.find_uid(uid) : std::nullopt) {
            values_.warn(section.kind,
                         concat(quote(stated), " has moved; using ", quote(*moved), ", which has its uid"));
            written = *moved;
            folders = project_.folders();
        }
    }

    if (!equals_ignore_case(extension_of(written), ".tres")) {
        return whole(textures_.find_in(folders, written, section.kind.place()));
    }
    const File* other = open(textures_.paths().file(written, folders), section.kind);
    return other != nullptr ? texture_of(*other, *other->main) : FoundTexture{};
}

FrameTextures::FoundTexture FrameTextures::whole(TextureId texture) const {
    const Size size = context_.builder.textures[index(texture)].size;
    if (size.empty()) return {{.texture = texture}};
    const Vec2 sides{static_cast<float>(size.width), static_cast<float>(size.height)};
    return {{.texture = texture, .stored = {0, 0, sides.x, sides.y}, .untrimmed_size = sides}};
}

const File* FrameTextures::open(const ResolvedPath& found, const Value& where) {
    const std::string subject = concat("texture ", quote(found.path));
    if (!found.blocked_reason.empty()) {
        values_.error(where, concat(subject, " ", found.blocked_reason), Cause::file_access);
        return nullptr;
    }
    auto known = files_.find(found.path);
    if (known == files_.end()) {
        Result<std::string> text = read_file(found.path, *context_.options.files, context_.options.limits);
        if (!text) {
            const Diagnostic& reason = text.diagnostics()[0];
            values_.error(where, concat(subject, ": ", reason.message), reason.cause);
            return nullptr;
        }
        known = files_.try_emplace(found.path, found.path, *std::move(text), context_.options.limits).first;
    }
    if (known->second.main != nullptr) return &known->second;
    values_.error(where, concat(subject, " has no [resource] section"));
    return nullptr;
}

}  // namespace kineo::detail::godot
