#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kineo/model/pose.hpp"

namespace kineo::writing {

/// The one picture of a frame. It may be flipped or turned by quarters, but not scaled.
struct Cel {
    std::size_t sheet = 0;
    Rect rect{};
    Affine matrix{};
    ColorTransform color{};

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
    };

    struct Clip {
        std::string name{};
        bool loop = true;
        double speed = 1;
        std::optional<std::string> next{};
        Rect box{};
        std::vector<Frame> frames{};
    };

    struct Sheet {
        std::string path{};  ///< By the time a writer sees it, as it is to be written.
        Size size{};
    };

    std::vector<Sheet> sheets{};
    std::vector<Clip> clips{};
    Size frame_size{};  ///< Of the box that holds every frame of every clip.
    Vec2 origin{};      ///< Where the source's origin has been moved to.

    /// All but the pictures, enlarged by `scale`. Clips and frames are in the asset's order.
    [[nodiscard]] static Flipbook outline_of(const Asset& asset, float scale);
    /// Fills in an outline with the asset's own textures. No frame may have more than one part.
    void refer_to(const Asset& asset);
    /// Moves all that the clips hold.
    void shift(Vec2 offset);
};

/// Each frame as it starts, on a first pass through the clip.
[[nodiscard]] std::vector<Pose> poses_of(const Asset& asset, std::size_t clip);

}  // namespace kineo::writing
