#include "pack/mapped_file.hpp"

#include <string>
#include <system_error>

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace kineo::detail {
namespace {

#ifdef _WIN32

std::error_code map_into(MappedFile& mapped, const std::string& path) {
    const auto last_error = [] { return std::error_code{static_cast<int>(GetLastError()), std::system_category()}; };
    using Handle = std::unique_ptr<void, decltype(&CloseHandle)>;
    const auto length = static_cast<int>(path.size());
    std::wstring native(path.size(), L'\0');
    native.resize(MultiByteToWideChar(CP_UTF8, 0, path.data(), length, native.data(), length));
    void* opened = CreateFileW(native.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                               OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (opened == INVALID_HANDLE_VALUE) return last_error();
    const Handle file{opened, CloseHandle};
    LARGE_INTEGER size{};
    if (GetFileSizeEx(file.get(), &size) == 0) return last_error();
    if (size.QuadPart == 0) return {};
    const Handle mapping{CreateFileMappingW(file.get(), nullptr, PAGE_READONLY, 0, 0, nullptr), CloseHandle};
    const void* start = mapping ? MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, 0) : nullptr;
    if (start == nullptr) return last_error();
    mapped = {{static_cast<const std::byte*>(start), static_cast<std::size_t>(size.QuadPart)},
              {start, UnmapViewOfFile}};
    return {};
}

#else

std::error_code map_open_file(MappedFile& mapped, int file) {
    struct stat status{};
    if (fstat(file, &status) != 0) return {errno, std::generic_category()};
    if (S_ISDIR(status.st_mode)) return std::make_error_code(std::errc::is_a_directory);
    const auto size = static_cast<std::size_t>(status.st_size);
    if (size == 0) return {};
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (start == MAP_FAILED) return {errno, std::generic_category()};
    mapped = {{static_cast<const std::byte*>(start), size}, {start, [size](void* pages) { munmap(pages, size); }}};
    return {};
}

std::error_code map_into(MappedFile& mapped, const std::string& path) {
    const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);  // A pipe would otherwise block.
    if (file < 0) return {errno, std::generic_category()};
    const std::error_code error = map_open_file(mapped, file);
    close(file);
    return error;
}

#endif

}  // namespace

Result<MappedFile> map_file(std::string_view path) {
    MappedFile mapped;
    const std::error_code error = path.find('\0') == std::string_view::npos
                                      ? map_into(mapped, std::string{path})
                                      : std::make_error_code(std::errc::invalid_argument);
    if (!error) return mapped;
    return Diagnostic{.place = {std::string{path}},
                      .message = "the file cannot be read: " + error.default_error_condition().message(),
                      .cause = Cause::file_access};
}

}  // namespace kineo::detail
