#include <fmt/format.h>

#include <algorithm>

#include "console.hpp"
#include "render_plan.hpp"

namespace kineo::cli {
namespace {

struct SheetCell {
    std::size_t clip = 0;  ///< Among those that the sheet shows.
    std::uint32_t frame = 0;
    Flicks time{};  ///< In place of the frame, for a skeleton.
};

std::string clip_length(const Asset& asset, const Clip& clip) {
    if (asset.skeleton() != nullptr) return fmt::format("{:.3g} s", to_seconds(clip.duration));
    return fmt::format("{}, {:.3g} s", counted(clip.frames.count, "frame"), to_seconds(clip.duration));
}

/// Its length, then the names of its events.
std::string frame_detail(const Asset& asset, const Frame& frame) {
    std::string detail = fmt::format("{:.0f} ms", to_seconds(frame.duration) * 1000);
    for (const FrameEvent& event : asset.events(frame)) detail += ", " + event.name;
    return detail;
}

/// The plan of one picture for each cell.
RenderPlan plan_cells(const std::vector<ClipDrawFunction>& clips, const std::vector<SheetCell>& cells) {
    RenderPlan plan;
    for (std::size_t i = 0; i < cells.size(); ++i) plan.movie_frames.push_back({Flicks{i}});
    plan.draw_at = [clips, cells](Flicks time, DrawList& list) {
        const SheetCell cell = cells[time.count()];
        clips[cell.clip]({}, cell.time, cell.frame, list);
    };
    return plan;
}

void add_moments(const Clip& clip, std::vector<SheetCell>& cells, std::vector<Caption>& captions) {
    const std::int64_t count = clip.duration > Flicks{} ? 12 : 1;
    for (std::int64_t i = 0; i < count; ++i) {
        cells.push_back({.time = clip.duration * i / count});
        captions.push_back({fmt::format("{:.3g} s", to_seconds(cells.back().time)), ""});
    }
}

void add_frames(const Asset& asset, const Clip& clip, const Source& source, std::vector<SheetCell>& cells,
                std::vector<Caption>& captions) {
    const std::span<const Frame> frames = asset.frames(clip);
    if (frames.empty()) fail(source.path, fmt::format("clip \"{}\" has no frames", printable(clip.name)));
    const std::size_t step = (frames.size() + most_sheet_cells - 1) / most_sheet_cells;
    if (step > 1) {
        print_message(source.path, "warning",
                      fmt::format("a sheet holds {} pictures, so it shows one frame in {}", most_sheet_cells, step));
    }
    for (std::size_t i = 0; i < frames.size(); i += step) {
        cells.push_back({0, static_cast<std::uint32_t>(i)});
        captions.push_back({std::to_string(i), frame_detail(asset, frames[i])});
    }
}

SheetPlan plan_frames_sheet(const Asset& asset, ClipId id, const Source& source, const RenderArguments& arguments) {
    const Clip& clip = asset.clip(id);
    std::vector<SheetCell> cells;
    std::vector<Caption> captions;
    asset.skeleton() != nullptr ? add_moments(clip, cells, captions) : add_frames(asset, clip, source, cells, captions);
    std::vector<ClipDrawFunction> clips;
    clips.push_back(clip_draw_function(asset, id, {}, source, arguments));
    return {fmt::format("{}: {}, {}", clip.name, clip_length(asset, clip), clip.loop ? "loop" : "once"), captions,
            plan_cells(clips, cells)};
}

SheetPlan plan_clips_sheet(const Asset& asset, const Source& source, const RenderArguments& arguments) {
    const std::size_t count = asset.clips().size();
    if (count > most_sheet_cells) {
        print_message(source.path, "warning",
                      fmt::format("a sheet holds {} pictures, so it leaves out the last {}", most_sheet_cells,
                                  counted(count - most_sheet_cells, "clip")));
    }
    std::vector<ClipDrawFunction> clips;
    std::vector<SheetCell> cells;
    std::vector<Caption> captions;
    for (std::uint32_t i = 0; i < std::min(count, most_sheet_cells); ++i) {
        const Clip& clip = asset.clip(ClipId{i});
        clips.push_back(clip_draw_function(asset, ClipId{i}, {}, source, arguments));
        cells.push_back({i, arguments.frame.value_or(clip.frames.count / 2),
                         asset.skeleton() != nullptr ? clip.duration / 2 : Flicks{}});
        captions.push_back({clip.name, clip_length(asset, clip)});
    }
    return {fmt::format("{}: {}", asset.name(), counted(count, "clip")), captions, plan_cells(clips, cells)};
}

}  // namespace

SheetPlan plan_sheet(const Asset& asset, const Source& source, const RenderArguments& arguments) {
    if (arguments.clip && arguments.frame) fail_usage("--sheet with --clip shows every frame, so it takes no --frame");
    const ClipId clip = source.choose_clip(asset, arguments.clip);
    return arguments.clip ? plan_frames_sheet(asset, clip, source, arguments)
                          : plan_clips_sheet(asset, source, arguments);
}

}  // namespace kineo::cli
