#include "kineo/world/graphs.hpp"

namespace kineo {

bool update_animator(Animator& animator, World& world, SpriteId sprite) {
    std::optional<Player> player = world.player(sprite);
    if (!player) return false;
    const PlayerState before = player->state();
    const bool entered = animator.update(*player);
    if (player->state() != before) {
        [[maybe_unused]] const Result<void> restored = world.restore(sprite, player->state());
        assert(restored);
    }
    return entered;
}

}  // namespace kineo
