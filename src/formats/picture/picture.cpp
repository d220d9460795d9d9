#include "formats/picture/picture.hpp"

#include <algorithm>
#include <cmath>

#include "formats/common/sheet_builder.hpp"
#include "kineo/image/image_file.hpp"
#include "parse/paths.hpp"

namespace kineo::detail::picture {
namespace {

/// The cells along one side of a picture.
struct GridAxis {
    GridAxis(int side, int cell, const ImageGrid& grid)
        : first{grid.margin},
          step{std::int64_t{cell} + grid.spacing},
          count{std::max<std::int64_t>(side - first + grid.spacing, 0) / step},
          left_over{side - first - count * step + grid.spacing} {}

    [[nodiscard]] float edge(std::int64_t cell) const { return static_cast<float>(first + cell * step); }

    std::int64_t first;
    std::int64_t step;
    std::int64_t count;
    std::int64_t left_over;
};

void add_grid_frames(TextureId texture, Size size, const ImageGrid& grid, ReadContext& context) {
    const Place& place = context.builder.place;
    if (grid.cell.empty() || grid.spacing < 0 || grid.margin < 0 || !std::isfinite(grid.fps) || grid.fps <= 0) {
        return context.diagnostics.error(place,
                                         "a grid needs a cell size and fps above 0, and spacing and margin from 0");
    }
    const GridAxis columns{size.width, grid.cell.width, grid};
    const GridAxis rows{size.height, grid.cell.height, grid};
    const std::string cells = concat("cells of ", grid.cell.width, "x", grid.cell.height);
    const std::string picture = concat("the picture, which is ", size.width, "x", size.height);
    const std::int64_t count = columns.count * rows.count;
    if (count == 0) return context.diagnostics.error(place, concat("no ", cells, " fit ", picture));
    if (std::max(columns.left_over, rows.left_over) > std::max(grid.margin, grid.spacing)) {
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
        sequence.sheet_frames.push_back(i);
    }
    sheet.add_clip(sequence, sheet_frames);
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
    if (options.grid) return add_grid_frames(id, *size, *options.grid, context);

    const Rect whole{0, 0, static_cast<float>(size->width), static_cast<float>(size->height)};
    const FrameDraft frame{.parts = {{builder.add_region(id, whole)}}};
    builder.clips.push_back({.name = builder.name, .frames = {frame}, .place = builder.place});
}

}  // namespace

constinit const Format format{.detect = detect, .read_asset = read};

}  // namespace kineo::detail::picture
