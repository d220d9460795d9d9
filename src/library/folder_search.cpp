#include "library/folder_search.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "image/animated_image.hpp"
#include "kineo/formats/pack.hpp"
#include "kineo/formats/sidecar.hpp"
#include "load/format_table.hpp"
#include "load/loaders.hpp"
#include "load/sidecar_lookup.hpp"
#include "model/ascii.hpp"
#include "parse/paths.hpp"

namespace kineo::detail {
namespace {

/// Nothing if the sidecar does not load, or is for no file.
std::optional<std::string> art_of_sidecar(const EntrySource& source) {
    const Result<Sidecar> sidecar = load_sidecar(source.file, source.options);
    if (!sidecar) return std::nullopt;
    const Result<std::string> art = art_of(*sidecar, source.options);
    return art ? std::optional{*art} : std::nullopt;
}

std::vector<std::string> files_used_by_found(const FoundDocument& found) {
    const Asset* asset = found.document ? std::get_if<Asset>(&found.document->content) : nullptr;
    return asset != nullptr ? files_used_by(*asset, found.source) : std::vector<std::string>{};
}

/// Loads in rounds, from the files that most surely are assets to those that least are. Each round passes over what the
/// earlier ones use.
class FolderRounds {
public:
    FolderRounds(FolderSearch search, bool keeps_log) : search_{std::move(search)}, keeps_log_{keeps_log} {}

    std::vector<FoundDocument> run(const std::vector<std::string>& names) && {
        std::vector<std::string> sidecars;
        std::map<Standing, std::vector<std::string>> others;
        for (const std::string& name : names) {
            if (is_sidecar(name)) {
                sidecars.push_back(name);
            } else if (is_pack(file_of(name), *search_.options.files)) {
                claim_sheets(file_of(name));
            } else if (!search_.is_loaded(file_of(name))) {
                others[standing_of(file_of(name), search_.options)].push_back(name);
            }
        }

        for (const std::string& name : others[Standing::authored]) load(name, search_.source_of(name), Round::authored);
        // Those that no art has used are for a picture, or make a second asset of some file.
        if (search_.options.sidecar) {
            for (const std::string& name : sidecars) load_by_sidecar(name);
            load_by_own_sidecar();
        }
        leave_out_used();

        for (const std::string& name : others[Standing::packed]) load_if_unused(name, Round::packed);
        load_pictures(others[Standing::picture]);
        return std::move(found_);
    }

private:
    enum class Round : std::uint8_t { authored, by_sidecar, lesser_by_sidecar, packed, numbered, animated };

    [[nodiscard]] std::string file_of(std::string_view name) const { return join_paths(search_.folder, name); }

    /// A pack is made of other files, so it is passed over. Its sheets are not numbered pictures.
    void claim_sheets(const std::string& file) {
        const Result<Pack> pack = load_pack(file, search_.options);
        if (!pack) return;
        for (const Texture& sheet : pack->sheets) search_.claims.files.insert(normal_path(sheet.path));
    }

    /// Returns false if there is nothing new to load there.
    bool load(const std::string& name, EntrySource source, Round round) {
        if (search_.is_loaded(source.file) || !tried_.insert(normal_path(source.file)).second) return false;
        std::vector<std::string> lines;
        const Log keep_line = [&](std::string_view line) { lines.emplace_back(line); };
        Result<Document> document = search_.load(source, keeps_log_ ? keep_line : Log{});
        if (is_unknown_format(document.diagnostics())) return false;

        // A preview `bat.gif` must not hide the rig that the path `bat` finds.
        source.yields_to_paths = round >= Round::lesser_by_sidecar;
        const std::string own_sidecar = is_sidecar(source.file) ? source.file : sidecar_path(source.file);
        const std::string sidecar = normal_path(document ? document->sidecar : own_sidecar);
        search_.claims.sidecars.insert(sidecar);
        if (!document) {
            sidecars_of_failed_.insert(sidecar);
            for (const auto& [request, snapshot] : source.access_log.reads)
                read_by_failed_.insert(normal_path(request.first));
        }
        found_.push_back({name, std::move(source), std::move(document), static_cast<int>(round), std::move(lines)});
        return true;
    }

    void load_by_sidecar(const std::string& name) {
        if (search_.claims.sidecars.contains(file_of(name))) return;
        EntrySource source = search_.source_of(name);
        const std::optional<std::string> art = art_of_sidecar(source);
        // If it is the art's own sidecar, the art's path is to find the entry.
        if (art && sidecar_path(*art) == file_of(name))
            source = search_.source_of(join_paths(parent_of(name), name_of(*art)));
        load(name, std::move(source), art && is_lesser(*art) ? Round::lesser_by_sidecar : Round::by_sidecar);
    }

    /// Whether it is of a kind that the later rounds load.
    [[nodiscard]] bool is_lesser(const std::string& art) const {
        const LoadOptions& options = search_.options;
        return options.files->kind(art) == Files::Kind::folder || equals_ignore_case(extension_of(art), ".gif") ||
               standing_of(art, options) == Standing::packed;
    }

    /// The folder is then the same asset as when its parent is searched.
    void load_by_own_sidecar() {
        const std::string folder = file_of("");
        EntrySource sidecar = search_.source_of("");
        sidecar.file = sidecar_path(folder);
        if (search_.may_read_beside && search_.options.files->kind(sidecar.file) == Files::Kind::file &&
            art_of_sidecar(sidecar) == folder)
            load("", search_.source_of(""), Round::lesser_by_sidecar);
    }

    /// Of files that use each other, as the pages of a sheet may, the first stays. So does one that has a sidecar.
    void leave_out_used() {
        std::vector<std::vector<std::string>> uses;
        std::set<std::string> used_by_any;
        for (const FoundDocument& found : found_) {
            const std::vector<std::string>& files = uses.emplace_back(files_used_by_found(found));
            used_by_any.insert(files.begin(), files.end());
        }
        std::set<std::string>& used = search_.claims.files;
        std::vector<bool> stays(found_.size());
        for (const bool is_first_pass : {true, false}) {
            for (std::size_t i = 0; i < found_.size(); ++i) {
                const std::string file = normal_path(found_[i].source.file);
                const Result<Document>& document = found_[i].document;
                const bool has_sidecar = document ? !document->sidecar.empty() : is_sidecar(found_[i].name);
                if (!has_sidecar && (used.contains(file) || (is_first_pass && used_by_any.contains(file)))) continue;
                stays[i] = true;
                used.insert(uses[i].begin(), uses[i].end());
            }
        }
        std::vector<FoundDocument> all = std::exchange(found_, {});
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (stays[i]) found_.push_back(std::move(all[i]));
        }
    }

    /// A file that fails to load does not tell all that it uses, and will want its id when it is mended. So what has
    /// its name counts as used.
    [[nodiscard]] bool is_used(const std::string& file) const {
        return search_.claims.files.contains(file) || read_by_failed_.contains(file) ||
               sidecars_of_failed_.contains(sidecar_path(file));
    }

    void load_if_unused(const std::string& name, Round round, PictureChoice pictures = {}) {
        const std::string file = file_of(name);
        if (is_used(file)) return;
        EntrySource source = search_.source_of(name);
        source.options.pictures = std::move(pictures);
        // A sidecar that is there has been offered to all that have its name.
        if (search_.options.files->kind(sidecar_path(file)) != Files::Kind::missing ||
            (name.empty() && !search_.may_read_beside))
            source.options.sidecar = false;
        if (!load(name, std::move(source), round)) return;
        for (std::string& used : files_used_by_found(found_.back())) search_.claims.files.insert(std::move(used));
    }

    void load_pictures(const std::vector<std::string>& names) {
        const LoadOptions& options = search_.options;
        std::vector<std::string> animated;
        std::map<std::string, std::size_t> unused_stills;  // By folder.
        std::map<std::string, std::vector<std::string>> not_frames;
        for (const std::string& name : names) {
            const std::string file = file_of(name);
            if (is_used(file) || tried_.contains(file)) continue;
            const Result<ImageInfo> info = load_image_info(file, *options.files, options.limits);
            if (info && info->is_animated) {
                animated.push_back(name);
                not_frames[parent_of(file)].emplace_back(name_of(file));
            } else {
                ++unused_stills[parent_of(name)];
            }
        }
        for (const std::set<std::string>* used : {&search_.claims.files, &read_by_failed_}) {
            for (const std::string& file : *used) not_frames[parent_of(file)].emplace_back(name_of(file));
        }

        for (const auto& [name, count] : unused_stills) {
            const std::string folder = file_of(name);
            if (count < 2 || main_file(folder, *options.files) != folder) continue;
            load_if_unused(name, Round::numbered,
                           {.subfolders = false, .single_pictures = false, .except = std::move(not_frames[folder])});
        }
        for (const std::string& name : animated) load_if_unused(name, Round::animated);
    }

    FolderSearch search_;
    bool keeps_log_;
    std::vector<FoundDocument> found_;
    std::set<std::string> tried_;
    std::set<std::string> read_by_failed_;
    std::set<std::string> sidecars_of_failed_;  ///< Whether or not they exist.
};

}  // namespace

std::vector<std::string> files_used_by(const Asset& asset, const EntrySource& source) {
    std::vector<std::string> files;
    for (const Texture& texture : asset.textures()) {
        if (!texture.pixels) files.push_back(normal_path(texture.path));
    }
    const std::string own = normal_path(source.file);
    // A sidecar makes a second asset of its art, and reads all that has its name to find that.
    const std::optional<std::string> art = is_sidecar(own) ? art_of_sidecar(source) : std::nullopt;
    for (const auto& [request, snapshot] : source.access_log.reads) {
        std::string file = normal_path(request.first);
        // A reader that searches looks at only the start of each file.
        const bool is_whole = request.second >= source.options.limits.file_bytes;
        if (is_whole && file != own && file != art && sidecar_path(file) != own) files.push_back(std::move(file));
    }
    return files;
}

std::vector<FoundDocument> search_folder(FolderSearch search, const std::vector<std::string>& names, const Log& log) {
    std::vector<FoundDocument> found = FolderRounds{std::move(search), static_cast<bool>(log)}.run(names);
    for (const FoundDocument& each : found) {
        for (const std::string& line : each.log_lines) log(line);
    }
    return found;
}

}  // namespace kineo::detail
