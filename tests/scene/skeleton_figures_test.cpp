#include "kineo/kineo.hpp"
#include "support/loading.hpp"

namespace kineo::test {
namespace {

using namespace std::chrono_literals;

/// A 10 by 10 picture, from the left half of the page or in the skin "coat" from the right, that "slide" moves by 10.
class SkeletonFigures : public Loading {
protected:
    SkeletonFigures() {
        files.add("game/figure/ann.png", *encode_png(Image{{20, 10}, white}));
        files.add("game/figure/ann.atlas", "ann.png\nsize:20,10\nbody\nbounds:0,0,10,10\ncoat\nbounds:10,0,10,10\n");
        files.add("game/figure/ann.json", R"({"skeleton":{"spine":"4.1.2"},"bones":[{"name":"root"}],
            "slots":[{"name":"body","bone":"root","attachment":"body"}],
            "skins":[{"name":"default","attachments":{"body":{"body":{"width":10,"height":10}}}},
                     {"name":"coat","attachments":{"body":{"body":{"path":"coat","width":10,"height":10}}}}],
            "animations":{"idle":{},"slide":{"bones":{"root":{"translate":[{},{"time":1,"x":10}]}}}}})");
    }

    Result<Scene> scene_of(const std::string& script) { return load_scene_bytes(script, "game/scene/s.txt", options); }

    DrawList drawn(const std::string& script, Duration time) {
        const Result<Scene> scene = scene_of(script);
        EXPECT_EQ(to_string(scene.diagnostics()), "");
        ScenePlayer player{scene ? *scene : Scene{}};
        player.advance(time);
        DrawList list;
        player.draw(list);
        return list;
    }
};

TEST_F(SkeletonFigures, AFigureIsFittedToTheStage) {
    const DrawList list = drawn("changeFigure:ann.json?type=spine -left;", 1s);
    EXPECT_EQ(list.bounds(), (Rect{0, 0, 1440, 1440}));
    ASSERT_EQ(list.mesh_vertices().size(), 4);
    EXPECT_EQ(list.mesh_vertices()[0].uv.x, 0);
}

TEST_F(SkeletonFigures, ItPlaysItsMotionInItsSkin) {
    const DrawList list = drawn("changeFigure:ann.json -motion=slide -skin=coat;", 500ms);
    EXPECT_EQ(list.bounds(), (Rect{640, 160, 1280, 1280}));
    ASSERT_EQ(list.mesh_vertices().size(), 4);
    EXPECT_EQ(list.mesh_vertices()[0].uv.x, 0.5F);
}

TEST_F(SkeletonFigures, AnUnknownSkinIsAWarning) {
    const Result<Scene> scene = scene_of("changeFigure:ann.json -skin=coats;");
    EXPECT_TRUE(scene);
    EXPECT_THAT(to_string(scene.diagnostics()),
                testing::HasSubstr("there is no skin \"coats\", so the default is worn"));
}

}  // namespace
}  // namespace kineo::test
