#include <gmock/gmock.h>

#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <random>

#include "../bench/hits/contact_scene.hpp"
#include "support/allocations.hpp"
#include "support/assets.hpp"
#include "world/hits/box_tree.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// A picture of 20 by 10 about the origin, with these shapes. Only its first frame has the point "hand".
Asset with_shapes(const std::vector<Shape>& shapes, const std::shared_ptr<const Motion>& motion = {}) {
    AssetBuilder builder;
    const RegionId region = builder.add_region(builder.add_texture({"sheet.png", {32, 32}}), {0, 0, 20, 10});
    FrameDraft frame{from_seconds(1.0), {{region, Affine::translation({-10, -5})}}};
    frame.shapes = shapes;
    frame.motion = motion;
    builder.clips.emplace_back().frames = {frame, frame};
    builder.clips[0].frames[0].points.push_back({"hand", Affine::translation({4, 0})});
    return built(builder);
}

const Shape body_box{.name = "Body", .half_size = {10, 5}};
const Shape hit_circle{.name = "HitBox", .kind = ShapeKind::circle, .half_size = {3, 3}};
const Shape notched_body{
    .name = "Body", .kind = ShapeKind::polygon, .vertices = {{-20, -20}, {0, 10}, {20, -20}, {20, 20}, {-20, 20}}};

/// `notched_body` and the picture, sliding 40 to the right in each frame.
Asset sliding() {
    Motion motion{.end = from_seconds(1.0)};
    KeyframeCurve<Vec2>& offset = motion.shapes.emplace_back().offset;
    offset.times = {Flicks{}, motion.end};
    offset.values = {{}, {40, 0}};
    offset.eases.resize(2);
    motion.offset = offset;
    return with_shapes({notched_body}, std::make_shared<const Motion>(motion));
}

class Hits : public testing::Test {
protected:
    std::vector<Contact> contacts(const char* hitter = "HitBox") const {
        const std::span<const Contact> pairs = world.contacts(hitter, "Body");
        return {pairs.begin(), pairs.end()};
    }
    const std::vector<SpriteId>& touching(Vec2 point, const HitQuery& query = {}) {
        world.touching(PlacedShape::circle(point, 0), found, query);
        return found;
    }

    Asset body = with_shapes({body_box});
    Asset bullet = with_shapes({hit_circle});
    World world;
    std::vector<SpriteId> found;
};

TEST_F(Hits, AHiddenSpriteIsHitAndAnUnhittableOneIsNot) {
    const SpriteId target = world.add(body, {.visible = false});
    const SpriteId shot = world.add(bullet);
    EXPECT_THAT(contacts(), ElementsAre(Contact{shot, target}));
    EXPECT_THAT(touching({8, 0}), ElementsAre(target));
    EXPECT_THAT(world.overlapping(PlacedShape::circle({8, 0}, 0)), IsEmpty());

    world.set_hittable(shot, false);
    EXPECT_THAT(contacts(), ElementsAre(Contact{shot, target}));
    world.set_visible(target, true);
    world.set_hittable(target, false);
    EXPECT_FALSE(world.hittable(target));
    EXPECT_THAT(contacts(), IsEmpty());
    EXPECT_THAT(touching({8, 0}), IsEmpty());
    EXPECT_THAT(world.overlapping(PlacedShape::circle({8, 0}, 0)), ElementsAre(target));
}

TEST_F(Hits, AChildWhosePointIsMissingIsNowhere) {
    const SpriteId holder = world.add(body, {.visible = false});
    const SpriteId sword = world.add(bullet);
    const SpriteId tip = world.add(bullet);
    world.attach(sword, holder, {.point = "hand"});
    world.attach(tip, sword);
    EXPECT_THAT(touching({6, 0}, {"HitBox"}), ElementsAre(sword, tip));
    world.advance(1.5);
    EXPECT_THAT(contacts(), IsEmpty());
}

TEST_F(Hits, EqualNamesListAPairOnceWhicheverMayHit) {
    const SpriteId first = world.add(body);
    const SpriteId second = world.add(body);
    EXPECT_THAT(contacts("Body"), ElementsAre(Contact{first, second}));
    world.set_teams(first, {.targets = 2});
    EXPECT_THAT(contacts("Body"), ElementsAre(Contact{second, first}));
}

TEST_F(Hits, TeamsSurviveCompactionAndRollBack) {
    const SpriteId gone = world.add(body);
    const SpriteId kept = world.add(body, {.teams = {4, 2}});
    world.remove(gone);
    EXPECT_EQ(world.teams(kept), (Teams{4, 2}));
    EXPECT_FALSE(world.set_teams(gone, {}));
    EXPECT_THAT(touching({}, {.teams = 3}), IsEmpty());

    // The two worlds have then had equally many changes, but not the same ones.
    World other = world;
    other.set_position(kept, {100, 0});
    world.set_position(kept, {200, 0});
    world.set_teams(kept, {});
    EXPECT_THAT(touching({200, 0}), ElementsAre(kept));
    world = other;
    EXPECT_THAT(touching({100, 0}, {.teams = 4}), ElementsAre(kept));
}

TEST_F(Hits, EveryWayToChangeTheFrameIsSeen) {
    AssetBuilder builder = AssetBuilder::from(body);
    builder.clips.push_back({.name = "bare", .frames = {timed(1.0)}});
    const Asset both = built(builder);
    const SpriteId sprite = world.add(both);
    EXPECT_THAT(touching({}), ElementsAre(sprite));
    world.play(sprite, "bare");
    EXPECT_THAT(touching({}), IsEmpty());
    world.play_clips(std::array{sprite}, std::array{ClipId{0}});
    EXPECT_THAT(touching({}), ElementsAre(sprite));
    world.rebind(both, with_shapes({}));
    EXPECT_THAT(touching({}), IsEmpty());
}

TEST_F(Hits, PickingNeedsNoShapesAndFollowsTheDrawOrder) {
    const Asset bare = with_shapes({});
    const SpriteId low = world.add(bare, {.position = {0, 2}});
    const SpriteId high = world.add(bare, {.position = {0, -2}});
    world.add(bare, {.visible = false});
    world.pick({}, found);
    EXPECT_THAT(found, ElementsAre(high, low));
    world.set_y_sort(true);
    world.pick({}, found);
    EXPECT_THAT(found, ElementsAre(low, high));
    EXPECT_EQ(world.pick({}, {.y_axis = YAxis::up}), high);
    world.set_order(high, 1);
    EXPECT_EQ(world.pick({}), high);
    EXPECT_FALSE(world.pick({}, {.name = "Body"}));

    const SpriteId turned = world.add(bare, {.position = {100, 0}, .rotation = 0.785F});
    EXPECT_EQ(world.pick({106, 6}), turned);
    EXPECT_FALSE(world.pick({106, -6})) << "inside its bounds, but off its picture";
    EXPECT_EQ(world.pick(View::showing({90, -10, 20, 20}, {200, 200}).to_world({160, 160})), turned);
    EXPECT_FALSE(world.pick(View{Affine::scaling({})}.to_world({})));
}

TEST_F(Hits, AMisspeltNameIsListed) {
    const SpriteId shot = world.add(bullet);
    world.add(body);
    EXPECT_THAT(contacts("Hitbox"), IsEmpty());
    EXPECT_EQ(contacts().size(), 1);
    world.remove(shot);
    EXPECT_THAT(contacts(), IsEmpty());
    EXPECT_EQ(to_string(world.check()), "warning: no sprite has a shape named \"Hitbox\"\n");
    for (int i = 0; i < 40; ++i) touching({}, {std::to_string(i)});
    EXPECT_EQ(world.check().size(), 32);
    EXPECT_THAT(touching({}, {"Body"}), testing::SizeIs(1));
}

TEST_F(Hits, SpritesThatAreNotFiniteTouchNothing) {
    const float infinity = std::numeric_limits<float>::infinity();
    for (const float x : {infinity, -infinity, std::nanf(""), 3e38F, -3e38F}) {
        for (int i = 0; i < 20; ++i) world.add(body, {.position = {x, 0}});
    }
    const SpriteId target = world.add(body);
    const SpriteId first = world.add(bullet);
    world.add(bullet, {.position = {infinity, 0}});
    const SpriteId second = world.add(bullet);
    EXPECT_THAT(contacts(), ElementsAre(Contact{first, target}, Contact{second, target}));
    EXPECT_EQ(world.overlapping(PlacedShape::circle({}, infinity), "Body").size(), 41);
}

TEST_F(Hits, SteadyTestsAllocateNothing) {
    const SpriteId slider = world.add(sliding());
    const SpriteId shot = world.add(bullet, {.position = {20, 15}, .scale = {20, 1}});
    for (int i = 0; i < 100; ++i) world.add(body, {.position = {static_cast<float>(i), 0}, .order = 1});
    const auto tick = [&] {
        world.advance(0.1);
        EXPECT_EQ(world.contacts("HitBox", "Body").size(), 1);
        world.touching(Rect{0, 0, 200, 1}, found);
        world.pick({5, 0}, found);
        EXPECT_TRUE(world.placed(shot).overlaps(world.placed(slider), "HitBox", "Body"));
    };
    tick();
    const std::size_t before = allocations();
    for (int i = 0; i < 20; ++i) tick();
    EXPECT_EQ(allocations(), before);
}

class RandomHits : public Hits {
protected:
    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random); }
    bool one_in(unsigned n) { return random() % n == 0; }

    void add_one() {
        const float size = one_in(20) ? 8 : between(0.3F, 2);
        const SpriteId sprite =
            world.add(assets[random() % assets.size()], {.position = {between(0, 300), between(0, 300)},
                                                         .rotation = one_in(2) ? between(0, 6) : 0,
                                                         .scale = {size, one_in(2) ? size : 1},
                                                         .flip_x = one_in(2),
                                                         .visible = !one_in(4),
                                                         .teams = {one_in(2) ? 1U : 2U, one_in(2) ? 1U : 3U}});
        if (one_in(5)) world.set_layout(sprite, {anchors::top_left, Vec2{30, 30}});
        if (one_in(5)) world.set_properties(sprite, {.position = {9, -4}, .rotation = 1});
        if (one_in(8)) world.set_hittable(sprite, false);
        if (!sprites.empty() && one_in(4)) {
            world.set_position(sprite, {5, 5});
            world.attach(sprite, sprites[random() % sprites.size()], {.share_clock = one_in(2)});
        }
        sprites.push_back(sprite);
    }

    std::vector<Contact> brute_force(YAxis y_axis) const {
        std::vector<PlacedPose> poses;
        poses.reserve(sprites.size());
        for (const SpriteId sprite : sprites) poses.push_back(world.placed(sprite, y_axis));
        std::vector<Contact> pairs;
        for (std::size_t a = 0; a < sprites.size(); ++a) {
            for (std::size_t b = 0; b < sprites.size(); ++b) {
                const std::uint32_t shared =
                    world.teams(sprites[a]).value_or(Teams{}).targets & world.teams(sprites[b]).value_or(Teams{}).own;
                if (a != b && shared != 0 && world.hittable(sprites[b]) &&
                    poses[a].overlaps(poses[b], "HitBox", "Body"))
                    pairs.push_back({sprites[a], sprites[b]});
            }
        }
        return pairs;
    }

    std::mt19937 random{3};
    std::array<Asset, 5> assets{body, bullet, sliding(), with_shapes({hit_circle, notched_body, body_box}), Asset{}};
    std::vector<SpriteId> sprites;
};

TEST_F(RandomHits, AgreeWithTestingEveryPair) {
    for (int round = 0; round < 6; ++round) {
        while (sprites.size() < 120) add_one();
        for (int i = 0; i < 9; ++i) world.remove(sprites[random() % sprites.size()]);
        std::erase_if(sprites, [&](SpriteId sprite) { return !world.contains(sprite); });
        world.advance(0.37);
        const YAxis y_axis = round % 2 == 0 ? YAxis::down : YAxis::up;
        const std::vector<Contact> expected = brute_force(y_axis);
        EXPECT_GT(expected.size(), 20);
        EXPECT_THAT(world.contacts("HitBox", "Body", y_axis), testing::ElementsAreArray(expected));

        for (int i = 0; i < 10; ++i) {
            const Rect area{between(0, 300), between(0, 300), between(0, 50), between(0, 50)};
            std::vector<SpriteId> inside = sprites;
            std::erase_if(inside, [&](SpriteId sprite) {
                return !world.hittable(sprite) || !world.placed(sprite, y_axis).overlaps(PlacedShape::rectangle(area));
            });
            world.touching(area, found, {.y_axis = y_axis});
            EXPECT_EQ(found, inside);
        }
    }
}

TEST_F(RandomHits, PickingAgreesWithWhatIsDrawn) {
    while (sprites.size() < 150) add_one();
    world.advance(0.4);
    DrawList list;
    world.draw(list);
    std::size_t picked = 0;
    for (int i = 0; i < 200; ++i) {
        const Vec2 point{between(0, 300), between(0, 300)};
        std::size_t covering = 0;
        for (std::span<const Vertex> rest = list.vertices(); !rest.empty(); rest = rest.subspan(4)) {
            const PlacedShape quad{
                .vertices = {rest[0].position, rest[1].position, rest[2].position, rest[3].position}};
            covering += quad.contains(point) ? 1 : 0;
        }
        world.pick(point, found);
        EXPECT_EQ(found.size(), covering);
        picked += found.size();
    }
    EXPECT_GT(picked, 30);
}

/// The boxes compared for each search of a point among `count`, beyond what the boxes that are found account for.
template <class MakeBox>
double work_per_search(std::size_t count, const MakeBox& make_box) {
    std::mt19937 random{5};
    const auto anywhere = [&] { return std::uniform_real_distribution{0.0F, 1e4F}(random); };
    std::vector<detail::Box> boxes;
    boxes.reserve(count);
    for (std::size_t i = 0; i < count; ++i) boxes.push_back(make_box(i, Vec2{anywhere(), anywhere()}));
    detail::BoxTree tree;
    tree.build(boxes);
    double work = 0;
    for (std::size_t i = 0; i < 40; ++i) {
        const detail::Box& near = boxes[random() % count];
        const detail::Box point{near[2], near[3], near[2], near[3]};
        std::ptrdiff_t touched = 0;
        work += static_cast<double>(tree.find(point, [&](std::size_t) { ++touched; }));
        work -= 2 * static_cast<double>(touched);
        EXPECT_EQ(touched, std::ranges::count_if(boxes, [&](auto& box) { return detail::boxes_touch(box, point); }));
    }
    return work / 40;
}

TEST(BoxTree, ComparesFewBoxesHoweverTheyLie) {
    using detail::Box;
    const auto square = [](Vec2 at, float side) { return Box{at.x, at.y, at.x + side, at.y + side}; };
    const std::map<std::string, std::function<Box(std::size_t, Vec2)>> scenes{
        {"even", [&](std::size_t, Vec2 at) { return square(at, 10); }},
        {"a line", [&](std::size_t, Vec2 at) { return square({at.x * 100, at.y / 1e4F}, 10); }},
        {"one place", [&](std::size_t, Vec2) { return square({}, 10); }},
        {"clusters", [&](std::size_t i, Vec2 at) { return square(at * (i % 2 == 0 ? 1e-4F : 1e4F), 1e-3F); }},
        {"far away",
         [&](std::size_t i, Vec2 at) { return square(i < 30 ? at * std::pow(10.0F, static_cast<float>(i)) : at, 10); }},
        {"some huge", [&](std::size_t i, Vec2 at) { return square(at, i % 50 == 0 ? 5e3F : 1); }},
        {"beams both ways", [&](std::size_t i, Vec2 at) {
             if (i % 10 > 1) return square(at, 1);
             return i % 2 == 0 ? Box{0, at.y, 1e4F, at.y + 1} : Box{at.x, 0, at.x + 1, 1e4F};
         }}};
    for (const auto& [name, make_box] : scenes) EXPECT_LT(work_per_search(20'000, make_box), 400) << name;
}

TEST(Benchmarks, ContactsAreThePlainLoopsPairs) {
    bench::KineoContacts ours{3000};
    bench::PlainContacts plain{3000};
    bench::ColumnContacts columns{3000};
    for (int tick = 0; tick < 4; ++tick) {
        std::vector<bench::PlainContacts::Pair> pairs;
        for (const auto [hitter, target] : ours.tick()) pairs.emplace_back(ours.number(hitter), ours.number(target));
        EXPECT_GT(pairs.size(), 50);
        EXPECT_EQ(pairs, plain.tick());
        EXPECT_EQ(pairs, columns.tick());
    }
}

}  // namespace
}  // namespace kineo::test
