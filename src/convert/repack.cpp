#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "convert/flipbook_steps.hpp"
#include "formats/common/format.hpp"
#include "io/file_errors.hpp"

namespace kineo::detail {
namespace {

bool spans_sheets(const Flipbook::Clip& clip) {
    std::set<std::size_t> sheets;
    for (const Flipbook::Frame& frame : clip.frames) {
        if (frame.cel) sheets.insert(frame.cel->sheet);
    }
    return sheets.size() > 1;
}

/// A frame's area on a sheet: one of the drawn pictures, if any, with transparent pixels around it.
struct Piece {
    std::optional<std::size_t> picture{};
    int width = 0;
    int height = 0;
    int left = 0;  ///< The picture's position within the piece.
    int top = 0;

    auto operator<=>(const Piece&) const = default;
};

class Repacker {
public:
    Repacker(const Flipbook& flipbook, Cells cells, const ConvertOptions& options, std::string_view path)
        : pictures_{flipbook.sheets}, cells_{cells}, options_{options}, path_{path} {}

    /// Checks the limits without allocating pixels. Call it before `pack`.
    [[nodiscard]] Result<void> check_sizes(std::span<const Flipbook::Clip> clips) const {
        const Size most = options_.pack.max_size;
        const std::size_t limit = options_.load.limits.image_pixels;
        std::set<Piece> seen;
        double pixels = 0;
        for (const Flipbook::Clip& clip : clips) {
            for (const Flipbook::Frame& frame : clip.frames) {
                const Piece piece = piece_of(frame, clip);
                if (piece.width > most.width || piece.height > most.height) {
                    return too_large(concat("not every frame fits (", clip_label(clip.name), ", frame ", frame.source,
                                            " is ", std::max(piece.width, piece.height), " pixels across) on"));
                }
                if (seen.insert(piece).second) pixels += static_cast<double>(piece.width) * piece.height;
            }
        }
        if (cells_ == Cells::trimmed || pixels <= static_cast<double>(limit)) return {};
        return make_error(concat("they would pass the limit image_pixels=", limit));
    }

    /// Moves the cels of `clips` onto new sheets, which it adds to `sheets`.
    Result<void> pack(std::span<Flipbook::Clip> clips, std::vector<Flipbook::Sheet>& sheets) const {
        Packer packer;
        std::map<Piece, std::size_t> positions;
        for (const Flipbook::Clip& clip : clips) {
            for (const Flipbook::Frame& frame : clip.frames) {
                const auto [entry, is_new] = positions.try_emplace(piece_of(frame, clip));
                if (is_new) entry->second = packer.add_untrimmed(pixels_of(entry->first));
            }
        }
        Result<Packing> packing = packer.pack(options_.pack);
        if (!packing) return make_error(packing.diagnostics()[0].message, packing.diagnostics()[0].cause);

        for (Flipbook::Clip& clip : clips) {
            for (Flipbook::Frame& frame : clip.frames) {
                const Piece piece = piece_of(frame, clip);
                const std::optional<PackedImage>& packed = packing->images[positions[piece]];
                if (!packed) continue;
                Cel cel = frame.cel.value_or(Cel{});
                if (fills_its_cell(frame)) cel.matrix = Affine::translation({clip.cell.x, clip.cell.y});
                if (cel.source_place)
                    cel.source_place =
                        *cel.source_place - Vec2{static_cast<float>(piece.left), static_cast<float>(piece.top)};
                frame.cel = Cel{sheets.size() + packed->sheet, packed->rect, cel.matrix, {}, cel.source_place};
            }
        }
        for (Image& sheet : packing->sheets) sheets.push_back({.size = sheet.size(), .pixels = std::move(sheet)});
        return {};
    }

    [[nodiscard]] Diagnostic too_large(std::string_view what) const {
        const auto [width, height] = options_.pack.max_size;
        return make_error(concat(what, " a sheet of ", width, "x", height, "; raise --max-size or lower --scale"));
    }

private:
    /// A nine-slice's borders are measured from its own edges.
    [[nodiscard]] bool fills_its_cell(const Flipbook::Frame& frame) const {
        return cells_ == Cells::whole && !(frame.cel && frame.center_rect);
    }

    [[nodiscard]] Piece piece_of(const Flipbook::Frame& frame, const Flipbook::Clip& clip) const {
        Piece piece;
        if (frame.cel)
            piece = {frame.cel->sheet, pictures_[frame.cel->sheet].size.width, pictures_[frame.cel->sheet].size.height};
        if (!fills_its_cell(frame)) return piece;
        const Size cell{static_cast<int>(clip.cell.width), static_cast<int>(clip.cell.height)};
        if (!frame.cel) return {{}, cell.width, cell.height};
        const auto offset = [](float exact, int room) {
            return std::max(0, std::min(static_cast<int>(std::floor(exact + 0.5F)), room));
        };
        return {piece.picture, std::max(cell.width, piece.width), std::max(cell.height, piece.height),
                offset(frame.cel->matrix.tx - clip.cell.x, cell.width - piece.width),
                offset(frame.cel->matrix.ty - clip.cell.y, cell.height - piece.height)};
    }

    [[nodiscard]] Image pixels_of(const Piece& piece) const {
        Image image{{piece.width, piece.height}};
        if (!piece.picture) return image;
        const Image& picture = pictures_[*piece.picture].pixels;
        for (int y = 0; y < picture.height(); ++y)
            std::ranges::copy(picture.row(y), &image.at(piece.left, piece.top + y));
        return image;
    }

    [[nodiscard]] Diagnostic make_error(std::string message, Cause cause = Cause::over_limit) const {
        return file_error(path_, std::move(message), cause);
    }

    std::span<const Flipbook::Sheet> pictures_;
    Cells cells_;
    const ConvertOptions& options_;
    std::string_view path_;
};

}  // namespace

Result<void> repack(Flipbook& flipbook, Cells cells, const Writer& writer, const ConvertOptions& options,
                    std::string_view path) {
    const AssetFeatures& supported = writer.capabilities.features;
    const Repacker repacker{flipbook, cells, options, path};
    if (Result<void> checked = repacker.check_sizes(flipbook.clips); !checked) return checked;

    std::vector<Flipbook::Clip> clips = flipbook.clips;
    std::vector<Flipbook::Sheet> sheets;
    if (Result<void> packed = repacker.pack(clips, sheets); !packed) return packed;
    if (sheets.size() > 1 && !supported.has(AssetFeature::several_sheets)) {
        return repacker.too_large(
            concat(writer.title, " has one sheet, and the frames take ", sheets.size(), " times"));
    }

    if (!supported.has(AssetFeature::sheets_in_a_clip) && std::ranges::any_of(clips, spans_sheets)) {
        clips = flipbook.clips;
        sheets.clear();
        for (Flipbook::Clip& clip : clips) {
            if (Result<void> packed = repacker.pack({&clip, 1}, sheets); !packed) return packed;
            if (!spans_sheets(clip)) continue;
            return repacker.too_large(
                concat(writer.title, " has one sheet for a clip, and ", clip_label(clip.name), " takes more than"));
        }
    }
    flipbook.clips = std::move(clips);
    flipbook.sheets = std::move(sheets);
    flipbook.is_padded = options.pack.padding > 0;
    return {};
}

}  // namespace kineo::detail
