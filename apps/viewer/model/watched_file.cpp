#include "model/watched_file.hpp"

#include <utility>

#include "kineo/image/texture_image.hpp"
#include "kineo/model/asset_builder.hpp"
#include "source.hpp"

namespace kineo::viewer {
namespace {

/// An unreadable texture is an error only if it was readable before, which means that it is being saved or is corrupt.
Result<Pictures> decode_textures(const Document& document, const LoadOptions& options, const Pictures& before) {
    Pictures pictures;
    Diagnostics errors;
    for (const Texture& texture : cli::textures_of(document)) {
        const auto [entry, is_new] = pictures.emplace(texture.path, texture.pixels);
        if (!is_new || texture.pixels) continue;
        // A renderer treats the file's pixels for itself.
        const Texture as_stored{.path = texture.path, .embedded = texture.embedded};
        if (Result<Image> image = load_texture(as_stored, *options.files, options.limits)) {
            entry->second = std::make_shared<const Image>(*std::move(image));
        } else if (const auto old = before.find(texture.path); old != before.end() && old->second) {
            errors.add(image.diagnostics());
        }
    }
    return {std::move(pictures), std::move(errors)};
}

}  // namespace

WatchedFile::WatchedFile(std::string path, LoadOptions options, Log log)
    : path_{std::move(path)}, options_{std::move(options)}, log_{std::move(log)} {
    while (path_.size() > 1 && path_.ends_with('/')) path_.pop_back();
    load();
}

std::string WatchedFile::name() const { return path_.substr(path_.find_last_of("/\\") + 1); }

bool WatchedFile::refresh() {
    if (!watch_.changed()) return false;
    load();
    return true;
}

void WatchedFile::reload(LoadOptions options) {
    options_ = std::move(options);
    load();
}

void WatchedFile::load() {
    watch_ = FileWatch{*options_.files};
    LoadOptions watched = options_;
    watched.files = &watch_.files();
    std::string art_path;
    watched.edit = [&](const AssetBuilder& asset) { art_path = asset.place.file; };

    Result<Document> document = cli::load_named(path_, watched, log_);
    diagnostics_ = document.diagnostics();
    if (!document) return;
    if (loaded() && document->content.index() != document_.content.index()) {
        diagnostics_.error({path_}, "the file has become another kind (" + document->format + "); open it again");
        return;
    }
    Result<Pictures> pictures = decode_textures(*document, watched, pictures_);
    diagnostics_.add(pictures.diagnostics());
    if (!pictures) return;
    document_ = *std::move(document);
    art_path_ = art_path.empty() ? path_ : art_path;
    pictures_ = *std::move(pictures);
}

}  // namespace kineo::viewer
