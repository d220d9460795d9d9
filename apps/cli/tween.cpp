#include <fmt/format.h>

#include <algorithm>

#include "commands.hpp"
#include "console.hpp"
#include "interruption.hpp"
#include "json.hpp"
#include "kineo/scene/scene_player.hpp"
#include "timeline.hpp"

namespace kineo::cli {
namespace {

/// An unrecognised file is read as a scene if `--target` is given and as a tween if not, so that its errors are
/// specific.
Document load_tween_or_scene(const Source& source, const TweenArguments& arguments) {
    Result<Document> document = load_named(source.path, source.options, source.log);
    if (!has_cause(document.diagnostics(), Cause::unknown_format)) return require(std::move(document));
    if (arguments.target) return {.content = require(load_scene(source.path, source.options))};
    return {.content = require(load_tween(source.path, source.options))};
}

void add_keyframes(Timeline& timeline, const Tween& tween, Flicks start, const Source& source) {
    timeline.key_values += tween.key_times().size() * std::max<std::size_t>(tween.properties().size(), 1);
    if (const std::size_t limit = source.options.limits.frames; timeline.key_values > limit)
        fail(source.path,
             fmt::format("the keyframes to plot, times their properties, pass the limit frames={}", limit));
    timeline.animated.insert(tween.properties().begin(), tween.properties().end());
    timeline.key_times.insert(start);
    for (const Flicks time : tween.key_times()) {
        if (start + time <= timeline.duration) timeline.key_times.insert(start + time);
    }
}

Timeline timeline_of(const Tween& tween, const Source& source, const TweenArguments& arguments) {
    if (arguments.target) fail_usage("--target is for a scene script, and this is a keyframe animation");
    Properties base = arguments.from.value_or(Properties{});
    for (std::uint32_t run = 1; run < arguments.repeat.value_or(1); ++run) base = tween.sample(base, tween.duration());
    Timeline timeline{source.path, tween.duration(), {}, {}, [=](Flicks time) { return tween.sample(base, time); }};
    if (arguments.plot) add_keyframes(timeline, tween, {}, source);
    return timeline;
}

std::string choose_target(const Scene& scene, const Source& source, const std::optional<std::string>& wanted) {
    std::set<std::string> targets;
    for (const Actor& actor : scene.actors) targets.insert(actor.target);
    if (wanted && targets.contains(*wanted)) return *wanted;

    std::string known;
    for (const std::string& target : targets)
        known += fmt::format("{}\"{}\"", known.empty() ? "" : ", ", printable(target));
    if (!wanted) fail_usage(fmt::format("a scene needs --target; this one has {}", known));
    fail(source.path, fmt::format("there is no target \"{}\"; the targets are {}", printable(*wanted), known));
}

Timeline timeline_of(const Scene& scene, const Source& source, const TweenArguments& arguments) {
    if (arguments.from || arguments.repeat) fail_usage("--from and --repeat do not apply to a scene script");
    const std::string target = choose_target(scene, source, arguments.target);
    const auto at = [player = ScenePlayer{scene}, target](Flicks time) mutable {
        player.seek(time);
        return player.properties(target).value_or(Properties{.alpha = 0});
    };
    Timeline timeline{fmt::format("{}: {}", source.path, target), scene.duration, {}, {}, at};
    if (!arguments.plot) return timeline;
    for (const Action& action : scene.actions) {
        if (scene.actors[action.actor].target == target) add_keyframes(timeline, action.tween, action.at, source);
    }

    // A tween back to the defaults writes every property, and a reset or an entrance changes some that no tween writes.
    std::set<Property> changing;
    const Properties first = timeline.at({});
    for (const Flicks time : timeline.key_times) {
        const Properties now = timeline.at(time);
        for (std::size_t i = 0; i < property_count; ++i) {
            if (now[Property(i)] != first[Property(i)]) changing.insert(Property(i));
        }
    }
    if (timeline.animated.size() == property_count) timeline.animated.clear();
    timeline.animated.merge(changing);
    return timeline;
}

Json describe(const Properties& properties) {
    Json json;
    for (std::size_t i = 0; i < property_count; ++i) {
        const std::string_view name = webgal_name(Property(i));
        const std::size_t dot = name.find('.');
        Json& field = json[std::string{name.substr(0, dot)}];
        (dot == std::string_view::npos ? field : field[std::string{name.substr(dot + 1)}]) =
            number(properties[Property(i)]);
    }
    return json;
}

}  // namespace

void tween(const Source& source, const TweenArguments& arguments) {
    if (arguments.times.empty() && !arguments.plot) fail_usage("tween needs --at or --plot");
    if (arguments.plot && !arguments.plot->ends_with(".svg")) {
        fail_usage(fmt::format("--plot {}: the name must end in .svg", *arguments.plot));
    }
    const Document document = load_tween_or_scene(source, arguments);
    Timeline timeline;
    if (const auto* tween = std::get_if<Tween>(&document.content)) {
        timeline = timeline_of(*tween, source, arguments);
    } else if (const auto* scene = std::get_if<Scene>(&document.content)) {
        timeline = timeline_of(*scene, source, arguments);
    } else {
        fail(source.path,
             fmt::format("this is not a keyframe animation or a scene script: its format is {}", document.format));
    }
    if (arguments.plot) {
        const std::string drawing = plot(timeline);
        const DeferredInterruption interruption;
        require(write_file(*arguments.plot, drawing, replace_mode(arguments.force)));
    }
    if (arguments.times.empty()) return;
    const auto state_at = [&](double time) { return describe(timeline.at(from_seconds(time))); };
    print({{"duration", to_seconds(timeline.duration)}, {"states", list_of(arguments.times, state_at)}});
}

}  // namespace kineo::cli
