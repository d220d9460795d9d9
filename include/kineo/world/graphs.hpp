#pragma once

#include "kineo/graph/animator.hpp"
#include "kineo/world/world.hpp"

namespace kineo {

/// `Animator::update`, for a sprite of a world whose animator the game keeps. True if it entered a state. A stale id
/// changes nothing. With many sprites, `World::set_animator` is far quicker.
bool update_animator(Animator& animator, World& world, SpriteId sprite);

}  // namespace kineo
