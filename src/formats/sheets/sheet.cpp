#include "formats/sheets/sheet.hpp"

#include <algorithm>
#include <array>

#include "model/asset_data.hpp"
#include "model/translate.hpp"

namespace kineo::sheets {

using detail::concat;
using detail::quote;

Sheet::Sheet(detail::Reading& reading)
    : reading_{reading},

      textures_{reading, {.noun = "image"}},
      frames_{reading.options.limits} {}

TextureId Sheet::find_picture(std::string_view file, std::string_view written, const Place& place) {
    detail::PathResolver::Folders folders = textures_.paths().usual_folders(/*root_first=*/false);
    folders.front() = detail::parent_of(file);
    const std::string namesake = concat(detail::stem_of(file), ".png");
    if (written.empty()) return textures_.find_in(folders, namesake, place);

    const std::array<std::string_view, 3> names{written, detail::name_of(written), namesake};
    const auto found = std::ranges::find_if(
        names, [&](std::string_view name) { return textures_.paths().texture(name, folders).exists; });
    const std::string_view name = found == names.end() ? written : *found;
    if (name != written) {
        reading_.diagnostics.warning(place, concat("image ", quote(written), " not found; using ", quote(name)));
    }
    return textures_.find_in(folders, name, place);
}

Still Sheet::add_sprite(Sprite sprite, std::optional<Flicks> duration) {
    const Rect& stored = sprite.stored;
    const Vec2 upright = sprite.rotated ? Vec2{stored.height, stored.width} : Vec2{stored.width, stored.height};
    const Vec2 size = sprite.untrimmed_size.value_or(upright);
    Still still{
        .name = sprite.name, .frame = {.duration = duration.value_or(usual_frame_time)}, .box = {0, 0, size.x, size.y}};
    if (!sprite.texture) return still;

    const auto [x, y] = sprite.offset;
    Affine matrix = sprite.rotated ? Affine{0, -1, 1, 0, x, y + upright.y} : Affine::translation(sprite.offset);
    if (sprite.flip_x) matrix = Affine{-1, 0, 0, 1, size.x, 0} * matrix;
    if (sprite.flip_y) matrix = Affine{1, 0, 0, -1, 0, size.y} * matrix;
    const RegionId region = reading_.builder.add_region(*sprite.texture, stored);
    still.named_regions.push_back(reading_.builder.named_regions.size());
    reading_.builder.named_regions.push_back(
        {std::move(sprite.name), region, matrix, duration.value_or(Flicks{}), sprite.is_name_generated});
    if (!stored.empty()) still.frame.parts.push_back({region, matrix});
    return still;
}

void Sheet::move_origin(Still& still, Vec2 origin) const {
    detail::translate(still.frame, -origin);
    still.box.x -= origin.x;
    still.box.y -= origin.y;
    for (const std::size_t position : still.named_regions) {
        Affine& matrix = reading_.builder.named_regions[position].matrix;
        matrix = Affine::translation(-origin) * matrix;
    }
}

void Sheet::set_nine_slice(FrameDraft& frame, const Rect& middle) const {
    if (frame.parts.empty()) return;
    const PartDraft& part = frame.parts.front();
    const Rect& region = reading_.builder.regions[detail::index(part.region)].rect;
    const Rect stored = bounds(part.matrix.inverse().value_or(Affine{}) * middle);
    const auto across = [&](float edge) { return std::max(0.F, std::min(edge, region.width)); };
    const auto down = [&](float edge) { return std::max(0.F, std::min(edge, region.height)); };
    frame.borders = Borders{across(stored.x), down(stored.y), across(region.width - stored.right()),
                            down(region.height - stored.bottom())};
}

void Sheet::refuse(const Place& place, std::string message) {
    if (!std::exchange(over_limit_, true)) reading_.diagnostics.error(place, std::move(message), Cause::over_limit);
}

bool Sheet::take_extra(std::string_view name) {
    extras_ += (sizeof(Shape) + name.size()) / sizeof(PartDraft);
    if (const std::size_t limit = reading_.options.limits.parts; extras_ > limit) {
        refuse(reading_.builder.place, concat("the slices, pivots and events pass the limit parts=", limit));
    }
    return !over_limit_;
}

bool Sheet::take_frames(std::uint64_t count, const Place& place) {
    if (!frames_.take(count)) refuse(place.file.empty() ? reading_.builder.place : place, frames_.refusal());
    return !over_limit_;
}

void Sheet::add_clip(const Sequence& sequence, std::span<const Still> stills) {
    const auto take_all = [&](const auto& extras) {
        return std::ranges::all_of(extras, [&](const auto& extra) { return take_extra(extra.name); });
    };
    ClipDraft clip{.name = sequence.name, .loop = sequence.loop, .speed = sequence.speed, .place = sequence.place};
    clip.frames.reserve(sequence.stills.size());
    for (const std::size_t position : sequence.stills) {
        const auto& [name, frame, box, named_regions] = stills[position];
        if (!take_all(frame.shapes) || !take_all(frame.points) || !take_all(frame.events)) return;
        clip.frames.push_back(frame);
        if (!clip.box && !box.empty()) clip.box = box;
    }
    reading_.builder.clips.push_back(std::move(clip));
}

}  // namespace kineo::sheets
