#include <cmath>
#include <unordered_map>

#include "formats/bank/bank.hpp"
#include "formats/bank/clips.hpp"

// The two dialects that list their sheets, each with a grid of its own.
namespace kineo::detail::bank {
namespace {

/// Version 2's editor writes pixels, and its manual shows fractions of the cell, under the same key.
Vec2 fractions_to_pixels(Vec2 hot_spot, Size cell) {
    const auto in_unit_range = [](float value) { return value >= 0 && value <= 1; };
    const bool whole = std::trunc(hot_spot.x) == hot_spot.x && std::trunc(hot_spot.y) == hot_spot.y;
    if (whole || !in_unit_range(hot_spot.x) || !in_unit_range(hot_spot.y)) return hot_spot;
    return {hot_spot.x * static_cast<float>(cell.width), hot_spot.y * static_cast<float>(cell.height)};
}

class SheetList {
public:
    enum class HotSpots : std::uint8_t { pixels, pixels_or_fractions };

    SheetList(JsonValue root, ClipBuilder& clips, HotSpots hot_spots) : clips_{clips} {
        const JsonValue list = root.required("spritesheets");
        is_readable_ = list.kind() == JsonKind::array;
        for (const JsonValue& item : list.items()) {
            if (item.object()) add(item, hot_spots);
        }
    }

    /// Takes the cells from the sheet that the clip names.
    void add_cells(JsonValue json, ClipDraft& clip, std::optional<Cells> cells, Flicks duration) {
        const JsonValue id = json.required("spritesheetId");
        const auto found = sheets_.find(id.string());
        if (found == sheets_.end()) {
            if (is_readable_ && id.kind() == JsonKind::string) {
                id.error(concat("spritesheetId ", quote(id.string()), " is not the id of any of the spritesheets"));
            }
            return clips_.add_cells(json, clip, {}, cells, duration);
        }
        clips_.add_cells(json, clip, found->second.sheet, cells, duration);
        if (cells && !clip.frames.empty()) check_extent(json, found->first, found->second, *cells);
    }

private:
    struct Entry {
        Sheet sheet;
        int rows = 0;  ///< This and the next are used only for warnings; 0 if not given.
        int total_frames = 0;
    };

    void add(JsonValue json, HotSpots hot_spots) {
        json.report_unknown_keys({"id", "path", "frameWidth", "frameHeight", "columns", "rows", "totalFrames",
                                  "spacing", "margin", "hotspot"});
        const JsonValue id = json.required("id");
        Sheet sheet{clips_.texture(json.required("path")), Grid::read(json, /*required=*/false)};
        if (const JsonValue hot_spot = json["hotspot"]) {
            sheet.hot_spot = read_point(hot_spot, sheet.hot_spot);
            if (hot_spots == HotSpots::pixels_or_fractions) {
                sheet.hot_spot = fractions_to_pixels(sheet.hot_spot, sheet.grid.cell);
            }
        }
        const Entry entry{sheet, json["rows"].integer(0, 0), json["totalFrames"].integer(0, 0)};
        const std::string_view name = id.string();
        if (id.kind() == JsonKind::string && !sheets_.emplace(name, entry).second) {
            id.warning(concat("an earlier spritesheet has the id ", quote(name), ", and that one is used"));
        }
    }

    static void check_extent(JsonValue json, std::string_view id, const Entry& entry, Cells cells) {
        const std::int64_t last = cells.first + cells.count - 1;
        const auto warn = [&](std::string_view key, int value) {
            json.warning(concat("cell ", last, " is beyond spritesheet ", quote(id), ", whose ", key, " is ", value));
        };
        if (entry.total_frames > 0 && last >= entry.total_frames) {
            warn("totalFrames", entry.total_frames);
        } else if (entry.rows > 0 && last / entry.sheet.grid.columns >= entry.rows) {
            warn("rows", entry.rows);
        }
    }

    ClipBuilder& clips_;
    std::unordered_map<std::string_view, Entry> sheets_;
    bool is_readable_ = false;
};

Flicks read_frame_time(JsonValue framerate) {
    constexpr double default_rate = 12;
    const double per_second = framerate.number(default_rate);
    if (per_second <= 0) framerate.reject("more than 0");
    return from_seconds(1 / (per_second > 0 ? per_second : default_rate));
}

void add_typed_events(JsonValue events, ClipDraft& clip) {
    for (const JsonValue& item : events.items()) {
        const JsonValue json = item.object();
        json.report_unknown_keys({"frame", "type", "data"});
        const auto frame = static_cast<std::size_t>(json["frame"].integer(0, 0));
        FrameEvent event{std::string{json.required("type").string()}, json["data"].compact()};
        if (frame < clip.frames.size()) {
            clip.frames[frame].events.push_back(std::move(event));
        } else if (!clip.frames.empty()) {
            json.warning(concat("event ", quote(event.name), " is ignored: its frame is ", frame,
                                ", and the clip's last is ", clip.frames.size() - 1));
        }
    }
}

std::optional<Cells> read_sequence_cells(JsonValue json) {
    const JsonValue frames = json["frames"];
    if (frames && !frames.object()) return std::nullopt;
    frames.report_unknown_keys({"start", "count"});
    const JsonValue first = frames ? frames["start"] : json["startFrame"];
    const JsonValue count = frames ? frames["count"] : json["frameCount"];
    if (frames || first || count) return Cells::counted(first, count);
    ClipBuilder::report_no_frames(json);
    return std::nullopt;
}

}  // namespace

void read_v1(JsonValue root, ReadContext& context) {
    context.builder.format = "Olympe bank (version 1)";
    root.report_unknown_keys({"schema_version", "bankName", "spritesheets", "animations"});
    if (const std::string_view id = root["bankName"].string(); !id.empty()) context.builder.name = id;

    ClipBuilder clips{context, Severity::warning};
    SheetList sheets{root, clips, SheetList::HotSpots::pixels};
    clips.add_listed(root.required("animations"), [&](JsonValue json, ClipDraft& clip) {
        json.report_unknown_keys({"name", "spritesheetId", "startFrame", "endFrame", "framerate", "looping", "events"});
        clip.loop = json["looping"].boolean(true);
        const JsonValue first = json["startFrame"];
        const std::optional<Cells> cells = Cells::between(first, json["endFrame"]);
        sheets.add_cells(json, clip, cells, read_frame_time(json["framerate"]));
        add_typed_events(json["events"], clip);
    });
}

void read_v2(JsonValue root, ReadContext& context) {
    context.builder.format = "Olympe bank (version 2)";
    root.report_unknown_keys({"schema_version", "type", "bankId", "metadata", "spritesheets", "sequences"});
    if (const std::string_view id = root["bankId"].string(); !id.empty()) context.builder.name = id;

    ClipBuilder clips{context, Severity::warning};
    SheetList sheets{root, clips, SheetList::HotSpots::pixels_or_fractions};
    clips.add_listed(root.required("sequences"), [&](JsonValue json, ClipDraft& clip) {
        json.report_unknown_keys({"name", "spritesheetId", "frames", "startFrame", "frameCount", "frameDuration",
                                  "loop", "speed", "nextAnimation", "events"});
        if (const JsonValue events = json["events"]; !events.quiet().items().empty()) {
            events.warning("events are ignored: version 2 gives them no meaning", Cause::left_out);
        }
        clip.loop = json["loop"].boolean(true);
        read_speed_and_next(json, clip);
        const std::optional<Cells> cells = read_sequence_cells(json);
        sheets.add_cells(json, clip, cells, read_duration(json["frameDuration"]));
    });
}

}  // namespace kineo::detail::bank
