#include "formats/bank/bank.hpp"

#include <algorithm>
#include <array>

// Tells a bank from other JSON, and one dialect from another.
namespace kineo::detail::bank {
namespace {

bool has_bank_type(JsonValue root) {
    const std::string_view type = root["type"].string();
    return type == "AnimationBank" || type == "animation_bank";
}

bool has_bank_clips(JsonValue clips) {
    return std::ranges::any_of(clips.kind() == JsonKind::object ? clips.members() : clips.items(), [](JsonValue clip) {
        return clip.has_any({"frameRange", "spritesheet", "spritesheetId", "spritesheetPath", "nextAnimation"});
    });
}

/// Many formats have `animations` or `frameWidth`, so two kinds of key must be present.
bool is_bank(JsonValue root) {
    const bool clips = root.has_any({"animations", "sequences"});
    const bool name = root.has_any({"bankId", "bankName"});
    const bool grid = root.has_any({"frameWidth", "frameHeight"});
    const bool sheets = root.has_any({"spritesheetPath", "spritesheets"}) || has_bank_clips(root["animations"]) ||
                        has_bank_clips(root["sequences"]);
    return has_bank_type(root) || std::ranges::count(std::array{clips, name, grid, sheets}, true) >= 2;
}

bool is_broken_bank(Input& input) {
    return input.mentions_any({"spritesheetPath", "spritesheetId", "bankId", "bankName", "frameRange"}) ||
           (input.mentions_any({"animations", "sequences"}) &&
            input.mentions_any({"frameWidth", "spritesheet", "spritesheets"}));
}

using Dialect = void (*)(JsonValue root, ReadContext& context);

Dialect dialect_of(JsonValue root) {
    const JsonKind animations = root["animations"].kind();
    if (root["sequences"].kind() == JsonKind::array) return read_v2;
    if (animations == JsonKind::object) return read_keyed;
    if (animations == JsonKind::array && root["spritesheets"].kind() == JsonKind::array) return read_v1;
    if (root["spritesheetPath"]) return read_shared_grid;

    // The file is damaged. Use the closest dialect, so that the errors name the keys that it should have.
    const bool marked_v2 = root["sequences"] || has_bank_type(root) || (root["bankId"] && root["spritesheets"]);
    if (marked_v2 && animations == JsonKind::absent) return read_v2;
    if (root["spritesheets"] || root["bankName"]) return read_v1;
    return root["bankId"] ? read_keyed : read_shared_grid;
}

bool detect(Input& input) { return input.is_broken_json() ? is_broken_bank(input) : is_bank(JsonValue{input.json()}); }

void read(ReadContext& context) {
    if (const JsonValue root = context.json_object()) dialect_of(root.quiet())(root, context);
}

}  // namespace

constinit const Format format{.detect = detect, .read_asset = read, .writers = writers, .info = read_info};

}  // namespace kineo::detail::bank
