#include <algorithm>
#include <unordered_set>

#include "formats/animate/export_reader.hpp"
#include "formats/common/texture_resolver.hpp"
#include "model/sort.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::animate {
namespace {

/// `spritemap.json`, or that with a number.
bool is_spritemap(std::string_view file) {
    constexpr std::string_view prefix = "spritemap";
    const std::string_view stem = stem_of(file);
    return equals_ignore_case(extension_of(file), ".json") &&
           equals_ignore_case(stem.substr(0, prefix.size()), prefix) &&
           stem.find_first_not_of("0123456789", prefix.size()) == std::string_view::npos;
}

class AtlasReader {
public:
    AtlasReader(ReadContext& context, Parser& parser) : context_{context}, parser_{parser} {}

    void read() {
        std::vector<std::string> pages = context_.options.files->list(folder_);
        if (pages.empty()) pages = pages_by_name();
        std::erase_if(pages, [](const std::string& file) { return !is_spritemap(file); });
        sort_range(pages, {}, [](std::string_view file) { return std::pair{file.size(), file}; });
        if (pages.empty()) {
            context_.diagnostics.error(context_.builder.place,
                                       "there is no spritemap.json or spritemap1.json beside it", Cause::file_access);
        }
        for (const std::string& page : pages) read_page(page);
    }

private:
    /// For files that cannot be listed, such as a web server's.
    std::vector<std::string> pages_by_name() {
        constexpr std::size_t most = 1024;
        std::vector<std::string> pages;
        while (pages.size() < most) {
            std::string next = concat("spritemap", pages.size() + 1, ".json");
            if (!finder_.find(folder_, next)) break;
            pages.push_back(std::move(next));
        }
        if (pages.empty() && finder_.find(folder_, "spritemap.json")) pages.emplace_back("spritemap.json");
        return pages;
    }

    void read_page(std::string_view file) {
        const Value root = parser_.parse_file(join_paths(folder_, file), *context_.options.files);
        const Value atlas = root.require("ATLAS", "ATLAS");
        if (!atlas) return;
        const TextureId texture = textures_.find(picture_of(file, root), [&] { return Place{root.place().file}; });
        const Value sprites = atlas.require("SPRITES", "SPRITES");
        for (const Value& entry : sprites.items()) read_sprite(entry.require("SPRITE", "SPRITE"), texture);
    }

    /// Prefers the picture named like the spritemap: renaming an export's files leaves the name inside it stale.
    std::string picture_of(std::string_view file, const Value& root) {
        std::string same_name = concat(stem_of(file), ".png");
        const auto& texture_size = context_.options.texture_size;
        if (texture_size && texture_size(join_paths(folder_, same_name))) return same_name;
        if (finder_.find(folder_, same_name)) return same_name;
        const Value meta = root.find("meta", "meta");
        const std::string_view stated = meta.find("image", "image").string();
        return stated.empty() ? same_name : std::string{stated};
    }

    void read_sprite(const Value& sprite, TextureId texture) {
        if (sprite.kind() != JsonKind::object) return sprite.reject("an object");
        const auto field = [&](std::string_view key) { return sprite.require(key, key); };
        std::string name{field("name").string()};
        const Rect rect{field("x").real(), field("y").real(), extent(field("w")), extent(field("h"))};
        // The packer rotates a picture 90 degrees clockwise.
        const Affine upright =
            sprite.find("rotated", "rotated").boolean() ? Affine{0, -1, 1, 0, 0, rect.width} : Affine{};

        if (!names_.insert(name).second) {
            return sprite.warning(concat("an earlier sprite is also named ", quote(name), ", so this one is ignored"));
        }
        context_.builder.named_regions.push_back(
            {std::move(name), context_.builder.add_region(texture, rect), upright});
    }

    static float extent(const Value& value) {
        const float pixels = value.real();
        if (pixels < 0) value.reject("0 or more");
        return std::max(pixels, 0.F);
    }

    ReadContext& context_;
    Parser& parser_;
    std::string folder_ = parent_of(context_.input.path());
    FileFinder finder_{*context_.options.files};
    TextureResolver textures_{context_, {}};
    std::unordered_set<std::string> names_;
};

}  // namespace

void read_atlas(ReadContext& context, Parser& parser) { AtlasReader{context, parser}.read(); }

}  // namespace kineo::detail::animate
