#include "io/native_path.hpp"

#ifdef _WIN32
#include <windows.h>

#include <algorithm>
#include <memory>
#include <random>
#include <tuple>
#endif

namespace kineo::detail {

namespace fs = std::filesystem;

#ifdef _WIN32

namespace {

std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

/// Opens a file or a folder without keeping anyone else from it. Null on failure.
auto open_shared(const fs::path& path, DWORD access, DWORD flags) {
    HANDLE file = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                              OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return std::unique_ptr<void, decltype(&CloseHandle)>{file == INVALID_HANDLE_VALUE ? nullptr : file, CloseHandle};
}

}  // namespace

// The standard library's conversions throw on text that is not Unicode. These give U+FFFD.
fs::path native_path(std::string_view utf8) {
    const auto size = static_cast<int>(utf8.size());
    std::wstring wide(utf8.size(), L'\0');
    wide.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
    return wide;
}

std::string to_utf8(const fs::path& path) {
    const auto size = static_cast<int>(path.native().size());
    std::string text(3 * path.native().size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, path.c_str(), size, text.data(), 3 * size, nullptr, nullptr));
    std::ranges::replace(text, '\\', '/');
    return text;
}

// MinGW's `canonical` knows of neither links nor junctions.
fs::path resolve_links(const fs::path& path, std::error_code& error) {
    const auto file = open_shared(path, 0, 0);
    std::wstring name(file ? GetFinalPathNameByHandleW(file.get(), nullptr, 0, 0) : 0, L'\0');
    if (name.empty()) return fs::canonical(path, error);  // Some drivers of virtual disks cannot tell.
    name.resize(GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0));
    error.clear();
    if (name.starts_with(LR"(\\?\UNC\)")) return name.erase(2, 6);
    return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

std::error_code remove_file(const fs::path& path) {
    std::error_code error;
    if (fs::remove(path, error) || !error) return {};
    // Windows deletes no file that is read-only, and one that is mapped only in this way.
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0) return error;
    SetFileAttributesW(path.c_str(), FILE_ATTRIBUTE_NORMAL);
    if (open_shared(path, DELETE, FILE_FLAG_DELETE_ON_CLOSE)) return {};
    SetFileAttributesW(path.c_str(), attributes);
    return error;
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return {};
    std::error_code error = last_error();
    if (std::error_code ignored; fs::is_directory(to, ignored)) return std::make_error_code(std::errc::is_a_directory);

    // A file that is mapped or read-only cannot be replaced, but it can be renamed.
    const fs::path aside = to.parent_path() / (".kineo-" + std::to_string(std::random_device{}()) + ".old");
    if (MoveFileExW(to.c_str(), aside.c_str(), 0) == 0) return error;
    if (MoveFileExW(from.c_str(), to.c_str(), 0) == 0) {
        error = last_error();
        MoveFileExW(aside.c_str(), to.c_str(), 0);
        return error;
    }
    std::ignore = remove_file(aside);
    return {};
}

#else

fs::path native_path(std::string_view utf8) { return utf8; }

std::string to_utf8(const fs::path& path) { return path.generic_string(); }

fs::path resolve_links(const fs::path& path, std::error_code& error) { return fs::canonical(path, error); }

std::error_code remove_file(const fs::path& path) {
    std::error_code error;
    fs::remove(path, error);
    return error;
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
    std::error_code error;
    fs::rename(from, to, error);
    return error;
}

#endif

}  // namespace kineo::detail
