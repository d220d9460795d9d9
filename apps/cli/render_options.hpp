#pragma once

#include <fmt/format.h>

#include "commands.hpp"
#include "options.hpp"
#include "pose_options.hpp"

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
    add_callback<std::vector<float>>(command, "--view", "X,Y,W,H", set_view,
                                     "The part of the space to show (default: all that is drawn, or a scene's stage)")
        ->delimiter(',')
        ->transform(any_number())
        ->excludes("--all");
    add_option(command, "--scale", "K", arguments.scale, "Pixels for each unit of the view")
        ->transform(positive_number());
    add_callback(command, "--filter", "nearest|linear", set_sampling,
                 "Sampling (default: nearest for upright art at a whole scale)")
        ->check(CLI::IsMember({"nearest", "linear"}).description(""));
    add_option(command, "--background", "#RRGGBB|PICTURE", arguments.background,
               "A colour or a picture (default: transparent)");
    add_callback(command, "--blend", "MODE", set_blend, "How it blends with the background: add, multiply, screen...");
}

inline void add_layout_options(CLI::App& command, Layout& layout) {
    const auto add = [&](const char* name, const char* type, const char* help, auto set) {
        return add_callback(command, name, type, set, help)->group("Layout");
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
    const auto add_number = [&]<class Number>(const char* name, const char* type, Number NineSlice::* member,
                                              const char* help) {
        const auto set = [slice, member](const Number& value) { slice().*member = value; };
        return add_callback<Number>(command, name, type, set, help)->group("Layout")->needs(sliced);
    };
    add_number("--border", "TEXELS", &NineSlice::border, "The corners' size (default: the frame's own, or a third)")
        ->transform(any_number());
    add_number("--border-scale", "K", &NineSlice::border_scale, "How large the corners are drawn")
        ->transform(positive_number());
    add_number("--max-tiles", "N", &NineSlice::max_tiles, "Stretch an axis that would need more (default: 256)")
        ->transform(number_in(1, 65'535, "a count from 1 to 65535"));
    const auto tile = [slice] { slice().tile = true; };
    command.add_flag_callback("--tile", tile, "Repeat the edges and the middle")->needs(sliced)->group("Layout");
}

inline void add_render(CLI::App& app, Source& source, RenderArguments& arguments) {
    CLI::App& command = add_command(app, source, "render", "Draw a clip or a scene as a GIF, an animated WebP or PNGs",
                                    "  kineo render hero.achx --clip Walk --scale 4 -o walk.gif\n"
                                    "  kineo render hero.achx --all -o hero.webp\n"
                                    "  kineo render hero.achx --clip Attack --frame 3 -o hit.png\n"
                                    "  kineo render hero.achx --sheet --clip Attack -o attack.png\n"
                                    "  kineo render hero.achx --tween hop.json --state '{\"blur\":2}' -o hop.webp\n"
                                    "  kineo render scene/start.txt --scale 0.5 -o start.webp\n"
                                    "  kineo render hero.achx --fps 30 --duration 2 -o 'frames/idle-###.png'");
    add_option(command, "-o,--output", "OUT", arguments.output,
               "NAME.gif, NAME.webp, NAME.png (a still) or NAME###.png (numbered)")
        ->required();
    const CLI::Validator natural = number_in(0, 4'294'967'295, "a whole number from 0 to 4294967295");
    CLI::Option* clip = add_option(command, "--clip", "NAME", arguments.clip,
                                   "The clip to draw (default: the first; for a still of a skeleton, its setup pose)");
    command.add_flag("--all", arguments.all, "Every clip, side by side")->excludes(clip);
    CLI::Option* frame =
        add_option(command, "--frame", "N", arguments.frame, "A still of this frame, from 0")->transform(natural);
    CLI::Option* at = add_option(command, "--at", "SECONDS", arguments.at, "A still of this time")
                          ->transform(time_value())
                          ->excludes(frame);
    add_option(command, "--fps", "N", arguments.fps,
               "Sample at this rate (default: each frame at its own length; 30 with a tween or a scene)")
        ->transform(positive_number())
        ->excludes(frame, at);
    add_option(command, "--duration", "SECONDS", arguments.duration,
               "How long to play (default: one pass, or all of a tween or a scene)")
        ->transform(positive_number())
        ->excludes(frame, at);
    add_option(command, "--tween", "FILE", arguments.tween, "A keyframe animation to move and filter the clip with");
    command.add_flag("--sheet", arguments.sheet, "A labelled contact sheet of every clip, or of the frames of --clip")
        ->excludes("--at", "--fps", "--duration", "--tween");
    add_state(command, "--state", arguments.state, "WebGAL properties to draw with; a tween sets out from them");
    add_option(command, "--seed", "N", arguments.seed, "Picks the bands of the glitch effect")->transform(natural);
    add_option(command, "--loop", "true|false", arguments.loop,
               "Whether a GIF or a WebP repeats (default: unless the clip plays once)");
    command.add_flag("--force", arguments.force, "Replace OUT even if kineo did not draw it, or it is read-only");
    command.add_flag("--debug", arguments.debug, "Mark shapes, points, bones, the origin and the bounds");
    add_mix_options(command, arguments.mix, &source.options.layers);
    add_picture_options(command, arguments);
    add_layout_options(command, arguments.layout);
    command.callback([&] { render(source, arguments); });
}

}  // namespace kineo::cli
