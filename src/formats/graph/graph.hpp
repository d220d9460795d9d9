#pragma once

#include "formats/common/format.hpp"
#include "kineo/graph/graph.hpp"
#include "parse/json.hpp"

// Olympe's state graphs: JSON, in three dialects.
namespace kineo::detail::graph {

extern const Format format;

// Each fills in a builder from the top-level object, and leaves out whatever it has rejected. The builder's name stays
// empty unless the file gives one, and its `asset_path` is as written.
void read_listed(JsonValue root, GraphBuilder& builder);
void read_keyed(JsonValue root, GraphBuilder& builder);
/// Also reads the editor's files.
void read_with_parameters(JsonValue root, GraphBuilder& builder);

/// Nothing if the value is absent or, with an error, of another type.
[[nodiscard]] inline std::optional<std::string> text_of(JsonValue value) {
    const std::string_view text = value.string();
    return value.kind() == JsonKind::string ? std::optional<std::string>{text} : std::nullopt;
}

}  // namespace kineo::detail::graph
