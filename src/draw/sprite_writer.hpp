#pragma once

#include "draw/list_writer.hpp"
#include "draw/packed_skins.hpp"

namespace kineo::detail {

/// Takes in quads of a frame that is one run, as `ListWriter::commit` does. The list must keep the asset and the skin.
inline std::uint32_t commit_frame(ListWriter& writer, std::size_t quads, const SkinnedFrame& frame, Blend blend) {
    const Blend own = blend_in(frame.quads->key);
    return writer.commit(quads, frame.texture, own == Blend::normal ? blend : own);
}

/// Whether `pose.color()` may be other than white, which is quicker to tell. The pose has a clip.
[[nodiscard]] inline bool has_color(const AssetData& asset, const Pose& pose) {
    return asset.clip_info[index(pose.clip())].changes_color || pose.earlier_color() != white;
}

/// Where one sprite is, with its own and its ancestors' tweens.
struct PlacedSprite {
    SpriteCore core{};  ///< Its axes, its faded tint, and whether it is faded or has relatives.
    Vec2 position{};
    const RootAndOffset* family = nullptr;  ///< Null unless it has a parent.
};

/// Adds any pose, with its groups, effects and nine-slice. All that `sprite` does not give comes from `placement`.
void write_sprite(ListWriter& writer, PlacedSprite& sprite, const Pose& pose, const Placement& placement);

}  // namespace kineo::detail
