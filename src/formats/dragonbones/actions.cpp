#include "formats/dragonbones/armature_reader.hpp"
#include "formats/dragonbones/values.hpp"

namespace kineo::detail::dragonbones {
namespace {

ActionKind action_kind(JsonValue type, ActionKind fallback) {
    const bool is_word = type.kind() == JsonKind::string;
    const int kind = kind_in(type, {"play", "frame", "sound"}, -1);
    if (kind == 0) return ActionKind::play;
    if (kind == (is_word ? 1 : 10)) return ActionKind::event;
    return kind == (is_word ? 2 : 11) ? ActionKind::sound : fallback;
}

Action read_action(const Armature& armature, JsonValue from, Action action) {
    const JsonValue played = from["gotoAndPlay"];
    action.kind = played ? ActionKind::play : action_kind(from["type"], action.kind);
    action.name = name_in(played ? played : from["name"]);
    if (const JsonValue bone = from["bone"]) action.bone = armature.bone_names.find(name_in(bone));
    if (const JsonValue slot = from["slot"]) action.slot = armature.slot_names.find(name_in(slot));
    for (const std::string_view key : {"ints", "floats", "strings"}) {
        const JsonValue list = from[key];
        if (list.kind() == JsonKind::array) action.data += concat(",\"", key, "\":", list.compact());
    }
    return action;
}

}  // namespace

std::vector<Action> read_actions(const Armature& armature, JsonValue value, const Action& defaults) {
    std::vector<Action> actions;
    if (value.kind() == JsonKind::string && !value.string().empty()) {
        actions.emplace_back(defaults).name = value.string();
    }
    for (const JsonValue item : value.quiet().items()) {
        if (item.kind() == JsonKind::object) actions.push_back(read_action(armature, item, defaults));
    }
    return actions;
}

std::optional<std::string> last_play(const Armature& armature, JsonValue actions) {
    std::optional<std::string> clip;
    for (const Action& action : read_actions(armature, actions)) {
        if (action.kind == ActionKind::play) clip = action.name;
    }
    return clip;
}

}  // namespace kineo::detail::dragonbones
