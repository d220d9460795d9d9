#include "kineo/convert/pack_files.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <limits>
#include <random>
#include <set>
#include <stdexcept>

#include "convert/packing/path_pattern.hpp"
#include "kineo/kineo.hpp"
#include "support/assets.hpp"

namespace kineo {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Random opaque colours, inside a transparent margin.
Image speckled(Size size, unsigned seed, int margin = 0) {
    std::mt19937 random{seed};
    const auto byte = [&] { return static_cast<std::uint8_t>(random()); };
    Image image{size};
    for (int y = margin; y < size.height - margin; ++y) {
        for (int x = margin; x < size.width - margin; ++x) image.at(x, y) = {byte(), byte(), byte()};
    }
    return image;
}

class PackFiles : public testing::Test {
protected:
    PackFiles() { options.load.files = &files; }

    void add_picture(const std::string& path, const Image& image) { files.add("art/" + path, *encode_png(image)); }

    void add_samples() {
        for (const std::string& path : list_files(KINEO_SAMPLES).paths) {
            if (!path.starts_with("generator")) files.add("art/" + path, *read_file(KINEO_SAMPLES "/" + path));
        }
    }

    /// Makes the only asset show each of these rectangles of `picture` in turn.
    void show_regions(const Image& picture, std::vector<Rect> rects, std::function<void(AssetBuilder&)> edit = {}) {
        add_picture("a.png", picture);
        options.load.edit = [rects = std::move(rects), edit = std::move(edit)](AssetBuilder& asset) {
            asset.regions.clear();
            asset.named_regions.clear();
            asset.clips = {{.name = "all"}};
            for (const Rect& rect : rects)
                asset.clips[0].frames.push_back({from_seconds(1.0), {{asset.add_region({}, rect)}}});
            if (edit) edit(asset);
        };
        files.add("art/a.kineo.json", R"({"version": 1})");
    }

    Result<PackedFiles> run() const { return pack_files(inputs, "out/game.kineo", options); }
    std::string messages() const { return to_string(run().diagnostics()); }

    Pack packed() {
        const Result<PackedFiles> result = run();
        if (!result) throw std::logic_error{to_string(result.diagnostics())};
        for (const Conversion::File& file : result->output.files) files.add(file.path, file.bytes);
        const auto bytes = std::make_shared<const std::string>(result->output.files.back().bytes);
        const Result<Pack> pack = open_pack_bytes(std::as_bytes(std::span{*bytes}), "out/game.kineo", bytes);
        if (!pack) throw std::logic_error{to_string(pack.diagnostics())};
        return *pack;
    }

    Library loose() const {
        LoadOptions from_root = options.load;
        from_root.root = "art";
        Library library{from_root};
        library.load_folder();
        return library;
    }

    /// The largest difference in a premultiplied channel, over the middle of every `step`th frame.
    int difference(const Asset& one, const Asset& other, Sampling sampling, float zoom, std::size_t step = 1) const {
        Renderer renderer{{.sampling = sampling, .files = &files}};
        int largest = 0;
        for (const Clip& clip : one.clips()) {
            for (std::size_t i = 0; i < clip.frames.count; i += step) {
                const Frame& frame = one.frames(clip)[i];
                const auto draw = [&](const Asset& asset) {
                    DrawList list;
                    list.add(sample(asset, clip.name, frame.start + frame.duration / 2),
                             {.position = {48.3F, 60.2F}, .scale = {zoom, zoom}});
                    Canvas canvas{Size{128, 128}};
                    EXPECT_TRUE(renderer.render(list, canvas));
                    return canvas;
                };
                largest = std::max(largest, difference(draw(one), draw(other)));
            }
        }
        return largest;
    }

    static int difference(const Canvas& one, const Canvas& other) {
        int largest = 0;
        for (int y = 0; y < one.size().height; ++y) {
            if (std::ranges::equal(one.row(y), other.row(y))) continue;
            const auto a = std::as_bytes(one.row(y));
            const auto b = std::as_bytes(other.row(y));
            for (std::size_t i = 0; i < a.size(); ++i) largest = std::max(largest, std::abs(int(a[i]) - int(b[i])));
        }
        return largest;
    }

    /// Bilinear weights are 256ths, which can round the other way at another place on a sheet.
    void expect_same_look(const Asset& before, const Asset& after, std::size_t step = 1) const {
        ASSERT_TRUE(before && after);
        for (const float zoom : {1.F, 2.3F}) {
            EXPECT_EQ(difference(before, after, Sampling::nearest, zoom, step), 0) << before.name();
            EXPECT_LE(difference(before, after, Sampling::bilinear, zoom, step), 2) << before.name();
        }
    }

    static std::vector<std::string> sheets_of(const Asset& asset) {
        std::vector<std::string> paths;
        for (const Texture& texture : asset.textures()) paths.push_back(texture.path);
        return paths;
    }

    MemoryFiles files;
    std::vector<std::string> inputs{"art"};
    PackFilesOptions options;
};

TEST_F(PackFiles, TheSamplesKeepTheirIdsAndLookTheSame) {
    add_samples();
    EXPECT_EQ(messages(), "art/story/scene/start.txt: warning: a scene script is not packed\n");
    const Pack pack = packed();
    const Library library = loose();
    for (const auto& [id, path, asset] : library.assets()) {
        ASSERT_TRUE(pack.assets.contains(id)) << id;
        EXPECT_EQ(pack.assets.at(id).paths[0], path);
        EXPECT_EQ(pack.assets.at(id).graph, library.id_of(library.graph_for(id)).value_or(""));
        expect_same_look(asset, pack.asset(id), 5);
    }
    EXPECT_EQ(pack.assets.size(), library.assets().size() + 1) << "and the story's background";
    EXPECT_EQ(pack.asset("dusk").textures()[0].source->path, "story/background/dusk.png");
    EXPECT_THAT(pack.assets.at(std::string{pack.asset("fox-rig").name()}).paths,
                ElementsAre("fox-rig/Animation.json", "fox-rig"));
    EXPECT_TRUE(pack.graph("hero"));
    EXPECT_EQ(pack.tweens.size(), 6U);
    EXPECT_THAT(pack.tweens.at("wake").paths, ElementsAre("story/animation/wake.json"));
}

TEST_F(PackFiles, FiveHundredSortedSpritesOfThreeKindsTakeOneDrawCall) {
    add_samples();
    inputs = {"art/hero.achx", "art/slime.json", "art/coin.achj"};
    const auto draw_calls = [](const auto& source) {
        World world;
        world.set_y_sort(0, true);
        std::mt19937 random{1};
        for (int i = 0; i < 500; ++i) {
            const Vec2 position{static_cast<float>(random() % 800), static_cast<float>(random() % 600)};
            world.add(source.asset(std::array{"hero", "slime", "coin"}[i % 3]), {.position = position});
        }
        DrawList list;
        world.draw(list);
        EXPECT_GE(list.quad_count(), 500U);
        return list.runs().size();
    };
    EXPECT_GT(draw_calls(loose()), 300U);
    EXPECT_EQ(draw_calls(packed()), 1U);
}

TEST_F(PackFiles, AwkwardRegionsLookTheSame) {
    Image picture = speckled({40, 24}, 1, 3);
    for (int y = 0; y < 24; ++y) picture.at(20, y) = transparent;
    const std::vector<Rect> rects{{0, 0, 20, 24},   {4.5F, 3.25F, 9.25F, 7.5F},
                                  {-6, -4, 14, 12}, {30, 15, 20, 20},
                                  {100, 100, 8, 8}, {0, 0, 3, 24},
                                  {5, 5, 0, 0},     {8, 8, 6, 6}};
    for (const Size authored : {Size{40, 24}, Size{20, 12}, Size{50, 48}}) {
        show_regions(picture, rects, [&](AssetBuilder& asset) { asset.textures[0].size = authored; });
        const Asset asset = packed().asset("a");
        expect_same_look(loose().asset("a"), asset);
        EXPECT_EQ(*asset.textures()[0].source, (TextureSource{"a.png", authored}));
        for (std::uint32_t i = 0; i < rects.size(); ++i) EXPECT_EQ(asset.region_source(RegionId{i})->rect, rects[i]);
    }
}

TEST_F(PackFiles, TrimmingLeavesOnePixelAndAnEmptyFrameKeepsItsPart) {
    show_regions(speckled({32, 32}, 1, 10), {{0, 0, 32, 32}, {0, 0, 8, 8}});
    const Asset asset = packed().asset("a");
    EXPECT_EQ(asset.region_source(RegionId{0})->kept, (Rect{9, 9, 14, 14}));
    EXPECT_EQ(asset.region_source(RegionId{1})->kept, (Rect{0, 0, 1, 1}));
    EXPECT_EQ(asset.parts(asset.frames(asset.clips()[0])[1]).size(), 1U);
    EXPECT_EQ(asset.clips()[0].box, (Rect{0, 0, 32, 32}));

    options.trim = false;
    EXPECT_EQ(packed().asset("a").region_source(RegionId{0})->kept, (Rect{0, 0, 32, 32}));
}

TEST_F(PackFiles, AStillPictureIsWholeAndEqualPicturesAreStoredOnce) {
    add_picture("one.png", speckled({16, 16}, 1, 4));
    add_picture("ui/one.png", speckled({16, 16}, 1, 4));
    const Pack pack = packed();
    EXPECT_EQ(pack.sheets.at(0).size, (Size{18, 18}));
    EXPECT_EQ(pack.asset("one").region({}).rect, (Rect{1, 1, 16, 16}));
    EXPECT_EQ(pack.assets.at("ui/one.png").content.region({}).rect, (Rect{1, 1, 16, 16}));
    EXPECT_DOUBLE_EQ(run()->sheets[0].fill, 16.0 * 16 / 18 / 18);
}

TEST_F(PackFiles, RegionsThatOverlapMuchShareTheirPixels) {
    std::vector<Rect> rects;
    for (int x = 0; x <= 32; ++x) rects.push_back({static_cast<float>(x), 0, 32, 16});
    show_regions(speckled({64, 16}, 1), rects);
    const Pack pack = packed();
    EXPECT_EQ(pack.sheets.at(0).size, (Size{66, 18}));
    expect_same_look(loose().asset("a"), pack.asset("a"), 8);
}

TEST_F(PackFiles, AMeshKeepsWhatItReachesOutsideItsRegion) {
    add_picture("page.png", speckled({32, 32}, 1));
    files.add("art/flag.atlas", "page.png\nsize: 32, 32\ncloth\nbounds: 4, 12, 8, 8\n");
    files.add("art/flag.json", R"({"skeleton": {"spine": "4.2.11"}, "bones": [{"name": "root"}],
        "slots": [{"name": "s", "bone": "root", "attachment": "cloth"}],
        "skins": [{"name": "default", "attachments": {"s": {"cloth": {"type": "mesh", "hull": 3,
            "uvs": [-1, -0.5, 2, 0, 0.5, 1.75], "triangles": [0, 1, 2], "vertices": [-15, 15, 20, 10, 0, -20]}}}}],
        "animations": {"still": {}}})");
    add_picture("other.png", speckled({30, 40}, 2));
    expect_same_look(loose().asset("flag"), packed().asset("flag"));
    options.extrude = 0;
    expect_same_look(loose().asset("flag"), packed().asset("flag"));
}

TEST_F(PackFiles, PremultipliedPixelsStaySoOnTheirOwnSheet) {
    const auto kind_for = [&](Color color, Premultiplied declared) {
        show_regions(Image{{4, 4}, color}, {{0, 0, 4, 4}}, [=](AssetBuilder& asset) {
            if (asset.name == "a") asset.textures[0].premultiplied = declared;
        });
        add_picture("plain.png", speckled({4, 4}, 1));
        const Pack pack = packed();
        const Asset asset = pack.asset("a");
        expect_same_look(loose().asset("a"), asset);
        const Rect rect = asset.region({}).rect;
        EXPECT_EQ(load_image(asset.textures()[0].path, files)->at(int(rect.x), int(rect.y)), color);
        return std::pair{asset.textures()[0].premultiplied, pack.sheets.size()};
    };
    EXPECT_EQ(kind_for({40, 30, 20, 100}, Premultiplied::yes), std::pair(Premultiplied::yes, std::size_t{2}));
    EXPECT_EQ(kind_for({40, 30, 20, 100}, Premultiplied::detect), std::pair(Premultiplied::yes, std::size_t{2}));
    EXPECT_EQ(kind_for({200, 30, 20, 100}, Premultiplied::detect), std::pair(Premultiplied::no, std::size_t{1}));
}

TEST_F(PackFiles, AScaleKeepsTheSizeAndBlendsOnlyWhatIsNotNearest) {
    Image stripes{{32, 16}, white};
    for (std::size_t i = 0; i < stripes.pixels().size(); i += 3) stripes.pixels()[i] = {0, 0, 0};
    add_picture("pixel/sharp.png", stripes);
    add_picture("smooth.png", stripes);
    options.scale = 0.5;
    options.sampling = {{"*", Sampling::bilinear}, {"pixel/*", Sampling::nearest}};
    const Pack pack = packed();
    const auto shades = [&](const Asset& asset) {
        EXPECT_EQ(asset.region({}).rect, (Rect{1, 1, 16, 8}));
        EXPECT_EQ(asset.quad(asset.parts(asset.frames(asset.clips()[0])[0])[0])[2], (Vec2{32, 16}));
        const Image sheet = *load_image(asset.textures()[0].path, files);
        std::set<int> reds;
        for (const Color pixel : sheet.pixels()) reds.insert(pixel.r);
        return reds;
    };
    EXPECT_EQ(pack.asset("sharp").textures()[0].sampling, Sampling::nearest);
    EXPECT_THAT(shades(pack.asset("sharp")), ElementsAre(0, 255));
    EXPECT_EQ(pack.asset("smooth").textures()[0].sampling, Sampling::bilinear);
    EXPECT_THAT(shades(pack.asset("smooth")), testing::Each(testing::AllOf(testing::Gt(100), testing::Lt(240))));
}

TEST_F(PackFiles, PixelArtAtTwiceTheScaleLooksTheSame) {
    show_regions(speckled({24, 24}, 1, 5), {{0, 0, 24, 24}, {6, 6, 9, 18}});
    options.scale = 2;
    options.sampling = {{"*"}};
    EXPECT_EQ(difference(loose().asset("a"), packed().asset("a"), Sampling::nearest, 3), 0);
}

TEST_F(PackFiles, EachGroupHasItsOwnSheets) {
    unsigned seed = 0;
    for (const char* name : {"levels/cave/bat", "levels/cave/deep/rock", "levels/sky/bird", "hero", "ui/bar"})
        add_picture(std::string{name} + ".png", speckled({8, 8}, ++seed));
    options.groups = {"levels/*", "bosses"};
    EXPECT_EQ(messages(), "art: warning: nothing matches the pattern \"bosses\"\n");
    const Pack pack = packed();
    EXPECT_EQ(pack.sheets.size(), 3U);
    EXPECT_EQ(sheets_of(pack.asset("bat")), sheets_of(pack.asset("rock")));
    EXPECT_EQ(sheets_of(pack.asset("hero")), sheets_of(pack.asset("bar")));
    EXPECT_EQ(run()->sheets[2].group, "levels/sky");
}

TEST(PathPatterns, MatchAFileOrAFolderAboveIt) {
    const auto match = [](const char* pattern) { return detail::matched_start(pattern, "art/café/hero.png"); };
    EXPECT_EQ(match("*"), "art");
    EXPECT_EQ(match("art/*"), "art/café");
    EXPECT_EQ(match("caf?/"), "art/café");
    EXPECT_EQ(match("*r*.png"), "art/café/hero.png");
    for (const char* other : {"", "*.png/", "café/*", "/café", "art/*.png", "hero", "caf??"})
        EXPECT_EQ(match(other), "") << other;
}

TEST_F(PackFiles, AnAssetStaysOnOneSheetUnlessItIsTooLarge) {
    for (unsigned i = 0; i < 6; ++i) {
        const std::string name{static_cast<char>('a' + i)};
        add_picture(name + ".png", speckled({14, i == 0 ? 14 * 20 : 14 * 7}, i));
        files.add("art/" + name + ".kineo.json", R"({"version": 1, "load": {"grid": [14, 14]}})");
    }
    options.max_size = {64, 64};
    const Pack pack = packed();
    EXPECT_EQ(pack.sheets.size(), 4U);
    for (const char* id : {"b", "c", "d", "e", "f"}) EXPECT_EQ(pack.asset(id).textures().size(), 1U) << id;
    const Asset large = pack.asset("a");
    ASSERT_EQ(large.textures().size(), 2U);
    EXPECT_EQ(*large.textures()[0].source, *large.textures()[1].source);
    expect_same_look(loose().asset("a"), large, 3);
}

TEST_F(PackFiles, ALargePictureGetsItsOwnSheetUnlessASizeWasGiven) {
    add_picture("wide.png", speckled({5000, 2}, 1));
    add_picture("small.png", speckled({6, 9}, 2));
    EXPECT_EQ(packed().asset("wide").textures()[0].size, (Size{5000, 2}));
    options.power_of_two = true;
    EXPECT_EQ(packed().asset("wide").textures()[0].size, (Size{8192, 2}));
    EXPECT_EQ(packed().asset("small").textures()[0].size, (Size{8, 16}));
    options.max_size = {5000, 5000};
    EXPECT_EQ(messages(), "art/wide.png: error: a picture of 5000x2 does not fit a sheet of 4096x4096\n");
    options.power_of_two = false;
    EXPECT_EQ(messages(), "");
}

TEST_F(PackFiles, TheBytesDependOnNeitherThePlaceNorTheOrderOfJobs) {
    add_samples();
    files.add("art/pick.json", R"({"graphId": "pick", "animationBankPath": "hero.achx", "defaultState": "Idle",
        "states": ["Idle"], "transitions": {}})");
    files.remove("art/coin.png");
    files.remove("art/story/background/dusk.png");
    const Result<PackedFiles> first = run();
    for (const std::string& path : list_files("art", files).paths)
        files.add("/else/where/" + path, *read_file("art/" + path, files));
    options.parallel_for = [](std::size_t count, const std::function<void(std::size_t)>& job) {
        while (count > 0) job(--count);
    };
    const Result<PackedFiles> second = pack_files({"/else/where"}, "/build/game.kineo", options);
    ASSERT_TRUE(first && second) << to_string(first.diagnostics());
    EXPECT_EQ(packed().graph("pick").definition().asset_path, "hero.achx");
    EXPECT_TRUE(std::ranges::equal(first->output.files, second->output.files, {}, &Conversion::File::bytes,
                                   &Conversion::File::bytes));
}

TEST_F(PackFiles, AMissingPictureIsAWarningAndADamagedOneAnError) {
    add_samples();
    inputs = {"art/slime.json"};
    const std::string png = *read_file("art/slime.png", files);
    files.remove("art/slime.png");
    EXPECT_THAT(messages(), HasSubstr("warning"));
    const Pack pack = packed();
    EXPECT_TRUE(pack.sheets.empty());
    EXPECT_EQ(pack.asset("slime").textures()[0].path, "out/slime.png");
    EXPECT_EQ(pack.asset("slime").textures()[0].source, nullptr);
    options.strict = true;
    EXPECT_FALSE(run());

    options.strict = false;
    files.add("art/slime.png", png.substr(0, png.size() / 2));
    EXPECT_THAT(messages(), HasSubstr("art/slime.png: error"));
}

TEST_F(PackFiles, AWildcardsAtlasesSidecarsAndPicturesAreNotAssets) {
    add_samples();
    inputs.clear();
    for (const std::string& name : files.list("art/fox-skeleton")) inputs.push_back("art/fox-skeleton/" + name);
    EXPECT_EQ(messages(), "");
    EXPECT_EQ(packed().assets.size(), 1U);
}

TEST_F(PackFiles, EmbeddedSheetsMakeOneFile) {
    add_picture("a.png", speckled({8, 8}, 1));
    options.embed = true;
    EXPECT_EQ(run()->output.files.size(), 1U);
    expect_same_look(*load("art/a.png", options.load), packed().asset("a"));
}

TEST_F(PackFiles, BadInputIsNamed) {
    add_picture("a.png", speckled({8, 8}, 1));
    files.add("art/notes.txt", "Buy milk.");
    files.add("text/notes.txt", "Buy milk.");
    packed();
    for (const auto& [input, message] : {std::pair{"nowhere", "nowhere: error: there is no such file or folder"},
                                         {"art/notes.txt", "art/notes.txt: error: this is not an animation"},
                                         {"text", "text: error: there is nothing to pack"},
                                         {"out/game.kineo", "out/game.kineo: error: this is a pack already"}}) {
        inputs = {input};
        EXPECT_THAT(messages(), HasSubstr(message));
    }
    inputs = {"art"};
    EXPECT_THAT(to_string(pack_files(inputs, "art/a.png", options).diagnostics()), HasSubstr("must end in .kineo"));
    options.scale = 1e6;
    EXPECT_THAT(messages(), HasSubstr("art/a.png: error: a region needs"));
    options.scale = std::numeric_limits<float>::quiet_NaN();
    EXPECT_THAT(messages(), HasSubstr("the scale must be above 0"));
    options.scale = 1;
    options.load.root = "text";
    EXPECT_THAT(messages(), HasSubstr("art: error: this is not in the content folder"));
}

}  // namespace
}  // namespace kineo
