#include <algorithm>

#include "formats/webgal/arguments.hpp"
#include "formats/webgal/game_folder.hpp"
#include "formats/webgal/scene_builder.hpp"
#include "formats/webgal/webgal.hpp"
#include "kineo/model/skeleton.hpp"
#include "model/longest_time.hpp"
#include "model/text.hpp"
#include "parse/spelling.hpp"
#include "parse/strings.hpp"

// What each statement of a script means.
namespace kineo::detail::webgal {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view wait_command = "wait";

/// Chinese and Japanese keyboards type U+FF1A for a colon.
std::optional<std::string_view> command_before_wide_colon(std::string_view line) {
    const std::size_t colon = line.find("\xEF\xBC\x9A");
    const std::string_view word = trim(line.substr(0, colon));
    const bool is_command = word == wait_command || std::ranges::count(stage_commands, word) > 0;
    return colon != std::string_view::npos && is_command ? std::optional{word} : std::nullopt;
}

/// How `changeFigure` and `changeBg` differ.
struct Layer {
    std::string_view folder;
    Flicks fade_in;
    Flicks fade_out;
};
constexpr Layer figures{"figure", 300ms, 450ms};
constexpr Layer backgrounds{"background", 1500ms, 1500ms};

Actor figure_of(const Arguments& arguments) {
    Actor actor{.target = "fig-center", .role = Role::center};
    if (arguments.flag("left")) actor = {.target = "fig-left", .role = Role::left};
    if (arguments.flag("right")) actor = {.target = "fig-right", .role = Role::right};
    if (const std::optional<std::string_view> id = arguments.text("id")) actor.target = *id;
    actor.z_index = arguments.number("zIndex", 0);

    const std::string_view mode = arguments.text("blendMode").value_or("normal");
    constexpr std::array<std::string_view, 4> modes{"normal", "add", "multiply", "screen"};
    if (std::ranges::count(modes, mode) > 0) {
        actor.blend = parse_blend(mode).value_or(Blend::normal);
    } else {
        arguments.warning(
            concat("WebGAL has no blend mode ", quote(mode), ", so normal is used", did_you_mean(mode, modes)));
    }
    return actor;
}

ClipId choose_clip(const Asset& asset, const Arguments& arguments, bool with_hint) {
    const std::optional<std::string_view> motion = arguments.text("motion");
    if (!motion || !asset) return {};
    if (const ClipId clip = asset.find(*motion); clip != ClipId::none) return clip;
    std::vector<std::string_view> names;
    for (const Clip& clip : with_hint ? asset.clips() : std::span<const Clip>{}) names.emplace_back(clip.name);
    arguments.warning(
        concat("there is no clip ", quote(*motion), ", so the first plays", did_you_mean(*motion, names)));
    return {};
}

/// Other kinds of figure have skins that are not kineo's to check.
std::string choose_set(const Asset& asset, const Arguments& arguments, bool with_hint) {
    const std::optional<std::string_view> skin = arguments.text("skin");
    const Skeleton* skeleton = asset.skeleton();
    if (!skin || skeleton == nullptr) return {};
    if (skeleton->find_set(*skin) != AttachmentSetId::none) return std::string{*skin};
    std::vector<std::string_view> names;
    for (const AttachmentSet& set : skeleton->sets.first(with_hint ? skeleton->sets.size() : 0))
        names.push_back(skeleton->name(set));
    arguments.warning(
        concat("there is no skin ", quote(*skin), ", so the default is worn", did_you_mean(*skin, names)));
    return {};
}

/// A script tells WebGAL that a JSON file is a skeleton by this ending, which is no part of the file's name.
std::string_view without_type(std::string_view file) {
    constexpr std::string_view ending = "?type=spine";
    return file.substr(0, file.size() - (file.ends_with(ending) ? ending.size() : 0));
}

/// `reset` makes a legacy animation or a `setTransform` also return the properties that it omits to their defaults.
StartOptions read_start_options(const Arguments& arguments) {
    StartOptions start_options{.parallel = arguments.flag("parallel"), .keep = arguments.flag("keep")};
    const std::optional<std::string_view> from = arguments.text("transformFrom");
    if (from && from != "default" && from != "current") {
        arguments.warning(concat("-transformFrom is default or current, not ", quote(*from), "; using current"));
    }
    start_options.from_defaults = from ? from == "default" : arguments.flag("writeDefault");
    start_options.reset =
        start_options.from_defaults && !start_options.parallel && (from || !arguments.flag("ignoreDefault"));
    return start_options;
}

/// Every property: `values`, and the default for any that it lacks.
Values with_all_defaults(const Values& values) {
    constexpr Properties defaults;
    Values all;
    for (std::size_t i = 0; i < property_count; ++i) all.push_back({Property(i), defaults[Property(i)]});
    all.insert(all.end(), values.begin(), values.end());
    return all;
}

/// A tween from the base through the keyframes, whose values have been validated.
Tween make_tween(std::vector<Keyframe> keyframes, const Arguments& arguments) {
    const Result<Tween> tween = TweenBuilder{.keyframes = std::move(keyframes)}.build();
    if (!tween) arguments.error("-duration must be 30 days or less");
    return tween ? *tween : Tween{};
}

class ScriptReader {
public:
    explicit ScriptReader(const DocumentContext& context)
        : path_{context.input.path()},
          limits_{context.options.limits},
          game_{path_, context.options, context.load_asset, diagnostics_} {}

    Result<Document> read(std::string_view text) && {
        for (Lines lines{text}; const std::optional<std::string_view> line = lines.next();) {
            if (const std::optional<std::string_view> command = command_before_wide_colon(*line)) {
                diagnostics_.warning({path_, lines.number()},
                                     concat("the line is taken for dialogue: ", quote(*command),
                                            " needs a plain \":\", not a full-width one"));
                continue;
            }
            const Statement statement = Statement::parse(*line);
            if (statement.command.empty()) continue;
            const Arguments arguments{statement, {path_, lines.number()}, limits_, diagnostics_};
            scene_.set_line(lines.number());
            const std::optional<Flicks> time = run_command(statement.command, arguments);
            if (!time) continue;
            // Dialogue and comments may be in any encoding, since they are not used.
            if (statement.was_repaired) arguments.warning(std::string{invalid_utf8_message});
            arguments.report_typos();
            if (!arguments.flag("next")) scene_.wait(*time);
            if (game_.is_over_limit() || exceeds_a_limit(arguments)) break;
        }
        return {{"WebGAL scene script", std::move(scene_).finish()}, std::move(diagnostics_)};
    }

private:
    /// How long the statement takes; nothing if it is dialogue or some other command.
    std::optional<Flicks> run_command(std::string_view command, const Arguments& arguments) {
        const std::string_view content = arguments.content();
        if (command == wait_command) return arguments.milliseconds("wait", content, {});
        if (command == "changeFigure") return change_figure(arguments);
        if (command == "changeBg") {
            return change({.target = std::string{background_target}, .role = Role::background}, backgrounds, arguments);
        }
        if (command == "setAnimation") return play(game_.animation(content, arguments.place()), arguments);
        if (command == "setTempAnimation") return play(arguments.animation(content), arguments);
        if (command == "setTransform") return transform(arguments);
        // For "wait", suggest only on wrong letter case: too many speakers' names are one letter away from it.
        const std::string hint = equals_ignore_case(command, wait_command) ? did_you_mean(command, {&wait_command, 1})
                                                                           : did_you_mean(command, stage_commands);
        if (!hint.empty()) arguments.warning(concat(quote(command), " is taken for a speaker's name", hint));
        return std::nullopt;
    }

    Flicks change_figure(const Arguments& arguments) {
        Actor figure = figure_of(arguments);
        if (figure.target != stage_target && figure.target != background_target) {
            return change(std::move(figure), figures, arguments);
        }
        arguments.error(concat("a figure's -id cannot be ", quote(figure.target)));
        return {};
    }

    Flicks change(Actor actor, const Layer& layer, const Arguments& arguments) {
        const std::string target = actor.target;
        if (arguments.content().empty() || arguments.content() == "none") {
            return scene_.has(target) ? scene_.remove(target, named("exit", arguments)) : Flicks{};
        }
        if (scene_.has(target)) scene_.remove(target, std::nullopt);

        actor.file = arguments.content();
        actor.asset = game_.asset(layer.folder, without_type(actor.file), arguments.place());
        actor.clip = choose_clip(actor.asset, arguments, should_suggest_names(diagnostics_));
        actor.attachment_set = choose_set(actor.asset, arguments, should_suggest_names(diagnostics_));
        const Properties state =
            to_properties(arguments.state(arguments.text("transform").value_or("{}")).value_or(Values{}));
        const Values clear{{Property::alpha, 0}};
        const Keyframe shown{arguments.duration(layer.fade_in), {{Property::alpha, state.alpha}}, arguments.ease()};
        const Tween entrance = named("enter", arguments).value_or(make_tween({{Flicks{}, clear}, shown}, arguments));
        const Tween exit =
            named("exit", arguments).value_or(make_tween({{layer.fade_out, clear, ease_in_out}}, arguments));

        scene_.enter(std::move(actor), state, exit);
        scene_.animate(target, entrance, {});
        return entrance.duration();
    }

    /// The animation that an argument names.
    std::optional<Tween> named(std::string_view key, const Arguments& arguments) {
        const std::optional<std::string_view> name = arguments.text(key);
        const std::optional<Animation> animation = name ? game_.animation(*name, arguments.place()) : std::nullopt;
        return animation ? std::optional{animation->tween} : std::nullopt;
    }

    Flicks play(const std::optional<Animation>& animation, const Arguments& arguments) {
        StartOptions start_options = read_start_options(arguments);
        if (!animation) return {};
        start_options.reset = start_options.reset && animation->dialect == Dialect::legacy;
        return start(animation->tween, start_options, arguments);
    }

    /// `setTransform` always starts from the target's current state, and animates to the defaults instead of jumping.
    Flicks transform(const Arguments& arguments) {
        const StartOptions start_options = read_start_options(arguments);
        const std::optional<Values> values = arguments.state(arguments.content());
        if (!values) return {};
        const Keyframe end{arguments.duration(500ms), start_options.reset ? with_all_defaults(*values) : *values,
                           arguments.ease()};
        return start(make_tween({end}, arguments), {.parallel = start_options.parallel, .keep = start_options.keep},
                     arguments);
    }

    Flicks start(const Tween& tween, const StartOptions& start_options, const Arguments& arguments) {
        const std::optional<std::string_view> target = arguments.text("target");
        if (!target) {
            arguments.warning("the animation is skipped: it has no -target");
        } else if (!scene_.has(*target)) {
            arguments.warning(
                concat("the animation is skipped: ", quote(*target), " is not on the stage",
                       should_suggest_names(diagnostics_) ? did_you_mean(*target, scene_.targets()) : ""));
        } else if (start_options.parallel && scene_.running(*target) >= limits_.parallel_tweens) {
            arguments.error(concat(quote(*target), " has more animations at once than the limit parallel_tweens=",
                                   limits_.parallel_tweens),
                            Cause::over_limit);
        } else {
            scene_.animate(*target, tween, start_options);
            return tween.duration();
        }
        return {};
    }

    [[nodiscard]] bool exceeds_a_limit(const Arguments& arguments) const {
        if (scene_.now() > longest_time) {
            arguments.error("the scene lasts more than 30 days", Cause::over_limit);
        } else if (scene_.action_count() > limits_.frames) {
            arguments.error(concat("the scene has more actions than the limit frames=", limits_.frames),
                            Cause::over_limit);
        } else {
            return false;
        }
        return true;
    }

    std::string path_;
    const Limits& limits_;
    Diagnostics diagnostics_;
    GameFolder game_;
    SceneBuilder scene_;
};

}  // namespace

Result<Document> read_script(const DocumentContext& context) {
    Input& input = context.input;
    if (input.text().find('\0') != std::string_view::npos) {
        return Diagnostic{.place = {std::string{input.path()}}, .message = std::string{not_text_message}};
    }
    return ScriptReader{context}.read(input.text());
}

}  // namespace kineo::detail::webgal
