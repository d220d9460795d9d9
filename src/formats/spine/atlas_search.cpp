#include <algorithm>
#include <array>
#include <vector>

#include "formats/spine/atlas.hpp"
#include "model/ascii.hpp"
#include "parse/file_finder.hpp"

namespace kineo::detail::spine {
namespace {

/// Unity imports a file as text or bytes only under the last two.
constexpr std::array<std::string_view, 3> atlas_endings{".atlas", ".atlas.txt", ".atlas.bytes"};

bool has_ending(std::string_view name, std::string_view ending) {
    return name.size() >= ending.size() && equals_ignore_case(name.substr(name.size() - ending.size()), ending);
}

std::string_view without_either(std::string_view name, std::string_view one, std::string_view other) {
    return has_ending(name, one) || has_ending(name, other) ? name.substr(0, name.rfind('.')) : name;
}

/// Tries `hero-pro`, `hero-pro-pma`, `hero` and `hero-pma`, each with every ending.
std::optional<std::string> atlas_named_like(std::string_view stem, const std::string& folder, const Files& files) {
    FileFinder finder{files};
    while (true) {
        for (const std::string_view suffix : {"", "-pma"}) {
            for (const std::string_view ending : atlas_endings) {
                if (auto path = finder.find(folder, concat(stem, suffix, ending))) return path;
            }
        }
        const std::size_t dash = stem.rfind('-');
        if (dash == std::string_view::npos) return std::nullopt;
        stem = stem.substr(0, dash);
    }
}

}  // namespace

std::string_view skeleton_stem(std::string_view path) {
    return without_either(without_either(name_of(path), ".txt", ".bytes"), ".json", ".skel");
}

std::optional<std::string> find_atlas(ReadContext& context) {
    if (!context.options.atlas.empty()) return context.options.atlas;

    const Files& files = *context.options.files;
    const std::string folder = parent_of(context.input.path());
    const std::string_view stem = skeleton_stem(context.input.path());
    if (std::optional<std::string> path = atlas_named_like(stem, folder, files)) return path;

    std::vector<std::string> names = files.list(folder);
    std::erase_if(names, [](const std::string& name) {
        return std::ranges::none_of(atlas_endings, [&](std::string_view ending) { return has_ending(name, ending); });
    });
    if (names.size() == 1) return join_paths(folder, names.front());

    context.diagnostics.error(
        {std::string{context.input.path()}},
        concat("its atlas ", quote(concat(stem, ".atlas")), " is not beside it",
               names.empty() ? "" : ", and there are several others", "; name one with the option atlas (--atlas)"),
        Cause::file_access);
    return std::nullopt;
}

}  // namespace kineo::detail::spine
