#pragma once

#include <string_view>

#include "formats/common/writer.hpp"
#include "kineo/convert/convert.hpp"

namespace kineo::detail {

enum class Cells : std::uint8_t {
    trimmed,
    whole,  ///< Each picture is padded to its clip's cell, so that it needs no offset.
};

/// Packs the pictures of a drawn and fitted flipbook onto sheets, as the output format allows. On an error the flipbook
/// is unchanged. `path` names the output in diagnostics.
[[nodiscard]] Result<void> repack(writing::Flipbook& flipbook, Cells cells, const writing::Writer& writer,
                                  const ConvertOptions& options, std::string_view path);

}  // namespace kineo::detail
