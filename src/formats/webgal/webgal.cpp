#include "formats/webgal/webgal.hpp"

#include "formats/common/read_document.hpp"
#include "formats/webgal/state.hpp"

// The public loaders for tweens and states.
namespace kineo {

using detail::content_of_bytes;
using detail::content_of_file;

Result<Tween> load_tween(std::string_view path, const LoadOptions& options) {
    return content_of_file<Tween>(detail::webgal::read_animation, path, options);
}

Result<Tween> load_tween_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    return content_of_bytes<Tween>(detail::webgal::read_animation, bytes, path, options);
}

Result<TweenTable> load_tween_table(std::string_view path, const LoadOptions& options) {
    return content_of_file<TweenTable>(detail::webgal::read_table, path, options);
}

Result<Properties> parse_properties(std::string_view json, std::string_view name) {
    const Result<detail::webgal::Values> values =
        detail::webgal::read_state(detail::JsonDocument::parse(json, name, {}));
    if (!values) return values.diagnostics();
    return {detail::webgal::to_properties(*values), values.diagnostics()};
}

}  // namespace kineo
