#include "formats/webgal/game_folder.hpp"

#include <algorithm>

#include "io/file_errors.hpp"
#include "model/sort.hpp"
#include "model/text.hpp"
#include "parse/spelling.hpp"
#include "parse/strings.hpp"

namespace kineo::detail::webgal {
namespace {

/// The parent of the script's folder; for a script in a subfolder of `scene`, the parent of `scene`.
std::string root_of(std::string_view script, const Files& files) {
    std::string above = parent_of(parent_of(script));
    for (const std::string_view name : {"figure", "background", "animation"}) {
        if (files.kind(join_paths(above, name)) == Files::Kind::folder) return above;
    }
    const std::optional<std::string> scenes = scene_folder_above(script);
    return scenes ? parent_of(*scenes) : above;
}

}  // namespace

std::optional<std::string> scene_folder_above(std::string_view path) {
    std::string folder = parent_of(path);
    for (; !PathParts::of(folder).names.empty(); folder = parent_of(folder)) {
        if (equals_ignore_case(PathParts::of(folder).names.back(), "scene")) return folder;
    }
    return std::nullopt;
}

GameFolder::GameFolder(std::string_view script, const LoadOptions& options, AssetLoader loader,
                       Diagnostics& diagnostics)
    : options_{.root = options.root,
               .files = options.files,
               .texture_size = options.texture_size,
               .limits = options.limits,
               .follow_paths = options.follow_paths},
      loader_{loader},
      diagnostics_{diagnostics},
      root_{root_of(script, *options.files)},
      animation_folder_{join_paths(root_, "animation")},
      finder_{*options.files},
      animations_{animation_folder_, options_, diagnostics} {}

Asset GameFolder::asset(std::string_view kind, std::string_view file, const Place& place) {
    const auto [entry, is_new] = assets_.try_emplace(normal_path(concat(kind, "/", file)));
    if (is_new) entry->second = load_asset(kind, file, place);
    return entry->second;
}

Asset GameFolder::load_asset(std::string_view kind, std::string_view file, const Place& place) {
    const auto warn = [&](const std::string& what, Cause cause = Cause::bad_data) {
        diagnostics_.warning(place, concat(kind, " ", quote(file), " ", what), cause);
    };
    const std::string within_game = concat(kind, "/", file);
    const std::string expected = join_paths(root_, within_game);
    const bool leads_out = options_.follow_paths == FollowPaths::inside && !is_inside(expected, root_);
    const Files::Kind found = leads_out ? Files::Kind::forbidden : options_.files->kind(expected);
    const bool is_rig_folder = found == Files::Kind::folder;
    std::optional<std::string> path;
    if (!leads_out) path = is_rig_folder ? expected : finder_.find(root_, within_game);
    if (!path) {
        warn(
            found == Files::Kind::forbidden ? std::string{forbidden_message} : concat("not found at ", quote(expected)),
            Cause::file_access);
        return {};
    }
    if (*path != expected) warn(concat("has the wrong letter case or form of accent; using ", quote(*path)));

    // Several spellings can resolve to one file, which is loaded once.
    const auto [entry, is_new] = assets_by_file_.try_emplace(*path);
    if (!is_new) return entry->second;
    const Result<Asset> asset = loader_(*path, options_);
    if (asset) {
        diagnostics_.add(asset.diagnostics());
        count_against_limits(*asset, place);
        return entry->second = *asset;
    }
    // Real games have Live2D and video figures. Those give only a warning, so that the rest of the scene plays.
    const auto reason = std::ranges::find(asset.diagnostics(), Severity::error, &Diagnostic::severity);
    if (reason->cause == Cause::over_limit) {
        report_over_limit(place, concat(kind, " ", quote(file), ": ", reason->message));
    } else {
        // The cause tells a damaged file from an unsupported kind of figure.
        warn(concat("cannot be shown: ", reason->message),
             reason->cause == Cause::unknown_format ? Cause::bad_data : Cause::file_access);
    }
    return {};
}

void GameFolder::count_against_limits(const Asset& asset, const Place& place) {
    for (const Clip& clip : asset.clips()) {
        frames_ += clip.frames.count;
        for (const Frame& frame : asset.frames(clip)) parts_ += frame.parts.count;
    }
    const Limits& limits = options_.limits;
    if (frames_ > limits.frames)
        report_over_limit(place, concat("the scene's art passes the limit frames=", limits.frames));
    if (parts_ > limits.parts)
        report_over_limit(place, concat("the scene's art passes the limit parts=", limits.parts));
}

void GameFolder::report_over_limit(const Place& place, std::string message) {
    diagnostics_.error(place, std::move(message), Cause::over_limit);
    is_over_limit_ = true;
}

std::optional<Animation> GameFolder::animation(std::string_view name, const Place& place) {
    if (!names_) names_ = load_names();
    if (std::ranges::binary_search(*names_, name)) return animations_.load(name, place, Severity::warning);
    diagnostics_.warning(place,
                         concat("the unknown animation ", quote(name), " is skipped", why_unknown(name, *names_)));
    return std::nullopt;
}

std::vector<std::string> GameFolder::load_names() {
    const std::optional<std::string> path = finder_.find(animation_folder_, table_file);
    if (!path) return {};
    const Result<std::string> bytes = read_file(*path, *options_.files, options_.limits);
    diagnostics_.add(bytes.diagnostics());
    if (!bytes) return {};
    const auto document = JsonDocument::parse(*bytes, *path, options_.limits);
    if (document.error) diagnostics_.add(*document.error);

    std::vector<std::string> names;
    for (const auto name : listed_names(JsonValue{document, &diagnostics_})) names.emplace_back(name.string());
    sort_range(names);
    return names;
}

std::string GameFolder::why_unknown(std::string_view name, const std::vector<std::string>& names) {
    const std::string table = quote(join_paths(animation_folder_, table_file));
    if (!finder_.find(animation_folder_, table_file)) return concat(": there is no ", table, " to list it");
    const std::string file = join_paths(animation_folder_, concat(name, ".json"));
    if (options_.files->kind(file) == Files::Kind::file) return concat(": its file is not listed in ", table);
    if (!should_suggest_names(diagnostics_)) return {};
    return did_you_mean(name, std::vector<std::string_view>{names.begin(), names.end()});
}

}  // namespace kineo::detail::webgal
