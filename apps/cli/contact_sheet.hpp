#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

#include "kineo/model/image.hpp"

// A grid of equally large pictures with two lines under each, at most 4,096 pixels on a side.
namespace kineo::cli {

inline constexpr std::size_t most_sheet_cells = 400;

struct Caption {
    std::string title;
    std::string detail;
};

/// The largest that each of so many pictures can be. There are from 1 to `most_sheet_cells`.
[[nodiscard]] Size largest_sheet_picture(std::size_t count);

/// `picture(i)` is the one above `captions[i]`, and has the given size.
[[nodiscard]] Image contact_sheet(const std::string& heading, std::span<const Caption> captions, Size size,
                                  const std::function<Image(std::size_t)>& picture);

}  // namespace kineo::cli
