#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "formats/sidecar/sidecar.hpp"
#include "model/text.hpp"
#include "parse/strings.hpp"

// Origins and lists of cells as text, which sidecars and the command line share.
namespace kineo {
namespace {

struct NamedOrigin {
    std::string_view name;
    Vec2 fraction;
};

constexpr std::array<NamedOrigin, 9> named_origins{{{"top-left", {0, 0}},
                                                    {"top-center", {0.5F, 0}},
                                                    {"top-right", {1, 0}},
                                                    {"center-left", {0, 0.5F}},
                                                    {"center", {0.5F, 0.5F}},
                                                    {"center-right", {1, 0.5F}},
                                                    {"bottom-left", {0, 1}},
                                                    {"bottom-center", {0.5F, 1}},
                                                    {"bottom-right", {1, 1}}}};

}  // namespace

std::optional<Origin> parse_origin(std::string_view text) {
    const auto named = std::ranges::find(named_origins, text, &NamedOrigin::name);
    if (named != named_origins.end()) return Origin{named->fraction, true};

    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) return std::nullopt;
    const bool is_fraction = detail::trim(text).ends_with('%');
    const auto number = [&](std::string_view half) -> std::optional<float> {
        half = detail::trim(half);
        if (!is_fraction) return detail::parse_float(half);
        const auto percent = half.ends_with('%') ? detail::parse_float(half.substr(0, half.size() - 1)) : std::nullopt;
        return percent ? std::optional{*percent / 100} : std::nullopt;
    };
    const std::optional<float> x = number(text.substr(0, comma));
    const std::optional<float> y = number(text.substr(comma + 1));
    return x && y ? std::optional{Origin{{*x, *y}, is_fraction}} : std::nullopt;
}

std::string detail::sidecar::fraction_text(Vec2 fraction) {
    const auto named = std::ranges::find(named_origins, fraction, &NamedOrigin::fraction);
    if (named != named_origins.end()) return std::string{named->name};
    // Rounded, so that 33.3% is not written back as 33.299999%.
    const auto percent = [](double part) { return static_cast<float>(std::round(part * 1e6) / 1e4); };
    return concat(percent(fraction.x), "%,", percent(fraction.y), "%");
}

std::optional<std::pair<int, int>> detail::sidecar::parse_span(std::string_view text) {
    const std::size_t dash = text.find('-');
    const std::optional<int> first = parse_int(trim(text.substr(0, dash)));
    const std::optional<int> last = dash == std::string_view::npos ? first : parse_int(trim(text.substr(dash + 1)));
    return first && last && *last >= 0 ? std::optional{std::pair{*first, *last}} : std::nullopt;
}

std::optional<std::vector<int>> parse_cells(std::string_view text, const Limits& limits) {
    std::vector<int> cells;
    for (std::size_t at = 0; at <= text.size();) {
        const std::string_view piece = text.substr(at, text.find(',', at) - at);
        at += piece.size() + 1;
        const auto span = detail::sidecar::parse_span(piece);
        if (!span) return std::nullopt;
        const auto [first, last] = *span;
        if (static_cast<std::size_t>(std::abs(last - first)) >= limits.frames - cells.size()) return std::nullopt;
        for (int cell = first; cell != last; cell += first < last ? 1 : -1) cells.push_back(cell);
        cells.push_back(last);
    }
    return cells;
}

std::string detail::sidecar::cells_text(std::span<const int> cells) {
    std::string text;
    for (std::size_t first = 0, last = 0; first < cells.size(); first = ++last) {
        while (last + 1 < cells.size() && cells[last + 1] == std::int64_t{cells[last]} + 1) ++last;
        text += concat(first == 0 ? "" : ",", cells[first], last == first ? "" : concat("-", cells[last]));
    }
    return text;
}

}  // namespace kineo
