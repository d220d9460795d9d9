#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "commands.hpp"
#include "console.hpp"
#include "json.hpp"
#include "kineo/image/texture_image.hpp"
#include "kineo/io/folder.hpp"
#include "kineo/library/folder_documents.hpp"
#include "paths.hpp"

namespace kineo::cli {
namespace {

namespace fs = std::filesystem;

struct CheckedFile {
    std::string path;
    Diagnostics diagnostics;
};

fs::path normal(const std::string& path) { return native(path).lexically_normal(); }

bool is_inside(const std::string& path, const std::string& folder) {
    const auto whole = [](const std::string& text) { return fs::absolute(native(text)).lexically_normal(); };
    const std::string relative = to_utf8(whole(path).lexically_relative(whole(folder)));
    return !relative.empty() && !relative.starts_with("../");  // It is empty for another drive.
}

/// An unreadable or oversized texture is a warning for `load`, but an error for `check`.
Diagnostics with_load_failures_as_errors(const Diagnostics& loaded) {
    Diagnostics checked;
    for (Diagnostic diagnostic : loaded) {
        if (diagnostic.cause == Cause::file_access || diagnostic.cause == Cause::over_limit)
            diagnostic.severity = Severity::error;
        checked.add(std::move(diagnostic));
    }
    return checked;
}

/// Checks the graph's clips only. The asset's own problems are reported when the asset is checked.
Diagnostics check_against_named_asset(const Graph& graph, const LoadOptions& options) {
    const GraphBuilder& definition = graph.definition();
    if (definition.asset_path.empty()) return {};
    const auto any_size = [](std::string_view) { return Size{1, 1}; };
    const Result<Asset> asset = load(definition.asset_path, {.root = options.root,
                                                             .files = options.files,
                                                             .texture_size = any_size,
                                                             .limits = options.limits,
                                                             .follow_paths = options.follow_paths,
                                                             .sidecar = options.sidecar});
    if (asset) return graph.check(*asset);

    const bool wants_root = options.root.empty() && options.files->kind(definition.asset_path) != Files::Kind::file;
    const auto cause = std::ranges::find(asset.diagnostics(), Severity::error, &Diagnostic::severity);
    Diagnostics found;
    found.warning(definition.place,
                  fmt::format("its clips are not checked, since its asset \"{}\" does not load: {}{}",
                              printable(definition.asset_path), cause->message,
                              wants_root ? "; if its path starts at the game's folder, give that as --root" : ""));
    return found;
}

class Checker {
public:
    Checker(const CheckArguments& arguments, std::vector<CheckedFile>& checked)
        : options_{arguments.options}, log_{arguments.log}, checked_{checked} {}

    /// Checks an asset, and every later graph against it. Load options that change an asset apply only to this one.
    void use_asset(const std::string& path) {
        const Result<Asset> asset = load_asset(path, options_, log_);
        if (asset) asset_ = *asset;
        checked_.push_back({path, with_load_failures_as_errors(asset.diagnostics())});
        check_pictures(asset_, checked_.back());
        options_ = {.root = options_.root,
                    .files = options_.files,
                    .limits = options_.limits,
                    .follow_paths = options_.follow_paths,
                    .sidecar = options_.sidecar};
    }

    void check_file(const std::string& path) {
        if (is_whole_pack(path, options_)) return check_pack(path);
        add(path, load_named(path, options_, log_));
    }

    void check_folder(const std::string& folder) {
        const std::size_t before = checked_.size();
        std::map<std::pair<std::size_t, std::string>, std::string> files_by_kind_and_id;
        const FolderDocuments found = load_documents(folder, options_, log_);
        if (!found.diagnostics.empty()) checked_.push_back({folder, found.diagnostics});

        std::set<fs::path> listed;
        for (const auto& [path, document] : found.entries) listed.insert(normal(path));
        for (const auto& [path, document] : found.entries) {
            if (document && !document->sidecar.empty() && listed.insert(normal(document->sidecar)).second)
                add_sidecar(*document, document.diagnostics());
            add(path, document);
            if (!document || document->id.empty()) continue;
            const auto [first, is_new] =
                files_by_kind_and_id.try_emplace({document->content.index(), document->id}, path);
            if (is_new) continue;
            checked_.back().diagnostics.error(
                {path}, fmt::format("{} declares the id \"{}\" too", first->second, printable(document->id)));
        }
        for (const std::string& name : list_files(folder, *options_.files, options_.limits).paths) {
            if (const std::string path = to_utf8(native(folder) / native(name)); is_pack(path, *options_.files))
                check_pack(path);
        }
        if (checked_.size() == before) print_message(folder, "note", "no animation files here");
    }

    [[nodiscard]] bool found_graph() const { return found_graph_; }

private:
    void check_pack(const std::string& path) {
        const Result<Pack> pack = load_pack(path, options_);
        checked_.push_back({path, with_load_failures_as_errors(pack.diagnostics())});
        if (!pack) return;
        for (const auto& [id, asset] : pack->assets) {
            checked_.back().diagnostics.add(pack->graph_for(id).check(asset.content));
            check_pictures(asset.content, checked_.back());
        }
    }

    /// A sidecar is listed as a file of its own, with its share of the asset's diagnostics.
    void add_sidecar(const Document& document, const Diagnostics& diagnostics) {
        CheckedFile& file = checked_.emplace_back(CheckedFile{document.sidecar, {}});
        for (const Diagnostic& diagnostic : with_load_failures_as_errors(diagnostics)) {
            if (normal(diagnostic.place.file) == normal(file.path)) file.diagnostics.add(diagnostic);
        }
    }

    void add(const std::string& path, const Result<Document>& document) {
        Diagnostics found = with_load_failures_as_errors(document.diagnostics());
        if (const Graph* graph = document ? std::get_if<Graph>(&document->content) : nullptr) {
            found_graph_ = true;
            found.add(asset_ ? graph->check(asset_) : check_against_named_asset(*graph, options_));
        }
        if (document && !document->graph.empty()) {
            const Result<Graph> graph = load_graph(document->graph, options_);
            found.add(graph ? graph->check(std::get<Asset>(document->content)) : graph.diagnostics());
        }
        checked_.push_back({path, std::move(found)});
        if (!document) return;
        if (const Asset* asset = std::get_if<Asset>(&document->content)) check_pictures(*asset, checked_.back());
        if (const Scene* scene = std::get_if<Scene>(&document->content)) {
            for (const Actor& actor : scene->actors) check_pictures(actor.asset, checked_.back());
        }
    }

    /// Loading reads only an image's size, so each is decoded here. An error is reported with the first file that uses
    /// it.
    void check_pictures(const Asset& asset, CheckedFile& file) {
        for (const Texture& texture : asset.textures()) {
            if (!options_.root.empty() && !options_.follow_paths && is_inside(file.path, options_.root) &&
                !is_inside(texture.path, options_.root)) {
                file.diagnostics.warning({file.path},
                                         fmt::format("the picture \"{}\" is outside the root, so a Library will refuse "
                                                     "it unless follow_paths allows that",
                                                     texture.path));
            }
            if (texture.pixels || texture.size.empty() || !decoded_.insert(texture.path).second) continue;
            if (!texture.embedded && options_.files->kind(texture.path) != Files::Kind::file) continue;
            file.diagnostics.add(load_texture(texture, *options_.files, options_.limits).diagnostics());
        }
    }

    LoadOptions options_;
    const Log& log_;
    std::vector<CheckedFile>& checked_;
    Asset asset_;
    std::set<std::string> decoded_;
    bool found_graph_ = false;
};

/// A table or a scene repeats the diagnostics of the files that it refers to. This removes the repeats.
void remove_duplicates(std::vector<CheckedFile>& files) {
    const auto is_own = [&](const CheckedFile& file, const Diagnostic& d) {
        return normal(d.place.file) == normal(file.path);
    };
    const auto key = [&](const Diagnostic& d) {
        return std::pair{normal(d.place.file), fmt::format("{} {} {}", d.place.line, d.place.path, d.message)};
    };
    std::set<std::pair<fs::path, std::string>> reported;
    for (const CheckedFile& file : files) {
        for (const Diagnostic& diagnostic : file.diagnostics) {
            if (is_own(file, diagnostic)) reported.insert(key(diagnostic));
        }
    }
    for (CheckedFile& file : files) {
        for (const Diagnostic& diagnostic : std::exchange(file.diagnostics, {})) {
            if (is_own(file, diagnostic) || reported.insert(key(diagnostic)).second) file.diagnostics.add(diagnostic);
        }
    }
}

Json describe_diagnostic(const Diagnostic& diagnostic) {
    const Place& place = diagnostic.place;
    return {{"severity", diagnostic.severity == Severity::error ? "error" : "warning"},
            {"file", place.file},
            {"line", place.line > 0 ? Json(place.line) : Json{}},
            {"path", place.path.empty() ? Json{} : Json(place.path)},
            {"message", diagnostic.message}};
}

Json describe_file(const CheckedFile& file) {
    return {{"file", file.path}, {"diagnostics", list_of(file.diagnostics, describe_diagnostic)}};
}

}  // namespace

bool check(const CheckArguments& arguments) {
    std::vector<CheckedFile> files;
    Checker checker{arguments, files};
    if (arguments.asset) checker.use_asset(*arguments.asset);
    for (const std::string& path : arguments.paths) {
        if (arguments.options.files->kind(path) == Files::Kind::folder) {
            checker.check_folder(path);
        } else {
            checker.check_file(path);
        }
    }
    if (arguments.asset && !checker.found_graph()) {
        files.front().diagnostics.warning({*arguments.asset}, "there is no valid state graph to check against it");
    }
    remove_duplicates(files);
    std::size_t errors = 0;
    std::size_t warnings = 0;
    for (const CheckedFile& file : files) {
        errors += file.diagnostics.count(Severity::error);
        warnings += file.diagnostics.count(Severity::warning);
    }
    const bool passed = errors == 0 && (!arguments.strict || warnings == 0);

    if (arguments.json) {
        print(
            {{"passed", passed}, {"errors", errors}, {"warnings", warnings}, {"files", list_of(files, describe_file)}});
    } else {
        for (const CheckedFile& file : files) print(file.diagnostics);
        fmt::print("Checked {}: {}, {}.\n", counted(files.size(), "file"), counted(errors, "error"),
                   counted(warnings, "warning"));
    }
    return passed;
}

}  // namespace kineo::cli
