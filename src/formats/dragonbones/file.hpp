#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formats/dragonbones/atlas.hpp"
#include "kineo/model/skeleton.hpp"

// A file's armatures, checked and with their names resolved, in one form for JSON and binary. Indices count the lists
// of the same armature, in the file's order.
namespace kineo::detail::dragonbones {

inline constexpr std::uint32_t absent = 0xFFFF'FFFF;

[[nodiscard]] std::uint32_t count_of(const auto& items) { return static_cast<std::uint32_t>(items.size()); }

/// Counts this much memory against the limits. False, with one error, once they are passed.
[[nodiscard]] inline bool take_bytes(ReadContext& context, std::size_t bytes) {
    return context.take_parts(bytes / sizeof(Part) + 1);
}

/// Finds items by name. Of two with one name it finds the first.
class Names {
public:
    void add(const std::string& name) { indices_.emplace(name, count_++); }
    [[nodiscard]] std::uint32_t find(std::string_view name) const {
        const auto entry = indices_.find(name);
        return entry == indices_.end() ? absent : entry->second;
    }

private:
    std::map<std::string, std::uint32_t, std::less<>> indices_;
    std::uint32_t count_ = 0;
};

struct FileBone {
    std::string name{};
    std::uint32_t parent = absent;
    Bone bone{};              ///< Without its name and parent.
    std::uint32_t place = 0;  ///< In `Armature::bone_order`.
};

struct FileSlot {
    std::string name{};
    std::uint32_t bone = 0;
    int display_index = 0;
    SlotColors colors{};
    Blend blend = Blend::normal;
    std::optional<std::string> played{};  ///< The clip that its actions start.
};

struct FileIk {
    std::string name{};
    std::uint32_t upper = 0;
    std::uint32_t lower = absent;
    std::uint32_t target = 0;
    ConstraintValues setup{};
    std::uint32_t place = 0;  ///< In `Armature::ik_order`.
};

struct Mesh {
    std::vector<Vec2> positions{};  ///< Unused if it is weighted.
    std::vector<Vec2> uvs{};
    std::vector<std::uint32_t> triangles{};
    std::vector<std::uint32_t> influence_counts{};
    std::vector<Influence> influences{};
    /// From JSON only: for each influence, the matrix from the mesh's space to its bone's.
    std::vector<Affine> to_bone{};

    [[nodiscard]] bool weighted() const { return !influence_counts.empty(); }
    [[nodiscard]] std::size_t deform_size() const { return 2 * (weighted() ? influences.size() : positions.size()); }
};

struct Display {
    std::string name{};
    AttachmentKind kind = AttachmentKind::quad;
    Affine matrix{};
    const AtlasRegion* region = nullptr;  ///< Null if the atlas lacks it.
    Vec2 pivot{};
    std::uint32_t mesh = absent;
    std::vector<Vec2> outline{};          ///< A box's.
    std::uint32_t armature = absent;      ///< Among the file's.
    std::optional<std::string> played{};  ///< The clip that this armature starts with, if not its default.
};

struct Skin {
    std::string name{};
    /// By slot, its displays; `absent` for one that shows nothing. No list is empty.
    std::map<std::uint32_t, std::vector<std::uint32_t>> lists{};
};

enum class ActionKind : std::uint8_t { play, event, sound };

struct Action {
    ActionKind kind = ActionKind::play;
    std::string name{};
    std::uint32_t bone = absent;
    std::uint32_t slot = absent;
    std::string data{};  ///< The user's lists, as JSON members that each follow a comma.
    std::int64_t frame = 0;
};

/// Each says what its keys' values are. Angles are degrees.
enum class TrackKind : std::uint8_t {
    translation,  ///< x, y.
    rotation,     ///< Rotation, skew.
    scale,        ///< x, y.
    transform,    ///< Those six.
    color,        ///< As `color_keys`.
    ik,           ///< Weight, and 1 for a positive bend.
    display,      ///< The index.
    deform,       ///< Whole pairs of offsets, from `Key::first` on: see `Mesh::deform_size`.
    order,        ///< Every slot, back to front; none for the setup order.
};

struct Key {
    std::int64_t frame = 0;
    std::vector<double> values{};
    std::uint32_t first = 0;
    Interpolation to_next = Interpolation::hold;  ///< From the last key, it leads to the first.
    std::vector<Vec2> points{};
};

struct Track {
    TrackKind kind = TrackKind::translation;
    std::uint32_t target = 0;     ///< A bone, a slot or a constraint.
    std::uint32_t mesh = absent;  ///< For a deform.
    std::vector<Key> keys{};      ///< At least one.
};

struct FileClip {
    std::string name{};
    Place place{};
    std::int64_t frames = 0;
    double seconds_per_frame = 0;
    int play_times = 1;  ///< 0 loops.
    double fade_seconds = 0;
    std::vector<Track> tracks{};
    std::vector<Action> actions{};  ///< In the order in which they fire.
};

struct Armature {
    std::string name{};
    Place place{};
    std::optional<Rect> bounds{};
    std::vector<FileBone> bones{};
    std::vector<FileSlot> slots{};
    std::vector<FileIk> iks{};
    std::vector<Mesh> meshes{};
    std::vector<Display> displays{};
    std::vector<Skin> skins{};
    std::vector<FileClip> clips{};
    Names bone_names{}, slot_names{}, ik_names{}, clip_names{};

    std::vector<std::uint32_t> bone_order{};  ///< Parents first.
    std::vector<std::uint32_t> ik_order{};    ///< As they must run.
    std::uint32_t default_skin = 0;
    std::uint32_t default_clip = absent;
    /// By slot and mesh, the displays that take its deform.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> deformed{};
};

}  // namespace kineo::detail::dragonbones
