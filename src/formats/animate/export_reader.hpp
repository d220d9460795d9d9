#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "formats/animate/elements.hpp"
#include "formats/animate/rig.hpp"
#include "formats/common/format.hpp"
#include "parse/fast_json.hpp"

namespace kineo::detail::animate {

using fast_json::Parser;

struct Export {
    Rig rig{};
    std::vector<std::uint32_t> wanted_symbols{};  ///< Those of `LoadOptions::symbols` that it has.
};

/// Reads all the files of an export. The builder gets its atlas and the names of its symbols. Nothing if the atlas or
/// the main timeline cannot be read.
[[nodiscard]] std::optional<Export> read_export(ReadContext& context);

/// Reads every spritemap beside the input into the builder's textures, regions and named regions. Of two sprites with
/// one name, only the first is kept.
void read_atlas(ReadContext& context, Parser& parser);

/// Gives a symbol of the rig its layers and its length.
void read_timeline(const Value& timeline, std::uint32_t symbol, Rig& rig, ElementReader& elements);

}  // namespace kineo::detail::animate
