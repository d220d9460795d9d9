#include "formats/bank/clips.hpp"

#include <algorithm>

namespace kineo::detail::bank {
namespace {

/// Nothing, with an error, unless it is absent or a whole number from 0.
std::optional<int> read_index(JsonValue json, int fallback) {
    const int value = json ? json.integer(-1, 0) : fallback;
    return value < 0 ? std::nullopt : std::optional{value};
}

Rect read_rect(JsonValue json) {
    const JsonValue rect = json.object();
    rect.report_unknown_keys({"x", "y", "w", "h"});
    return {rect.required("x").real(0), rect.required("y").real(0), rect.required("w").real(0, 0),
            rect.required("h").real(0, 0)};
}

}  // namespace

Grid Grid::read(JsonValue object, bool required) {
    const auto positive = [&](std::string_view key, int fallback) {
        // The fallback for an invalid number is 1, which stays inside the sheet and so causes no second message.
        const JsonValue json = required ? object.required(key) : object[key];
        return json.integer(json || required ? 1 : fallback, 1);
    };
    return {.cell = {positive("frameWidth", 32), positive("frameHeight", 32)},
            .columns = positive("columns", 1),
            .spacing = object["spacing"].integer(0, 0),
            .margin = object["margin"].integer(0, 0)};
}

Rect Grid::rect(std::int64_t index) const {
    const auto edge = [&](std::int64_t cells, int size) {
        return static_cast<float>(margin + static_cast<double>(cells) * (static_cast<double>(size) + spacing));
    };
    return {edge(index % columns, cell.width), edge(index / columns, cell.height), static_cast<float>(cell.width),
            static_cast<float>(cell.height)};
}

std::optional<Cells> Cells::counted(JsonValue first, JsonValue count) {
    const std::optional<int> from = read_index(first, 0);
    const std::optional<int> how_many = read_index(count, 1);
    if (!from || !how_many) return std::nullopt;
    return Cells{*from, *how_many};
}

std::optional<Cells> Cells::between(JsonValue first, JsonValue last) {
    const std::optional<int> from = read_index(first, 0);
    const std::optional<int> to = read_index(last, 0);
    if (!from || !to) return std::nullopt;
    if (*from <= *to) return Cells{*from, std::int64_t{*to} - *from + 1};
    first.error(
        concat("invalid range: ", first.key(), " ", *from, " > ", last ? last.key() : "the default end of", " ", *to));
    return std::nullopt;
}

Flicks read_duration(JsonValue seconds) { return from_seconds(seconds.real(0.1F, 0)); }

Vec2 read_point(JsonValue point, Vec2 fallback) {
    const JsonValue object = point.object();
    object.report_unknown_keys({"x", "y"});
    return {object["x"].real(fallback.x), object["y"].real(fallback.y)};
}

void read_speed_and_next(JsonValue json, ClipDraft& clip) {
    clip.speed = json["speed"].number(1);
    if (const std::string_view next = json["nextAnimation"].string(); !next.empty()) clip.next = next;
}

ClipBuilder::ClipBuilder(ReadContext& context, Severity if_sheet_is_missing)
    : context_{context},
      if_sheet_is_missing_{if_sheet_is_missing},
      textures_{context, {.noun = "spritesheet", .from_root = true, .if_missing = if_sheet_is_missing}},
      budget_{context.options.limits} {}

std::optional<TextureId> ClipBuilder::texture(JsonValue path) {
    const std::string_view written = path.string();
    if (!written.empty()) return textures_.find(written, [&] { return path.place(); });
    if (path.kind() == JsonKind::string) {
        context_.diagnostics.add({if_sheet_is_missing_, path.place(), concat(path.key(), " is empty")});
    }
    return std::nullopt;
}

void ClipBuilder::add_listed(JsonValue array, const Fill& fill) {
    for (const JsonValue& item : array.items()) {
        if (!item.object()) continue;
        const JsonValue name = item.required("name");
        const std::string_view text = name.string();
        add(item, name.kind() == JsonKind::string ? std::optional{text} : std::nullopt, fill);
    }
}

void ClipBuilder::add_keyed(JsonValue object, const Fill& fill) {
    for (const JsonValue& member : object.members()) {
        if (member.object()) add(member, member.key(), fill);
    }
}

void ClipBuilder::add(JsonValue json, std::optional<std::string_view> name, const Fill& fill) {
    const std::string subject = name ? clip_label(*name) : "clip with no name";
    json = json.about(subject);
    if (name && !names_.insert(*name).second) json.error("an earlier clip has the same name");

    ClipDraft clip{.name = std::string{name.value_or("")}, .place = json.place()};
    fill(json, clip);
    const auto takes_time = [](const FrameDraft& frame) { return frame.duration != Flicks{}; };
    if (!clip.frames.empty() && std::ranges::none_of(clip.frames, takes_time)) json.warning("its total length is zero");
    context_.builder.clips.push_back(std::move(clip));
}

bool ClipBuilder::reserve_frames(JsonValue json, ClipDraft& clip, std::uint64_t frames) {
    if (frames == 0) {
        report_no_frames(json);
        return false;
    }
    if (!budget_.take(frames)) {
        json.error(concat(budget_.error_message(), "; this clip asks for ", frames), Cause::over_limit);
        return false;
    }
    clip.frames.reserve(static_cast<std::size_t>(frames));
    return true;
}

FrameDraft ClipBuilder::frame(std::optional<TextureId> texture, const Rect& rect, Vec2 hot_spot, Flicks duration) {
    FrameDraft draft{.duration = duration};
    if (texture) {
        draft.parts.push_back({context_.builder.add_region(*texture, rect), Affine::translation(Vec2{} - hot_spot)});
    }
    return draft;
}

void ClipBuilder::add_cells(JsonValue json, ClipDraft& clip, const Sheet& sheet, std::optional<Cells> cells,
                            Flicks duration) {
    if (!cells || !reserve_frames(json, clip, cells->count)) return;
    for (std::int64_t i = 0; i < cells->count; ++i) {
        clip.frames.push_back(frame(sheet.texture, sheet.grid.rect(cells->first + i), sheet.hot_spot, duration));
    }
}

void ClipBuilder::add_frames(JsonValue array, ClipDraft& clip, std::optional<TextureId> texture) {
    const std::vector<JsonValue> items = array.items();
    if (array.kind() != JsonKind::array || !reserve_frames(array, clip, items.size())) return;
    for (const JsonValue& item : items) {
        const JsonValue json = item.object();
        json.report_unknown_keys({"srcRect", "duration", "hotSpot", "event", "events"});
        const Rect rect = read_rect(json.required("srcRect"));
        const Vec2 hot_spot = read_point(json["hotSpot"], {rect.width / 2, rect.height / 2});
        FrameDraft& draft = clip.frames.emplace_back(frame(texture, rect, hot_spot, read_duration(json["duration"])));
        // The keyed dialect has one event and the documented one a list.
        if (const std::string_view name = json["event"].string(); !name.empty()) {
            draft.events.push_back({std::string{name}});
        }
        for (const JsonValue& name : json["events"].items()) draft.events.push_back({std::string{name.string()}});
    }
}

}  // namespace kineo::detail::bank
