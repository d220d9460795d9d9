#include "formats/achx/achx.hpp"
#include "kineo/formats/achx.hpp"

namespace kineo::achx {

// Goes through the text, so that it is validated like a file and diagnostics have the saved file's line numbers.
Result<Asset> to_asset(const Document& document, std::string_view path, const LoadOptions& options) {
    const Result<std::string> text = to_text(document, dialect_for(document, path), path);
    if (!text) return text.diagnostics();
    return kineo::load_bytes(*text, path, options);
}

}  // namespace kineo::achx
