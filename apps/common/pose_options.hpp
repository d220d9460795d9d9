#pragma once

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <optional>
#include <string>
#include <vector>

#include "options.hpp"
#include "posing.hpp"

// The options that say how a skeleton is dressed and mixed. Like options.hpp, it is only for a program's main.cpp.
namespace kineo::cli {

/// Takes the number after the last comma off the text, if there is one from 0 to 1e9.
inline std::optional<double> take_last_number(std::string& text) {
    const std::size_t comma = text.rfind(',');
    std::string last = text.substr(comma + 1);
    if (comma == std::string::npos || !time_value()(last).empty()) return std::nullopt;
    text.resize(comma);
    return std::strtod(last.c_str(), nullptr);
}

inline FadeArgument parse_fade(const std::string& text) {
    FadeArgument fade{text};
    for (double* number : {&fade.duration, &fade.elapsed, &fade.time}) {
        const std::optional<double> last = take_last_number(fade.clip);
        if (!last) fail_usage(fmt::format("--fade-from {}: a fade is CLIP,TIME,ELAPSED,DURATION, in seconds", text));
        *number = *last;
    }
    return fade;
}

inline LayerArgument parse_layer(const std::string& text, bool additive) {
    std::string clip = text;
    const std::optional<double> last = take_last_number(clip);
    const std::optional<double> before_last = take_last_number(clip);
    if (!last || (before_last && *last > 1)) {
        fail_usage(fmt::format("{} {}: a layer is CLIP,TIME[,ALPHA], with TIME in seconds and ALPHA from 0 to 1",
                               additive ? "--add" : "--layer", text));
    }
    return {clip, before_last.value_or(*last), before_last ? *last : 1, additive};
}

/// Call it after `add_load_options`, whose `--layer` it replaces. A command that also takes Aseprite's files passes
/// `named_layers`, which gets each `--layer` that does not end in a number after a comma.
inline void add_mix_options(CLI::App& command, MixArguments& mix, std::vector<std::string>* named_layers = nullptr) {
    add_option(command, "--skin", "A,B", mix.skins, "The skins to wear; later ones win")->delimiter(',');
    add_callback(
        command, "--fade-from", "CLIP,TIME,ELAPSED,DURATION",
        [&mix](const std::string& text) { mix.fade = parse_fade(text); },
        "Be ELAPSED seconds into a cross-fade from CLIP, which is now at TIME");

    const auto add_layers = [&](const char* name, bool additive, const char* help) {
        const auto add = [&mix, additive, named_layers](const std::string& text) {
            if (std::string rest = text; !additive && named_layers != nullptr && !take_last_number(rest)) {
                named_layers->push_back(text);
            } else {
                mix.layers.push_back(parse_layer(text, additive));
            }
        };
        // As each is met, so that the two options keep their order.
        add_callback(command, name, "CLIP,TIME[,ALPHA]", add, help)->trigger_on_parse();
    };
    command.remove_option(command.get_option("--layer"));
    add_layers("--layer", false, "Lay a clip over the pose; later ones are higher");
    add_layers("--add", true, "The same, but add it to the pose");
}

}  // namespace kineo::cli
