#include "image/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <unordered_map>

namespace kineo::detail {
namespace {

constexpr std::array channels{&Color::r, &Color::g, &Color::b};

struct Tally {
    Color color{};
    std::uint32_t pixels = 0;
};

struct Census {
    std::vector<Tally> tallies;
    std::vector<std::uint32_t> tally_of_pixel;
};

Census take_census(std::span<const Color> pixels) {
    Census census;
    census.tally_of_pixel.reserve(pixels.size());
    std::unordered_map<int, std::uint32_t> known;
    int last_key = -1;
    std::uint32_t tally = 0;
    for (const Color pixel : pixels) {
        if (const int key = pixel.r << 16 | pixel.g << 8 | pixel.b; key != last_key) {
            const auto [entry, is_new] = known.try_emplace(key, static_cast<std::uint32_t>(known.size()));
            if (is_new) census.tallies.push_back({{pixel.r, pixel.g, pixel.b}});
            tally = entry->second;
            last_key = key;
        }
        ++census.tallies[tally].pixels;
        census.tally_of_pixel.push_back(tally);
    }
    return census;
}

/// Colours that will share one palette entry.
class Cluster {
public:
    explicit Cluster(std::span<Tally> members) : members_{members} {
        std::array<std::int64_t, 3> sums{};
        std::array<std::int64_t, 3> squares{};
        for (const Tally& member : members) {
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
            members_, [&](const Tally& member) { return member.color.*channels[axis] < means_[axis]; });
        *this = Cluster{members_.first(members_.size() - above.size())};
        return Cluster{above};
    }

    /// A colour that holds the majority stands for itself, so that flat areas do not shimmer from frame to frame.
    [[nodiscard]] Color representative() const {
        const Tally& commonest = *std::ranges::max_element(members_, {}, &Tally::pixels);
        if (commonest.pixels > pixels_ / 2) return commonest.color;
        Color mean;
        for (std::size_t i = 0; i < channels.size(); ++i) {
            mean.*channels[i] = static_cast<std::uint8_t>(std::lround(means_[i]));
        }
        return mean;
    }

private:
    std::span<Tally> members_;
    std::int64_t pixels_ = 0;
    std::array<double, 3> means_{};
    std::array<double, 3> errors_{};
};

/// There are more tallies than `size`. The palette is in order of green.
std::vector<Color> choose_palette(std::vector<Tally> tallies, std::size_t size) {
    std::vector<Cluster> clusters{Cluster{tallies}};
    while (clusters.size() < size) clusters.push_back(std::ranges::max_element(clusters, {}, &Cluster::error)->split());

    std::vector<Color> palette(size);
    std::ranges::transform(clusters, palette.begin(), &Cluster::representative);
    std::ranges::sort(palette, {}, [](Color color) { return std::array{color.g, color.r, color.b}; });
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

IndexedPixels index_colors(std::span<const Color> pixels, std::size_t most_colors) {
    const Census census = take_census(pixels);
    IndexedPixels indexed;
    indexed.exact = census.tallies.size() <= most_colors;
    if (!indexed.exact) indexed.palette = choose_palette(census.tallies, most_colors);

    std::vector<std::uint8_t> index_of_tally(census.tallies.size());
    for (std::size_t i = 0; i < census.tallies.size(); ++i) {
        const Color color = census.tallies[i].color;
        if (indexed.exact) indexed.palette.push_back(color);
        index_of_tally[i] = indexed.exact ? static_cast<std::uint8_t>(i) : nearest(indexed.palette, color);
    }

    indexed.indices.resize(pixels.size());
    std::ranges::transform(census.tally_of_pixel, indexed.indices.begin(),
                           [&](std::uint32_t tally) { return index_of_tally[tally]; });
    return indexed;
}

}  // namespace kineo::detail
