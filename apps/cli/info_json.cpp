#include "info_json.hpp"

#include <array>
#include <functional>
#include <optional>
#include <set>
#include <variant>

namespace kineo::cli {
namespace {

template <class T>
Json or_null(const std::optional<T>& value) {
    return value ? Json(*value) : Json{};
}

Json rect_json(const Rect& rect) { return numbers({rect.x, rect.y, rect.width, rect.height}); }

/// The names of the clip's events, shapes or points: sorted, and each once.
template <class Named>
Json distinct_names(const Asset& asset, const Clip& clip, std::span<const Named> (Asset::*things)(const Frame&) const) {
    std::set<std::string> names;
    for (const Frame& frame : asset.frames(clip)) {
        for (const Named& thing : (asset.*things)(frame)) names.insert(thing.name);
    }
    return names;
}

Json skeleton_json(const Skeleton& skeleton) {
    const auto name = [&](const auto& item) { return std::string{skeleton.name(item)}; };
    return {{"bones", list_of(skeleton.bones, name)},
            {"slots", list_of(skeleton.slots, name)},
            {"skins", list_of(skeleton.sets, name)},
            {"constraints", list_of(skeleton.constraints, name)}};
}

Json summary(const Asset& asset) {
    const auto texture_json = [](const Texture& texture) -> Json {
        const auto [width, height] = texture.size;
        return {{"path", texture.path}, {"size", texture.size.empty() ? Json{} : Json{width, height}}};
    };
    const auto clip_json = [&](const Clip& clip) -> Json {
        return {{"name", clip.name},
                {"frames", clip.frames.count},
                {"duration", to_seconds(clip.duration)},
                {"loop", clip.loop},
                {"speed", clip.speed},
                {"next", clip.next == ClipId::none ? Json{} : Json(asset.clip(clip.next).name)},
                {"box", rect_json(clip.box)},
                {"events", distinct_names(asset, clip, &Asset::events)},
                {"shapes", distinct_names(asset, clip, &Asset::shapes)},
                {"points", distinct_names(asset, clip, &Asset::points)}};
    };
    const std::optional<RigAnchor>& anchor = asset.anchor();
    const Skeleton skeleton = asset.skeleton() != nullptr ? *asset.skeleton() : Skeleton{};
    return {{"kind", "asset"},
            {"name", asset.name()},
            {"textures", list_of(asset.textures(), texture_json)},
            {"clips", list_of(asset.clips(), clip_json)},
            {"symbols", list_of(asset.symbols(), std::identity{})},
            {"armatures", list_of(skeleton.armatures, [&](NameRef name) { return skeleton.name(name); })},
            {"anchor", anchor ? Json{{"clip", anchor->clip}, {"box", rect_json(anchor->box)}} : Json{}},
            {"skeleton", asset.skeleton() != nullptr ? skeleton_json(*asset.skeleton()) : Json{}}};
}

Json tween_json(const Tween& tween) {
    return {{"keyframes", tween.key_times().size()},
            {"duration", to_seconds(tween.duration())},
            {"properties", list_of(tween.properties(), [](Property property) { return webgal_name(property); })}};
}

Json joined(Json first, const Json& second) {
    first.update(second);
    return first;
}

Json summary(const Tween& tween) { return joined({{"kind", "tween"}}, tween_json(tween)); }

Json summary(const TweenTable& table) {
    const auto entry_json = [](const auto& entry) {
        const auto& [name, tween] = entry;
        return joined({{"name", name}}, tween_json(tween));
    };
    return {{"kind", "tween_table"}, {"tweens", list_of(table, entry_json)}};
}

Json summary(const Scene& scene) {
    Json actions = Json::array();
    for (const Action& action : scene.actions) {
        const Actor& actor = scene.actors[action.actor];
        if (actor.role == Role::stage && action.kind == ActionKind::enter) continue;
        constexpr std::array kinds{"enter", "set", "animate", "leave"};
        actions.push_back({{"time", to_seconds(action.at)},
                           {"duration", to_seconds(action.tween ? action.tween.duration() : Flicks{})},
                           {"line", action.line},
                           {"target", actor.target},
                           {"file", actor.file},
                           {"action", kinds.at(static_cast<std::size_t>(action.kind))}});
    }
    return {{"kind", "scene"}, {"duration", to_seconds(scene.duration)}, {"actions", actions}};
}

Json summary(const Graph& graph) {
    const auto parameter_json = [](const Parameter& parameter) -> Json {
        const auto as_json = [](const auto& value) { return Json(value); };
        return {{"name", parameter.name},
                {"type", to_string(parameter.type)},
                {"initial", std::visit(as_json, parameter.initial.value_or(false))},
                {"values", list_of(parameter.values, std::identity{})}};
    };
    const auto state_json = [](const GraphState& state) -> Json {
        return {
            {"name", state.name}, {"clip", state.clip_name()}, {"loop", or_null(state.loop)}, {"speed", state.speed}};
    };
    const auto transition_json = [](const Transition& transition) -> Json {
        return {{"from", or_null(transition.from)}, {"to", transition.to}, {"when", kineo::describe(transition)}};
    };
    const GraphBuilder& parts = graph.definition();
    return {{"kind", "graph"},
            {"name", parts.name},
            {"asset", parts.asset_path.empty() ? Json{} : Json(parts.asset_path)},
            {"default_state", graph.default_state()},
            {"parameters", list_of(parts.parameters, parameter_json)},
            {"states", list_of(parts.states, state_json)},
            {"transitions", list_of(parts.transitions, transition_json)}};
}

}  // namespace

Json info_json(const std::string& path, const Document& document) {
    return joined({{"file", path}, {"format", document.format}},
                  std::visit([](const auto& content) { return summary(content); }, document.content));
}

}  // namespace kineo::cli
