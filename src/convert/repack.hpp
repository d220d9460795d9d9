#pragma once

#include <string_view>

#include "convert/targets.hpp"

namespace kineo::detail {

enum class Cells : std::uint8_t {
    trimmed,
    whole,  ///< Each picture is filled out to its clip's cell, so that it needs no offset.
};

/// Packs the pictures of a flipbook that was drawn and then fitted onto sheets, as the target allows. On an error the
/// flipbook is unchanged. `path` names the output in diagnostics.
[[nodiscard]] Result<void> repack(writing::Flipbook& book, Cells cells, const TargetFormat& format,
                                  const ConvertOptions& options, std::string_view path);

}  // namespace kineo::detail
