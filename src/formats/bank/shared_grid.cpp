#include <algorithm>

#include "formats/bank/bank.hpp"
#include "formats/bank/clips.hpp"

// The two dialects in which the whole bank shares a grid.
namespace kineo::detail::bank {
namespace {

bool is_good_id(std::string_view id) {
    return std::ranges::all_of(id, is_id_character) && !std::ranges::all_of(id, is_digit);
}

void add_manual_frames(JsonValue json, ClipDraft& clip, const Sheet& sheet, ClipBuilder& clips) {
    const JsonValue frames = json["frames"];
    const JsonValue range = json["frameRange"];
    const bool empty_list = frames.kind() == JsonKind::array && frames.items().empty();
    if (frames && !empty_list) {
        range.warning("frameRange is ignored, since there are frames too");
        clips.add_frames(frames, clip, sheet.texture);
    } else if (!range) {
        ClipBuilder::report_no_frames(json);
    } else if (range.object()) {
        range.report_unknown_keys({"start", "end", "frameDuration"});
        const JsonValue start = range.required("start");
        const JsonValue end = range.required("end");
        const std::optional<Cells> cells = start && end ? Cells::between(start, end) : std::nullopt;
        clips.add_cells(range, clip, sheet, cells, read_duration(range["frameDuration"]));
    }
}

void add_keyed_frames(JsonValue json, ClipDraft& clip, const Sheet& sheet, ClipBuilder& clips) {
    const JsonValue frames = json["frames"];
    if (frames.kind() == JsonKind::array) return clips.add_frames(frames, clip, sheet.texture);

    const JsonValue duration = json["frameDuration"];
    std::optional<Cells> cells;
    if (frames.kind() == JsonKind::object) {
        frames.report_unknown_keys({"start", "count"});
        const JsonValue start = frames["start"];
        cells = Cells::counted(start, frames["count"]);
    } else if (frames) {
        frames.reject("an object or an array");
    } else if (const JsonValue count = json["frameCount"]; count || duration) {
        cells = Cells::counted({}, count);
    } else {
        ClipBuilder::report_no_frames(json);
    }
    clips.add_cells(json, clip, sheet, cells, read_duration(duration));
}

}  // namespace

void read_shared_grid(JsonValue root, ReadContext& context) {
    context.builder.format = "Olympe bank";
    root.report_unknown_keys(
        {"id", "spritesheetPath", "frameWidth", "frameHeight", "columns", "spacing", "margin", "animations"});
    const JsonValue id = root.required("id");
    context.builder.name = id.string();
    if (id.kind() == JsonKind::string && !is_good_id(context.builder.name)) {
        id.warning(
            concat("id ", quote(context.builder.name), " should be letters, digits and _, and not digits alone"));
    }

    ClipBuilder clips{context, Severity::error};
    const Sheet bank_sheet{clips.texture(root.required("spritesheetPath")), Grid::read(root, /*required=*/true)};
    clips.add_listed(root.required("animations"), [&](JsonValue json, ClipDraft& clip) {
        json.report_unknown_keys({"name", "loop", "speed", "nextAnimation", "spritesheetPath", "frameRange", "frames"});
        const JsonValue loop = json["loop"];
        if (!loop) json.warning("the key \"loop\" is missing, so the clip loops");
        clip.loop = loop.boolean(true);
        read_speed_and_next(json, clip);

        Sheet sheet = bank_sheet;
        if (const JsonValue path = json["spritesheetPath"]; !path.string().empty()) sheet.texture = clips.texture(path);
        add_manual_frames(json, clip, sheet, clips);
    });
}

void read_keyed(JsonValue root, ReadContext& context) {
    context.builder.format = "Olympe bank (keyed)";
    root.report_unknown_keys({"bankId", "frameWidth", "frameHeight", "columns", "spacing", "margin", "animations"});
    if (const std::string_view id = root["bankId"].string(); !id.empty()) context.builder.name = id;

    ClipBuilder clips{context, Severity::warning};
    const Grid grid = Grid::read(root, /*required=*/false);
    clips.add_keyed(root.required("animations"), [&](JsonValue json, ClipDraft& clip) {
        json.report_unknown_keys(
            {"spritesheet", "loop", "speed", "nextAnimation", "frames", "frameDuration", "frameCount"});
        clip.loop = json["loop"].boolean(true);
        read_speed_and_next(json, clip);
        add_keyed_frames(json, clip, {clips.texture(json.required("spritesheet")), grid}, clips);
    });
}

}  // namespace kineo::detail::bank
