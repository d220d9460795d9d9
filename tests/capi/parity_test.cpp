// What only C++ can check of kineo.h: that it gives what the C++ interface gives, and exceptions and threads.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <bit>
#include <cstring>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "kineo/kineo.h"
#include "kineo/kineo.hpp"

namespace kineo {
namespace {

using testing::HasSubstr;

class CInterface : public testing::Test {
protected:
    ~CInterface() override {
        for (void* handle : handles_) kineo_destroy(handle);
    }

    template <class Handle, class Create, class... Arguments>
    Handle make(Create create, Arguments... arguments) {
        Handle handle = nullptr;
        EXPECT_EQ(create(arguments..., &handle), KINEO_OK) << kineo_message();
        handles_.push_back(handle);
        return handle;
    }

private:
    std::vector<void*> handles_;
};

bool same_bytes(const void* a, const void* b, std::size_t length) { return std::memcmp(a, b, length) == 0; }

void expect_same_run(const kineo_run& got, const Run& run, const DrawList& list) {
    const bool is_mesh = run.triangles.count > 0;
    const auto indices = is_mesh ? list.mesh_indices(run) : list.indices(run);
    const auto vertices = is_mesh ? list.mesh_vertices() : list.vertices();
    ASSERT_EQ(got.index_count, indices.size());
    ASSERT_EQ(got.vertex_count, vertices.size());
    EXPECT_TRUE(same_bytes(got.indices, indices.data(), indices.size_bytes()));
    EXPECT_TRUE(same_bytes(got.vertices, vertices.data(), vertices.size_bytes()));
    EXPECT_EQ(got.first_index, indices.data() - (is_mesh ? list.mesh_indices() : list.indices()).data());
    EXPECT_EQ(got.blend, static_cast<int>(run.blend));
    if (!is_mesh) EXPECT_EQ(std::bit_cast<ColorTransform>(got.colors[0]), list.colors()[run.quads.first]);
}

void expect_same_layer(const kineo_layer& got, const BeginLayer& layer, const DrawList& list) {
    EXPECT_EQ(got.masked != 0, layer.masked);
    EXPECT_EQ(std::bit_cast<Rect>(got.bounds), layer.bounds);
    ASSERT_EQ(got.effects != nullptr, list.effects(layer) != nullptr);
    if (got.effects != nullptr) EXPECT_EQ(got.effects[KINEO_PROPERTY_BLUR], list.effects(layer)->effects.blur);
    ASSERT_EQ(got.filter_count, layer.filters.count);
    if (got.filter_count == 0) return;
    const auto& glow = std::get<ShadowFilter>(list.filters(layer)[0]);
    EXPECT_EQ(got.filters[0].kind, KINEO_FILTER_SHADOW);
    EXPECT_EQ(std::bit_cast<Color>(got.filters[0].color), glow.color);
    EXPECT_EQ(std::bit_cast<Vec2>(got.filters[0].blur), glow.blur.size);
}

TEST_F(CInterface, DrawsLayersMeshesAndPixelsAsCppDoes) {
    const kineo_world_options upwards{sizeof upwards, 1, 1};
    const auto c_world = make<kineo_world>(kineo_world_create, &upwards);
    World world;
    world.set_y_sort(true);
    float y = 0;
    for (const auto& [file, clip] :
         {std::pair{"fox-rig", "Attack"}, {"fox-skeleton/fox.json", "Cast"}, {"hero.achx", "Hurt"}}) {
        const std::string path = std::string{KINEO_SAMPLES "/"} + file;
        kineo_placement at = KINEO_PLACEMENT_INIT;
        at.position = {60, y -= 40};
        kineo_sprite sprite = 0;
        ASSERT_EQ(
            kineo_world_add(c_world, make<kineo_asset>(kineo_asset_load, path.c_str(), nullptr), clip, &at, &sprite),
            KINEO_OK);
        const SpriteId id = world.add(*load(path), {.clip = clip, .position = {60, y}});
        const kineo_color_transform flash{{1, 1, 1, 1}, {-y / 200, 0, 0, 0}};
        kineo_sprite_set_paint(c_world, sprite, &flash, KINEO_BLEND_NORMAL);
        world.set_paint(id, {std::bit_cast<ColorTransform>(flash)});
        if (y != -80) continue;
        kineo_sprite_set_property(c_world, sprite, KINEO_PROPERTY_BLUR, 2);
        world.set_properties(id, {.effects = {.blur = 2}});
    }
    const auto c_list = make<kineo_list>(kineo_list_create);
    const kineo_matrix camera{0.5F, 0, 0, -0.5F, 0, 0};
    const kineo_view view{sizeof view, 1, 1, &camera};
    kineo_list_set_view(c_list, &view);
    DrawList list{{std::bit_cast<Affine>(camera), YAxis::up, true}};

    const auto c_renderer = make<kineo_renderer>(kineo_renderer_create, nullptr);
    Renderer renderer;
    int masks = 0;
    int filters = 0;
    for (int tick = 0; tick < 16; ++tick) {
        kineo_world_advance(c_world, 0.05, nullptr, nullptr);
        kineo_list_clear(c_list);
        kineo_world_draw(c_world, c_list, nullptr);
        world.advance(0.05);
        list.clear();
        world.draw(list);

        const kineo_command* commands = nullptr;
        std::size_t count = 0;
        ASSERT_EQ(kineo_list_commands(c_list, &commands, &count), KINEO_OK);
        ASSERT_EQ(count, list.commands().size());
        for (const Command& command : list.commands()) {
            const kineo_command& got = *commands++;
            ASSERT_EQ(got.kind, static_cast<int>(command.index()));
            if (got.run != nullptr) expect_same_run(*got.run, std::get<kineo::Run>(command), list);
            if (got.layer != nullptr) expect_same_layer(*got.layer, std::get<BeginLayer>(command), list);
            masks += got.kind == KINEO_COMMAND_BEGIN_MASK;
            filters += got.layer != nullptr && got.layer->filter_count > 0;
        }
    }
    EXPECT_GT(masks, 0);
    EXPECT_GT(filters, 0);

    Canvas canvas{Size{96, 96}};
    ASSERT_TRUE(renderer.render(list, canvas));
    Image image{canvas.size()};
    ASSERT_EQ(
        kineo_renderer_draw(c_renderer, c_list, nullptr, reinterpret_cast<kineo_color*>(image.pixels().data()), 96, 96),
        KINEO_OK);
    EXPECT_TRUE(image == canvas.image());
    EXPECT_FALSE(image == Image{canvas.size()});
}

TEST_F(CInterface, DrawsOnlyTheOrdersAndTheAreaAskedFor) {
    const auto world = make<kineo_world>(kineo_world_create, nullptr);
    const auto coin = make<kineo_asset>(kineo_asset_load, KINEO_SAMPLES "/coin.achj", nullptr);
    for (const float order : {0.F, 1.F, 2.F}) {
        kineo_sprite sprite = 0;
        kineo_world_add(world, coin, nullptr, nullptr, &sprite);
        kineo_world_set_orders(world, &sprite, &order, 1);
        kineo_sprite_set_position(world, sprite, 1000 * order, 0);
    }
    const auto quads = [&](const kineo_draw_options& options) {
        const auto list = make<kineo_list>(kineo_list_create);
        kineo_world_draw(world, list, &options);
        kineo_list_data data{.size = sizeof data};
        kineo_list_get_data(list, &data);
        return data.vertex_count / 4;
    };
    EXPECT_EQ(quads({.size = sizeof(kineo_draw_options), .to = 2}), 2U);
    EXPECT_EQ(quads({.size = sizeof(kineo_draw_options), .cull_to = {0, 0, 100, 100}}), 1U);
}

TEST_F(CInterface, TurnsExceptionsIntoStatuses) {
    kineo_file_callbacks callbacks{.size = sizeof callbacks};
    callbacks.kind = [](void*, const char*) -> kineo_file_kind { return KINEO_FILE_REGULAR; };
    callbacks.read = [](void*, const char* path, void*, std::size_t) -> std::int64_t {
        if (*path == 'm') throw std::bad_alloc{};
        throw std::runtime_error{"the disk is on fire"};
    };
    const kineo_load_options options{.size = sizeof options,
                                     .files = make<kineo_files>(kineo_files_create, &callbacks)};
    kineo_asset asset = nullptr;
    EXPECT_EQ(kineo_asset_load("fire", &options, &asset), KINEO_INTERNAL_ERROR);
    EXPECT_THAT(kineo_message(), HasSubstr("on fire"));
    EXPECT_EQ(kineo_asset_load("memory", &options, &asset), KINEO_OVER_LIMIT);
    EXPECT_THAT(kineo_message(), HasSubstr("memory: error: there is not enough memory"));
}

TEST_F(CInterface, KeepsEachThreadsHandlesAndMessagesApart) {
    const auto coin = make<kineo_asset>(kineo_asset_load, KINEO_SAMPLES "/coin.achj", nullptr);
    const auto play = [&](const std::string& missing) {
        std::vector<kineo_player> players(1500);  // More than one block of the table.
        for (kineo_player& player : players) {
            ASSERT_EQ(kineo_player_create(coin, &player), KINEO_OK);
            ASSERT_EQ(kineo_player_play(player, missing.c_str(), nullptr), KINEO_NOT_FOUND);
            ASSERT_THAT(kineo_message(), HasSubstr(missing));
        }
        for (kineo_player player : players) kineo_destroy(player);
    };
    std::thread other{play, "Jump"};
    play("Crawl");
    other.join();
    EXPECT_EQ(kineo_handle_count(), 1U);
}

}  // namespace
}  // namespace kineo
