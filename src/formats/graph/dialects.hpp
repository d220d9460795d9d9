#pragma once

#include "kineo/graph/graph.hpp"
#include "parse/json.hpp"

// Each fills in a builder from the top-level object, and leaves out whatever it has rejected. The builder's name stays
// empty unless the file gives one, and its `asset_path` is as written.
namespace kineo::graph {

using detail::JsonValue;

void read_listed(JsonValue root, GraphBuilder& builder);
void read_keyed(JsonValue root, GraphBuilder& builder);
/// Also reads the editor's files.
void read_with_parameters(JsonValue root, GraphBuilder& builder);

/// Nothing if the value is absent or, with an error, of another type.
[[nodiscard]] inline std::optional<std::string> text_of(JsonValue value) {
    const std::string_view text = value.string();
    return value.kind() == detail::JsonKind::string ? std::optional<std::string>{text} : std::nullopt;
}

}  // namespace kineo::graph
