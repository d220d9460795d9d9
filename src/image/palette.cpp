#include "image/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "model/sort.hpp"

namespace kineo::detail {
namespace {

constexpr std::array channels{&Color::r, &Color::g, &Color::b};

struct ColorCount {
    Color color{};
    std::uint32_t pixels = 0;
};

struct Histogram {
    std::vector<ColorCount> bins;
    std::vector<std::uint32_t> bin_of_pixel;
};

Histogram make_histogram(std::span<const Color> pixels) {
    Histogram histogram;
    histogram.bin_of_pixel.reserve(pixels.size());
    std::unordered_map<int, std::uint32_t> known;
    int last_key = -1;
    std::uint32_t bin = 0;
    for (const Color pixel : pixels) {
        if (const int key = pixel.r << 16 | pixel.g << 8 | pixel.b; key != last_key) {
            const auto [entry, is_new] = known.try_emplace(key, static_cast<std::uint32_t>(known.size()));
            if (is_new) histogram.bins.push_back({{pixel.r, pixel.g, pixel.b}});
            bin = entry->second;
            last_key = key;
        }
        ++histogram.bins[bin].pixels;
        histogram.bin_of_pixel.push_back(bin);
    }
    return histogram;
}

/// Colours that will share one palette entry.
class Cluster {
public:
    explicit Cluster(std::span<ColorCount> members) : members_{members} {
        std::array<std::int64_t, 3> sums{};
        std::array<std::int64_t, 3> squares{};
        for (const ColorCount& member : members) {
            pixels_ += member.pixels;
            for (std::size_t i = 0; i < channels.size(); ++i) {
                const std::int64_t value = member.color.*channels[i];
                sums[i] += value * member.pixels;
                squares[i] += value * value * member.pixels;
            }
        }
        for (std::size_t i = 0; i < channels.size(); ++i) {
            means_[i] = static_cast<double>(sums[i]) / static_cast<double>(pixels_);
            errors_[i] = static_cast<double>(squares[i]) - means_[i] * static_cast<double>(sums[i]);
        }
    }

    [[nodiscard]] double error() const { return members_.size() == 1 ? -1 : errors_[0] + errors_[1] + errors_[2]; }

    /// Cuts at the mean of the channel that varies most, keeps one side and returns the other.
    Cluster split() {
        const auto axis = static_cast<std::size_t>(std::ranges::max_element(errors_) - errors_.begin());
        const auto above = std::ranges::partition(
            members_, [&](const ColorCount& member) { return member.color.*channels[axis] < means_[axis]; });
        *this = Cluster{members_.first(members_.size() - above.size())};
        return Cluster{above};
    }

    /// Uses the majority colour if there is one, else the mean, so that flat areas do not shimmer between frames.
    [[nodiscard]] Color representative() const {
        const ColorCount& commonest = *std::ranges::max_element(members_, {}, &ColorCount::pixels);
        if (commonest.pixels > pixels_ / 2) return commonest.color;
        Color mean;
        for (std::size_t i = 0; i < channels.size(); ++i) {
            mean.*channels[i] = static_cast<std::uint8_t>(std::lround(means_[i]));
        }
        return mean;
    }

private:
    std::span<ColorCount> members_;
    std::int64_t pixels_ = 0;
    std::array<double, 3> means_{};
    std::array<double, 3> errors_{};
};

/// `bins` has more than `size` entries. The palette is sorted by green.
std::vector<Color> choose_palette(std::vector<ColorCount> bins, std::size_t size) {
    std::vector<Cluster> clusters{Cluster{bins}};
    while (clusters.size() < size) clusters.push_back(std::ranges::max_element(clusters, {}, &Cluster::error)->split());

    std::vector<Color> palette(size);
    std::ranges::transform(clusters, palette.begin(), &Cluster::representative);
    sort_range(palette, {}, [](Color color) { return std::array{color.g, color.r, color.b}; });
    return palette;
}

/// Searches outwards from the colour's own green, until green alone is further off than the best so far.
std::uint8_t nearest(std::span<const Color> palette, Color color) {
    const auto square = [](int value) { return value * value; };
    const std::ptrdiff_t start = std::ranges::lower_bound(palette, color.g, {}, &Color::g) - palette.begin();
    std::ptrdiff_t best = 0;
    int best_distance = std::numeric_limits<int>::max();
    for (const int step : {1, -1}) {
        for (std::ptrdiff_t i = step > 0 ? start : start - 1; i >= 0 && i < std::ssize(palette); i += step) {
            const int green = square(palette[i].g - color.g);
            if (green >= best_distance) break;
            const int distance = green + square(palette[i].r - color.r) + square(palette[i].b - color.b);
            if (distance < best_distance) {
                best = i;
                best_distance = distance;
            }
        }
    }
    return static_cast<std::uint8_t>(best);
}

}  // namespace

IndexedPixels index_colors(std::span<const Color> pixels, std::size_t max_colors) {
    const Histogram histogram = make_histogram(pixels);
    IndexedPixels indexed;
    indexed.exact = histogram.bins.size() <= max_colors;
    if (!indexed.exact) indexed.palette = choose_palette(histogram.bins, max_colors);

    std::vector<std::uint8_t> index_of_bin(histogram.bins.size());
    for (std::size_t i = 0; i < histogram.bins.size(); ++i) {
        const Color color = histogram.bins[i].color;
        if (indexed.exact) indexed.palette.push_back(color);
        index_of_bin[i] = indexed.exact ? static_cast<std::uint8_t>(i) : nearest(indexed.palette, color);
    }

    indexed.indices.resize(pixels.size());
    std::ranges::transform(histogram.bin_of_pixel, indexed.indices.begin(),
                           [&](std::uint32_t bin) { return index_of_bin[bin]; });
    return indexed;
}

}  // namespace kineo::detail
