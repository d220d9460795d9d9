#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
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
    enum class Kind : std::uint8_t {
        missing,
        file,
        folder,
        forbidden,  ///< Not to be read, whatever is there. No asset that loads has such a path for a texture.
    };

    virtual ~Files() = default;

    [[nodiscard]] virtual Kind kind(std::string_view path) const = 0;
    /// The names in a folder, in any order; none if it is not one. The empty path is the current folder.
    [[nodiscard]] virtual std::vector<std::string> list(std::string_view folder) const = 0;
    /// Why `list` cannot give the names in a folder that exists; nothing if it can.
    [[nodiscard]] virtual std::optional<std::string> list_error(std::string_view /*folder*/) const {
        return std::nullopt;
    }
    /// The file's bytes, or its first `max_bytes` if it is longer.
    [[nodiscard]] virtual Result<std::string> read(std::string_view path, std::size_t max_bytes) const = 0;
    /// A number that is cheap to get and changes whenever the file does; any constant will do for an archive that never
    /// changes. With none, a `Library` reads the file to tell.
    [[nodiscard]] virtual std::optional<std::uint64_t> stamp(std::string_view /*path*/) const { return std::nullopt; }
};

/// The machine's own file system. It has no state. Only regular files are files to it: never a pipe or a device.
/// Its listings leave out a link to a folder that the listed path is already in.
[[nodiscard]] const Files& disk();

/// The whole file, or an error if it is longer than `limits.file_bytes`.
[[nodiscard]] Result<std::string> read_file(std::string_view path, const Files& files = disk(),
                                            const Limits& limits = {});

/// Near the start or the end of each file that kineo generates, so that a later run knows what it may replace.
inline constexpr std::string_view kineo_mark = "Written by kineo";

/// Which existing file a write may replace. One that already holds the same bytes is never an error.
enum class Replace : std::uint8_t {
    marked,  ///< Only one that bears `kineo_mark` and is not read-only.
    any,
};

/// Writes beside `path`, then renames over it: a failure leaves what was there. Makes missing folders.
Result<void> write_file(std::string_view path, std::string_view bytes, Replace replace = Replace::any);

}  // namespace kineo
