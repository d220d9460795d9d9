// In place of src/image/image_file.cpp, in the build that reads only packs. A pack's sheets are PNG files.
#include "kineo/image/image_file.hpp"

#include "host.hpp"
#include "image/image_format.hpp"
#include "io/file_errors.hpp"

namespace kineo {

Result<Image> decode_image(std::string_view bytes, std::string_view name, const Limits& /*limits*/) {
    try {
        return web::decode_on_host(bytes);
    } catch (const detail::BadImage& error) {
        return detail::file_error(name, detail::concat("cannot decode the PNG: ", error.what()));
    }
}

Result<Image> load_image(std::string_view path, const Files& files, const Limits& limits) {
    const Result<std::string> bytes = read_file(path, files, limits);
    if (!bytes) return bytes.diagnostics();
    return decode_image(*bytes, path, limits);
}

}  // namespace kineo
