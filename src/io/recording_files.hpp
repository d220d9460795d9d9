#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "kineo/io/files.hpp"

// Records which files a load used, and detects later changes to them.
namespace kineo::detail {

/// The stamp and hash of a file, or of its start, when it was last checked.
class FileSnapshot {
public:
    /// Reads the file only if it has no stamp.
    [[nodiscard]] static FileSnapshot of(const Files& files, std::string_view path, std::size_t max_bytes);
    /// `stamp` is from before the bytes were read, so that an edit between the two is not missed.
    FileSnapshot(std::optional<std::uint64_t> stamp, const Result<std::string>& bytes);

    /// Checks the file again. Returns true if it has changed.
    bool refresh(const Files& files, std::string_view path, std::size_t max_bytes);
    [[nodiscard]] std::size_t hash() const { return hash_.value_or(0); }

private:
    explicit FileSnapshot(std::uint64_t stamp) : stamp_{stamp} {}

    std::optional<std::uint64_t> stamp_;
    std::optional<std::size_t> hash_;
};

/// Every call that one load made to its `Files`, with the results.
struct FileAccessLog {
    std::map<std::string, Files::Kind> kinds;
    std::map<std::string, std::vector<std::string>> listings;           ///< Sorted.
    std::map<std::pair<std::string, std::size_t>, FileSnapshot> reads;  ///< By path and `max_bytes`.

    /// Whether any call would now give another result. After it returns true, the log must be discarded.
    [[nodiscard]] bool is_stale(const Files& files);
};

/// Forwards every call and records it in a log. Unlike other `Files`, it is not thread-safe.
class RecordingFiles final : public Files {
public:
    RecordingFiles(const Files& files, FileAccessLog& access_log) : files_{files}, access_log_{access_log} {}

    [[nodiscard]] Kind kind(std::string_view path) const override;
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;
    [[nodiscard]] std::optional<std::string> list_error(std::string_view folder) const override {
        return files_.list_error(folder);
    }
    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override;

private:
    const Files& files_;
    FileAccessLog& access_log_;
};

}  // namespace kineo::detail
