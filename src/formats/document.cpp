#include "formats/document.hpp"

#include <algorithm>
#include <array>

#include "formats/webgal/webgal.hpp"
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
    Kind{webgal::is_table, webgal::read_table, "a list of keyframe animations"},
    Kind{webgal::is_animation, webgal::read_animation, "a keyframe animation, which moves an asset"},
    Kind{webgal::is_script, webgal::read_script, "a scene script, which puts assets on a stage"},
};

const Kind* kind_of(Input& input) {
    const auto found = std::ranges::find_if(kinds, [&](const Kind& kind) { return kind.claims(input); });
    return found == kinds.end() ? nullptr : &*found;
}

Result<Document> as_document(const Result<Asset>& asset) {
    if (!asset) return asset.diagnostics();
    return {{std::string{asset->format()}, *asset}, asset.diagnostics()};
}

bool has_options_for_assets(const LoadOptions& options) {
    return !options.append.empty() || !options.symbols.empty() || !options.anchor_clip.empty() ||
           options.whole_timeline || options.hold_movie_clips;
}

}  // namespace

std::optional<std::string> detail::what_else_it_is(Input& input) {
    const Kind* kind = kind_of(input);
    if (kind == nullptr) return std::nullopt;
    return concat("this is ", kind->description, "; it has no clips of its own");
}

Result<Document> load_document(std::string_view path, const LoadOptions& options) {
    const Result<std::string> bytes = read_file(path, *options.files, options.limits);
    // Only an asset can be a folder, and `load` knows what to say of a file that is missing or too long.
    if (!bytes) return as_document(load(path, options));

    Input input{path, *bytes, options.limits};
    const Result<Asset> asset = detail::read_asset(input, options);
    const Kind* kind = !asset && asset.diagnostics()[0].cause == Cause::unknown_format ? kind_of(input) : nullptr;
    if (kind == nullptr) return as_document(asset);

    Result<Document> document = kind->read(input, options);
    if (!document || !has_options_for_assets(options)) return document;
    Diagnostics diagnostics = document.diagnostics();
    diagnostics.warning({std::string{path}},
                        "this is not an asset, so appended files and options for rigs are ignored");
    return {*std::move(document), std::move(diagnostics)};
}

}  // namespace kineo
