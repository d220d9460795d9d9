// Sidecars, edits, levels and snapshots, with a library.
#include "kineo/formats/library.hpp"
#include "kineo/model/asset_builder.hpp"
#include "kineo/render/renderer.hpp"
#include "kineo/world/world.hpp"
#include "model/asset_data.hpp"
#include "support/loading.hpp"

namespace kineo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GameLibrary : public testing::Test {
protected:
    GameLibrary() {
        files.add("game/shared/sheet.png", test::png(16, 4));
        write_bat("0.1");
        write_graph("fly");
    }

    void write_bat(const std::string& seconds) {
        files.add("game/cave/bat.json", R"({"id": "bat", "spritesheetPath": "../shared/sheet.png", "frameWidth": 4,
            "frameHeight": 4, "columns": 4, "animations": [{"name": "fly", "loop": true,
            "frameRange": {"start": 0, "end": 3, "frameDuration": )" +
                                            seconds + "}}]}");
    }
    void write_graph(const std::string& state) {
        files.add("game/shared/brain.json", R"({"graphId": "brain", "transitions": {}, "defaultState": ")" + state +
                                                R"(", "states": [")" + state + "\"]}");
    }
    void write_sidecar(std::string text) { files.add("game/cave/bat.kineo.json", std::move(text)); }

    [[nodiscard]] std::vector<std::string> asset_ids() const {
        std::vector<std::string> ids;
        for (const auto& entry : library.assets()) ids.push_back(entry.id);
        return ids;
    }
    [[nodiscard]] Clip first_clip(std::string_view id) const { return library.asset(id).clips()[0]; }
    static Asset asset_in(const World& world, SpriteId sprite) {
        return world.player(sprite).value_or(Player{}).asset();
    }

    MemoryFiles files;
    Library library{{.root = "game", .files = &files}};
};

TEST_F(GameLibrary, CreatingEditingAndDeletingASidecarReloadsItsAsset) {
    ASSERT_TRUE(library.load("cave/bat.json"));
    const auto speed_after_reload = [&] {
        EXPECT_EQ(library.reload().assets.size(), 1);
        EXPECT_TRUE(library.reload().empty());
        return first_clip("bat").speed;
    };
    write_sidecar(R"({"clips": {"fly": {"speed": 2}}})");
    EXPECT_EQ(speed_after_reload(), 2);
    write_sidecar(R"({"clips": {"fly": {"speed": 3}}})");
    EXPECT_EQ(speed_after_reload(), 3);
    write_bat("0.2");
    EXPECT_EQ(speed_after_reload(), 3);

    write_sidecar("{");
    EXPECT_TRUE(library.reload().diagnostics.has_errors());
    EXPECT_EQ(first_clip("bat").speed, 3);
    files.remove("game/cave/bat.kineo.json");
    EXPECT_EQ(speed_after_reload(), 1);
}

TEST_F(GameLibrary, AFolderGivesEachSidecarsArtOnce) {
    write_sidecar("{}");
    files.add("game/cave/rock.png", test::png(4, 4));
    files.add("game/cave/rock.kineo.json", "{}");
    files.add("game/cave/door.kineo.json", R"({"file": "../shared/sheet.png", "load": {"rect": [0, 0, 4, 4]}})");
    const Library::FolderReport report = library.load_folder("cave");
    EXPECT_EQ(to_string(report.diagnostics), "");
    EXPECT_EQ(report.loaded, 3);
    EXPECT_THAT(asset_ids(), ElementsAre("bat", "door", "rock"));
    EXPECT_EQ(library.load_folder("cave").loaded, 0);

    library.unload_all();
    write_sidecar("{");
    EXPECT_EQ(library.load_folder("cave").diagnostics.size(), 1);
}

TEST_F(GameLibrary, ASidecarsGraphIsLoadedAndChecked) {
    ASSERT_TRUE(library.load("cave/bat.json"));
    EXPECT_FALSE(library.graph_for("bat"));
    write_sidecar(R"({"graph": "../shared/brain.json"})");
    EXPECT_EQ(to_string(library.reload().diagnostics), "");
    EXPECT_EQ(library.graph_for("bat").name(), "brain");
    EXPECT_EQ(library.graph("shared/brain.json"), library.graph_for("bat"));
    EXPECT_EQ(*library.load("shared/brain.json"), "brain");

    library.unload_all();
    write_graph("swim");
    const Library::FolderReport report = library.load_folder("cave");
    EXPECT_EQ(report.loaded, 2);
    EXPECT_FALSE(report.diagnostics.has_errors());
    EXPECT_THAT(to_string(report.diagnostics), HasSubstr(R"(no clip "swim")"));
}

TEST_F(GameLibrary, ABrokenGraphIsReportedOnceAndLoadedWhenMended) {
    write_sidecar(R"({"graph": "../shared/brain.json"})");
    files.add("game/shared/brain.json", R"({"graphId": "brain", )");
    const Result<std::string> id = library.load("cave/bat.json");
    ASSERT_TRUE(id);
    EXPECT_THAT(to_string(id.diagnostics()), HasSubstr("brain.json:1: warning: not valid JSON"));
    EXPECT_EQ(to_string(library.reload().diagnostics), "");
    write_graph("fly");
    EXPECT_EQ(to_string(library.reload().diagnostics), "");
    EXPECT_TRUE(library.graph_for("bat"));
}

TEST_F(GameLibrary, AGraphThatIsWrittenAfterItsSidecarIsLoadedAndChecked) {
    write_sidecar(R"({"graph": "../shared/brain.json"})");
    files.remove("game/shared/brain.json");
    EXPECT_THAT(to_string(library.load("cave/bat.json").diagnostics()), HasSubstr("does not exist"));
    write_graph("swim");
    const Changes changes = library.reload();
    EXPECT_TRUE(changes.empty());
    EXPECT_THAT(to_string(changes.diagnostics), HasSubstr(R"(no clip "swim")"));
    EXPECT_EQ(library.graph_for("bat").name(), "brain");

    files.remove("game/shared/brain.json");
    EXPECT_TRUE(library.reload().empty());
    EXPECT_EQ(library.graph_for("bat").name(), "brain");
}

TEST_F(GameLibrary, AGraphIsCheckedOnceWhicheverOfTheTwoChanges) {
    write_sidecar(R"({"graph": "../shared/brain.json"})");
    ASSERT_TRUE(library.load("cave/bat.json"));
    const auto complaints = [](const Changes& changes) {
        return std::ranges::count_if(changes.diagnostics, [](const Diagnostic& each) {
            return each.message.find("no clip") != std::string::npos;
        });
    };
    write_graph("swim");
    EXPECT_EQ(complaints(library.reload()), 1);
    EXPECT_EQ(complaints(library.reload()), 0);
    write_graph("dive");
    write_bat("0.2");
    EXPECT_EQ(complaints(library.reload()), 1);
}

TEST_F(GameLibrary, AFolderIsUnloadedHoweverItIsWritten) {
    for (const std::string_view folder : {"cave/", "./cave", "shared/../cave", ".", ""}) {
        ASSERT_TRUE(library.load("cave/bat.json"));
        EXPECT_EQ(library.unload_folder("cav"), 0);
        EXPECT_EQ(library.unload_folder(folder), 1) << folder;
    }
}

TEST_F(GameLibrary, APictureThatAFolderLoadedByItsSidecarIsKnownByItsOwnPath) {
    files.add("game/cave/rock.png", test::png(4, 4));
    files.add("game/cave/rock.kineo.json", "{}");
    ASSERT_EQ(library.load_folder("cave").loaded, 2);
    EXPECT_EQ(library.asset("cave/rock.png"), library.asset("rock"));
    EXPECT_THAT(to_string(library.load("cave/rock.png").diagnostics()), HasSubstr("already loaded"));
}

TEST_F(GameLibrary, EditsRunAgainOnEachReload) {
    library = Library{{.root = "game", .files = &files, .edit = [](AssetBuilder& art) { art.clips[0].speed += 1; }}};
    ASSERT_EQ(library.load_folder("cave").loaded, 1);
    EXPECT_EQ(library.edit("bat", [](AssetBuilder& art) { art.clips[0].speed *= 10; }).assets.size(), 1);
    EXPECT_EQ(first_clip("bat").speed, 20);

    const Changes refused = library.edit("bat", [](AssetBuilder& art) { art.regions.clear(); });
    EXPECT_TRUE(refused.empty() && refused.diagnostics.has_errors());
    write_bat("0.25");
    EXPECT_EQ(library.reload().assets.size(), 1);
    EXPECT_EQ(first_clip("bat").duration, from_seconds(1.0));
    EXPECT_EQ(first_clip("bat").speed, 20);
}

TEST_F(GameLibrary, OneFileLoadsUnderSeveralIdsAndAllReload) {
    ASSERT_TRUE(library.load_as("left", "cave/bat.json", {.origin = Origin::fraction(0, 0)}));
    ASSERT_TRUE(library.load("cave/bat.json"));
    ASSERT_TRUE(library.load_as("right", "cave/bat.json", {.origin = Origin::fraction(1, 0)}));
    EXPECT_THAT(to_string(library.load_as("bat", "cave/bat.json").diagnostics()), HasSubstr("already taken"));
    EXPECT_FALSE(library.load_as("", "cave/bat.json"));

    write_bat("0.25");
    const Changes changes = library.reload();
    EXPECT_EQ(to_string(changes.diagnostics), "");
    EXPECT_EQ(changes.assets.size(), 3);
    EXPECT_EQ(first_clip("left").box.x, 0);
    EXPECT_EQ(first_clip("right").box.x, -4);

    EXPECT_TRUE(library.unload_asset("left"));
    EXPECT_EQ(library.asset("cave/bat.json"), library.asset("bat"));
    EXPECT_FALSE(library.load("cave/bat.json"));
}

TEST_F(GameLibrary, AMisspeltIdIsAnErrorWithASuggestion) {
    ASSERT_EQ(library.load_folder().loaded, 2);
    EXPECT_EQ(*library.find_asset("bat"), library.asset("bat"));
    EXPECT_EQ(library.find_asset("bta").diagnostics()[0].message,
              R"(the library has no asset "bta"; did you mean "bat"?)");
    EXPECT_THAT(library.find_graph("brian").diagnostics()[0].message, HasSubstr(R"(did you mean "brain"?)"));
}

TEST_F(GameLibrary, UnloadingAFolderFreesWhatIsInIt) {
    files.add("game/cave2/rock.png", test::png(4, 4));
    ASSERT_TRUE(library.load("cave2/rock.png") && library.load_as("twin", "cave/bat.json"));
    ASSERT_EQ(library.load_folder().loaded, 2);
    const std::weak_ptr<const void> bat = detail::AssetData::shared(library.asset("bat"));
    EXPECT_EQ(library.unload_folder("cave"), 2);
    EXPECT_TRUE(bat.expired());
    EXPECT_THAT(asset_ids(), ElementsAre("rock"));
    EXPECT_EQ(library.unload_folder("shared/"), 1);
    EXPECT_EQ(library.load_folder("cave").loaded, 1);
}

TEST_F(GameLibrary, UnloadingAFolderFreesItsTexturesUnlessTheyAreShared) {
    files.add("game/cave/rock.png", test::png(4, 4));
    files.add("game/cave/rock.kineo.json", "{}");
    ASSERT_TRUE(library.load("shared/sheet.png"));
    ASSERT_EQ(library.load_folder("cave").loaded, 2);
    Renderer renderer{{.files = &files}};
    const auto color_of = [&](const Asset& asset) {
        DrawList list;
        list.add(Player{asset}.pose());
        Canvas canvas{Size{1, 1}};
        EXPECT_TRUE(renderer.render(list, canvas));
        return canvas.image().at(0, 0);
    };
    for (const char* id : {"bat", "rock", "sheet"}) EXPECT_EQ(color_of(library.asset(id)), white);

    library.unload_folder("cave");
    color_of({});
    // Only a texture that was freed is read again, and shows the new colour.
    constexpr Color green{0, 255, 0};
    files.add("game/cave/rock.png", *encode_png(Image{{4, 4}, green}));
    files.add("game/shared/sheet.png", *encode_png(Image{{16, 4}, green}));
    ASSERT_EQ(library.load_folder("cave").loaded, 2);
    EXPECT_EQ(color_of(library.asset("rock")), green);
    EXPECT_EQ(color_of(library.asset("bat")), white);
}

TEST_F(GameLibrary, KnowsTheIdOfEveryVersionThatItGave) {
    ASSERT_EQ(library.load_folder().loaded, 2);
    const Asset first = library.asset("bat");
    const Graph graph = library.graph("brain");
    write_bat("0.2");
    write_graph("swim");
    ASSERT_EQ(library.reload().graphs.size(), 1);
    EXPECT_EQ(library.id_of(library.asset("bat")), "bat");
    library.unload_all();
    EXPECT_EQ(library.id_of(first), "bat");
    EXPECT_EQ(library.id_of(graph), "brain");
    EXPECT_EQ(library.id_of(*AssetBuilder::from(first).build()), std::nullopt);
    EXPECT_EQ(library.id_of(Asset{}), std::nullopt);
}

TEST_F(GameLibrary, ASnapshotFromBeforeReloadsGetsTheLatestVersions) {
    ASSERT_EQ(library.load_folder().loaded, 2);
    World world;
    const SpriteId bat = world.add(library.asset("bat"));
    world.set_animator(bat, Animator{library.graph("brain")});
    World snapshot = world;
    world.remove(bat);
    for (const char* seconds : {"0.2", "0.3"}) {
        write_bat(seconds);
        write_graph(seconds);
        library.reload().apply_to(world);
    }

    const auto expect_latest = [&](const World& restored) {
        EXPECT_EQ(asset_in(restored, bat), library.asset("bat"));
        EXPECT_EQ(restored.animator(bat)->graph(), library.graph("brain"));
    };
    world = snapshot;
    expect_latest(world);
    expect_latest(World{snapshot});
    const std::weak_ptr<const void> first = detail::AssetData::shared(asset_in(snapshot, bat));
    world = std::move(snapshot);
    expect_latest(world);
    world.advance(0.0);  // Until then, the last step's events may refer to it.
    EXPECT_TRUE(first.expired());
}

TEST_F(GameLibrary, AnEditCanBeTakenBackAndAPlainRebindRollsBack) {
    ASSERT_TRUE(library.load("cave/bat.json"));
    const Asset first = library.asset("bat");
    const Asset second = *AssetBuilder::from(first).build();
    World world;
    const SpriteId bat = world.add(first);
    const World at_first = world;
    world.rebind(first, second);
    world = at_first;
    EXPECT_EQ(asset_in(world, bat), first);

    library.replace("bat", second).apply_to(world);
    const World at_second = world;
    library.replace("bat", first).apply_to(world);
    for (const World& restored : {world, at_first, at_second}) EXPECT_EQ(asset_in(restored, bat), first);
}

}  // namespace
}  // namespace kineo
