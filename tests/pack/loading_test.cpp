#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "contents.hpp"
#include "kineo/formats/library.hpp"
#include "kineo/formats/pack.hpp"
#include "kineo/io/memory_files.hpp"

namespace kineo::test {
namespace {

class PackLoading : public testing::Test {
protected:
    PackLoading() { save(one_of_everything("data/")); }

    void save(const Pack& pack) { files.add("data/game.kineo", *write_pack(pack, "data/game.kineo")); }

    LoadOptions choosing(std::string entry) { return {.files = &files, .entry = std::move(entry)}; }

    MemoryFiles files;
    Library library{{.root = "data", .files = &files}};
};

TEST_F(PackLoading, LoadTakesOneAsset) {
    EXPECT_EQ(load("data/game.kineo", choosing("art/knight"))->name(), "knight");
    const auto error = [&](const char* entry) {
        return load("data/game.kineo", choosing(entry)).diagnostics()[0].message;
    };
    EXPECT_EQ(error(""), R"(the pack has 2 assets, so choose an entry by its id (--entry): "knight", "puppet")");
    EXPECT_THAT(error("night"), testing::HasSubstr(R"(did you mean "knight")"));
    EXPECT_EQ(error("hop"), R"(the entry "hop" has no clips of its own)");

    Pack single = one_of_everything("data/");
    single.assets.erase("puppet");
    save(single);
    EXPECT_EQ(load("data/game.kineo", choosing(""))->name(), "knight");
}

TEST_F(PackLoading, LoadDocumentTakesAnyKind) {
    EXPECT_TRUE(std::holds_alternative<Asset>(load_document("data/game.kineo", choosing("puppet"))->content));
    EXPECT_TRUE(std::holds_alternative<Graph>(load_document("data/game.kineo", choosing("brain"))->content));
    EXPECT_TRUE(std::holds_alternative<Tween>(load_document("data/game.kineo", choosing("hop"))->content));
}

TEST_F(PackLoading, TheSidecarOfArtWithTheSameNameIsNotAppliedAgain) {
    files.add("data/game.kineo.json", R"({"origin": [5, 5]})");
    EXPECT_EQ(load("data/game.kineo", choosing("knight"))->clips()[0].box, (Rect{0, 0, 8, 8}));
}

TEST_F(PackLoading, WarnsOfASheetThatIsNotBesideIt) {
    const Texture sheet{"data/game-0.png", {16, 8}};
    save({.sheets = {sheet}, .assets = {{"knight", {built(knight(sheet))}}}});
    EXPECT_EQ(to_string(load_pack("data/game.kineo", {.files = &files}).diagnostics()[0]),
              R"(data/game.kineo: warning: the picture "data/game-0.png" is not beside the pack)");
    files.add("data/game-0.png", *encode_png(Image{{16, 8}}));
    EXPECT_TRUE(load_pack("data/game.kineo", {.files = &files}).diagnostics().empty());
}

TEST_F(PackLoading, ItsSheetsAreNotNumberedPictures) {
    save({.sheets = {{"data/game-0.png", {16, 8}}, {"data/game-1.png", {16, 8}}}});
    for (const char* path : {"data/game-0.png", "data/game-1.png"}) files.add(path, *encode_png(Image{{16, 8}}));
    EXPECT_EQ(library.load_folder().loaded, 0U);
    save({});
    EXPECT_EQ(library.load_folder().loaded, 1U);
}

TEST_F(PackLoading, ALibraryFindsEntriesAsItWouldTheLooseFiles) {
    EXPECT_EQ(library.load_folder().loaded, 0U);
    const Result<std::string> loaded = library.load("game.kineo");
    ASSERT_TRUE(loaded) << to_string(loaded.diagnostics());
    const Asset asset = library.asset("knight");
    EXPECT_EQ(library.asset("art/knight"), asset);
    EXPECT_EQ(library.id_of(asset), "knight");
    ASSERT_TRUE(library.graph("brain"));
    EXPECT_EQ(library.graph_for("knight"), library.graph("brain"));

    EXPECT_EQ(library.unload_folder("bosses"), 1U);
    EXPECT_EQ(library.load_folder("game.kineo").loaded, 1U);
    EXPECT_EQ(library.asset("knight"), asset);
    EXPECT_EQ(library.unload_folder("game.kineo"), 3U);
}

TEST_F(PackLoading, ALibraryTakesSingleEntries) {
    EXPECT_EQ(*library.load("game.kineo", {.entry = "puppet"}), "puppet");
    EXPECT_EQ(*library.load_as("squire", "game.kineo", {.entry = "knight"}), "squire");
    EXPECT_EQ(library.assets().size(), 2U);
    EXPECT_THAT(to_string(library.load("game.kineo").diagnostics()),
                testing::HasSubstr(R"("puppet" is already taken)"));
}

TEST_F(PackLoading, ALibraryReloadsIt) {
    ASSERT_TRUE(library.load("game.kineo"));
    EXPECT_TRUE(library.reload().empty());
    const Changes edited = library.edit("knight", [](AssetBuilder& art) { art.clips[0].speed = 3; });
    ASSERT_EQ(edited.assets.size(), 1U);

    files.add("data/game.kineo", "half a file");
    const Changes broken = library.reload();
    EXPECT_TRUE(broken.empty());
    EXPECT_EQ(broken.diagnostics.size(), 1U);
    EXPECT_TRUE(library.reload().diagnostics.empty());

    Pack next = one_of_everything("data/", white);
    next.assets.erase("puppet");
    save(next);
    const Changes changes = library.reload();
    ASSERT_EQ(changes.assets.size(), 1U);
    EXPECT_EQ(changes.graphs.size(), 1U);
    EXPECT_EQ(changes.assets[0].after.clips()[0].speed, 3);
    EXPECT_THAT(to_string(changes.diagnostics), testing::HasSubstr(R"(no longer has "puppet")"));
    EXPECT_TRUE(library.asset("puppet"));
    EXPECT_EQ(library.graph_for("knight"), changes.graphs[0].after);
}

}  // namespace
}  // namespace kineo::test
