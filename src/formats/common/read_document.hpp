#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "formats/common/format.hpp"
#include "io/file_errors.hpp"
#include "parse/input.hpp"

// Helpers for loaders that return one kind of content, such as `load_tween`.
namespace kineo::detail {

/// Checks for merge conflicts first, since a script reader would take their markers for dialogue.
[[nodiscard]] inline Result<Document> read_document(DocumentReader read, const DocumentContext& context) {
    if (std::optional<Diagnostic> error = version_control_error(context.input)) return *std::move(error);
    return read(context);
}

template <class Content>
[[nodiscard]] Result<Content> content_of_bytes(DocumentReader read, std::string_view bytes, std::string_view path,
                                               const LoadOptions& options, AssetLoader load_asset = nullptr) {
    if (bytes.size() > options.limits.file_bytes) return file_too_long(path, options.limits);
    Input input{path, bytes, options.limits};
    Result<Document> document =
        catch_out_of_memory(path, [&] { return read_document(read, {input, options, load_asset}); });
    if (!document) return document.diagnostics();
    return {std::get<Content>(std::move(document->content)), document.diagnostics()};
}

template <class Content>
[[nodiscard]] Result<Content> content_of_file(DocumentReader read, std::string_view path, const LoadOptions& options,
                                              AssetLoader load_asset = nullptr) {
    const Result<std::string> bytes = read_file(path, *options.files, options.limits);
    if (!bytes) return bytes.diagnostics();
    return content_of_bytes<Content>(read, *bytes, path, options, load_asset);
}

}  // namespace kineo::detail
