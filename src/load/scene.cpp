#include "kineo/load/scene.hpp"

#include "formats/common/read_document.hpp"
#include "formats/webgal/webgal.hpp"
#include "kineo/load/load.hpp"

namespace kineo {

Result<Scene> load_scene(std::string_view path, const LoadOptions& options) {
    return detail::content_of_file<Scene>(detail::webgal::read_script, path, options, load);
}

Result<Scene> load_scene_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    return detail::content_of_bytes<Scene>(detail::webgal::read_script, bytes, path, options, load);
}

}  // namespace kineo
