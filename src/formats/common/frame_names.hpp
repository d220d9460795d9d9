#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/sheet_builder.hpp"

// Clips that are known only by the names of their frames.
namespace kineo::detail::sheets {

inline constexpr std::string_view digits = "0123456789";

/// Animate appends four digits to a name that may itself end in one, so in Sparrow no more than four are the number.
inline constexpr std::size_t sparrow_digits = 4;
inline constexpr std::size_t sparrow_max_frames = 10'000;

/// An extension is a final dot and only letters.
[[nodiscard]] std::string_view without_extension(std::string_view name);
/// The digits at the end of `name`.
[[nodiscard]] std::string_view final_digits(std::string_view name);

/// Groups names that differ only in a number of at most `max_digits`, in the order of those numbers.
[[nodiscard]] std::vector<Sequence> sequences_by_name(std::span<const std::string_view> names, std::size_t max_digits);
[[nodiscard]] std::vector<Sequence> sequences_by_name(std::span<const SheetFrame> sheet_frames,
                                                      std::size_t max_digits = std::string_view::npos);

}  // namespace kineo::detail::sheets
