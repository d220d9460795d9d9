#include "library/library_watch.hpp"

#include <algorithm>

#include "kineo/image/image_file.hpp"

namespace kineo::detail {
namespace {

std::size_t hash_of(const Result<std::string>& bytes) { return bytes ? std::hash<std::string>{}(*bytes) : 0; }

std::vector<std::string> sorted(std::vector<std::string> names) {
    std::ranges::sort(names);
    return names;
}

}  // namespace

FileSighting::FileSighting(std::optional<std::uint64_t> stamp, const Result<std::string>& bytes)
    // A file that was locked becomes readable without its stamp changing.
    : stamp_{bytes ? stamp : std::nullopt}, hash_{hash_of(bytes)} {}

FileSighting FileSighting::of(const Files& files, std::string_view path, std::size_t max_bytes) {
    if (const std::optional<std::uint64_t> stamp = files.stamp(path)) return FileSighting{*stamp};
    return {std::nullopt, files.read(path, max_bytes)};
}

bool FileSighting::refresh(const Files& files, std::string_view path, std::size_t max_bytes) {
    const std::optional<std::uint64_t> stamp = files.stamp(path);
    if (stamp && stamp == stamp_) return false;
    const FileSighting before = std::exchange(*this, {stamp, files.read(path, max_bytes)});
    return hash_ != before.hash_;
}

bool Footprint::is_stale(const Files& files) {
    for (auto& [question, sighting] : reads) {
        if (sighting.refresh(files, question.first, question.second)) return true;
    }
    return std::ranges::any_of(kinds, [&](const auto& was) { return files.kind(was.first) != was.second; }) ||
           std::ranges::any_of(listings, [&](const auto& was) { return sorted(files.list(was.first)) != was.second; });
}

Files::Kind RecordingFiles::kind(std::string_view path) const {
    const Kind answer = files_.kind(path);
    footprint_.kinds.emplace(path, answer);
    return answer;
}

std::vector<std::string> RecordingFiles::list(std::string_view folder) const {
    std::vector<std::string> names = sorted(files_.list(folder));
    footprint_.listings.emplace(folder, names);
    return names;
}

Result<std::string> RecordingFiles::read(std::string_view path, std::size_t max_bytes) const {
    const std::optional<std::uint64_t> stamp_before = files_.stamp(path);
    Result<std::string> bytes = files_.read(path, max_bytes);
    footprint_.reads.try_emplace({std::string{path}, max_bytes}, stamp_before, bytes);
    return bytes;
}

void TextureWatch::add(const Asset& asset, const LoadOptions& options) {
    for (const Texture& texture : asset.textures()) {
        const bool game_keeps_it = options.texture_size && options.texture_size(texture.path);
        if (texture.pixels || game_keeps_it) continue;
        auto watched = textures_.find(texture.path);
        if (watched == textures_.end()) {
            const auto sighting = FileSighting::of(*options.files, texture.path, options.limits.file_bytes);
            watched = textures_.emplace(texture.path, Watched{sighting}).first;
        }
        watched->second.users.insert(&texture);
    }
}

void TextureWatch::remove(const Asset& asset) {
    for (const Texture& texture : asset.textures()) {
        const auto watched = textures_.find(texture.path);
        if (watched == textures_.end()) continue;
        watched->second.users.extract(&texture);
        if (watched->second.users.empty()) textures_.erase(watched);
    }
}

std::vector<std::string> TextureWatch::refresh(const LoadOptions& options, Diagnostics& diagnostics) {
    std::vector<std::string> changed;
    for (auto& [path, watched] : textures_) {
        if (!watched.sighting.refresh(*options.files, path, options.limits.file_bytes)) continue;
        const Result<Image> picture = load_image(path, *options.files, options.limits);
        const std::string before = std::exchange(watched.failure, picture ? "" : to_string(picture.diagnostics()));
        if (picture) {
            changed.push_back(path);
        } else if (watched.failure != before) {
            diagnostics.add(picture.diagnostics());
        }
    }
    return changed;
}

const Texture* TextureWatch::find_broken(const Asset& asset) const {
    for (const Texture& texture : asset.textures()) {
        const auto watched = textures_.find(texture.path);
        if (watched != textures_.end() && !watched->second.failure.empty()) return &texture;
    }
    return nullptr;
}

}  // namespace kineo::detail
