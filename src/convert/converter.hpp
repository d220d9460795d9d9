#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "convert/output_paths.hpp"
#include "formats/common/writer.hpp"
#include "io/recording_files.hpp"
#include "kineo/convert/convert.hpp"
#include "kineo/formats/achx_document.hpp"
#include "kineo/tween/tween.hpp"

namespace kineo::detail {

struct ChainTexture;

/// One conversion. A step that fails adds an error, and `finish` then gives no files.
class Converter {
public:
    Converter(std::string_view output, const Writer& writer, const ConvertOptions& options)
        : output_{output}, writer_{writer}, options_{options}, output_paths_{output, writer.path_base, options.load} {}

    /// Loads the file, and converts it as chains, as a tween or as an asset.
    void convert_file(std::string_view input);
    void convert_asset(const Asset& asset);

    Result<Conversion> finish() && { return {std::move(conversion_), std::move(diagnostics_)}; }

private:
    // convert_asset.cpp: any asset, by way of a flipbook.
    void convert_frames(const Asset& asset);
    bool can_convert(const Asset& asset);
    void report_losses(const Asset& asset, const Flipbook& flipbook, std::string_view text);

    // convert_chains.cpp: chains to chains, by way of their document, which loses nothing.
    [[nodiscard]] bool keeps_chains() const;
    /// `found` is what loading the chains as an asset reported.
    void convert_chains(achx::Document& chains, const Diagnostics& found, std::string_view input);
    /// Rewrites only the paths that would be wrong from the output's folder.
    bool move_textures(achx::Document& chains, std::span<const ChainTexture> textures);

    // convert_tween.cpp: a WebGAL animation to its v2 dialect.
    void convert_tween(const Tween& tween, std::string_view input);

    // converter.cpp: the steps that those share.
    [[nodiscard]] std::string folder_of(std::string_view source) const;
    /// True, with an error added, if the output would replace a picture. One of `textures` counts even if its file is
    /// missing.
    bool writes_over_a_picture(std::span<const Texture> textures = {});
    /// Adds a file for each new sheet, and a copy of each picture that the output cannot refer to. Sets each sheet's
    /// path to the one that the output is to contain.
    bool place_sheets(std::span<Flipbook::Sheet> sheets);
    /// Warns of a picture outside the source's folders, whose pixels might be published with the output by mistake.
    void report_copying(const std::string& picture);
    void add_output(std::string bytes, bool is_in_place = false);
    /// A warning, or an error if the options are strict.
    void report_loss(Diagnostic loss);
    void add_error(std::string message) { diagnostics_.error({output_}, std::move(message)); }

    /// Collects the result's diagnostics.
    template <class T>
    bool collect(const Result<T>& result) {
        diagnostics_.add(result.diagnostics());
        return static_cast<bool>(result);
    }

    std::string output_;
    const Writer& writer_;
    const ConvertOptions& options_;
    OutputPaths output_paths_;
    FileAccessLog source_reads_;  ///< The files that were read to load the source.
    std::string source_sidecar_;
    std::vector<std::string> source_folders_;
    std::vector<std::string> pictures_in_use_;  ///< Never overwritten by a new sheet, nor removed as stale.
    Conversion conversion_;
    Diagnostics diagnostics_;
};

}  // namespace kineo::detail
