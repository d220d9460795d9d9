#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "kineo/world/world.hpp"
#include "support/assets.hpp"
#include "support/vector_targets.hpp"

// Each property is tried at random zooms and positions, on every vector target.
namespace kineo::test {
namespace {

class Snapping : public testing::Test {
protected:
    float between(float low, float high) { return std::uniform_real_distribution{low, high}(random_); }
    Vec2 anywhere() { return {between(-900, 900), between(-900, 900)}; }

    /// Calls `check` with a snapping view at each of many zooms.
    template <class Check>
    void at_many_zooms(Check check) {
        on_every_vector_target([&] {
            std::vector zooms{1.F, 1.1F, 1.2F, 1.4F, 1.5F, 2.F, 2.2F, 2.7F, 3.F};
            while (zooms.size() < 40) zooms.push_back(between(0.4F, 6));
            for (const float zoom : zooms) {
                SCOPED_TRACE(zoom);
                const YAxis y_axis = random_() % 2 == 0 ? YAxis::down : YAxis::up;
                const Vec2 scale{zoom, y_axis == YAxis::up ? -zoom : zoom};
                check(View{Transform{anywhere(), 0, scale}.matrix(), y_axis, true});
            }
        });
    }

    static std::vector<Vec2> corners(World& world, const View& view) {
        DrawList list{view};
        world.draw(list);
        std::vector<Vec2> all;
        for (const Vertex& vertex : list.vertices()) all.push_back(vertex.position);
        return all;
    }

    /// Whether one is the other moved by whole pixels.
    static bool same_but_moved(const std::vector<Vec2>& a, const std::vector<Vec2>& b, float tolerance = 0) {
        const Vec2 move{std::round(b[0].x - a[0].x), std::round(b[0].y - a[0].y)};
        return std::ranges::equal(a, b, [&](Vec2 from, Vec2 to) {
            return std::abs(to.x - from.x - move.x) <= tolerance && std::abs(to.y - from.y - move.y) <= tolerance;
        });
    }

    static Asset square(float size) { return still_of({"a.png", {64, 64}}, {0, 0, size, size}); }

    static Asset rig() {
        AssetBuilder builder = AssetBuilder::from(square(9));
        std::vector<PartDraft>& parts = builder.clips[0].frames[0].parts;
        parts.push_back({parts[0].region, Affine::translation({3.4F, 7.7F})});
        parts.push_back({parts[0].region, Transform{{-5.5F, 2.25F}, 0.6F}.matrix()});
        return built(builder);
    }

    std::mt19937 random_{7};
};

TEST_F(Snapping, TilesShareTheirEdges) {
    at_many_zooms([&](const View& view) {
        constexpr std::size_t side = 12;
        const Vec2 origin{std::round(between(-900, 900)), std::round(between(-900, 900)) + 0.25F};
        const float scale = std::array{1.F, 1.F, 1.1F, 0.75F}.at(random_() % 4);
        const float across = 16 * scale;
        const float down = view.y_axis == YAxis::up ? -across : across;
        const bool on_a_parent = random_() % 2 == 0;
        const Layout layout = random_() % 2 == 0 ? Layout{} : Layout{anchors::center};
        AssetBuilder tileset = AssetBuilder::from(square(16));
        tileset.clips.push_back(AssetBuilder::from(rig()).clips[0]);
        tileset.clips.back().name = "door";
        const Asset tile = built(tileset);
        World world;
        const SpriteId map = world.add(Asset{}, {.position = anywhere()});
        for (std::size_t row = 0; row < side; ++row) {
            for (std::size_t column = 0; column < side; ++column) {
                const Vec2 at = origin + Vec2{across * static_cast<float>(column), down * static_cast<float>(row)};
                const SpriteId id = world.add(tile, {.position = at, .scale = {scale, scale}, .layout = layout});
                if (on_a_parent) world.attach(id, map);
            }
        }
        const std::vector<Vec2> v = corners(world, view);
        ASSERT_EQ(v.size(), 4 * side * side);
        for (std::size_t i = 0; i + side + 1 < side * side; ++i) {
            ASSERT_EQ(v[4 * i + 2], (Vec2{std::round(v[4 * i + 2].x), std::round(v[4 * i + 2].y)}));
            ASSERT_EQ(v[4 * i + 3], v[4 * (i + side)]);
            if (i % side + 1 < side) {
                ASSERT_EQ(v[4 * i + 1], v[4 * (i + 1)]);
            }
        }
    });
}

TEST_F(Snapping, AChildKeepsItsPlaceOnAMovingParent) {
    at_many_zooms([&](const View& view) {
        World world;
        const SpriteId parent = world.add(square(15), {.layout = {anchors::bottom_center}});
        const SpriteId child = world.add(square(4), {.position = {5.5F, between(-9, 9)}});
        world.attach(child, parent);
        world.attach(world.add(square(3), {.position = {between(-9, 9), 0.5F}}), child);
        const std::vector<Vec2> first = corners(world, view);
        Vec2 position = anywhere();
        for (int tick = 0; tick < 25; ++tick) {
            position = position + Vec2{0.2F, 0.1F};
            world.set_position(parent, position);
            ASSERT_TRUE(same_but_moved(first, corners(world, view)));
        }
    });
}

TEST_F(Snapping, StillSpritesKeepTheirDistanceUnderAPan) {
    at_many_zooms([&](View view) {
        World world;
        for (const Asset& asset : {square(16), square(7), rig()}) world.add(asset, {.position = anywhere()});
        const std::vector<Vec2> first = corners(world, view);
        for (int tick = 0; tick < 25; ++tick) {
            view.camera = Affine::translation({0.3F, -0.7F}) * view.camera;
            ASSERT_TRUE(same_but_moved(first, corners(world, view), 1e-3F));
        }
    });
}

TEST_F(Snapping, ARigsPartsKeepTheirPlaces) {
    at_many_zooms([&](const View& view) {
        World world;
        const SpriteId id = world.add(rig());
        const std::vector<Vec2> unsnapped =
            corners(world, {Affine::scaling({view.camera.a, view.camera.d}), view.y_axis});
        for (int tick = 0; tick < 25; ++tick) {
            world.set_position(id, anywhere());
            ASSERT_TRUE(same_but_moved(unsnapped, corners(world, view), 1e-3F));
        }
    });
}

TEST_F(Snapping, ASpriteKeepsItsSizeAtWholeZooms) {
    World world;
    const SpriteId id = world.add(square(15), {.layout = {anchors::center}});
    for (const float zoom : {1.F, 2.F, 3.F}) {
        Vec2 position;
        for (int tick = 0; tick < 3000; ++tick) {
            position = position + Vec2{0.1F, between(0, 0.5F)};
            world.set_position(id, position);
            const std::vector<Vec2> v = corners(world, {.camera = Affine::scaling({zoom, zoom}), .snap = true});
            ASSERT_EQ(v[2] - v[0], (Vec2{15, 15} * zoom));
            ASSERT_LE(std::abs(v[0].x - (position.x - 7.5F) * zoom), 0.51F);
        }
    }
}

}  // namespace
}  // namespace kineo::test
