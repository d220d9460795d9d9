#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>

#include "contents.hpp"
#include "kineo/io/files.hpp"
#include "kineo/play/player.hpp"
#include "kineo/skeleton/skeleton_player.hpp"
#include "model/asset_data.hpp"
#include "pack/layout.hpp"
#include "support/scratch_folder.hpp"

namespace kineo::test {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;
using testing::HasSubstr;

std::string bytes_of(const Pack& pack) { return *write_pack(pack, "game.kineo"); }

void expect_same_frame(const Asset& a, const Frame& x, const Asset& b, const Frame& y) {
    EXPECT_EQ(x.start, y.start);
    EXPECT_EQ(x.duration, y.duration);
    EXPECT_THAT(a.parts(x), ElementsAreArray(b.parts(y)));
    EXPECT_THAT(a.events(x), ElementsAreArray(b.events(y)));
    EXPECT_THAT(a.shapes(x), ElementsAreArray(b.shapes(y)));
    EXPECT_THAT(a.points(x), ElementsAreArray(b.points(y)));
    EXPECT_EQ(a.borders(x), b.borders(y));
    EXPECT_EQ(a.color_change(x), b.color_change(y));
    for (const Part& part : b.parts(y)) {
        EXPECT_EQ(a.paint(part.paint), b.paint(part.paint));
        EXPECT_EQ(a.region(part.region).rect, b.region(part.region).rect);
        EXPECT_EQ(*a.region_source(part.region), *b.region_source(part.region));
    }
    ASSERT_THAT(a.groups(a.drawing(x)), ElementsAreArray(b.groups(b.drawing(y))));
    for (const Group& group : b.groups(b.drawing(y))) {
        EXPECT_THAT(a.filters(group), ElementsAreArray(b.filters(group)));
        EXPECT_THAT(a.parts(group.mask), ElementsAreArray(b.parts(group.mask)));
    }
}

void expect_same_asset(const Asset& a, const Asset& b) {
    EXPECT_EQ(a.name(), b.name());
    EXPECT_EQ(a.format(), b.format());
    EXPECT_EQ(a.anchor(), b.anchor());
    EXPECT_THAT(a.symbols(), ElementsAreArray(b.symbols()));
    EXPECT_THAT(a.named_regions(), ElementsAreArray(b.named_regions()));
    ASSERT_EQ(a.clips().size(), b.clips().size());
    for (std::size_t i = 0; i < a.clips().size(); ++i) {
        const auto members = [](const Clip& c) {
            return std::tie(c.name, c.loop, c.speed, c.next, c.duration, c.frames, c.box, c.timelines, c.repeat,
                            c.fade);
        };
        const Clip& clip = a.clips()[i];
        ASSERT_EQ(members(clip), members(b.clips()[i]));
        for (std::size_t frame = 0; frame < clip.frames.count; ++frame)
            expect_same_frame(a, a.frames(clip)[frame], b, b.frames(clip)[frame]);
    }
}

std::vector<Affine> bones_after_a_while(const Asset& asset) {
    SkeletonPlayer player{asset};
    player.play(ClipId{1});
    player.advance(450ms);
    SkeletonPose pose;
    player.pose(pose);
    return {pose.world.begin(), pose.world.end()};
}

void expect_one_of_everything(const Pack& pack) {
    const Pack original = one_of_everything();
    for (const auto& [id, entry] : original.assets) {
        expect_same_asset(pack.asset(id), entry.content);
        EXPECT_EQ(pack.assets.at(id).paths, entry.paths);
    }
    EXPECT_EQ(bones_after_a_while(pack.asset("puppet")), bones_after_a_while(original.asset("puppet")));

    Player player{pack.asset("knight")};
    Player loose{original.asset("knight")};
    for (Player* one : {&player, &loose}) one->play("walk"), one->advance(130ms);
    EXPECT_NE(player.pose().offset(), Vec2{});
    EXPECT_EQ(player.pose().offset(), loose.pose().offset());
    EXPECT_EQ(player.pose().part_color(), loose.pose().part_color());
    EXPECT_EQ(player.save(), loose.save());

    const Texture& texture = pack.asset("knight").textures()[0];
    EXPECT_EQ(*texture.source, (TextureSource{"art/knight.png", {64, 32}, Premultiplied::yes}));
    EXPECT_EQ(texture.sampling, Sampling::bilinear);
    ASSERT_EQ(pack.sheets.size(), 1U);
    ASSERT_EQ(texture.embedded, pack.sheets[0].embedded);
    const std::string_view png{reinterpret_cast<const char*>(texture.embedded->data()), texture.embedded->size()};
    EXPECT_EQ(*decode_image(png, "sheet"), (Image{{16, 8}, {200, 40, 10}}));

    const Graph graph = pack.graph_for("knight");
    EXPECT_EQ(to_dot(graph), to_dot(knight_graph()));
    const GraphBuilder& definition = graph.definition();
    EXPECT_TRUE(definition.settle);
    EXPECT_EQ(definition.parameters.at(0).expires, Duration{200ms});
    EXPECT_EQ(definition.parameters.at(1).initial, ParameterValue{2.5});
    EXPECT_THAT(graph.clips("hurt"), ElementsAre("hit", "walk"));
    EXPECT_EQ(definition.transitions.at(1).fade, Duration{80ms});

    const Tween tween = pack.tween("hop");
    EXPECT_THAT(tween.key_times(), ElementsAreArray(hop().key_times()));
    for (const Flicks time : {40ms, 100ms, 270ms})
        EXPECT_EQ(tween.sample({.position = {0, 3}}, time), hop().sample({.position = {0, 3}}, time));
}

TEST(PackFormat, HoldsEverythingWhole) { expect_one_of_everything(*opened(bytes_of(one_of_everything()))); }

TEST(PackFormat, Version1StillOpens) {
    const Result<Pack> pack = open_pack(KINEO_KEPT_PACKS "/version-1.kineo");
    ASSERT_TRUE(pack) << to_string(pack.diagnostics());
    expect_one_of_everything(*pack);
}

TEST(PackFormat, PosesEverySkeletonAsBefore) {
    for (std::uint32_t seed = 0; seed < 20; ++seed) {
        const Asset asset = RandomSkeleton{seed}.build();
        const Result<Pack> pack = opened(bytes_of({.assets = {{"a", {asset}}}}));
        EXPECT_EQ(bones_after_a_while(pack->asset("a")), bones_after_a_while(asset));
    }
}

TEST(PackFormat, BytesDependOnNeitherPaddingNorTheFolder) {
    AssetBuilder art = AssetBuilder::from(RandomSkeleton{7}.build());
    const std::string clean = bytes_of({.assets = {{"a", {built(art)}}}});
    for (Bone& bone : art.skeleton->bones) reinterpret_cast<unsigned char*>(&bone)[sizeof bone - 1] = 0xAB;
    EXPECT_EQ(bytes_of({.assets = {{"a", {built(art)}}}}), clean);

    const std::string bytes = bytes_of(one_of_everything());
    EXPECT_EQ(*write_pack(one_of_everything("out/level/"), "out/level/game.kineo"), bytes);
    const Result<Pack> moved = opened(bytes, "elsewhere/game.kineo");
    EXPECT_EQ(moved->sheets[0].path, "elsewhere/game-0.png");
    EXPECT_EQ(*write_pack(*moved, "elsewhere/game.kineo"), bytes);
    EXPECT_EQ(detail::pack_mark, kineo_mark);
}

TEST(PackFormat, IsUsedInPlaceAndKeptByItsAssets) {
    auto owner = std::make_shared<const std::string>(bytes_of(one_of_everything()));
    const std::span bytes = std::as_bytes(std::span{*owner});
    const auto is_inside = [&](const void* item) { return item >= bytes.data() && item < bytes.data() + bytes.size(); };
    Asset knight = open_pack_bytes(bytes, "game.kineo", owner)->asset("knight");
    EXPECT_TRUE(is_inside(knight.frames(knight.clips()[0]).data()));
    EXPECT_TRUE(is_inside(knight.parts(knight.frames(knight.clips()[0])[0]).data()));
    EXPECT_TRUE(is_inside(open_pack_bytes(bytes, "game.kineo")->asset("puppet").skeleton()->keys.data()));

    const std::weak_ptr<const std::string> watched = std::exchange(owner, nullptr);
    Texture sheet = knight.textures()[0];
    knight = {};
    EXPECT_FALSE(watched.expired());
    sheet = {};
    EXPECT_TRUE(watched.expired());
}

TEST(PackFormat, CopiesBytesThatAreNotAligned) {
    std::string shifted = " " + bytes_of(one_of_everything());
    const Result<Pack> pack = open_pack_bytes(std::as_bytes(std::span{shifted}).subspan(1), "game.kineo");
    std::ranges::fill(shifted, 'x');
    expect_one_of_everything(*pack);
}

TEST(PackFormat, AMappedFileOutlivesItsReplacement) {
    const ScratchFolder folder;
    const std::string path = folder.path("gäme.kineo");
    ASSERT_TRUE(write_file(path, bytes_of(one_of_everything())));
    const Result<Pack> pack = open_pack(path);
    ASSERT_TRUE(write_file(path, ""));
    expect_one_of_everything(*pack);

    EXPECT_EQ(open_pack(path).diagnostics()[0].cause, Cause::unknown_format);
    EXPECT_EQ(open_pack(folder.path("none.kineo")).diagnostics()[0].cause, Cause::file_access);
    EXPECT_EQ(open_pack(folder.path()).diagnostics()[0].cause, Cause::file_access);
}

TEST(PackFormat, FindsEntriesByIdOrPath) {
    const Pack pack = one_of_everything();
    EXPECT_EQ(pack.asset("art/knight/Animation.json"), pack.asset("knight"));
    EXPECT_EQ(pack.graph_for("art/knight"), pack.graph("brain.json"));
    EXPECT_TRUE(pack.tween("hop.json"));
    EXPECT_FALSE(pack.asset("brain"));
    EXPECT_FALSE(pack.graph_for("puppet"));
}

TEST(PackFormat, NamesANewerVersion) {
    std::string bytes = bytes_of({});
    bytes[8] = 2;
    EXPECT_EQ(to_string(opened(bytes).diagnostics()[0]),
              "game.kineo: error: the pack has version 2, and this release of kineo reads version 1; update kineo, or "
              "pack the files again");
}

TEST(PackFormat, RefusesEveryCutAndAnyTail) {
    const std::string bytes = bytes_of(one_of_everything());
    for (std::size_t size = 0; size < bytes.size(); size += size < 2500 ? 1 : 61)
        ASSERT_FALSE(opened(bytes.substr(0, size))) << size;
    EXPECT_THAT(to_string(opened(bytes.substr(0, 700)).diagnostics()),
                testing::ContainsRegex("game.kineo: error: asset \"knight\", byte \\w+: the saved pack is cut short"));
    EXPECT_THAT(to_string(opened(bytes + "!").diagnostics()), HasSubstr("1 bytes too many"));
}

/// The errors of a pack after `change` is made to something in it, which `find` picks from the opened pack.
template <class Find, class Change>
std::string errors_after(const Find& find, const Change& change) {
    std::string bytes = bytes_of(one_of_everything());
    const Result<Pack> pack = open_pack_bytes(std::as_bytes(std::span{bytes}), "game.kineo");
    const auto& item = find(detail::AssetData::of(pack->asset("knight")), *pack->asset("puppet").skeleton());
    change(const_cast<std::remove_cvref_t<decltype(item)>&>(item));  // NOLINT(*-const-cast): the bytes are not const.
    return to_string(opened(bytes).diagnostics());
}

TEST(PackFormat, ChecksWhatTheBuilderWould) {
    const auto part = [](const auto& asset, const auto&) -> auto& { return asset.parts[1]; };
    const auto frame = [](const auto& asset, const auto&) -> auto& { return asset.frames[1]; };
    const auto group = [](const auto& asset, const auto&) -> auto& { return asset.groups[0]; };
    const auto bone = [](const auto&, const auto& skeleton) -> auto& { return skeleton.bones[3]; };
    EXPECT_THAT(
        errors_after(part, [](Part& p) { p.matrix.a = NAN; }),
        HasSubstr(R"(asset "knight", clip "walk", frame 0: a part's position or colour has a number out of range)"));
    EXPECT_THAT(errors_after(part, [](Part& p) { p.paint = PaintId{9}; }), HasSubstr("region or paint does not exist"));
    EXPECT_THAT(errors_after(frame, [](Frame& f) { f.parts.count = ~0U; }), HasSubstr("contents do not exist"));
    EXPECT_THAT(errors_after(frame, [](Frame& f) { f.extras = 1; }), HasSubstr("contents do not exist"));
    EXPECT_THAT(errors_after(frame, [](Frame& f) { f.start += 1ms; }), HasSubstr("times do not add up"));
    EXPECT_THAT(errors_after(group, [](Group& g) { g.mask = {{0, 2}, {0, 1}}; }), HasSubstr("limit nesting=64"));
    EXPECT_THAT(errors_after(bone, [](Bone& b) { b.parent = BoneId{5}; }), HasSubstr("not an earlier bone"));
    EXPECT_THAT(errors_after(bone, [](Bone& b) { std::memset(&b.needs_set, 2, 1); }), HasSubstr("neither 0 nor 1"));
}

TEST(PackFormat, ASkeletonsUnusedEntriesAreCheckedToo) {
    AssetBuilder art = AssetBuilder::from(RandomSkeleton{7}.build());
    art.skeleton->set_entries.push_back({PlaceholderId{0}, AttachmentId{99}});
    EXPECT_THAT(to_string(art.build().diagnostics()), HasSubstr("does not exist"));
}

TEST(PackFormat, KeepsToTheLimits) {
    const std::string bytes = bytes_of(one_of_everything());
    for (const Limits& limits :
         {Limits{.file_bytes = 100}, Limits{.frames = 3}, Limits{.parts = 4}, Limits{.visits = 3}})
        EXPECT_EQ(opened(bytes, "game.kineo", limits).diagnostics()[0].cause, Cause::over_limit);
}

TEST(PackFormat, TexturesStayInItsFolder) {
    for (const std::string path : {"../game-0.png", "/game-0.png", "C:game-0.png", "a\\..\\..\\b.png", ""})
        EXPECT_THAT(to_string(write_pack({.sheets = {embedded_sheet(path)}}, "game.kineo").diagnostics()),
                    HasSubstr("is not in the pack's folder"));
    std::string bytes = bytes_of(one_of_everything());
    bytes.replace(bytes.find("game-0.png"), 10, "../key.png");
    EXPECT_THAT(to_string(opened(bytes).diagnostics()), HasSubstr(R"("../key.png", which is not in its folder)"));

    const Asset unsaved = still_of(texture_of("dot", {1, 1}, {white}), {0, 0, 1, 1});
    EXPECT_THAT(to_string(write_pack({.assets = {{"a", {unsaved}}}}, "game.kineo").diagnostics()),
                HasSubstr("on no sheet"));
}

}  // namespace
}  // namespace kineo::test
