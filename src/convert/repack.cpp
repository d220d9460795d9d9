#include "convert/repack.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "formats/format.hpp"
#include "kineo/raster/renderer.hpp"

namespace kineo::detail {
namespace {

using writing::Feature;
using writing::Flipbook;

/// All the distinct frames, before they are trimmed, in multiples of `Limits::image_pixels`.
constexpr double most_in_frames = 8;

using DrawingKey = std::array<std::uint32_t, 4>;

/// Poses with the same key look the same. Nothing for one that motion or colour changes.
std::optional<DrawingKey> key_of(const Pose& pose) {
    if (pose.asset().motion(pose.frame_data()) != nullptr || pose.color() != white) return std::nullopt;
    const auto [parts, groups] = pose.asset().drawing(pose.frame_data());
    return DrawingKey{parts.first, parts.count, groups.first, groups.count};
}

/// Whether every frame is one upright or mirrored picture, which can be copied texel for texel.
bool is_pixel_art(const Asset& asset, float scale) {
    const writing::Uses uses = writing::uses_beyond(asset, {});
    return scale == std::floor(scale) && !uses.contains(Feature::layers) && !uses.contains(Feature::transforms);
}

std::string frame_subject(const Pose& pose) {
    return concat(clip_subject(pose.asset().clip(pose.clip()).name), ", frame ", pose.frame());
}

bool spans_sheets(const Flipbook::Clip& clip) {
    std::set<std::size_t> sheets;
    for (const Flipbook::Frame& frame : clip.frames) {
        if (frame.cel) sheets.insert(frame.cel->sheet);
    }
    return sheets.size() > 1;
}

class Repacker {
public:
    Repacker(const Asset& asset, Flipbook& book, const ConvertOptions& options, std::string_view path)
        : asset_{asset},
          book_{book},
          options_{options},
          path_{path},
          crisp_{is_pixel_art(asset, options.scale)},
          renderer_{{crisp_ ? Sampling::nearest : Sampling::bilinear, options.load.files, options.load.limits}} {}

    /// Call it first. It draws nothing.
    Result<void> check_sizes() {
        const std::size_t limit = options_.load.limits.image_pixels;
        std::set<DrawingKey> seen;
        double total = 0;
        for (std::size_t clip = 0; clip < asset_.clips().size(); ++clip) {
            for (const Pose& pose : writing::poses_of(asset_, clip)) {
                if (const std::optional<DrawingKey> key = key_of(pose); key && !seen.insert(*key).second) continue;
                const Rect area = area_of(pose);
                const double pixels = static_cast<double>(area.width) * area.height;
                // Written so that a size that is no number fails too.
                if (const bool fits = pixels <= static_cast<double>(std::min<std::size_t>(limit, 1 << 30)); !fits) {
                    return refusal(concat(frame_subject(pose), " would be ", area.width, "x", area.height,
                                          ", over the limit image_pixels=", limit));
                }
                total += pixels;
                if (total > most_in_frames * static_cast<double>(limit))
                    return refusal(
                        concat("the frames to draw pass ", most_in_frames, " times the limit image_pixels=", limit));
            }
        }
        return {};
    }

    /// Adds the sheets of the clips from `first` up to `end` to `sheets`.
    Result<void> pack(std::size_t first, std::size_t end, std::vector<Image>& sheets) {
        Batch batch;
        std::vector<std::pair<Flipbook::Frame*, std::size_t>> pictures;
        for (std::size_t clip = first; clip < end; ++clip) {
            for (const Pose& pose : writing::poses_of(asset_, clip)) {
                const Result<std::size_t> picture = picture_of(pose, batch);
                if (!picture) return picture.diagnostics();
                pictures.emplace_back(&book_.clips[clip].frames[pose.frame()], *picture);
            }
        }

        Result<Packing> packing = batch.packer.pack(options_.pack);
        if (!packing) return packing_failure(packing.diagnostics()[0], batch);
        for (const auto& [frame, picture] : pictures) {
            const std::optional<PackedImage>& packed = packing->images[picture];
            if (!packed) continue;
            frame->cel = writing::Cel{sheets.size() + packed->sheet, packed->rect,
                                      Affine::translation(batch.corners[picture] + packed->offset)};
        }
        std::ranges::move(packing->sheets, std::back_inserter(sheets));
        return {};
    }

    [[nodiscard]] Diagnostic too_large(std::string_view what) const {
        const auto [width, height] = options_.pack.max_size;
        return refusal(concat(what, " a sheet of ", width, "x", height, "; raise --max-size or lower --scale"));
    }

private:
    /// Pictures that are packed together. Only their trimmed pixels are kept.
    struct Batch {
        Packer packer{};
        std::vector<Vec2> corners{};  ///< Of each picture, in the output's space.
        std::map<DrawingKey, std::size_t> by_drawing{};
        Pose longest{};
        int longest_side = 0;
    };

    Result<std::size_t> picture_of(const Pose& pose, Batch& batch) {
        const std::optional<DrawingKey> key = key_of(pose);
        if (!key) return draw(pose, batch);
        if (const auto known = batch.by_drawing.find(*key); known != batch.by_drawing.end()) return known->second;
        Result<std::size_t> picture = draw(pose, batch);
        if (picture) batch.by_drawing.emplace(*key, *picture);
        return picture;
    }

    Result<std::size_t> draw(const Pose& pose, Batch& batch) {
        const Rect area = area_of(pose);
        const Size size{static_cast<int>(area.width), static_cast<int>(area.height)};
        Canvas canvas{size};
        record(pose, {area.x, area.y});
        if (!size.empty()) {
            if (const Result<void> drawn = renderer_.render(list_, canvas); !drawn)
                return naming(pose, drawn.diagnostics());
        }
        if (std::max(size.width, size.height) > batch.longest_side) {
            batch.longest_side = std::max(size.width, size.height);
            batch.longest = pose;
        }
        batch.corners.push_back({area.x, area.y});
        return batch.packer.add(canvas.image());
    }

    Rect area_of(const Pose& pose) {
        record(pose, {});
        return pixels_around(list_.bounds());
    }

    void record(const Pose& pose, Vec2 corner) {
        list_.clear();
        list_.set_view({Affine::translation(-corner) * Affine::scaling({options_.scale, options_.scale})});
        list_.add(pose);
    }

    /// Pixel art keeps its own grid, so that a fractional offset stays an offset and does not become blur.
    [[nodiscard]] Rect pixels_around(const Rect& bounds) const {
        if (bounds.empty()) return {};
        const Vec2 corner = crisp_ ? Vec2{bounds.x, bounds.y} : Vec2{std::floor(bounds.x), std::floor(bounds.y)};
        return {corner.x, corner.y, std::ceil(bounds.right() - corner.x), std::ceil(bounds.bottom() - corner.y)};
    }

    /// A renderer knows of no file or frame but a texture's.
    [[nodiscard]] Diagnostics naming(const Pose& pose, const Diagnostics& found) const {
        Diagnostics named;
        for (const Diagnostic& diagnostic : found) {
            named.add(diagnostic.place.file.empty() ? refusal(concat(frame_subject(pose), ": ", diagnostic.message))
                                                    : diagnostic);
        }
        return named;
    }

    [[nodiscard]] Diagnostic packing_failure(Diagnostic reason, const Batch& batch) const {
        reason.place.file = path_;
        if (reason.cause != Cause::over_limit) return reason;
        return too_large(concat("not every frame fits (", frame_subject(batch.longest), " is ", batch.longest_side,
                                " pixels across) on"));
    }

    [[nodiscard]] Diagnostic refusal(std::string message) const {
        return {.place = {std::string{path_}}, .message = std::move(message), .cause = Cause::over_limit};
    }

    const Asset& asset_;
    Flipbook& book_;
    const ConvertOptions& options_;
    std::string_view path_;
    bool crisp_;
    Renderer renderer_;
    DrawList list_;
};

}  // namespace

Result<std::vector<Image>> repack(const Asset& asset, Flipbook& outline, const TargetFormat& format,
                                  const ConvertOptions& options, std::string_view path) {
    const writing::Features& held = format.capacity.features;
    Repacker repacker{asset, outline, options, path};
    if (const Result<void> checked = repacker.check_sizes(); !checked) return checked.diagnostics();
    std::vector<Image> sheets;
    if (const Result<void> packed = repacker.pack(0, outline.clips.size(), sheets); !packed) {
        return packed.diagnostics();
    }
    if (sheets.size() > 1 && !held.has(Feature::several_sheets)) {
        return repacker.too_large(
            concat(format.title, " has one sheet, and the frames take ", sheets.size(), " times"));
    }
    if (held.has(Feature::sheets_in_a_clip) || std::ranges::none_of(outline.clips, spans_sheets)) return sheets;

    sheets.clear();
    for (std::size_t i = 0; i < outline.clips.size(); ++i) {
        if (const Result<void> packed = repacker.pack(i, i + 1, sheets); !packed) return packed.diagnostics();
        if (!spans_sheets(outline.clips[i])) continue;
        return repacker.too_large(concat(format.title, " has one sheet for a clip, and ",
                                         clip_subject(outline.clips[i].name), " takes more than"));
    }
    return sheets;
}

}  // namespace kineo::detail
