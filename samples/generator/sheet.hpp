#pragma once

#include <optional>
#include <string>
#include <vector>

#include "pixel_art.hpp"

namespace samples {

struct Event {
    std::string name{};
    std::string data{};
};

struct Frame {
    int cell = 0;  ///< Within the clip's row.
    int milliseconds = 100;
    std::optional<Event> event{};
    std::optional<kineo::Rect> hit_box{};  ///< From the origin, Y down.
    std::optional<Color> flash{};          ///< Added to every pixel.
    bool mirrored = false;
    float lift = 0;  ///< Pixels above where it was drawn.
};

struct Clip {
    std::string name{};
    bool loop = true;
    std::string next{};
    std::vector<Canvas> cells{};
    std::vector<Frame> frames{};

    /// Shows a new cell as the next frame.
    void add(Canvas cell, Frame frame);
};

/// A row of cells for each clip. All cells have one size and one origin.
struct Sheet {
    std::string name{};
    std::vector<Clip> clips{};

    [[nodiscard]] kineo::Image picture() const;
    /// FlatRedBall chains in XML, with each frame trimmed to its pixels. Writes events, hit boxes and flashes.
    [[nodiscard]] std::string achx() const;
    /// FlatRedBall chains in JSON. Writes mirroring.
    [[nodiscard]] std::string achj() const;
    /// An Olympe bank; the origin must be the cell's centre. Writes events, lifts and next clips.
    [[nodiscard]] std::string bank() const;
};

[[nodiscard]] Sheet hero_sheet();
[[nodiscard]] Sheet slime_sheet();
[[nodiscard]] Sheet coin_sheet();

}  // namespace samples
