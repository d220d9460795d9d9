#include "formats/spine/atlas.hpp"

#include <vector>

#include "formats/common/atlas_text.hpp"
#include "formats/common/texture_resolver.hpp"

namespace kineo::detail::spine {
namespace {

std::vector<TextureId> add_pages(std::span<const AtlasTextPage> pages, const std::string& path, ReadContext& context) {
    TextureResolver textures{context, {.noun = "page"}, path};
    std::vector<TextureId> ids;
    for (const AtlasTextPage& page : pages) {
        const std::size_t known = context.builder.textures.size();
        ids.push_back(textures.find(page.file, [&] { return Place{path, page.line}; }));
        if (context.builder.textures.size() == known) continue;
        Texture& texture = context.builder.textures.back();
        // The old dialect has no way to say.
        texture.premultiplied =
            page.premultiplied.value_or(page.is_old_dialect ? Premultiplied::detect : Premultiplied::no);
        if (!page.size.empty() && !texture.size.empty()) texture.size = page.size;
    }
    return ids;
}

}  // namespace

std::optional<Atlas> read_atlas(const std::string& path, ReadContext& context) {
    const LoadOptions& options = context.options;
    const Result<std::string> bytes = read_file(path, *options.files, options.limits);
    context.diagnostics.add(bytes.diagnostics());
    if (!bytes) return std::nullopt;

    Input input{path, *bytes, options.limits};
    const Result<AtlasText> text = parse_atlas(input, options.limits);
    context.diagnostics.add(text.diagnostics());
    if (!text) return std::nullopt;

    const std::vector<TextureId> pages = add_pages(text->pages, path, context);
    Atlas atlas{path};
    atlas.regions.reserve(text->regions.size());
    for (const AtlasTextRegion& region : text->regions)
        atlas.regions.emplace(region.name, region.on(pages[region.page]));
    return atlas;
}

}  // namespace kineo::detail::spine
