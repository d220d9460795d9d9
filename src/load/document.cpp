#include "kineo/load/document.hpp"

#include "formats/common/read_document.hpp"
#include "formats/pack/pack.hpp"
#include "io/file_errors.hpp"
#include "load/format_table.hpp"
#include "load/loaders.hpp"
#include "load/sidecar_lookup.hpp"

namespace kineo {
namespace {

Result<Document> logged(std::string_view path, Result<Document> asset, const detail::AssetFileInfo& info,
                        const Log& log) {
    if (!detail::is_unknown_format(asset.diagnostics()))
        detail::log_load(log, path, detail::asset_of(asset), info.columns);
    if (asset) asset->id = info.id;
    return asset;
}

bool has_options_for_assets(const LoadOptions& options) {
    return !options.append.empty() || !options.symbols.empty() || !options.anchor_clip.empty() ||
           options.whole_timeline || options.hold_movie_clips || !options.layers.empty() || options.grid ||
           !options.sprite_frames.empty() || options.rect;
}

enum class Accept : std::uint8_t { anything, asset_or_graph };

Result<Document> load_entry(Accept wanted, detail::Input& input, const LoadOptions& options, const Log& log) {
    const Result<Pack> pack = detail::pack::open(input, options);
    Result<Document> entry = pack ? detail::pack::choose_entry(*pack, options.entry, input.path()) : pack.diagnostics();
    const bool is_wanted = entry && (std::holds_alternative<Graph>(entry->content) ||
                                     (wanted == Accept::anything && std::holds_alternative<Tween>(entry->content)));
    return is_wanted ? entry : logged(input.path(), detail::load_asset(input, &detail::pack::format, options), {}, log);
}

Result<Document> load_one_of(Accept wanted, std::string_view path, const LoadOptions& options, const Log& log) {
    const Result<std::string> bytes = detail::read_to_limit(path, *options.files, options.limits);
    // `load` handles folders, and words the errors for a file that is missing or too long.
    if (!bytes || bytes->size() > options.limits.file_bytes || detail::is_sidecar(path))
        return logged(path, detail::load_asset(path, options), {}, log);

    detail::Input input{path, *bytes, options.limits};
    const detail::Format* format = detail::detect_format(input);
    if (format == nullptr) return logged(path, detail::load_asset(input, format, options), {}, log);
    if (format->kind == detail::FormatKind::pack) return load_entry(wanted, input, options, log);
    const bool is_graph = format->kind == detail::FormatKind::graph;
    if (format->read_document == nullptr || (wanted == Accept::asset_or_graph && !is_graph)) {
        const Result<Document> asset = detail::load_asset(input, format, options);
        const bool has_info = asset && format->info != nullptr;
        return logged(path, asset,
                      has_info ? format->info(input, std::get<Asset>(asset->content)) : detail::AssetFileInfo{}, log);
    }

    Result<Document> document = detail::read_document(format->read_document, {input, options, load});
    if (is_graph) detail::log_load(log, path, document ? std::get<Graph>(document->content) : Graph{});
    if (!document || !has_options_for_assets(options)) return document;
    Diagnostics diagnostics = document.diagnostics();
    diagnostics.warning({std::string{path}},
                        "this is not an asset, so appended files and options for rigs are ignored");
    return {*std::move(document), std::move(diagnostics)};
}

}  // namespace

Result<Document> load_document(std::string_view path, const LoadOptions& options, const Log& log) {
    return detail::catch_out_of_memory(path, [&] { return load_one_of(Accept::anything, path, options, log); });
}

Result<Document> detail::load_asset_or_graph(std::string_view path, const LoadOptions& options, const Log& log) {
    return detail::catch_out_of_memory(path, [&] { return load_one_of(Accept::asset_or_graph, path, options, log); });
}

}  // namespace kineo
