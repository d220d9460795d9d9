#include "convert/flipbook_steps.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

/// The flipbook on the asset's own sheets; nothing if the output format cannot use them.
std::optional<Flipbook> on_source_sheets(Flipbook flipbook, const Asset& asset, const Capabilities& capabilities) {
    if (!capabilities.features.has_all(picture_features(asset))) return std::nullopt;
    use_source_sheets(flipbook, asset);
    if (flipbook.sheets.empty()) return std::nullopt;
    fit(flipbook, capabilities);
    return flipbook;
}

Result<Flipbook> choose_sheets(const Asset& asset, Flipbook flipbook, const Writer& writer,
                               const ConvertOptions& options, std::string_view path) {
    const bool wants_whole = !options.trim && !writer.engines_ignoring_trim.empty();
    const auto trimmed_because = [&](Flipbook& trimmed, std::string_view reason) {
        Diagnostics advice;
        advice.warning({std::string{path}}, concat("the frames are trimmed, and ", writer.engines_ignoring_trim,
                                                   " will misplace them. Whole cells are not possible: ", reason));
        return Result<Flipbook>{std::move(trimmed), advice};
    };

    std::optional<Flipbook> own;
    if (!options.repack && options.scale == 1) own = on_source_sheets(flipbook, asset, writer.capabilities);
    if (own) {
        // A source that is already in the output format keeps its offsets, which were authored for those engines.
        if (!wants_whole || asset.format().starts_with(writer.native_source_prefix) ||
            !needs_offsets(*own, writer.capabilities.space))
            return *std::move(own);
        if (picture_features(asset).has(AssetFeature::missing_sheets))
            return trimmed_because(*own, "a picture is missing");
    }

    if (const Result<void> drawn = draw_frames(asset, flipbook, options, path); !drawn) {
        const Diagnostic& reason = drawn.diagnostics()[0];
        return own && reason.cause == Cause::over_limit ? trimmed_because(*own, reason.message) : drawn.diagnostics();
    }
    fit(flipbook, writer.capabilities);

    const Result<void> packed = repack(flipbook, wants_whole ? Cells::whole : Cells::trimmed, writer, options, path);
    if (packed) return flipbook;
    const Diagnostic& reason = packed.diagnostics()[0];
    if (!wants_whole || reason.cause != Cause::over_limit) return packed.diagnostics();
    if (own) return trimmed_because(*own, reason.message);
    const Result<void> trimmed = repack(flipbook, Cells::trimmed, writer, options, path);
    return trimmed ? trimmed_because(flipbook, reason.message) : trimmed.diagnostics();
}

}  // namespace

Result<Flipbook> prepare_flipbook(const Asset& asset, const Writer& writer, const ConvertOptions& options,
                                  std::string_view path) {
    const AssetFeatures& supported = writer.capabilities.features;
    // A rig's unused sprites are body parts, not frames, so they are dropped.
    const bool keeps_unused = supported.has(AssetFeature::unused_sprites) && !asset.anchor();
    const Result<Asset> all = keeps_unused ? with_unused_sprites(asset, options.load.limits) : asset;
    if (!all) return all.diagnostics();

    Result<Flipbook> flipbook =
        choose_sheets(*all, build_flipbook(*all, options.scale, asset.clips().size()), writer, options, path);
    if (!flipbook) return flipbook;
    if (!supported.has(AssetFeature::blank_frames)) fill_blank_frames(*flipbook);
    if (flipbook->sheets.empty() && writer.needs_content)
        flipbook->sheets.push_back({.size = {1, 1}, .pixels = Image{{1, 1}}});
    return flipbook;
}

}  // namespace kineo::detail
