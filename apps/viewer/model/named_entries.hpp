#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

#include "kineo/formats/sidecar.hpp"

// Changes to a sidecar's shapes and points that reach some frames and leave the others looking as they did.
namespace kineo::viewer {

/// The frames that an edit reaches.
enum class Scope : std::uint8_t { frame, clip, all };

/// A shape or a point as it is seen on one frame, and how far a change to it reaches.
struct Target {
    ClipId clip{};
    std::uint32_t frame = 0;
    Scope scope = Scope::all;
    std::string name{};
    std::size_t nth = 0;  ///< Among those of its name.
};

// `Entry` is `Sidecar::ShapeEntry` or `Sidecar::PointEntry`, and `art` is the asset without the sidecar.

/// Puts `entry` on every frame of the scope.
template <class Entry>
void add_entry(Sidecar& sidecar, const Asset& art, const Target& target, Entry entry);

/// Calls `change` for the target on each frame of the scope that has it. One of the art's own is copied first.
template <class Entry>
void change_entry(Sidecar& sidecar, const Asset& art, const Target& target, const std::function<void(Entry&)>& change);

/// An empty name removes it. A sidecar cannot take anything from the art, so the art's own stay.
template <class Entry>
void rename_entry(Sidecar& sidecar, const Asset& art, const Target& target, const std::string& name);

/// Whether the sidecar has an entry of the target's name for the target's frame.
template <class Entry>
[[nodiscard]] bool has_entry(const Sidecar& sidecar, const Asset& art, const Target& target);

}  // namespace kineo::viewer
