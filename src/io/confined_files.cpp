#include "kineo/io/confined_files.hpp"

#include <algorithm>

#include "io/file_errors.hpp"
#include "io/native_path.hpp"

namespace kineo {
namespace {

namespace fs = std::filesystem;

/// The canonical form of the part of the path that exists. Empty if that cannot be determined, as for a dangling link,
/// which `weakly_canonical` would treat as a plain name.
fs::path real_start(const fs::path& path) {
    std::error_code error;
    fs::path existing = path.has_root_path() ? path.root_path() : ".";
    const fs::path steps = path.relative_path();
    auto step = steps.begin();
    for (; step != steps.end(); existing /= *step++) {
        if (fs::symlink_status(existing / *step, error).type() == fs::file_type::not_found) break;
        if (error) return {};
    }
    const bool climbs_back = std::find(step, steps.end(), "..") != steps.end();
    return climbs_back ? fs::path{} : detail::resolve_links(existing, error);
}

}  // namespace

ConfinedFiles::ConfinedFiles(std::string_view folder) {
    if (disk().kind(folder) != Kind::folder) return;
    std::error_code ignored;
    folder_ = detail::to_utf8(detail::resolve_links(detail::native_path(folder.empty() ? "." : folder), ignored));
}

bool ConfinedFiles::holds(std::string_view path) const {
    if (folder_.empty() || detail::has_null_character(path)) return false;
#ifdef _WIN32
    // Even to look for such a file would connect to the machine that it names.
    if (path.find_first_not_of("/\\") >= 2 && !path.empty() && !folder_.starts_with("//")) return false;
#endif
    const fs::path folder = detail::native_path(folder_);
    const fs::path real = real_start(detail::native_path(path));
    return std::mismatch(folder.begin(), folder.end(), real.begin(), real.end()).first == folder.end();
}

Files::Kind ConfinedFiles::kind(std::string_view path) const {
    return holds(path) ? disk().kind(path) : Kind::forbidden;
}

std::vector<std::string> ConfinedFiles::list(std::string_view folder) const {
    if (!holds(folder)) return {};
    std::vector<std::string> names = disk().list(folder);
    std::erase_if(names, [&](const std::string& name) {
        std::error_code ignored;
        const fs::path path = detail::native_path(folder) / detail::native_path(name);
        return fs::is_symlink(path, ignored) && fs::is_directory(path, ignored);
    });
    return names;
}

std::optional<std::string> ConfinedFiles::list_error(std::string_view folder) const {
    return holds(folder) ? disk().list_error(folder) : std::nullopt;
}

Result<std::string> ConfinedFiles::read(std::string_view path, std::size_t max_bytes) const {
    if (!holds(path)) return detail::read_error(path, detail::concat("it ", detail::forbidden_message));
    return disk().read(path, max_bytes);
}

std::optional<std::uint64_t> ConfinedFiles::stamp(std::string_view path) const {
    return holds(path) ? disk().stamp(path) : std::nullopt;
}

}  // namespace kineo
