#include "support/animated_pictures.hpp"
#include "support/loading.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class NumberedPictures : public Loading {
protected:
    void add(const Lines& paths) {
        for (const std::string& path : paths) files.add(path, png(4, 4));
    }

    /// Each clip as `name: picture picture`.
    Lines clips_of(std::string_view folder) {
        const Result<Asset> asset = load(folder, options);
        if (!asset) return lines(asset);
        Lines clips;
        for (const Clip& clip : asset->clips()) {
            std::string& text = clips.emplace_back(std::string{clip.name} + ":");
            for (const Frame& frame : asset->frames(clip)) {
                const std::string& path = asset->texture(asset->region(asset->parts(frame)[0].region).texture).path;
                text.append(" ").append(path.substr(path.rfind('/') + 1));
            }
        }
        for (const std::string& line : lines(asset)) clips.push_back(line);
        return clips;
    }
};

TEST_F(NumberedPictures, BareNumbersMakeAClipNamedAfterTheFolder) {
    add({"art/walk/0001.png", "art/walk/0002.PNG", "art/walk/0005.png"});
    for (const char* stray : {"Thumbs.db", "._0001.png", "notes 1.txt", "0003.psd"})
        files.add(std::string{"art/walk/"} + stray, "x");
    for (const char* folder : {"art/walk", "art/walk/", "./art/walk/."})
        EXPECT_THAT(clips_of(folder), ElementsAre("walk: 0001.png 0002.PNG 0005.png")) << folder;
    const Asset asset = *load("art/walk/", options);
    EXPECT_EQ(asset.name(), "walk");
    EXPECT_EQ(asset.clips()[0].duration, from_seconds(3.0 / 24));
    EXPECT_TRUE(asset.clips()[0].loop);
}

TEST_F(NumberedPictures, EachPrefixIsAClip) {
    add({"a/walk_1.png", "a/walk_10.png", "a/walk_2.png", "a/Run (2).png", "a/Run (11).png", "a/Run.png",
         "a/Idle.png"});
    EXPECT_THAT(clips_of("a"), ElementsAre("Run: Run.png Run (2).png Run (11).png",
                                           "walk: walk_1.png walk_2.png walk_10.png", "Idle: Idle.png"));
    options.pictures = {.single_pictures = false, .except = {"Run (2).png", "walk_1.png"}};
    EXPECT_THAT(clips_of("a"), ElementsAre("walk: walk_2.png walk_10.png"));
}

TEST_F(NumberedPictures, SubfoldersAreClips) {
    add({"a/walk/hero_0.png", "a/walk/hero_1.png", "a/idle/hero_0.png", "a/hit/left/1.png", "a/hit/left/2.png",
         "a/fx/dust1.png", "a/fx/dust2.png", "a/fx/spark1.png", "a/fx/spark2.png"});
    EXPECT_THAT(clips_of("a"), ElementsAre("fx/dust: dust1.png dust2.png", "fx/spark: spark1.png spark2.png",
                                           "hit/left: 1.png 2.png", "walk: hero_0.png hero_1.png", "idle: hero_0.png"));
    options.pictures.subfolders = false;
    EXPECT_EQ(load("a", options).diagnostics()[0].cause, Cause::unknown_format);
}

TEST_F(NumberedPictures, SheetsPreviewsAndCopiesAreNoFrames) {
    add({"a/w1.png", "a/w1@2x.png", "a/w2.jpg", "a/w2.png"});
    files.add("a/w.png", png(8, 4));
    files.add("a/preview.gif", two_frame_gif());
    files.add("a/w3.gif", two_frame_gif());
    EXPECT_THAT(clips_of("a"),
                ElementsAre("w: w1.png w2.png", "a/w3.gif: warning: it is left out, since it is animated",
                            R"(a/w2.jpg: warning: it is left out, since "w2.png" has the same number)"));
}

TEST_F(NumberedPictures, FramesOfDifferentSizesShareTheirTopLeft) {
    files.add("a/1.png", png(4, 9));
    files.add("a/2.png", png(6, 2));
    const Asset asset = *load("a", options);
    EXPECT_THAT(quads(asset, "a"), ElementsAre(box(0, 0, 4, 9), box(0, 0, 6, 2)));
    EXPECT_EQ(asset.clips()[0].box, (Rect{0, 0, 6, 9}));
}

TEST_F(NumberedPictures, TheSidecarLiesBesideTheFolder) {
    add({"walk/1.png", "walk/2.png"});
    files.add("walk.kineo.json", R"({"clips": {"walk": {"speed": 0.5}}})");
    for (const char* path : {"walk", "walk/", "walk.kineo.json"}) {
        const Result<Asset> asset = load(path, options);
        ASSERT_THAT(lines(asset), ElementsAre());
        EXPECT_EQ(asset->clips()[0].speed, 0.5) << path;
    }
}

TEST_F(NumberedPictures, AGamesOwnTexturesAreNotOpened) {
    files.add("a/1.png", "");
    files.add("a/2.png", "");
    options.texture_size = [](std::string_view /*path*/) { return Size{3, 3}; };
    EXPECT_THAT(clips_of("a"), ElementsAre("a: 1.png 2.png"));
}

TEST_F(NumberedPictures, Errors) {
    add({"a/1.png", "a/logo.png"});
    EXPECT_THAT(clips_of("a"), ElementsAre("a: error: this is a folder, with no export or numbered pictures in it"));
    files.add("a/2.png", "text");
    EXPECT_THAT(clips_of("a"), ElementsAre(HasSubstr("a/2.png: error: not a PNG")));
    EXPECT_EQ(load("a", options).diagnostics()[0].cause, Cause::bad_data);
    options.limits.frames = 1;
    EXPECT_THAT(clips_of("a"), ElementsAre(HasSubstr("the limit frames=1")));
}

}  // namespace
}  // namespace kineo::test
