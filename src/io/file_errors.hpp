#pragma once

#include <algorithm>
#include <new>
#include <string>
#include <string_view>
#include <utility>

#include "kineo/io/files.hpp"
#include "model/text.hpp"

// Errors that any file can have, whatever its format.
namespace kineo::detail {

inline constexpr std::string_view forbidden_message = "is outside the folder that reading is confined to";

inline constexpr std::string_view lfs_pointer_message =
    "this is a Git LFS pointer, not the file itself; run git lfs pull";

[[nodiscard]] inline bool is_lfs_pointer(std::string_view bytes) {
    return bytes.starts_with("version https://git-lfs.github.com/spec/");
}

/// An error about a file as a whole.
[[nodiscard]] inline Diagnostic file_error(std::string_view path, std::string message, Cause cause = Cause::bad_data) {
    return {Severity::error, {std::string{path}}, std::move(message), cause};
}

[[nodiscard]] inline Diagnostic read_error(std::string_view path, std::string_view reason) {
    return file_error(path, concat("cannot read the file: ", reason), Cause::file_access);
}

/// Reads at most one byte more than `limits.file_bytes`, so that the caller can tell if the limit is exceeded.
[[nodiscard]] inline Result<std::string> read_to_limit(std::string_view path, const Files& files,
                                                       const Limits& limits) {
    return files.read(path, std::max(limits.file_bytes, limits.file_bytes + 1));
}

[[nodiscard]] inline Diagnostic file_too_long(std::string_view path, const Limits& limits) {
    return file_error(path, concat("the file is longer than the limit file_bytes=", limits.file_bytes),
                      Cause::over_limit);
}

/// Calls `work`, which returns a `Result`, and turns `std::bad_alloc` into an error. A file within the limits may still
/// need more memory than the machine has.
template <class Work>
[[nodiscard]] auto catch_out_of_memory(std::string_view path, const Work& work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return file_error(path, "there is not enough memory", Cause::over_limit);
    }
}

}  // namespace kineo::detail
