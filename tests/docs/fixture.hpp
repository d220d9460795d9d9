#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <iostream>

#include "kineo/kineo.hpp"
#include "support/scratch_folder.hpp"

namespace kineo::test {

inline void show(const Diagnostics& diagnostics) { EXPECT_EQ(to_string(diagnostics), ""); }

/// Runs a test in a scratch folder that has the samples, both loose and in `samples`.
class Manual : public testing::Test {
protected:
    Manual() {
        copy_samples_to(".");
        copy_samples_to("samples");
        std::filesystem::current_path(folder.path());
        hero = loaded("samples/hero.achx");
        slime = loaded("samples/slime.json");
        coin = loaded("samples/coin.achj");
        player = Player{hero};
    }
    ~Manual() override {
        std::error_code ignored;
        std::filesystem::current_path(started_in_, ignored);
    }

    void copy_samples_to(std::string_view name) const {
        std::filesystem::create_directories(std::filesystem::path{folder.path(name)}.parent_path());
        std::filesystem::copy(KINEO_SAMPLES, folder.path(name), std::filesystem::copy_options::recursive);
    }

    static Asset loaded(std::string_view path) {
        const Result<Asset> asset = load(path);
        show(asset.diagnostics());
        return asset ? *asset : Asset{};
    }

    /// Draws with nearest sampling on a transparent picture.
    static Image picture_of(const DrawList& drawn, Size size = {320, 180}) {
        Canvas canvas{size};
        show(Renderer{{.sampling = Sampling::nearest}}.render(drawn, canvas).diagnostics());
        return canvas.image();
    }
    static Image picture_of(World& drawn) {
        DrawList sprites;
        drawn.draw(sprites);
        return picture_of(sprites);
    }

    ScratchFolder folder;

    // The names that the manual's index says its snippets may use.
    Asset hero;
    Asset slime;
    Asset coin;
    Player player;
    World world;
    DrawList list;
    double dt = 0.01;

private:
    std::filesystem::path started_in_ = std::filesystem::current_path();
};

}  // namespace kineo::test
