#include "kineo/io/memory_files.hpp"

#include "io/file_errors.hpp"
#include "io/path_index.hpp"

namespace kineo {

void MemoryFiles::add(std::string_view path, std::string bytes) {
    const std::uint64_t hash = std::hash<std::string>{}(bytes);
    files_[detail::index_key(path)] = {hash, std::move(bytes)};
}

bool MemoryFiles::remove(std::string_view path) { return files_.erase(detail::index_key(path)) > 0; }

Files::Kind MemoryFiles::kind(std::string_view path) const { return detail::kind_in(files_, path); }

std::vector<std::string> MemoryFiles::list(std::string_view folder) const { return detail::list_in(files_, folder); }

Result<std::string> MemoryFiles::read(std::string_view path, std::size_t max_bytes) const {
    const auto file = files_.find(detail::index_key(path));
    if (file == files_.end()) return detail::read_error(path, "there is no such file");
    return file->second.bytes.substr(0, max_bytes);
}

std::optional<std::uint64_t> MemoryFiles::stamp(std::string_view path) const {
    const auto file = files_.find(detail::index_key(path));
    return file == files_.end() ? std::nullopt : std::optional{file->second.hash};
}

}  // namespace kineo
