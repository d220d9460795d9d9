#include "kineo/convert/convert.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "convert/arrange.hpp"
#include "convert/chain_paths.hpp"
#include "convert/destination.hpp"
#include "convert/losses.hpp"
#include "formats/achx/document.hpp"
#include "io/native_path.hpp"
#include "io/refusals.hpp"
#include "io/staged_files.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/image/movie.hpp"
#include "kineo/load/document.hpp"
#include "library/library_watch.hpp"
#include "model/text.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo {
namespace {

using detail::concat;
using detail::quote;
using detail::target_formats;
using detail::TargetFormat;
using writing::Flipbook;

template <class Predicate>
std::optional<OutputFormat> find_target(Predicate matches) {
    const auto found = std::ranges::find_if(target_formats, matches);
    if (found == target_formats.end()) return std::nullopt;
    return static_cast<OutputFormat>(found - target_formats.begin());
}

Result<OutputFormat> choose_target(std::string_view output, const ConvertOptions& options) {
    if (const std::optional<OutputFormat> target = options.format ? options.format : output_format(output))
        return *target;
    std::string names;
    for (const std::string_view name : output_format_names()) names += concat(names.empty() ? "" : ", ", name);
    return Diagnostic{.place = {std::string{output}},
                      .message = concat("the name does not tell the format; choose one with --to: ", names),
                      .cause = Cause::unknown_format};
}

/// One conversion. A step that fails leaves an error, and `finish` then gives no files.
class Converter {
public:
    Converter(std::string_view output, OutputFormat target, const ConvertOptions& options)
        : output_{output},
          target_{target},
          format_{detail::format_of(target)},
          options_{options},
          destination_{output, format_.path_start, options.load} {}

    void convert_file(std::string_view input) {
        const detail::RecordingFiles recorder{*options_.load.files, source_};
        LoadOptions recorded = options_.load;
        recorded.files = &recorder;
        recorded.replace_clips = recorded.replace_clips.value_or(false);
        const Result<Document> document = load_document(input, recorded);

        source_folders_.push_back(folder_of(input));
        for (const std::string& appended : options_.load.append) source_folders_.push_back(folder_of(appended));
        if (!options_.load.root.empty()) source_folders_.push_back(options_.load.root);

        // What is wrong with a file that is not sound chains is for `load_document` to say.
        if (keeps_chains()) {
            if (Result<achx::Document> chains = achx::load(input, options_.load))
                return convert_chains(*chains, document.diagnostics(), input);
        }
        const Tween* tween = document ? std::get_if<Tween>(&document->content) : nullptr;
        if (tween != nullptr && target_ == OutputFormat::webgal) {
            diagnostics_.add(document.diagnostics());
            return convert_tween(*tween, input);
        }
        for (const Diagnostic& diagnostic : document.diagnostics()) {
            diagnostic.cause == Cause::left_out ? lose(diagnostic) : diagnostics_.add(diagnostic);
        }
        if (!document) return;
        if (const auto* asset = std::get_if<Asset>(&document->content)) return convert_asset(*asset);
        diagnostics_.error({std::string{input}},
                           concat("this file (", document->format, ") has no clips, so it cannot become ",
                                  format_.title, tween != nullptr ? "; it converts to webgal" : ""));
    }

    void convert_asset(const Asset& asset) {
        if (!can_convert(asset)) return;
        if (options_.keep_paths) {
            diagnostics_.warning({output_}, "paths are kept only from chains to chains, with nothing else changed");
        }
        Result<Flipbook> book = detail::arrange_frames(asset, format_, options_, output_);
        if (!take(book)) return;

        std::set<std::string_view> referred;
        for (const Flipbook::Sheet& sheet : book->sheets) referred.insert(sheet.path);
        const bool is_drawn = std::ranges::all_of(referred, &std::string_view::empty);
        for (const Texture& texture : asset.textures()) {
            pictures_in_use_.push_back(texture.path);
            if (is_drawn && !texture.size.empty()) report_copying(texture.path);
        }
        if (!place_sheets(book->sheets)) return;

        Result<std::string> text = format_.write(*book, output_);
        if (!take(text)) return;
        report_losses(asset, *book, *text);
        conversion_.origin = book->origin;
        add_output(*std::move(text));
    }

    Result<Conversion> finish() && { return {std::move(conversion_), std::move(diagnostics_)}; }

private:
    /// Whether chains can go through their document, which loses nothing.
    [[nodiscard]] bool keeps_chains() const {
        const LoadOptions& load = options_.load;
        return (target_ == OutputFormat::achx || target_ == OutputFormat::achj) && !options_.repack &&
               options_.scale == 1 && load.append.empty() && load.clip_offsets.empty() && load.symbols.empty() &&
               !load.gum_colors;
    }

    [[nodiscard]] std::string folder_of(std::string_view source) const {
        return options_.load.files->kind(source) == Files::Kind::folder ? std::string{source}
                                                                        : detail::parent_of(source);
    }

    /// `found` is what loading them as an asset reported.
    void convert_chains(achx::Document& chains, const Diagnostics& found, std::string_view input) {
        const std::vector<detail::ChainTexture> textures =
            detail::chain_textures(chains, input, output_, destination_, options_.load);
        // No picture is needed to write chains, so one that is missing is only a warning.
        const bool is_refused =
            std::ranges::any_of(textures, [](const auto& texture) { return !texture.refusal.empty(); });
        for (Diagnostic diagnostic : found) {
            if (diagnostic.cause == Cause::file_access && !is_refused) diagnostic.severity = Severity::warning;
            diagnostics_.add(std::move(diagnostic));
        }
        if (diagnostics_.has_errors() || writes_over_a_picture() || !move_textures(chains, textures)) return;

        const achx::Dialect dialect = target_ == OutputFormat::achx ? achx::Dialect::xml : achx::Dialect::json;
        Result<std::string> text = achx::to_text(chains, dialect, output_);
        for (const Diagnostic& diagnostic : text.diagnostics()) lose(diagnostic);
        if (!text) return;
        if (const auto read_back = achx::load_bytes(*text, output_, options_.load);
            !read_back || *read_back != chains) {
            lose({Severity::warning, {output_}, "these chains read back changed"});
        }

        // Text that is kept gains nothing, not even the mark.
        const bool is_in_place = detail::is_same_file(input, output_);
        const bool is_fresh = chains.source.dialect() != dialect ||
                              (dialect == achx::Dialect::json && *text != chains.source.file->bytes);
        add_output(is_fresh && !is_in_place ? writing::marked_chains(*std::move(text), dialect) : *std::move(text),
                   is_in_place);
    }

    /// Rewrites only those paths that would not do from the output.
    bool move_textures(achx::Document& chains, std::span<const detail::ChainTexture> textures) {
        std::vector<Flipbook::Sheet> sheets;
        std::map<std::string_view, std::size_t> by_path;
        std::map<std::string_view, std::size_t> by_spelling;
        for (const detail::ChainTexture& texture : textures) {
            pictures_in_use_.push_back(texture.path);
            if (texture.can_stay || options_.keep_paths) {
                pictures_in_use_.push_back(texture.path_from_output);
                continue;
            }
            const auto [sheet, is_new] = by_path.try_emplace(texture.path, sheets.size());
            if (is_new) sheets.push_back({texture.path});
            by_spelling[texture.written] = sheet->second;
        }
        if (!place_sheets(sheets)) return false;
        for (achx::Chain& chain : chains.chains) {
            for (achx::Frame& frame : chain.frames) {
                if (const auto moved = by_spelling.find(frame.texture); moved != by_spelling.end())
                    frame.texture = sheets[moved->second].path;
            }
        }
        return true;
    }

    void convert_tween(const Tween& tween, std::string_view input) {
        if (writes_over_a_picture()) return;
        const Result<std::string> bytes = read_file(input, *options_.load.files, options_.load.limits);
        if (!take(bytes)) return;
        const bool is_in_place = detail::is_same_file(input, output_);
        Result<std::string> text = writing::upgrade_webgal(*bytes, input, options_.load.limits, !is_in_place);
        for (const Diagnostic& diagnostic : text.diagnostics()) lose(diagnostic);
        if (!text) return;

        const Result<Tween> read_back = load_tween_bytes(*text, output_, options_.load);
        const auto agrees_at = [&](Flicks time) { return read_back->sample({}, time) == tween.sample({}, time); };
        if (!read_back || read_back->duration() != tween.duration() ||
            !std::ranges::all_of(tween.key_times(), agrees_at)) {
            lose({Severity::warning, {output_}, "this animation reads back changed"});
        }
        add_output(*std::move(text), is_in_place);
    }

    bool can_convert(const Asset& asset) {
        const std::size_t errors_before = diagnostics_.count(Severity::error);
        const auto has_frames = [](const Clip& clip) { return clip.frames.count > 0; };
        if (format_.write == nullptr) refuse(concat(format_.title, " holds keyframes, and the source has clips"));
        if (format_.needs_content && std::ranges::none_of(asset.clips(), has_frames)) {
            refuse(concat(format_.title, " needs a frame, and the source has none"));
        }
        if (!std::isfinite(options_.scale) || options_.scale <= 0) {
            refuse(concat("the scale must be above 0, not ", options_.scale));
        }
        const auto is_output = [&](const auto& read) { return detail::may_be_same_file(read.first.first, output_); };
        if (!writes_over_a_picture(asset.textures()) && std::ranges::any_of(source_.reads, is_output))
            refuse("this is the source itself, or a part of it; give the output another name");
        return diagnostics_.count(Severity::error) == errors_before;
    }

    /// Refuses if so. One of `textures` counts even if its file is missing.
    bool writes_over_a_picture(std::span<const Texture> textures = {}) {
        const auto is_output = [&](const Texture& texture) {
            return !texture.pixels && detail::may_be_same_file(texture.path, output_);
        };
        const bool is_used = std::ranges::any_of(textures, is_output);
        const bool is_movie = movie_format(output_) && disk().kind(output_) == Files::Kind::file;
        if (!is_used && !is_movie && !load_image_size(output_)) return false;
        refuse(is_used ? "this is a picture that the source uses" : "this is a picture; give the output another name");
        return true;
    }

    /// Adds a file for each new sheet, and for each picture that the output cannot refer to. Leaves each sheet with the
    /// path that the output is to write.
    bool place_sheets(std::span<Flipbook::Sheet> sheets) {
        std::vector<Flipbook::Sheet*> fresh;
        for (Flipbook::Sheet& sheet : sheets) {
            const Files& files = *options_.load.files;
            if (!sheet.path.empty() &&
                (files.kind(sheet.path) != Files::Kind::file || destination_.can_refer_to(sheet.path)))
                continue;
            fresh.push_back(&sheet);
            if (sheet.path.empty()) continue;
            Result<Image> copy = load_image(sheet.path, files, options_.load.limits);
            if (!take(copy)) return false;
            report_copying(sheet.path);
            sheet.pixels = *std::move(copy);
        }

        const std::vector<std::string> paths = destination_.sheet_paths(fresh.size(), pictures_in_use_);
        for (std::size_t i = 0; i < fresh.size(); ++i) {
            Result<std::string> png = encode_png(std::exchange(fresh[i]->pixels, {}), destination_.stamp());
            if (!take(png)) return false;
            fresh[i]->path = pictures_in_use_.emplace_back(paths[i]);
            conversion_.files.push_back({paths[i], *std::move(png), destination_.stamp()});
        }
        conversion_.stale_sheets = destination_.stale_sheets(pictures_in_use_);

        for (Flipbook::Sheet& sheet : sheets) {
            sheet.path = destination_.reference_to(sheet.path);
            if (!detail::is_utf8(sheet.path)) refuse(concat("the path ", quote(sheet.path), " is not UTF-8"));
        }
        return true;
    }

    /// A file can name any picture that `..` reaches, and its pixels may then be published with the output.
    void report_copying(const std::string& picture) {
        const auto holds_it = [&](const std::string& folder) { return detail::is_inside(picture, folder); };
        if (source_folders_.empty() || std::ranges::any_of(source_folders_, holds_it)) return;
        diagnostics_.warning({output_},
                             concat("it gets pixels from ", quote(picture), ", which is outside the source's folder"));
    }

    void report_losses(const Asset& asset, const Flipbook& book, std::string_view text) {
        // The sheets are not on disk yet, and their sizes play no part.
        const Result<Asset> read_back =
            load_bytes(text, output_,
                       {.texture_size = [](std::string_view) { return Size{1, 1}; }, .limits = options_.load.limits});
        if (!read_back) {
            const auto reason = std::ranges::find(read_back.diagnostics(), Severity::error, &Diagnostic::severity);
            return diagnostics_.error({output_}, concat("the output would not load: ", reason->message), reason->cause);
        }
        const writing::RoundTrip trip{asset, book, *read_back, options_.scale, format_.capacity.features};
        for (std::string& loss : writing::losses_of(trip, format_.title))
            lose({Severity::warning, {output_}, std::move(loss), Cause::left_out});
    }

    void add_output(std::string bytes, bool is_in_place = false) {
        conversion_.replaces_read_only = options_.force;
        conversion_.files.push_back(
            {output_, std::move(bytes), std::string{options_.force || is_in_place ? "" : kineo_mark}});
    }

    void lose(Diagnostic loss) {
        if (options_.strict) loss.severity = Severity::error;
        diagnostics_.add(std::move(loss));
    }

    void refuse(std::string message) { diagnostics_.error({output_}, std::move(message)); }

    template <class T>
    bool take(const Result<T>& result) {
        diagnostics_.add(result.diagnostics());
        return static_cast<bool>(result);
    }

    std::string output_;
    OutputFormat target_;
    const TargetFormat& format_;
    const ConvertOptions& options_;
    detail::Destination destination_;
    detail::Footprint source_;  ///< What was read to load it.
    std::vector<std::string> source_folders_;
    std::vector<std::string> pictures_in_use_;  ///< No new sheet takes one's path, and none is removed as stale.
    Conversion conversion_;
    Diagnostics diagnostics_;
};

}  // namespace

std::vector<std::string_view> output_format_names() {
    std::vector<std::string_view> names(target_formats.size());
    std::ranges::transform(target_formats, names.begin(), &TargetFormat::name);
    return names;
}

std::optional<OutputFormat> parse_output_format(std::string_view name) {
    return find_target([&](const TargetFormat& format) { return format.name == name; });
}

std::optional<OutputFormat> output_format(std::string_view path) {
    return find_target([&](const TargetFormat& format) {
        return !format.extension.empty() && detail::equal_but_for_case(format.extension, detail::extension_of(path));
    });
}

Result<Conversion> convert(std::string_view input, std::string_view output, const ConvertOptions& options) {
    const Result<OutputFormat> target = choose_target(output, options);
    if (!target) return target.diagnostics();
    return detail::within_memory(output, [&] {
        Converter converter{output, *target, options};
        converter.convert_file(input);
        return std::move(converter).finish();
    });
}

Result<Conversion> convert(const Asset& asset, std::string_view output, const ConvertOptions& options) {
    const Result<OutputFormat> target = choose_target(output, options);
    if (!target) return target.diagnostics();
    return detail::within_memory(output, [&] {
        Converter converter{output, *target, options};
        converter.convert_asset(asset);
        return std::move(converter).finish();
    });
}

Result<void> Conversion::save() const {
    detail::StagedFiles staged;
    for (const auto& [path, bytes, mark] : files) {
        if (Result<void> written = staged.add(path, bytes, {mark, !replaces_read_only}); !written) return written;
    }
    if (Result<void> placed = staged.commit(); !placed) return placed;

    Diagnostics diagnostics;
    for (const std::string& sheet : stale_sheets) {
        std::error_code error;
        const std::filesystem::path path = detail::native_path(sheet);
        if (!replaces_read_only && detail::is_read_only(std::filesystem::status(path, error))) {
            error = std::make_error_code(std::errc::permission_denied);
        } else {
            std::filesystem::remove(path, error);
        }
        if (error)
            diagnostics.warning({sheet}, concat("cannot remove this stale sheet: ", error.message()),
                                Cause::file_access);
    }
    return diagnostics;
}

}  // namespace kineo
