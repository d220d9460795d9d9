#include "source.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "console.hpp"

namespace kineo::cli {

Asset Source::load() const { return require(load_asset(path, options, log)); }

Document Source::load_any() const { return require(load_named(path, options, log)); }

ClipId Source::choose_clip(const Asset& asset, const std::optional<std::string>& name) const {
    const ClipId clip = name ? asset.find(*name) : asset.find(ClipId{0});
    if (clip != ClipId::none) return clip;

    std::string known;
    for (const Clip& other : asset.clips())
        known += fmt::format("{}\"{}\"", known.empty() ? "" : ", ", printable(other.name));
    known = known.empty() ? "the file has no clips" : "the clips are " + known;
    if (name && std::ranges::find(asset.symbols(), *name) != asset.symbols().end()) {
        known += "; there is a symbol of that name, which --symbol makes a clip";
    }
    fail(path, name ? fmt::format("there is no clip \"{}\"; {}", printable(*name), known) : known);
}

std::vector<Texture> textures_of(const Document& document) {
    std::vector<Texture> textures;
    std::set<const Texture*> seen;  // Many actors share an asset.
    const auto add = [&](const Asset& asset) {
        if (seen.insert(asset.textures().data()).second)
            textures.insert(textures.end(), asset.textures().begin(), asset.textures().end());
    };
    if (const auto* asset = std::get_if<Asset>(&document.content)) add(*asset);
    if (const auto* scene = std::get_if<Scene>(&document.content)) {
        for (const Actor& actor : scene->actors) add(actor.asset);
    }
    return textures;
}

Result<Asset> load_asset(const std::string& path, const LoadOptions& options, const Log& log) {
    if (!log) return load(path, options);
    const Result<Document> document = load_document(path, options, log);
    const Asset* asset = document ? std::get_if<Asset>(&document->content) : nullptr;
    // If the file is not an asset, `load` gives the error message.
    return asset != nullptr ? Result<Asset>{*asset, document.diagnostics()} : load(path, options);
}

Result<Document> load_named(const std::string& path, const LoadOptions& options, const Log& log) {
    Result<Document> document = load_document(path, options, log);
    if (!has_cause(document.diagnostics(), Cause::unknown_format)) return document;
    if (const Result<Tween> tween = load_tween(path, options))
        return {{"WebGAL animation", *tween}, tween.diagnostics()};
    if (!path.ends_with(".txt")) return document;
    const Result<Scene> scene = load_scene(path, options);
    if (!scene) return scene.diagnostics();
    if (std::ranges::all_of(scene->actors, [](const Actor& actor) { return actor.role == Role::stage; }))
        return document;
    return {{"WebGAL scene script", *scene}, scene.diagnostics()};
}

bool is_whole_pack(const std::string& path, const LoadOptions& options) {
    return options.entry.empty() && is_pack(path, *options.files);
}

std::vector<Document> entries_of(const Pack& pack) {
    std::vector<Document> entries;
    for (const auto& [id, asset] : pack.assets)
        entries.push_back({std::string{asset.content.format()}, asset.content, id});
    for (const auto& [id, graph] : pack.graphs)
        entries.push_back({graph.content.definition().format, graph.content, id});
    for (const auto& [id, tween] : pack.tweens) entries.push_back({"Tween", tween.content, id});
    return entries;
}

Properties parse_state(std::string_view option, std::string_view json) {
    const Result<Properties> state = parse_properties(json, option);
    print(state.diagnostics());
    if (!state) throw Failure{Exit::bad_usage};
    return *state;
}

}  // namespace kineo::cli
