#include "formats/spine_fixture.hpp"
#include "formats/spine_writer.hpp"

namespace kineo::test::spine {
namespace {

class SpineBinary : public Spine, public testing::WithParamInterface<int> {
protected:
    SpineBinary() {
        files.add("hero.atlas",
                  "sheet.png\nglove\nbounds:2,4,20,10\nflame1\nbounds:30,4,8,8\nflame2\nbounds:40,4,8,8\n");
    }

    std::string bytes = TwinWriter{GetParam(), false}.bytes;
};

std::vector<float> shown_numbers(const SkeletonPose& pose, const Skeleton& skeleton) {
    std::vector<Vec2> points;
    for (const Affine& m : pose.world) points.insert(points.end(), {{m.a, m.b}, {m.c, m.d}, {m.tx, m.ty}});
    for (const SlotId slot : pose.shown().draw_order) {
        for (const Vec2 vertex : pose.vertices(slot)) points.push_back(vertex);
        const AttachmentId id = pose.attachment(slot);
        if (id == AttachmentId::none || skeleton[id].pictures.count == 0) continue;
        points.push_back(pose.shown().picture(id).uv_matrix * Vec2{0.25F, 0.5F});
        points.push_back({skeleton[id].color[0], skeleton[id].color[3]});
    }
    return flat(points);
}

void expect_same_poses(const Asset& actual, const Asset& expected, double seconds, AttachmentSetId skin) {
    SCOPED_TRACE(seconds);
    const SkeletonPose one = posed(actual, seconds, {skin});
    const SkeletonPose other = posed(expected, seconds, {skin});
    EXPECT_EQ(shown_numbers(one, *actual.skeleton()), shown_numbers(other, *expected.skeleton()));
    EXPECT_EQ(one.local.attachments, other.local.attachments);
    EXPECT_EQ(one.local.colors, other.local.colors);
    EXPECT_EQ(one.local.outfit.active_constraints, other.local.outfit.active_constraints);
    for (std::size_t i = 0; i < other.local.constraints.size(); ++i) {
        const auto used = [](const ConstraintValues& c) {
            return std::tuple{c.mix, c.softness, c.bend_positive, c.compress, c.stretch, c.mass, c.wind, c.gravity};
        };
        EXPECT_EQ(used(one.local.constraints.at(i)), used(other.local.constraints[i])) << "constraint " << i;
    }
}

TEST_P(SpineBinary, PlaysAsItsJsonDoes) {
    const Asset json = clean(twin_json(GetParam()));
    ASSERT_TRUE(json);
    for (const bool for_editor : {false, true}) {
        const Asset binary = load_clean("hero.skel.bytes", TwinWriter{GetParam(), for_editor}.bytes);
        ASSERT_TRUE(binary);
        EXPECT_EQ(binary.name(), "hero");
        EXPECT_EQ(binary.format(), "Spine binary");
        EXPECT_EQ(binary.clips()[0].box, json.clips()[0].box);
        EXPECT_EQ(binary.skeleton()->slots[0].blend, Blend::screen);
        EXPECT_EQ(binary.skeleton()->timelines.size(), json.skeleton()->timelines.size());
        EXPECT_EQ(events(binary, "wave"), events(json, "wave"));
        for (const double seconds : {0.0, 0.3, 0.6, 1.0, 2.0, 3.0}) {
            expect_same_poses(binary, json, seconds, AttachmentSetId{0});
            expect_same_poses(binary, json, seconds, AttachmentSetId{1});
        }
    }
}

TEST_P(SpineBinary, IsRefusedWhereverItIsCut) {
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        const Result<Asset> cut = load_text("hero.skel", bytes.substr(0, size));
        ASSERT_FALSE(cut) << size;
        EXPECT_THAT(lines(cut), ElementsAre(HasSubstr("hero.skel: error: "))) << size;
    }
    EXPECT_THAT(error_of(bytes.substr(0, bytes.size() - 3), "hero.skel"),
                HasSubstr(R"(clip "wave": the file ends early)"));
}

TEST_P(SpineBinary, WithAnyByteChangedIsRefusedOrPlays) {
    std::size_t refused = 0;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        std::string changed = bytes;
        changed[at] = static_cast<char>(changed[at] ^ (1 << at % 8));
        const Result<Asset> asset = load_text("hero.skel", changed);
        refused += asset ? 0 : 1;
        if (!asset) continue;
        const SkeletonPose pose = posed(*asset, 0.6, {AttachmentSetId{1}});
        EXPECT_EQ(pose.world.size(), asset->skeleton()->bones.size()) << at;
    }
    EXPECT_GT(refused, 0U);
}

TEST_P(SpineBinary, WarnsOfBytesAtTheEnd) {
    EXPECT_THAT(warning_of(bytes + "xy", "renamed.dat"), HasSubstr("the last 2 bytes are ignored"));
}

INSTANTIATE_TEST_SUITE_P(Version, SpineBinary, testing::Values(38, 40, 41, 42, 43), testing::PrintToStringParamName());

TEST_F(Spine, BinaryOfOtherVersionsIsRefusedByName) {
    EXPECT_THAT(error_of("\x05hash\x07"
                         "3.7.94",
                         "hero.skel"),
                HasSubstr(R"("3.7.94" is too old to be read as binary; export it as JSON)"));
    EXPECT_THAT(error_of("12345678\x06"
                         "4.4.1",
                         "hero.skel"),
                HasSubstr(R"("4.4.1" is too new)"));
    EXPECT_THAT(error_of("something else", "hero.skel.bytes"), HasSubstr("this is not a Spine skeleton"));
}

}  // namespace
}  // namespace kineo::test::spine
