#pragma once

#include <fmt/format.h>

#include "commands.hpp"
#include "options.hpp"

// The options of `kineo render`. Only main.cpp includes this, so that CLI11 is compiled once.
namespace kineo::cli {

inline void add_picture_options(CLI::App& command, RenderArguments& arguments) {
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
        ->transform(any_number())
        ->type_name("X,Y,W,H")
        ->excludes("--all");
    command.add_option("--scale", arguments.scale, "Pixels for each unit of the view")
        ->transform(positive_number())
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

inline void add_layout_options(CLI::App& command, Layout& layout) {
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
    const auto add_number = [&]<class Number>(const char* name, const char* type, const char* help,
                                              const std::function<void(const Number&)>& set) {
        return command.add_option_function<Number>(name, set, help)->type_name(type)->group("Layout")->needs(sliced);
    };
    const std::function set_border = [slice](const float& texels) { slice().border = texels; };
    const std::function set_scale = [slice](const float& scale) { slice().border_scale = scale; };
    const std::function set_tiles = [slice](const std::uint16_t& tiles) { slice().max_tiles = tiles; };
    add_number("--border", "TEXELS", "The corners' size (default: the frame's own, or a third)", set_border)
        ->transform(any_number());
    add_number("--border-scale", "K", "How large the corners are drawn", set_scale)->transform(positive_number());
    add_number("--max-tiles", "N", "Stretch an axis that would need more (default: 256)", set_tiles)
        ->transform(number_in(1, 65'535, "a count from 1 to 65535"));
    command.add_flag_callback(
               "--tile", [slice] { slice().tile = true; }, "Repeat the edges and the middle")
        ->needs(sliced)
        ->group("Layout");
}

inline void add_render(CLI::App& app, Source& source, RenderArguments& arguments) {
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
    const CLI::Validator natural = number_in(0, 4'294'967'295, "a whole number from 0 to 4294967295");
    CLI::Option* clip =
        command.add_option("--clip", arguments.clip, "The clip to draw (default: the first)")->type_name("NAME");
    command.add_flag("--all", arguments.all, "Every clip, side by side")->excludes(clip);
    CLI::Option* frame = command.add_option("--frame", arguments.frame, "A still of this frame, from 0")
                             ->transform(natural)
                             ->type_name("N");
    CLI::Option* at = command.add_option("--at", arguments.at, "A still of this time")
                          ->transform(time_value())
                          ->excludes(frame)
                          ->type_name("SECONDS");
    command
        .add_option("--fps", arguments.fps,
                    "Sample at this rate (default: each frame at its own length; 30 with a tween or a scene)")
        ->transform(positive_number())
        ->excludes(frame, at)
        ->type_name("N");
    command
        .add_option("--duration", arguments.duration,
                    "How long to play (default: one pass, or all of a tween or a scene)")
        ->transform(positive_number())
        ->excludes(frame, at)
        ->type_name("SECONDS");
    command.add_option("--tween", arguments.tween, "A keyframe animation to move and filter the clip with")
        ->type_name("FILE");
    add_state(command, "--state", arguments.state, "WebGAL properties to draw with; a tween sets out from them");
    command.add_option("--seed", arguments.seed, "Picks the bands of the glitch effect")
        ->transform(natural)
        ->type_name("N");
    command
        .add_option("--loop", arguments.loop, "Whether a GIF or a WebP repeats (default: unless the clip plays once)")
        ->type_name("true|false");
    command.add_flag("--force", arguments.force, "Replace OUT even if kineo did not draw it, or it is read-only");
    command.add_flag("--debug", arguments.debug, "Mark shapes, points, the origin and the bounds");
    add_picture_options(command, arguments);
    add_layout_options(command, arguments.layout);
    command.callback([&] {
        arguments.files = source.options.files;
        arguments.limits = source.options.limits;
        render(source, arguments);
    });
}

}  // namespace kineo::cli
