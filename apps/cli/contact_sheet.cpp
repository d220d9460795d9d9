#include "contact_sheet.hpp"

#include <algorithm>
#include <cmath>

#include "label.hpp"

namespace kineo::cli {
namespace {

constexpr int longest_sheet_side = 4096;
constexpr int sheet_gap = 12;
constexpr int sheet_top = sheet_gap + label_height + sheet_gap / 2;
constexpr int caption_height = sheet_gap / 2 + 2 * label_height;
/// No label makes its cell, or the heading its sheet, wider than this.
constexpr int widest_caption = 280;
constexpr int widest_heading = 800;

/// Columns and rows.
Size sheet_grid(std::size_t count) {
    const auto cells = static_cast<int>(count);
    const int columns = cells <= 4 ? cells : static_cast<int>(std::ceil(std::sqrt(cells)));
    return {columns, (cells + columns - 1) / columns};
}

}  // namespace

Size largest_sheet_picture(std::size_t count) {
    const auto [columns, rows] = sheet_grid(count);
    return {(longest_sheet_side - sheet_gap) / columns - sheet_gap,
            (longest_sheet_side - sheet_top) / rows - sheet_gap - caption_height};
}

Image contact_sheet(const std::string& heading, std::span<const Caption> captions, Size size,
                    const std::function<Image(std::size_t)>& picture) {
    constexpr Color paper{32, 32, 38};
    constexpr Color dim{170, 170, 182};

    int text_width = 0;
    for (const auto& [title, detail] : captions)
        text_width = std::max({text_width, label_width(title) + sheet_gap, label_width(detail) + sheet_gap});
    const int cell_width =
        std::max(size.width, std::min({text_width, widest_caption, largest_sheet_picture(captions.size()).width}));
    const Size step{cell_width + sheet_gap, size.height + caption_height + sheet_gap};
    const auto [columns, rows] = sheet_grid(captions.size());
    const int width = std::max(columns * step.width, std::min(label_width(heading), widest_heading) + sheet_gap);
    Image sheet{{sheet_gap + width, sheet_top + rows * step.height}, paper};
    draw_label(heading, sheet_gap, sheet_gap, width - sheet_gap, white, sheet);

    for (int i = 0; i < std::ssize(captions); ++i) {
        const int left = sheet_gap + i % columns * step.width;
        const int top = sheet_top + i / columns * step.height;
        const Image cell = picture(i);
        for (int y = 0; y < cell.height(); ++y) std::ranges::copy(cell.row(y), &sheet.at(left, top + y));
        const int text_top = top + size.height + sheet_gap / 2;
        draw_label(captions[i].title, left, text_top, cell_width, white, sheet);
        draw_label(captions[i].detail, left, text_top + label_height, cell_width, dim, sheet);
    }
    return sheet;
}

}  // namespace kineo::cli
