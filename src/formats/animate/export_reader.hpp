#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "formats/animate/rig.hpp"
#include "formats/common/format.hpp"

namespace kineo::animate {

struct Export {
    Rig rig{};
    std::vector<std::uint32_t> wanted_symbols{};  ///< Those of `LoadOptions::symbols` that it has.
};

/// Reads all the files of an export. The builder gets its atlas and the names of its symbols. Nothing if the atlas or
/// the main timeline cannot be read.
[[nodiscard]] std::optional<Export> read_export(detail::ReadContext& context);

}  // namespace kineo::animate
