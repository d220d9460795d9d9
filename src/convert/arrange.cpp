#include "convert/arrange.hpp"

#include "convert/draw_frames.hpp"
#include "convert/repack.hpp"
#include "model/text.hpp"

namespace kineo::detail {
namespace {

using writing::Feature;
using writing::Flipbook;

/// The outline on the asset's own sheets; nothing if the target cannot use them.
std::optional<Flipbook> on_own_sheets(Flipbook book, const Asset& asset, const writing::Capacity& capacity) {
    if (!capacity.features.has_all(writing::picture_features(asset))) return std::nullopt;
    book.refer_to(asset);
    if (book.sheets.empty()) return std::nullopt;
    writing::fit(book, capacity);
    return book;
}

Result<Flipbook> choose_sheets(const Asset& asset, Flipbook book, const TargetFormat& format,
                               const ConvertOptions& options, std::string_view path) {
    const bool wants_whole = !options.trim && !format.misplacing_players.empty();
    const auto trimmed_because = [&](Flipbook& trimmed, std::string_view reason) {
        Diagnostics advice;
        advice.warning({std::string{path}}, concat("the frames are trimmed, and ", format.misplacing_players,
                                                   " will misplace them. Whole cells are not possible: ", reason));
        return Result<Flipbook>{std::move(trimmed), advice};
    };

    std::optional<Flipbook> own;
    if (!options.repack && options.scale == 1) own = on_own_sheets(book, asset, format.capacity);
    if (own) {
        // A source in the target's own format has the offsets that its author chose for these players.
        if (!wants_whole || asset.format().starts_with(format.own_format) ||
            !writing::needs_offsets(*own, format.capacity.space))
            return *std::move(own);
        if (writing::picture_features(asset).has(Feature::missing_sheets))
            return trimmed_because(*own, "a picture is missing");
    }

    if (const Result<void> drawn = draw_frames(asset, book, options, path); !drawn) {
        const Diagnostic& reason = drawn.diagnostics()[0];
        return own && reason.cause == Cause::over_limit ? trimmed_because(*own, reason.message) : drawn.diagnostics();
    }
    writing::fit(book, format.capacity);

    const Result<void> packed = repack(book, wants_whole ? Cells::whole : Cells::trimmed, format, options, path);
    if (packed) return book;
    const Diagnostic& reason = packed.diagnostics()[0];
    if (!wants_whole || reason.cause != Cause::over_limit) return packed.diagnostics();
    if (own) return trimmed_because(*own, reason.message);
    const Result<void> trimmed = repack(book, Cells::trimmed, format, options, path);
    return trimmed ? trimmed_because(book, reason.message) : trimmed.diagnostics();
}

}  // namespace

Result<Flipbook> arrange_frames(const Asset& asset, const TargetFormat& format, const ConvertOptions& options,
                                std::string_view path) {
    const writing::Features& held = format.capacity.features;
    // The sprites that a rig leaves unused are spare parts, not frames.
    const bool keeps_loose = held.has(Feature::loose_sprites) && !asset.anchor();
    const Result<Asset> all = keeps_loose ? writing::with_loose_sprites(asset, options.load.limits) : asset;
    if (!all) return all.diagnostics();

    Result<Flipbook> book =
        choose_sheets(*all, Flipbook::outline_of(*all, options.scale, asset.clips().size()), format, options, path);
    if (!book) return book;
    if (!held.has(Feature::blank_frames)) writing::fill_blank_frames(*book);
    if (book->sheets.empty() && format.needs_content) book->sheets.push_back({.size = {1, 1}, .pixels = Image{{1, 1}}});
    return book;
}

}  // namespace kineo::detail
