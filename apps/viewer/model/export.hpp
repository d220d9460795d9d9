#pragma once

#include <atomic>
#include <future>
#include <string>

#include "model/session.hpp"

namespace kineo::viewer {

struct ExportSettings {
    std::string path{};  ///< Its extension picks the format.
    float scale = 1;
    Color background = transparent;
    Replace replace = Replace::marked;
};

/// Such as "hero-Walk", with nothing in it that a file's name cannot hold.
[[nodiscard]] std::string export_stem(const Session& session);

/// Exports a snapshot of the playback on its own thread. Destroying it cancels the export, and no file is written.
class Export {
public:
    Export(const Session& session, ExportSettings settings);
    ~Export() { cancelled_ = true; }

    [[nodiscard]] const std::string& path() const { return settings_.path; }
    /// In 0..1.
    [[nodiscard]] float progress() const { return progress_; }
    [[nodiscard]] bool done() const;
    /// Waits for the end. Call it once.
    Result<void> finish() { return outcome_.get(); }

private:
    Result<void> write(const Playback& playback, const Pictures& pictures, const LoadOptions& options);

    ExportSettings settings_;
    std::atomic<float> progress_ = 0;
    std::atomic<bool> cancelled_ = false;
    std::future<Result<void>> outcome_;  ///< Declared last, so that the thread ends before the rest is destroyed.
};

}  // namespace kineo::viewer
