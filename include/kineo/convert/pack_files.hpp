#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/convert/convert.hpp"
#include "kineo/model/parallel.hpp"

// A pattern matches a path from the content folder, or a folder above that path. `*` stands for any part of one name,
// and `?` for one character. A pattern with no `/` before its end matches a name at any depth, and one that ends in
// `/` matches only folders.
namespace kineo {

/// Sets the sampling of each texture whose path, or whose asset's path, matches.
struct SamplingRule {
    std::string pattern{};
    Sampling sampling = Sampling::nearest;
};

/// Settings for `pack_files`.
struct PackFilesOptions {
    /// As for a `Library`. `root` is the content folder; if it is empty, the deepest folder that holds every input.
    LoadOptions load{};
    /// The largest sheet. If unset it is 4096 × 4096, and a larger picture gets a sheet of its own.
    std::optional<Size> max_size{};
    int padding = 0;            ///< Transparent pixels between pictures, from 0 to 256.
    int extrude = 1;            ///< How far each picture's edge is repeated outwards, from 0 to 256.
    bool trim = true;           ///< Leaves out transparent edges, but for one pixel.
    bool power_of_two = false;  ///< Each side of a sheet is a power of two.
    float scale = 1;            ///< The resolution of the sheets. Assets keep their size.
    /// Patterns. The assets in each file or folder that matches share sheets only with each other. The first one wins.
    std::vector<std::string> groups{};
    std::vector<SamplingRule> sampling{};  ///< The last one wins.
    bool embed = false;                    ///< Puts the sheets in the pack, not beside it.
    std::string depfile{};                 ///< If not empty, where to write a Make rule that lists the dependencies.
    bool strict = false;                   ///< Warnings are errors.
    bool force = false;                    ///< Replaces an output that kineo did not write, or that is read-only.
    ParallelFor parallel_for{};            ///< The bytes are the same without it.
    /// Called after each step, one call at a time, on any thread. It counts the pictures, and then the sheets.
    std::function<void(std::size_t done, std::size_t total)> progress{};
};

/// The files that `pack_files` made, still in memory.
struct PackedFiles {
    /// A summary of one sheet.
    struct Sheet {
        std::string path{};
        Size size{};
        double fill = 0;        ///< The share of it that pictures cover, not counting padding and extrusion.
        std::size_t bytes = 0;  ///< Of its PNG.
        std::string group{};    ///< The file or folder that it is for; empty if it is for all the rest.
    };

    Conversion output{};  ///< The sheets that are not embedded, any dependency file, and last the pack.
    std::vector<Sheet> sheets{};
    std::size_t assets = 0;
    std::size_t graphs = 0;
    std::size_t tweens = 0;
    /// The files that were read and the folders that were searched, sorted.
    std::vector<std::string> dependencies{};

    /// Writes the files that have changed, all or none, and removes stale sheets.
    Result<void> save() const { return output.save(); }
};

/// Loads files and folders as a `Library` does, and moves all their regions onto shared sheets, for a pack that is to
/// be saved at `output`, which must end in `.kineo`. Nothing is written until `PackedFiles::save`. It fails if any
/// input does not load.
[[nodiscard]] Result<PackedFiles> pack_files(const std::vector<std::string>& inputs, std::string_view output,
                                             const PackFilesOptions& options = {});

}  // namespace kineo
