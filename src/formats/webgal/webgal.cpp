#include "formats/webgal/webgal.hpp"

#include "formats/webgal/state.hpp"
#include "io/refusals.hpp"

// The public ways in, for a caller who knows what kind of file it has.
namespace kineo {
namespace {

using Reader = Result<Document> (*)(detail::Input& input, const LoadOptions& options);

template <class Content>
Result<Content> from_bytes(Reader read, std::string_view bytes, std::string_view path, const LoadOptions& options) {
    if (bytes.size() > options.limits.file_bytes) return detail::too_long(path, options.limits);
    detail::Input input{path, bytes, options.limits};
    Result<Document> document = detail::within_memory(path, [&] { return read(input, options); });
    if (!document) return document.diagnostics();
    return {std::get<Content>(std::move(document->content)), document.diagnostics()};
}

template <class Content>
Result<Content> from_file(Reader read, std::string_view path, const LoadOptions& options) {
    const Result<std::string> bytes = read_file(path, *options.files, options.limits);
    if (!bytes) return bytes.diagnostics();
    return from_bytes<Content>(read, *bytes, path, options);
}

}  // namespace

Result<Tween> load_tween(std::string_view path, const LoadOptions& options) {
    return from_file<Tween>(webgal::read_animation, path, options);
}

Result<Tween> load_tween_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    return from_bytes<Tween>(webgal::read_animation, bytes, path, options);
}

Result<TweenTable> load_tween_table(std::string_view path, const LoadOptions& options) {
    return from_file<TweenTable>(webgal::read_table, path, options);
}

Result<Scene> load_scene(std::string_view path, const LoadOptions& options) {
    return from_file<Scene>(webgal::read_script, path, options);
}

Result<Scene> load_scene_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    return from_bytes<Scene>(webgal::read_script, bytes, path, options);
}

Result<Properties> parse_properties(std::string_view json, std::string_view name) {
    const Result<webgal::Values> values = webgal::read_state(detail::JsonDocument::parse(json, name, {}));
    if (!values) return values.diagnostics();
    return {webgal::over_defaults(*values), values.diagnostics()};
}

}  // namespace kineo
