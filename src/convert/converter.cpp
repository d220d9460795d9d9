#include <algorithm>

#include "convert/converter.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/image/movie.hpp"
#include "kineo/load/document.hpp"
#include "load/sidecar_lookup.hpp"
#include "model/text.hpp"
#include "parse/paths.hpp"
#include "parse/strings.hpp"

namespace kineo::detail {
namespace {

bool is_about_sidecar(const Diagnostics& diagnostics) {
    return std::ranges::any_of(diagnostics, [](const Diagnostic& each) { return is_sidecar(each.place.file); });
}

}  // namespace

void Converter::convert_file(std::string_view input) {
    const RecordingFiles recorder{*options_.load.files, source_reads_};
    LoadOptions recorded = options_.load;
    recorded.files = &recorder;
    recorded.replace_clips = recorded.replace_clips.value_or(false);
    const Result<Document> document = load_document(input, recorded);

    source_folders_.push_back(folder_of(input));
    for (const std::string& appended : options_.load.append) source_folders_.push_back(folder_of(appended));
    if (!options_.load.root.empty()) source_folders_.push_back(options_.load.root);

    const bool has_sidecar = document ? !document->sidecar.empty() : is_about_sidecar(document.diagnostics());
    // If the file is not valid chains, the errors from `load_document` are reported below.
    if (keeps_chains() && !has_sidecar) {
        if (Result<achx::Document> chains = achx::load(input, options_.load))
            return convert_chains(*chains, document.diagnostics(), input);
    }
    const Tween* tween = document ? std::get_if<Tween>(&document->content) : nullptr;
    if (tween != nullptr && writer_.id == OutputFormat::webgal) {
        diagnostics_.add(document.diagnostics());
        return convert_tween(*tween, input);
    }
    for (const Diagnostic& diagnostic : document.diagnostics()) {
        diagnostic.cause == Cause::left_out ? report_loss(diagnostic) : diagnostics_.add(diagnostic);
    }
    if (!document) return;
    source_sidecar_ = document->sidecar;
    if (!document->graph.empty()) {
        report_loss({Severity::warning,
                     {output_},
                     concat("the link to the state graph ", quote(document->graph), " is lost"),
                     Cause::left_out});
    }
    if (const auto* asset = std::get_if<Asset>(&document->content)) return convert_asset(*asset);
    diagnostics_.error({std::string{input}},
                       concat("this file (", document->format, ") has no clips, so it cannot become ", writer_.title,
                              tween != nullptr ? "; it converts to webgal" : ""));
}

std::string Converter::folder_of(std::string_view source) const {
    return options_.load.files->kind(source) == Files::Kind::folder ? std::string{source} : parent_of(source);
}

bool Converter::writes_over_a_picture(std::span<const Texture> textures) {
    const auto is_output = [&](const Texture& texture) {
        return !texture.pixels && !texture.embedded && may_be_same_file(texture.path, output_);
    };
    const bool is_used = std::ranges::any_of(textures, is_output);
    const bool is_movie = movie_format(output_) && disk().kind(output_) == Files::Kind::file;
    if (!is_used && !is_movie && !load_image_size(output_)) return false;
    add_error(is_used ? "this is a picture that the source uses" : "this is a picture; give the output another name");
    return true;
}

bool Converter::place_sheets(std::span<Flipbook::Sheet> sheets) {
    std::vector<Flipbook::Sheet*> new_sheets;
    for (Flipbook::Sheet& sheet : sheets) {
        const Files& files = *options_.load.files;
        if (!sheet.path.empty() &&
            (files.kind(sheet.path) != Files::Kind::file || output_paths_.can_refer_to(sheet.path)))
            continue;
        new_sheets.push_back(&sheet);
        if (sheet.path.empty()) continue;
        Result<Image> copy = load_image(sheet.path, files, options_.load.limits);
        if (!collect(copy)) return false;
        report_copying(sheet.path);
        sheet.pixels = *std::move(copy);
    }

    const std::vector<std::string> paths = output_paths_.sheet_paths(new_sheets.size(), pictures_in_use_);
    for (std::size_t i = 0; i < new_sheets.size(); ++i) {
        Result<std::string> png = encode_png(std::exchange(new_sheets[i]->pixels, {}), output_paths_.owner_comment());
        if (!collect(png)) return false;
        new_sheets[i]->path = pictures_in_use_.emplace_back(paths[i]);
        conversion_.files.push_back({paths[i], *std::move(png), output_paths_.owner_comment()});
    }
    conversion_.stale_sheets = output_paths_.stale_sheets(pictures_in_use_);

    for (Flipbook::Sheet& sheet : sheets) {
        sheet.path = output_paths_.reference_to(sheet.path);
        if (!is_utf8(sheet.path)) add_error(concat("the path ", quote(sheet.path), " is not UTF-8"));
    }
    return true;
}

void Converter::report_copying(const std::string& picture) {
    const auto holds_it = [&](const std::string& folder) { return is_inside(picture, folder); };
    if (source_folders_.empty() || std::ranges::any_of(source_folders_, holds_it)) return;
    diagnostics_.warning({output_},
                         concat("it gets pixels from ", quote(picture), ", which is outside the source's folder"));
}

void Converter::add_output(std::string bytes, bool is_in_place) {
    conversion_.replaces_read_only = options_.force;
    conversion_.files.push_back(
        {output_, std::move(bytes), std::string{options_.force || is_in_place ? "" : kineo_mark}});
}

void Converter::report_loss(Diagnostic loss) {
    if (options_.strict) loss.severity = Severity::error;
    diagnostics_.add(std::move(loss));
}

}  // namespace kineo::detail
