#include "formats/common/sheet_builder.hpp"

#include <algorithm>
#include <array>

#include "model/asset_data.hpp"
#include "model/translate.hpp"

namespace kineo::detail::sheets {

SheetBuilder::SheetBuilder(ReadContext& context)
    : context_{context}, textures_{context, {.noun = "image"}}, frames_{context.options.limits} {}

TextureId SheetBuilder::find_picture(std::string_view file, std::string_view written, const Place& place) {
    PathResolver::Folders folders = textures_.paths().search_folders(/*root_first=*/false);
    folders.front() = parent_of(file);
    const std::string same_name = concat(stem_of(file), ".png");
    if (written.empty()) return textures_.find_in(folders, same_name, place);

    const std::array<std::string_view, 3> names{written, name_of(written), same_name};
    const auto found = std::ranges::find_if(
        names, [&](std::string_view name) { return textures_.paths().texture(name, folders).exists; });
    const std::string_view name = found == names.end() ? written : *found;
    if (name != written) {
        context_.diagnostics.warning(place, concat("image ", quote(written), " not found; using ", quote(name)));
    }
    return textures_.find_in(folders, name, place);
}

SheetFrame SheetBuilder::add_sprite(Sprite sprite, std::optional<Flicks> duration) {
    const Rect& stored = sprite.stored;
    const Vec2 upright = sprite.rotated ? Vec2{stored.height, stored.width} : Vec2{stored.width, stored.height};
    const Vec2 size = sprite.untrimmed_size.value_or(upright);
    SheetFrame sheet_frame{.name = sprite.name,
                           .frame = {.duration = duration.value_or(default_frame_time)},
                           .box = {0, 0, size.x, size.y}};
    if (!sprite.texture) return sheet_frame;

    const auto [x, y] = sprite.offset;
    Affine matrix = sprite.rotated ? Affine{0, -1, 1, 0, x, y + upright.y} : Affine::translation(sprite.offset);
    if (sprite.flip_x) matrix = Affine{-1, 0, 0, 1, size.x, 0} * matrix;
    if (sprite.flip_y) matrix = Affine{1, 0, 0, -1, 0, size.y} * matrix;
    const RegionId region = context_.builder.add_region(*sprite.texture, stored);
    sheet_frame.named_regions.push_back(context_.builder.named_regions.size());
    context_.builder.named_regions.push_back(
        {std::move(sprite.name), region, matrix, duration.value_or(Flicks{}), sprite.is_name_generated});
    if (!stored.empty()) sheet_frame.frame.parts.push_back({region, matrix});
    return sheet_frame;
}

void SheetBuilder::move_origin(SheetFrame& sheet_frame, Vec2 origin) const {
    translate(sheet_frame.frame, -origin);
    sheet_frame.box.x -= origin.x;
    sheet_frame.box.y -= origin.y;
    for (const std::size_t position : sheet_frame.named_regions) {
        Affine& matrix = context_.builder.named_regions[position].matrix;
        matrix = Affine::translation(-origin) * matrix;
    }
}

void SheetBuilder::set_nine_slice(FrameDraft& frame, const Rect& center_rect) const {
    if (frame.parts.empty()) return;
    const PartDraft& part = frame.parts.front();
    const Rect& region = context_.builder.regions[index(part.region)].rect;
    const Rect stored = bounds(part.matrix.inverse().value_or(Affine{}) * center_rect);
    const auto across = [&](float edge) { return std::max(0.F, std::min(edge, region.width)); };
    const auto down = [&](float edge) { return std::max(0.F, std::min(edge, region.height)); };
    frame.borders = Borders{across(stored.x), down(stored.y), across(region.width - stored.right()),
                            down(region.height - stored.bottom())};
}

void SheetBuilder::report_over_limit(const Place& place, std::string message) {
    if (!std::exchange(over_limit_, true)) context_.diagnostics.error(place, std::move(message), Cause::over_limit);
}

bool SheetBuilder::count_extra(std::string_view name) {
    extras_ += (sizeof(Shape) + name.size()) / sizeof(PartDraft);
    if (const std::size_t limit = context_.options.limits.parts; extras_ > limit) {
        report_over_limit(context_.builder.place, concat("the slices, pivots and events pass the limit parts=", limit));
    }
    return !over_limit_;
}

bool SheetBuilder::count_frames(std::uint64_t count, const Place& place) {
    if (!frames_.take(count))
        report_over_limit(place.file.empty() ? context_.builder.place : place, frames_.error_message());
    return !over_limit_;
}

void SheetBuilder::add_clip(const Sequence& sequence, std::span<const SheetFrame> sheet_frames) {
    const auto count_all = [&](const auto& extras) {
        return std::ranges::all_of(extras, [&](const auto& extra) { return count_extra(extra.name); });
    };
    ClipDraft clip{.name = sequence.name, .loop = sequence.loop, .speed = sequence.speed, .place = sequence.place};
    clip.frames.reserve(sequence.sheet_frames.size());
    for (const std::size_t position : sequence.sheet_frames) {
        const auto& [name, frame, box, named_regions] = sheet_frames[position];
        if (!count_all(frame.shapes) || !count_all(frame.points) || !count_all(frame.events)) return;
        clip.frames.push_back(frame);
        if (!clip.box && !box.empty()) clip.box = box;
    }
    context_.builder.clips.push_back(std::move(clip));
}

}  // namespace kineo::detail::sheets
