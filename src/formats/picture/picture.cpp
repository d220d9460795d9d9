#include "formats/picture/picture.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formats/common/sheet_builder.hpp"
#include "kineo/image/image_file.hpp"
#include "parse/paths.hpp"

namespace kineo::detail::picture {
namespace {

/// The cells along one side of an area of a picture.
struct GridAxis {
    GridAxis(float start, float side, int cell, const ImageGrid& grid)
        : first{start + static_cast<float>(grid.margin)},
          step{std::int64_t{cell} + grid.spacing},
          room{static_cast<std::int64_t>(side) - grid.margin + grid.spacing},
          count{std::max<std::int64_t>(room, 0) / step} {}

    [[nodiscard]] float edge(std::int64_t cell) const { return first + static_cast<float>(cell * step); }
    [[nodiscard]] std::int64_t left_over() const { return room - count * step; }

    float first;
    std::int64_t step;
    std::int64_t room;
    std::int64_t count;
};

bool is_frame_rate(double fps) { return std::isfinite(fps) && fps > 0; }

/// `cells` has a frame for each cell of the grid.
void add_grid_clip(const GridClip& clip, const std::vector<sheets::SheetFrame>& cells, sheets::SheetBuilder& sheet) {
    ReadContext& context = sheet.context();
    const Place& place = context.builder.place;
    const auto reject = [&](const auto&... reason) {
        context.diagnostics.error(place, concat(clip_label(clip.name), reason...));
    };
    if (clip.cells.empty()) return reject(" has no cells");
    if (clip.fps && !is_frame_rate(*clip.fps)) return reject(" needs an fps above 0");
    if (!sheet.count_frames(clip.cells.size(), place)) return;

    sheets::Sequence sequence{.name = clip.name, .loop = clip.loop};
    for (const int cell : clip.cells) {
        if (cell < 0 || std::cmp_greater_equal(cell, cells.size()))
            return reject(" has the cell ", cell, ", but the grid's cells are 0 to ", cells.size() - 1);
        sequence.sheet_frames.push_back(cell);
    }
    sheet.add_clip(sequence, cells);
    if (!clip.fps) return;
    for (FrameDraft& frame : context.builder.clips.back().frames) frame.duration = from_seconds(1 / *clip.fps);
}

void add_grid_frames(TextureId texture, const Rect& area, const ImageGrid& grid, ReadContext& context) {
    const Place& place = context.builder.place;
    if (grid.cell.empty() || grid.spacing < 0 || grid.margin < 0 || !is_frame_rate(grid.fps)) {
        return context.diagnostics.error(place,
                                         "a grid needs a cell size and fps above 0, and spacing and margin from 0");
    }
    const GridAxis columns{area.x, area.width, grid.cell.width, grid};
    const GridAxis rows{area.y, area.height, grid.cell.height, grid};
    const std::string cells = concat("cells of ", grid.cell.width, "x", grid.cell.height);
    const std::string picture =
        concat(context.options.rect ? "the rectangle" : "the picture", ", which is ", area.width, "x", area.height);
    const std::int64_t count = columns.count * rows.count;
    if (count == 0) return context.diagnostics.error(place, concat("no ", cells, " fit ", picture));
    if (std::max(columns.left_over(), rows.left_over()) > std::max(grid.margin, grid.spacing)) {
        context.diagnostics.warning(place, concat(cells, " do not fill ", picture, "; the rest is left out"));
    }

    sheets::SheetBuilder sheet{context};
    if (!sheet.count_frames(count, place)) return;
    sheets::Sequence sequence{.name = context.builder.name};
    std::vector<sheets::SheetFrame> sheet_frames;
    for (std::int64_t i = 0; i < count; ++i) {
        const Rect cell{columns.edge(i % columns.count), rows.edge(i / columns.count),
                        static_cast<float>(grid.cell.width), static_cast<float>(grid.cell.height)};
        sheet_frames.push_back(sheet.add_sprite(
            {.name = concat(sequence.name, " ", i), .texture = texture, .stored = cell, .is_name_generated = true},
            from_seconds(1 / grid.fps)));
        sequence.sheet_frames.push_back(static_cast<std::size_t>(i));
    }
    if (grid.clips.empty()) sheet.add_clip(sequence, sheet_frames);
    for (const GridClip& clip : grid.clips) add_grid_clip(clip, sheet_frames, sheet);
}

bool detect(Input& input) {
    const Result<Size> size = decode_image_size(input.bytes(), input.path());
    return size || size.diagnostics()[0].cause != Cause::unknown_format;
}

void read(ReadContext& context) {
    const Input& input = context.input;
    const LoadOptions& options = context.options;
    const Result<Size> size = decode_image_size(input.bytes(), input.path(), options.limits);
    context.diagnostics.add(size.diagnostics());
    if (!size) return;

    Texture texture{normal_path(input.path()), *size};
    const bool game_has_it = options.texture_size && options.texture_size(texture.path);
    if (!game_has_it && options.files->kind(texture.path) != Files::Kind::file) {
        // It was loaded from memory, so keep the pixels: a renderer could not open the path.
        Result<Image> image = decode_image(input.bytes(), input.path(), options.limits);
        context.diagnostics.add(image.diagnostics());
        if (image) texture.pixels = std::make_shared<const Image>(*std::move(image));
    }

    AssetBuilder& builder = context.builder;
    builder.format = "Picture";
    context.used_options.grid = true;
    const TextureId id = builder.add_texture(std::move(texture));
    const Rect whole{0, 0, static_cast<float>(size->width), static_cast<float>(size->height)};
    const Rect area = options.rect.value_or(whole);
    const bool is_inside = area.x >= 0 && area.y >= 0 && area.right() <= whole.width && area.bottom() <= whole.height;
    if (options.rect && (area.empty() || !is_inside)) {
        return context.diagnostics.error(
            builder.place, concat("the rectangle of ", area.width, "x", area.height, " at ", area.x, ",", area.y,
                                  " is not a part of the picture, which is ", size->width, "x", size->height));
    }
    if (options.grid) return add_grid_frames(id, area, *options.grid, context);

    const FrameDraft frame{.parts = {{builder.add_region(id, area)}}};
    builder.clips.push_back({.name = builder.name, .frames = {frame}, .place = builder.place});
}

}  // namespace

constinit const Format format{.standing = Standing::picture, .detect = detect, .read_asset = read};

}  // namespace kineo::detail::picture
