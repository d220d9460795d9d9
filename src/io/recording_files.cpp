#include "io/recording_files.hpp"

#include <algorithm>
#include <functional>

#include "model/sort.hpp"

namespace kineo::detail {
namespace {

std::size_t hash_of(const Result<std::string>& bytes) { return bytes ? std::hash<std::string>{}(*bytes) : 0; }

std::vector<std::string> sorted(std::vector<std::string> names) {
    sort_range(names);
    return names;
}

}  // namespace

FileSnapshot::FileSnapshot(std::optional<std::uint64_t> stamp, const Result<std::string>& bytes)
    // A file that was locked becomes readable without its stamp changing.
    : stamp_{bytes ? stamp : std::nullopt}, hash_{hash_of(bytes)} {}

FileSnapshot FileSnapshot::of(const Files& files, std::string_view path, std::size_t max_bytes) {
    if (const std::optional<std::uint64_t> stamp = files.stamp(path)) return FileSnapshot{*stamp};
    return {std::nullopt, files.read(path, max_bytes)};
}

bool FileSnapshot::refresh(const Files& files, std::string_view path, std::size_t max_bytes) {
    const std::optional<std::uint64_t> stamp = files.stamp(path);
    if (stamp && stamp == stamp_) return false;
    const FileSnapshot before = std::exchange(*this, {stamp, files.read(path, max_bytes)});
    return hash_ != before.hash_;
}

bool FileAccessLog::is_stale(const Files& files) {
    for (auto& [request, snapshot] : reads) {
        if (snapshot.refresh(files, request.first, request.second)) return true;
    }
    return std::ranges::any_of(kinds, [&](const auto& was) { return files.kind(was.first) != was.second; }) ||
           std::ranges::any_of(listings, [&](const auto& was) { return sorted(files.list(was.first)) != was.second; });
}

Files::Kind RecordingFiles::kind(std::string_view path) const {
    const Kind answer = files_.kind(path);
    access_log_.kinds.emplace(path, answer);
    return answer;
}

std::vector<std::string> RecordingFiles::list(std::string_view folder) const {
    std::vector<std::string> names = sorted(files_.list(folder));
    access_log_.listings.emplace(folder, names);
    return names;
}

Result<std::string> RecordingFiles::read(std::string_view path, std::size_t max_bytes) const {
    const std::optional<std::uint64_t> stamp_before = files_.stamp(path);
    Result<std::string> bytes = files_.read(path, max_bytes);
    access_log_.reads.try_emplace({std::string{path}, max_bytes}, stamp_before, bytes);
    return bytes;
}

}  // namespace kineo::detail
