#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "kineo/world/world.hpp"

namespace kineo::detail {

/// Who is whose child. Only sprites that have a parent or children are in it.
class Hierarchy {
public:
    struct Node {
        SpriteId parent{};
        std::optional<std::string> point{};
        bool shares_clock = false;
        std::size_t place = 0;  ///< Among the parent's children.
        std::vector<SpriteId> children{};
    };

    /// Null for a sprite that stands alone.
    [[nodiscard]] const Node* find(SpriteId sprite) const {
        const auto found = nodes_.empty() ? nodes_.end() : nodes_.find(sprite.index);
        return found == nodes_.end() ? nullptr : &found->second;
    }

    [[nodiscard]] SpriteId parent(SpriteId sprite) const {
        const Node* node = find(sprite);
        return node != nullptr ? node->parent : SpriteId{};
    }

    /// False, changing nothing, if the child would be its own ancestor.
    bool attach(SpriteId child, SpriteId parent, const AttachOptions& options);
    void detach(SpriteId child);

    /// The sprite and all below it, each after its parent.
    [[nodiscard]] std::vector<SpriteId> family(SpriteId sprite) const {
        return walk(sprite, [](SpriteId) { return true; });
    }

    /// Calls `visit` with the sprite, and with the children of each for which it returns true. Returns those visited.
    template <class Visit>
    std::vector<SpriteId> walk(SpriteId sprite, Visit visit) const {
        std::vector<SpriteId> members{sprite};
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Node* node = visit(members[i]) ? find(members[i]) : nullptr;
            if (node != nullptr) members.insert(members.end(), node->children.begin(), node->children.end());
        }
        return members;
    }

private:
    [[nodiscard]] bool is_in_family(SpriteId sprite, SpriteId head) const;
    /// The member of `head`'s family that follows `member`, depth first; an invalid id after the last.
    [[nodiscard]] SpriteId next_in_family(SpriteId member, SpriteId head) const;
    void drop_if_alone(SpriteId sprite);

    std::unordered_map<std::uint32_t, Node> nodes_;
};

}  // namespace kineo::detail
