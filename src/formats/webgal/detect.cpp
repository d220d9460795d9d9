#include <algorithm>

#include "formats/webgal/game_folder.hpp"
#include "formats/webgal/state.hpp"
#include "formats/webgal/statement.hpp"
#include "formats/webgal/webgal.hpp"
#include "parse/paths.hpp"
#include "parse/spelling.hpp"
#include "parse/strings.hpp"

// Detects WebGAL's files, none of which has a signature.
namespace kineo::detail::webgal {
namespace {

/// Other JSON has durations and positions too, so most of the keys must be keyframe keys, or typos for them.
bool are_keyframes(const std::vector<JsonValue>& items) {
    const std::vector<std::string_view> keys = keyframe_keys();
    std::ptrdiff_t score = 0;
    for (const JsonValue item : items) {
        if (item.kind() != JsonKind::object) --score;
        for (const JsonValue member : item.members()) {
            const std::optional<std::string_view> key = nearest(member.key(), keys);
            const bool lacks_axes = (key == "position" || key == "scale") && member.kind() != JsonKind::object;
            if (!lacks_axes) score += key ? 1 : -1;
        }
    }
    return items.empty() || score > 0;
}

bool is_broken_animation(Input& input) {
    const bool timed = input.opens_with('[') ? input.mentions_key("duration") : input.mentions_key("keyframes");
    return timed && std::ranges::any_of(fields(), [&](const Field& field) { return input.mentions_key(field.key); });
}

/// Prose has a blank after its colons, and seldom a semicolon at either end of a line.
bool is_like_a_statement(std::string_view line) {
    const std::size_t colon = line.find_first_of(": ");
    const bool has_command = colon < line.size() - 1 && line[colon] == ':' && line[colon + 1] != ' ';
    return has_command || line.starts_with(';') || line.ends_with(';');
}

bool is_animation(Input& input) {
    if (input.is_broken_json()) return is_broken_animation(input);
    const JsonValue root{input.json()};
    // In WebGAL's `animation` folder the overall shape is enough, so that a badly broken file still gets its errors.
    const bool among_animations = stem_of(parent_of(input.path())) == "animation";
    for (const JsonValue member : root.kind() == JsonKind::object ? root.members() : std::vector<JsonValue>{}) {
        if (member.kind() != JsonKind::array || !equals_ignore_case(member.key(), "keyframes")) continue;
        return among_animations || are_keyframes(member.items());
    }
    if (root.kind() != JsonKind::array) return false;
    const std::vector<JsonValue> items = root.items();
    if (items.empty() || (among_animations && items[0].kind() == JsonKind::object)) return true;
    const std::vector<std::string_view> typical_keys{"duration", "alpha", "ease"};
    const bool timed = std::ranges::any_of(items, [&](JsonValue item) {
        return std::ranges::any_of(item.members(),
                                   [&](JsonValue member) { return nearest(member.key(), typical_keys).has_value(); });
    });
    return timed && are_keyframes(items);
}

bool is_table(Input& input) {
    return input.has_extension(".json") && equals_ignore_case(stem_of(input.path()), stem_of(table_file));
}

/// A manual may quote a statement, and a script may be all dialogue, so two of three signs must be present.
bool is_script(Input& input) {
    if (!input.has_extension(".txt")) return false;
    bool has_stage_command = false;
    std::ptrdiff_t score = 0;
    for (Lines lines{input.text()}; const std::optional<std::string_view> whole = lines.next();) {
        const std::string_view line = trim(*whole);
        if (line.empty()) continue;
        score += is_like_a_statement(line) ? 1 : -1;
        has_stage_command = has_stage_command || std::ranges::count(stage_commands, line.substr(0, line.find(':'))) > 0;
    }
    const bool among_scenes = scene_folder_above(input.path()).has_value();
    return std::ranges::count(std::array{has_stage_command, score > 0, among_scenes}, true) >= 2;
}

/// Animations are converted by `upgrade_to_v2`, not from a flipbook.
constexpr std::array<Writer, 1> writers{
    {{.id = OutputFormat::webgal, .name = "webgal", .title = "a WebGAL animation"}}};

}  // namespace

constinit const Format animation_format{
    .kind = FormatKind::tween, .detect = is_animation, .read_document = read_animation, .writers = writers};
constinit const Format table_format{.kind = FormatKind::tween_table, .detect = is_table, .read_document = read_table};
constinit const Format script_format{.kind = FormatKind::scene, .detect = is_script, .read_document = read_script};

}  // namespace kineo::detail::webgal
