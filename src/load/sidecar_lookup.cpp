#include "load/sidecar_lookup.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "formats/sidecar/sidecar.hpp"
#include "io/file_errors.hpp"
#include "load/format_table.hpp"
#include "model/sort.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

/// Of the files that have a sidecar's name, it is for the one with the least.
using Preference = std::tuple<bool, Standing, bool>;

/// Null unless the file or folder holds an asset. A rig's sidecar is inside its folder, so that gives null too.
const Format* asset_format_at(const std::string& path, const LoadOptions& options) {
    const Files& files = *options.files;
    if (files.kind(path) == Files::Kind::folder)
        return main_file(path, files) == path ? detect_folder_format(path, options) : nullptr;
    const Result<std::string> bytes = read_file(path, files, options.limits);
    if (!bytes) return nullptr;
    Input input{path, *bytes, options.limits};
    const Format* format = detect_format(input);
    return format != nullptr && format->read_asset != nullptr ? format : nullptr;
}

}  // namespace

bool is_sidecar(std::string_view path) { return path.ends_with(sidecar::suffix); }

Result<std::optional<Sidecar>> sidecar_of(std::string_view art, const LoadOptions& options) {
    const std::string path = sidecar_path(art);
    const Files::Kind kind = options.files->kind(path);
    Diagnostics diagnostics;
    if (kind == Files::Kind::forbidden)
        diagnostics.warning({path}, concat("it ", forbidden_message), Cause::file_access);
    if (kind != Files::Kind::file) return {std::nullopt, std::move(diagnostics)};

    Result<Sidecar> found = load_sidecar(path, options);
    if (!found) return found.diagnostics();
    diagnostics = found.diagnostics();
    if (!found->file.empty() && found->file != name_of(art)) {
        const Result<std::string> named = art_of(*found, options);
        if (!named) return {std::nullopt, as_warnings(named.diagnostics())};
        if (*named != normal_path(art)) return std::optional<Sidecar>{};
        diagnostics.add(named.diagnostics());
    }
    return {*std::move(found), std::move(diagnostics)};
}

Result<std::string> art_of(const Sidecar& sidecar, const LoadOptions& options) {
    const Files& files = *options.files;
    if (!sidecar.file.empty()) {
        Result<std::string> named = sidecar::resolve(sidecar, "file", sidecar.file, options);
        if (named) *named = main_file(*named, files);
        return named;
    }

    // A sheet and its picture often share a name. The picture is meant only if it is to be cut.
    const bool wants_picture = sidecar.load.grid || sidecar.load.rect;
    const std::string folder = parent_of(sidecar.path);
    std::vector<std::string> names = files.list(folder);
    std::erase_if(names, [&](const std::string& name) { return sidecar_path(name) != name_of(sidecar.path); });
    sort_range(names);
    std::optional<std::pair<Preference, std::string>> best;
    for (const std::string& name : names) {
        std::string path = join_paths(folder, name);
        const Format* format = asset_format_at(path, options);
        if (format == nullptr) continue;
        // Even a still GIF is more likely a preview than the other pictures are.
        const Preference preference{wants_picture && format->standing != Standing::picture, format->standing,
                                    equals_ignore_case(extension_of(name), ".gif")};
        if (!best || preference < best->first) best = {preference, std::move(path)};
    }
    if (best) return std::move(best->second);
    return file_error(sidecar.path, R"(no art beside this sidecar has its name; rename it, or give the art's "file")",
                      Cause::file_access);
}

Diagnostics as_warnings(const Diagnostics& diagnostics) {
    Diagnostics warnings;
    for (const Diagnostic& each : diagnostics) warnings.warning(each.place, each.message, each.cause);
    return warnings;
}

}  // namespace kineo::detail
