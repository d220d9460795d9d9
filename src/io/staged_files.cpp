#include "io/staged_files.hpp"

#include <fstream>
#include <limits>
#include <random>
#include <tuple>
#include <utility>
#include <vector>

#include "io/file_errors.hpp"
#include "io/native_path.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

namespace fs = std::filesystem;

Diagnostic write_error(std::string_view path, std::string_view reason) {
    return file_error(path, concat("cannot write the file: ", reason), Cause::file_access);
}

std::error_code write_whole(const fs::path& path, std::string_view bytes) {
    std::ofstream stream{path, std::ios::binary};
    if (!stream) return stream_error();
    if (!stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()))) return stream_error();
    stream.close();
    return stream ? std::error_code{} : stream_error();
}

bool holds(std::string_view path, std::string_view bytes) {
    const Result<std::string> old = disk().read(path, bytes.size() + 1);
    return old && *old == bytes;
}

/// Fails if `to` exists. The check and the creation are atomic.
std::error_code link_or_copy(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::create_hard_link(from, to, error);
    if (error) fs::copy_file(from, to, error);  // FAT has no links.
    return error;
}

/// False if the file that is there can stay as it is, and an error if it must.
Result<bool> should_replace(std::string_view path, std::string_view bytes, const fs::file_status& earlier,
                            const Protection& protection) {
    if (protection.unchanged && holds(path, bytes)) return false;
    const bool is_locked = protection.read_only && is_read_only(earlier);
    if (!is_locked && protection.unless_marked.empty()) return true;
    const Result<std::string> old = disk().read(path, std::numeric_limits<std::size_t>::max());
    if (!old) return old.diagnostics();
    if (*old == bytes) return false;
    if (is_locked) return write_error(path, "it is read-only; --force replaces it");
    if (has_mark(*old, protection.unless_marked)) return true;
    return write_error(path, "it exists, and is not an earlier output of kineo's; --force replaces it");
}

}  // namespace

// A folder that holds a committed file is not empty, and so stays.
StagedFiles::~StagedFiles() {
    for (; !leftovers_.empty(); leftovers_.pop_back()) std::ignore = remove_file(leftovers_.back());
}

Result<void> StagedFiles::add(std::string_view path, std::string_view bytes, const Protection& protection) {
    if (has_null_character(path)) return write_error(path, "its path holds a null character");
    File file{std::string{path}, native_path(path)};

    std::error_code error;
    const fs::file_status earlier = fs::status(file.target, error);
    if (fs::is_directory(earlier)) return write_error(path, "it is a folder");
    if (!file.target.has_filename()) return write_error(path, "its path has no file name");
    // A rename would replace a device, a pipe or a link itself.
    if (fs::is_other(earlier)) return write_error(path, "it is not a regular file");
    if (fs::exists(earlier)) {
        const Result<bool> replaces = should_replace(path, bytes, earlier, protection);
        if (!replaces) return replaces.diagnostics();
        if (!*replaces) return {};
        file.target = resolve_links(file.target, error);
    } else {
        file.must_be_new = !protection.unless_marked.empty();
        error = make_folders(file.target.parent_path());
    }
    file.hidden = hidden_beside(file.target);
    if (!error) error = write_whole(file.hidden, bytes);
    if (error) return write_error(path, error.message());

    // Some file systems keep no permissions, which is no reason to fail.
    if (fs::exists(earlier)) fs::permissions(file.hidden, earlier.permissions(), error);
    files_.push_back(std::move(file));
    return {};
}

Result<void> StagedFiles::commit() {
    for (std::size_t placed = 0; placed < files_.size(); ++placed) {
        File& file = files_[placed];
        std::error_code error;
        if (file.must_be_new) {
            error = link_or_copy(file.hidden, file.target);
        } else {
            if (placed + 1 < files_.size()) error = keep_earlier(file);  // Nothing can fail after the last.
            if (!error) error = replace_file(file.hidden, file.target);
        }
        if (!error) continue;
        while (placed > 0) put_back(files_[--placed]);
        return write_error(file.name, error.message());
    }
    return {};
}

fs::path StagedFiles::hidden_beside(const fs::path& target) {
    std::random_device random;
    return leftovers_.emplace_back(target.parent_path() / concat(".kineo-", random(), "-", random(), ".tmp"));
}

std::error_code StagedFiles::make_folders(const fs::path& folder) {
    std::error_code error;
    // From the end, because the first steps of `//server/share` are no folders.
    std::vector<fs::path> missing;
    for (fs::path above = folder; above.has_relative_path() && !fs::exists(above, error); above = above.parent_path()) {
        missing.push_back(above);
    }
    for (error.clear(); !missing.empty() && !error; missing.pop_back()) {
        if (fs::create_directory(missing.back(), error)) leftovers_.push_back(missing.back());
    }
    return error;
}

std::error_code StagedFiles::keep_earlier(File& file) {
    std::error_code error;
    if (!fs::exists(file.target, error)) return error;
    file.earlier = hidden_beside(file.target);
    return link_or_copy(file.target, file.earlier);
}

void StagedFiles::put_back(const File& file) {
    if (file.earlier.empty()) {
        std::ignore = remove_file(file.target);
    } else if (replace_file(file.earlier, file.target)) {
        std::erase(leftovers_, file.earlier);  // It is the only copy now.
    }
}

}  // namespace kineo::detail
