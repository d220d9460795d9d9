#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "io/refusals.hpp"
#include "kineo/load/document.hpp"
#include "parse/damage.hpp"
#include "parse/input.hpp"

// Loading for a caller who knows what kind of content a file has.
namespace kineo::detail {

using DocumentReader = Result<Document> (*)(Input& input, const LoadOptions& options);

/// A script would take the markers of a merge conflict for dialogue, so they are looked for first.
[[nodiscard]] inline Result<Document> read_document_with(DocumentReader read, Input& input,
                                                         const LoadOptions& options) {
    if (std::optional<Diagnostic> error = version_control_error(input)) return *std::move(error);
    return read(input, options);
}

template <class Content>
[[nodiscard]] Result<Content> content_of_bytes(DocumentReader read, std::string_view bytes, std::string_view path,
                                               const LoadOptions& options) {
    if (bytes.size() > options.limits.file_bytes) return too_long(path, options.limits);
    Input input{path, bytes, options.limits};
    Result<Document> document = within_memory(path, [&] { return read_document_with(read, input, options); });
    if (!document) return document.diagnostics();
    return {std::get<Content>(std::move(document->content)), document.diagnostics()};
}

template <class Content>
[[nodiscard]] Result<Content> content_of_file(DocumentReader read, std::string_view path, const LoadOptions& options) {
    const Result<std::string> bytes = read_file(path, *options.files, options.limits);
    if (!bytes) return bytes.diagnostics();
    return content_of_bytes<Content>(read, *bytes, path, options);
}

}  // namespace kineo::detail
