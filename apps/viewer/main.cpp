#include <fmt/format.h>

#include <cstdio>
#include <exception>

#include "command_line.hpp"
#include "console.hpp"
#include "kineo/version.hpp"
#include "options.hpp"
#include "ui/run.hpp"

namespace kineo::viewer {
namespace {

cli::Exit start(int argc, char** argv) {
    std::vector<std::string> paths;
    std::optional<std::string> clip;
    float ui_scale = 1;
    LoadOptions options;
    Log log;

    CLI::App app{"Plays, inspects and exports 2D animation, and reloads it as it is saved.", "kineo-view"};
    app.set_version_flag("--version", fmt::format("kineo-view {}", version_string));
    app.footer("Examples:\n"
               "  kineo view hero.achx --clip Walk\n"
               "  kineo view hero.achx hop.json hero-graph.json\n"
               "  kineo view sheet.png --grid 32x48\n\n"
               "Files can be dropped on the window too. F1 lists the keys.");
    app.add_option("FILE", paths, "An animation or a scene; then any keyframe file and state graph to put on top")
        ->type_name("");
    cli::add_option(app, "--clip", "NAME", clip, "The clip to start on (default: the first)");
    cli::add_option(app, "--ui-scale", "K", ui_scale, "Enlarge the interface, for a dense screen")
        ->transform(cli::number_in(0.5, 4, "a scale from 0.5 to 4"));
    cli::add_load_options(app, options, log);
    cli::add_grid_options(app, options.grid);
    if (const std::optional<cli::Exit> status = cli::parse(app, argc, argv)) return *status;

    Session session{options, log};
    for (const std::string& path : paths) {
        // A broken file is watched until it is fixed, but a missing one is probably a typo.
        if (disk().kind(path) == Files::Kind::missing) cli::fail(path, "there is no such file");
        session.open(path);
    }
    if (!clip && !options.symbols.empty()) clip = options.symbols.front();
    if (const Asset& asset = session.playback.player().asset(); clip && asset)
        session.select(cli::Source{paths.front(), {}, {}}.choose_clip(asset, clip));
    cli::print(session.diagnostics());
    run(session, ui_scale);
    return cli::Exit::done;
}

}  // namespace
}  // namespace kineo::viewer

int main(int argc, char** argv) {
    try {
        const kineo::cli::PortableMain portable{argc, argv};
        return static_cast<int>(kineo::viewer::start(argc, argv));
    } catch (const kineo::cli::Failure& failure) {
        return static_cast<int>(failure.status);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "kineo-view: error: %s\n", kineo::printable(error.what()).c_str());
    }
    return static_cast<int>(kineo::cli::Exit::bad_input);
}
