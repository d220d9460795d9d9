#include "formats/spine/spine.hpp"

#include <array>

#include "formats/spine/atlas.hpp"
#include "formats/spine/binary_reader.hpp"
#include "formats/spine/json_reader.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::spine {
namespace {

/// Whether the name has this extension, perhaps followed by the one that Unity needs.
bool is_named(const Input& input, std::string_view extension) {
    const bool is_for_unity = input.has_extension(".bytes") || input.has_extension(".txt");
    return !input.is_folder() &&
           equals_ignore_case(extension_of(is_for_unity ? stem_of(input.path()) : input.path()), extension);
}

bool has_header(std::string_view json) {
    static constexpr std::array<std::string_view, 1> header{"skeleton"};
    return fast_json::has_top_level_key(json, header) && json.find("\"spine\"") != std::string_view::npos;
}

bool detect(Input& input) {
    return has_binary_header(input.bytes()) || (input.opens_with('{') && has_header(input.text().substr(0, 512)));
}

bool detect_by_search(Input& input) {
    static constexpr std::array<std::string_view, 1> bones{"bones"};
    static constexpr std::array<std::string_view, 3> others{"skeleton", "slots", "skins"};
    if (is_named(input, ".skel")) return true;
    return input.opens_with('{') && fast_json::has_top_level_key(input.text(), bones) &&
           fast_json::has_top_level_key(input.text(), others);
}

void read(ReadContext& context) {
    AssetBuilder& builder = context.builder;
    builder.name = repair_utf8(skeleton_stem(context.input.path()));
    context.used_options.atlas = true;
    const bool is_json = !has_binary_header(context.input.bytes()) && context.input.opens_with('{');
    builder.format = is_json ? "Spine JSON" : "Spine binary";
    is_json ? read_json(context) : read_binary(context);
    if (!context.diagnostics.has_errors()) return;
    // Building half a skeleton would only repeat the errors.
    builder.skeleton.reset();
    builder.clips.clear();
}

}  // namespace

constinit const Format format{.detect = detect, .read_asset = read};
constinit const Format format_by_search{.detect = detect_by_search, .read_asset = read};

}  // namespace kineo::detail::spine
