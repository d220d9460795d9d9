#include "model/text.hpp"
#include "parse/paths.hpp"
#include "support/loading.hpp"
#include "support/scratch_folder.hpp"

namespace kineo::test {
namespace {

using detail::concat;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Samples = std::vector<std::pair<std::string, std::string>>;

/// An .achx with a frame for each texture, the first on line 2.
std::string chain_file(const std::vector<std::string>& textures,
                       std::string_view settings = "<CoordinateType>Pixel</CoordinateType>") {
    std::string text = concat("<AnimationChainArraySave>", settings, "<AnimationChain>");
    for (const std::string& name : textures) text += concat("\n<Frame><TextureName>", name, "</TextureName></Frame>");
    return text + "</AnimationChain></AnimationChainArraySave>";
}

std::string bank(std::string_view sheet) {
    return concat(R"({"id": "b", "spritesheetPath": ")", sheet,
                  R"(", "frameWidth": 1, "frameHeight": 1, "columns": 1, "animations": []})");
}

std::vector<std::string> texture_paths(const Result<Asset>& asset) {
    std::vector<std::string> paths;
    if (!asset) return paths;
    for (const Texture& texture : asset->textures()) paths.push_back(texture.path);
    return paths;
}

using Load = Loading;

TEST_F(Load, GoesByContentBeforeExtension) {
    EXPECT_EQ(load_clean("a.txt", chain_file({})).format(), "FlatRedBall chains (XML)");
    EXPECT_EQ(load_clean("a.achx", R"({"animationChains": []})").format(), "FlatRedBall chains (JSON)");
    EXPECT_EQ(load_clean("a.ACHJ", "{}").format(), "FlatRedBall chains (JSON)");
    EXPECT_EQ(load_clean("a.achj", bank("sheet.png")).format(), "Olympe bank");
    EXPECT_EQ(load_clean("a.json", png(1, 1)).format(), "Picture");
}

TEST_F(Load, OtherFilesGetOneErrorOfUnknownFormat) {
    const Samples others{
        {"package.json", R"({"name": "game", "keywords": ["spritesheet"]})"},
        {"model.gltf", R"({"animations": [{"name": "walk", "channels": []}]})"},
        {"atlas.json", R"({"frames": {}, "animations": {"walk": ["0.png"]}})"},
        {"graph.json", R"({"id": "g", "defaultState": "a", "states": [{"name": "a", "animation": "a"}]})"},
        {"list.json", "[1, 2]"},

        {"map.tmx", R"(<map version="1.10"><tileset/></map>)"},
        {"page.html", "<p>not <br> closed"},
        {"notes.md", R"(Write "spritesheetPath": and <AnimationChainArraySave>.)"},
        {"nothing", ""},
    };
    for (const auto& [path, text] : others) {
        const Result<Asset> asset = load_text(path, text);
        ASSERT_EQ(asset.diagnostics().size(), 1U) << path;
        EXPECT_EQ(asset.diagnostics()[0].cause, Cause::unknown_format) << path;
    }

    const Result<Asset> broken = load_text("settings.json", "{\n\"volume\": 1,\n}");
    EXPECT_THAT(lines(broken), ElementsAre("settings.json:3: error: not valid JSON: unexpected '}'; expected string "
                                           "literal (there is a comma after the last item)"));
    EXPECT_EQ(broken.diagnostics()[0].cause, Cause::unknown_format);

    files.add("art.achx/a.png", "");
    EXPECT_THAT(lines(load("art.achx", options)), ElementsAre(HasSubstr("is a folder")));
    EXPECT_EQ(load("gone.achx", options).diagnostics()[0].cause, Cause::file_access);
}

TEST_F(Load, BrokenFilesOfOursAreBadData) {
    const std::vector<std::array<std::string, 3>> broken{
        {"a.achx", "", "a.achx:1: error: not valid XML: there is no root element"},
        {"a.achx", "\n<Scene/>", R"(a.achx:2: error: the root element must be AnimationChainArraySave, not "Scene")"},
        {"a.achx", chain_file({}) + "\n" + chain_file({}), "a.achx:2: error: not valid XML: there is a second root"},
        {"a.xml", "<AnimationChainArraySave>\n<AnimationChain>", "a.xml:2: error: not valid XML: an element is not"},
        {"a.achj", "", "a.achj:1: error: not valid JSON: unexpected end of input"},
        {"a.achj", "[]", "the top-level value must be an object"},
        {"a.json", "{\"animationChains\": [\n1e999]}", "a.json:2: error: not valid JSON: number overflow"},
        {"a.json", "{\n<<<<<<< HEAD\n\"spritesheetPath\" : \"a\"}", "a.json:2: error: not valid JSON: invalid literal"},
        {"a.json", "{\"bankId\": \"\xE9\"}", "ill-formed UTF-8"},
        {"a.json", utf16(u"{\"bankId\": \"a\"}", false).substr(2), "nor UTF-16 with a byte-order mark"},
        {"a.png", png(1, 1).substr(0, 12), "PNG"},
    };
    for (const auto& [path, text, expected] : broken) {
        const Result<Asset> asset = load_text(path, text);
        ASSERT_THAT(lines(asset), ElementsAre(HasSubstr(expected)));
        EXPECT_EQ(asset.diagnostics()[0].cause, Cause::bad_data) << expected;
    }
}

TEST_F(Load, JsonMayHaveAByteOrderMarkAndComments) {
    const Asset asset = load_clean(
        "a.json", "\xEF\xBB\xBF// Hero\r\n{\"animationChains\": [/* one */ {\"name\": \"a//b\"} // so far\r\n]}");
    EXPECT_EQ(asset.find("a//b"), ClipId{0});
}

TEST_F(Load, KeepsToItsLimits) {
    const auto nested = [](std::size_t depth) {
        return concat(R"({"animationChains": [], "x": )", std::string(depth - 1, '['), std::string(depth - 1, ']'),
                      "}");
    };
    EXPECT_TRUE(load_text("a.json", nested(64)));
    EXPECT_EQ(load_text("a.json", nested(65)).diagnostics()[0].cause, Cause::over_limit);
    options.limits.nesting = 200'000;
    EXPECT_TRUE(load_text("a.json", nested(200'000)));

    options.limits.file_bytes = 40;
    EXPECT_TRUE(load_text("a.achj", "{}" + std::string(38, ' ')));
    EXPECT_EQ(load_text("a.achj", "{}" + std::string(39, ' ')).diagnostics()[0].cause, Cause::over_limit);
    EXPECT_EQ(load_text("film.mp4", std::string(41, 'x')).diagnostics()[0].cause, Cause::unknown_format);
}

TEST_F(Load, APictureIsOneLoopingFrame) {
    const Asset asset = load_clean("art/tree.v2.png", png(5, 7));
    EXPECT_THAT(quads(asset, "tree.v2"), ElementsAre(box(0, 0, 5, 7)));
    EXPECT_TRUE(asset.clips()[0].loop);
    EXPECT_EQ(asset.textures()[0].path, "art/tree.v2.png");
    EXPECT_EQ(asset.textures()[0].pixels, nullptr);

    const Result<Asset> from_memory = load_bytes(png(2, 3), "nowhere.png", options);
    ASSERT_TRUE(from_memory);
    ASSERT_NE(from_memory->textures()[0].pixels, nullptr);
    EXPECT_EQ(*from_memory->textures()[0].pixels, (Image{{2, 3}, white}));
}

TEST(Paths, FoldAsText) {
    const Samples paths{{R"(a\.\b//../c/)", "a/c"}, {"a/../../b", "../b"},      {"./", ""}, {"/../a", "/a"},
                        {R"(C:\a\..\..)", "C:/"},   {R"(\\host\a)", "//host/a"}};
    for (const auto& [written, normal] : paths) EXPECT_EQ(detail::normal_path(written), normal);
    EXPECT_EQ(detail::join_paths("/", "a"), "/a");
    EXPECT_EQ(detail::join_paths("a", "D:/b"), "D:/b");
    EXPECT_EQ(detail::parent_of(""), "..");
    EXPECT_EQ(detail::parent_of("/"), "/");
}

using Textures = Loading;

TEST_F(Textures, EverySpellingOfAPathIsOneTexture) {
    const Result<Asset> asset = load_text("a/b/c.achx", chain_file({R"(..\..\sheet.png)", "./x/../../../sheet.png"}));
    EXPECT_THAT(lines(asset), IsEmpty());
    ASSERT_THAT(texture_paths(asset), ElementsAre("sheet.png"));
    EXPECT_EQ(asset->textures()[0].size, (Size{96, 64}));
}

TEST_F(Textures, WrongCaseIsRepairedWithOneWarning) {
    files.add("Art/\xC3\x89t\xC3\xA9.PNG", png(1, 1));
    const Result<Asset> asset =
        load_text("a.achx", chain_file({"art/\xC3\xA9t\xC3\xA9.png", "ART/\xC3\x89T\xC3\x89.png"}));
    EXPECT_THAT(texture_paths(asset), ElementsAre("Art/\xC3\x89t\xC3\xA9.PNG"));
    EXPECT_THAT(lines(asset), ElementsAre(AllOf(HasSubstr("a.achx:2: warning"), HasSubstr("wrong letter case"))));
}

TEST_F(Textures, AccentsMatchInEitherForm) {
    const std::string composed = "\xC3\xA9\xE3\x81\x8C.png";
    const std::string apart = "e\xCC\x81\xE3\x81\x8B\xE3\x82\x99.png";
    files.add("mac/" + apart, png(1, 1));
    files.add("pc/" + composed, png(1, 1));
    const std::string on_mac = "mac/" + composed;
    const std::string on_pc = "pc/" + apart;
    EXPECT_THAT(texture_paths(load_text("a.achx", chain_file({on_mac, on_pc}))),
                ElementsAre("mac/" + apart, "pc/" + composed));
}

TEST_F(Textures, AmongSeveralCasesThePickIsFixed) {
    for (const char* path : {"ART/A.png", "Art/A.png", "Art/a.PNG", "Art/B.png", "art/c.png"})
        files.add(path, png(1, 1));
    EXPECT_THAT(texture_paths(load_text("a.achx", chain_file({"art/a.png", "Art/a.png", "art/b.png"}))),
                ElementsAre("ART/A.png", "Art/A.png", "Art/B.png"));
}

TEST_F(Textures, AnAbsolutePathFallsBackOnItsLongestTail) {
    files.add("game/hero.png", png(1, 1));
    files.add("game/Art/hero.png", png(1, 1));
    const Result<Asset> asset = load_text("game/a.achx", chain_file({R"(C:\Users\me\art\hero.png)"}));
    EXPECT_THAT(texture_paths(asset), ElementsAre("game/Art/hero.png"));
    EXPECT_THAT(lines(asset), ElementsAre(HasSubstr("absolute path that leads outside")));

    files.add("/art/hero.png", png(1, 1));
    EXPECT_THAT(messages("b.json", bank("/art/hero.png")), ElementsAre(HasSubstr(R"(not found at "hero.png")")));
    options.follow_paths = FollowPaths::anywhere;
    EXPECT_THAT(messages("b.json", bank("/art/hero.png")),
                ElementsAre(AllOf(HasSubstr("warning"), HasSubstr("absolute"))));
}

TEST_F(Textures, AMissingOneStopsOnlyAFileThatNeedsItsSize) {
    const Result<Asset> pixel = load_text("a/b.achx", chain_file({"gone.png", "./gone.png"}));
    EXPECT_THAT(texture_paths(pixel), ElementsAre("a/gone.png"));
    EXPECT_THAT(lines(pixel), ElementsAre(R"(a/b.achx:2: warning: texture "gone.png" not found at "a/gone.png")"));
    EXPECT_THAT(messages("b.achx", chain_file({"gone.png", "gone.png"}, "")),
                ElementsAre(R"(b.achx:2: error: texture "gone.png" not found (UV coordinates need its size))"));

    files.add("text.png", "not a picture");
    const Result<Asset> unreadable = load_text("b.achx", chain_file({"text.png"}, ""));
    ASSERT_THAT(lines(unreadable), ElementsAre(HasSubstr(R"(error: texture "text.png" cannot be read)")));
    EXPECT_EQ(unreadable.diagnostics()[0].cause, Cause::file_access);
}

TEST_F(Textures, TheRootComesFirstOnlyForPathsThatStartThere) {
    files.add("content/sheet.png", png(1, 1));
    options.root = "content/";
    EXPECT_THAT(texture_paths(load_text("b.json", bank("sheet.png"))), ElementsAre("content/sheet.png"));
    EXPECT_THAT(texture_paths(load_text("a.achx", chain_file({"sheet.png"}))), ElementsAre("sheet.png"));
    EXPECT_THAT(texture_paths(load_text("moved/a.achx", chain_file({"sheet.png"}))), ElementsAre("content/sheet.png"));
    const std::string from_root = chain_file({"sheet.png"}, "<FileRelativeTextures>false</FileRelativeTextures>");
    EXPECT_THAT(texture_paths(load_text("a.achx", from_root)), ElementsAre("content/sheet.png"));
}

TEST_F(Textures, WithNoRootTheErrorSuggestsOne) {
    files.add("my game/data/hero.png", png(1, 1));
    files.add("../../up/hero.png", png(1, 1));
    EXPECT_THAT(messages("my game/data/banks/b.json", bank("data/hero.png")),
                ElementsAre(EndsWith(R"((--root "my game"))")));
    EXPECT_THAT(messages("banks/b.json", bank("sheet.png")), ElementsAre(EndsWith("(--root .)")));
    EXPECT_THAT(messages("b.json", bank("up/hero.png")), ElementsAre(EndsWith("(--root ../..)")));
    EXPECT_THAT(messages("b.json", bank("gone.png")), ElementsAre(Not(HasSubstr("--root"))));
    options.root = "elsewhere";
    EXPECT_THAT(messages("banks/b.json", bank("sheet.png")), ElementsAre(Not(HasSubstr("--root"))));
}

TEST_F(Textures, AGameMayGiveTheSizes) {
    std::vector<std::string> asked;
    options.texture_size = [&](std::string_view path) {
        asked.emplace_back(path);
        return path == "a/packed.dds" ? std::optional{Size{20, 30}} : std::nullopt;
    };
    const Asset asset = load_clean("a/b.achx", chain_file({"packed.dds", "packed.dds", "../sheet.png"}, ""));
    EXPECT_THAT(rects(asset, ""), ElementsAre(Rect{0, 0, 20, 30}, Rect{0, 0, 20, 30}, Rect{0, 0, 96, 64}));
    EXPECT_THAT(asked, ElementsAre("a/packed.dds", "sheet.png"));
}

TEST_F(Textures, AreFoundOnDiskByDefault) {
    const ScratchFolder folder;
    folder.write("Art/Hero.png", png(3, 4));
    const Result<Asset> asset = load(folder.write("chains/a.achx", chain_file({R"(..\art\hero.png)"}, "")));
    ASSERT_TRUE(asset) << to_string(asset.diagnostics());
    EXPECT_THAT(rects(*asset, ""), ElementsAre(Rect{0, 0, 3, 4}));
}

}  // namespace
}  // namespace kineo::test
