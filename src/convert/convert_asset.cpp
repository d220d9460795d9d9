#include <algorithm>
#include <cmath>
#include <set>

#include "convert/converter.hpp"
#include "convert/flipbook_steps.hpp"
#include "kineo/convert/bake.hpp"
#include "kineo/formats/sidecar.hpp"
#include "model/text.hpp"

namespace kineo::detail {

void Converter::convert_asset(const Asset& asset) {
    if (!can_convert(asset)) return;
    if (asset.skeleton() == nullptr) {
        if (!options_.sets.empty()) return add_error("only a skeleton has attachment sets, and the source has none");
        return convert_frames(asset);
    }
    const Result<Asset> baked = bake(
        asset, {options_.fps, options_.scale, options_.sets, options_.pack, options_.load.files, options_.load.limits});
    if (!collect(baked)) return;
    for (const Texture& page : asset.textures()) {
        pictures_in_use_.push_back(page.path);
        if (!page.size.empty()) report_copying(page.path);
    }
    report_loss({Severity::warning,
                 {output_},
                 concat("the skeleton is baked into frames, at ", options_.fps, " a second"),
                 Cause::left_out});
    convert_frames(*baked);
}

void Converter::convert_frames(const Asset& asset) {
    if (options_.keep_paths) {
        diagnostics_.warning({output_}, "paths are kept only from chains to chains, with nothing else changed");
    }
    Result<Flipbook> flipbook = prepare_flipbook(asset, writer_, options_, output_);
    if (!collect(flipbook)) return;

    std::set<std::string_view> referred;
    for (const Flipbook::Sheet& sheet : flipbook->sheets) referred.insert(sheet.path);
    const bool is_drawn = std::ranges::all_of(referred, &std::string_view::empty);
    for (const Texture& texture : asset.textures()) {
        pictures_in_use_.push_back(texture.path);
        if (is_drawn && !texture.size.empty() && !texture.pixels) report_copying(texture.path);
    }
    if (!place_sheets(flipbook->sheets)) return;

    Result<std::string> text = writer_.write(*flipbook, output_);
    if (!collect(text)) return;
    report_losses(asset, *flipbook, *text);
    conversion_.origin = flipbook->origin;
    add_output(*std::move(text));
}

bool Converter::can_convert(const Asset& asset) {
    const std::size_t errors_before = diagnostics_.count(Severity::error);
    const auto has_frames = [](const Clip& clip) { return clip.frames.count > 0; };
    if (writer_.write == nullptr) add_error(concat(writer_.title, " holds keyframes, and the source has clips"));
    if (writer_.needs_content && std::ranges::none_of(asset.clips(), has_frames)) {
        add_error(concat(writer_.title, " needs a frame, and the source has none"));
    }
    if (!std::isfinite(options_.scale) || options_.scale <= 0) {
        add_error(concat("the scale must be above 0, not ", options_.scale));
    }
    const auto is_output = [&](const auto& read) { return may_be_same_file(read.first.first, output_); };
    if (!writes_over_a_picture(asset.textures()) && std::ranges::any_of(source_reads_.reads, is_output))
        add_error("this is the source itself, or a part of it; give the output another name");
    if (const std::string sidecar = sidecar_path(output_); may_be_same_file(sidecar, source_sidecar_)) {
        // The output has all that the sidecar added, so its origin would move a second time.
        if (const Result<Sidecar> read = load_sidecar(source_sidecar_, options_.load); read && read->file.empty()) {
            add_error(concat("the sidecar ", quote(sidecar), " would be applied to the output again; give the output ",
                             R"(another name, or name the source in the sidecar's "file")"));
        }
    }
    return diagnostics_.count(Severity::error) == errors_before;
}

void Converter::report_losses(const Asset& asset, const Flipbook& flipbook, std::string_view text) {
    // The sheets are not on disk yet, and their sizes do not matter.
    const Result<Asset> read_back = load_bytes(
        text, output_, {.texture_size = [](std::string_view) { return Size{1, 1}; }, .limits = options_.load.limits});
    if (!read_back) {
        const auto reason = std::ranges::find(read_back.diagnostics(), Severity::error, &Diagnostic::severity);
        return diagnostics_.error({output_}, concat("the output would not load: ", reason->message), reason->cause);
    }
    for (std::string& loss : losses_of(asset, flipbook, *read_back, options_.scale, writer_))
        report_loss({Severity::warning, {output_}, std::move(loss), Cause::left_out});
}

}  // namespace kineo::detail
