// The commands, their options and their help. This is the only file of the program that includes CLI11.
#include <fmt/format.h>

#include <csignal>
#include <cstdio>
#include <exception>
#include <functional>
#include <new>

#include "command_line.hpp"
#include "console.hpp"
#include "kineo/version.hpp"
#include "pose_options.hpp"
#include "render_options.hpp"

namespace kineo::cli {
namespace {

void add_info(CLI::App& app, Source& source) {
    CLI::App& command =
        add_command(app, source, "info", "List the clips, keyframes, actions or states of a file or a folder",
                    "  kineo info hero.achx\n"
                    "  kineo info Content --json\n"
                    "  kineo info hero-graph.json --dot | dot -Tsvg -o graph.svg");
    const CLI::Option* as_dot = command.add_flag("--dot")->description("Print a state graph for Graphviz");
    const CLI::Option* as_json = command.add_flag("--json")->description("Print the list as JSON")->excludes("--dot");
    command.callback([&source, as_dot, as_json] { *as_dot ? dot(source) : info(source, as_json->count() > 0); });
}

void add_check(CLI::App& app, CheckArguments& arguments) {
    CLI::App& command =
        *app.add_subcommand("check", "Report the errors and warnings of files, or of every animation in folders");
    command.footer("Examples:\n  kineo check Content --strict\n  kineo check banks --root game --json\n"
                   "  kineo check graph.json --asset hero.achx");
    command.add_option("PATH", arguments.paths, "Files and folders")->required()->type_name("");
    add_option(command, "--asset", "FILE", arguments.asset, "Check that this has the clips of the state graphs");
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
    add_option(command, "--clip", "NAME", arguments.clip, "The clip to play (default: the first)");
    add_option(command, "--dt", "S,S", arguments.steps, "The steps, in seconds")
        ->required()
        ->delimiter(',')
        ->transform(time_value());
    add_option(command, "--speed", "K", arguments.speed, "Times the clip's own; negative plays backwards")
        ->transform(number_in(-1000, 1000, "a speed from -1000 to 1000"));
    add_option(command, "--loop", "true|false", arguments.loop, "Override the clip's loop flag");
    command.callback([&] { trace(source, arguments); });
}

void add_pose(CLI::App& app, Source& source, PoseArguments& arguments) {
    CLI::App& command = add_command(app, source, "pose", "Print a skeleton's bones and vertices at one moment, as JSON",
                                    "  kineo pose hero.skel --clip walk --at 0.25 --skin armor,helmet\n"
                                    "  kineo pose hero.json --clip run --fade-from walk,0.4,0.1,0.2 --layer aim,0");
    add_option(command, "--clip", "NAME", arguments.clip, "The clip to play (default: the setup pose)");
    add_option(command, "--at", "S", arguments.at, "Seconds since the clip started")->transform(time_value());
    add_option(command, "--loop", "true|false", arguments.loop, "Override the loop flag of every clip");
    add_mix_options(command, arguments.mix);
    command.callback([&] { pose(source, arguments); });
}

void add_tween(CLI::App& app, Source& source, TweenArguments& arguments) {
    CLI::App& command = add_command(app, source, "tween", "Sample a keyframe animation or a scene as JSON, or plot it",
                                    "  kineo tween hop.json --at 0,0.25,0.5\n"
                                    "  kineo tween hop.json --from '{\"position\":{\"x\":80}}' --repeat 2 --at 1\n"
                                    "  kineo tween scene/start.txt --target fig-left --plot left.svg");
    add_option(command, "--at", "S,S", arguments.times, "The times to sample, in seconds")
        ->delimiter(',')
        ->transform(time_value());
    add_state(command, "--from", arguments.from, "The state to set out from (default: the defaults)");
    add_option(command, "--repeat", "N", arguments.repeat,
               "Report the Nth run, each setting out from the end of the last")
        ->transform(number_in(1, 1e6, "a count from 1 to 1000000"));
    add_option(command, "--target", "ID", arguments.target, "Which of a scene's objects to report");
    add_option(command, "--plot", "OUT.svg", arguments.plot, "Draw each animated property against time");
    command.add_flag("--force", arguments.force, "Replace the plot's file even if kineo did not write it");
    command.callback([&] { tween(source, arguments); });
}

void add_max_size(CLI::App& command, const std::function<void(Size)>& set, const char* help) {
    const auto set_sides = [set](const std::vector<int>& sides) {
        if (sides.empty() || sides.size() > 2) fail_usage("--max-size takes N or WxH, such as 2048 or 2048x1024");
        set({sides.front(), sides.back()});
    };
    add_callback<std::vector<int>>(command, "--max-size", "N|WxH", set_sides, help)
        ->delimiter('x')
        ->transform(number_in(1, 32767, "a size from 1 to 32767"));
}

void add_convert(CLI::App& app, Source& source, ConvertArguments& arguments) {
    CLI::App& command = add_command(app, source, "convert", "Write a file in another format, repacking it if need be",
                                    "  kineo convert fox-rig Content/fox.achx --scale 0.5\n"
                                    "  kineo convert hero.aseprite game/hero.tres\n"
                                    "  kineo convert hero.achx hero.json --to aseprite --strict");
    ConvertOptions& options = arguments.options;
    command.add_option("OUT", arguments.output, "The file to write; new sheets go beside it")
        ->required()
        ->type_name("");
    add_option(command, "--to", "FORMAT", arguments.target,
               "achx, achj, aseprite, sparrow, godot, webgal, bank-keyed (which Olympe loads) or bank (as in its "
               "manual); default: by OUT");
    command.add_flag("--strict", options.strict, "Write nothing if the target cannot hold everything");
    command.add_flag("--force", options.force, "Replace OUT even if kineo did not write it, or it is read-only");
    command.add_flag("--trim", options.trim, "Allow trimmed frames, though some of the target's players misplace them");
    command.add_flag("--replace-clips", arguments.replace_clips,
                     "Let appended clips and symbols replace clips of their names");
    command.add_flag("--keep-paths", options.keep_paths, "From chains to chains, leave texture paths as written");
    command.add_flag("--repack", options.repack, "Draw new sheets even if the source's would do");
    add_option(command, "--scale", "K", options.scale, "Enlarge or shrink everything, which repacks")
        ->transform(positive_number());
    add_option(command, "--fps", "N", options.fps, "The rate at which a skeleton is baked into frames (default: 30)")
        ->transform(positive_number());
    add_option(command, "--skin", "A,B", options.sets, "The skins that a skeleton wears; later ones win")
        ->delimiter(',');
    add_max_size(command, [&options](Size size) { options.pack.max_size = size; }, "Of a new sheet (default: 4096)");
    add_option(command, "--padding", "N", options.pack.padding,
               "Clear pixels between a new sheet's frames (default: 1)")
        ->transform(number_in(0, 32767, "a number of pixels from 0 to 32767"));
    command.remove_option(command.get_option("--verbose"));
    command.callback([&] { convert(source, arguments); });
}

void add_pack(CLI::App& app, PackArguments& arguments) {
    CLI::App& command = *app.add_subcommand("pack", "Put folders of any art into shared sheets and one .kineo file");
    command.footer("A PATTERN matches a path in the content folder, or a folder above it; it may have * and ?.\n\n"
                   "Examples:\n  kineo pack Content -o build/game.kineo\n"
                   "  kineo pack Content -o build/game.kineo --group 'levels/*' --nearest 'pixel/*'\n"
                   "  kineo pack hero.aseprite slime.json -o actors.kineo --embed");
    PackFilesOptions& options = arguments.options;
    command.add_option("PATH", arguments.inputs, "Folders and files")->required()->type_name("");
    add_option(command, "-o,--output", "OUT.kineo", arguments.output, "The pack; its sheets are OUT-0.png and so on")
        ->required();
    add_option(command, "--root", "DIR", options.load.root,
               "The content folder, where paths start (default: the deepest that holds every PATH)");
    command.add_flag("--embed", options.embed, "Put the sheets in the pack");
    add_max_size(
        command, [&options](Size size) { options.max_size = size; },
        "Of a sheet (default: 4096, and a larger picture gets its own)");
    command.add_flag("--power-of-two", options.power_of_two, "Make each side of a sheet a power of two");
    const CLI::Validator gap = number_in(0, 256, "a number of pixels from 0 to 256");
    add_option(command, "--padding", "N", options.padding, "Clear pixels between pictures (default: 0)")
        ->transform(gap);
    add_option(command, "--extrude", "N", options.extrude, "Repeat each picture's edge this far (default: 1)")
        ->transform(gap);
    command.add_flag_callback("--no-trim", [&options] { options.trim = false; }, "Keep transparent edges");
    add_option(command, "--scale", "K", options.scale, "The resolution of the sheets; assets keep their size")
        ->transform(positive_number());
    add_option(command, "--group", "PATTERN", options.groups, "Give each file or folder that matches its own sheets");
    const auto add_sampling = [&](const char* name, Sampling sampling, const char* help) {
        const auto add = [&options, sampling](const std::string& text) {
            options.sampling.push_back({text, sampling});
        };
        add_callback(command, name, "PATTERN", add, help)->trigger_on_parse();
    };
    add_sampling("--nearest", Sampling::nearest, "Sample these sharply, as pixel art");
    add_sampling("--linear", Sampling::bilinear, "Sample these smoothly; the last pattern that matches wins");
    add_option(command, "--depfile", "FILE", options.depfile, "List what was read, for Make or Ninja");
    command.add_flag("--strict", options.strict, "Write nothing if there is a warning");
    command.add_flag("--force", options.force,
                     "Replace outputs even if kineo did not write them, or they are read-only");
    add_safety_options(command, options.load);
    command.callback([&] { pack(arguments); });
}

/// The viewer reads its own arguments, `--help` too.
void add_view(CLI::App& app, std::span<char* const> command_line) {
    app.add_subcommand("view", "Open files in a window, to play, inspect and export them")
        ->preparse_callback([command_line](std::size_t left) { view(command_line[0], command_line.last(left)); });
}

Exit run(int argc, char** argv) {
    CLI::App app{"kineo plays, checks and draws 2D animation from many editors.", "kineo"};
    app.set_version_flag("--version", fmt::format("kineo {}", version_string));
    app.require_subcommand(0, 1);
    app.get_formatter()->label("SUBCOMMAND", "COMMAND");
    app.footer("Examples:\n"
               "  kineo info hero.achx\n"
               "  kineo view hero.achx\n"
               "  kineo render hero.achx --clip Walk --scale 4 -o walk.gif\n"
               "  kineo check Content --strict\n"
               "  kineo pack Content -o build/game.kineo\n\n"
               "`kineo COMMAND --help` lists a command's options. Exit status: 0 done, 1 bad input, 2 bad usage.");

    Source source;
    CheckArguments check_arguments;
    RenderArguments render_arguments;
    TraceArguments trace_arguments;
    PoseArguments pose_arguments;
    TweenArguments tween_arguments;
    ConvertArguments convert_arguments;
    PackArguments pack_arguments;
    add_info(app, source);
    add_view(app, {argv, argv + argc});
    add_render(app, source, render_arguments);
    add_check(app, check_arguments);
    add_command(app, source, "dump", "Print every clip, frame and part as JSON", "  kineo dump hero.achx")
        .callback([&] { dump(source); });
    add_trace(app, source, trace_arguments);
    add_pose(app, source, pose_arguments);
    add_tween(app, source, tween_arguments);
    add_convert(app, source, convert_arguments);
    add_pack(app, pack_arguments);
    for (CLI::App* command : app.get_subcommands({})) {
        if (command->get_option_no_throw("--layer") == nullptr) continue;
        add_grid_options(*command, (command->get_name() == "check" ? check_arguments.options : source.options).grid);
    }

    if (const std::optional<Exit> status = parse(app, argc, argv)) return *status;
    if (!app.get_subcommands().empty()) return Exit::done;
    fmt::print(stderr, "{}", app.help());
    return Exit::bad_usage;
}

}  // namespace
}  // namespace kineo::cli

int main(int argc, char** argv) {
    using kineo::cli::Exit;
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, as on a full disk.
#endif
    try {
        const kineo::cli::PortableMain portable{argc, argv};
        const Exit status = kineo::cli::run(argc, argv);
        if (std::fflush(stdout) == 0) return static_cast<int>(status);
        std::perror("kineo: error: cannot write the output");
    } catch (const kineo::cli::Failure& failure) {
        return static_cast<int>(failure.status);
    } catch (const std::bad_alloc&) {
        std::fputs("kineo: error: there is not enough memory\n", stderr);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "kineo: error: %s\n", kineo::printable(error.what()).c_str());
    }
    return static_cast<int>(Exit::bad_input);
}
