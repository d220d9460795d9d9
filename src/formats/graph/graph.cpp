#include "formats/graph/graph.hpp"

#include <algorithm>
#include <array>

#include "formats/common/path_resolver.hpp"
#include "formats/common/read_document.hpp"
#include "io/file_errors.hpp"
#include "kineo/formats/graph.hpp"
#include "model/text.hpp"
#include "parse/strings.hpp"

// Tells a graph from other JSON, and one dialect from another.
namespace kineo::detail::graph {
namespace {

bool a_state_has_any(JsonValue root, Keys keys) {
    return std::ranges::any_of(root["states"].items(), [&](JsonValue state) { return state.has_any(keys); });
}

/// Many formats have `states`, so two kinds of key must be present.
bool is_graph(JsonValue root) {
    const std::array signs{root.has_any({"states", "transitions"}), root.has_any({"defaultState"}),
                           root.has_any({"graphId", "graphName", "animationBankPath", "animationBankRef", "bankRef"}),
                           a_state_has_any(root, {"animation", "animationName"})};
    return std::ranges::count(signs, true) >= 2;
}

bool is_broken_graph(Input& input) {
    return input.mentions_any({"defaultState", "graphId", "graphName", "animationBankPath"}) ||
           (input.mentions_any({"states"}) && input.mentions_any({"animation", "animationName"}));
}

using Dialect = void (*)(JsonValue root, GraphBuilder& builder);

Dialect dialect_of(JsonValue root) {
    const std::vector<JsonValue> states = root["states"].items();
    const bool bare_names = !states.empty() && states.front().kind() == JsonKind::string;
    if (bare_names || root["transitions"].kind() == JsonKind::object) return read_keyed;
    if (a_state_has_any(root, {"transitions"}) && !root["transitions"]) return read_listed;
    if (root.has_any({"transitions", "parameters", "graphName", "name"}) || a_state_has_any(root, {"animationName"})) {
        return read_with_parameters;
    }
    return root["graphId"] ? read_keyed : read_listed;
}

/// As with a bank's sheets, the root is tried first.
void locate_asset(GraphBuilder& builder, const LoadOptions& options, Diagnostics& diagnostics) {
    PathResolver paths{builder.place.file, options};
    const ResolvedPath asset = paths.file(builder.asset_path, paths.search_folders(/*root_first=*/true));
    if (!asset.blocked_reason.empty()) {
        diagnostics.warning(builder.place, concat("its asset ", quote(builder.asset_path), " ", asset.blocked_reason),
                            Cause::file_access);
    }
    builder.asset_path = asset.blocked_reason.empty() ? asset.path : "";
}

bool detect(Input& input) {
    return input.is_broken_json() ? is_broken_graph(input) : is_graph(JsonValue{input.json()});
}

Result<Document> read(const DocumentContext& context) {
    Input& input = context.input;
    const JsonDocument& json = input.json();
    if (json.error) return *json.error;
    Diagnostics diagnostics;
    const JsonValue root = JsonValue{json, &diagnostics}.object();
    if (!root) return diagnostics;

    GraphBuilder builder{.place = {std::string{input.path()}}};
    dialect_of(root.quiet())(root, builder);
    const std::string id = builder.name;
    if (id.empty()) builder.name = repair_utf8(stem_of(input.path()));
    if (!builder.asset_path.empty()) locate_asset(builder, context.options, diagnostics);

    const Result<Graph> built = builder.build();
    // After an error, drop the builder's warnings: a state may be unreachable only because a transition was left out.
    const bool whole = !diagnostics.has_errors();
    for (const Diagnostic& diagnostic : built.diagnostics()) {
        if (whole || diagnostic.severity == Severity::error) diagnostics.add(diagnostic);
    }
    return {{.format = builder.format, .content = built ? *built : Graph{}, .id = id}, std::move(diagnostics)};
}

Result<Document> read_if_graph(const DocumentContext& context) {
    Input& input = context.input;
    if (input.is_broken_json() || detect(input)) return read(context);
    return file_error(input.path(), "this is not a state graph that kineo reads", Cause::unknown_format);
}

}  // namespace

constinit const Format format{.kind = FormatKind::graph, .detect = detect, .read_document = read};

}  // namespace kineo::detail::graph

namespace kineo {

Result<Graph> load_graph(std::string_view path, const LoadOptions& options) {
    return detail::content_of_file<Graph>(detail::graph::read_if_graph, path, options);
}

Result<Graph> load_graph_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    return detail::content_of_bytes<Graph>(detail::graph::read_if_graph, bytes, path, options);
}

}  // namespace kineo
