#include <tuple>

#include "kineo/formats/pack.hpp"
#include "library/library_impl.hpp"
#include "load/loaders.hpp"
#include "model/text.hpp"

namespace kineo {

using detail::concat;
using detail::EntrySource;
using detail::PackFile;
using detail::quote;

PackFile::PackFile(std::string path, const LoadOptions& options) : path_{std::move(path)} { read(options); }

Diagnostics PackFile::refresh(const LoadOptions& options) {
    if (!access_log_.is_stale(*options.files)) return {};
    read(options);
    return content_.diagnostics();
}

void PackFile::read(LoadOptions options) {
    access_log_ = {};
    const RecordingFiles recorder{*options.files, access_log_};
    options.files = &recorder;
    content_ = load_pack(path_, options);
    if (content_) ++reads_;
    digest_ = 0;
    for (const auto& [request, snapshot] : access_log_.reads) digest_ ^= snapshot.hash();
}

Result<Document> EntrySource::load_packed(const LoadOptions& edited) {
    pack_reads = pack->reads();
    if (!pack->content()) return pack->content().diagnostics();
    const Pack& content = *pack->content();
    if (is_packed_graph) {
        if (const auto entry = content.graphs.find(chosen_id); entry != content.graphs.end())
            return Document{.content = entry->second.content};
    } else if (const auto entry = content.assets.find(chosen_id); entry != content.assets.end()) {
        Result<Document> document = load_built(entry->second.content, file, edited);
        if (document) document->graph = entry->second.graph;
        return document;
    }
    return Diagnostic{.place = {file}, .message = concat("the pack no longer has ", quote(chosen_id))};
}

Library::FolderReport Library::Impl::load_pack(const EntrySource& file) {
    std::shared_ptr<PackFile> pack = packs[file.file].lock();
    if (pack) {
        std::ignore = pack->refresh(options);
    } else {
        packs[file.file] = pack = std::make_shared<PackFile>(file.file, options);
    }
    FolderReport report{.diagnostics = pack->content().diagnostics()};
    if (!pack->content()) return report;

    const auto add_all = [&]<class T>(const Pack::Entries<T>& entries, const detail::EntryTable<T>& table) {
        for (const auto& [id, entry] : entries) {
            if (const auto known = table.slots.find(id);
                known != table.slots.end() && known->second.source.pack == pack)
                continue;
            EntrySource source = file;
            source.path = entry.paths.empty() ? id : entry.paths.front();
            source.paths = entry.paths;
            std::erase_if(source.paths, [&](const std::string& path) { return table.by_path.contains(path); });
            source.chosen_id = id;
            source.pack = pack;
            source.is_packed_graph = std::is_same_v<T, Graph>;
            const Result<Document> document = source.load(log);
            const Result<std::string> added = document ? add(std::move(source), document) : document.diagnostics();
            report.diagnostics.add(added.diagnostics());
            if (added) ++report.loaded;
        }
    };
    add_all(pack->content()->assets, assets);
    add_all(pack->content()->graphs, graphs);
    return report;
}

void Library::Impl::refresh_packs(Diagnostics& diagnostics) {
    std::erase_if(packs, [](const auto& entry) { return entry.second.expired(); });
    for (const auto& [file, pack] : packs) diagnostics.add(pack.lock()->refresh(options));
}

}  // namespace kineo
