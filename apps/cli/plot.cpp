// Plots a timeline as SVG, with one graph for each property.
#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "console.hpp"
#include "kineo/formats/tweens.hpp"
#include "kineo/io/files.hpp"
#include "timeline.hpp"

namespace kineo::cli {
namespace {

constexpr double page_width = 880;
constexpr double left = 76;
constexpr double right = page_width - 28;
constexpr double title_height = 44;
constexpr double graph_height = 110;
constexpr double row_height = graph_height + 58;

constexpr std::string_view style =
    "text{font:11px "
    "sans-serif;fill:#555}.title{font-size:15px;fill:#111}.name{font-weight:bold;font-size:12px;fill:#111}"
    ".grid{stroke:#e6e6e6}.axes{stroke:#777;fill:none}.key{stroke:#d9822b;stroke-dasharray:2 3}circle{fill:#d9822b}"
    ".curve{stroke:#1f66c1;stroke-width:1.8;stroke-linejoin:round;fill:none}";

std::string escaped(std::string_view text) {
    std::u32string letters;
    for (const char32_t letter : utf8::utf8to32(printable(text))) {
        switch (letter) {
            case '&': letters += U"&amp;"; break;
            case '<': letters += U"&lt;"; break;
            case '>': letters += U"&gt;"; break;
            case 0xFFFE:  // XML has no way to write these two.
            case 0xFFFF: letters += U'\uFFFD'; break;
            default: letters += letter;
        }
    }
    return utf8::utf32to8(letters);
}

/// Maps numbers to a coordinate of the page.
struct Axis {
    double low = 0;
    double high = 1;
    double from = 0;
    double to = 0;

    double operator()(double value) const { return from + (to - from) * (value - low) / (high - low); }

    /// Round numbers, no more than `most` steps apart from end to end.
    [[nodiscard]] std::vector<double> ticks(int most) const {
        const double min_step = (high - low) / most;
        const double decade = std::pow(10, std::floor(std::log10(min_step)));
        double step = 10 * decade;
        for (const double times : {5, 2, 1}) step = times * decade >= min_step ? times * decade : step;
        std::vector<double> values;
        const auto last = static_cast<long long>(std::floor(high / step + 1e-9));
        for (auto i = static_cast<long long>(std::ceil(low / step)); i <= last; ++i)
            values.push_back(static_cast<double>(i) * step);
        return values;
    }
};

struct Sample {
    double seconds = 0;
    Properties properties{};
    bool is_key = false;
};

/// One sample for each unit of the page's width, and one on each side of each key, so that a jump is vertical.
std::vector<Sample> samples_of(const Timeline& timeline, Flicks length) {
    constexpr auto steps = static_cast<std::int64_t>(right - left);
    std::set<Flicks> times{length};
    for (std::int64_t step = 0; step < steps; ++step) times.insert(length * step / steps);
    for (const Flicks key : timeline.key_times) times.insert({std::max(key - Flicks{1}, Flicks{}), key});
    std::vector<Sample> samples;
    samples.reserve(times.size());
    for (const Flicks time : times)
        samples.push_back({to_seconds(time), timeline.at(time), timeline.key_times.contains(time)});
    return samples;
}

Axis value_axis(Property property, const std::vector<Sample>& samples, double top) {
    const auto value = [&](const Sample& sample) { return static_cast<double>(sample.properties[property]); };
    const auto [least, most] = std::ranges::minmax_element(samples, {}, value);
    const double spread = value(*most) - value(*least);
    const double size = std::max(std::abs(value(*least)), std::abs(value(*most)));
    const double margin = spread > size * 1e-4 ? spread * 0.08 : std::max(1.0, size * 0.1);
    return {value(*least) - margin, value(*most) + margin, top + graph_height, top};
}

std::string line(std::string_view kind, double x1, double y1, double x2, double y2) {
    return fmt::format("<path class='{}' d='M{:.1f} {:.1f}L{:.1f} {:.1f}'/>\n", kind, x1, y1, x2, y2);
}

std::string label(double x, double y, std::string_view anchor, double value) {
    return fmt::format("<text x='{:.1f}' y='{:.1f}' text-anchor='{}'>{:g}</text>\n", x, y, anchor, value);
}

std::string graph(Property property, const std::vector<Sample>& samples, double top) {
    const Axis x{0, samples.back().seconds, left, right};
    const Axis y = value_axis(property, samples, top);
    std::string svg = fmt::format("<text class='name' x='{}' y='{}'>{}</text>\n", left, top - 8, webgal_name(property));
    for (const double value : y.ticks(6))
        svg += line("grid", left, y(value), right, y(value)) + label(left - 7, y(value) + 4, "end", value);
    for (const double time : x.ticks(12))
        svg += line("axes", x(time), y.from, x(time), y.from + 4) + label(x(time), y.from + 16, "middle", time);
    svg += line("axes", left, top, left, y.from) + line("axes", left, y.from, right, y.from);

    std::string points;
    std::string dots;
    for (const auto& [seconds, properties, is_key] : samples) {
        const double height = y(properties[property]);
        points += fmt::format("{:.1f},{:.1f} ", x(seconds), height);
        if (!is_key) continue;
        svg += line("key", x(seconds), top, x(seconds), y.from);
        dots += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='2.8'><title>{:g} s: {:g}</title></circle>\n",
                            x(seconds), height, seconds, properties[property]);
    }
    return fmt::format("{}<polyline class='curve' points='{}'/>\n{}", svg, points, dots);
}

}  // namespace

std::string plot(const Timeline& timeline) {
    const std::vector<Sample> samples =
        samples_of(timeline, timeline.duration > Flicks{} ? timeline.duration : std::chrono::seconds{1});
    std::string graphs;
    double bottom = title_height;
    for (const Property property : timeline.animated) {
        graphs += graph(property, samples, bottom + 28);
        bottom += row_height;
    }
    return fmt::format(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}'>\n"
        "<!-- {9} -->\n<style>{2}</style>\n"
        "<rect width='100%' height='100%' fill='#fff'/>\n<text class='title' x='{3}' y='30'>{4}</text>\n"
        "{5}<text x='{6}' y='{7}' text-anchor='middle'>{8}</text>\n</svg>\n",
        page_width, bottom + 28, style, left, escaped(timeline.title), graphs, (left + right) / 2, bottom + 10,
        graphs.empty() ? "Nothing is animated." : "Time in seconds. Dotted lines mark the keyframes.", kineo_mark);
}

}  // namespace kineo::cli
