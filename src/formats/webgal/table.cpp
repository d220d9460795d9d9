#include "formats/webgal/table.hpp"

#include <set>

#include "formats/webgal/webgal.hpp"
#include "model/text.hpp"

namespace kineo::detail::webgal {

std::vector<JsonValue> listed_names(JsonValue root) {
    std::vector<JsonValue> names;
    std::set<std::string_view> seen;
    for (const JsonValue item : root.items()) {
        const std::string_view name = item.quiet().string();
        if (name.empty()) {
            item.reject("the name of an animation");
        } else if (!PathParts::of(name).start.empty()) {
            item.error(concat("the name ", quote(name), " leads out of the table's folder"));
        } else if (!seen.insert(name).second) {
            item.warning(concat(quote(name), " is listed more than once"));
        } else {
            names.push_back(item);
        }
    }
    return names;
}

std::optional<Animation> AnimationFiles::load(std::string_view name, const Place& place, Severity if_missing) {
    const std::string file = concat(name, ".json");
    const std::string expected = join_paths(folder_, file);
    const std::optional<std::string> path = finder_.find(folder_, file);
    if (!path) {
        diagnostics_.add({if_missing, place, concat("animation ", quote(name), " not found at ", quote(expected)),
                          Cause::file_access});
        return std::nullopt;
    }
    const auto [entry, is_new] = by_path_.try_emplace(*path);
    if (!is_new) return entry->second;
    if (*path != expected) {
        diagnostics_.warning(place, concat("animation ", quote(name),
                                           " has the wrong letter case or form of accent; using ", quote(*path)));
    }

    const Result<std::string> bytes = read_file(*path, *options_.files, options_.limits);
    diagnostics_.add(bytes.diagnostics());
    if (!bytes) return std::nullopt;
    const Result<Animation> animation =
        animation_of(JsonDocument::parse(*bytes, *path, options_.limits), options_.limits);
    diagnostics_.add(animation.diagnostics());
    if (animation) entry->second = *animation;
    return entry->second;
}

Result<Document> read_table(const DocumentContext& context) {
    const JsonDocument& document = context.input.json();
    if (document.error) return *document.error;
    Diagnostics diagnostics;
    AnimationFiles files{parent_of(context.input.path()), context.options, diagnostics};
    TweenTable table;
    for (const JsonValue name : listed_names(JsonValue{document, &diagnostics})) {
        if (const std::optional<Animation> animation = files.load(name.string(), name.place(), Severity::error)) {
            table.push_back({std::string{name.string()}, animation->tween});
        }
    }
    return {{"WebGAL animation table", std::move(table)}, std::move(diagnostics)};
}

}  // namespace kineo::detail::webgal
