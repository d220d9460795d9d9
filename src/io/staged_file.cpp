#include "io/staged_file.hpp"

#include <fstream>
#include <random>
#include <utility>

#include "io/native_path.hpp"
#include "model/text.hpp"

namespace kineo::detail {

namespace fs = std::filesystem;

StagedFile::StagedFile(std::string_view path) : name_{path}, target_{native_path(path)} {}

StagedFile::StagedFile(StagedFile&& other) noexcept
    : name_{std::move(other.name_)},
      target_{std::move(other.target_)},
      leftovers_{std::exchange(other.leftovers_, {})} {}

StagedFile::~StagedFile() {
    std::error_code ignored;
    for (; !leftovers_.empty(); leftovers_.pop_back()) fs::remove(leftovers_.back(), ignored);
}

Result<StagedFile> StagedFile::write(std::string_view path, std::string_view bytes) {
    StagedFile file{path};
    if (holds_null(path)) return file.failure("its path holds a null character");

    std::error_code error;
    const fs::file_status earlier = fs::status(file.target_, error);
    if (fs::is_directory(earlier)) return file.failure("it is a folder");
    if (!file.target_.has_filename()) return file.failure("its path has no file name");
    if (fs::exists(earlier)) {
        // A rename would replace a device, a pipe or a link itself.
        if (!fs::is_regular_file(earlier)) return file.failure("it is not a regular file");
        file.target_ = fs::canonical(file.target_, error);
    } else {
        error = file.make_folders();
    }
    if (!error) error = file.write_hidden(bytes);
    if (error) return file.failure(error.message());

    // Some file systems keep no permissions, which is no reason to fail.
    if (fs::exists(earlier)) fs::permissions(file.leftovers_.back(), earlier.permissions(), error);
    return file;
}

Result<void> StagedFile::commit() {
    assert(!leftovers_.empty());
    std::error_code error;
    fs::rename(leftovers_.back(), target_, error);
    if (error) return failure(error.message());
    leftovers_.clear();
    return {};
}

std::error_code StagedFile::make_folders() {
    std::error_code error;
    fs::path folder;
    for (const fs::path& step : target_.parent_path()) {
        folder /= step;
        if (fs::exists(folder, error)) continue;
        if (fs::create_directory(folder, error)) leftovers_.push_back(folder);
        if (error) break;
    }
    return error;
}

std::error_code StagedFile::write_hidden(std::string_view bytes) {
    std::random_device random;
    leftovers_.push_back(target_.parent_path() / concat(".kineo-", random(), "-", random(), ".tmp"));

    std::ofstream stream{leftovers_.back(), std::ios::binary};
    if (!stream) return stream_error();
    if (!stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()))) return stream_error();
    stream.close();
    return stream ? std::error_code{} : stream_error();
}

Diagnostic StagedFile::failure(std::string_view reason) const {
    return {Severity::error, {name_}, concat("cannot write the file: ", reason), Cause::file_access};
}

}  // namespace kineo::detail
