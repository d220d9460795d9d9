#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <map>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>

#include "console.hpp"
#include "kineo/io/confined_files.hpp"
#include "source.hpp"

// The command-line options that commands and programs share. CLI11 is slow to compile, so include this only from a
// program's main.cpp.
namespace kineo::cli {

/// Adds an option that takes one argument each time it is given. The help shows that as `type`.
CLI::Option* add_option(CLI::App& command, const char* name, const char* type, auto& variable, const char* help) {
    return command.add_option(name, variable, help)->type_name(type)->allow_extra_args(false);
}

/// The same, for an option whose value is passed to `set`.
template <class Value = std::string>
CLI::Option* add_callback(CLI::App& command, const char* name, const char* type, const auto& set,
                          const std::string& help) {
    return command.add_option_function<Value>(name, set, help)->type_name(type)->allow_extra_args(false);
}

/// A validator for `Option::transform`. Unlike CLI11's ranges, it refuses NaN and has a readable message. It accepts
/// decimal numbers only, and strips the leading zeros that CLI11 would read as octal.
inline CLI::Validator number_in(double low, double high, const std::string& wanted) {
    const auto validate = [=](std::string& text) {
        char* end = nullptr;
        const double value = std::strtod(text.c_str(), &end);
        const bool is_decimal = !text.empty() && text.find_first_of("xX") == std::string::npos && *end == '\0';
        if (const bool fits = is_decimal && value >= low && value <= high; !fits)
            return fmt::format("\"{}\" is not {}", text, wanted);
        const std::size_t first = text.find_first_not_of(" \t+-");
        while (text[first] == '0' && text[first + 1] >= '0' && text[first + 1] <= '9') text.erase(first, 1);
        return std::string{};
    };
    return CLI::Validator{validate, ""};
}

inline CLI::Validator time_value() { return number_in(0, 1e9, "a time in seconds from 0 to 1e9"); }
inline CLI::Validator positive_number() { return number_in(1e-6, 1e9, "a number from 1e-6 to 1e9"); }
inline CLI::Validator any_number() { return number_in(-1e9, 1e9, "a number from -1e9 to 1e9"); }

inline std::optional<Vec2> two_numbers(const std::string& text, char separator) {
    const std::size_t at = text.find(separator);
    if (at == std::string::npos) return std::nullopt;
    std::array halves{text.substr(0, at), text.substr(at + 1)};
    if (!any_number()(halves[0]).empty() || !any_number()(halves[1]).empty()) return std::nullopt;
    return Vec2{std::strtof(halves[0].c_str(), nullptr), std::strtof(halves[1].c_str(), nullptr)};
}

inline Vec2 parse_size(std::string_view option, const std::string& text) {
    const std::optional<Vec2> size = two_numbers(text, 'x');
    if (!size || size->x <= 0 || size->y <= 0)
        fail_usage(fmt::format("{} {}: a size is WxH, with both above 0", option, text));
    return *size;
}

inline std::pair<std::string, Vec2> parse_offset(const std::string& text) {
    const std::size_t equals = text.rfind('=');
    const std::optional<Vec2> offset = two_numbers(text.substr(equals + 1), ',');
    if (equals == std::string::npos || !offset) fail_usage(fmt::format("--offset {}: an offset is CLIP=X,Y", text));
    return {text.substr(0, equals), *offset};
}

struct NamedLimit {
    std::string_view name;
    std::size_t Limits::* value;
};

inline constexpr std::array<NamedLimit, 10> named_limits{{{"file_bytes", &Limits::file_bytes},
                                                          {"nesting", &Limits::nesting},
                                                          {"frames", &Limits::frames},
                                                          {"parts", &Limits::parts},
                                                          {"image_pixels", &Limits::image_pixels},
                                                          {"render_work", &Limits::render_work},
                                                          {"visits", &Limits::visits},
                                                          {"parallel_tweens", &Limits::parallel_tweens},
                                                          {"folders", &Limits::folders},
                                                          {"movie_frames", &Limits::movie_frames}}};
static_assert(sizeof(Limits) == named_limits.size() * sizeof(std::size_t), "every limit has a name");

inline std::string default_limits() {
    std::string text;
    for (const auto& [name, value] : named_limits) text += fmt::format("\n  {}={}", name, Limits{}.*value);
    return text;
}

inline void set_limit(Limits& limits, std::string_view text) {
    const std::size_t equals = text.find('=');
    const auto limit = std::ranges::find(named_limits, text.substr(0, equals), &NamedLimit::name);
    if (limit != named_limits.end() && equals != std::string_view::npos) {
        const char* end = text.data() + text.size();
        const auto [stop, error] = std::from_chars(text.data() + equals + 1, end, limits.*limit->value);
        if (error == std::errc{} && stop == end) return;
    }
    fail_usage(fmt::format("--limit {}: a limit is NAME=N, with a whole number. The defaults are:{}", printable(text),
                           default_limits()));
}

inline void add_safety_options(CLI::App& command, LoadOptions& options) {
    const auto confine = [&options,
                          files = std::make_shared<std::optional<ConfinedFiles>>()](const std::string& folder) {
        if (disk().kind(folder) != Files::Kind::folder) fail(folder, "there is no such folder to confine reading to");
        options.files = &files->emplace(folder);
    };
    command.add_option("--confine", "Read nothing outside this folder: for untrusted files")
        ->each(confine)
        ->type_name("DIR");
    static const std::map<std::string, FollowPaths> path_modes{
        {"inside", FollowPaths::inside}, {"relative", FollowPaths::relative}, {"anywhere", FollowPaths::anywhere}};
    add_callback(
        command, "--follow-paths", "inside|relative|anywhere",
        [&options](const std::string& name) { options.follow_paths = path_modes.at(name); },
        "Where a file's paths may lead: inside its folder and the root; also by .. (default); or anywhere")
        ->check(CLI::IsMember(path_modes).description(""));

    const auto set_limits = [&options](const std::vector<std::string>& limits) {
        for (const std::string& text : limits) set_limit(options.limits, text);
    };
    add_callback<std::vector<std::string>>(command, "--limit", "NAME=N", set_limits,
                                           fmt::format("Raise or lower one of these:{}", default_limits()));
}

inline void add_load_options(CLI::App& command, LoadOptions& options, Log& log) {
    const std::string other_group = command.option_defaults()->get_group();
    command.option_defaults()->group("Loading");
    add_option(command, "--root", "DIR", options.root, "The game's content folder, where texture paths start");
    add_option(command, "--append", "FILE", options.append,
               "Add another file's clips; later names win, but convert refuses them");
    add_option(command, "--append-prefix", "TEXT", options.append_prefixes,
               "Put before the names of an appended file's clips: one for each --append");
    add_option(command, "--symbol", "NAME", options.symbols, "Bake a rig's library symbol as a further clip");
    add_option(command, "--layer", "NAME", options.layers,
               "Draw only this Aseprite layer or group, even if it is hidden");
    add_option(command, "--sprite-frames", "NAME", options.sprite_frames,
               "Which of a Godot file's SpriteFrames, by its node or its id (default: the first)");
    add_option(command, "--atlas", "FILE", options.atlas, "A skeleton's atlas (default: the one named like it)");
    add_option(command, "--armature", "NAME", options.armature, "The armature of a DragonBones file that has several");
    add_option(command, "--entry", "ID", options.entry, "The asset, graph or tween of a pack that has several");
    add_option(command, "--anchor-clip", "NAME", options.anchor_clip,
               "The clip that fixes a rig's origin (default: Idle, or the first)");
    const auto add_offsets = [&](const std::vector<std::string>& offsets) {
        for (const std::string& text : offsets) options.clip_offsets.push_back(parse_offset(text));
    };
    add_callback<std::vector<std::string>>(command, "--offset", "CLIP=X,Y", add_offsets, "Move a clip");
    const auto set_origin = [&options](const std::string& text) {
        options.origin = parse_origin(text);
        if (!options.origin)
            fail_usage(
                fmt::format("--origin {}: an origin is X,Y or X%,Y% or a name like bottom-center", printable(text)));
    };
    add_callback(command, "--origin", "X,Y", set_origin,
                 "The point that becomes 0,0: in pixels, as 50%,100%, or a name like bottom-center");
    const auto set_rect = [&options](const std::vector<float>& numbers) {
        if (numbers.size() != 4) fail_usage("--rect takes X,Y,W,H, such as 0,64,32,32");
        options.rect = Rect{numbers[0], numbers[1], numbers[2], numbers[3]};
    };
    add_callback<std::vector<float>>(command, "--rect", "X,Y,W,H", set_rect, "Use only this part of a picture")
        ->delimiter(',')
        ->transform(any_number());
    command.add_flag_callback(
        "--no-sidecar", [&options] { options.sidecar = false; }, "Ignore the file's NAME.kineo.json");
    command.add_flag("--gum-colors", options.gum_colors,
                     "Colour chains as Gum does: a colour stays until it is set again");
    command.add_flag("--whole-timeline", options.whole_timeline, "One clip over every frame, ignoring labels and tags");
    command.add_flag("--hold-movie-clips", options.hold_movie_clips, "Show a rig's movie clips at their first frame");
    add_safety_options(command, options);
    const auto be_verbose = [&log] {
        log = [](std::string_view line) { fmt::print(stderr, "{}\n", printable(line)); };
    };
    command.add_flag_callback("-v,--verbose", be_verbose, "Log what is loaded, to standard error");
    command.option_defaults()->group(other_group);
}

/// Call it after adding the command's own options: it takes `--fps` only if that name is free.
inline void add_grid_options(CLI::App& command, std::optional<ImageGrid>& grid) {
    const auto edit = [&grid]() -> ImageGrid& { return grid ? *grid : grid.emplace(); };
    const auto set_cell = [edit](const std::vector<int>& sides) {
        if (sides.size() != 2) fail_usage("--grid takes WxH, such as 32x48");
        edit().cell = {sides[0], sides[1]};
    };
    CLI::Option* cell =
        add_callback<std::vector<int>>(command, "--grid", "WxH", set_cell, "Cut a picture into frames of this size");
    cell->delimiter('x')->transform(number_in(1, 1e9, "a size above 0"))->group("Loading");
    const auto add = [&]<class T>(const char* name, T ImageGrid::* member, const CLI::Validator& valid,
                                  const char* help) {
        const auto set = [edit, member](const T& value) { edit().*member = value; };
        add_callback<T>(command, name, "N", set, help)->transform(valid)->needs(cell)->group("Loading");
    };
    const CLI::Validator pixels = number_in(0, 1e9, "a number of pixels, 0 or more");
    add("--spacing", &ImageGrid::spacing, pixels, "Pixels between the grid's cells");
    add("--margin", &ImageGrid::margin, pixels, "Pixels above and to the left of the grid's first cell");
    add(command.get_option_no_throw("--fps") != nullptr ? "--grid-fps" : "--grid-fps,--fps", &ImageGrid::fps,
        positive_number(), "The grid's frames a second (default: 12)");
    const auto add_clips = [edit](const std::vector<std::string>& clips) {
        for (const std::string& text : clips) {
            const std::size_t equals = text.rfind('=');
            const std::optional<std::vector<int>> cells = parse_cells(text.substr(equals + 1));
            if (equals == std::string::npos || !cells)
                fail_usage(fmt::format("--cells {}: cells are CLIP=LIST, such as walk=0-3,8", printable(text)));
            edit().clips.push_back({text.substr(0, equals), *cells});
        }
    };
    add_callback<std::vector<std::string>>(command, "--cells", "CLIP=LIST", add_clips,
                                           "Make a clip of some of the grid's cells, such as walk=0-3,8")
        ->needs(cell)
        ->group("Loading");
}

/// Parses the command line. If the program should exit, prints why and returns the status.
inline std::optional<Exit> parse(CLI::App& app, int argc, char** argv) {
    try {
        app.parse(argc, argv);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        // The message repeats arguments, which a wildcard may have taken from anyone's file names.
        std::ostringstream message;
        const int status = app.exit(error, std::cout, message);
        fmt::print(stderr, "{}", printable_lines(message.str()));
        return status == 0 ? Exit::done : Exit::bad_usage;
    }
}

/// Adds a command that takes one file and the load options.
inline CLI::App& add_command(CLI::App& app, Source& source, const char* name, const char* summary,
                             const char* examples) {
    CLI::App& command = *app.add_subcommand(name, summary)->footer(fmt::format("Examples:\n{}", examples));
    command.add_option("FILE", source.path, "An animation file, a scene script, a rig's folder or a picture")
        ->required()
        ->type_name("");
    add_load_options(command, source.options, source.log);
    return command;
}

inline void add_state(CLI::App& command, const char* name, std::optional<Properties>& state, const char* help) {
    const auto set = [name, &state](const std::string& json) { state = parse_state(name, json); };
    add_callback(command, name, "JSON", set, help);
}

}  // namespace kineo::cli
