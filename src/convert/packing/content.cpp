#include "convert/packing/content.hpp"

#include <algorithm>
#include <utility>

#include "io/file_errors.hpp"
#include "kineo/formats/library.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/io/folder.hpp"
#include "load/format_table.hpp"
#include "load/loaders.hpp"
#include "load/sidecar_lookup.hpp"
#include "parse/input.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

bool is_input_folder(const std::string& path, const Files& files) { return files.kind(path) == Files::Kind::folder; }

/// The deepest that holds every input. It is absolute only if the first input is.
std::string common_folder(const std::vector<std::string>& inputs, const Files& files) {
    const auto folder_of = [&](const std::string& input) {
        return is_input_folder(input, files) ? absolute_path(input) : parent_of(absolute_path(input));
    };
    std::string folder = folder_of(inputs[0]);
    for (const std::string& input : inputs) {
        while (!is_inside(folder_of(input), folder) && parent_of(folder) != folder) folder = parent_of(folder);
    }
    return is_absolute(inputs[0]) ? folder : relative_path(folder, ".");
}

class ContentLoader {
public:
    ContentLoader(const LoadOptions& options, const InputFiles& files)
        : options_{options}, files_{files}, library_{options} {}

    Result<PackContent> run(const std::vector<std::string>& inputs) && {
        std::vector<std::string> named;
        for (const std::string& input : inputs) {
            if (!check_input(input)) continue;
            const std::string path = normal_path(relative_path(input, options_.root));
            if (is_input_folder(input, files_)) {
                load_folder(path);
            } else {
                named.push_back(path);
            }
        }
        load_named_files(named);
        load_stills();
        load_tweens();
        if (diagnostics_.has_errors()) return std::move(diagnostics_);
        take_entries();
        return {std::move(content_), std::move(diagnostics_)};
    }

private:
    [[nodiscard]] std::string file_at(std::string_view path) const { return join_paths(options_.root, path); }

    bool check_input(const std::string& input) {
        const auto refuse = [&](std::string message, Cause cause) {
            diagnostics_.error({input}, std::move(message), cause);
            return false;
        };
        const Files::Kind kind = files_.kind(input);
        if (kind == Files::Kind::missing) return refuse("there is no such file or folder", Cause::file_access);
        if (kind == Files::Kind::forbidden) return refuse(concat("this ", forbidden_message), Cause::file_access);
        if (!is_inside(input, options_.root))
            return refuse(concat("this is not in the content folder, ", quote(options_.root)), Cause::file_access);
        if (kind == Files::Kind::file && input.ends_with(pack_extension))
            return refuse("this is a pack already; pack the files that it was made from", Cause::bad_data);
        return true;
    }

    void load_folder(const std::string& folder) {
        diagnostics_.add(library_.load_folder(folder).diagnostics);
        for (const std::string& path : list_files(file_at(folder), files_, options_.limits).paths)
            candidates_.push_back(join_paths(folder, path));
    }

    [[nodiscard]] bool is_picture(const std::string& path) const {
        const Result<Size> size = load_image_size(file_at(path), files_.unrecorded(), options_.limits);
        return size || (!is_unknown_format(size.diagnostics()) && size.diagnostics()[0].cause != Cause::file_access);
    }

    /// Null if the file is in no format, or cannot be read.
    [[nodiscard]] const Format* format_of(const std::string& path) const {
        const std::string file = file_at(path);
        const Result<std::string> bytes = read_file(file, files_.unrecorded(), options_.limits);
        if (!bytes) return nullptr;
        Input input{file, *bytes, options_.limits};
        return detect_format(input);
    }

    /// A shell's wildcard also names the atlases and sidecars that other files use, so those come last.
    void load_named_files(const std::vector<std::string>& paths) {
        const auto load_unless_used = [&](const std::string& path) {
            if (!files_.was_read_whole(file_at(path))) diagnostics_.add(library_.load(path).diagnostics());
        };
        std::vector<std::string> last;
        for (const std::string& path : paths) {
            candidates_.push_back(path);
            if (is_picture(path)) continue;
            const Format* format = is_sidecar(path) ? nullptr : format_of(path);
            if (format == nullptr || extension_of(path) == ".atlas") {
                last.push_back(path);
            } else if (format->read_asset != nullptr || format->kind == FormatKind::graph) {
                load_unless_used(path);
            }
        }
        std::ranges::for_each(last, load_unless_used);
    }

    /// Leaves in `candidates_` only the files that are neither loaded nor pictures.
    void load_stills() {
        std::set<std::string> used;
        for (const Library::Entry<Asset>& entry : library_.assets()) {
            used.insert(main_file(file_at(entry.path), files_));
            for (const Texture& texture : entry.content.textures()) used.insert(normal_path(texture.path));
        }
        for (const std::string& path : std::exchange(candidates_, {})) {
            if (!used.insert(file_at(path)).second) continue;
            if (!is_picture(path)) {
                candidates_.push_back(path);
                continue;
            }
            const Result<std::string> id = library_.load(path);
            diagnostics_.add(id.diagnostics());
            if (id && is_still(library_.asset(*id))) content_.stills.insert(*id);
        }
    }

    static bool is_still(const Asset& asset) { return asset.clips().size() == 1 && asset.clips()[0].frames.count == 1; }

    /// Tables come first, since they name their tweens.
    void load_tweens() {
        std::vector<std::string> single;
        for (const std::string& path : candidates_) {
            const Format* format = is_sidecar(path) ? nullptr : format_of(path);
            if (format == nullptr || format->read_asset != nullptr || format->kind == FormatKind::graph) continue;
            if (format->kind == FormatKind::tween) {
                single.push_back(path);
            } else if (format->kind == FormatKind::tween_table) {
                load_table(path);
            } else {
                diagnostics_.warning({file_at(path)}, "a scene script is not packed", Cause::left_out);
            }
        }
        for (const std::string& path : single) {
            if (tween_paths_.contains(path)) continue;
            const Result<Tween> tween = load_tween(file_at(path), options_);
            diagnostics_.add(tween.diagnostics());
            if (tween) add_tween(repair_utf8(stem_of(path)), path, *tween);
        }
    }

    void load_table(const std::string& path) {
        const Result<TweenTable> table = load_tween_table(file_at(path), options_);
        diagnostics_.add(table.diagnostics());
        if (!table) return;
        for (const auto& [name, tween] : *table) add_tween(name, join_paths(parent_of(path), name + ".json"), tween);
    }

    void add_tween(std::string id, const std::string& path, const Tween& tween) {
        if (!tween_paths_.insert(path).second) return;
        Pack::Entries<Tween>& tweens = content_.pack.tweens;
        if (tweens.contains(id)) id = path;
        while (tweens.contains(id)) id += '+';
        tweens[id] = {tween, {path}};
    }

    /// Those by which the library finds it: a rig has its folder's and its file's.
    [[nodiscard]] std::vector<std::string> paths_of(const std::string& path) const {
        if (const std::string file = main_file(file_at(path), files_); file != file_at(path))
            return {path, join_paths(path, name_of(file))};
        if (is_main_file(path) && !parent_of(path).empty()) return {path, parent_of(path)};
        return {path};
    }

    void take_entries() {
        for (const auto& [id, path, asset] : library_.assets()) {
            if (std::ranges::any_of(asset.textures(), [](const Texture& texture) { return texture.source != nullptr; }))
                diagnostics_.error({file_at(path)}, "this comes from a pack; pack the files that it was made from");
            const Graph graph = library_.graph_for(id);
            content_.pack.assets[id] = {asset, paths_of(path), graph ? library_.id_of(graph).value_or("") : ""};
        }
        for (const auto& [id, path, graph] : library_.graphs()) {
            GraphBuilder definition = graph.definition();
            if (!definition.asset_path.empty())
                definition.asset_path = relative_path(definition.asset_path, options_.root);
            const Result<Graph> portable = definition.build();
            content_.pack.graphs[id] = {portable ? *portable : graph, {path}};
        }
        content_.root = options_.root;
    }

    const LoadOptions& options_;
    const InputFiles& files_;
    Library library_;
    std::vector<std::string> candidates_;  ///< Files that the library may have passed over, from the root.
    std::set<std::string> tween_paths_;
    PackContent content_;
    Diagnostics diagnostics_;
};

}  // namespace

Result<PackContent> load_content(const std::vector<std::string>& inputs, LoadOptions options, const InputFiles& files) {
    options.files = &files;
    options.texture_size = {};
    if (options.root.empty()) {
        options.root = common_folder(inputs, files);
        // Files that are named one by one load as they do alone.
        const auto is_folder = [&](const std::string& input) { return is_input_folder(input, files); };
        if (!options.follow_paths && std::ranges::none_of(inputs, is_folder))
            options.follow_paths = FollowPaths::relative;
    }
    return ContentLoader{options, files}.run(inputs);
}

}  // namespace kineo::detail
