#include <nlohmann/json.hpp>

#include "../bench/loading/chains_file.hpp"
#include "../bench/loading/rig_export.hpp"
#include "support/loading.hpp"

// What the loading benchmarks time must come out right.
namespace kineo::test {
namespace {

class BenchmarkInputs : public Loading {};

void expect_frame(const Asset& asset, const Frame& frame, const achx::Frame& written) {
    using namespace std::chrono_literals;
    const Part& part = asset.parts(frame)[0];
    const Rect rect{written.left, written.top, written.right - written.left, written.bottom - written.top};
    EXPECT_EQ(asset.region(part.region).rect, rect);
    EXPECT_EQ(asset.texture(asset.region(part.region).texture).path, written.texture);
    EXPECT_EQ(frame.duration, written.length == 0.125F ? 125ms : 100ms);
    const Vec2 to_corner{(written.flip_horizontal ? rect.width : -rect.width) / 2, -rect.height / 2};
    EXPECT_EQ(asset.quad(part)[0], (Vec2{written.relative_x, -written.relative_y} + to_corner));
    EXPECT_EQ(asset.events(frame).size(), written.events.size());
    EXPECT_EQ(asset.shapes(frame).size(), written.shapes ? 1U : 0U);
}

TEST_F(BenchmarkInputs, EveryFrameOfTheChainsIsAsWritten) {
    const bench::ChainsFile file = bench::generate_chains();
    EXPECT_GE(file.xml.size(), 4'000'000U);
    options.texture_size = [](std::string_view /*path*/) { return bench::ChainsFile::sheet; };
    const Asset asset = load_clean("game.achx", file.xml);
    ASSERT_EQ(asset.clips().size(), file.document.chains.size());
    for (const achx::Chain& chain : file.document.chains) {
        const auto frames = asset.frames(asset.clip(asset.find(chain.name)));
        ASSERT_EQ(frames.size(), chain.frames.size()) << chain.name;
        for (std::size_t i = 0; i < frames.size(); ++i) expect_frame(asset, frames[i], chain.frames[i]);
        ASSERT_FALSE(HasFailure()) << chain.name;
    }
}

/// The plainest walk of an export whose instances all loop, by another parser.
class RigWalker {
public:
    using Json = nlohmann::json;
    struct Sprite {
        std::string name;
        Affine matrix;
    };

    explicit RigWalker(const std::string& animation) : root_(Json::parse(animation)) {
        for (const Json& symbol : root_["SD"]["S"]) symbols_[symbol["SN"]] = &symbol;
    }

    [[nodiscard]] std::vector<Sprite> sprites_at(int tick) const {
        std::vector<Sprite> sprites;
        walk(root_["AN"], tick, {}, sprites);
        return sprites;
    }

private:
    void walk(const Json& symbol, int tick, const Affine& outer, std::vector<Sprite>& sprites) const {
        const Json& layers = symbol["TL"]["L"];
        const Json& last = layers[0]["FR"].back();
        tick %= last["I"].get<int>() + last["DU"].get<int>();
        for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
            const Json& keyframes = (*layer)["FR"];
            const Json& keyframe = keyframes[tick / keyframes[0]["DU"].get<int>()];
            for (const Json& element : keyframe["E"]) {
                const Json& shown = element.front();
                const Json& m = shown["M3D"];
                const Affine matrix = outer * Affine{m[0], m[1], m[4], m[5], m[12], m[13]};
                if (element.contains("ASI")) {
                    sprites.push_back({shown["N"], matrix});
                } else {
                    const int age = tick - keyframe["I"].get<int>();
                    walk(*symbols_.at(shown["SN"]), shown["FF"].get<int>() + age, matrix, sprites);
                }
            }
        }
    }

    Json root_;
    std::map<std::string, const Json*> symbols_;
};

void expect_sprite(const Asset& asset, const Part& part, const RigWalker::Sprite& sprite) {
    const NamedRegion& named = *asset.find_region(sprite.name);
    ASSERT_EQ(part.region, named.region);
    const Rect anchor = asset.anchor().value_or(RigAnchor{}).box;
    const Vec2 probe{50, 30};
    const Vec2 error = part.matrix * probe + Vec2{anchor.x, anchor.y} - sprite.matrix * named.matrix * probe;
    ASSERT_LT(std::abs(error.x) + std::abs(error.y), 0.01F);
}

TEST_F(BenchmarkInputs, EveryPartOfTheRigIsWhereAPlainWalkPutsIt) {
    const bench::RigExport rig = bench::generate_rig();
    files.add("knight/spritemap1.json", rig.spritemap);
    options.texture_size = [&](std::string_view /*path*/) { return Size{rig.sheet_size, rig.sheet_size}; };
    const Asset asset = load_clean("knight/Animation.json", rig.animation);
    const RigWalker walker{rig.animation};
    int tick = 0;
    std::size_t parts = 0;
    for (const Clip& clip : asset.clips()) {
        for (const Frame& frame : asset.frames(clip)) {
            const std::vector<RigWalker::Sprite> sprites = walker.sprites_at(tick++);
            ASSERT_EQ(asset.parts(frame).size(), sprites.size());
            for (std::size_t i = 0; i < sprites.size(); ++i) expect_sprite(asset, asset.parts(frame)[i], sprites[i]);
            ASSERT_FALSE(HasFailure()) << clip.name;
            parts += sprites.size();
        }
    }
    EXPECT_EQ(parts, 15'840U);
}

}  // namespace
}  // namespace kineo::test
