#pragma once

#include "kineo/play/animator.hpp"
#include "kineo/world/world.hpp"

namespace kineo {

/// `Animator::update`, for a sprite of a world. False, changing nothing, if its id is stale.
bool update_animator(Animator& animator, World& world, SpriteId sprite);

}  // namespace kineo
