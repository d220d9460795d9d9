#pragma once

#include "formats/common/format.hpp"
#include "kineo/pack/pack.hpp"

namespace kineo::detail::pack {

extern const Format format;

/// Opens a copy of the input, whose sheets it looks for.
[[nodiscard]] Result<Pack> open(const Input& input, const LoadOptions& options);
/// The entry with this id or path; an asset wins over a graph, and a graph over a tween. With no id, the only asset.
[[nodiscard]] Result<Document> choose_entry(const Pack& pack, std::string_view id, std::string_view path);

}  // namespace kineo::detail::pack
