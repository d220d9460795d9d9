#include <gmock/gmock.h>

#include <random>

#include "kineo/world/world.hpp"
#include "support/allocations.hpp"
#include "support/assets.hpp"
#include "support/tweens.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;

/// Clips of 4x4 frames of 0.1 s. "wave" has a hand, at (10, -5) and then (20, -5), and none in its last frame.
Asset puppet(const std::string& sheet = "puppet.png") {
    AssetBuilder builder;
    FrameDraft frame = timed(100ms, "e");
    frame.parts.push_back({builder.add_region(builder.add_texture({sheet, {4, 4}}), {0, 0, 4, 4})});
    frame.shapes.push_back({"body", ShapeKind::rectangle, {2, 2}, {2, 2}});
    builder.clips = {{"wave", true, 1, {}, {frame, frame, frame}}, {"bow", false, 1, "wave", {frame, frame}}};
    builder.clips[0].frames[0].points = {{"hand", Affine::translation({10, -5})}};
    builder.clips[0].frames[1].points = {{"hand", Affine::translation({20, -5})}};
    return built(builder);
}

std::vector<Vertex> first_vertices(World& world, YAxis y_axis = YAxis::down) {
    DrawList list{{.y_axis = y_axis}};
    world.draw(list);
    std::vector<Vertex> firsts;
    firsts.reserve(list.quad_count());
    for (std::size_t quad = 0; quad < list.quad_count(); ++quad) firsts.push_back(list.vertices()[4 * quad]);
    return firsts;
}

TEST(Hierarchy, ChildrenFollowTransformAlphaAndVisibility) {
    World world;
    const SpriteId grandchild = world.add(puppet(), {.position = {1, 1}});
    const SpriteId parent =
        world.add(puppet(), {.position = {100, 50}, .scale = {2, 2}, .flip_x = true, .tint = {255, 0, 0, 102}});
    const SpriteId child = world.add(puppet(), {.position = {5, 0}});
    ASSERT_TRUE(world.attach(child, parent) && world.attach(grandchild, child));
    world.set_properties(child, {.position = {0, 3}, .alpha = 0.5F});
    EXPECT_THAT(first_vertices(world),
                ElementsAre(Vertex{{88, 58}, {255, 255, 255, 51}}, Vertex{{100, 50}, {255, 0, 0, 102}},
                            Vertex{{90, 56}, {255, 255, 255, 51}}));
    EXPECT_EQ(world.placed(grandchild).bounds(), (Rect{80, 58, 8, 8}));
    EXPECT_THAT(world.overlapping(PlacedShape::circle({85, 60}, 0), "body"), ElementsAre(grandchild, child));

    world.set_visible(parent, false);
    EXPECT_TRUE(first_vertices(world).empty());
    EXPECT_TRUE(world.overlapping(PlacedShape::circle({85, 60}, 0)).empty());
    world.detach(grandchild);
    EXPECT_THAT(first_vertices(world), ElementsAre(Vertex{{88, 58}, white}));
}

TEST(Hierarchy, AChildRigFadesAsItWouldAlone) {
    AssetBuilder builder = AssetBuilder::from(puppet());
    builder.clips[0].frames[0].parts.resize(2);
    const Asset rig = built(builder);
    const auto expect_drawn_as = [&](const Properties& above, Color tint_above, float own, const Placement& alone) {
        World world;
        const SpriteId root = world.add({}, {.tint = tint_above});
        const SpriteId middle = world.add({});
        const SpriteId child = world.add(rig);
        world.attach(middle, root);
        world.attach(child, middle);
        world.set_properties(root, above);
        world.set_properties(child, {.alpha = own});
        DrawList actual;
        world.draw(actual);
        DrawList expected;
        expected.add(world.pose(child), alone);
        EXPECT_TRUE(std::ranges::equal(actual.vertices(), expected.vertices()));
        const auto layers = [](const DrawList& list) {
            std::vector<Paint> paints;
            for (const Command& command : list.commands()) {
                if (const auto* layer = std::get_if<BeginLayer>(&command)) paints.push_back(layer->paint);
            }
            return paints;
        };
        EXPECT_EQ(layers(actual), layers(expected));
        EXPECT_EQ(layers(actual).size(), above.alpha < 1 ? 1 : 0);
    };
    expect_drawn_as({.alpha = 0.5F}, white, 1, {.properties = {.alpha = 0.5F}});
    expect_drawn_as({.alpha = 0.5F}, white, 0.5F, {.properties = {.alpha = 0.25F}});
    expect_drawn_as({.alpha = 0.5F}, white, 3, {.properties = {.alpha = 0.5F}});
    expect_drawn_as({}, {255, 255, 255, 102}, 1, {.tint = {255, 255, 255, 102}});
}

/// Two worlds that are put through the same changes. Only one is asked about in between.
class FamilyTwins {
public:
    explicit FamilyTwins(unsigned seed) : random_{seed} {}

    void change_something() {
        while (ids_.size() < sharing_.size()) {
            ids_.emplace_back();
            both([&](World& w) { ids_.back() = w.add(assets_[0], {.position = {3, 1}}); });
        }
        const SpriteId id = any_sprite();
        const auto number = static_cast<float>(1 + below(9));
        const Asset& asset = assets_.at(below(2));
        switch (below(16)) {
            case 0: return both([&](World& w) { w.set_position(id, {number, 2}); });
            case 1: return both([&](World& w) { w.set_visible(id, number > 2); });
            case 2: return both([&](World& w) { w.set_layout(id, {.size = Vec2{number, 4}}); });
            case 3: return both([&](World& w) { w.start_tween(id, move_to(Property::y, number, number - 1)); });
            case 4: return both([&](World& w) { w.seek(id, number / 20); });
            case 5: return both([&](World& w) { w.play(id, number > 4 ? "wave" : "bow"); });
            case 6: return both([&](World& w) { w.rebind(id, asset); });
            case 7: return both([&](World& w) { w.advance(number / 50); });
            case 8: return both([&](World& w) { w.detach(id); });
            case 9: return both([&](World& w) { number > 5 ? w.pause(id) : w.resume(id); });
            case 10:
                both([&](World& w) { w.remove(id); });
                std::erase_if(ids_, [&](SpriteId other) { return !asked_.contains(other); });
                return;
            default: return attach(id, any_sprite());
        }
    }

    void compare_places() {
        const World fresh = unasked_;
        if (below(10) == 0) y_axis_ = static_cast<YAxis>(below(2));
        for (const SpriteId id : ids_) {
            if (below(2) == 0) continue;
            EXPECT_EQ(asked_.placed(id, y_axis_).matrix(), fresh.placed(id, y_axis_).matrix());
            EXPECT_EQ(asked_.frame(id), fresh.frame(id));
        }
        const PlacedShape everywhere = PlacedShape::circle({}, 1e9F);
        if (below(4) == 0) {
            EXPECT_EQ(asked_.overlapping(everywhere, {}, y_axis_), fresh.overlapping(everywhere, {}, y_axis_));
        }
    }

    void check_pauses() const {
        World later = asked_;
        later.advance(1ms);
        for (const SpriteId id : ids_) {
            bool held = sharing_[id.index] && asked_.parent(id);
            for (SpriteId above = id; above; above = asked_.parent(above))
                held = held || player(asked_, above).paused();
            EXPECT_EQ(player(later, id).time() == player(asked_, id).time(), held);
        }
    }

private:
    static Player player(const World& world, SpriteId id) { return world.player(id).value_or(Player{}); }

    static Asset long_armed() {
        AssetBuilder builder = AssetBuilder::from(puppet());
        builder.offset_clip("wave", {7, 7});
        return built(builder);
    }

    std::size_t below(std::size_t limit) { return random_() % limit; }
    SpriteId any_sprite() { return ids_[below(ids_.size())]; }

    void both(auto change) {
        change(asked_);
        change(unasked_);
    }

    void attach(SpriteId child, SpriteId parent) {
        bool cycle = false;
        for (SpriteId above = parent; above; above = asked_.parent(above)) cycle = cycle || above == child;
        AttachOptions options{.share_clock = below(2) == 0};
        if (below(3) == 0) options.point = "hand";
        both([&](World& w) { EXPECT_EQ(w.attach(child, parent, options), !cycle); });
        if (!cycle) sharing_[child.index] = options.share_clock;
    }

    std::mt19937 random_;
    std::array<Asset, 2> assets_{puppet(), long_armed()};
    World asked_;
    World unasked_;
    std::vector<SpriteId> ids_;
    std::array<bool, 12> sharing_{};
    YAxis y_axis_ = YAxis::down;
};

TEST(Hierarchy, PlacesPausesAndCyclesFollowEveryChange) {
    FamilyTwins twins{1};
    for (int round = 0; round < 5000 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        twins.change_something();
        twins.compare_places();
        twins.check_pauses();
    }
}

TEST(Hierarchy, RefusesCyclesAndRemovesFamilies) {
    World world;
    std::vector<SpriteId> ids(5);
    for (SpriteId& id : ids) id = world.add(puppet());
    for (const int child : {1, 2, 3}) world.attach(ids[child], ids[0]);
    world.attach(ids[4], ids[3]);
    EXPECT_FALSE(world.attach(ids[0], ids[4]) || world.attach(ids[1], ids[1]) || world.attach(ids[1], {}));

    world.remove(ids[1]);
    world.detach(ids[2]);
    EXPECT_EQ(world.parent(ids[4]), ids[3]);
    world.remove(ids[0]);
    EXPECT_EQ(world.size(), 1);
    EXPECT_TRUE(world.contains(ids[2]));
    EXPECT_FALSE(world.parent(world.add(puppet())));
    EXPECT_EQ(first_vertices(world).size(), 2);
}

TEST(Hierarchy, APauseHoldsAllBelowWithoutChangingTheirOwn) {
    World world;
    const SpriteId parent = world.add(puppet());
    const SpriteId child = world.add(puppet());
    const SpriteId grandchild = world.add(puppet());
    world.attach(child, parent, {.share_clock = true});
    world.attach(grandchild, child);
    world.advance(150ms);
    world.pause(parent);
    EXPECT_TRUE(world.advance(10s).empty());
    EXPECT_EQ(world.player(grandchild)->time(), 150ms);
    world.resume(parent);
    EXPECT_EQ(world.advance(50ms).size(), 2);
    EXPECT_EQ(world.frame(grandchild), 2);

    world.pause(grandchild);
    world.pause(parent);
    world.resume(parent);
    world.advance(1s);
    EXPECT_EQ(world.frame(grandchild), 2);
}

TEST(Hierarchy, AChildRidesOnAPoint) {
    World world;
    const SpriteId parent = world.add(puppet(), {.position = {100, 50}});
    const SpriteId sword = world.add(puppet(), {.position = {0, 1}});
    world.attach(sword, parent, {.point = "hand"});
    EXPECT_EQ(first_vertices(world)[1].position, (Vec2{110, 46}));
    EXPECT_EQ(first_vertices(world, YAxis::up)[1].position, (Vec2{110, 56}));
    EXPECT_EQ(world.placed(sword, YAxis::up).bounds(), (Rect{110, 52, 4, 4}));
    world.advance(100ms);
    world.set_flips(parent, true, false);
    EXPECT_EQ(first_vertices(world)[1].position, (Vec2{80, 46}));
    world.advance(100ms);
    EXPECT_EQ(first_vertices(world).size(), 1);
}

TEST(Hierarchy, EquipmentSharesTheParentsClock) {
    World world;
    const Asset armour = puppet("armour.png");
    const SpriteId body = world.add(puppet(), {.speed = 2});
    const SpriteId layer = world.add(armour);
    world.attach(layer, body, {.share_clock = true});
    world.play(body, "bow");
    for (const SpriteEvent& event : world.advance(60ms)) EXPECT_EQ(event.sprite, body);
    EXPECT_EQ(world.pose(layer).asset(), armour);
    EXPECT_EQ(world.pose(layer).clip(), armour.find("bow"));
    EXPECT_EQ(world.frame(layer), 1);

    world.play(body, "wave", {.direction = Direction::ping_pong});
    DrawList list;
    world.advance(1s);
    world.draw(list);
    const std::size_t before = allocations();
    for (int tick = 0; tick < 30; ++tick) {
        world.advance(25ms);
        list.clear();
        world.draw(list);
        if (world.frame(layer) != world.frame(body)) ADD_FAILURE() << "tick " << tick;
    }
    EXPECT_EQ(allocations(), before);
    world.rebind(body, asset_of({{"crawl", true, 1, {}, {timed(1s)}}}));
    EXPECT_TRUE(first_vertices(world).empty());
}

TEST(World, DrawsLayoutsAndSkinsAsAListDoes) {
    const Asset asset = puppet();
    const Layout layout{anchors::center, Vec2{30, 20}, NineSlice{.border = 1}};
    const Skin skin{asset.textures()[0], {"gold.png"}};
    World world;
    const SpriteId sprite = world.add(asset, {.layout = layout});
    world.set_skin(sprite, skin);
    DrawList expected;
    expected.add(world.pose(sprite), {.layout = layout, .skin = skin});
    DrawList actual;
    world.draw(actual);
    EXPECT_EQ(actual.quad_count(), 9);
    EXPECT_TRUE(std::ranges::equal(actual.vertices(), expected.vertices()));
    EXPECT_EQ(actual.runs()[0].texture->path, "gold.png");
    world.set_layout(sprite, {});
    EXPECT_EQ(first_vertices(world).size(), 1);
}

TEST(Hierarchy, EquipmentTakesTheParentsLayout) {
    World world;
    const SpriteId body = world.add(puppet(), {.layout = {anchors::bottom_center, Vec2{8, 8}}});
    const SpriteId layer = world.add(puppet("armour.png"));
    world.attach(layer, body, {.share_clock = true});
    EXPECT_EQ(world.placed(layer).bounds(), (Rect{-4, -8, 8, 8}));
    EXPECT_EQ(world.placed(layer, YAxis::up).bounds(), (Rect{-4, 0, 8, 8}));
}

TEST(World, KeepsPlayOptionsForAnAssetThatComesLater) {
    World world;
    const SpriteId sprite = world.add({}, {.play = {.loop = false}});
    world.rebind(sprite, puppet());
    world.advance(1s);
    EXPECT_TRUE(world.player(sprite)->finished());
}

TEST(Hierarchy, EachDrawShowsEveryChangeSinceTheLast) {
    const Asset asset = still_of({"a.png", {8, 8}}, {0, 0, 8, 8});
    World world;
    const SpriteId parent = world.add(asset);
    world.attach(world.add(asset, {.position = {5, 0}}), parent);
    const auto last_x = [&] {
        DrawList list;
        world.draw(list);
        return list.vertices().last(4).front().position.x;
    };
    EXPECT_EQ(last_x(), 5);
    const World snapshot = world;
    world.set_position(parent, {10, 0});
    EXPECT_EQ(last_x(), 15);

    World other = snapshot;
    other.set_position(parent, {20, 0});
    world = other;
    EXPECT_EQ(last_x(), 25);
    world.add(asset, {.position = {7, 0}});
    EXPECT_EQ(last_x(), 7);
}

}  // namespace
}  // namespace kineo::test
