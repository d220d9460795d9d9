#include "formats/bank/bank.hpp"

#include <algorithm>
#include <array>

#include "formats/bank/dialects.hpp"

// Tells a bank from other JSON, and one dialect from another.
namespace kineo::bank {
namespace {

using detail::JsonKind;

bool says_it_is_a_bank(JsonValue root) {
    const std::string_view type = root["type"].string();
    return type == "AnimationBank" || type == "animation_bank";
}

bool has_bank_clips(JsonValue clips) {
    return std::ranges::any_of(clips.kind() == JsonKind::object ? clips.members() : clips.items(), [](JsonValue clip) {
        return clip.has_any({"frameRange", "spritesheet", "spritesheetId", "spritesheetPath", "nextAnimation"});
    });
}

/// Many formats have `animations`, or a `frameWidth`. It takes two kinds of sign to make a bank.
bool is_bank(JsonValue root) {
    const bool clips = root.has_any({"animations", "sequences"});
    const bool name = root.has_any({"bankId", "bankName"});
    const bool grid = root.has_any({"frameWidth", "frameHeight"});
    const bool sheets = root.has_any({"spritesheetPath", "spritesheets"}) || has_bank_clips(root["animations"]) ||
                        has_bank_clips(root["sequences"]);
    return says_it_is_a_bank(root) || std::ranges::count(std::array{clips, name, grid, sheets}, true) >= 2;
}

bool is_broken_bank(detail::Input& input) {
    return input.mentions_any({"spritesheetPath", "spritesheetId", "bankId", "bankName", "frameRange"}) ||
           (input.mentions_any({"animations", "sequences"}) &&
            input.mentions_any({"frameWidth", "spritesheet", "spritesheets"}));
}

using Dialect = void (*)(JsonValue root, detail::Reading& reading);

Dialect dialect_of(JsonValue root) {
    const JsonKind animations = root["animations"].kind();
    if (root["sequences"].kind() == JsonKind::array) return read_v2;
    if (animations == JsonKind::object) return read_keyed;
    if (animations == JsonKind::array && root["spritesheets"].kind() == JsonKind::array) return read_v1;
    if (root["spritesheetPath"]) return read_manual;

    // It is damaged. Read it as what it most resembles, so that the errors name keys that it should have.
    const bool marked_v2 = root["sequences"] || says_it_is_a_bank(root) || (root["bankId"] && root["spritesheets"]);
    if (marked_v2 && animations == JsonKind::absent) return read_v2;
    if (root["spritesheets"] || root["bankName"]) return read_v1;
    return root["bankId"] ? read_keyed : read_manual;
}

}  // namespace

bool claims(detail::Input& input) {
    return input.is_broken_json() ? is_broken_bank(input) : is_bank(JsonValue{input.json()});
}

void read(detail::Reading& reading) {
    if (const JsonValue root = reading.json_object()) dialect_of(root.quiet())(root, reading);
}

}  // namespace kineo::bank
