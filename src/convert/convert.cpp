#include "kineo/convert/convert.hpp"

#include <algorithm>
#include <cmath>

#include "convert/destination.hpp"
#include "convert/repack.hpp"
#include "formats/library_watch.hpp"
#include "formats/paths.hpp"
#include "formats/strings.hpp"
#include "io/refusals.hpp"
#include "io/staged_files.hpp"
#include "kineo/formats/document.hpp"
#include "kineo/image/image_file.hpp"
#include "model/text.hpp"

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
        if (keeps_chains()) {
            // What is wrong with a file that is not sound chains is for `load_document` to say.
            if (Result<achx::Document> chains = achx::load(input, options_.load)) {
                diagnostics_.add(chains.diagnostics());
                return convert_chains(*chains, input);
            }
        }
        const detail::RecordingFiles recorder{*options_.load.files, source_};
        LoadOptions recorded = options_.load;
        recorded.files = &recorder;
        const Result<Document> document = load_document(input, recorded);
        if (!take(document)) return;
        if (const auto* asset = std::get_if<Asset>(&document->content)) return convert_asset(*asset);
        const bool is_tween = std::holds_alternative<Tween>(document->content);
        if (is_tween && target_ == OutputFormat::webgal) return convert_tween(input);
        diagnostics_.error({std::string{input}},
                           concat("this file (", document->format, ") has no clips, so it cannot become ",
                                  format_.title, is_tween ? "; it converts to webgal" : ""));
    }

    void convert_asset(const Asset& asset) {
        if (!can_convert(asset)) return;
        if (options_.keep_paths) {
            diagnostics_.warning({output_}, "paths are kept only from chains to chains, with nothing else changed");
        }

        writing::Uses losses = writing::uses_beyond(asset, format_.capacity.features);
        const bool must_draw =
            std::erase_if(losses, [](const auto& use) { return is_baked_by_drawing(use.first); }) > 0;
        Flipbook book = Flipbook::outline_of(asset, options_.scale);
        if (!find_sheets(asset, book, must_draw)) return;

        writing::fit(book, format_.capacity, losses);
        for (const auto& [feature, clips] : losses) {
            lose({Severity::warning, {output_}, writing::describe_loss(format_.title, feature, clips)});
        }
        for (Flipbook::Sheet& sheet : book.sheets) {
            sheet.path = destination_.reference_to(sheet.path);
            if (!detail::is_utf8(sheet.path)) refuse(concat("the path ", quote(sheet.path), " is not UTF-8"));
        }
        conversion_.origin = book.origin;
        add_output(format_.write(book, output_));
    }

    Result<Conversion> finish() && { return {std::move(conversion_), std::move(diagnostics_)}; }

private:
    /// Whether chains can go through their document, which loses nothing.
    [[nodiscard]] bool keeps_chains() const {
        const LoadOptions& load = options_.load;
        return (target_ == OutputFormat::achx || target_ == OutputFormat::achj) && !asks_for_drawing() &&
               load.append.empty() && load.clip_offsets.empty() && load.symbols.empty() && !load.gum_colors;
    }

    [[nodiscard]] bool asks_for_drawing() const { return options_.repack || options_.scale != 1; }

    void convert_chains(achx::Document& chains, std::string_view input) {
        if (writes_over_a_picture()) return;
        if (!options_.keep_paths) detail::move_textures(chains, input, output_, options_.load);
        add_output(
            achx::to_text(chains, target_ == OutputFormat::achx ? achx::Dialect::xml : achx::Dialect::json, output_));
    }

    void convert_tween(std::string_view input) {
        if (writes_over_a_picture()) return;
        const Result<std::string> bytes = read_file(input, *options_.load.files, options_.load.limits);
        if (take(bytes)) add_output(writing::upgrade_webgal(*bytes, input, options_.load.limits));
    }

    bool can_convert(const Asset& asset) {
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
        return !diagnostics_.has_errors();
    }

    /// Refuses if so. One of `textures` counts even if its file is missing.
    bool writes_over_a_picture(std::span<const Texture> textures = {}) {
        const auto is_output = [&](const Texture& texture) {
            return !texture.pixels && detail::may_be_same_file(texture.path, output_);
        };
        const bool is_used = std::ranges::any_of(textures, is_output);
        if (!is_used && !load_image_size(output_)) return false;
        refuse(is_used ? "this is a picture that the source uses" : "this is a picture; give the output another name");
        return true;
    }

    /// The source's own if the target can use them, else new ones.
    bool find_sheets(const Asset& asset, Flipbook& book, bool must_draw) {
        if (!must_draw && !asks_for_drawing()) {
            Flipbook referring = book;
            referring.refer_to(asset);
            const auto in_reach = [&](const Flipbook::Sheet& sheet) { return destination_.can_refer_to(sheet.path); };
            if (!referring.sheets.empty() && std::ranges::all_of(referring.sheets, in_reach)) {
                book = std::move(referring);
                return true;
            }
        }

        Result<std::vector<Image>> sheets = detail::repack(asset, book, format_, options_, output_);
        if (!take(sheets)) return false;
        if (sheets->empty() && format_.needs_content) sheets->emplace_back(Size{1, 1});
        for (const std::string& path : destination_.sheet_paths(sheets->size(), asset.textures())) {
            const Image sheet = std::move((*sheets)[book.sheets.size()]);
            Result<std::string> png = encode_png(sheet, destination_.stamp());
            if (!take(png)) return false;
            book.sheets.push_back({path, sheet.size()});
            conversion_.files.push_back({path, *std::move(png)});
        }
        return true;
    }

    /// A writer's warnings are of what it left out.
    void add_output(Result<std::string> bytes) {
        for (const Diagnostic& diagnostic : bytes.diagnostics()) lose(diagnostic);
        if (bytes) conversion_.files.push_back({output_, *std::move(bytes)});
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
    for (const auto& [path, bytes] : files) {
        if (Result<void> written = staged.add(path, bytes); !written) return written;
    }
    return staged.commit();
}

}  // namespace kineo
