#include "kineo/image/pack.hpp"

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "image/image_format.hpp"
#include "image/pixel_box.hpp"
#include "model/sort.hpp"
#include "model/text.hpp"

namespace kineo {
namespace {

using detail::concat;

/// One attempt at a sheet. The padding is added to the right and bottom of every rectangle, and of the sheet.
struct Arrangement {
    std::vector<stbrp_rect> placed{};
    std::vector<stbrp_rect> left_over{};
    Size used{};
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

using Rects = std::vector<stbrp_rect>;

std::int64_t area_of(std::span<const stbrp_rect> rects) {
    std::int64_t area = 0;
    for (const stbrp_rect& rect : rects) area += std::int64_t{rect.w} * rect.h;
    return area;
}

/// Rectangles that are to share a sheet.
struct RectSet {
    Rects rects{};
    std::int64_t area = 0;
};

void remove_empty(std::vector<RectSet>& sets) {
    std::erase_if(sets, [](const RectSet& set) { return set.rects.empty(); });
}

int rounded_side(int side, const PackOptions& options) {
    return options.power_of_two ? static_cast<int>(std::bit_ceil(static_cast<unsigned>(side))) : side;
}

/// Decides which rectangles share a sheet, and where they lie.
class Arranger {
public:
    explicit Arranger(const PackOptions& options)
        : options_{options},
          room_{options.largest_sheet().width + options.padding, options.largest_sheet().height + options.padding} {}

    [[nodiscard]] bool fits(const stbrp_rect& rect) const { return rect.w <= room_.width && rect.h <= room_.height; }

    [[nodiscard]] Size sheet_size(const Arrangement& arrangement) const {
        return {rounded_side(arrangement.used.width - options_.padding, options_),
                rounded_side(arrangement.used.height - options_.padding, options_)};
    }

    /// Places as many as fit, then repacks those at several widths, and keeps the smallest.
    [[nodiscard]] Arrangement fill_sheet(const Rects& rects) const {
        Arrangement fullest = arrange(rects, room_);
        std::optional<Arrangement> best;
        for (const int width : widths_to_try(fullest.placed)) {
            Arrangement other = arrange(fullest.placed, {width, room_.height});
            if (other.left_over.empty() && (!best || cost(other) < cost(*best))) best = std::move(other);
        }
        if (!best) return fullest;
        best->left_over = fullest.left_over;
        return *std::move(best);
    }

    /// Fills a sheet with whole sets, the largest first, and empties them. A set is split only if no sheet holds it.
    [[nodiscard]] Arrangement take_sheet(std::vector<RectSet>& sets) const {
        constexpr int steps = 20;
        const std::int64_t room = std::int64_t{room_.width} * room_.height;
        for (int step = steps; step >= 0 && sets[0].area <= room; --step) {
            Rects rects;
            std::vector<RectSet*> chosen;
            std::int64_t left = room * step / steps;
            for (RectSet& set : sets) {
                if (!chosen.empty() && set.area > left) continue;
                chosen.push_back(&set);
                rects.insert(rects.end(), set.rects.begin(), set.rects.end());
                left -= set.area;
            }
            if (arrange(rects, room_).left_over.empty()) {
                for (RectSet* set : chosen) *set = {};
                return fill_sheet(rects);
            }
            if (chosen.size() == 1) break;
        }
        return take_part_of(sets[0], room);
    }

private:
    [[nodiscard]] std::int64_t cost(const Arrangement& arrangement) const {
        const Size size = options_.power_of_two ? sheet_size(arrangement) : arrangement.used;
        return std::int64_t{size.width} * size.height;
    }

    /// From square upwards.
    [[nodiscard]] std::vector<int> widths_to_try(const Rects& rects) const {
        constexpr int tries = 8;
        int square = static_cast<int>(std::sqrt(static_cast<double>(area_of(rects))));
        for (const stbrp_rect& rect : rects) square = std::max<int>(square, rect.w);
        std::vector<int> widths;
        for (int step = 0; step < tries; ++step) {
            const int width = std::max(1, square + square * step / tries - options_.padding);
            widths.push_back(std::min(room_.width, rounded_side(width, options_) + options_.padding));
        }
        widths.erase(std::unique(widths.begin(), widths.end()), widths.end());
        return widths;
    }

    /// It tries only two sheets' worth, so that the time does not grow with the square of the set.
    [[nodiscard]] Arrangement take_part_of(RectSet& set, std::int64_t room) const {
        Rects& rects = set.rects;
        auto first = rects.end();
        for (std::int64_t area = 0; first != rects.begin() && area < 2 * room;) area += area_of({--first, 1});
        Arrangement arrangement = fill_sheet({first, rects.end()});
        rects.erase(first, rects.end());
        rects.insert(rects.end(), arrangement.left_over.begin(), arrangement.left_over.end());
        set.area -= area_of(arrangement.placed);
        return arrangement;
    }

    const PackOptions& options_;
    Size room_;
};

/// Repeats the edge for as much of `extrude` as lies on the sheet.
void paste(const Image& piece, Image& sheet, int left, int top, int extrude) {
    for (int y = std::max(top - extrude, 0); y < std::min(top + piece.height() + extrude, sheet.height()); ++y) {
        const std::span<const Color> from = piece.row(std::clamp(y - top, 0, piece.height() - 1));
        const std::span<Color> to = sheet.row(y);
        const int right = left + piece.width();
        std::fill(to.begin() + std::max(left - extrude, 0), to.begin() + left, from.front());
        std::ranges::copy(from, to.begin() + left);
        std::fill(to.begin() + right, to.begin() + std::min(right + extrude, sheet.width()), from.back());
    }
}

/// The largest first. `starts` has the id at which each set starts.
std::vector<RectSet> split_into_sets(const Rects& rects, std::span<const std::size_t> starts) {
    std::vector<RectSet> sets(starts.size() + 1);
    for (const stbrp_rect& rect : rects) {
        RectSet& set = sets[std::ranges::upper_bound(starts, static_cast<std::size_t>(rect.id)) - starts.begin()];
        set.rects.push_back(rect);
        set.area += area_of({&rect, 1});
    }
    remove_empty(sets);
    detail::sort_range(sets, {}, [](const RectSet& set) { return std::pair{-set.area, set.rects[0].id}; });
    return sets;
}

std::vector<Arrangement> arrange_all(const Arranger& arranger, Rects waiting, std::span<const std::size_t> set_starts) {
    std::vector<Arrangement> sheets;
    if (set_starts.empty()) {
        while (!waiting.empty()) waiting = std::move(sheets.emplace_back(arranger.fill_sheet(waiting)).left_over);
    } else {
        for (std::vector<RectSet> sets = split_into_sets(waiting, set_starts); !sets.empty(); remove_empty(sets))
            sheets.push_back(arranger.take_sheet(sets));
    }
    return sheets;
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

void Packer::start_set() { set_starts_.push_back(pieces_.size()); }

Size PackOptions::largest_sheet() const {
    const auto side = [&](int wanted) {
        const int most = std::min(wanted, detail::max_image_side);
        return power_of_two && most > 0 ? static_cast<int>(std::bit_floor(static_cast<unsigned>(most))) : most;
    };
    return {side(max_size.width), side(max_size.height)};
}

Result<Packing> Packer::pack(const PackOptions& options) const {
    for (const auto& [name, value] : {std::pair{"padding", options.padding}, {"extrusion", options.extrude}}) {
        if (value >= 0 && value <= detail::max_image_side) continue;
        return Diagnostic{.message =
                              concat("the ", name, " must be from 0 to ", detail::max_image_side, ", not ", value)};
    }
    const Size most = options.largest_sheet();
    Diagnostics too_large;
    for (std::size_t i = 0; i < uses_.size(); ++i) {
        const std::optional<Use>& use = uses_[i];
        if (!use || options.allow_larger) continue;
        const auto [width, height] = pieces_[use->piece].size();
        if (width <= most.width && height <= most.height) continue;
        too_large.error({},
                        concat("image ", i, " is ", width, "x", height, " when trimmed, and does not fit a sheet of ",
                               most.width, "x", most.height),
                        Cause::over_limit);
    }
    if (too_large.has_errors()) return too_large;

    const Arranger arranger{options};
    const int gap = options.padding + 2 * options.extrude;
    Rects waiting;
    Rects alone;  // A sheet's own edge does what extrusion would.
    for (int id = 0; const Image& piece : pieces_) {
        const stbrp_rect rect{id++, piece.width() + gap, piece.height() + gap, 0, 0, 0};
        (arranger.fits(rect) ? waiting : alone).push_back(rect);
    }

    Packing packing;
    std::vector<PackedImage> places(pieces_.size());
    const auto place = [&](int id, int x, int y) {
        const Image& piece = pieces_[id];
        paste(piece, packing.sheets.back(), x, y, options.extrude);
        places[id] = {packing.sheets.size() - 1,
                      {static_cast<float>(x), static_cast<float>(y), static_cast<float>(piece.width()),
                       static_cast<float>(piece.height())}};
    };
    for (const Arrangement& arrangement : arrange_all(arranger, std::move(waiting), set_starts_)) {
        packing.sheets.emplace_back(arranger.sheet_size(arrangement));
        for (const stbrp_rect& rect : arrangement.placed)
            place(rect.id, rect.x + options.extrude, rect.y + options.extrude);
    }
    for (const stbrp_rect& rect : alone) {
        packing.sheets.emplace_back(Size{rounded_side(rect.w - gap, options), rounded_side(rect.h - gap, options)});
        place(rect.id, 0, 0);
    }
    for (const std::optional<Use>& use : uses_) {
        std::optional<PackedImage>& image = packing.images.emplace_back();
        if (use) image = PackedImage{places[use->piece].sheet, places[use->piece].rect, use->offset};
    }
    return packing;
}

}  // namespace kineo
