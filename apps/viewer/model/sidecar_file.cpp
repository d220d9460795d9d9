#include "model/sidecar_file.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "paths.hpp"

namespace kineo::viewer {
namespace {

void put_options(const LoadOptions& options, Sidecar& sidecar) {
    if (options.origin) sidecar.origin = options.origin;
    if (options.rect) sidecar.load.rect = options.rect;
    if (!options.grid) return;
    sidecar.load.grid = options.grid;
    sidecar.load.grid->clips.clear();
    for (const GridClip& clip : options.grid->clips) {
        Sidecar::ClipEntry& entry = entry_of(sidecar, clip.name);
        entry.cells = clip.cells;
        entry.fps = clip.fps;
        if (!clip.loop) entry.loop = false;
    }
}

bool is_read_only(const std::string& path) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(cli::native(path), ignored);
    return exists(status) &&
           (status.permissions() & std::filesystem::perms::owner_write) == std::filesystem::perms::none;
}

}  // namespace

Sidecar::ClipEntry& entry_of(Sidecar& sidecar, const std::string& clip) {
    const auto found = std::ranges::find(sidecar.clips, clip, &Sidecar::ClipEntry::name);
    return found != sidecar.clips.end() ? *found : sidecar.clips.emplace_back(Sidecar::ClipEntry{.name = clip});
}

SidecarFile::SidecarFile(Sidecar blank, LoadOptions options) : blank_{std::move(blank)}, options_{std::move(options)} {}

Result<SidecarFile> SidecarFile::open(Sidecar blank, LoadOptions options) {
    SidecarFile file{std::move(blank), std::move(options)};
    if (const Result<void> taken = file.revert(); !taken) return taken.diagnostics();
    file.undo_.clear();
    return file;
}

void SidecarFile::set(Sidecar sidecar) {
    current_ = std::move(sidecar);
    unsaved_ = current_.to_text() != saved_text_;
}

void SidecarFile::change(Sidecar changed) {
    if (step_start_) {
        undo_.resize(step_start_->undo_size);
        redo_ = step_start_->redo;
        current_ = step_start_->sidecar;
    }
    if (changed.to_text() != current_.to_text()) {
        undo_.push_back(current_);
        redo_.clear();
    }
    set(std::move(changed));
}

void SidecarFile::begin_step() { step_start_ = StepStart{current_, redo_, undo_.size()}; }

void SidecarFile::travel(std::vector<Sidecar>& from, std::vector<Sidecar>& to) {
    end_step();
    if (from.empty()) return;
    to.push_back(std::move(current_));
    set(std::move(from.back()));
    from.pop_back();
}

Result<SidecarFile::Bytes> SidecarFile::read() const {
    if (options_.files->kind(blank_.path) == Files::Kind::missing) return Bytes{};
    Result<std::string> bytes = read_file(blank_.path, *options_.files, options_.limits);
    if (!bytes) return bytes.diagnostics();
    return Bytes{*std::move(bytes)};
}

bool SidecarFile::differs_on_disk() const {
    const Result<Bytes> bytes = read();
    return !bytes || *bytes != known_bytes_;
}

void SidecarFile::refresh() {
    conflict_ = differs_on_disk();
    if (!conflict_ || unsaved_ || !revert()) return;
    undo_.clear();  // An older step would take back the change on disk too.
    redo_.clear();
}

Result<void> SidecarFile::revert() {
    const Result<Bytes> bytes = read();
    if (!bytes) return bytes.diagnostics();
    const Bytes& text = *bytes;
    Result<Sidecar> found = text ? load_sidecar_bytes(*text, blank_.path, options_.limits) : blank_;
    if (!found) return found.diagnostics();
    put_options(options_, *found);
    known_bytes_ = text;
    saved_text_ = found->to_text();
    conflict_ = false;
    end_step();
    change(*std::move(found));
    return {};
}

Result<void> SidecarFile::save(bool overwrite) {
    const auto refuse = [&](const char* why) {
        return Diagnostic{Severity::error, {blank_.path}, std::string{"not saved: "} + why, Cause::file_access};
    };
    conflict_ = differs_on_disk();
    if (conflict_ && !overwrite) return refuse("the file has changed on disk");
    if (is_read_only(blank_.path)) return refuse("the file is read-only");
    const std::string text = current_.to_text();
    if (const Result<Sidecar> again = load_sidecar_bytes(text, blank_.path, options_.limits); !again)
        return again.diagnostics();
    if (Result<void> written = write_file(blank_.path, text); !written) return written;

    known_bytes_ = saved_text_ = text;
    unsaved_ = conflict_ = false;
    options_.grid.reset();  // The file has these now.
    options_.rect.reset();
    options_.origin.reset();
    return {};
}

}  // namespace kineo::viewer
