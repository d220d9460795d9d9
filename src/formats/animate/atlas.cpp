#include "formats/animate/atlas.hpp"

#include <algorithm>
#include <unordered_set>

#include "formats/common/textures.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::animate {
namespace {

using detail::concat;
using detail::quote;

/// `spritemap.json`, or that with a number.
bool is_spritemap(std::string_view file) {
    constexpr std::string_view prefix = "spritemap";
    const std::string_view stem = detail::stem_of(file);
    return detail::equal_but_for_case(detail::extension_of(file), ".json") &&
           detail::equal_but_for_case(stem.substr(0, prefix.size()), prefix) &&
           stem.find_first_not_of("0123456789", prefix.size()) == std::string_view::npos;
}

class AtlasReader {
public:
    AtlasReader(detail::Reading& reading, Parser& parser) : reading_{reading}, parser_{parser} {}

    void read() {
        std::vector<std::string> pages = reading_.options.files->list(folder_);
        std::erase_if(pages, [](const std::string& file) { return !is_spritemap(file); });
        std::ranges::sort(pages, {}, [](std::string_view file) { return std::pair{file.size(), file}; });
        if (pages.empty()) {
            reading_.diagnostics.error(reading_.builder.place,
                                       "there is no spritemap.json or spritemap1.json beside it", Cause::file_access);
        }
        for (const std::string& page : pages) read_page(page);
    }

private:
    void read_page(std::string_view file) {
        const Value root = parser_.parse_file(detail::join_paths(folder_, file));
        const Value atlas = root.require("ATLAS", "ATLAS");
        if (!atlas) return;
        const TextureId texture = textures_.find(picture_of(file, root), [&] { return Place{root.place().file}; });
        const Value sprites = atlas.require("SPRITES", "SPRITES");
        for (const Value& entry : sprites.items()) read_sprite(entry.require("SPRITE", "SPRITE"), texture);
    }

    /// People rename the files of an export, which leaves the name inside the spritemap stale.
    std::string picture_of(std::string_view file, const Value& root) {
        std::string namesake = concat(detail::stem_of(file), ".png");
        const auto& texture_size = reading_.options.texture_size;
        if (texture_size && texture_size(detail::join_paths(folder_, namesake))) return namesake;
        if (finder_.find(folder_, namesake)) return namesake;
        const Value meta = root.find("meta", "meta");
        const std::string_view stated = meta.find("image", "image").string();
        return stated.empty() ? namesake : std::string{stated};
    }

    void read_sprite(const Value& sprite, TextureId texture) {
        if (sprite.kind() != JsonKind::object) return sprite.reject("an object");
        const auto field = [&](std::string_view key) { return sprite.require(key, key); };
        std::string name{field("name").string()};
        const Rect rect{field("x").real(), field("y").real(), extent(field("w")), extent(field("h"))};
        // The packer turns a picture a quarter clockwise.
        const Affine upright =
            sprite.find("rotated", "rotated").boolean() ? Affine{0, -1, 1, 0, 0, rect.width} : Affine{};

        if (!names_.insert(name).second) {
            return sprite.warning(concat("an earlier sprite is also named ", quote(name), ", so this one is ignored"));
        }
        reading_.builder.named_regions.push_back(
            {std::move(name), reading_.builder.add_region(texture, rect), upright});
    }

    static float extent(const Value& value) {
        const float pixels = value.real();
        if (pixels < 0) value.reject("0 or more");
        return std::max(pixels, 0.F);
    }

    detail::Reading& reading_;
    Parser& parser_;
    std::string folder_ = detail::parent_of(reading_.input.path());
    detail::FileFinder finder_{*reading_.options.files};
    detail::Textures textures_{reading_, {}};
    std::unordered_set<std::string> names_;
};

}  // namespace

void read_atlas(detail::Reading& reading, Parser& parser) { AtlasReader{reading, parser}.read(); }

}  // namespace kineo::animate
