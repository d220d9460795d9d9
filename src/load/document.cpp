#include "load/document.hpp"

#include <algorithm>
#include <array>

#include "formats/animate/animate.hpp"
#include "formats/bank/heading.hpp"
#include "formats/common/content.hpp"
#include "formats/graph/graph.hpp"
#include "formats/webgal/webgal.hpp"
#include "io/refusals.hpp"
#include "load/load_log.hpp"
#include "model/text.hpp"

namespace kineo {
namespace {

using detail::Input;

struct Kind {
    /// Whether the content is of this kind, sound or not. Reports nothing.
    bool (*claims)(Input& input);
    Result<Document> (*read)(Input& input, const LoadOptions& options);
    std::string_view description;
};

/// Asked in this order, once no format of assets has claimed the input.
constexpr std::array kinds{
    Kind{graph::claims, graph::read, "a state graph, which picks the clips of an asset"},
    Kind{webgal::is_table, webgal::read_table, "a list of keyframe animations"},
    Kind{webgal::is_animation, webgal::read_animation, "a keyframe animation, which moves an asset"},
    Kind{webgal::is_script, webgal::read_script, "a scene script, which puts assets on a stage"},
};

const Kind* kind_of(Input& input) {
    const auto found = std::ranges::find_if(kinds, [&](const Kind& kind) { return kind.claims(input); });
    return found == kinds.end() ? nullptr : &*found;
}

bool is_foreign(const Result<Asset>& asset) { return !asset && asset.diagnostics()[0].cause == Cause::unknown_format; }

Result<Document> as_document(std::string_view path, const Result<Asset>& asset, const bank::Heading& heading,
                             const Log& log) {
    if (!is_foreign(asset)) detail::log_load(log, path, asset, heading.columns);
    if (!asset) return asset.diagnostics();
    return {{std::string{asset->format()}, *asset, heading.id}, asset.diagnostics()};
}

bool has_options_for_assets(const LoadOptions& options) {
    return !options.append.empty() || !options.symbols.empty() || !options.anchor_clip.empty() ||
           options.whole_timeline || options.hold_movie_clips || !options.layers.empty() || options.grid ||
           !options.sprite_frames.empty();
}

enum class Wanted : std::uint8_t { anything, asset_or_graph };

Result<Document> load_one_of(Wanted wanted, std::string_view path, const LoadOptions& options, const Log& log) {
    const Result<std::string> bytes = detail::read_to_limit(path, *options.files, options.limits);
    // Only an asset can be a folder, and `load` knows what to say of a file that is missing or too long.
    if (!bytes) return as_document(path, load(path, options), {}, log);
    if (bytes->size() > options.limits.file_bytes) return as_document(path, load_bytes(*bytes, path, options), {}, log);

    Input input{path, *bytes, options.limits};
    const Result<Asset> asset = detail::read_asset(input, options);
    const Kind* kind = is_foreign(asset) ? kind_of(input) : nullptr;
    const bool is_graph = kind != nullptr && kind->read == graph::read;
    if (kind == nullptr || (wanted == Wanted::asset_or_graph && !is_graph)) {
        return as_document(path, asset, asset ? bank::heading_of(input, *asset) : bank::Heading{}, log);
    }

    Result<Document> document = detail::read_document_with(kind->read, input, options);
    if (is_graph) detail::log_load(log, path, document ? std::get<Graph>(document->content) : Graph{});
    if (!document || !has_options_for_assets(options)) return document;
    Diagnostics diagnostics = document.diagnostics();
    diagnostics.warning({std::string{path}},
                        "this is not an asset, so appended files and options for rigs are ignored");
    return {*std::move(document), std::move(diagnostics)};
}

}  // namespace

std::optional<std::string> detail::what_else_it_is(Input& input) {
    const Kind* kind = kind_of(input);
    if (kind == nullptr) return std::nullopt;
    return concat("this is ", kind->description, "; it has no clips of its own");
}

Result<Document> load_document(std::string_view path, const LoadOptions& options, const Log& log) {
    return detail::within_memory(path, [&] { return load_one_of(Wanted::anything, path, options, log); });
}

Result<Document> detail::load_asset_or_graph(std::string_view path, const LoadOptions& options, const Log& log) {
    return detail::within_memory(path, [&] { return load_one_of(Wanted::asset_or_graph, path, options, log); });
}

std::string detail::main_file(const std::string& path, const Files& files) {
    return files.kind(path) == Files::Kind::folder ? animate::main_file(path, files).value_or(path) : path;
}

}  // namespace kineo
