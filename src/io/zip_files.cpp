#include "kineo/io/zip_files.hpp"

#include <zip.h>

#include <map>
#include <mutex>
#include <utility>

#include "io/file_errors.hpp"
#include "io/path_index.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::quote;

/// Deflate can reach about 1,000, and entries that share their data any figure. Art and text stay far below this.
constexpr double max_zip_ratio = 100;

struct ZipError {
    ZipError() { zip_error_init(&error); }
    ZipError(const ZipError&) = delete;
    ZipError& operator=(const ZipError&) = delete;
    ~ZipError() { zip_error_fini(&error); }

    zip_error_t error{};
};

bool leaves_archive(std::string_view key) {
    return key.empty() || key.starts_with('/') || key == ".." || key.starts_with("../") ||
           key.substr(1).starts_with(':');
}

}  // namespace

struct ZipFiles::Archive {
    struct Entry {
        zip_uint64_t index = 0;
        zip_uint64_t size = 0;
        std::uint32_t crc = 0;
    };

    std::string name;
    Limits limits;
    std::string bytes;  ///< If the archive is in memory.
    std::unique_ptr<zip_t, decltype(&zip_discard)> zip{nullptr, zip_discard};
    std::map<std::string, Entry, std::less<>> entries;
    std::mutex reading;  ///< libzip allows one thread at a time on an archive.

    /// Owns `source`, which is null if `failure` says why.
    Diagnostics open(zip_source_t* source, ZipError& failure) {
        Diagnostics diagnostics;
        zip_stat_t whole{};
        if (source != nullptr) zip.reset(zip_open_from_source(source, ZIP_RDONLY, &failure.error));
        if (!zip) {
            zip_source_free(source);
            const bool is_unreadable = zip_error_system_type(&failure.error) == ZIP_ET_SYS ||
                                       zip_error_code_zip(&failure.error) == ZIP_ER_NOENT;
            diagnostics.error({name}, concat("cannot open the zip archive: ", zip_error_strerror(&failure.error)),
                              is_unreadable ? Cause::file_access : Cause::bad_data);
            return diagnostics;
        }
        zip_source_stat(source, &whole);

        double unpacked = 0;
        const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(zip.get(), 0));
        for (zip_uint64_t index = 0; index < count; ++index) unpacked += static_cast<double>(add(index, diagnostics));
        if (unpacked > static_cast<double>(limits.file_bytes) + max_zip_ratio * static_cast<double>(whole.size)) {
            diagnostics.error({name},
                              concat("it unpacks to more than ", max_zip_ratio,
                                     " times its size plus the limit file_bytes=", limits.file_bytes),
                              Cause::over_limit);
        }
        return diagnostics;
    }

    /// Returns the size of the entry; 0 if it is left out.
    zip_uint64_t add(zip_uint64_t index, Diagnostics& diagnostics) {
        zip_stat_t entry{};
        if (zip_stat_index(zip.get(), index, 0, &entry) != 0) {
            diagnostics.error({name}, concat("cannot read entry ", index, ": ", zip_strerror(zip.get())));
            return 0;
        }
        const std::string_view written = entry.name;
        if (written.ends_with('/') || written.ends_with('\\')) return 0;
        std::string key = detail::index_key(written);
        const bool leaves = leaves_archive(key);
        if (!leaves && entries.try_emplace(std::move(key), Entry{index, entry.size, entry.crc}).second)
            return entry.size;
        diagnostics.warning({name},
                            concat("the entry ", quote(written), " is left out: ",
                                   leaves ? "its name leads outside the archive" : "an earlier one has that name"),
                            Cause::left_out);
        return 0;
    }

    Result<std::string> unpack(std::string_view path, const Entry& entry, std::size_t length) {
        const auto failed = [&](std::string_view why) { return detail::read_error(path, concat(why, ", in ", name)); };
        std::string unpacked(length, '\0');
        const std::scoped_lock lock{reading};
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file{zip_fopen_index(zip.get(), entry.index, 0),
                                                                      zip_fclose};
        if (!file) return failed(zip_strerror(zip.get()));
        const zip_int64_t got = zip_fread(file.get(), unpacked.data(), length);
        // libzip compares the checksum only when a read reaches the end.
        char past_end = 0;
        const zip_int64_t more = got >= 0 && length == entry.size ? zip_fread(file.get(), &past_end, 1) : 0;
        if (got < 0 || more < 0) return failed(zip_file_strerror(file.get()));
        if (std::cmp_not_equal(got, length) || more > 0) return failed("its size is not the one stated");
        return unpacked;
    }
};

Result<ZipFiles> ZipFiles::open(std::string_view path, const Limits& limits) {
    if (disk().kind(path) != Kind::file) return detail::read_error(path, "there is no such file");
    auto archive = std::make_shared<Archive>();
    archive->name = path;
    archive->limits = limits;
    ZipError failure;
    Diagnostics diagnostics =
        archive->open(zip_source_file_create(archive->name.c_str(), 0, -1, &failure.error), failure);
    return {ZipFiles{std::move(archive)}, std::move(diagnostics)};
}

Result<ZipFiles> ZipFiles::open_bytes(std::string bytes, std::string_view name, const Limits& limits) {
    // libzip would take it for a new archive.
    if (bytes.empty()) return detail::file_error(name, "cannot open the zip archive: it is empty");
    auto archive = std::make_shared<Archive>();
    archive->name = name;
    archive->limits = limits;
    archive->bytes = std::move(bytes);
    ZipError failure;
    Diagnostics diagnostics = archive->open(
        zip_source_buffer_create(archive->bytes.data(), archive->bytes.size(), 0, &failure.error), failure);
    return {ZipFiles{std::move(archive)}, std::move(diagnostics)};
}

Files::Kind ZipFiles::kind(std::string_view path) const { return detail::kind_in(archive_->entries, path); }

std::vector<std::string> ZipFiles::list(std::string_view folder) const {
    return detail::list_in(archive_->entries, folder);
}

Result<std::string> ZipFiles::read(std::string_view path, std::size_t max_bytes) const {
    const auto entry = archive_->entries.find(detail::index_key(path));
    if (entry == archive_->entries.end())
        return detail::read_error(path, concat("there is no such file in ", archive_->name));
    const auto length = static_cast<std::size_t>(std::min<zip_uint64_t>(entry->second.size, max_bytes));
    if (length > archive_->limits.file_bytes) return detail::file_too_long(path, archive_->limits);
    return detail::catch_out_of_memory(path, [&] { return archive_->unpack(path, entry->second, length); });
}

std::optional<std::uint64_t> ZipFiles::stamp(std::string_view path) const {
    const auto entry = archive_->entries.find(detail::index_key(path));
    if (entry == archive_->entries.end()) return std::nullopt;
    return entry->second.size << 32 | entry->second.crc;
}

}  // namespace kineo
