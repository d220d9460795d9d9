// The command line: its grammar and its help.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cmath>
#include <cstdio>
#include <exception>

#include "commands.hpp"
#include "console.hpp"

namespace kineo::cli {
namespace {

/// Unlike CLI11's own ranges, this refuses NaN and words its complaint for people.
CLI::Validator number(double low, double high, const std::string& wanted) {
    const auto complaint = [=](const std::string& text) {
        char* end = nullptr;
        const double value = std::strtod(text.c_str(), &end);
        const bool fits = !text.empty() && *end == '\0' && value >= low && value <= high;
        return fits ? std::string{} : fmt::format("\"{}\" is not {}", text, wanted);
    };
    return CLI::Validator{complaint, ""};
}

CLI::Validator seconds() { return number(0, 1e9, "a time in seconds, 0 or more"); }
CLI::Validator above_zero() { return number(1e-6, 1e9, "a number above 0"); }
CLI::Validator any_number() { return number(-1e9, 1e9, "a number"); }

/// Two numbers with `separator` between them.
std::optional<Vec2> two_numbers(const std::string& text, char separator) {
    const std::size_t at = text.find(separator);
    if (at == std::string::npos) return std::nullopt;
    const std::array halves{text.substr(0, at), text.substr(at + 1)};
    if (!any_number()(halves[0]).empty() || !any_number()(halves[1]).empty()) return std::nullopt;
    return Vec2{std::strtof(halves[0].c_str(), nullptr), std::strtof(halves[1].c_str(), nullptr)};
}

Vec2 parse_size(std::string_view option, const std::string& text) {
    const std::optional<Vec2> size = two_numbers(text, 'x');
    if (!size || size->x <= 0 || size->y <= 0)
        fail_usage(fmt::format("{} {}: a size is WxH, with both above 0", option, text));
    return *size;
}

std::pair<std::string, Vec2> parse_offset(const std::string& text) {
    const std::size_t equals = text.rfind('=');
    const std::optional<Vec2> offset = two_numbers(text.substr(equals + 1), ',');
    if (equals == std::string::npos || !offset) fail_usage(fmt::format("--offset {}: an offset is CLIP=X,Y", text));
    return {text.substr(0, equals), *offset};
}

void add_load_options(CLI::App& command, LoadOptions& options, Log& log) {
    const auto add = [&](const char* name, auto& value, const char* type, const char* help) {
        command.add_option(name, value, help)->type_name(type)->allow_extra_args(false)->group("Loading");
    };
    add("--root", options.root, "DIR", "The game's content folder, where texture paths start");
    add("--append", options.append, "FILE", "Add another file's clips; later names win");
    add("--symbol", options.symbols, "NAME", "Bake a rig's library symbol as a further clip");
    add("--layer", options.layers, "NAME", "Draw only this Aseprite layer or group, even if it is hidden");
    add("--anchor-clip", options.anchor_clip, "NAME",
        "The clip that fixes a rig's origin (default: Idle, or the first)");
    const auto add_offsets = [&](const std::vector<std::string>& offsets) {
        for (const std::string& text : offsets) options.clip_offsets.push_back(parse_offset(text));
    };
    command.add_option_function<std::vector<std::string>>("--offset", add_offsets, "Move a clip")
        ->type_name("CLIP=X,Y")
        ->allow_extra_args(false)
        ->group("Loading");
    command
        .add_flag("--gum-colors", options.gum_colors, "Colour chains as Gum does: a colour stays until it is set again")
        ->group("Loading");
    command.add_flag("--whole-timeline", options.whole_timeline, "One clip over every frame, ignoring labels and tags")
        ->group("Loading");
    command.add_flag("--hold-movie-clips", options.hold_movie_clips, "Show a rig's movie clips at their first frame")
        ->group("Loading");
    const auto be_verbose = [&log] {
        log = [](std::string_view line) { fmt::print(stderr, "{}\n", printable(line)); };
    };
    command.add_flag_callback("-v,--verbose", be_verbose, "Log what is loaded, to standard error")->group("Loading");
}

/// Call it once the command has its own options, since it takes `--fps` only if that is free.
void add_grid_options(CLI::App& command, std::optional<PictureGrid>& grid) {
    const auto edit = [&grid]() -> PictureGrid& { return grid ? *grid : grid.emplace(); };
    const auto set_cell = [edit](const std::vector<int>& sides) {
        if (sides.size() != 2) fail_usage("--grid takes WxH, such as 32x48");
        edit().cell = {sides[0], sides[1]};
    };
    CLI::Option* cell =
        command.add_option_function<std::vector<int>>("--grid", set_cell, "Cut a picture into frames of this size");
    cell->delimiter('x')
        ->allow_extra_args(false)
        ->check(number(1, 1e9, "a size above 0"))
        ->type_name("WxH")
        ->group("Loading");
    const auto add = [&]<class T>(const char* name, T PictureGrid::* member, const CLI::Validator& valid,
                                  const char* help) {
        const auto set = [edit, member](const T& value) { edit().*member = value; };
        command.add_option_function<T>(name, set, help)->check(valid)->needs(cell)->type_name("N")->group("Loading");
    };
    const CLI::Validator pixels = number(0, 1e9, "a number of pixels, 0 or more");
    add("--spacing", &PictureGrid::spacing, pixels, "Pixels between the grid's cells");
    add("--margin", &PictureGrid::margin, pixels, "Pixels above and to the left of the grid's first cell");
    add(command.get_option_no_throw("--fps") != nullptr ? "--grid-fps" : "--grid-fps,--fps", &PictureGrid::fps,
        above_zero(), "The grid's frames a second (default: 12)");
}

CLI::App& add_command(CLI::App& app, Source& source, const char* name, const char* summary, const char* examples) {
    CLI::App& command = *app.add_subcommand(name, summary)->footer(fmt::format("Examples:\n{}", examples));
    command.add_option("FILE", source.path, "An animation file, a scene script, a rig's folder or a picture")
        ->required()
        ->type_name("");
    add_load_options(command, source.options, source.log);
    return command;
}

void add_info(CLI::App& app, Source& source) {
    CLI::App& command =
        add_command(app, source, "info", "List a file's textures and clips, keyframes, actions or states",
                    "  kineo info hero.achx\n"
                    "  kineo info hero-graph.json --dot | dot -Tsvg -o graph.svg");
    const CLI::Option* as_dot = command.add_flag("--dot")->description("Print a state graph for Graphviz");
    command.callback([&source, as_dot] { *as_dot ? dot(source) : info(source); });
}

void add_check(CLI::App& app, CheckArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("check", "Report the errors and warnings of files, or of every animation in folders");
    command.footer("Examples:\n  kineo check Content --strict\n  kineo check banks --root game --json\n"
                   "  kineo check graph.json --asset hero.achx");
    command.add_option("PATH", arguments.paths, "Files and folders")->required()->type_name("");
    command.add_option("--asset", arguments.asset, "Check that this has the clips of the state graphs")
        ->type_name("FILE");
    command.add_flag("--strict", arguments.strict, "Fail on warnings too");
    command.add_flag("--json", arguments.json, "Print the report as JSON");
    add_load_options(command, arguments.options, arguments.log);
    command.callback([&] {
        if (!check(arguments)) throw Failure{};
    });
}

void add_trace(CLI::App& app, Source& source, TraceArguments& arguments) {
    CLI::App& command = add_command(app, source, "trace", "Step a clip and print its state after each step, as JSON",
                                    "  kineo trace hero.achx --clip Walk --dt 0.1,0.1,0.5\n"
                                    "  kineo trace hero.achx --clip Attack --dt 0.25 --speed -1 --loop true");
    command.add_option("--clip", arguments.clip, "The clip to play (default: the first)")->type_name("NAME");
    command.add_option("--dt", arguments.steps, "The steps, in seconds")
        ->required()
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(seconds())
        ->type_name("S,S");
    command.add_option("--speed", arguments.speed, "Times the clip's own; negative plays backwards")
        ->check(number(-1000, 1000, "a speed from -1000 to 1000"))
        ->type_name("K");
    command.add_option("--loop", arguments.loop, "Override the clip's loop flag")->type_name("true|false");
    command.callback([&] { trace(source, arguments); });
}

void add_state(CLI::App& command, const char* name, std::optional<Properties>& state, const char* help) {
    command
        .add_option_function<std::string>(
            name, [name, &state](const std::string& json) { state = parse_state(name, json); }, help)
        ->type_name("JSON");
}

void add_tween(CLI::App& app, Source& source, TweenArguments& arguments) {
    CLI::App& command = add_command(app, source, "tween", "Sample a keyframe animation or a scene as JSON, or plot it",
                                    "  kineo tween hop.json --at 0,0.25,0.5\n"
                                    "  kineo tween hop.json --from '{\"position\":{\"x\":80}}' --repeat 2 --at 1\n"
                                    "  kineo tween scene/start.txt --target fig-left --plot left.svg");
    command.add_option("--at", arguments.times, "The times to sample, in seconds")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(seconds())
        ->type_name("S,S");
    add_state(command, "--from", arguments.from, "The state to set out from (default: the defaults)");
    command.add_option("--repeat", arguments.repeat, "Report the Nth run, each setting out from the end of the last")
        ->check(number(1, 1e6, "a count from 1 to 1000000"))
        ->type_name("N");
    command.add_option("--target", arguments.target, "Which of a scene's objects to report")->type_name("ID");
    command.add_option("--plot", arguments.plot, "Draw each animated property against time")->type_name("OUT.svg");
    command.callback([&] { tween(source, arguments); });
}

void add_picture_options(CLI::App& command, RenderArguments& arguments) {
    const auto set_view = [&](const std::vector<float>& v) {
        if (v.size() != 4 || v[2] <= 0 || v[3] <= 0) fail_usage("--view takes X,Y,W,H, with W and H above 0");
        arguments.view = Rect{v[0], v[1], v[2], v[3]};
    };
    const auto set_sampling = [&](const std::string& name) {
        arguments.sampling = name == "nearest" ? Sampling::nearest : Sampling::bilinear;
    };
    const auto set_blend = [&](const std::string& name) {
        const std::optional<Blend> blend = parse_blend(name);
        if (!blend) fail_usage(fmt::format("--blend {}: there is no such mode; try add, multiply or screen", name));
        arguments.blend = *blend;
    };
    command
        .add_option_function<std::vector<float>>(
            "--view", set_view, "The part of the space to show (default: all that is drawn, or a scene's stage)")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->check(any_number())
        ->type_name("X,Y,W,H")
        ->excludes("--all");
    command.add_option("--scale", arguments.scale, "Pixels for each unit of the view")
        ->check(above_zero())
        ->type_name("K");
    command
        .add_option_function<std::string>("--filter", set_sampling,
                                          "Sampling (default: nearest for upright art at a whole scale)")
        ->check(CLI::IsMember({"nearest", "linear"}).description(""))
        ->type_name("nearest|linear");
    command.add_option("--background", arguments.background, "A colour or a picture (default: transparent)")
        ->type_name("#RRGGBB|PICTURE");
    command
        .add_option_function<std::string>("--blend", set_blend,
                                          "How it blends with the background: add, multiply, screen...")
        ->type_name("MODE");
}

void add_layout_options(CLI::App& command, Layout& layout) {
    const auto add = [&](const char* name, const char* type, const char* help,
                         const std::function<void(const std::string&)>& set) {
        return command.add_option_function<std::string>(name, set, help)->type_name(type)->group("Layout");
    };
    const auto slice = [&layout]() -> NineSlice& {
        return layout.nine_slice ? *layout.nine_slice : layout.nine_slice.emplace();
    };
    add("--anchor", "top-left|center|X,Y", "The origin, as a fraction of the clip's box", [&](const std::string& text) {
        layout.anchor = two_numbers(text, ',');
        if (text == "top-left") layout.anchor = anchors::top_left;
        if (text == "center" || text == "centre") layout.anchor = anchors::center;
        if (!layout.anchor) fail_usage(fmt::format("--anchor {}: an anchor is top-left, center or X,Y", text));
    });
    CLI::Option* size = add("--size", "WxH", "Stretch the clip to this size",
                            [&](const std::string& text) { layout.size = parse_size("--size", text); });
    CLI::Option* sliced =
        add("--nine-slice", "WxH", "Draw at this size, keeping the corners", [&, slice](const std::string& text) {
            layout.size = parse_size("--nine-slice", text);
            slice();
        })->excludes(size);
    add("--border", "TEXELS", "The corners' size (default: the frame's own, or a third)",
        [slice](const std::string& text) { slice().border = std::stof(text); })
        ->check(any_number())
        ->needs(sliced);
    add("--border-scale", "K", "How large the corners are drawn",
        [slice](const std::string& text) { slice().border_scale = std::stof(text); })
        ->check(above_zero())
        ->needs(sliced);
    command.add_flag_callback(
               "--tile", [slice] { slice().tile = true; }, "Repeat the edges and the middle")
        ->needs(sliced)
        ->group("Layout");
}

void add_render(CLI::App& app, Source& source, RenderArguments& arguments) {
    CLI::App& command = add_command(app, source, "render", "Draw a clip or a scene as a GIF, an animated WebP or PNGs",
                                    "  kineo render hero.achx --clip Walk --scale 4 -o walk.gif\n"
                                    "  kineo render hero.achx --all -o hero.webp\n"
                                    "  kineo render hero.achx --clip Attack --frame 3 -o hit.png\n"
                                    "  kineo render hero.achx --tween hop.json --state '{\"blur\":2}' -o hop.webp\n"
                                    "  kineo render scene/start.txt --scale 0.5 -o start.webp\n"
                                    "  kineo render hero.achx --fps 30 --duration 2 -o 'frames/idle-###.png'");
    command
        .add_option("-o,--output", arguments.output,
                    "NAME.gif, NAME.webp, NAME.png (a still) or NAME###.png (numbered)")
        ->required()
        ->type_name("OUT");
    CLI::Option* clip =
        command.add_option("--clip", arguments.clip, "The clip to draw (default: the first)")->type_name("NAME");
    command.add_flag("--all", arguments.all, "Every clip, side by side")->excludes(clip);
    CLI::Option* frame =
        command.add_option("--frame", arguments.frame, "A still of this frame, from 0")->type_name("N");
    CLI::Option* at = command.add_option("--at", arguments.at, "A still of this time")
                          ->check(seconds())
                          ->excludes(frame)
                          ->type_name("SECONDS");
    command
        .add_option("--fps", arguments.fps,
                    "Sample at this rate (default: each frame at its own length; 30 with a tween or a scene)")
        ->check(above_zero())
        ->excludes(frame, at)
        ->type_name("N");
    command
        .add_option("--duration", arguments.duration,
                    "How long to play (default: one pass, or all of a tween or a scene)")
        ->check(above_zero())
        ->excludes(frame, at)
        ->type_name("SECONDS");
    command.add_option("--tween", arguments.tween, "A keyframe animation to move and filter the clip with")
        ->type_name("FILE");
    add_state(command, "--state", arguments.state, "WebGAL properties to draw with; a tween sets out from them");
    command.add_option("--seed", arguments.seed, "Picks the bands of the glitch effect")->type_name("N");
    command.add_flag("--debug", arguments.debug, "Mark shapes, points, the origin and the bounds");
    add_picture_options(command, arguments);
    add_layout_options(command, arguments.layout);
    command.callback([&] { render(source, arguments); });
}

void add_convert(CLI::App& app, Source& source, ConvertArguments& arguments) {
    CLI::App& command = add_command(app, source, "convert", "Write a file in another format, repacking it if need be",
                                    "  kineo convert fox-rig Content/fox.achx --scale 0.5\n"
                                    "  kineo convert hero.aseprite game/hero.tres\n"
                                    "  kineo convert hero.achx hero.json --to aseprite --strict");
    ConvertOptions& options = arguments.options;
    const auto set_max_size = [&options](const std::vector<int>& sides) {
        if (sides.empty() || sides.size() > 2) fail_usage("--max-size takes N or WxH, such as 2048 or 2048x1024");
        options.pack.max_size = {sides.front(), sides.back()};
    };
    command.add_option("OUT", arguments.output, "The file to write; new sheets go beside it")
        ->required()
        ->type_name("");
    command
        .add_option("--to", arguments.target, "achx, achj, bank, aseprite, sparrow, godot or webgal (default: by OUT)")
        ->type_name("FORMAT");
    command.add_flag("--strict", options.strict, "Write nothing if the target cannot hold everything");
    command.add_flag("--keep-paths", options.keep_paths, "From chains to chains, leave texture paths as written");
    command.add_flag("--repack", options.repack, "Draw new sheets even if the source's would do");
    command.add_option("--scale", options.scale, "Enlarge or shrink everything, which repacks")
        ->check(above_zero())
        ->type_name("K");
    command.add_option_function<std::vector<int>>("--max-size", set_max_size, "Of a new sheet (default: 4096)")
        ->delimiter('x')
        ->allow_extra_args(false)
        ->check(number(1, 65536, "a size from 1 to 65536"))
        ->type_name("N|WxH");
    command.add_option("--padding", options.pack.padding, "Clear pixels between a new sheet's frames (default: 1)")
        ->check(number(0, 65536, "a number of pixels from 0 to 65536"))
        ->type_name("N");
    command.remove_option(command.get_option("--verbose"));
    command.callback([&] { convert(source, arguments); });
}

Exit run(int argc, char** argv) {
    CLI::App app{"kineo plays, checks and draws 2D animation from many editors.", "kineo"};
    app.set_version_flag("--version", "kineo " KINEO_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.footer("Examples:\n"
               "  kineo info hero.achx\n"
               "  kineo render hero.achx --clip Walk --scale 4 -o walk.gif\n"
               "  kineo check Content --strict\n\n"
               "`kineo COMMAND --help` lists a command's options. Exit status: 0 done, 1 bad input, 2 bad usage.");

    Source source;
    CheckArguments check_arguments;
    RenderArguments render_arguments;
    TraceArguments trace_arguments;
    TweenArguments tween_arguments;
    ConvertArguments convert_arguments;
    add_info(app, source);
    add_render(app, source, render_arguments);
    add_check(app, check_arguments);
    add_command(app, source, "dump", "Print every clip, frame and part as JSON", "  kineo dump hero.achx")
        .callback([&] { dump(source); });
    add_trace(app, source, trace_arguments);
    add_tween(app, source, tween_arguments);
    add_convert(app, source, convert_arguments);
    for (CLI::App* command : app.get_subcommands({})) {
        if (command->get_option_no_throw("--layer") == nullptr) continue;
        add_grid_options(*command, (command->get_name() == "check" ? check_arguments.options : source.options).grid);
    }

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? Exit::done : Exit::bad_usage;
    }
    if (!app.get_subcommands().empty()) return Exit::done;
    fmt::print(stderr, "{}", app.help());
    return Exit::bad_usage;
}

}  // namespace
}  // namespace kineo::cli

int main(int argc, char** argv) {
    using kineo::cli::Exit;
    try {
        const Exit status = kineo::cli::run(argc, argv);
        if (std::fflush(stdout) == 0) return static_cast<int>(status);
        std::perror("kineo: error: cannot write the output");
    } catch (const kineo::cli::Failure& failure) {
        return static_cast<int>(failure.status);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "kineo: error: %s\n", error.what());
    }
    return static_cast<int>(Exit::bad_input);
}
