#include "convert/packing/cutting.hpp"

#include <algorithm>
#include <cmath>
#include <compare>
#include <map>
#include <utility>

#include "convert/packing/resample.hpp"
#include "image/extrude.hpp"
#include "image/image_format.hpp"
#include "image/pixel_box.hpp"
#include "io/file_errors.hpp"
#include "kineo/image/texture_image.hpp"

// A quad samples only the pixels that its region touches, and a triangle also those next to them. So a trimmed region
// keeps one transparent pixel around it, and a skeleton's keeps one ring of its neighbours.
namespace kineo::detail {
namespace {

/// A rectangle by its edges, which unlike its size stay exact when others change.
struct Edges {
    double left = 0;
    double top = 0;
    double right = 0;
    double bottom = 0;

    static Edges of(const Rect& r) { return {r.x, r.y, double{r.x} + r.width, double{r.y} + r.height}; }
    static Edges of(Size size) { return {0, 0, static_cast<double>(size.width), static_cast<double>(size.height)}; }

    [[nodiscard]] double width() const { return right - left; }
    [[nodiscard]] double height() const { return bottom - top; }
    [[nodiscard]] bool empty() const { return width() <= 0 || height() <= 0; }
    [[nodiscard]] double area() const { return empty() ? 0 : width() * height(); }
    [[nodiscard]] Size size() const { return {static_cast<int>(width()), static_cast<int>(height())}; }
    [[nodiscard]] Rect rect() const {
        return {static_cast<float>(left), static_cast<float>(top), static_cast<float>(width()),
                static_cast<float>(height())};
    }
    [[nodiscard]] Edges grown(double by) const { return {left - by, top - by, right + by, bottom + by}; }
    [[nodiscard]] Edges within(const Edges& e) const {
        return {std::max(left, e.left), std::max(top, e.top), std::min(right, e.right), std::min(bottom, e.bottom)};
    }
    [[nodiscard]] Edges with(const Edges& e) const {
        if (empty() || e.empty()) return empty() ? e : *this;
        return {std::min(left, e.left), std::min(top, e.top), std::max(right, e.right), std::max(bottom, e.bottom)};
    }
    /// The pixels that it touches. Like the renderers, it takes an edge that is nearly whole for whole.
    [[nodiscard]] Edges pixels() const {
        const Edges inner = grown(-1.0 / 256);
        return {std::floor(inner.left), std::floor(inner.top), std::ceil(inner.right), std::ceil(inner.bottom)};
    }
    /// Moved and scaled in the way that takes `from` to `to`.
    [[nodiscard]] Edges mapped(const Edges& from, const Edges& to) const {
        const auto x = [&](double at) { return to.left + (at - from.left) * (to.width() / from.width()); };
        const auto y = [&](double at) { return to.top + (at - from.top) * (to.height() / from.height()); };
        return {x(left), y(top), x(right), y(bottom)};
    }
    friend auto operator<=>(const Edges&, const Edges&) = default;
};

/// Outside the picture, its edge is repeated.
Image cropped(const Image& image, const Edges& box) {
    const auto clamped = [](double at, int length) { return static_cast<int>(std::clamp(at, 0.0, length - 1.0)); };
    Image piece{box.size()};
    for (int y = 0; y < piece.height(); ++y) {
        const std::span<const Color> row = image.row(clamped(box.top + y, image.height()));
        for (int x = 0; x < piece.width(); ++x) piece.at(x, y) = row[clamped(box.left + x, image.width())];
    }
    return piece;
}

/// Empty if every pixel is transparent.
Edges trimmed_with_margin(const Image& image) {
    if (std::ranges::all_of(image.pixels(), [](Color pixel) { return pixel.a == 0; })) return {};
    const PixelBox box = box_around(image.size(), [&](int x, int y) { return image.at(x, y).a != 0; });
    return Edges{box.left - 1.0, box.top - 1.0, box.right + 1.0, box.bottom + 1.0}.within(Edges::of(image.size()));
}

class Cutter {
public:
    Cutter(const Texture& texture, const Image& image, bool is_premultiplied, const PackFilesOptions& options)
        : texture_{texture},
          image_{image},
          options_{options},
          result_{.authored = texture.size.empty() ? image.size() : texture.size, .is_premultiplied = is_premultiplied},
          authored_{Edges::of(result_.authored)},
          real_{Edges::of(image.size())} {}

    Result<CutTexture> run(std::span<const RegionUse> uses) && {
        std::vector<Window> windows;
        windows.reserve(uses.size());
        for (const RegionUse& use : uses) {
            const Window& window = windows.emplace_back(window_of(use), options_.trim && use.may_trim && !use.sampled);
            if (!window.first.empty()) pieces_[window];
        }
        merge_if_overlapping(windows);
        for (auto& [window, piece] : pieces_) {
            if (!is_within_limits(window.first)) return too_large(window.first);
            piece = cut(window);
        }
        for (std::size_t i = 0; i < uses.size(); ++i) result_.regions.push_back(place(uses[i], windows[i]));
        return std::move(result_);
    }

private:
    /// Pixels of the picture, and whether to trim them.
    using Window = std::pair<Edges, bool>;

    struct Piece {
        std::size_t index = 0;
        Edges covers{};  ///< In the picture. Empty if nothing was left after trimming.
    };

    [[nodiscard]] Edges visible(const RegionUse& use) const {
        return Edges::of(use.rect).within(authored_).mapped(authored_, real_);
    }

    [[nodiscard]] Edges window_of(const RegionUse& use) const {
        const Edges own = visible(use).empty() ? Edges{} : visible(use).pixels();
        if (!use.sampled) return own;
        const Edges sampled = Edges::of(*use.sampled).mapped(authored_, real_).pixels();
        const Edges ring = sampled.grown(std::ceil(1 / std::min(options_.scale, 1.F)));
        // At the picture's own edge, extrusion makes the ring.
        return own.with(options_.extrude > 0 ? ring.within(real_.with(sampled)) : ring);
    }

    /// Regions that overlap much, such as those of a scrolling strip, share one piece.
    void merge_if_overlapping(std::vector<Window>& windows) {
        Edges all;
        double area = 0;
        for (const auto& [window, piece] : pieces_) {
            all = all.with(window.first);
            area += window.first.area();
        }
        if (area <= 2 * all.area()) return;
        pieces_ = {{{all, false}, {}}};
        for (Window& window : windows) {
            if (!window.first.empty()) window = {all, false};
        }
    }

    [[nodiscard]] Edges scaled(const Edges& window) const {
        const auto side = [&](double length) { return std::max(1.0, std::round(length * options_.scale)); };
        return {0, 0, side(window.width()), side(window.height())};
    }

    [[nodiscard]] bool is_within_limits(const Edges& window) const {
        const Edges larger = options_.scale > 1 ? scaled(window) : window;
        return std::max(larger.width(), larger.height()) <= max_image_side &&
               larger.area() <= static_cast<double>(options_.load.limits.image_pixels);
    }

    [[nodiscard]] Diagnostic too_large(const Edges& window) const {
        const Edges larger = options_.scale > 1 ? scaled(window) : window;
        return file_error(
            texture_.path,
            concat("a region needs ", larger.width(), "x", larger.height(), " pixels, over ", max_image_side,
                   " a side or the limit image_pixels=", options_.load.limits.image_pixels),
            Cause::over_limit);
    }

    Piece cut(const Window& window) {
        const auto& [box, trim] = window;
        Image image = cropped(image_, box);
        if (const Size size = scaled(box).size(); size != image.size())
            image = resampled(image, size, texture_.sampling.value_or(Sampling::bilinear), result_.is_premultiplied);
        const Edges whole = Edges::of(image.size());
        const Edges left = trim ? trimmed_with_margin(image) : whole;
        if (left.empty()) return {};
        result_.pieces.push_back(left == whole ? std::move(image) : cropped(image, left));
        return {result_.pieces.size() - 1, left.mapped(whole, box)};
    }

    CutRegion place(const RegionUse& use, const Window& window) {
        const Piece piece = window.first.empty() ? Piece{} : pieces_.at(window);
        Edges shown = visible(use).within(piece.covers);
        if (shown.empty() && use.sampled) shown = piece.covers;
        if (shown.empty()) return transparent_spot(use);
        const Edges own = Edges::of(result_.pieces[piece.index].size());
        const Rect unit = Edges{0, 0, 1, 1}.mapped(authored_, real_).mapped(piece.covers, own).rect();
        return {piece.index,
                shown.mapped(piece.covers, own).within(own).rect(),
                shown.mapped(real_, authored_).rect(),
                {unit.width, 0, 0, unit.height, unit.x, unit.y}};
    }

    /// For a region that shows nothing. Its parts stay, since a skin may paint there.
    CutRegion transparent_spot(const RegionUse& use) {
        if (!spot_) {
            spot_ = result_.pieces.size();
            result_.pieces.emplace_back(Size{1, 1});
        }
        const Rect inside = intersect(use.rect, authored_.rect());
        const Rect from = inside.empty() ? use.rect : inside;
        const Vec2 size{std::min(from.width, 1.F), std::min(from.height, 1.F)};
        return {
            *spot_, {0, 0, size.x, size.y}, {from.x, from.y, size.x, size.y}, Affine::translation({-from.x, -from.y})};
    }

    const Texture& texture_;
    const Image& image_;
    const PackFilesOptions& options_;
    CutTexture result_;
    Edges authored_;
    Edges real_;
    std::map<Window, Piece> pieces_;
    std::optional<std::size_t> spot_;
};

}  // namespace

Result<CutTexture> cut_texture(const Texture& texture, std::span<const RegionUse> uses, const Files& files,
                               const PackFilesOptions& options) {
    // The bytes as they are stored, since a sheet stays premultiplied.
    Result<Image> image = load_texture({.path = texture.path, .pixels = texture.pixels}, files, options.load.limits);
    if (!image) return image.diagnostics();
    if (image->size().empty()) return file_error(texture.path, "the picture has no pixels");
    const bool is_premultiplied =
        texture.premultiplied == Premultiplied::detect
            ? std::ranges::all_of(image->pixels(), [](Color c) { return std::max({c.r, c.g, c.b}) <= c.a; })
            : texture.premultiplied == Premultiplied::yes;
    if (texture.extruded) extrude(*image, *texture.extruded, texture.size);
    return Cutter{texture, *image, is_premultiplied, options}.run(uses);
}

}  // namespace kineo::detail
