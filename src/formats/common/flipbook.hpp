#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "kineo/model/asset.hpp"
#include "kineo/model/image.hpp"

namespace kineo::detail {

/// The one picture of a frame. It may be flipped, but not rotated or scaled.
struct Cel {
    std::size_t sheet = 0;
    Rect rect{};
    Affine matrix{};
    ColorTransform color{};
    /// The position of the rectangle's top-left in the source's space, before `matrix` was moved or rounded. Unset for
    /// the transparent filler of a blank frame.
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
        std::optional<Rect> center_rect{};  ///< The part of a nine-slice that stretches.
        std::string name{};                 ///< Its sprite's name, if that has one.
        std::uint32_t source = 0;           ///< The index of the frame in the source's clip.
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
        bool is_unused_sprite = false;  ///< Holds one sprite that no real clip uses. These come last.
    };

    struct Sheet {
        std::string path{};  ///< A writer gets the path exactly as it is to be written.
        Size size{};
        Image pixels{};  ///< Empty if the sheet is an existing file.
    };

    std::vector<Sheet> sheets{};
    std::vector<Clip> clips{};
    Size frame_size{};       ///< The size of a box that holds every clip's cell.
    bool is_padded = false;  ///< Whether the pictures are known to have padding between them.
    Vec2 origin{};           ///< Where the source's origin has been moved to.
};

}  // namespace kineo::detail
