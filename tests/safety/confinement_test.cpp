#include <gmock/gmock.h>
#include <gtest/gtest.h>

#ifdef __unix__
#include <sys/stat.h>
#endif

#include "kineo/kineo.hpp"
#include "support/scratch_folder.hpp"

namespace kineo::test {
namespace {

namespace fs = std::filesystem;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* is_outside = "is outside the folder that reading is confined to";

std::string chains_showing(const std::string& texture) {
    return R"({"coordinateType": "Pixel", "animationChains": [{"name": "a", "frames": [{"textureName": ")" + texture +
           R"(", "frameLength": 1, "rightCoordinate": 4, "bottomCoordinate": 4}]}]})";
}

/// The folder `mod`, and beside it `mod-private`, whose name starts the same.
class Confinement : public testing::Test {
protected:
    [[nodiscard]] std::string make_mod() const {
        const std::string picture = *encode_png(Image{{4, 4}, white});
        folder.write("mod/art/own.png", picture);
        folder.write("mod-private/secret.png", picture);
        folder.write("mod-private/secret.achj", chains_showing("secret.png"));
        return folder.path("mod");
    }

    [[nodiscard]] Result<Asset> load_showing(const std::string& texture) const {
        return load(folder.write("mod/a.achj", chains_showing(texture)), options);
    }

    template <class T>
    static std::string said(const Result<T>& result) {
        return to_string(result.diagnostics());
    }

    ScratchFolder folder;
    ConfinedFiles files{make_mod()};
    LoadOptions options{.files = &files};
};

TEST_F(Confinement, ReadsWhatIsInsideHoweverItIsNamed) {
    for (const std::string& path : {std::string{"art/own.png"},
                                    {"../mod/art/own.png"},
                                    {"ART/Own.PNG"},
                                    {"C:/me/art/own.png"},
                                    folder.path("mod/art/own.png")}) {
        const Result<Asset> asset = load_showing(path);
        ASSERT_TRUE(asset) << said(asset);
        EXPECT_EQ(asset->textures()[0].size, (Size{4, 4})) << path;
    }
    EXPECT_TRUE(load_showing("not/drawn/yet.png"));
}

TEST_F(Confinement, RefusesATextureOutsideWhetherOrNotItExists) {
    for (const std::string& path : {std::string{"../mod-private/secret.png"},
                                    {"../MOD-PRIVATE/Secret.png"},
                                    {R"(art\\..\\..\\mod-private\\secret.png)"},
                                    {"../mod-private/none.png"},
                                    folder.path("mod-private/secret.png")}) {
        const Result<Asset> asset = load_showing(path);
        EXPECT_FALSE(asset) << path;
        EXPECT_THAT(said(asset), HasSubstr(is_outside));
    }
    options.files = &disk();
    EXPECT_TRUE(load_showing("../mod-private/secret.png"));
}

TEST_F(Confinement, NeverAsksTheGameAboutAPathOutside) {
    std::vector<std::string> asked;
    options.texture_size = [&](std::string_view path) { return asked.emplace_back(path), Size{4, 4}; };
    EXPECT_FALSE(load_showing("../mod-private/secret.png"));
    EXPECT_THAT(asked, IsEmpty());
    EXPECT_TRUE(load_showing("art/packed.png"));
}

TEST_F(Confinement, HoldsForEveryFileThatAnotherNames) {
    const auto says = [&](std::string_view name, std::string_view text) {
        return said(load_document(folder.write(name, text), options));
    };
    EXPECT_THAT(says("mod/a.xml", R"(<TextureAtlas imagePath="../mod-private/secret.png">
        <SubTexture name="a" x="0" y="0" width="4" height="4"/></TextureAtlas>)"),
                HasSubstr(is_outside));
    EXPECT_THAT(says("mod/a.tres", R"([gd_resource type="SpriteFrames" format=2]
[ext_resource path="res://../mod-private/secret.png" type="Texture" id=1]
[resource]
animations = [{"frames": [ExtResource(1)], "name": "a"}])"),
                HasSubstr(is_outside));

    const Result<Scene> scene =
        load_scene(folder.write("mod/scene/a.txt", "changeFigure:../../mod-private/secret.achj;"), options);
    ASSERT_TRUE(scene);
    EXPECT_FALSE(scene->actors.back().asset);
    EXPECT_THAT(said(scene), HasSubstr(is_outside));

    options.append = {folder.path("mod-private/secret.achj")};
    EXPECT_THAT(said(load_showing("art/own.png")), HasSubstr(is_outside));
}

TEST_F(Confinement, HoldsForALibrary) {
    options.root = folder.path("mod");
    options.follow_paths = FollowPaths::anywhere;
    Library library{options};
    EXPECT_THAT(said(library.load("../mod-private/secret.achj")), HasSubstr(is_outside));
    EXPECT_EQ(library.load_folder("..").loaded, 0U);

    ASSERT_TRUE(load_showing("art/own.png"));
    ASSERT_TRUE(library.load("a.achj"));
    folder.write("mod/a.achj", chains_showing("../mod-private/secret.png"));
    const Changes changes = library.reload();
    EXPECT_TRUE(changes.empty());
    EXPECT_THAT(to_string(changes.diagnostics), HasSubstr(is_outside));
}

TEST_F(Confinement, DoesNotHoldForTheOutputOfAConversion) {
    ASSERT_TRUE(load_showing("art/own.png"));
    const Result<Conversion> made =
        convert(folder.path("mod/a.achj"), folder.path("mod-private/secret.xml"), {.load = options, .repack = true});
    ASSERT_TRUE(made) << said(made);
    EXPECT_EQ(made->files[0].path, folder.path("mod-private/secret-2.png"));
}

TEST_F(Confinement, AMissingFolderHoldsNothing) {
    EXPECT_EQ(ConfinedFiles{folder.path("none")}.kind(folder.path("mod/art/own.png")), Files::Kind::forbidden);
    EXPECT_EQ(files.kind(folder.path("mod/none/../../mod-private/secret.png")), Files::Kind::forbidden);
}

#ifdef __unix__
TEST_F(Confinement, FollowsOnlyLinksThatStayInside) {
    fs::create_symlink("art/own.png", folder.path("mod/near.png"));
    fs::create_symlink("../mod-private/secret.png", folder.path("mod/far.png"));
    fs::create_symlink("../mod-private/later.png", folder.path("mod/dangling.png"));
    fs::create_symlink("../mod-private", folder.path("mod/door"));
    fs::create_symlink("loop", folder.path("mod/loop"));
    EXPECT_EQ(said(load_showing("near.png")), "");
    for (const char* path : {"far.png", "dangling.png", "door/secret.png", "loop/a.png"}) {
        EXPECT_THAT(said(load_showing(path)), HasSubstr(is_outside)) << path;
    }
    for (const char* path : {"FAR.png", "DOOR/secret.png"}) {
        EXPECT_THAT(said(load_showing(path)), HasSubstr("not found")) << path;
    }
    EXPECT_THAT(files.list(folder.path("mod/door")), IsEmpty());

    fs::create_symlink("mod", folder.path("alias"));
    EXPECT_EQ(ConfinedFiles{folder.path("alias")}.kind(folder.path("mod/near.png")), Files::Kind::file);
}

TEST_F(Confinement, LinksCannotMakeASearchEndless) {
    for (const char* name : {"mod/x", "mod/y"}) fs::create_symlink(".", folder.path(name));
    options.limits.folders = 50;
    EXPECT_THAT(Library{options}.load_folder(folder.path("mod")).diagnostics, IsEmpty());
    options.files = &disk();
    EXPECT_THAT(Library{options}.load_folder(folder.path("mod")).diagnostics, IsEmpty());

    // With no ring, two links from each folder to the next still double the search each time.
    for (int i = 0; i < 8; ++i) {
        const fs::path level = folder.path("mod/" + std::to_string(i));
        fs::create_directory(level);
        for (const char* name : {"x", "y"}) fs::create_symlink("../" + std::to_string(i + 1), level / name);
    }
    EXPECT_THAT(to_string(Library{options}.load_folder(folder.path("mod")).diagnostics),
                HasSubstr("more folders than the limit folders=50"));
}

TEST_F(Confinement, HoldsForARendererAfterTheLoad) {
    DrawList list;
    list.add({*load_showing("later.png"), ClipId{0}, 0});
    fs::create_symlink("../mod-private/secret.png", folder.path("mod/later.png"));
    Canvas canvas{{4, 4}};
    EXPECT_THAT(said(Renderer{{.files = &files}}.render(list, canvas)), HasSubstr(is_outside));
    EXPECT_EQ(canvas.image(), Image({4, 4}));
}

// Opening the pipe would never return.
TEST_F(Confinement, PipesAndDevicesAreNeverOpenedEvenWithoutIt) {
    options.files = &disk();
    for (const char* name : {"mod/pipe.png", "mod/spritemap1.json", "mod/metadata.json"}) {
        ASSERT_EQ(mkfifo(folder.path(name).c_str(), 0600), 0);
    }
    for (const char* texture : {"pipe.png", "PIPE.png", "/dev/zero"}) {
        const Result<Asset> asset = load_showing(texture);
        ASSERT_TRUE(asset);
        DrawList list;
        list.add({*asset, ClipId{0}, 0});
        Canvas canvas{{4, 4}};
        EXPECT_THAT(said(Renderer{}.render(list, canvas)), HasSubstr("cannot read the file"));
    }
    EXPECT_THAT(said(load(folder.write("mod/Animation.json", R"({"AN": {"TL": {"L": []}}})"))),
                HasSubstr("not a regular file"));
    EXPECT_THAT(said(load_scene(folder.write("mod/scene/a.txt", "changeBg:../pipe.png;"))), HasSubstr("not found"));
}
#endif

}  // namespace
}  // namespace kineo::test
