#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/writer.hpp"
#include "kineo/convert/convert.hpp"
#include "kineo/model/pose.hpp"

// The steps that turn an asset into the flipbook that a writer takes, and that check the result.
namespace kineo::detail {

// choose_sheets.cpp, which runs the others

/// Builds the flipbook for `writer`: on the asset's own sheets if the format's engines draw those correctly, and
/// otherwise on new ones. Its warnings are not losses. `path` names the output in diagnostics.
[[nodiscard]] Result<Flipbook> prepare_flipbook(const Asset& asset, const Writer& writer, const ConvertOptions& options,
                                                std::string_view path);

// build_flipbook.cpp

/// The asset's clips and frames, in order and scaled, with no pictures yet. Those from `first_unused` on are the ones
/// that `with_unused_sprites` added.
[[nodiscard]] Flipbook build_flipbook(const Asset& asset, float scale, std::size_t first_unused);
/// Points each frame at the asset's own texture. No frame may have more than one part.
void use_source_sheets(Flipbook& flipbook, const Asset& asset);

/// Each frame as it starts, on a first pass through the clip.
[[nodiscard]] std::vector<Pose> poses_of(const Asset& asset, std::size_t clip);

/// The part of the pose's nine-slice that stretches, in the clip's space; nothing if it has no borders.
[[nodiscard]] std::optional<Rect> nine_slice_center(const Pose& pose);

/// The named regions that have an area and that no frame shows.
[[nodiscard]] std::vector<const NamedRegion*> unused_sprites_of(const Asset& asset);
/// A copy of the asset with an extra one-frame clip for each unused sprite.
[[nodiscard]] Result<Asset> with_unused_sprites(const Asset& asset, const Limits& limits);

// features.cpp

/// The asset's features that force its frames to be redrawn if the format lacks them.
[[nodiscard]] AssetFeatures picture_features(const Asset& asset);

// draw_frames.cpp

/// Draws the asset's frames into the flipbook. Each distinct picture becomes a sheet of its own, trimmed unless it is a
/// nine-slice. `path` names the output in diagnostics.
[[nodiscard]] Result<void> draw_frames(const Asset& asset, Flipbook& flipbook, const ConvertOptions& options,
                                       std::string_view path);

// fitting.cpp

/// Adapts a flipbook that has its pictures to what the output format can hold, and sets each clip's cell.
void fit(Flipbook& flipbook, const Capabilities& capabilities);

/// Whether an engine that ignores offsets would misalign the fitted flipbook's frames.
[[nodiscard]] bool needs_offsets(const Flipbook& flipbook, Space space);

/// Points each frame that has no picture at transparent pixels on an extra sheet.
void fill_blank_frames(Flipbook& flipbook);

// repack.cpp

enum class Cells : std::uint8_t {
    trimmed,
    whole,  ///< Each picture is padded to its clip's cell, so that it needs no offset.
};

/// Packs the pictures of a drawn and fitted flipbook onto sheets, as the output format allows. On an error the flipbook
/// is unchanged. `path` names the output in diagnostics.
[[nodiscard]] Result<void> repack(Flipbook& flipbook, Cells cells, const Writer& writer, const ConvertOptions& options,
                                  std::string_view path);

// losses.cpp

/// One message for each kind of data that the output lost, with the names affected. `read_back` is what loading the
/// output gave. `written` says which clips and frames correspond, and which pixels each frame should show.
[[nodiscard]] std::vector<std::string> losses_of(const Asset& source, const Flipbook& written, const Asset& read_back,
                                                 float scale, const Writer& writer);

}  // namespace kineo::detail
