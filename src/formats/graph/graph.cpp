#include "formats/graph/graph.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "formats/file_finder.hpp"
#include "formats/graph/dialects.hpp"
#include "formats/strings.hpp"
#include "io/refusals.hpp"
#include "kineo/formats/graph.hpp"
#include "model/text.hpp"

// Tells a graph from other JSON, and one dialect from another.
namespace kineo::graph {
namespace {

using detail::JsonKind;
using Keys = std::initializer_list<std::string_view>;

bool has_any(JsonValue object, Keys keys) {
    return std::ranges::any_of(keys, [&](std::string_view key) { return static_cast<bool>(object[key]); });
}

bool a_state_has_any(JsonValue root, Keys keys) {
    return std::ranges::any_of(root["states"].items(), [&](JsonValue state) { return has_any(state, keys); });
}

/// Many programs keep `states`. It takes two kinds of sign to make a graph.
bool is_graph(JsonValue root) {
    const std::array signs{has_any(root, {"states", "transitions"}), has_any(root, {"defaultState"}),
                           has_any(root, {"graphId", "graphName", "animationBankPath", "animationBankRef", "bankRef"}),
                           a_state_has_any(root, {"animation", "animationName"})};
    return std::ranges::count(signs, true) >= 2;
}

bool is_broken_graph(detail::Input& input) {
    const auto mentions_any = [&](Keys keys) {
        return std::ranges::any_of(keys, [&](std::string_view key) { return input.mentions_key(key); });
    };
    return mentions_any({"defaultState", "graphId", "graphName", "animationBankPath"}) ||
           (mentions_any({"states"}) && mentions_any({"animation", "animationName"}));
}

using Dialect = void (*)(JsonValue root, GraphBuilder& builder);

Dialect dialect_of(JsonValue root) {
    const std::vector<JsonValue> states = root["states"].items();
    const bool bare_names = !states.empty() && states.front().kind() == JsonKind::string;
    if (bare_names || root["transitions"].kind() == JsonKind::object) return read_keyed;
    if (a_state_has_any(root, {"transitions"}) && !root["transitions"]) return read_listed;
    if (has_any(root, {"transitions", "parameters", "graphName", "name"}) || a_state_has_any(root, {"animationName"})) {
        return read_with_parameters;
    }
    return root["graphId"] ? read_keyed : read_listed;
}

/// As with a bank's sheets, the path starts at the root if there is one.
std::string locate(std::string_view written, std::string_view file, const LoadOptions& options) {
    const std::string folder = options.root.empty() ? detail::parent_of(file) : options.root;
    return detail::FileFinder{*options.files}.find(folder, written).value_or(detail::join_paths(folder, written));
}

}  // namespace

bool claims(detail::Input& input) {
    return input.is_broken_json() ? is_broken_graph(input) : is_graph(JsonValue{input.json()});
}

Result<Document> read(detail::Input& input, const LoadOptions& options) {
    const detail::JsonDocument& json = input.json();
    if (json.error) return *json.error;
    Diagnostics diagnostics;
    const JsonValue root = JsonValue{json, &diagnostics}.object();
    if (!root) return diagnostics;

    GraphBuilder builder{.place = {std::string{input.path()}}};
    dialect_of(root.quiet())(root, builder);
    const std::string id = builder.name;
    if (id.empty()) builder.name = detail::repair_utf8(detail::stem_of(input.path()));
    if (!builder.asset_path.empty()) builder.asset_path = locate(builder.asset_path, input.path(), options);

    const Result<Graph> built = builder.build();
    // What the reader has left out may be the only way into a state.
    const bool whole = !diagnostics.has_errors();
    for (const Diagnostic& diagnostic : built.diagnostics()) {
        if (whole || diagnostic.severity == Severity::error) diagnostics.add(diagnostic);
    }
    return {{.format = builder.format, .content = built ? *built : Graph{}, .id = id}, std::move(diagnostics)};
}

}  // namespace kineo::graph

namespace kineo {

Result<Graph> load_graph_bytes(std::string_view bytes, std::string_view path, const LoadOptions& options) {
    if (bytes.size() > options.limits.file_bytes) return detail::too_long(path, options.limits);
    const Result<Document> document = detail::within_memory(path, [&]() -> Result<Document> {
        detail::Input input{path, bytes, options.limits};
        if (input.is_broken_json() || graph::claims(input)) return graph::read(input, options);
        return Diagnostic{
            Severity::error, {std::string{path}}, "this is not a state graph that kineo reads", Cause::unknown_format};
    });
    if (!document) return document.diagnostics();
    return {std::get<Graph>(document->content), document.diagnostics()};
}

Result<Graph> load_graph(std::string_view path, const LoadOptions& options) {
    const Result<std::string> bytes = read_file(path, *options.files, options.limits);
    if (!bytes) return bytes.diagnostics();
    return load_graph_bytes(*bytes, path, options);
}

}  // namespace kineo
