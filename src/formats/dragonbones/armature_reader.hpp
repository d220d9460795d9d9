#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "formats/dragonbones/binary_body.hpp"
#include "formats/dragonbones/file.hpp"

namespace kineo::detail::dragonbones {

/// What the armatures of a file share.
struct FileContext {
    ReadContext& context;
    Atlas atlas;
    BinaryBody* body = nullptr;  ///< Null for JSON.
    Names armature_names{};
    double frame_rate = 0;
};

/// An armature while it is read. Its parts are read in the order of the functions below.
struct ArmatureReader {
    FileContext& file;
    Armature armature{};
    std::map<std::tuple<std::string, std::string, std::uint32_t>, std::uint32_t> meshes{};  ///< By skin, name, slot.
    std::map<std::size_t, std::uint32_t> meshes_by_position{};                              ///< In a binary body.

    /// Prefers the one in this slot.
    [[nodiscard]] std::uint32_t find_mesh(const std::string& skin, const std::string& name, std::uint32_t slot) const;
    [[nodiscard]] bool take_bytes(std::size_t bytes) const { return dragonbones::take_bytes(file.context, bytes); }
};

/// Bones, slots and constraints. False if it found an error.
[[nodiscard]] bool read_setup(ArmatureReader& reader, JsonValue armature);
void read_skins(ArmatureReader& reader, JsonValue armature);
void read_clips(ArmatureReader& reader, JsonValue armature);

// The parts that differ between the two forms.
[[nodiscard]] Mesh read_json_mesh(const ArmatureReader& reader, JsonValue display);
[[nodiscard]] Mesh read_binary_mesh(const ArmatureReader& reader, JsonValue display);
void read_json_tracks(const ArmatureReader& reader, JsonValue animation, FileClip& clip);
/// `actions` are the armature's, which its action keys count.
void read_binary_tracks(const ArmatureReader& reader, JsonValue animation, const std::vector<Action>& actions,
                        FileClip& clip);

/// The actions in a name or a list of objects. What they do not state is as in `defaults`.
[[nodiscard]] std::vector<Action> read_actions(const Armature& armature, JsonValue value, const Action& defaults = {});
/// The clip that the last play among them starts.
[[nodiscard]] std::optional<std::string> last_play(const Armature& armature, JsonValue actions);

/// The item's index. If there is none, it warns at `user` that `dropped` is left out.
[[nodiscard]] std::uint32_t find_or_warn(const Names& names, std::string_view kind, std::string_view name,
                                         JsonValue user, std::string_view dropped);
/// Warns of each of these lists that the object has and that is not empty.
void warn_of_lists(JsonValue object, Keys keys);

}  // namespace kineo::detail::dragonbones
