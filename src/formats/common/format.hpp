#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/load/load.hpp"
#include "kineo/model/asset_builder.hpp"
#include "model/text.hpp"
#include "parse/input.hpp"

namespace kineo::detail {

/// How much of the `Limits` the rigs of a load have used up.
struct Spent {
    std::uint64_t frames = 0;
    std::uint64_t parts = 0;
    std::uint64_t visits = 0;
};

/// The options, apart from those for rigs, that a reader had a use for.
struct Heeded {
    bool whole_timeline = false;
    bool layers = false;
    bool grid = false;
    bool sprite_frames = false;
};

/// One file being read.
struct Reading {
    Input& input;
    const LoadOptions& options;
    /// Comes named after the file. It is built even after errors, for what `build` can add to them, so a reader puts
    /// something harmless in the place of whatever it has refused.
    AssetBuilder builder{};
    Diagnostics diagnostics{};
    /// Those of `options.symbols` that this file has. They use the builder's regions.
    std::vector<ClipDraft> symbol_clips{};
    Spent spent{};
    Heeded heeded{};

    /// The top-level object of a JSON input; absent, with an error, if there is none.
    [[nodiscard]] JsonValue json_object() {
        const JsonDocument& document = input.json();
        if (document.error) diagnostics.add(*document.error);
        return JsonValue{document, &diagnostics}.object();
    }
};

/// A row of the table in load.cpp.
struct Format {
    /// Whether the content is of this format, sound or not. Reports nothing.
    bool (*claims)(Input& input);
    void (*read)(Reading& reading);
    /// A file that no format claims is still read as this one if it has this extension. Leave out one that other
    /// programs use too.
    std::string_view own_extension{};
    /// Its reader heeds the options for rigs, and leaves at least one clip, in the file's own space, to be anchored.
    bool is_rig = false;
};

/// Counts frames against `Limits::frames` before they are made.
class FrameBudget {
public:
    explicit FrameBudget(const Limits& limits) : limit_{limits.frames} {}

    /// False, taking none, if they do not all fit.
    [[nodiscard]] bool take(std::uint64_t frames) {
        if (frames > limit_ - taken_) return false;
        taken_ += frames;
        return true;
    }

    [[nodiscard]] std::string refusal() const { return concat("there are more frames than the limit frames=", limit_); }

private:
    std::uint64_t limit_;
    std::uint64_t taken_ = 0;
};

/// How a message names a clip.
[[nodiscard]] inline std::string clip_subject(std::string_view name) { return concat("clip ", quote(name)); }

}  // namespace kineo::detail
