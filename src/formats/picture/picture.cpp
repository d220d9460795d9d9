#include "formats/picture/picture.hpp"

#include <algorithm>
#include <cmath>

#include "formats/sheets/sheet.hpp"
#include "kineo/image/image_file.hpp"
#include "parse/paths.hpp"

namespace kineo::picture {
namespace {

using detail::concat;

/// The cells along one side of a picture.
struct Run {
    Run(int side, int cell, const ImageGrid& grid)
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

void cut(TextureId texture, Size size, const ImageGrid& grid, detail::Reading& reading) {
    const Place& place = reading.builder.place;
    if (grid.cell.empty() || grid.spacing < 0 || grid.margin < 0 || !std::isfinite(grid.fps) || grid.fps <= 0) {
        return reading.diagnostics.error(place,
                                         "a grid needs a cell size and fps above 0, and spacing and margin from 0");
    }
    const Run columns{size.width, grid.cell.width, grid};
    const Run rows{size.height, grid.cell.height, grid};
    const std::string cells = concat("cells of ", grid.cell.width, "x", grid.cell.height);
    const std::string picture = concat("the picture, which is ", size.width, "x", size.height);
    const std::int64_t count = columns.count * rows.count;
    if (count == 0) return reading.diagnostics.error(place, concat("no ", cells, " fit ", picture));
    if (std::max(columns.left_over, rows.left_over) > std::max(grid.margin, grid.spacing)) {
        reading.diagnostics.warning(place, concat(cells, " do not fill ", picture, "; the rest is left out"));
    }

    sheets::Sheet sheet{reading};
    if (!sheet.take_frames(count, place)) return;
    sheets::Sequence sequence{.name = reading.builder.name};
    std::vector<sheets::Still> stills;
    for (std::int64_t i = 0; i < count; ++i) {
        const Rect cell{columns.edge(i % columns.count), rows.edge(i / columns.count),
                        static_cast<float>(grid.cell.width), static_cast<float>(grid.cell.height)};
        stills.push_back(sheet.add_sprite(
            {.name = concat(sequence.name, " ", i), .texture = texture, .stored = cell, .is_name_generated = true},
            from_seconds(1 / grid.fps)));
        sequence.stills.push_back(i);
    }
    sheet.add_clip(sequence, stills);
}

}  // namespace

bool claims(detail::Input& input) {
    const Result<Size> size = decode_image_size(input.bytes(), input.path());
    return size || size.diagnostics()[0].cause != Cause::unknown_format;
}

void read(detail::Reading& reading) {
    const detail::Input& input = reading.input;
    const LoadOptions& options = reading.options;
    const Result<Size> size = decode_image_size(input.bytes(), input.path(), options.limits);
    reading.diagnostics.add(size.diagnostics());
    if (!size) return;

    Texture texture{detail::normal_path(input.path()), *size};
    const bool game_has_it = options.texture_size && options.texture_size(texture.path);
    if (!game_has_it && options.files->kind(texture.path) != Files::Kind::file) {
        // It came from memory, and nobody could open it later.
        Result<Image> image = decode_image(input.bytes(), input.path(), options.limits);
        reading.diagnostics.add(image.diagnostics());
        if (image) texture.pixels = std::make_shared<const Image>(*std::move(image));
    }

    AssetBuilder& builder = reading.builder;
    builder.format = "Picture";
    reading.heeded.grid = true;
    const TextureId id = builder.add_texture(std::move(texture));
    if (options.grid) return cut(id, *size, *options.grid, reading);

    const Rect whole{0, 0, static_cast<float>(size->width), static_cast<float>(size->height)};
    const FrameDraft frame{.parts = {{builder.add_region(id, whole)}}};
    builder.clips.push_back({.name = builder.name, .frames = {frame}, .place = builder.place});
}

}  // namespace kineo::picture
