#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "convert/flipbook_steps.hpp"
#include "formats/common/format.hpp"
#include "io/file_errors.hpp"
#include "kineo/render/renderer.hpp"

namespace kineo::detail {
namespace {

/// The limit on the total area of distinct untrimmed frames, in multiples of `Limits::image_pixels`.
constexpr double max_frame_pixels = 8;

using DrawingKey = std::array<std::uint32_t, 5>;

/// Poses with the same key look the same. There is no key for a pose with motion or a colour.
std::optional<DrawingKey> key_of(const Pose& pose) {
    if (pose.asset().motion(pose.frame_data()) != nullptr || pose.color() != white) return std::nullopt;
    const auto [parts, groups] = pose.asset().drawing(pose.frame_data());
    return DrawingKey{parts.first, parts.count, groups.first, groups.count, nine_slice_center(pose) ? 1U : 0U};
}

/// Whether every frame is one upright or mirrored picture, which can be copied texel for texel.
bool is_pixel_art(const Asset& asset, float scale) {
    const AssetFeatures used = picture_features(asset);
    return scale == std::floor(scale) && !used.has(AssetFeature::layers) && !used.has(AssetFeature::transforms);
}

std::string frame_label(const Pose& pose) {
    return concat(clip_label(pose.asset().clip(pose.clip()).name), ", frame ", pose.frame());
}

class FrameRasterizer {
public:
    FrameRasterizer(const Asset& asset, Flipbook& flipbook, const ConvertOptions& options, std::string_view path)
        : asset_{asset},
          flipbook_{flipbook},
          options_{options},
          path_{path},
          is_pixel_art_{is_pixel_art(asset, options.scale)},
          renderer_{{is_pixel_art_ ? Sampling::nearest : Sampling::bilinear, options.load.files, options.load.limits}} {
    }

    /// Checks the limits without drawing. Call it before `draw_all`.
    Result<void> check_sizes() {
        const std::size_t limit = options_.load.limits.image_pixels;
        std::set<DrawingKey> seen;
        double total = 0;
        for (std::size_t clip = 0; clip < asset_.clips().size(); ++clip) {
            for (const Pose& pose : poses_of(asset_, clip)) {
                if (const std::optional<DrawingKey> key = key_of(pose); key && !seen.insert(*key).second) continue;
                const Rect area = area_of(pose);
                const double pixels = static_cast<double>(area.width) * area.height;
                // Written this way so that NaN fails too.
                if (const bool fits = pixels <= static_cast<double>(std::min<std::size_t>(limit, 1 << 30)); !fits) {
                    return make_error(concat(frame_label(pose), " would be ", area.width, "x", area.height,
                                             ", over the limit image_pixels=", limit));
                }
                total += pixels;
                if (total > max_frame_pixels * static_cast<double>(limit))
                    return make_error(
                        concat("the frames to draw pass ", max_frame_pixels, " times the limit image_pixels=", limit));
            }
        }
        return {};
    }

    Result<void> draw_all() {
        std::map<DrawingKey, std::optional<Cel>> drawn;
        for (std::size_t clip = 0; clip < asset_.clips().size(); ++clip) {
            for (const Pose& pose : poses_of(asset_, clip)) {
                const std::optional<DrawingKey> key = key_of(pose);
                const auto known = key ? drawn.find(*key) : drawn.end();
                const Result<std::optional<Cel>> cel = known != drawn.end() ? known->second : draw(pose);
                if (!cel) return cel.diagnostics();
                if (key) drawn.emplace(*key, *cel);
                flipbook_.clips[clip].frames[pose.frame()].cel = *cel;
            }
        }
        return {};
    }

private:
    Result<std::optional<Cel>> draw(const Pose& pose) {
        const Rect area = area_of(pose);
        const Size size{static_cast<int>(area.width), static_cast<int>(area.height)};
        Canvas canvas{size};
        record(pose, {area.x, area.y});
        if (!size.empty()) {
            if (const Result<void> drawn = renderer_.render(list_, canvas); !drawn)
                return with_frame_name(pose, drawn.diagnostics());
        }
        auto [image, offset] = nine_slice_center(pose) ? TrimmedImage{canvas.image()} : trimmed(canvas.image());
        const Size kept = image.size();
        if (kept.empty()) return std::optional<Cel>{};
        const Vec2 place = Vec2{area.x, area.y} + offset;
        flipbook_.sheets.push_back({.size = kept, .pixels = std::move(image)});
        const Rect whole{0, 0, static_cast<float>(kept.width), static_cast<float>(kept.height)};
        return std::optional{Cel{flipbook_.sheets.size() - 1, whole, Affine::translation(place), {}, place}};
    }

    Rect area_of(const Pose& pose) {
        record(pose, {});
        if (!nine_slice_center(pose) || pose.asset().region_source(pose.parts()[0].region) == nullptr)
            return pixels_around(list_.bounds());
        // Its borders are measured from edges that a pack may have trimmed.
        return pixels_around(unite(list_.bounds(), bounds(list_.view().camera * pose.bounds())));
    }

    void record(const Pose& pose, Vec2 corner) {
        list_.clear();
        list_.set_view({Affine::translation(-corner) * Affine::scaling({options_.scale, options_.scale})});
        list_.add(pose);
    }

    /// Pixel art is not snapped to whole coordinates, so a fractional offset does not blur it.
    [[nodiscard]] Rect pixels_around(const Rect& bounds) const {
        if (bounds.empty()) return {};
        const Vec2 corner = is_pixel_art_ ? Vec2{bounds.x, bounds.y} : Vec2{std::floor(bounds.x), std::floor(bounds.y)};
        return {corner.x, corner.y, std::ceil(bounds.right() - corner.x), std::ceil(bounds.bottom() - corner.y)};
    }

    /// Adds the output's path and the frame to a renderer's diagnostics, which name only textures.
    [[nodiscard]] Diagnostics with_frame_name(const Pose& pose, const Diagnostics& found) const {
        Diagnostics named;
        for (const Diagnostic& diagnostic : found) {
            named.add(diagnostic.place.file.empty() ? make_error(concat(frame_label(pose), ": ", diagnostic.message))
                                                    : diagnostic);
        }
        return named;
    }

    [[nodiscard]] Diagnostic make_error(std::string message) const {
        return file_error(path_, std::move(message), Cause::over_limit);
    }

    const Asset& asset_;
    Flipbook& flipbook_;
    const ConvertOptions& options_;
    std::string_view path_;
    bool is_pixel_art_;
    Renderer renderer_;
    DrawList list_;
};

}  // namespace

Result<void> draw_frames(const Asset& asset, Flipbook& flipbook, const ConvertOptions& options, std::string_view path) {
    FrameRasterizer rasterizer{asset, flipbook, options, path};
    const Result<void> checked = rasterizer.check_sizes();
    return checked ? rasterizer.draw_all() : checked;
}

}  // namespace kineo::detail
