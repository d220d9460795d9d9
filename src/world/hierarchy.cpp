#include "world/hierarchy.hpp"

#include <utility>

namespace kineo::detail {

bool Hierarchy::attach(SpriteId child, SpriteId parent, const AttachOptions& options) {
    if (child == parent) return false;
    if (const Node* node = find(child); node != nullptr && !node->children.empty()) {
        for (SpriteId above = parent; above; above = this->parent(above)) {
            if (above == child) return false;
        }
    }
    detach(child);
    std::vector<SpriteId>& siblings = nodes_[parent.index].children;
    Node& node = nodes_[child.index];
    node.parent = parent;
    node.point = options.point;
    node.shares_clock = options.share_clock;
    node.place = siblings.size();
    siblings.push_back(child);
    return true;
}

void Hierarchy::detach(SpriteId child) {
    if (!parent(child)) return;
    Node& node = nodes_[child.index];
    const SpriteId old_parent = std::exchange(node.parent, {});
    node.shares_clock = false;
    std::vector<SpriteId>& siblings = nodes_[old_parent.index].children;
    nodes_[siblings.back().index].place = node.place;
    siblings[node.place] = siblings.back();
    siblings.pop_back();
    drop_if_alone(child);
    drop_if_alone(old_parent);
}

std::vector<SpriteId> Hierarchy::family(SpriteId sprite) const {
    std::vector<SpriteId> members{sprite};
    for (std::size_t i = 0; i < members.size(); ++i) {
        if (const Node* node = find(members[i]))
            members.insert(members.end(), node->children.begin(), node->children.end());
    }
    return members;
}

void Hierarchy::drop_if_alone(SpriteId sprite) {
    const Node& node = nodes_[sprite.index];
    if (!node.parent && node.children.empty()) nodes_.erase(sprite.index);
}

}  // namespace kineo::detail
