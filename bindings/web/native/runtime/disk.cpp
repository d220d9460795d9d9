// In place of src/io/disk.cpp. The disk is the files of the load that is in progress.
#include <algorithm>
#include <ranges>

#include "host.hpp"
#include "io/file_errors.hpp"

namespace kineo {
namespace {

class HostFiles final : public Files {
public:
    [[nodiscard]] Kind kind(std::string_view path) const override {
        static_assert(KINEO_FILE_FOLDER == static_cast<int>(Kind::folder));
        return static_cast<Kind>(host_kind(path.data(), path.size()));
    }

    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override {
        const std::string joined = web::take_bytes(host_list(folder.data(), folder.size()));
        std::vector<std::string> names;
        for (const auto name : std::views::split(joined, '/')) names.emplace_back(name.begin(), name.end());
        return names;
    }

    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override {
        const std::int32_t length = host_read(path.data(), path.size());
        if (length < 0) return detail::read_error(path, "there is no such file");
        return web::take_bytes(std::min<std::size_t>(length, max_bytes));
    }
};

}  // namespace

const Files& disk() {
    static const HostFiles files;
    return files;
}

Result<void> write_file(std::string_view /*path*/, std::string_view bytes, Replace /*replace*/) {
    host_write(bytes.data(), bytes.size());
    return {};
}

}  // namespace kineo
