#include "capi/call.hpp"
#include "capi/formats/loading.hpp"
#include "exports.hpp"
#include "host.hpp"
#include "kineo/convert/pack_files.hpp"

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_web_pack(const char* path, const kineo_load_options* options) {
    return guard([&] {
        const LoadRequest request{options};
        const Result<PackedFiles> packed =
            pack_files({std::string{text(path, "path")}}, "/art.kineo", {.load = request.options, .embed = true});
        if (packed) {
            const std::string& bytes = packed->output.files.back().bytes;
            host_write(bytes.data(), bytes.size());
        }
        return report(packed.diagnostics());
    });
}
