#include <type_traits>

#include "formats/common/path_resolver.hpp"
#include "formats/sidecar/sidecar.hpp"
#include "model/text.hpp"

namespace kineo {

Result<std::string> detail::sidecar::resolve(const Sidecar& sidecar, std::string_view key, std::string_view written,
                                             const LoadOptions& options) {
    PathResolver paths{sidecar.path, options};
    ResolvedPath found = paths.file(written, paths.search_folders(/*root_first=*/false));
    const auto about_it = [&](std::string_view what) { return concat("the file ", quote(written), " ", what); };
    const Place place{sidecar.path, 0, concat("$.", key)};
    Diagnostics diagnostics;
    if (!found.exists) {
        diagnostics.error(place, about_it(found.blocked_reason.empty() ? "does not exist" : found.blocked_reason),
                          Cause::file_access);
    } else if (!found.warning.empty()) {
        diagnostics.warning(place, about_it(found.warning));
    }
    return {std::move(found.path), std::move(diagnostics)};
}

Result<LoadOptions> Sidecar::load_options(LoadOptions given) const {
    Diagnostics diagnostics;
    LoadOptions own = load;
    if (!given.append.empty()) {
        own.append.clear();
        own.append_prefixes.clear();
    }
    const auto resolve = [&](std::string_view key, std::string& written) {
        const Result<std::string> found = detail::sidecar::resolve(*this, key, written, given);
        diagnostics.add(found.diagnostics());
        if (found) written = *found;
    };
    for (std::size_t i = 0; i < own.append.size(); ++i) resolve(detail::concat("load.append[", i, "]"), own.append[i]);
    if (given.atlas.empty() && !own.atlas.empty()) resolve("load.atlas", own.atlas);

    const auto take_if_unset = [&]<class T>(std::string_view /*key*/, T LoadOptions::* member) {
        if (given.*member == T{}) given.*member = std::move(own.*member);
    };
    detail::sidecar::for_each_plain_option(take_if_unset);
    take_if_unset("clip_offsets", &LoadOptions::clip_offsets);
    take_if_unset("rect", &LoadOptions::rect);
    if (!given.grid) given.grid = own.grid;
    if (given.grid && given.grid->clips.empty()) {
        for (const ClipEntry& clip : clips) {
            if (!clip.cells.empty()) given.grid->clips.push_back({clip.name, clip.cells, clip.fps});
        }
    }
    given.sidecar = false;
    return {std::move(given), std::move(diagnostics)};
}

}  // namespace kineo
