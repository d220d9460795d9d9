#pragma once

#include <algorithm>
#include <new>
#include <string>
#include <string_view>

#include "kineo/io/files.hpp"
#include "model/text.hpp"

// The ways in which any file can be refused, whatever its format.
namespace kineo::detail {

inline constexpr std::string_view is_forbidden = "is outside the folder that reading is confined to";

inline constexpr std::string_view lfs_pointer_found =
    "this is a Git LFS pointer, not the file itself; run git lfs pull";

[[nodiscard]] inline bool is_lfs_pointer(std::string_view bytes) {
    return bytes.starts_with("version https://git-lfs.github.com/spec/");
}

[[nodiscard]] inline Diagnostic unreadable(std::string_view path, std::string_view reason) {
    return {Severity::error, {std::string{path}}, concat("cannot read the file: ", reason), Cause::file_access};
}

/// The whole file, or one byte more than the limit, which shows that it is passed.
[[nodiscard]] inline Result<std::string> read_to_limit(std::string_view path, const Files& files,
                                                       const Limits& limits) {
    return files.read(path, std::max(limits.file_bytes, limits.file_bytes + 1));
}

[[nodiscard]] inline Diagnostic too_long(std::string_view path, const Limits& limits) {
    return {Severity::error,
            {std::string{path}},
            concat("the file is longer than the limit file_bytes=", limits.file_bytes),
            Cause::over_limit};
}

/// What `work` gives, which is a `Result`. A file that is within the limits may still need more than the machine has.
template <class Work>
[[nodiscard]] auto within_memory(std::string_view path, const Work& work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return Diagnostic{Severity::error, {std::string{path}}, "there is not enough memory", Cause::over_limit};
    }
}

}  // namespace kineo::detail
