#include "convert/chain_paths.hpp"

#include <set>

#include "parse/path_resolver.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

bool have_same_bytes(std::string_view a, std::string_view b, const LoadOptions& options) {
    const Result<std::string> second = read_file(b, *options.files, options.limits);
    if (!second) return false;
    const Result<std::string> first = read_file(a, *options.files, options.limits);
    return first && *first == *second;
}

}  // namespace

std::vector<ChainTexture> chain_textures(const achx::Document& document, std::string_view input,
                                         std::string_view output, const Destination& destination,
                                         const LoadOptions& options) {
    std::set<std::string> spellings;
    for (const achx::Chain& chain : document.chains) {
        for (const achx::Frame& frame : chain.frames) {
            if (!trim(frame.texture).empty()) spellings.insert(frame.texture);
        }
    }

    const bool from_root = !document.file_relative_textures;
    PathResolver from{input, options};
    PathResolver to{output, options};
    std::vector<ChainTexture> textures;
    for (const std::string& written : spellings) {
        const std::string_view path = trim(written);
        const ResolvedPath before = from.file(path, from.usual_folders(from_root));
        const ResolvedPath after = to.file(path, to.usual_folders(from_root));

        // The game's content folder stays where it is, wherever the file goes; and so does an absolute path.
        bool can_stay = !before.exists && (from_root || is_absolute(path));
        if (absolute_path(before.path) == absolute_path(after.path)) {
            can_stay =
                can_stay || !before.exists || is_same_file(input, output) || destination.can_refer_to(after.path);
        } else if (before.exists && after.exists) {
            can_stay = destination.can_refer_to(after.path) && have_same_bytes(before.path, after.path, options);
        }
        textures.push_back({written, before.path, before.exists, before.refusal, after.path, can_stay});
    }
    return textures;
}

}  // namespace kineo::detail
