#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numeric>
#include <random>

#include "kineo/world/world.hpp"
#include "support/assets.hpp"
#include "support/vector_targets.hpp"

namespace kineo::test {
namespace {

class YSorting : public testing::Test {
protected:
    /// A sprite is known by its tint.
    SpriteId add(int name, float y, float order = 0, SpriteId parent = {}) {
        const Color tint{static_cast<std::uint8_t>(name), static_cast<std::uint8_t>(name >> 8), 0};
        const SpriteId id = world_.add(asset_, {.position = {0, y}, .tint = tint, .order = order});
        if (parent) world_.attach(id, parent);
        return id;
    }

    std::vector<int> names(const DrawOptions& options = {}, YAxis y_axis = YAxis::down) {
        DrawList list{{.y_axis = y_axis}};
        world_.draw(list, options);
        std::vector<int> drawn;
        for (std::size_t i = 0; i < list.vertices().size(); i += 4) {
            drawn.push_back(list.vertices()[i].color.r + 256 * list.vertices()[i].color.g);
        }
        return drawn;
    }

    Asset asset_ = still_of({"a.png", {8, 8}}, {0, 0, 8, 8});
    World world_;
};

TEST_F(YSorting, GoesDownThePictureWithinEachOrder) {
    const SpriteId first = add(1, 30);
    add(2, -10);
    add(3, 30);
    add(4, 99, -1);
    world_.set_y_sort(true);
    EXPECT_THAT(names(), testing::ElementsAre(4, 2, 1, 3));
    EXPECT_THAT(names({}, YAxis::up), testing::ElementsAre(4, 1, 3, 2));
    EXPECT_THAT(names({.from = 0}), testing::ElementsAre(2, 1, 3));

    world_.set_properties(first, {.position = {0, -100}});
    EXPECT_THAT(names(), testing::ElementsAre(4, 2, 1, 3));
    world_.set_position(first, {0, -20});
    EXPECT_THAT(names(), testing::ElementsAre(4, 1, 2, 3));
    world_.set_position(first, {0, 40});
    world_.set_y_sort(0, false);
    EXPECT_THAT(names(), testing::ElementsAre(4, 1, 2, 3));
}

TEST_F(YSorting, ChildrenAreOrderedFromTheirParent) {
    world_.set_y_sort(true);
    const SpriteId hero = add(1, 20);
    const SpriteId sword = add(2, -500, 1, hero);
    add(3, 500, -1, hero);
    add(4, 0, -5, sword);
    add(5, 10);
    add(6, 30);
    EXPECT_THAT(names(), testing::ElementsAre(5, 3, 1, 4, 2, 6));
    world_.detach(sword);
    EXPECT_THAT(names(), testing::ElementsAre(5, 3, 1, 6, 4, 2));
}

TEST_F(YSorting, TheChildrenOfAnUnsortedParentAreSortedWhereTheyStand) {
    world_.set_y_sort(1, true);
    const SpriteId ship = add(1, 100);
    add(2, 5, 1, ship);
    add(3, -5, 1, ship);
    add(4, 101, 1);
    EXPECT_THAT(names(), testing::ElementsAre(1, 3, 4, 2));
    world_.set_properties(ship, {.position = {0, 50}});
    EXPECT_THAT(names(), testing::ElementsAre(1, 4, 3, 2));
}

TEST_F(YSorting, ASpriteAtNanUpsetsNoOtherOrder) {
    world_.set_y_sort(true);
    world_.set_y_sort(1, false);
    const SpriteId lost = add(1, std::numeric_limits<float>::quiet_NaN());
    add(2, 0, 0, lost);
    add(3, std::numeric_limits<float>::infinity());
    add(4, 5);
    add(5, 0, 1);
    add(6, 0, 2);
    EXPECT_THAT(names(), testing::ElementsAre(4, 3, 5, 6));
    EXPECT_THAT(names({.from = 1, .to = 2}), testing::ElementsAre(5));
    EXPECT_THAT(names({.from = 2}), testing::ElementsAre(6));
    world_.set_position(lost, {0, 6});
    EXPECT_THAT(names(), testing::ElementsAre(4, 1, 2, 3, 5, 6));
}

TEST_F(YSorting, OrdersACrowdThatIsFarFromTheRest) {
    world_.set_y_sort(true);
    std::vector<int> expected(300);
    std::iota(expected.begin(), expected.end(), 0);
    std::vector<int> shuffled = expected;
    std::ranges::shuffle(shuffled, std::mt19937{5});
    for (const int name : shuffled) add(name, static_cast<float>(name) + (name >= 290 ? 1e7F : 0));
    EXPECT_EQ(names(), expected);
}

TEST_F(YSorting, IsStableForAnySpreadOfKeysOnEveryTarget) {
    using Limits = std::numeric_limits<float>;
    const std::array extremes{Limits::infinity(), Limits::max(), Limits::denorm_min(), Limits::quiet_NaN(), 0.0F, 1.0F};
    std::mt19937 random{7};
    const auto below = [&](unsigned limit) { return static_cast<float>(random() % limit); };
    const auto sign = [&] { return 1 - 2 * below(2); };
    const std::vector<std::function<float()>> spreads{
        [&] { return below(1'000'000) / 1000; },
        [&] { return below(5); },
        [&] { return below(50) * Limits::denorm_min(); },
        [&] { return below(200) == 0 ? 1e30F : below(100); },
        [&] { return sign() * std::exp2(below(200) - 100); },
        [&] { return sign() * extremes[random() % extremes.size()]; },
    };
    on_every_vector_target([&] {
        for (const auto& any_y : spreads) {
            for (const int count : {1, 2, 3, 15, 16, 17, 35, 3000}) {
                world_ = World{};
                world_.set_y_sort(true);
                std::multimap<float, int> sorted;
                for (int name = 0; name < count; ++name) {
                    const float y = any_y();
                    add(name, y);
                    if (!std::isnan(y)) sorted.emplace(y, name);
                }
                std::vector<int> expected;
                for (const auto& [y, name] : sorted) expected.push_back(name);
                ASSERT_EQ(names(), expected);
            }
        }
    });
}

TEST_F(YSorting, AgreesWithAStableSortAsSpritesComeAndGo) {
    struct Actor {
        SpriteId id;
        int name;
        float order, y;
        bool has_shadow;
    };
    std::mt19937 random{3};
    const auto any_y = [&] { return static_cast<float>(random() % 2000) / 8 - 100; };
    std::vector<Actor> actors;
    int next_name = 0;
    world_.set_y_sort(true);
    world_.set_y_sort(2, false);
    for (const int added : {5, 20, 300, 1, 6000, 40, 0, 40, 40}) {
        for (int i = 0; i < added; ++i, next_name += 2) {
            Actor& actor = actors.emplace_back(Actor{{}, next_name, static_cast<float>(random() % 3), any_y(), false});
            actor.id = add(actor.name, actor.y, actor.order);
            actor.has_shadow = actor.order != 2 && random() % 4 == 0;
            if (actor.has_shadow) add(actor.name + 1, any_y(), -1, actor.id);
        }
        std::erase_if(actors, [&](const Actor& actor) { return random() % 12 == 0 && world_.remove(actor.id); });
        for (Actor& actor : actors) {
            if (random() % 2 == 0) world_.set_position(actor.id, {0, actor.y = any_y()});
        }
        std::multimap<std::pair<float, float>, Actor> sorted;
        for (const Actor& actor : actors) sorted.emplace(std::pair{actor.order, actor.order == 2 ? 0 : actor.y}, actor);
        std::vector<int> expected;
        for (const auto& [key, actor] : sorted) {
            if (actor.has_shadow) expected.push_back(actor.name + 1);
            expected.push_back(actor.name);
        }
        ASSERT_EQ(names(), expected);
    }
}

}  // namespace
}  // namespace kineo::test
