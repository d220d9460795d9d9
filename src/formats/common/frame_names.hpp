#pragma once

#include <algorithm>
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

/// Digits of any length, compared by value. An empty number sorts first.
struct FrameNumber {
    FrameNumber() = default;
    explicit FrameNumber(std::string_view written) {
        if (!written.empty()) text = written.substr(std::min(written.find_first_not_of('0'), written.size() - 1));
    }
    bool operator<(const FrameNumber& other) const {
        return text.size() != other.text.size() ? text.size() < other.text.size() : text < other.text;
    }

    std::string text;
};

/// The clip of a frame whose name is only a number.
inline constexpr std::string_view unnamed_clip = "default";

struct NumberedName {
    std::string clip{};
    FrameNumber number{};
};

/// Splits each name into its clip and a number of at most `max_digits`.
[[nodiscard]] std::vector<NumberedName> numbered_names(std::span<const std::string_view> names, std::size_t max_digits);

/// Groups names that differ only in a number of at most `max_digits`, in the order of those numbers.
[[nodiscard]] std::vector<Sequence> sequences_by_name(std::span<const std::string_view> names, std::size_t max_digits);
[[nodiscard]] std::vector<Sequence> sequences_by_name(std::span<const SheetFrame> sheet_frames,
                                                      std::size_t max_digits = std::string_view::npos);

}  // namespace kineo::detail::sheets
