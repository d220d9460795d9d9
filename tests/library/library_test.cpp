#include "kineo/formats/library.hpp"

#include "kineo/model/asset_builder.hpp"
#include "kineo/render/renderer.hpp"
#include "kineo/world/world.hpp"
#include "support/loading.hpp"
#include "support/scratch_folder.hpp"

namespace kineo {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr Color red{255, 0, 0};
constexpr Color blue{0, 0, 255};

std::string sheet_png(Color color, int width = 16) { return *encode_png(Image{{width, 4}, color}); }

/// Its clips are `idle` and a second one, of four frames each.
std::string bank_text(const std::string& id, const std::string& seconds = "0.1", const std::string& second = "walk") {
    return R"({"id": ")" + id + R"(", "spritesheetPath": "art/sheet.png", "frameWidth": 4, "frameHeight": 4,
      "columns": 4, "animations": [{"name": "idle", "loop": false, "frameRange": {"start": 0, "end": 3}},
      {"name": ")" +
           second + R"(", "loop": true, "frameRange": {"start": 0, "end": 3, "frameDuration": )" + seconds + "}}]}";
}

std::string one_chain(const std::string& clip, const std::string& texture = "art/sheet.png") {
    return "<AnimationChainArraySave><CoordinateType>Pixel</CoordinateType><AnimationChain><Name>" + clip +
           "</Name><Frame><TextureName>" + texture +
           "</TextureName><FrameLength>1</FrameLength><RightCoordinate>4</RightCoordinate>"
           "<BottomCoordinate>4</BottomCoordinate></Frame></AnimationChain></AnimationChainArraySave>";
}

std::string graph_text(const std::string& id, const std::string& second = "walk") {
    return R"({"graphId": ")" + id + R"(", "defaultState": "idle", "states": ["idle", ")" + second +
           R"("], "transitions": {"idle": [")" + second + R"("]}})";
}

std::string one_layer(int ticks, const std::string& element) {
    return R"({"L": [{"LN": "a", "FR": [{"I": 0, "DU": )" + std::to_string(ticks) + R"(, "E": [)" + element + "]}]}]}";
}

std::string one_sprite(int width) {
    return R"({"ATLAS": {"SPRITES": [{"SPRITE": {"name": "0", "x": 0, "y": 0, "h": 4, "w": )" + std::to_string(width) +
           "}}]}}";
}

std::string limb(int x) { return one_layer(1, R"({"ASI": {"N": "0", "MX": [1,0,0,1,)" + std::to_string(x) + ",0]}}"); }

class OnDisk : public testing::Test {
protected:
    OnDisk() { folder.write("art/sheet.png", sheet_png(red)); }

    Asset load_asset(const std::string& path, const std::string& text) {
        folder.write(path, text);
        const Result<std::string> id = library.load(path);
        EXPECT_TRUE(id) << to_string(id.diagnostics());
        return id ? library.asset(*id) : Asset{};
    }

    /// A split export, whose one symbol is in LIBRARY.
    void write_rig(const std::string& place) const {
        folder.write(place + "/Animation.json",
                     R"({"AN": {"N": "rig", "SN": "main", "TL": )" +
                         one_layer(2, R"({"SI": {"SN": "limb", "ST": "G", "MX": [1,0,0,1,0,0]}})") + "}}");
        folder.write(place + "/LIBRARY/limb.json", limb(0));
        folder.write(place + "/spritemap1.json", one_sprite(4));
        folder.write(place + "/spritemap1.png", sheet_png(red));
    }

    [[nodiscard]] std::vector<std::string> asset_ids() const {
        std::vector<std::string> ids;
        for (const auto& entry : library.assets()) ids.push_back(entry.id);
        return ids;
    }

    [[nodiscard]] bool reload_is_quiet() {
        const Changes changes = library.reload();
        return changes.empty() && changes.diagnostics.empty();
    }

    /// The pixel at the origin.
    Color drawn(const Player& player) {
        DrawList list;
        list.add(player.pose(), {});
        Canvas canvas{Size{1, 1}};
        EXPECT_TRUE(renderer.render(list, canvas));
        return canvas.image().at(0, 0);
    }

    test::ScratchFolder folder;
    std::vector<std::string> log;
    Library library{{.root = folder.path()}, [this](std::string_view line) { log.emplace_back(line); }};
    Renderer renderer;
};

using Libraries = OnDisk;
using HotReload = OnDisk;

TEST_F(Libraries, LoadAFolderPastFailuresAndForeignFiles) {
    folder.write("banks/a-broken.json", bank_text("broken").substr(0, 70));
    folder.write("banks/hero.json", bank_text("hero"));
    folder.write("banks/twin.json", bank_text("hero", "0.5"));
    folder.write("graphs/hero.json", graph_text("hero"));
    folder.write("package.json", R"({"name": "game"})");
    folder.write("fade.json", R"([{"alpha": "none", "duration": 100}])");
    folder.write(".git/old.json", bank_text("old"));

    const auto [loaded, diagnostics] = library.load_folder();
    EXPECT_EQ(loaded, 2U);
    ASSERT_EQ(diagnostics.size(), 2U) << to_string(diagnostics);
    EXPECT_EQ(diagnostics[0].place.file, folder.path("banks/a-broken.json"));
    EXPECT_EQ(to_string(diagnostics[1]), folder.path("banks/twin.json") +
                                             ": error: the id \"hero\" is already loaded, from " +
                                             folder.path("banks/hero.json"));
    EXPECT_THAT(asset_ids(), ElementsAre("hero"));
    EXPECT_EQ(library.asset("hero").clips()[1].duration, 400ms);
    EXPECT_EQ(library.graph("hero").default_state(), "idle");
    EXPECT_EQ(library.graphs().at(0).path, "graphs/hero.json");

    folder.write("graphs/new.json", graph_text("new"));
    EXPECT_EQ(library.load_folder("graphs").loaded, 1U);
    EXPECT_TRUE(library.load_folder("nowhere").diagnostics.has_errors());
}

TEST_F(Libraries, LetOnlyDeclaredIdsClash) {
    folder.write("a/List.achx", one_chain("first"));
    folder.write("b/List.achx", one_chain("second"));
    folder.write("a/hero.achx", one_chain("third"));
    folder.write("z/hero.json", bank_text("hero"));
    write_rig("a/rig");
    write_rig("b/rig");

    EXPECT_EQ(to_string(library.load_folder().diagnostics), "");
    EXPECT_THAT(asset_ids(), ElementsAre("List", "a/hero.achx", "b/List.achx", "b/rig/Animation.json", "hero", "rig"));
    EXPECT_EQ(library.asset("a/List.achx"), library.asset("List"));
    EXPECT_EQ(library.asset("b/List.achx").clips()[0].name, "second");
    EXPECT_THAT(to_string(library.load("a/rig").diagnostics()), HasSubstr("already loaded, as \"rig\""));

    folder.write("late.json", bank_text("List"));
    EXPECT_THAT(to_string(library.load("late.json").diagnostics()), HasSubstr("gets the id \"late.json\""));
}

TEST_F(Libraries, LeaveSpritesValidAfterAnUnload) {
    Player player{load_asset("hero.json", bank_text("hero"))};
    EXPECT_FALSE(library.unload_graph("hero"));
    EXPECT_TRUE(library.unload_asset("hero"));
    EXPECT_FALSE(library.unload_asset("hero"));
    EXPECT_FALSE(library.asset("hero"));
    player.advance(250ms);
    EXPECT_EQ(player.frame(), 2U);

    EXPECT_TRUE(library.load("hero.json"));
    library.unload_all();
    EXPECT_TRUE(library.assets().empty());
    folder.write("art/sheet.png", sheet_png(blue));
    EXPECT_TRUE(reload_is_quiet());
}

TEST_F(Libraries, LogEachLoad) {
    load_asset("hero.json", bank_text("hero", "0.16"));
    EXPECT_THAT(log, ElementsAre("[AnimationManager] Loading bank from '" + folder.path("hero.json") + "'",
                                 "[AnimationManager]   ID: hero", "[AnimationManager]   Spritesheet: 16×4 (4 columns)",
                                 "[AnimationManager]   Animation 'idle': 4 frames (0.4s once)",
                                 "[AnimationManager]   Animation 'walk': 4 frames (0.64s loop)",
                                 "[AnimationManager] Loaded bank 'hero' successfully"));
}

TEST_F(HotReload, KeepsClipAndPhaseThroughAnEditOfTheSameSizeAndTime) {
    Player player{load_asset("hero.json", bank_text("hero", "0.1"))};
    World world;
    const SpriteId sprite = world.add(player.asset(), {.clip = "walk"});
    player.play("walk");
    player.advance(250ms);
    world.advance(250ms);
    EXPECT_TRUE(reload_is_quiet());

    const fs::file_time_type written = fs::last_write_time(folder.path("hero.json"));
    fs::last_write_time(folder.write("hero.json", bank_text("hero", "0.2")), written);
    library.reload().apply_to(world, player);
    EXPECT_EQ(player.asset(), library.asset("hero"));
    EXPECT_EQ(player.clip_name(), "walk");
    EXPECT_EQ(player.time(), 500ms);
    EXPECT_EQ(world.player(sprite).value_or(Player{}).time(), 500ms);
    EXPECT_TRUE(reload_is_quiet());
}

TEST_F(HotReload, ReadsNoSettledFileUntilItsStampChanges) {
    struct Counting final : Files {
        Kind kind(std::string_view path) const override { return disk().kind(path); }
        std::vector<std::string> list(std::string_view path) const override { return disk().list(path); }
        std::optional<std::uint64_t> stamp(std::string_view path) const override { return disk().stamp(path); }
        Result<std::string> read(std::string_view path, std::size_t most) const override {
            ++reads;
            return disk().read(path, most);
        }
        mutable int reads = 0;
    } files;
    const auto write_long_ago = [&](const char* name, const std::string& bytes, std::chrono::hours age) {
        fs::last_write_time(folder.write(name, bytes), fs::file_time_type::clock::now() - age);
    };
    write_long_ago("hero.json", bank_text("hero"), 1h);
    write_long_ago("art/sheet.png", sheet_png(red), 1h);
    library = Library{{.root = folder.path(), .files = &files}};
    ASSERT_TRUE(library.load("hero.json"));
    files.reads = 0;
    EXPECT_TRUE(reload_is_quiet());
    EXPECT_EQ(files.reads, 0);

    write_long_ago("hero.json", bank_text("hero", "0.2"), 2h);
    write_long_ago("art/sheet.png", sheet_png(blue), 2h);
    const Changes changes = library.reload();
    EXPECT_EQ(changes.assets.size(), 1U);
    EXPECT_EQ(changes.textures.size(), 1U);
}

TEST_F(HotReload, KeepsTheOldAssetWhileAFileIsBrokenAndSaysSoOnce) {
    const Asset old = load_asset("hero.json", bank_text("hero"));
    const auto expect_refusal = [&](const char* why) {
        const Changes changes = library.reload();
        EXPECT_TRUE(changes.empty());
        EXPECT_THAT(to_string(changes.diagnostics), HasSubstr(why));
        EXPECT_EQ(library.asset("hero"), old);
        EXPECT_TRUE(reload_is_quiet());
    };
    folder.write("hero.json", bank_text("hero").substr(0, 70));
    expect_refusal("hero.json:1: error");
    folder.write("hero.json", graph_text("hero"));
    expect_refusal("the file has become a graph");
    fs::remove(folder.path("hero.json"));
    expect_refusal("cannot read the file");

    folder.write("hero.json", bank_text("hero", "0.3"));
    EXPECT_EQ(library.reload().assets.at(0).before, old);
}

TEST_F(HotReload, ReportsClipsAndStatesThatHaveGone) {
    Player player{load_asset("hero.json", bank_text("hero"))};
    load_asset("moves.json", graph_text("moves"));
    Animator animator{library.graph("moves")};
    animator.request("walk");
    animator.update(player);

    folder.write("hero.json", bank_text("renamed", "0.1", "run"));
    folder.write("moves.json", graph_text("moves", "run"));
    const Changes changes = library.reload();
    changes.apply_to(player, animator);
    EXPECT_THAT(to_string(changes.diagnostics),
                testing::AllOf(HasSubstr("clip \"walk\" has gone"), HasSubstr("state \"walk\" has gone"),
                               HasSubstr("its id has changed, but stays \"hero\"")));
    EXPECT_EQ(player.clip_name(), "idle");
    EXPECT_TRUE(animator.request("run"));
}

TEST_F(HotReload, ShowsARepaintedTextureButNotAHalfWrittenOne) {
    Player player{load_asset("hero.achx", one_chain("idle"))};
    EXPECT_EQ(drawn(player), red);

    const std::string wider = sheet_png(blue, 32);
    for (const std::size_t written : {std::size_t{0}, wider.size() / 2}) {
        folder.write("art/sheet.png", wider.substr(0, written));
        const Changes changes = library.reload();
        EXPECT_TRUE(changes.empty());
        EXPECT_THAT(to_string(changes.diagnostics), HasSubstr("sheet.png: error"));
        EXPECT_TRUE(reload_is_quiet());
    }
    folder.write("art/sheet.png", wider);
    library.reload().apply_to(player, renderer);
    EXPECT_EQ(player.asset().textures()[0].size.width, 32);
    EXPECT_EQ(drawn(player), blue);
}

TEST_F(HotReload, NoticesATextureThatWasMissing) {
    const Asset asset = load_asset("hero.achx", one_chain("idle", "late.png"));
    ASSERT_TRUE(asset);
    EXPECT_TRUE(asset.textures()[0].size.empty());
    folder.write("hero.achx.bak", "");
    EXPECT_TRUE(reload_is_quiet());
    folder.write("LATE.png", sheet_png(blue));
    EXPECT_EQ(library.reload().assets.at(0).after.textures()[0].size.width, 16);
}

TEST_F(HotReload, FollowsSpritemapsSymbolFilesAndAppendedFiles) {
    write_rig("rig");
    folder.write("extra.achx", one_chain("wave"));
    ASSERT_TRUE(library.load("rig", {.append = {"extra.achx"}}));
    const auto reloaded = [&] { return library.reload().assets.at(0).after; };

    folder.write("rig/spritemap1.json", one_sprite(8));
    EXPECT_EQ(reloaded().anchor().value_or(RigAnchor{}).box, (Rect{0, 0, 8, 4}));
    folder.write("rig/LIBRARY/limb.json", limb(5));
    EXPECT_EQ(reloaded().anchor().value_or(RigAnchor{}).box, (Rect{5, 0, 8, 4}));
    folder.write("rig/metadata.json", R"({"framerate": 10})");
    EXPECT_EQ(reloaded().clips()[0].duration, 200ms);
    folder.write("extra.achx", one_chain("bows"));
    EXPECT_NE(reloaded().find("bows"), ClipId::none);
}

TEST_F(HotReload, SwapsInAnAssetEditedInCode) {
    Player player{load_asset("hero.json", bank_text("hero"))};
    EXPECT_EQ(drawn(player), red);
    AssetBuilder edited = AssetBuilder::from(player.asset());
    edited.clips[0].frames[0].parts[0].matrix.tx += 10;
    library.replace("hero", *edited.build()).apply_to(player);
    EXPECT_EQ(drawn(player), transparent);

    folder.write("art/sheet.png", sheet_png(blue));
    EXPECT_TRUE(library.reload().assets.empty()) << "repainting the sheet leaves the edit alone";
    EXPECT_TRUE(library.replace("nobody", player.asset()).diagnostics.has_errors());
    EXPECT_TRUE(library.replace("hero", Asset{}).diagnostics.has_errors());
    EXPECT_EQ(library.asset("hero"), player.asset());
}

TEST_F(OnDisk, ABankFindsTheSheetBesideIt) {
    folder.write("banks/art/sheet.png", sheet_png(blue));
    fs::remove(folder.path("art/sheet.png"));
    EXPECT_EQ(load_asset("banks/a.json", bank_text("a")).textures()[0].path, folder.path("banks/art/sheet.png"));
}

TEST_F(OnDisk, ARigIsFoundByItsFolderOrItsFileHoweverItWasLoaded) {
    folder.write("cast/bat/Animation.json", R"({"AN": {"N": "flier", "SN": "main", "TL": )" + limb(0) + "}}");
    folder.write("cast/bat/spritemap1.json", one_sprite(4));
    folder.write("cast/bat/spritemap1.png", sheet_png(red));
    ASSERT_EQ(library.load_folder("cast").loaded, 1U);
    EXPECT_TRUE(library.asset("cast/bat"));
    EXPECT_TRUE(library.unload_asset("cast/bat/Animation.json"));
    EXPECT_FALSE(library.asset("cast/bat"));
    ASSERT_TRUE(library.load("cast/bat"));
    EXPECT_TRUE(library.asset("cast/bat/Animation.json"));
}

TEST_F(OnDisk, NoPathLeadsOutOfTheRootUnlessAllowed) {
    folder.write("content/a.achx", one_chain("a", "../art/sheet.png"));
    Library inside{{.root = folder.path("content")}};
    EXPECT_THAT(to_string(inside.load("a.achx").diagnostics()),
                HasSubstr("error: texture \"../art/sheet.png\" leads outside the root"));
    Library allowed{{.root = folder.path("content"), .follow_paths = FollowPaths::relative}};
    EXPECT_EQ(to_string(allowed.load("a.achx").diagnostics()), "");
}

TEST_F(OnDisk, ASharedSheetIsWatchedUntilItsLastAssetGoes) {
    load_asset("a.achx", one_chain("a"));
    load_asset("b.achx", one_chain("b"));
    library.unload_asset("a");
    folder.write("art/sheet.png", sheet_png(blue));
    EXPECT_THAT(library.reload().textures, ElementsAre(folder.path("art/sheet.png")));
    library.unload_asset("b");
    folder.write("art/sheet.png", sheet_png(red));
    EXPECT_TRUE(library.reload().empty());
}

}  // namespace
}  // namespace kineo
