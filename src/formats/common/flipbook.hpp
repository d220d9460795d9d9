#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "kineo/model/limits.hpp"
#include "kineo/model/pose.hpp"

namespace kineo::writing {

/// The one picture of a frame. It may be flipped, but not turned or scaled.
struct Cel {
    std::size_t sheet = 0;
    Rect rect{};
    Affine matrix{};
    ColorTransform color{};
    /// Where the rectangle's top-left belongs in the source's space, however `matrix` has been moved or rounded.
    /// Nothing for clear pixels that stand in for no picture.
    std::optional<Vec2> source_place{};

    [[nodiscard]] Rect bounds() const { return kineo::bounds(matrix * Rect{0, 0, rect.width, rect.height}); }
};

/// What every writer takes: clips whose frames have one picture at most.
struct Flipbook {
    struct Frame {
        Flicks duration{};
        std::optional<Cel> cel{};
        std::vector<FrameEvent> events{};
        std::vector<Shape> shapes{};
        std::vector<Point> points{};
        std::optional<Rect> middle{};  ///< The part of a nine-slice that stretches.
        std::string name{};            ///< Of its sprite, if it is one that has a name.
        std::uint32_t source = 0;      ///< The frame that it shows of the source's clip.
    };

    struct Clip {
        std::string name{};
        bool loop = true;
        double speed = 1;
        std::optional<std::string> next{};
        Rect box{};
        std::vector<Frame> frames{};
        Rect cell{};  ///< The untrimmed frame that holds each of its pictures.
        ClipId source{};
        bool is_loose = false;  ///< It is no clip, but one sprite that is in none. These come last.
    };

    struct Sheet {
        std::string path{};  ///< By the time a writer sees it, as it is to be written.
        Size size{};
        Image pixels{};  ///< Unless it is a file that exists already.
    };

    std::vector<Sheet> sheets{};
    std::vector<Clip> clips{};
    Size frame_size{};       ///< Of a box that holds every clip's cell.
    bool is_padded = false;  ///< Whether clear pixels are known to part the pictures.
    Vec2 origin{};           ///< Where the source's origin has been moved to.

    /// All but the pictures, enlarged by `scale`. Clips and frames are in the asset's order, and those from
    /// `first_loose`
    /// on are loose sprites.
    [[nodiscard]] static Flipbook outline_of(const Asset& asset, float scale, std::size_t first_loose);
    /// Fills in an outline with the asset's own textures. No frame may have more than one part.
    void refer_to(const Asset& asset);
    /// Moves all that the clips hold.
    void shift(Vec2 offset);
};

/// Each frame as it starts, on a first pass through the clip.
[[nodiscard]] std::vector<Pose> poses_of(const Asset& asset, std::size_t clip);

/// The part of the pose's nine-slice that stretches, in the clip's space; nothing if it has no borders.
[[nodiscard]] std::optional<Rect> middle_of(const Pose& pose);

/// The named regions that have an area and that no frame shows.
[[nodiscard]] std::vector<const NamedRegion*> loose_sprites_of(const Asset& asset);
/// The asset with a further clip of one frame for each of those.
[[nodiscard]] Result<Asset> with_loose_sprites(const Asset& asset, const Limits& limits);

}  // namespace kineo::writing
