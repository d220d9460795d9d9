#include <algorithm>
#include <map>
#include <set>

#include "convert/converter.hpp"
#include "formats/achx/achx.hpp"
#include "formats/common/path_resolver.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {

/// One texture path, as the chains write it.
struct ChainTexture {
    std::string written{};
    std::string path{};                 ///< Resolved from the input's folder.
    std::string_view blocked_reason{};  ///< If not empty, why it must not be opened.
    std::string path_from_output{};     ///< Resolved from the output's folder.
    bool can_stay = false;              ///< Whether the output can keep `written`.
};

namespace {

bool have_same_bytes(std::string_view a, std::string_view b, const LoadOptions& options) {
    const Result<std::string> second = read_file(b, *options.files, options.limits);
    if (!second) return false;
    const Result<std::string> first = read_file(a, *options.files, options.limits);
    return first && *first == *second;
}

/// Each distinct texture path in the document.
std::vector<ChainTexture> chain_textures(const achx::Document& document, std::string_view input,
                                         std::string_view output, const OutputPaths& output_paths,
                                         const LoadOptions& options) {
    std::set<std::string> written_paths;
    for (const achx::Chain& chain : document.chains) {
        for (const achx::Frame& frame : chain.frames) {
            if (!trim(frame.texture).empty()) written_paths.insert(frame.texture);
        }
    }

    const bool from_root = !document.file_relative_textures;
    PathResolver from{input, options};
    PathResolver to{output, options};
    std::vector<ChainTexture> textures;
    for (const std::string& written : written_paths) {
        const std::string_view path = trim(written);
        const ResolvedPath before = from.file(path, from.search_folders(from_root));
        const ResolvedPath after = to.file(path, to.search_folders(from_root));

        // A path from the game's content folder, or an absolute one, does not depend on where the file is.
        bool can_stay = !before.exists && (from_root || is_absolute(path));
        if (absolute_path(before.path) == absolute_path(after.path)) {
            can_stay =
                can_stay || !before.exists || is_same_file(input, output) || output_paths.can_refer_to(after.path);
        } else if (before.exists && after.exists) {
            can_stay = output_paths.can_refer_to(after.path) && have_same_bytes(before.path, after.path, options);
        }
        textures.push_back({written, before.path, before.blocked_reason, after.path, can_stay});
    }
    return textures;
}

}  // namespace

bool Converter::keeps_chains() const {
    const LoadOptions& load = options_.load;
    return (writer_.id == OutputFormat::achx || writer_.id == OutputFormat::achj) && !options_.repack &&
           options_.scale == 1 && load.append.empty() && load.clip_offsets.empty() && load.symbols.empty() &&
           !load.gum_colors && !load.origin && !load.edit;
}

void Converter::convert_chains(achx::Document& chains, const Diagnostics& found, std::string_view input) {
    const std::vector<ChainTexture> textures = chain_textures(chains, input, output_, output_paths_, options_.load);
    // No picture is needed to write chains, so one that is missing is only a warning.
    const bool is_blocked =
        std::ranges::any_of(textures, [](const auto& texture) { return !texture.blocked_reason.empty(); });
    for (Diagnostic diagnostic : found) {
        if (diagnostic.cause == Cause::file_access && !is_blocked) diagnostic.severity = Severity::warning;
        diagnostics_.add(std::move(diagnostic));
    }
    if (diagnostics_.has_errors() || writes_over_a_picture() || !move_textures(chains, textures)) return;

    const achx::Dialect dialect = writer_.id == OutputFormat::achx ? achx::Dialect::xml : achx::Dialect::json;
    Result<std::string> text = achx::to_text(chains, dialect, output_);
    for (const Diagnostic& diagnostic : text.diagnostics()) report_loss(diagnostic);
    if (!text) return;
    if (const auto read_back = achx::load_bytes(*text, output_, options_.load); !read_back || *read_back != chains) {
        report_loss({Severity::warning, {output_}, "these chains read back changed"});
    }

    // Preserved text does not get the mark.
    const bool is_in_place = is_same_file(input, output_);
    const bool is_fresh =
        chains.source.dialect() != dialect || (dialect == achx::Dialect::json && *text != chains.source.file->bytes);
    add_output(is_fresh && !is_in_place ? achx::add_mark(*std::move(text), dialect) : *std::move(text), is_in_place);
}

bool Converter::move_textures(achx::Document& chains, std::span<const ChainTexture> textures) {
    std::vector<Flipbook::Sheet> sheets;
    std::map<std::string_view, std::size_t> by_path;
    std::map<std::string_view, std::size_t> by_written_path;
    for (const ChainTexture& texture : textures) {
        pictures_in_use_.push_back(texture.path);
        if (texture.can_stay || options_.keep_paths) {
            pictures_in_use_.push_back(texture.path_from_output);
            continue;
        }
        const auto [sheet, is_new] = by_path.try_emplace(texture.path, sheets.size());
        if (is_new) sheets.push_back({texture.path});
        by_written_path[texture.written] = sheet->second;
    }
    if (!place_sheets(sheets)) return false;
    for (achx::Chain& chain : chains.chains) {
        for (achx::Frame& frame : chain.frames) {
            if (const auto moved = by_written_path.find(frame.texture); moved != by_written_path.end())
                frame.texture = sheets[moved->second].path;
        }
    }
    return true;
}

}  // namespace kineo::detail
