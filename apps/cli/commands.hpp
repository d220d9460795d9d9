#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kineo/convert/convert.hpp"
#include "kineo/convert/pack_files.hpp"
#include "kineo/render/renderer.hpp"
#include "posing.hpp"
#include "source.hpp"

// Each command takes its parsed arguments, and throws a `Failure` on an error.
namespace kineo::cli {

[[nodiscard]] inline Replace replace_mode(bool force) { return force ? Replace::any : Replace::marked; }

/// Of a file, or of every animation file under a folder.
void info(const Source& source, bool as_json);
/// Prints a state graph for Graphviz.
void dot(const Source& source);
void dump(const Source& source);

struct CheckArguments {
    std::vector<std::string> paths;
    std::optional<std::string> asset;  ///< To check graphs against.
    LoadOptions options;
    Log log;
    bool strict = false;
    bool json = false;
};

/// Whether the files pass.
[[nodiscard]] bool check(const CheckArguments& arguments);

struct TraceArguments {
    std::optional<std::string> clip;
    std::vector<double> steps;
    double speed = 1;
    std::optional<bool> loop;
};

void trace(const Source& source, const TraceArguments& arguments);

void pose(const Source& source, const PoseArguments& arguments);

struct TweenArguments {
    std::vector<double> times;
    std::optional<Properties> from;
    std::optional<std::uint32_t> repeat;
    std::optional<std::string> target;
    std::optional<std::string> plot;
    bool force = false;
};

void tween(const Source& source, const TweenArguments& arguments);

struct RenderArguments {
    std::string output;
    MixArguments mix;
    std::optional<std::string> clip;
    bool all = false;
    std::optional<std::uint32_t> frame;
    std::optional<double> at;
    std::optional<double> fps;
    std::optional<double> duration;
    std::optional<Rect> view;
    float scale = 1;
    std::optional<Sampling> sampling;
    std::string background;
    Blend blend = Blend::normal;
    std::optional<Properties> state;
    std::optional<std::string> tween;
    std::uint32_t seed = 0;
    Layout layout;
    bool debug = false;
    std::optional<bool> loop;
    bool force = false;
    bool sheet = false;
};

void render(const Source& source, RenderArguments arguments);

struct ConvertArguments {
    std::string output;
    std::optional<std::string> target;
    ConvertOptions options;
    bool replace_clips = false;
};

void convert(const Source& source, const ConvertArguments& arguments);

struct PackArguments {
    std::vector<std::string> inputs;
    std::string output;
    PackFilesOptions options;
};

void pack(const PackArguments& arguments);

/// Replaces this process with `kineo-view`. `self` is `argv[0]`.
[[noreturn]] void view(const char* self, std::span<char* const> arguments);

}  // namespace kineo::cli
