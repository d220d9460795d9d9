#pragma once

#include <cstddef>
#include <span>

#include "draw/instance.hpp"
#include "kineo/draw/draw_list.hpp"

namespace kineo::detail {

/// Writes each instance's quads from its `first_quad` on. `vertices` are the whole list's. Every vertex of every
/// sprite comes from here, and is the same on every vector target.
void emit(const View& view, std::span<const Instance> instances, Vertex* vertices);

/// Removes the instances that lie outside this area of the target, and returns how many are left. It keeps those that
/// are left to `write_sprite`, whose reach is not known yet.
[[nodiscard]] std::size_t cull(const View& view, const Rect& area, std::span<Instance> instances);

}  // namespace kineo::detail
