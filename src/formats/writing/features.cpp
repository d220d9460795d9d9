#include "formats/writing/features.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "formats/writing/flipbook.hpp"
#include "model/text.hpp"

namespace kineo::writing {
namespace {

using detail::concat;
using enum Feature;

bool is_whole(float number) { return number == std::floor(number); }

bool is_upright(const Affine& m) { return m.a == 1 && m.b == 0 && m.c == 0 && m.d == 1; }

void note_matrix(const Affine& m, Features& used) {
    const bool straight = std::abs(m.a) == 1 && std::abs(m.d) == 1 && m.b == 0 && m.c == 0;
    const bool crosswise = std::abs(m.b) == 1 && std::abs(m.c) == 1 && m.a == 0 && m.d == 0;
    if (crosswise && m.b < 0 && m.c > 0) {
        used.add(turned_regions);
    } else if (!is_upright(m)) {
        used.add(straight || crosswise ? flips : transforms);
    }
}

bool is_tint(const ColorTransform& color) {
    const auto is_byte = [](float value) {
        return value >= 0 && value <= 1 && std::abs(value * 255 - std::round(value * 255)) < 0.01F;
    };
    const auto is_signed_byte = [&](float value) { return is_byte(std::abs(value)); };
    const bool multiplies = color.mul[0] != 1 || color.mul[1] != 1 || color.mul[2] != 1;
    const bool adds = color.add != ColorTransform{}.add;
    return !(multiplies && adds) && color.add[3] == 0 && std::ranges::all_of(color.mul, is_byte) &&
           std::ranges::all_of(color.add, is_signed_byte);
}

/// Whether anything blends with what is behind the sprite. Within an isolated group, blending can be drawn.
bool blends_outward(const Asset& asset, Drawing drawing) {
    const std::span<const Part> parts = asset.parts(drawing);
    const auto any_blends = [&](std::size_t from, std::size_t to) {
        return std::ranges::any_of(parts.subspan(from, to - from),
                                   [&](const Part& part) { return asset.paint(part.paint).blend != Blend::normal; });
    };
    std::size_t seen = 0;
    for (const Group& group : asset.groups(drawing)) {
        if (!group.isolated() || group.parts.first < seen) continue;
        if (any_blends(seen, group.parts.first) || asset.paint(group.paint).blend != Blend::normal) return true;
        seen = group.parts.end();
    }
    return any_blends(seen, parts.size());
}

void note_picture(const Pose& pose, Features& used, std::set<TextureId>& textures) {
    const Asset& asset = pose.asset();
    const Drawing drawing = asset.drawing(pose.frame_data());
    used.add(layers, drawing.parts.count > 1 || drawing.groups.count > 0);
    used.add(blends, blends_outward(asset, drawing));
    used.add(other_colors, pose.color() != white);
    for (const Part& part : pose.parts()) {
        const auto& [texture, rect] = asset.region(part.region);
        const ColorTransform color = pose.part_color().value_or(asset.paint(part.paint).color);
        note_matrix(part.matrix, used);
        if (color != ColorTransform{}) used.add(is_tint(color) ? tints : other_colors);
        used.add(split_texels, !std::ranges::all_of(std::array{rect.x, rect.y, rect.width, rect.height}, is_whole));
        used.add(unsaved_sheets, asset.texture(texture).pixels != nullptr);
        used.add(missing_sheets, asset.texture(texture).size.empty());
        textures.insert(texture);
    }
}

void note_extras(const Asset& asset, const Frame& frame, Features& used) {
    used.add(lasting_colors, asset.color_change(frame) != ColorChange{});
    used.add(curves, asset.motion(frame) != nullptr);
    used.add(borders, asset.borders(frame).has_value());
    used.add(instants, frame.duration == Flicks{});
    for (const FrameEvent& event : asset.events(frame)) {
        used.add(events);
        used.add(payloads, !event.payload.empty());
    }
    for (const Shape& shape : asset.shapes(frame)) {
        used.add(shape.kind == ShapeKind::rectangle ? rectangles : other_shapes);
    }
    for (const Point& point : asset.points(frame)) {
        used.add(point.name == pivot_name ? pivots : other_points);
        used.add(turned_points, !is_upright(point.matrix));
    }
}

void note_playing(const Clip& clip, Features& used) {
    used.add(one_shots, !clip.loop);
    used.add(next_clips, !clip.loop && clip.next != ClipId::none);
    used.add(frozen_clips, clip.speed == 0);
    used.add(backward_clips, clip.speed < 0);
    used.add(empty_clips, clip.frames.count == 0);
}

std::string_view wording(Feature feature) {
    switch (feature) {
        case blends: return "blend modes, so nothing blends with what is behind the sprite";
        case lasting_colors: return "a colour that outlasts its clip, so every pass looks like the first";
        case curves: return "curves, so each frame stays as it starts";
        case borders: return "nine-slice borders, which are left out";
        case events: return "events, which are left out";
        case payloads: return "the data of events, which is left out";
        case rectangles: return "rectangle shapes, which are left out";
        case other_shapes: return "circle and polygon shapes, which are left out";
        case pivots: return "pivots, which are left out";
        case other_points: return "named points, which are left out";
        case turned_points: return "the rotation and scale of points, which are left out";
        case one_shots: return "that a clip plays once, so it loops";
        case next_clips: return "which clip comes next, so none does";
        case frozen_clips: return "a speed of 0, so the clip plays";
        case backward_clips: return "a negative speed, so the clip plays forwards";
        case empty_clips: return "clips with no frames, which are left out";
        case instants: return "frames that take no time, so they may show";
        case durations: return "this timing, so every frame lasts 1/24 s";
        case exact_times: return "this timing, which is rounded to milliseconds";
        case fractions: return "fractions of a pixel, so offsets, shapes and the origin are rounded";
        case repeated_names: return "two clips of one name, so the later is numbered";
        case any_names: return "these names, which read back changed";
        default: return "these pictures";
    }
}

/// A detail goes without saying once the thing that it belongs to is lost.
bool is_implied(Feature feature, Features held) {
    return (feature == payloads && !held.has(events)) || (feature == turned_points && !held.has(other_points)) ||
           (feature == instants && !held.has(durations));
}

}  // namespace

Uses uses_beyond(const Asset& asset, Features held) {
    Uses uses;
    std::set<TextureId> all_textures;
    for (std::size_t index = 0; index < asset.clips().size(); ++index) {
        const Clip& clip = asset.clips()[index];
        Features used;
        std::set<TextureId> textures;
        note_playing(clip, used);
        for (const Pose& pose : poses_of(asset, index)) {
            note_picture(pose, used, textures);
            note_extras(asset, pose.frame_data(), used);
        }
        all_textures.insert(textures.begin(), textures.end());
        used.add(sheets_in_a_clip, textures.size() > 1);
        used.add(several_sheets, all_textures.size() > 1);

        for (int number = 0; number < static_cast<int>(speeds); ++number) {
            const auto feature = static_cast<Feature>(number);
            if (used.has(feature) && !held.has(feature) && !is_implied(feature, held))
                uses[feature].push_back(clip.name);
        }
    }
    return uses;
}

std::string describe_loss(std::string_view format, Feature feature, const std::vector<std::string>& clips) {
    constexpr std::size_t most_named = 4;
    std::string text = concat(format, " cannot hold ", wording(feature), clips.size() == 1 ? ": clip " : ": clips ");
    for (std::size_t i = 0; i < std::min(clips.size(), most_named); ++i) {
        text += concat(i == 0 ? "" : ", ", detail::quote(clips[i]));
    }
    return clips.size() > most_named ? concat(text, " and ", clips.size() - most_named, " more") : text;
}

}  // namespace kineo::writing
