#include "io/staged_files.hpp"

#include <fstream>
#include <random>
#include <utility>

#include "io/native_path.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

namespace fs = std::filesystem;

Diagnostic unwritable(std::string_view path, std::string_view reason) {
    return {Severity::error, {std::string{path}}, concat("cannot write the file: ", reason), Cause::file_access};
}

std::error_code write_whole(const fs::path& path, std::string_view bytes) {
    std::ofstream stream{path, std::ios::binary};
    if (!stream) return stream_error();
    if (!stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()))) return stream_error();
    stream.close();
    return stream ? std::error_code{} : stream_error();
}

}  // namespace

// A folder that holds a committed file is not empty, and so stays.
StagedFiles::~StagedFiles() {
    std::error_code ignored;
    for (; !leftovers_.empty(); leftovers_.pop_back()) fs::remove(leftovers_.back(), ignored);
}

Result<void> StagedFiles::add(std::string_view path, std::string_view bytes) {
    if (holds_null(path)) return unwritable(path, "its path holds a null character");
    File file{std::string{path}, native_path(path)};

    std::error_code error;
    const fs::file_status earlier = fs::status(file.target, error);
    if (fs::is_directory(earlier)) return unwritable(path, "it is a folder");
    if (!file.target.has_filename()) return unwritable(path, "its path has no file name");
    if (fs::exists(earlier)) {
        // A rename would replace a device, a pipe or a link itself.
        if (!fs::is_regular_file(earlier)) return unwritable(path, "it is not a regular file");
        file.target = fs::canonical(file.target, error);
    } else {
        error = make_folders(file.target.parent_path());
    }
    file.hidden = hidden_beside(file.target);
    if (!error) error = write_whole(file.hidden, bytes);
    if (error) return unwritable(path, error.message());

    // Some file systems keep no permissions, which is no reason to fail.
    if (fs::exists(earlier)) fs::permissions(file.hidden, earlier.permissions(), error);
    files_.push_back(std::move(file));
    return {};
}

Result<void> StagedFiles::commit() {
    for (std::size_t placed = 0; placed < files_.size(); ++placed) {
        File& file = files_[placed];
        // Nothing can fail after the last.
        std::error_code error = placed + 1 < files_.size() ? keep_earlier(file) : std::error_code{};
        if (!error) fs::rename(file.hidden, file.target, error);
        if (!error) continue;
        while (placed > 0) put_back(files_[--placed]);
        return unwritable(file.name, error.message());
    }
    return {};
}

fs::path StagedFiles::hidden_beside(const fs::path& target) {
    std::random_device random;
    return leftovers_.emplace_back(target.parent_path() / concat(".kineo-", random(), "-", random(), ".tmp"));
}

std::error_code StagedFiles::make_folders(const fs::path& folder) {
    std::error_code error;
    fs::path so_far;
    for (const fs::path& step : folder) {
        so_far /= step;
        if (fs::exists(so_far, error)) continue;
        if (fs::create_directory(so_far, error)) leftovers_.push_back(so_far);
        if (error) break;
    }
    return error;
}

std::error_code StagedFiles::keep_earlier(File& file) {
    std::error_code error;
    if (!fs::exists(file.target, error)) return error;
    file.earlier = hidden_beside(file.target);
    fs::create_hard_link(file.target, file.earlier, error);
    if (error) fs::copy_file(file.target, file.earlier, error);  // FAT has no links.
    return error;
}

void StagedFiles::put_back(const File& file) {
    std::error_code error;
    if (file.earlier.empty()) {
        fs::remove(file.target, error);
        return;
    }
    fs::rename(file.earlier, file.target, error);
    if (error) std::erase(leftovers_, file.earlier);  // It is the only copy now.
}

}  // namespace kineo::detail
