#include "formats/dragonbones/atlas.hpp"

#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "formats/common/texture_resolver.hpp"
#include "formats/dragonbones/values.hpp"

namespace kineo::detail::dragonbones {
namespace {

std::vector<std::string> find_page_files(std::string_view skeleton, const Files& files) {
    FileFinder finder{files};
    const std::string folder = parent_of(skeleton);
    const std::string_view name = project_name(skeleton);
    std::vector<std::string> pages;
    const auto add = [&](const std::string& stem) {
        const std::optional<std::string> path = finder.find(folder, stem + ".json");
        if (path) pages.push_back(*path);
        return path.has_value();
    };
    const auto add_series = [&](std::string_view infix, int number) {
        while (add(concat(name, infix, number))) ++number;
        return !pages.empty();
    };
    const bool found = add(concat(name, "_tex")) || add_series("_tex_", 0) || add_series("_texture_", 1) ||
                       add(concat(name, "_texture"));
    if (!found) add("texture");
    return pages;
}

PackedPicture packed_picture(JsonValue region, TextureId page) {
    const bool rotated = flag_of(region["rotated"], false);
    const Vec2 size{real_of(region[rotated ? "height" : "width"]), real_of(region[rotated ? "width" : "height"])};
    if (size.x < 0 || size.y < 0)
        region.error(concat("region ", quote(name_in(region["name"])), " has a negative size"));
    PackedPicture picture{
        page, {real_of(region["x"]), real_of(region["y"])}, {0, 0, size.x, size.y}, size, rotated ? 3 : 0};
    if (const Vec2 whole{real_of(region["frameWidth"]), real_of(region["frameHeight"])}; whole.x > 0 && whole.y > 0) {
        picture.whole_size = whole;
        picture.kept.x = -real_of(region["frameX"]);
        picture.kept.y = -real_of(region["frameY"]);
    }
    return picture;
}

}  // namespace

std::string_view project_name(std::string_view path) {
    std::string_view name = stem_of(path);
    if (name.ends_with(".dbbin")) name = stem_of(name);
    return name.ends_with("_ske") ? name.substr(0, name.rfind('_')) : name;
}

const AtlasRegion* Atlas::find(std::string_view name, JsonValue user) {
    if (!std::exchange(is_read_, true)) {
        const std::size_t errors = context_.diagnostics.count(Severity::error);
        read();
        is_sound_ = context_.diagnostics.count(Severity::error) == errors;
    }
    if (const auto entry = regions_.find(name); entry != regions_.end()) return &entry->second;
    if (is_sound_) {
        user.warning(concat("the atlas has no region ", quote(name), ", so nothing shows there"), Cause::left_out);
    }
    return nullptr;
}

void Atlas::read() {
    if (!context_.options.atlas.empty()) return read_page_file(context_.options.atlas);

    const std::vector<JsonValue> own_pages = objects_in(own_pages_);
    TextureResolver textures{context_, {.noun = "page"}};
    for (const JsonValue page : own_pages) read_page(page, page.required("imagePath").string(), textures);
    if (!own_pages.empty()) return;

    const std::string_view skeleton = context_.input.path();
    const std::vector<std::string> paths = find_page_files(skeleton, *context_.options.files);
    for (const std::string& path : paths) read_page_file(path);
    if (!paths.empty()) return;
    context_.diagnostics.error({std::string{skeleton}},
                               concat("its atlas ", quote(concat(project_name(skeleton), "_tex.json")),
                                      " is not beside it; name one with the option atlas (--atlas)"),
                               Cause::file_access);
}

void Atlas::read_page_file(const std::string& path) {
    const LoadOptions& options = context_.options;
    const Result<std::string> bytes = read_file(path, *options.files, options.limits);
    context_.diagnostics.add(bytes.diagnostics());
    if (!bytes) return;

    Input input{path, *bytes, options.limits};
    std::optional<Diagnostic> error = version_control_error(input);
    if (!error) error = input.json().error;
    if (error) return context_.diagnostics.add(*error);
    const JsonValue page = JsonValue{input.json(), &context_.diagnostics}.object();
    if (!page.required("SubTexture")) return;

    // `imagePath` is often the name that the picture had before someone renamed the files.
    TextureResolver textures{context_, {.noun = "page"}, path};
    PathResolver& paths = textures.paths();
    const std::string namesake = concat(stem_of(path), ".png");
    const bool has_namesake = paths.texture(namesake, {paths.own_folder()}).exists;
    read_page(page, has_namesake ? namesake : name_in(page["imagePath"], namesake), textures);
}

void Atlas::read_page(JsonValue page, std::string_view picture, TextureResolver& textures) {
    if (picture.empty()) return;
    const TextureId texture = textures.find(picture, [&] { return page.place(); });
    Size& size = context_.builder.textures[static_cast<std::uint32_t>(texture)].size;
    if (const Size stated{whole_of(page["width"]), whole_of(page["height"])}; !stated.empty() && !size.empty()) {
        size = stated;
    }
    const float scale = narrow(positive_of(page["scale"], 1));
    auto& extruded = context_.builder.textures[static_cast<std::uint32_t>(texture)].extruded;
    std::vector<Rect> rects = extruded ? *extruded : std::vector<Rect>{};
    for (const JsonValue region : objects_in(page["SubTexture"])) {
        const auto [entry, is_new] = regions_.try_emplace(name_in(region["name"]));
        if (!is_new) continue;
        const PackedPicture packed = packed_picture(region, texture);
        entry->second = {packed, context_.builder.add_region(texture, packed.on_page()), scale};
        rects.push_back(packed.on_page());
    }
    extruded = std::make_shared<const std::vector<Rect>>(std::move(rects));
}

}  // namespace kineo::detail::dragonbones
