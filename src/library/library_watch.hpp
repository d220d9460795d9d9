#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "kineo/load/load.hpp"

// Telling what has changed since a load.
namespace kineo::detail {

/// How a file, or its start, was when last looked at.
class FileSighting {
public:
    /// Of a whole file, which is read only if it has no stamp.
    [[nodiscard]] static FileSighting of(const Files& files, std::string_view path, std::size_t max_bytes);
    /// `stamp` is from before the bytes were read, so that an edit between the two is not missed.
    FileSighting(std::optional<std::uint64_t> stamp, const Result<std::string>& bytes);

    /// Looks again. True if the file differs from last time.
    bool refresh(const Files& files, std::string_view path, std::size_t max_bytes);
    [[nodiscard]] std::size_t hash() const { return hash_.value_or(0); }

private:
    explicit FileSighting(std::uint64_t stamp) : stamp_{stamp} {}

    std::optional<std::uint64_t> stamp_;
    std::optional<std::size_t> hash_;
};

/// All that one load asked of its `Files`, and the answers.
struct Footprint {
    std::map<std::string, Files::Kind> kinds;
    std::map<std::string, std::vector<std::string>> listings;           ///< Sorted.
    std::map<std::pair<std::string, std::size_t>, FileSighting> reads;  ///< By path and most bytes.

    /// Whether any answer would now be another. Once it has said so, the footprint is spent.
    [[nodiscard]] bool is_stale(const Files& files);
};

/// Passes every question on, and keeps a footprint. Unlike other `Files` it is for one thread, as one load is.
class RecordingFiles final : public Files {
public:
    RecordingFiles(const Files& files, Footprint& footprint) : files_{files}, footprint_{footprint} {}

    [[nodiscard]] Kind kind(std::string_view path) const override;
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override;
    [[nodiscard]] std::optional<std::string> list_error(std::string_view folder) const override {
        return files_.list_error(folder);
    }
    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override;

private:
    const Files& files_;
    Footprint& footprint_;
};

/// The picture files of some assets. A load reads no more of them than their sizes.
class TextureWatch {
public:
    /// Leaves out those that have no file, and those that the game keeps.
    void add(const Asset& asset, const LoadOptions& options);
    /// Undoes one `add`. A picture is watched while any asset that was added has it.
    void remove(const Asset& asset);

    /// The paths of those that have changed and can be decoded. For each that has become broken, it reports why.
    [[nodiscard]] std::vector<std::string> refresh(const LoadOptions& options, Diagnostics& diagnostics);
    /// One of the asset's that a refresh found broken, or null.
    [[nodiscard]] const Texture* find_broken(const Asset& asset) const;

private:
    struct Watched {
        FileSighting sighting;
        std::string failure{};
        std::multiset<const Texture*> users{};
    };

    std::map<std::string, Watched, std::less<>> textures_;
};

}  // namespace kineo::detail
