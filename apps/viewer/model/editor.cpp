// The editor's files and preview, and its edits of whole clips.
#include "model/editor.hpp"

#include <algorithm>
#include <utility>

#include "kineo/load/load.hpp"

namespace kineo::viewer {
namespace {

bool is_on_frame(const Sidecar::EventEntry& entry, std::uint32_t frame) {
    return entry.frames.first <= frame && frame < entry.frames.end();
}

}  // namespace

Editor::Editor(SidecarFile file, const WatchedFile& content) : file_{std::move(file)} { take_options(content); }

Result<Editor> Editor::open(const WatchedFile& content) {
    const std::string& art = content.art_path();
    const std::string& applied = content.document().sidecar;
    Sidecar blank{.path = applied.empty() ? sidecar_path(art) : applied,
                  .file = art.substr(art.find_last_of("/\\") + 1)};
    const auto refuse = [&](const char* why) { return Diagnostic{Severity::error, {blank.path}, why}; };
    if (!content.options().sidecar) return refuse("it cannot be edited with --no-sidecar");
    Result<SidecarFile> file = SidecarFile::open(blank, content.options());
    if (!file) return file.diagnostics();
    if (applied.empty() && !file->sidecar().file.empty() && file->sidecar().file != blank.file)
        return refuse("this sidecar is for another file of the same name; rename one of the two");

    Editor editor{*std::move(file), content};
    editor.rebuild();
    if (!editor.preview_) return editor.diagnostics_;
    return editor;
}

void Editor::take_options(const WatchedFile& content) {
    art_path_ = content.art_path();
    options_ = content.options();
    options_.grid.reset();  // The sidecar has these.
    options_.rect.reset();
    options_.origin.reset();
    cut_as_.reset();
}

void Editor::reload(const WatchedFile& content) {
    release();
    take_options(content);
    file_.refresh();
    rebuild();
}

void Editor::rebuild() {
    const Sidecar& sidecar = file_.sidecar();
    diagnostics_ = {};
    if (const std::string cut = Sidecar{.load = sidecar.load}.to_text(); cut != cut_as_) {
        const Result<LoadOptions> plain = sidecar.load_options(options_);
        const Result<Asset> art = plain ? load(art_path_, *plain) : plain.diagnostics();
        if (art) art_ = *art;
        if (!art) diagnostics_ = art.diagnostics();
        cut_as_ = cut;
    }
    if (!art_) return;

    AssetBuilder builder = AssetBuilder::from(art_);
    const Result<void> applied = sidecar.apply(builder, options_.limits);
    diagnostics_.add(applied.diagnostics());
    if (!applied) return;
    const Result<Asset> built = builder.build(options_.limits);
    if (!built) return diagnostics_.add(built.diagnostics());
    preview_ = *built;
    origin_ = sidecar.origin && !art_.clips().empty() ? sidecar.origin->in(art_.clips()[0].box) : Vec2{};
}

void Editor::go_to(std::string clip, std::uint32_t frame) {
    if (clip != clip_ || frame != frame_) release();
    clip_ = std::move(clip);
    frame_ = frame;
}

bool Editor::has_frame() const {
    return art_.find(clip_) != ClipId::none && frame_ < art_.clip(art_.find(clip_)).frames.count;
}

void Editor::edit(const std::function<void(Sidecar&)>& change) {
    if (!has_frame()) return;
    Sidecar changed = file_.before_step();
    change(changed);
    // A symbol of a rig is a clip only if the sidecar asks for it.
    for (const std::string& symbol : options_.symbols) {
        if (std::ranges::count(changed.clips, symbol, &Sidecar::ClipEntry::name) > 0 &&
            std::ranges::count(changed.load.symbols, symbol) == 0)
            changed.load.symbols.push_back(symbol);
    }
    file_.change(std::move(changed));
    rebuild();
}

void Editor::add_event(const FrameEvent& event) {
    if (event.name.empty()) return;
    edit([&](Sidecar& sidecar) { entry_of(sidecar, clip_).events.push_back({event, {frame_, 1}}); });
}

bool Editor::owns_event(const std::string& name) const {
    const std::vector<Sidecar::ClipEntry>& clips = file_.sidecar().clips;
    const auto clip = std::ranges::find(clips, clip_, &Sidecar::ClipEntry::name);
    return clip != clips.end() && std::ranges::any_of(clip->events, [&](const Sidecar::EventEntry& entry) {
               return entry.event.name == name && is_on_frame(entry, frame_);
           });
}

void Editor::remove_event(const FrameEvent& event) {
    if (!owns_event(event.name)) return;
    edit([&](Sidecar& sidecar) {
        std::vector<Sidecar::EventEntry>& events = entry_of(sidecar, clip_).events;
        auto found = std::ranges::find_if(events, [&](const Sidecar::EventEntry& entry) {
            return entry.event == event && is_on_frame(entry, frame_);
        });
        if (found == events.end()) return;
        Sidecar::EventEntry rest = *found;
        const Range all = rest.frames;
        found = events.erase(found);
        for (const Range part : {Range{frame_ + 1, all.end() - frame_ - 1}, Range{all.first, frame_ - all.first}}) {
            rest.frames = part;
            if (part.count > 0) found = events.insert(found, rest);
        }
    });
}

void Editor::set_loop(bool loop) {
    edit([&](Sidecar& sidecar) { entry_of(sidecar, clip_).loop = loop; });
}

void Editor::set_next(const std::string& clip) {
    edit([&](Sidecar& sidecar) {
        Sidecar::ClipEntry& entry = entry_of(sidecar, clip_);
        entry.next = clip;
        if (!clip.empty()) entry.loop = false;
    });
}

void Editor::set_origin(std::optional<Origin> origin) {
    edit([&](Sidecar& sidecar) { sidecar.origin = origin; });
}

void Editor::set_grid(const std::optional<ImageGrid>& grid) {
    edit([&](Sidecar& sidecar) { sidecar.load.grid = grid; });
}

void Editor::undo() {
    release();
    file_.undo();
    rebuild();
}

void Editor::redo() {
    release();
    file_.redo();
    rebuild();
}

Result<void> Editor::revert() {
    release();
    Result<void> reverted = file_.revert();
    cut_as_.reset();
    rebuild();
    return reverted;
}

Result<void> Editor::save(bool overwrite) {
    release();
    return file_.save(overwrite);
}

}  // namespace kineo::viewer
