// The manual's snippets on sidecars, options for art, archives and levels.
#include "docs/fixture.hpp"
#include "support/zip.hpp"

namespace kineo::test {
namespace {

std::string first_json_block(const std::string& page) {
    const std::string text = *read_file(KINEO_SAMPLES "/../docs/" + page);
    const std::size_t start = text.find("```json\n") + 8;
    return text.substr(start, text.find("```", start) - start);
}

TEST_F(Manual, MakingClipsFromCells) {
#include "snippets/loading-3.inc"
    ASSERT_TRUE(blob);
    EXPECT_EQ(blob->clips()[0].duration, from_seconds(0.4));
    EXPECT_EQ(blob->clips()[1].duration, from_seconds(0.15));
    EXPECT_FALSE(blob->clips()[1].loop);
}

TEST_F(Manual, LoadingARectangle) {
#include "snippets/loading-4.inc"
    EXPECT_EQ(icon->region(Player{*icon}.pose().parts()[0].region).rect, (Rect{28, 0, 28, 28}));
}

TEST_F(Manual, ChoosingTheOrigin) {
#include "snippets/loading-5.inc"
    const Rect body = Player{*fox}.pose().bounds();
    EXPECT_NEAR(body.center().x, 0, 0.01);
    EXPECT_NEAR(body.bottom(), 0, 0.01);

    const Asset merged = *merge(*fox, loaded("samples/fox-rig"));
    EXPECT_NEAR(Player{merged}.pose().bounds().bottom(), 0, 0.01);
}

TEST_F(Manual, LoadingFromAnArchive) {
    std::vector<ZipEntry> entries;
    for (const std::string name :
         {"hero.achx", "hero.png", "fox-rig/Animation.json", "fox-rig/spritemap1.json", "fox-rig/spritemap1.png"}) {
        entries.push_back({"art/" + name, *read_file("samples/" + name)});
    }
    folder.write("level1.zip", zip_of(entries));
#include "snippets/loading-6.inc"
    show(hero.diagnostics());
    list.add(Player{*hero}.pose(), {.position = {100, 80}});
    Canvas canvas{Size{320, 180}};
    EXPECT_FALSE(Renderer{}.render(list, canvas));
    show(renderer.render(list, canvas).diagnostics());
    EXPECT_EQ(canvas.image().at(100, 60).a, 255);
    EXPECT_EQ((Library{{.files = &*archive}}.load_folder().loaded), 2);
}

TEST_F(Manual, LoadingFromMemory) {
    const std::string png_bytes = *read_file("samples/coin.png");
#include "snippets/loading-7.inc"
    EXPECT_EQ(cursor->textures()[0].size, (Size{140, 28}));
}

TEST_F(Manual, AddingGameData) {
    folder.write("coin.kineo.json", first_json_block("guide/editing.md"));
    const Asset asset = loaded("coin.achj");
    const Frame& frame = asset.frames(asset.clips()[0])[2];
    EXPECT_EQ(asset.events(frame).back().name, "glint");
    EXPECT_EQ(asset.shapes(frame).back().name, "Body");
    EXPECT_EQ(asset.points(frame).back().name, "top");
}

TEST_F(Manual, TheReferencesSidecar) {
    const std::string text = first_json_block("reference/sidecar.md");
    folder.write("knight.kineo.json", text);
    folder.write("knight.png", *encode_png(Image{{96, 64}, white}));
    folder.write("knight-graph.json", "{}");
    EXPECT_EQ(loaded("knight.png").clips()[1].frames.count, 4);
    EXPECT_EQ(load_sidecar("knight.kineo.json")->to_text(), text);
}

TEST_F(Manual, EditingWhileLoading) {
#include "snippets/editing-5.inc"
    EXPECT_FALSE(once->clips()[0].loop);
}

TEST_F(Manual, LastingEditsAndChosenIds) {
    Library library{{.root = "samples"}};
    ASSERT_TRUE(library.load("hero.achx"));
    const SpriteId sprite = world.add(library.asset("hero"));
#include "snippets/library-4.inc"
    EXPECT_EQ(world.player(sprite).value_or(Player{}).asset().clips()[0].speed, 2);
#include "snippets/library-5.inc"
    EXPECT_EQ(library.asset(*tiles).clips()[0].frames.count, 5);
    EXPECT_EQ(library.asset(*icon).clips()[0].frames.count, 1);
}

TEST_F(Manual, ChangingLevels) {
    for (const std::string level : {"forest", "cave"}) {
        folder.write(level + "/tree.png", *read_file("samples/coin.png"));
        folder.write(level + "/tree.kineo.json", "{}");
    }
    Library library;
    ASSERT_EQ(library.load_folder("forest").loaded, 1);
    world.add(library.asset("tree"));
#include "snippets/library-6.inc"
    ASSERT_EQ(library.assets().size(), 1);
    EXPECT_EQ(library.asset("tree").textures()[0].path, "cave/tree.png");
}

}  // namespace
}  // namespace kineo::test
