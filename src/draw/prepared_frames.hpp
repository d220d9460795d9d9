#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "kineo/model/bones.hpp"
#include "model/asset_data.hpp"
#include "model/authored.hpp"

// An asset's frames in the form that the emit kernel reads. They are built once and kept with the asset.
namespace kineo::detail {

/// Identifies a texture and a blend mode. Quads with equal keys share a run, whichever assets they come from.
using RunKey = std::uint64_t;

struct PreparedTexture {
    const Texture* texture = nullptr;
    std::uint64_t path_hash = 0;  ///< What a skin knows it by: its path, or that of its source.
    RunKey key = 0;               ///< With normal blend.

    [[nodiscard]] static PreparedTexture of(const Texture& texture);
};

inline constexpr RunKey blend_bits = 0xF;
/// Matches no run, not even that of a list without one.
inline constexpr RunKey no_run = 1;

[[nodiscard]] constexpr RunKey run_key(const PreparedTexture& texture, Blend blend) {
    return texture.key | static_cast<RunKey>(blend);
}
[[nodiscard]] constexpr Blend blend_in(RunKey key) { return static_cast<Blend>(key & blend_bits); }

/// Whether it acts on an isolated layer's alpha, and so has no meaning outside one.
[[nodiscard]] constexpr bool needs_layer(Blend blend) { return blend == Blend::erase || blend == Blend::alpha; }

[[nodiscard]] std::uint64_t text_hash(std::string_view text);

/// One part, in one cache line.
struct alignas(64) PreparedQuad {
    std::array<Vec2, 4> corners{};  ///< In the clip's space: top-left, bottom-right, top-right and bottom-left.
    /// The bits of {v1, u0, colour, v0, u1, v1}. v1 repeats so that any four consecutive floats of the quad's vertices
    /// find their UVs and colour in one load: of the first four of these, or of the last four.
    std::array<std::uint32_t, 6> attributes{};
    RunKey key = no_run;  ///< Only in `FrameQuads::single`.

    /// `uv` holds the top-left and the bottom-right.
    [[nodiscard]] static PreparedQuad of(const Quad& corners, const std::array<Vec2, 2>& uv, Color color);
    [[nodiscard]] Color color() const { return std::bit_cast<Color>(attributes[2]); }
    void set_color(Color color) { attributes[2] = std::bit_cast<std::uint32_t>(color); }
    [[nodiscard]] std::array<Vec2, 2> uv() const;
};

/// The part as it was before it was packed.
[[nodiscard]] PreparedQuad prepare_authored_quad(const AssetData& asset, const Part& part);

struct PreparedPoint {
    std::uint64_t name_hash = 0;
    Affine matrix{};
    bool behind = false;
    bool only_moves = false;  ///< Its matrix is a translation.
};

[[nodiscard]] inline const PreparedPoint* point_named(std::uint64_t name_hash, std::span<const PreparedPoint> points) {
    const auto found = std::ranges::find(points, name_hash, &PreparedPoint::name_hash);
    return found == points.end() ? nullptr : &*found;
}

/// A point attachment in one slot, or a bone.
struct SkeletonPoint {
    std::uint64_t name_hash = 0;
    BoneId bone{};
    SlotId slot = SlotId::none;  ///< `none` for a bone.
    AttachmentId attachment = AttachmentId::none;
    Affine matrix{};  ///< To the bone's space.
};

struct PreparedFrame;

/// What the emit kernel reads of a frame.
struct FrameQuads {
    /// Most frames are one white quad, and are drawn from this one cache line. For any other, its key is `no_run`.
    PreparedQuad single{};
    const PreparedQuad* quads = nullptr;
    /// That of all its quads. `no_run` if they differ, or if it has groups, motion or colour that vertices cannot hold.
    RunKey key = no_run;
    const PreparedFrame* frame = nullptr;
    /// As many of its frame's points as `point_count` can say, to spare a child a look-up.
    const PreparedPoint* points = nullptr;
    std::uint32_t count = 0;
    std::uint16_t point_count = 0;
    bool is_white = true;        ///< No quad has a colour of its own.
    bool snaps_corners = false;  ///< Its quads are upright and not a rig's, so each corner can be snapped by itself.
};

struct PreparedFrame {
    FrameQuads quads{.frame = this};
    const PreparedTexture* texture = nullptr;  ///< Of its first part. Null if it has none.
    std::array<Vec2, 2> bounds{};              ///< The top-left and bottom-right of its quads, in any skin.
    Rect box{};                                ///< Its clip's.
    std::span<const PreparedPoint> points{};
    ClipId clip = ClipId::none;
    std::uint32_t index = 0;  ///< Within the clip.

    [[nodiscard]] const PreparedPoint* find_point(std::uint64_t name_hash) const {
        return point_named(name_hash, points);
    }
};

inline constexpr PreparedFrame no_frame{};

class PreparedFrames : public LazyTable::Base {
public:
    explicit PreparedFrames(const AssetData& asset, bool as_authored = false);
    [[nodiscard]] static const PreparedFrames& of(const AssetData& asset) {
        return asset.prepared_frames.get<PreparedFrames>(asset);
    }
    /// Those of a packed asset with their authored quads, and a key for each source. They are drawn only from a skin's
    /// textures.
    [[nodiscard]] static const PreparedFrames& authored(const AssetData& asset);

    // One for each of the asset's textures, parts, frames and points.
    std::vector<PreparedTexture> textures;
    std::vector<PreparedQuad> quads;
    std::vector<PreparedFrame> frames;
    std::vector<PreparedPoint> points;

    std::vector<SkeletonPoint> skeleton_points;  ///< By hash. A point hides any bone of its name.
    std::vector<AttachmentId> skeleton_boxes;

private:
    LazyTable authored_;
};

/// `no_frame` if the asset has no such clip or frame.
[[nodiscard]] inline const PreparedFrame& prepared_frame(const AssetData& asset, ClipId clip, std::uint32_t frame) {
    if (clip == ClipId::none) return no_frame;
    const Range frames = asset.clips[index(clip)].frames;
    return frame < frames.count ? PreparedFrames::of(asset).frames[frames.first + frame] : no_frame;
}

/// The quads that a frame of a packed asset had before.
[[nodiscard]] inline const FrameQuads& authored_quads(const AssetData& asset, const PreparedFrame& frame) {
    if (frame.clip == ClipId::none) return frame.quads;
    return PreparedFrames::authored(asset).frames[asset.clips[index(frame.clip)].frames.first + frame.index].quads;
}

/// Whether any of the region is on its texture.
[[nodiscard]] inline bool is_visible(const VisibleRegion& region) {
    return region.top_left.x < region.bottom_right.x && region.top_left.y < region.bottom_right.y;
}

}  // namespace kineo::detail
