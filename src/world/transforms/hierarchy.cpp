#include "world/transforms/hierarchy.hpp"

#include <utility>

namespace kineo::detail {

bool Hierarchy::attach(SpriteId child, SpriteId parent, const AttachOptions& options) {
    if (is_in_family(parent, child)) return false;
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

// The way up to `head` has no more sprites than its family does, so the cost is that of the shorter walk.
bool Hierarchy::is_in_family(SpriteId sprite, SpriteId head) const {
    for (SpriteId member = head; sprite && member; sprite = parent(sprite), member = next_in_family(member, head)) {
        if (sprite == head) return true;
    }
    return false;
}

SpriteId Hierarchy::next_in_family(SpriteId member, SpriteId head) const {
    if (const Node* node = find(member); node != nullptr && !node->children.empty()) return node->children.front();
    for (; member != head; member = parent(member)) {
        const Node& node = nodes_.at(member.index);
        const std::vector<SpriteId>& siblings = nodes_.at(node.parent.index).children;
        if (node.place + 1 < siblings.size()) return siblings[node.place + 1];
    }
    return {};
}

void Hierarchy::drop_if_alone(SpriteId sprite) {
    const Node& node = nodes_[sprite.index];
    if (!node.parent && node.children.empty()) nodes_.erase(sprite.index);
}

}  // namespace kineo::detail
