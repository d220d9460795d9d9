#include <algorithm>
#include <chrono>
#include <fstream>

#include "io/file_errors.hpp"
#include "io/marks.hpp"
#include "io/native_path.hpp"
#include "io/staged_files.hpp"
#include "kineo/io/files.hpp"

namespace kineo {
namespace {

namespace fs = std::filesystem;

using detail::read_error;

fs::path folder_path(std::string_view path) { return detail::native_path(path.empty() ? "." : path); }

/// Whether `link` leads to `folder`, or to a folder on the path to it, which would make a search endless.
bool leads_back(const fs::path& link, const fs::path& folder) {
    std::error_code ignored;
    for (fs::path above = fs::absolute(folder, ignored).lexically_normal();; above = above.parent_path()) {
        if (fs::equivalent(link, above, ignored)) return true;
        if (!above.has_relative_path()) return false;
    }
}

class Disk final : public Files {
public:
    [[nodiscard]] Kind kind(std::string_view path) const override {
        if (detail::has_null_character(path)) return Kind::missing;
        std::error_code ignored;
        const fs::file_status status = fs::status(folder_path(path), ignored);
        if (fs::is_regular_file(status)) return Kind::file;
        return fs::is_directory(status) ? Kind::folder : Kind::missing;
    }

    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        std::vector<std::string> names;
        if (detail::has_null_character(folder)) return names;
        std::error_code error;
        for (fs::directory_iterator entry{folder_path(folder), error}, end; !error && entry != end;
             entry.increment(error)) {
            std::error_code ignored;
            const bool is_linked_folder = entry->is_symlink(ignored) && entry->is_directory(ignored);
            if (is_linked_folder && leads_back(entry->path(), folder_path(folder))) continue;
            names.push_back(detail::to_utf8(entry->path().filename()));
        }
        return names;
    }

    [[nodiscard]] std::optional<std::string> list_error(std::string_view folder) const override {
        // Opening `folder/.` needs permission to enter the folder as well as to read it.
        std::error_code error;
        const fs::directory_iterator first{folder_path(folder) / ".", error};
        return error ? std::optional{error.message()} : std::nullopt;
    }

    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override {
        if (detail::has_null_character(path)) return read_error(path, "its path holds a null character");
        const fs::path file = detail::native_path(path);

        std::error_code error;
        const fs::file_status status = fs::status(file, error);
        if (error) return read_error(path, error.message());
        if (fs::is_directory(status)) return read_error(path, "it is a folder");
        if (!fs::is_regular_file(status)) return read_error(path, "it is not a regular file");
        const std::uintmax_t size = fs::file_size(file, error);
        if (error) return read_error(path, error.message());

        std::ifstream stream{file, std::ios::binary};
        if (!stream) return read_error(path, detail::stream_error().message());
        const auto length = static_cast<std::size_t>(std::min<std::uintmax_t>(size, max_bytes));
        constexpr std::size_t slack = 64;  // With room to read past the end, simdjson needs no copy.
        std::string bytes(length + slack, '\0');
        stream.read(bytes.data(), static_cast<std::streamsize>(length));
        if (stream.bad()) return read_error(path, detail::stream_error().message());
        bytes.resize(static_cast<std::size_t>(stream.gcount()));
        return bytes;
    }

    [[nodiscard]] std::optional<std::uint64_t> stamp(std::string_view path) const override {
        // File times tick as slowly as every two seconds, so a file this new can change again and keep its time.
        constexpr std::chrono::seconds unsettled{3};
        if (detail::has_null_character(path)) return std::nullopt;
        const fs::path file = detail::native_path(path);
        std::error_code error;
        const fs::file_time_type written = fs::last_write_time(file, error);
        if (error || written > fs::file_time_type::clock::now() - unsettled) return std::nullopt;
        const std::uintmax_t size = fs::file_size(file, error);
        if (error) return std::nullopt;
        constexpr std::uint64_t scatter = 0x9E37'79B9'7F4A'7C15;
        return static_cast<std::uint64_t>(written.time_since_epoch().count()) + size * scatter;
    }
};

}  // namespace

const Files& disk() {
    static const Disk files;
    return files;
}

Result<void> write_file(std::string_view path, std::string_view bytes, Replace replace) {
    detail::StagedFiles staged;
    const Result<void> written = staged.add(path, bytes, detail::protection_of(replace));
    return written ? staged.commit() : written;
}

}  // namespace kineo
