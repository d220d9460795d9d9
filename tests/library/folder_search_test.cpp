#include "kineo/formats/library.hpp"
#include "kineo/library/folder_documents.hpp"
#include "support/animated_pictures.hpp"
#include "support/loading.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class FolderSearching : public Loading {
protected:
    void add(const std::string& path, std::string text = png(4, 4)) { files.add("game/" + path, std::move(text)); }

    static std::string sparrow(const std::string& picture, const std::string& clip = "a") {
        return "<TextureAtlas imagePath='" + picture + "'><SubTexture name='" + clip +
               "' width='1' height='1'/></TextureAtlas>";
    }
    static std::string atlas(const std::string& picture) { return picture + "\na\nbounds:0,0,1,1\n"; }

    /// Each asset as `id=path`, after loading a folder with no diagnostic.
    Lines after_loading(std::string_view folder = {}) {
        EXPECT_EQ(to_string(library.load_folder(folder).diagnostics), "");
        EXPECT_EQ(library.load_folder(folder).loaded, 0U);
        Lines entries;
        for (const auto& entry : library.assets()) entries.push_back(entry.id + "=" + entry.path);
        return entries;
    }

    std::string log;
    Library library{{.root = "game", .files = &files}, [this](std::string_view line) { log += line; }};
};

TEST_F(FolderSearching, UnusedAnimationsAreAssetsButStillPicturesAreNot) {
    for (const char* path : {"hero/walk/1.png", "hero/walk/2.png", "hero/walk/logo.png", "hero/face1.png", "rock.png"})
        add(path);
    add("still.gif", gif(2, 1, {{"rr"}}));
    add("fx/boom1.gif", two_frame_gif());
    add("fx/boom2.gif", two_frame_gif());
    for (const char* path : {"ui/page1.png", "ui/page2.png"}) add(path);
    add("ui/icons.atlas", atlas("page1.png") + "\n" + atlas("page2.png"));
    EXPECT_THAT(after_loading(),
                ElementsAre("boom1=fx/boom1.gif", "boom2=fx/boom2.gif", "icons=ui/icons.atlas", "walk=hero/walk"));
    EXPECT_EQ(library.asset("walk").clips().size(), 1U);
    EXPECT_EQ(library.unload_folder("hero/walk"), 1U);
}

TEST_F(FolderSearching, OnlyTheUnusedPicturesOfAFolderMakeItsAsset) {
    for (const char* path :
         {"art/sheet1.png", "art/sheet2.png", "art/dust1.png", "art/dust2.png", "art/more/1.png", "art/more/2.png"})
        add(path);
    add("art/fire.gif", two_frame_gif());
    add("z/a.xml", sparrow("../art/sheet1.png"));
    add("z/b.xml", sparrow("../art/sheet2.png"));
    add("z/c.xml", sparrow("../art/fire.gif"));
    ASSERT_EQ(library.load_folder("z").loaded, 3U);
    EXPECT_THAT(after_loading(), ElementsAre("a=z/a.xml", "art=art", "b=z/b.xml", "c=z/c.xml", "more=art/more"));
    EXPECT_EQ(library.asset("art").textures().size(), 2U);
}

TEST_F(FolderSearching, PagesAndAppendedFilesAreNoAssets) {
    add("s.png");
    const auto page = [](const std::string& other) {
        return R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}, "meta": {"image": "s.png", "related_multi_packs": [")" +
               other + R"("]}})";
    };
    add("map-0.json", page("map-1.json"));
    add("map-1.json", page("map-0.json"));
    add("extra.xml", sparrow("s.png", "extra"));
    add("spark.gif", two_frame_gif());
    add("hero.xml", sparrow("s.png"));
    add("hero.kineo.json", R"({"load": {"append": ["extra.xml", "spark.gif"]}})");
    add("twin.kineo.json", R"({"file": "rock.xml"})");
    add("rock.xml", sparrow("s.png"));

    Lines paths;
    for (const auto& entry : load_documents("game", options).entries) paths.push_back(entry.path);
    EXPECT_THAT(paths, ElementsAre("game/hero.xml", "game/map-0.json", "game/rock.xml", "game/twin.kineo.json"));
    EXPECT_THAT(after_loading(),
                ElementsAre("hero=hero.xml", "map-0=map-0.json", "rock=rock.xml", "twin=twin.kineo.json"));
    EXPECT_THAT(log, AllOf(HasSubstr("hero.xml"), Not(HasSubstr("extra.xml"))));

    add("extra.kineo.json", "{}");
    EXPECT_EQ(library.load_folder().loaded, 1U);
}

TEST_F(FolderSearching, PreviewsAndSourcesTakeNeitherAnIdNorASidecar) {
    for (const char* path : {"hero/1.png", "hero/2.png", "hero.png", "z/rock.png", "rock.png", "door.png"}) add(path);
    add("hero.atlas", atlas("hero.png"));
    add("hero.xml", sparrow("hero.png", "run"));
    add("hero.kineo.json", R"({"clips": {"run": {"speed": 2}}})");
    for (const char* path : {"hero.gif", "rock.gif", "door.gif"}) add(path, two_frame_gif());
    add("z/rock.kineo.json", "{}");
    add("door.kineo.json", "{}");
    EXPECT_THAT(after_loading(),
                ElementsAre("door=door.png", "door.gif=door.gif", "hero=hero.xml", "hero+=hero",
                            "hero.atlas=hero.atlas", "hero.gif=hero.gif", "rock=z/rock.png", "rock.gif=rock.gif"));
}

TEST_F(FolderSearching, APreviewDoesNotHideARigsFolder) {
    add("bat/Animation.json",
        R"({"AN": {"N": "flier", "SN": "main", "TL": {"L": [{"LN": "a", "FR": [{"I": 0, "DU": 1, "E": []}]}]}}, "MD": {"FRT": 24}})");
    add("bat/spritemap1.json", R"({"ATLAS": {"SPRITES": []}, "meta": {"image": "spritemap1.png"}})");
    add("bat/spritemap1.png");
    add("bat.gif", two_frame_gif());
    ASSERT_EQ(library.load_folder().loaded, 2U);
    EXPECT_EQ(library.asset("bat"), library.asset("flier"));
}

TEST_F(FolderSearching, ABrokenFileKeepsItsId) {
    add("hero.achx", "<");
    add("hero.gif", two_frame_gif());
    const Library::FolderReport report = library.load_folder();
    EXPECT_EQ(report.diagnostics.size(), 1U);
    EXPECT_EQ(report.loaded, 0U);
}

TEST_F(FolderSearching, ASidecarIsForASheetUnlessItCutsThePicture) {
    add("ui.png");
    add("ui.atlas", atlas("ui.png"));
    add("ui.kineo.json", R"({"clips": {"a": {"speed": 2}}})");
    EXPECT_THAT(after_loading(), ElementsAre("ui=ui.atlas"));
    EXPECT_EQ(library.asset("ui").clips()[0].speed, 2);

    library.unload_all();
    add("ui.kineo.json", R"({"load": {"grid": [2, 2]}})");
    EXPECT_THAT(after_loading(), ElementsAre("ui=ui.png", "ui.atlas=ui.atlas"));
}

TEST_F(FolderSearching, ASidecarMakesOneAssetOfAFolderAndItsSubfolders) {
    for (const char* path : {"hero/run/1.png", "hero/run/2.png", "hero/hit/1.png", "hero/hit/2.png"}) add(path);
    EXPECT_THAT(after_loading(), ElementsAre("hit=hero/hit", "run=hero/run"));
    add("hero.kineo.json", "{}");
    for (const char* folder : {"", "hero"}) {
        library.unload_all();
        EXPECT_THAT(after_loading(folder), ElementsAre("hero=hero"));
        EXPECT_EQ(library.asset("hero").clips().size(), 2U);
    }
}

TEST_F(FolderSearching, TheRootsOwnPicturesReadNothingOutsideIt) {
    add("1.png");
    add("2.png");
    files.add("game.kineo.json", "broken");
    EXPECT_THAT(after_loading(), ElementsAre("game=."));
}

TEST_F(FolderSearching, FramesAndAnimatedPicturesReload) {
    add("walk/1.png");
    add("walk/2.png");
    add("fire.gif", two_frame_gif());
    ASSERT_EQ(library.load_folder().loaded, 2U);
    add("walk/Thumbs.db", "x");
    EXPECT_TRUE(library.reload().empty());

    add("walk/2.png", *encode_png(Image{{4, 4}}));
    const Changes repainted = library.reload();
    EXPECT_THAT(repainted.textures, ElementsAre("game/walk/2.png"));
    EXPECT_TRUE(repainted.assets.empty());

    add("walk/3.png");
    add("fire.gif", gif(2, 1, {{"rr"}, {"gg"}, {"bb"}}));
    EXPECT_EQ(library.reload().assets.size(), 2U);
    for (const char* id : {"walk", "fire"}) EXPECT_EQ(library.asset(id).clips()[0].frames.count, 3U);

    add("walk.kineo.json", R"({"clips": {"walk": {"speed": 2}}})");
    EXPECT_EQ(library.reload().assets.size(), 1U);
    EXPECT_EQ(library.asset("walk").clips()[0].speed, 2);
}

}  // namespace
}  // namespace kineo::test
