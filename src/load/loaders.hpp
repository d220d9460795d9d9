#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "formats/common/format.hpp"
#include "kineo/load/document.hpp"
#include "kineo/load/load.hpp"
#include "kineo/model/asset_builder.hpp"

// The steps of a load, and variants of the public loaders for use within the library.
namespace kineo::detail {

/// `load`, with what the asset's sidecar adds to a `Document`.
[[nodiscard]] Result<Document> load_asset(std::string_view path, const LoadOptions& options);
/// The same for an input that is within `Limits::file_bytes`. `format` is what `detect_format` gave for it.
[[nodiscard]] Result<Document> load_asset(Input& input, const Format* format, const LoadOptions& options);

/// The same for an asset of the pack at `path`. It is used in place unless the options change it.
[[nodiscard]] Result<Document> load_built(const Asset& asset, std::string_view path, const LoadOptions& options);

/// `document` is from `load_asset`.
[[nodiscard]] inline Result<Asset> asset_of(const Result<Document>& document) {
    return {document ? std::get<Asset>(document->content) : Asset{}, document.diagnostics()};
}

/// `load_document`, except that any other kind of file gives `Cause::unknown_format`.
[[nodiscard]] Result<Document> load_asset_or_graph(std::string_view path, const LoadOptions& options, const Log& log);

/// Whether a load failed because the file is of some other kind.
[[nodiscard]] inline bool is_unknown_format(const Diagnostics& diagnostics) {
    return diagnostics.has_errors() && diagnostics[0].cause == Cause::unknown_format;
}

/// Logs an attempt to load an asset, worded as in Olympe's manual. `columns` is empty, or has a count for each texture.
void log_load(const Log& log, std::string_view path, const Result<Asset>& asset, std::span<const int> columns);
/// The same for a graph.
void log_load(const Log& log, std::string_view path, const Graph& graph);

/// The result of reading one file of a load. See `ReadContext`.
struct LoadedFile {
    AssetBuilder builder{};
    std::vector<ClipDraft> symbol_clips{};
    bool is_rig = false;
    UsedOptions used_options{};
};

/// Merges the files of a load, at least one, into one builder: anchors the rigs, appends the later files to the first,
/// and adds the symbols last. Warns of unused options, unless there are errors already.
[[nodiscard]] AssetBuilder merge_files(std::vector<LoadedFile> files, const LoadOptions& options,
                                       Diagnostics& diagnostics);

}  // namespace kineo::detail
