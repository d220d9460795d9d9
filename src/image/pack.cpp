#include "kineo/image/pack.hpp"

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

#include "image/image_format.hpp"
#include "image/pixel_box.hpp"
#include "model/text.hpp"

namespace kineo {
namespace {

using detail::concat;

/// One attempt at a sheet. The padding is added to the right and bottom of every rectangle, and of the sheet.
struct Arrangement {
    std::vector<stbrp_rect> placed{};
    std::vector<stbrp_rect> left_over{};
    Size used{};

    [[nodiscard]] std::int64_t area() const { return std::int64_t{used.width} * used.height; }
};

Arrangement arrange(std::vector<stbrp_rect> rects, Size room) {
    std::vector<stbrp_node> nodes(static_cast<std::size_t>(room.width));
    stbrp_context context{};
    stbrp_init_target(&context, room.width, room.height, nodes.data(), room.width);
    stbrp_pack_rects(&context, rects.data(), static_cast<int>(rects.size()));

    Arrangement result;
    for (const stbrp_rect& rect : rects) {
        if (rect.was_packed == 0) {
            result.left_over.push_back(rect);
            continue;
        }
        result.placed.push_back(rect);
        result.used = {std::max(result.used.width, rect.x + rect.w), std::max(result.used.height, rect.y + rect.h)};
    }
    return result;
}

/// Places as many as fit, then repacks those at several widths, from square upwards, and keeps the smallest.
Arrangement fill_sheet(const std::vector<stbrp_rect>& rects, Size room) {
    Arrangement fullest = arrange(rects, room);
    double area = 0;
    int widest = 0;
    for (const stbrp_rect& rect : fullest.placed) {
        area += static_cast<double>(rect.w) * rect.h;
        widest = std::max<int>(widest, rect.w);
    }

    constexpr int tries = 8;
    const int square = std::max(widest, static_cast<int>(std::sqrt(area)));
    std::optional<Arrangement> best;
    for (int step = 0; step < tries; ++step) {
        const int width = std::min(room.width, square + square * step / tries);
        Arrangement other = arrange(fullest.placed, {width, room.height});
        if (other.left_over.empty() && (!best || other.area() < best->area())) best = std::move(other);
    }
    if (!best) return fullest;
    best->left_over = fullest.left_over;
    return *std::move(best);
}

}  // namespace

TrimmedImage trimmed(const Image& image) {
    if (std::ranges::all_of(image.pixels(), [](Color pixel) { return pixel.a == 0; })) return {};
    const auto box = detail::box_around(image.size(), [&](int x, int y) { return image.at(x, y).a != 0; });
    Image piece{{box.width(), box.height()}};
    for (int y = 0; y < piece.height(); ++y) {
        std::ranges::transform(image.row(box.top + y).subspan(box.left, piece.width()), piece.row(y).begin(),
                               [](Color pixel) { return pixel.a == 0 ? transparent : pixel; });
    }
    return {std::move(piece), {static_cast<float>(box.left), static_cast<float>(box.top)}};
}

std::size_t Packer::add(const Image& image) {
    auto [piece, offset] = trimmed(image);
    const std::size_t position = add_untrimmed(std::move(piece));
    if (std::optional<Use>& use = uses_.back()) use->offset = offset;
    return position;
}

std::size_t Packer::add_untrimmed(Image image) {
    uses_.push_back(image.size().empty() ? std::nullopt : std::optional{Use{keep(std::move(image))}});
    return uses_.size() - 1;
}

std::size_t Packer::keep(Image piece) {
    const std::string_view bytes{reinterpret_cast<const char*>(piece.pixels().data()), piece.pixels().size_bytes()};
    const std::size_t hash = std::hash<std::string_view>{}(bytes);
    for (auto [at, end] = pieces_by_hash_.equal_range(hash); at != end; ++at) {
        if (pieces_[at->second] == piece) return at->second;
    }
    pieces_by_hash_.emplace(hash, pieces_.size());
    pieces_.push_back(std::move(piece));
    return pieces_.size() - 1;
}

Result<Packing> Packer::pack(const PackOptions& options) const {
    const int padding = options.padding;
    if (padding < 0 || padding > detail::max_image_side) {
        return Diagnostic{.message =
                              concat("the padding must be from 0 to ", detail::max_image_side, ", not ", padding)};
    }
    const Size most{std::min(options.max_size.width, detail::max_image_side),
                    std::min(options.max_size.height, detail::max_image_side)};
    Diagnostics too_large;
    for (std::size_t i = 0; i < uses_.size(); ++i) {
        const std::optional<Use>& use = uses_[i];
        if (!use) continue;
        const auto [width, height] = pieces_[use->piece].size();
        if (width <= most.width && height <= most.height) continue;
        too_large.error({},
                        concat("image ", i, " is ", width, "x", height, " when trimmed, and does not fit a sheet of ",
                               most.width, "x", most.height),
                        Cause::over_limit);
    }
    if (too_large.has_errors()) return too_large;

    std::vector<stbrp_rect> waiting;
    waiting.reserve(pieces_.size());
    for (const Image& piece : pieces_) {
        waiting.push_back(
            {static_cast<int>(waiting.size()), piece.width() + padding, piece.height() + padding, 0, 0, 0});
    }
    Packing packing;
    std::vector<PackedImage> places(pieces_.size());
    while (!waiting.empty()) {
        Arrangement arrangement = fill_sheet(waiting, {most.width + padding, most.height + padding});
        Image sheet{{arrangement.used.width - padding, arrangement.used.height - padding}};
        for (const stbrp_rect& rect : arrangement.placed) {
            const Image& piece = pieces_[rect.id];
            for (int y = 0; y < piece.height(); ++y) std::ranges::copy(piece.row(y), &sheet.at(rect.x, rect.y + y));
            places[rect.id] = {packing.sheets.size(),
                               {static_cast<float>(rect.x), static_cast<float>(rect.y),
                                static_cast<float>(piece.width()), static_cast<float>(piece.height())}};
        }
        packing.sheets.push_back(std::move(sheet));
        waiting = std::move(arrangement.left_over);
    }
    for (const std::optional<Use>& use : uses_) {
        std::optional<PackedImage>& image = packing.images.emplace_back();
        if (use) image = PackedImage{places[use->piece].sheet, places[use->piece].rect, use->offset};
    }
    return packing;
}

}  // namespace kineo
