#include "kineo/io/files.hpp"

#include "io/file_errors.hpp"

namespace kineo {

Result<std::string> read_file(std::string_view path, const Files& files, const Limits& limits) {
    Result<std::string> bytes =
        detail::catch_out_of_memory(path, [&] { return detail::read_to_limit(path, files, limits); });
    if (bytes && bytes->size() > limits.file_bytes) return detail::file_too_long(path, limits);
    return bytes;
}

}  // namespace kineo
