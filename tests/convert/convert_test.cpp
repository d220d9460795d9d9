#include "kineo/convert/convert.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <random>

#include "convert/fixture.hpp"
#include "kineo/formats/tweens.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/render/renderer.hpp"
#include "support/assets.hpp"
#include "support/scratch_folder.hpp"

namespace kineo {
namespace {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr Flicks sparrow_step = Flicks{1s} / 24;

Image picture(Renderer& renderer, const Pose& pose, Vec2 origin = {}, float scale = 1) {
    DrawList list;
    list.add(pose, {.position = Vec2{16, 16} - origin, .scale = {scale, scale}});
    Canvas canvas{Size{32, 32}};
    if (!renderer.render(list, canvas)) throw std::logic_error{"a texture is missing"};
    return canvas.image();
}

/// Each picture with how long it stays, whether as one frame or as several.
std::vector<std::pair<Image, Flicks>> showing(Renderer& renderer, const Asset& asset, ClipId id, Vec2 origin = {}) {
    std::vector<std::pair<Image, Flicks>> shown;
    for (std::uint32_t i = 0; i < asset.clip(id).frames.count; ++i) {
        const Pose pose{asset, id, i};
        Image image = picture(renderer, pose, origin);
        if (shown.empty() || shown.back().first != image) shown.emplace_back(std::move(image), Flicks{});
        shown.back().second += std::chrono::round<Flicks>(pose.frame_data().duration / asset.clip(id).speed);
    }
    return shown;
}

/// Each feature is left out of most assets, so that a fair share can keep their own sheets.
void add_random_clips(ConvertFixture& fixture, std::uint32_t seed) {
    std::mt19937 random{seed};
    const auto below = [&](unsigned count) { return static_cast<int>(random() % count); };
    const auto between = [&](int low, int high) { return static_cast<float>(low + below(high - low + 1)); };
    const std::array<Affine, 5> turns{{{}, {0, -1, 1, 0}, {-1, 0, 0, 1}, {0, 1, 1, 0}, {0, 1, -1, 0}}};
    const std::array<ColorTransform, 3> colors{{{}, {.mul = {1, 0.2F, 0.6F, 1}}, {.add = {0.2F, -0.2F, 0, 0}}}};
    const std::array<const char*, 3> names{"say \"hi\" <&> \\", "../走る 2", "it's\nv1.5"};
    const auto sometimes = [&](unsigned most) { return below(3) == 0 ? 2 + below(most - 1) : 1; };
    const int turn_count = sometimes(5);
    const int color_count = sometimes(3);
    const int sheet_count = sometimes(2);
    const int most_parts = sometimes(2);

    for (int clip = below(3); clip >= 0; --clip) {
        ClipDraft draft{.name = names[clip], .loop = below(2) == 0, .speed = below(2) == 0 ? 1 : 0.5};
        for (int frames = below(3); frames >= 0; --frames) {
            FrameDraft& frame = draft.frames.emplace_back(test::timed(125ms * (1 + below(2))));
            for (int parts = below(6) == 0 ? 0 : 1 + below(most_parts); parts > 0; --parts) {
                const Rect rect{between(0, 3), between(0, 3), between(1, 5), between(1, 5)};
                const Affine matrix = Affine::translation({between(-6, 6), between(-6, 6)}) * turns[below(turn_count)];
                const RegionId region = fixture.builder.add_region(static_cast<TextureId>(below(sheet_count)), rect);
                frame.parts.push_back({region, matrix, {colors[below(color_count)]}});
            }
        }
        fixture.builder.clips.push_back(std::move(draft));
    }
}

void check_round_trip(OutputFormat target, std::uint32_t seed) {
    ConvertFixture fixture;
    add_random_clips(fixture, seed);
    fixture.options.trim = seed % 2 == 0;
    const Result<Conversion> conversion = fixture.run(target);
    const Asset before = test::built(fixture.builder);
    const Asset after = fixture.read_back(conversion);
    Renderer renderer{{Sampling::nearest, &fixture.files}};

    RC_ASSERT(after.clips().size() == before.clips().size());
    RC_ASSERT(messages(conversion).find("read back changed") == std::string::npos);
    for (std::size_t i = 0; i < before.clips().size(); ++i) {
        const auto id = static_cast<ClipId>(i);
        RC_ASSERT(after.clip(id).name == before.clip(id).name);
        RC_ASSERT(after.clip(id).loop == (before.clip(id).loop || target == OutputFormat::sparrow));
        const bool same =
            showing(renderer, after, id, target == OutputFormat::aseprite ? Vec2{} : conversion->origin) ==
            showing(renderer, before, id);
        RC_ASSERT(same);
    }
}

std::uint32_t any_seed() { return *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>())); }

RC_GTEST_PROP(ReadsBackTheSame, Achx, ()) { check_round_trip(OutputFormat::achx, any_seed()); }
RC_GTEST_PROP(ReadsBackTheSame, Achj, ()) { check_round_trip(OutputFormat::achj, any_seed()); }
RC_GTEST_PROP(ReadsBackTheSame, Bank, ()) { check_round_trip(OutputFormat::bank, any_seed()); }
RC_GTEST_PROP(ReadsBackTheSame, KeyedBank, ()) { check_round_trip(OutputFormat::bank_keyed, any_seed()); }
RC_GTEST_PROP(ReadsBackTheSame, Aseprite, ()) { check_round_trip(OutputFormat::aseprite, any_seed()); }
RC_GTEST_PROP(ReadsBackTheSame, Sparrow, ()) { check_round_trip(OutputFormat::sparrow, any_seed()); }
RC_GTEST_PROP(ReadsBackTheSame, Godot, ()) { check_round_trip(OutputFormat::godot, any_seed()); }

TEST_F(Convert, AsksForTheTargetWhenTheExtensionIsShared) {
    EXPECT_EQ(output_format("a/Hero.TRES"), OutputFormat::godot);
    EXPECT_THAT(messages(convert("in.achx", "out.json")), HasSubstr("achx, achj, bank, aseprite, sparrow, godot"));
}

TEST_F(Convert, RepacksOnlyWhenItMustAndNeverOverASourcePicture) {
    builder.clips = {{.name = "a", .frames = {frame(125ms, {0, 0, 4, 4}, {-1, 0, 0, 1})}}};
    const Result<Conversion> chains = run(OutputFormat::achx, "/game/out/hero.achx");
    EXPECT_THAT(paths(chains), ElementsAre("/game/out/hero.achx"));
    EXPECT_THAT(text(chains), HasSubstr("<TextureName>../art/hero.png<"));
    EXPECT_THAT(paths(run(OutputFormat::bank, "/game/art/Hero.json")),
                ElementsAre("/game/art/Hero-2.png", "/game/art/Hero.json"));
    EXPECT_THAT(text(run(OutputFormat::bank, "/game/art/hero.png")), HasSubstr("a picture that the source uses"));
}

TEST_F(Convert, ReplacesItsOwnSheetsButNoOtherPicture) {
    builder.clips = {{.name = "a", .frames = {frame()}}};
    options.repack = true;
    files.add("/game/out/hero.png", "a portrait");
    for (int again = 0; again < 2; ++again) {
        EXPECT_THAT(paths(run(OutputFormat::achx, "/game/out/hero.achx")),
                    ElementsAre("/game/out/hero-2.png", "/game/out/hero.achx"));
    }
}

TEST_F(Convert, KeepsAPictureThatTheOldOutputOnlyReferredTo) {
    builder.clips = {{.name = "a", .frames = {frame()}}};
    EXPECT_THAT(paths(run(OutputFormat::achx, "/game/art/hero.achx")), ElementsAre("/game/art/hero.achx"));
    builder.textures[0] = builder.textures[1];
    options.repack = true;
    EXPECT_THAT(paths(run(OutputFormat::achx, "/game/art/hero.achx")),
                ElementsAre("/game/art/hero-2.png", "/game/art/hero.achx"));
    EXPECT_THAT(text(convert("/game/art/hero.achx", "/game/art/hero.achx", options)), HasSubstr("the source itself"));
}

TEST_F(Convert, OutputsOfAnyNameAndPlaceFindTheirSheets) {
    builder.clips = {{.name = "a", .frames = {frame()}}};
    options.load.root = "/game/art";
    const Asset bank = read_back(run(OutputFormat::bank, "/elsewhere/\u82F1\u96C4.json"));
    EXPECT_EQ(bank.name(), "\u82F1\u96C4");
    EXPECT_EQ(bank.textures()[0].path, "/game/art/hero.png");
    options.repack = true;
    EXPECT_FALSE(read_back(run(OutputFormat::achx, "/game/out/ a.achx")).textures()[0].size.empty());
}

TEST_F(Convert, SparrowKeepsAFirstPivotAtTheCorner) {
    builder.clips = {{.name = "a", .frames = {frame(sparrow_step), frame(sparrow_step)}}};
    builder.clips[0].frames[0].points = {{"pivot"}};
    builder.clips[0].frames[1].points = {{"pivot", Affine::translation({2, 2})}};
    EXPECT_EQ(Pose(read_back(run(OutputFormat::sparrow)), "a", 0).points()[0].matrix, Affine{});
}

TEST_F(Convert, WritesNoBankThatCouldNotLoad) {
    builder.textures[0] = {"/game/gone.png"};
    builder.clips = {{.name = "a", .frames = {frame()}}};
    EXPECT_THAT(text(run(OutputFormat::achx)), HasSubstr("<TextureName>../gone.png<"));
    EXPECT_THAT(text(run(OutputFormat::bank)), HasSubstr("/game/gone.png: error"));
}

TEST_F(Convert, ListsWhatIsLostAndStrictRefuses) {
    builder.clips = {{.name = "hit", .loop = false, .next = "hit", .frames = {frame(100ms)}}, {.name = "none"}};
    builder.clips[0].frames[0].events = {{"step", "loud"}};
    builder.clips[0].frames[0].shapes = {{"head", ShapeKind::circle, {1, 2}, {3, 3}}};
    EXPECT_THAT(messages(run(OutputFormat::sparrow)),
                AllOf(HasSubstr("events, which are left out: clip \"hit\""), HasSubstr("circle"), HasSubstr("once"),
                      HasSubstr("1/24"), HasSubstr("comes next"), HasSubstr("no frames"), Not(HasSubstr("data of"))));
    EXPECT_THAT(messages(run(OutputFormat::bank)), AllOf(HasSubstr("data of events"), Not(HasSubstr("comes next"))));

    options.strict = true;
    EXPECT_FALSE(run(OutputFormat::achx));
    builder.clips[0].next.reset();
    builder.clips[0].box = {-2, -2, 4, 4};
    const Asset chains = read_back(run(OutputFormat::achx));
    const Pose pose{chains, "hit", 0};
    EXPECT_EQ(chains.events(pose.frame_data())[0], builder.clips[0].frames[0].events[0]);
    EXPECT_EQ(pose.shapes()[0], builder.clips[0].frames[0].shapes[0]);
}

TEST_F(Convert, AsepriteKeepsRectanglesTheOriginAndTheClipsLength) {
    const FrameDraft step = frame(sparrow_step, {0, 0, 4, 4}, Affine::translation({-2, -4}));
    builder.clips = {{.name = "a", .frames = {step, step, step}}};
    builder.clips[0].frames[1].shapes = {{"fist", ShapeKind::rectangle, {1, -1}, {1, 2}}};
    const Result<Conversion> conversion = run(OutputFormat::aseprite);
    const Asset asset = read_back(conversion);
    EXPECT_THAT(messages(conversion), HasSubstr("this timing, which is rounded"));
    EXPECT_EQ(asset.clips()[0].duration, 125ms);
    EXPECT_EQ(Pose(asset, "a", 1).shapes()[0], builder.clips[0].frames[1].shapes[0]);
    EXPECT_TRUE(Pose(asset, "a", 2).shapes().empty());
    EXPECT_EQ(Pose(asset, "a", 2).bounds(), (Rect{-2, -4, 4, 4}));
}

TEST_F(Convert, SparrowNamesThatWouldMergeStayApart) {
    for (const char* name : {"run", "run_", ""}) builder.clips.push_back({.name = name, .frames = {frame()}});
    const Result<Conversion> conversion = run(OutputFormat::sparrow);
    const Asset asset = read_back(conversion);
    EXPECT_THAT(messages(conversion), HasSubstr("read back changed: clips \"run_\", \"\""));
    ASSERT_EQ(asset.clips().size(), 3U);
    EXPECT_EQ(asset.clips()[1].name, "run 2");

    for (const char* name : {"bell\a", "\uFFFE", "\xFF"}) {
        builder.clips[0].name = name;
        EXPECT_THAT(text(run(OutputFormat::sparrow)), HasSubstr("a character that XML cannot hold"));
    }
}

TEST_F(Convert, GodotPathsStartAtTheProjectAndTheOriginIsCentred) {
    builder.clips = {{.name = "a", .frames = {frame(125ms, {0, 0, 4, 4}, Affine::translation({-1, -4}))}}};
    EXPECT_THAT(text(run(OutputFormat::godot)), HasSubstr("path=\"../art/hero.png\""));
    files.add("/game/project.godot", "");
    EXPECT_THAT(text(run(OutputFormat::godot)),
                AllOf(HasSubstr("path=\"res://art/hero.png\""), HasSubstr("margin = Rect2(2, 0, 2, 4)")));
    files.add("/other/project.godot", "");
    EXPECT_THAT(text(run(OutputFormat::godot, "/other/a/b.tres")), HasSubstr("path=\"res://a/b.png\""));
}

TEST_F(Convert, SheetsThatOverflowFollowTheTargetsRules) {
    const auto cell = [&](float x, float y) { return frame(125ms, {x, y, 4, 4}); };
    builder.clips = {{.name = "a", .frames = {cell(0, 0)}},
                     {.name = "b", .frames = {cell(1, 0), cell(2, 0)}},
                     {.name = "c", .frames = {cell(0, 0), cell(2, 0)}},
                     {.name = "d", .frames = {cell(0, 0), cell(1, 0)}}};
    options.repack = options.trim = true;
    options.pack.max_size = {9, 4};
    EXPECT_EQ(read_back(run(OutputFormat::achx)).textures().size(), 2U);
    EXPECT_EQ(read_back(run(OutputFormat::bank)).textures().size(), 4U);
    EXPECT_THAT(text(run(OutputFormat::sparrow)), HasSubstr("has one sheet"));
    options.pack.max_size = {3, 3};
    EXPECT_THAT(text(run(OutputFormat::achx)), HasSubstr("clip \"a\", frame 0 is 4 pixels across"));
    options.scale = 1e6;
    EXPECT_THAT(text(run(OutputFormat::achx)), HasSubstr("over the limit"));
}

TEST_F(Convert, RepackingScalesAndKeepsTheReachOfFilters) {
    builder.clips = {{.name = "a", .frames = {frame(125ms, {0, 0, 4, 4}, Affine::translation({-3, 1}))}}};
    builder.clips[0].frames[0].groups = {{.parts = {0, 1}, .filters = {BlurFilter{{4, 4}}}}};
    options.scale = 2;
    const Asset after = read_back(run(OutputFormat::achx));
    Renderer renderer{{.files = &files}};
    DrawList list{{Affine::translation({16, 16}) * Affine::scaling({2, 2})}};
    list.add({test::built(builder), "a", 0});
    Canvas expected{Size{32, 32}};
    ASSERT_TRUE(renderer.render(list, expected));
    EXPECT_TRUE(picture(renderer, {after, "a", 0}) == expected.image());
    EXPECT_GT(Pose(after, "a", 0).bounds().width, 8);
}

TEST_F(Convert, ChainsChangeOnlyInTheirTexturePaths) {
    const auto chains = [](const std::string& texture) {
        return "<AnimationChainArraySave><!-- mine -->\n<AnimationChain><Name>a</Name><ColorKey>0</ColorKey><Frame>\n"
               "<TextureName>" +
               texture + "</TextureName>\n<FrameLength>.10</FrameLength></Frame></AnimationChain>\n" +
               "</AnimationChainArraySave>";
    };
    files.add("/game/a.achx", chains("ART\\Hero.png"));
    EXPECT_EQ(text(convert("/game/a.achx", "/game/b.achx", options)), chains("ART\\Hero.png"));
    files.add("/game/out/art/hero.png", "another picture");
    EXPECT_EQ(text(convert("/game/a.achx", "/game/out/b.achx", options)), chains("../art/hero.png"));
    options.keep_paths = true;
    EXPECT_EQ(text(convert("/game/a.achx", "/game/out/b.achx", options)), chains("ART\\Hero.png"));
}

TEST_F(Convert, LegacyWebgalBecomesV2) {
    files.add("old.json",
              R"([{"alpha": 0, "duration": 100, "note": "mine"}, {"position": {"x": 9}, "duration": 50.5}])");
    options.format = OutputFormat::webgal;
    std::string written = text(keep(convert("old.json", "new.json", options)));
    std::erase_if(written, [](char c) { return c == ' ' || c == '\n'; });
    EXPECT_EQ(
        written,
        R"({"generator":"Writtenbykineo","version":2,"relative":false,"inherit":false,"keyframes":[{"time":0,"alpha":0,"note":"mine"},)"
        R"({"time":100,"alpha":0,"note":"mine"},{"time":150.5,"position":{"x":9}}]})");
    options.format = OutputFormat::bank;
    EXPECT_THAT(text(convert("new.json", "bank.json", options)), HasSubstr("cannot become a bank"));
}

RC_GTEST_PROP(ReadsBackTheSame, Webgal, ()) {
    std::mt19937 random{any_seed()};
    const std::array<std::string, 4> keys{"\"alpha\": 0.", "\"blur\": ", "\"rotation\": -",
                                          "\"ease\": \"backIn\", \"n\": "};
    std::string legacy = R"([{"alpha": 0.5, "duration": )" + std::to_string(random() % 2 * 30) + "}";
    for (auto more = random() % 5; more > 0; --more) {
        legacy += ", {" + keys[random() % keys.size()];
        legacy += std::to_string(random() % 9);
        legacy += ", \"duration\": " + std::to_string(random() % 3 * 20) + "}";
    }
    MemoryFiles files;
    files.add("old.json", legacy + "]");
    const Result<Tween> before = load_tween("old.json", {.files = &files});
    const Result<Tween> after =
        load_tween_bytes(text(convert("old.json", "new.json", {OutputFormat::webgal, {.files = &files}})), "new.json");
    RC_ASSERT(before && after);
    RC_ASSERT(after->duration().count() == before->duration().count());
    const Properties base{.rotation = 1, .alpha = 0.75F};
    for (auto time = 0ms; time < 200ms; time += 5ms) {
        const bool same = after->sample(base, time) == before->sample(base, time);
        RC_ASSERT(same);
    }
}

TEST(Conversion, AFailedSaveLeavesEverythingAsItWas) {
    const test::ScratchFolder folder;
    const std::string sheet = folder.write("a.png", "old");
    folder.write("a.achx/in-the-way", "");
    Conversion conversion{
        {{sheet, "new"}, {folder.path("b/1.png"), ""}, {folder.path("b/2.png"), ""}, {folder.path("a.achx"), ""}}};
    EXPECT_FALSE(conversion.save());
    EXPECT_EQ(*read_file(sheet), "old");
    EXPECT_THAT(disk().list(folder.path()), testing::UnorderedElementsAre("a.png", "a.achx"));

    conversion.files.pop_back();
    EXPECT_TRUE(conversion.save());
    EXPECT_EQ(*read_file(sheet), "new");
}

TEST(Conversion, ASheetsNameThatIsTakenMeanwhileFailsTheSave) {
    const test::ScratchFolder folder;
    const std::string source = folder.write("in.png", *encode_png(Image{{2, 2}, white}));
    const Result<Conversion> first = convert(source, folder.path("h.achj"), {.repack = true});
    const Result<Conversion> second = convert(source, folder.path("h.tres"), {.repack = true});
    ASSERT_TRUE(first->save());
    EXPECT_THAT(to_string(second->save().diagnostics()), HasSubstr("h.png: error"));
    EXPECT_THAT(disk().list(folder.path()), testing::UnorderedElementsAre("in.png", "h.achj", "h.png"));
}

}  // namespace
}  // namespace kineo
