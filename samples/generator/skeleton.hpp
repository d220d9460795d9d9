#pragma once

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "atlas.hpp"

// A skeleton, written as Spine 4.2 JSON. Lengths here are in the units of an `Sdf`, with Y down, and angles are
// clockwise degrees.
namespace samples::skeleton {

/// Its position and angle are in the skeleton's space.
struct Bone {
    std::string name{};
    std::string parent{};
    Vec2 at{};
    float degrees = 0;
    float length = 0;
};

/// A sprite, with its origin at a point of the slot's bone.
struct Region {
    std::string sprite{};
    Vec2 at{};
    Vec2 scale{1, 1};
    float degrees = 0;
};

/// A sprite cut into upright strips, which bend with a chain of bones that runs to the left from its origin.
struct Mesh {
    std::string sprite{};
    std::vector<std::string> chain{};
};

/// The slot's mesh in the default skin, with another sprite of the same size.
struct LinkedMesh {
    std::string sprite{};
};

struct Point {
    Vec2 at{};
};

struct Box {
    std::vector<Vec2> corners{};
};

struct Attachment {
    std::string name{};
    std::variant<Region, Mesh, LinkedMesh, Point, Box> shape{};
};

/// It shows the first of its attachments, which are those of the default skin.
struct Slot {
    std::string name{};
    std::string bone{};
    std::vector<Attachment> attachments{};
    std::string color{};  ///< RRGGBBAA.
    bool additive = false;
};

/// Its slots need only a name and attachments.
struct Skin {
    std::string name{};
    std::vector<Slot> slots{};
};

struct Ik {
    std::string name{};
    std::vector<std::string> bones{};
    std::string target{};
    float mix = 1;
    bool bends_clockwise = false;
};

/// Physics that lets a bone swing.
struct Spring {
    std::string bone{};
    float inertia = 0;
    float strength = 0;
};

enum class Channel : std::uint8_t { rotate, x, y, scale_x, scale_y, alpha, ik_mix };

/// Keys are joined by cubic curves. With no slope, which is per second, a curve eases into the key and out of it.
struct Key {
    float time = 0;
    float value = 0;
    float slope = 0;
};

struct Curve {
    std::string target{};  ///< A bone; for `alpha` a slot; for `ik_mix` a constraint.
    Channel channel{};
    std::vector<Key> keys{};
};

/// From `time` on, the slot shows this attachment.
struct Swap {
    std::string slot{};
    float time = 0;
    std::string attachment{};
};

struct Event {
    float time = 0;
    std::string name{};
    std::string text{};
};

struct Clip {
    std::string name{};
    std::vector<Curve> curves{};
    std::vector<Swap> swaps{};
    std::vector<Event> events{};
};

struct Page {
    kineo::Image picture{};
    std::string atlas{};
};

struct Skeleton {
    kineo::Rect bounds{};
    std::vector<Sprite> sprites{};
    std::vector<Bone> bones{};  ///< Parents first.
    std::vector<Slot> slots{};  ///< Back to front.
    std::vector<Skin> skins{};  ///< Besides the default.
    std::vector<Ik> iks{};
    std::vector<Spring> springs{};
    std::vector<Clip> clips{};

    [[nodiscard]] std::string json() const;
    [[nodiscard]] Page page(const std::string& picture_name) const;
};

/// Writes the file's `events` and `animations`.
void write_clips(std::ostream& out, const std::vector<Clip>& clips);

[[nodiscard]] Skeleton fox();
[[nodiscard]] std::vector<Clip> fox_clips();

}  // namespace samples::skeleton
