#include <algorithm>

#include "formats/bank/bank.hpp"
#include "parse/json_builder.hpp"
#include "parse/paths.hpp"

namespace kineo::detail::bank {
namespace {

std::string bank_id(std::string_view path) {
    std::string id = repair_utf8(stem_of(path));
    std::ranges::replace_if(id, [](char c) { return !is_id_character(c); }, '_');
    return std::ranges::all_of(id, is_digit) ? "bank_" + id : id;
}

JsonBuilder bank_frame(const Flipbook::Frame& frame) {
    const Cel cel = frame.cel.value_or(Cel{});
    return {{"srcRect", cel.rect},
            {"duration", to_seconds(frame.duration)},
            {"hotSpot", -Vec2{cel.matrix.tx, cel.matrix.ty}}};
}

void add_playback(JsonBuilder& json, const Flipbook::Clip& clip) {
    json["loop"] = clip.loop;
    if (clip.speed != 1) json["speed"] = clip.speed;
    if (clip.next) json["nextAnimation"] = *clip.next;
}

/// A bank must have a grid, though frames with their own rectangles do not use it.
void add_grid(JsonBuilder& bank, const Flipbook& flipbook) {
    bank["frameWidth"] = flipbook.frame_size.width;
    bank["frameHeight"] = flipbook.frame_size.height;
    bank["columns"] = std::max(1, flipbook.sheets.front().size.width / flipbook.frame_size.width);
}

JsonBuilder manual_clip(const Flipbook::Clip& clip, const Flipbook& flipbook) {
    JsonBuilder json{{"name", clip.name}};
    add_playback(json, clip);
    for (const Flipbook::Frame& frame : clip.frames) {
        if (frame.cel && frame.cel->sheet != 0) json["spritesheetPath"] = flipbook.sheets[frame.cel->sheet].path;
    }
    for (const Flipbook::Frame& frame : clip.frames) {
        JsonBuilder& entry = json["frames"].push_back(bank_frame(frame));
        for (const FrameEvent& event : frame.events) entry["events"].push_back(event.name);
    }
    return json;
}

JsonBuilder keyed_clip(const Flipbook::Clip& clip, const Flipbook& flipbook) {
    JsonBuilder json{{"spritesheet", flipbook.sheets.front().path}};
    add_playback(json, clip);
    for (const Flipbook::Frame& frame : clip.frames) {
        JsonBuilder& entry = json["frames"].push_back(bank_frame(frame));
        // Olympe takes a hot spot of exactly (0, 0) to mean that of the frame before.
        if (JsonBuilder& spot = entry["hotSpot"]; spot["x"].number() == 0 && spot["y"].number() == 0) spot["x"] = 1e-6;
        if (!frame.events.empty()) entry["event"] = frame.events.front().name;
    }
    return json;
}

Result<std::string> write_bank(const Flipbook& flipbook, std::string_view path) {
    JsonBuilder bank{{"id", bank_id(path)}, {"spritesheetPath", flipbook.sheets.front().path}};
    add_grid(bank, flipbook);
    for (const Flipbook::Clip& clip : flipbook.clips) bank["animations"].push_back(manual_clip(clip, flipbook));
    Diagnostics advice;
    advice.warning({std::string{path}}, "this is the dialect of Olympe's manual, which no version of Olympe loads; for "
                                        "Olympe itself use --to bank-keyed");
    return {bank.with_mark().to_text(), advice};
}

Result<std::string> write_keyed_bank(const Flipbook& flipbook, std::string_view path) {
    JsonBuilder bank{{"bankId", bank_id(path)}};
    add_grid(bank, flipbook);
    for (const Flipbook::Clip& clip : flipbook.clips) bank["animations"][clip.name] = keyed_clip(clip, flipbook);
    return bank.with_mark().to_text();
}

using enum AssetFeature;
// Olympe keeps the texture of the first clip that it plays, so a keyed bank has one sheet.
constexpr Capabilities keyed_capabilities{
    {blank_frames, instants, speeds, durations, exact_times, fractional_offsets, fractional_shapes, any_clip_names}};

constexpr Capabilities manual_capabilities{{split_texels, several_sheets, blank_frames, instants, speeds, durations,
                                            exact_times, fractional_offsets, fractional_shapes, any_clip_names}};

}  // namespace

constinit const std::array<Writer, 2> writers{{
    {.id = OutputFormat::bank,
     .name = "bank",
     .title = "a bank",
     .write = write_bank,
     .capabilities = manual_capabilities,
     .path_base = PathBase::root,
     .needs_content = true},
    {.id = OutputFormat::bank_keyed,
     .name = "bank-keyed",
     .title = "a keyed bank",
     .write = write_keyed_bank,
     .capabilities = keyed_capabilities,
     .path_base = PathBase::root,
     .needs_content = true},
}};

}  // namespace kineo::detail::bank
