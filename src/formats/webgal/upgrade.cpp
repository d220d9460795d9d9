#include "formats/webgal/animation.hpp"
#include "formats/webgal/webgal.hpp"
#include "parse/json_builder.hpp"

namespace kineo::detail::webgal {
namespace {

/// Replaces each segment's `duration` with the `time` from the start.
JsonBuilder to_v2_keyframes(const JsonBuilder& segments, Dialect dialect) {
    JsonBuilder keyframes = JsonBuilder::array();
    double time = 0;
    for (const auto& [no_key, segment] : segments.children()) {
        JsonBuilder keyframe{{"time", 0}};
        for (const auto& [key, value] : segment.children()) {
            if (key == "duration") time += value.number();
            if (key != "duration" && key != "time") keyframe.add(key, value);
        }
        // A legacy animation holds its first segment from the start, where v2 would move to it from the base.
        if (dialect == Dialect::legacy && keyframes.children().empty() && time != 0) keyframes.push_back(keyframe);
        keyframe["time"] = time;
        keyframes.push_back(std::move(keyframe));
    }
    return keyframes;
}

}  // namespace

Result<std::string> upgrade_to_v2(std::string_view bytes, std::string_view path, const Limits& limits, bool with_mark) {
    const auto document = JsonDocument::parse(bytes, path, limits);
    const Result<Animation> animation = animation_of(document, limits);
    if (!animation) return animation.diagnostics();
    if (animation->dialect == Dialect::v2) return std::string{bytes};

    const JsonValue source{document};
    JsonBuilder root = JsonBuilder::copy_of(source);
    const bool is_bare_list = source.kind() == JsonKind::array;
    JsonBuilder keyframes = to_v2_keyframes(is_bare_list ? root : root["keyframes"], animation->dialect);
    if (is_bare_list) root = JsonBuilder{};
    root["version"] = 2;
    if (animation->dialect == Dialect::legacy) {
        root["relative"] = false;
        root["inherit"] = false;
    }
    root["keyframes"] = std::move(keyframes);
    Diagnostics losses;
    if (has_json_comments(bytes)) losses.warning({std::string{path}}, "comments are not kept");
    return {(with_mark ? root.with_mark() : root).to_text(), losses};
}

}  // namespace kineo::detail::webgal
