#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"

// Paths are UTF-8, with `/` between folders.
namespace kineo {

/// Where kineo reads from. Implement it to load from your own archive; it may be called from several threads.
class Files {
public:
    /// What is at a path.
    enum class Kind : std::uint8_t {
        missing,
        file,
        folder,
        forbidden,  ///< Must not be read, whether or not it exists. A texture with such a path fails the load.
    };

    virtual ~Files() = default;

    /// What is at this path.
    [[nodiscard]] virtual Kind kind(std::string_view path) const = 0;
    /// The names in a folder, in any order; none if it is not one. The empty path is the current folder.
    [[nodiscard]] virtual std::vector<std::string> list(std::string_view folder) const = 0;
    /// Why `list` cannot give the names in a folder that exists; nothing if it can.
    [[nodiscard]] virtual std::optional<std::string> list_error(std::string_view /*folder*/) const {
        return std::nullopt;
    }
    /// The file's bytes, or its first `max_bytes` if it is longer.
    [[nodiscard]] virtual Result<std::string> read(std::string_view path, std::size_t max_bytes) const = 0;
    /// A cheap number that changes whenever the file does, such as its time; a constant suits an archive that never
    /// changes. Without one, a `Library` detects changes by reading the file.
    [[nodiscard]] virtual std::optional<std::uint64_t> stamp(std::string_view /*path*/) const { return std::nullopt; }
};

/// The real file system. It has no state. Pipes and devices count as missing. Listings omit links to the listed folder
/// and its parents.
[[nodiscard]] const Files& disk();

/// The whole file, or an error if it is longer than `limits.file_bytes`.
[[nodiscard]] Result<std::string> read_file(std::string_view path, const Files& files = disk(),
                                            const Limits& limits = {});

/// Text near the start or the end of each file that kineo generates. It tells a later run that the file may be
/// replaced.
inline constexpr std::string_view kineo_mark = "Written by kineo";

/// Which existing file a write may replace. One that already holds the same bytes is never an error.
enum class Replace : std::uint8_t {
    marked,  ///< Only one that contains `kineo_mark` and is not read-only.
    any,
};

/// Writes a temporary file beside `path` and renames it, so a failure keeps the existing file. Creates missing folders.
Result<void> write_file(std::string_view path, std::string_view bytes, Replace replace = Replace::any);
inline Result<void> write_file(std::string_view path, std::span<const std::byte> bytes) {
    return write_file(path, std::string_view{reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace kineo
