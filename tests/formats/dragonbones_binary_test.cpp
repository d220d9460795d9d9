#include <bit>
#include <cstdint>
#include <numbers>

#include "dragonbones_fixture.hpp"

namespace kineo::test::dragonbones {
namespace {

void put_bytes(std::string& bytes, std::uint32_t value, int count) {
    for (int i = 0; i < count; ++i) bytes += static_cast<char>(value >> (8 * i));
}

/// A weighted triangle on the hand, and a clip with a track of each kind.
struct BinaryFile {
    std::vector<int> ints{3,  1,   0,   7,   0, 1, 2,        // The mesh.
                          1,  12,  1,   1,   0, 1, 0, 1, 0,  // Its weights: all on the arm.
                          50, 100, 100, 100, 0, 0, 0, 0};
    std::vector<float> floats{0, 0, 4, 0, 0, 4, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 4, 0, 1, 0, 4};
    std::vector<int> key_ints{16, 0, 6, 1, 2, 6};
    std::vector<float> key_floats{0, 0, 100, 0, std::numbers::pi_v<float> / 2, 0, 0, 0, 0, 0, 7, 3};
    std::vector<int> keys{0, 2, 1, 2000, 10, 0,      // A table of one entry, and the last key.
                          0, 0, 5, 2,    1,  0,      // A key that holds, and a draw order.
                          3, 1, 0};                  // An action.
    std::vector<int> tracks{100, 0, 2, 0, 0,  0, 4,  // At 0, the root's translation.
                            100, 0, 1, 0, 4,  6,     // At 7, the arm's rotation.
                            100, 0, 1, 0, 0,  6,     // At 13, a colour.
                            100, 0, 1, 1, 11, 6,     // At 19, a deform.
                            100, 0, 1, 0, 0,  8,     // At 25, the draw order.
                            100, 0, 1, 0, 0,  12};   // At 31, actions.
    std::string version = "5.5";

    [[nodiscard]] std::string bytes() const {
        std::string body;
        std::string offsets;
        const auto add = [&]<class Number>(const std::vector<Number>& numbers) {
            const std::size_t start = body.size();
            for (const Number number : numbers) {
                put_bytes(body, std::bit_cast<std::uint32_t>(number), std::is_same_v<Number, float> ? 4 : 2);
            }
            offsets += (start == 0 ? "" : ",") + std::to_string(start) + "," + std::to_string(body.size() - start);
        };
        add(ints), add(floats), add(key_ints), add(key_floats), add(keys), add(tracks);
        const std::string clip = wave(R"("offset":[0,0,0],"zOrder":25,"action":31,"bone":{"root":[11,0],"arm":[12,7]},
            "slot":{"hand":[21,13,22,19]})");
        const std::string header = R"({"version":")" + version + R"(","frameRate":10,"offset":[)" + offsets +
                                   R"(],"armature":[)" +
                                   armature(clip + R"(,"actions":[{"type":10,"name":"step"}])",
                                            R"({"type":"mesh","name":"glove","offset":0})") +
                                   "]}";
        std::string file = "DBDT";
        put_bytes(file, 2, 4);
        put_bytes(file, static_cast<std::uint32_t>(header.size()), 4);
        return file + header + body;
    }
};

TEST_F(DragonBones, ReadsABinaryFileUnderAnyName) {
    const Asset asset = load_clean("hero_ske.bytes", BinaryFile{}.bytes());
    ASSERT_TRUE(asset);
    EXPECT_EQ(asset.format(), "DragonBones binary");
    const SkeletonPlayer player = played(asset, 0.5);
    EXPECT_THAT(corners_of(player), near({30, 0, 30, 7, 19, 0}));
    EXPECT_THAT(drawn(player), ElementsAre("hat=cap", "hand=glove"));
    EXPECT_EQ(pose_of(player).shown().colors[0].light[3], 0.5F);
    EXPECT_THAT(events(asset, "wave"), ElementsAre("", R"(step={"type":"event"})"));
}

TEST_F(DragonBones, NamesWhatIsWrongWithABinaryFile) {
    const auto changed = [](const auto& change) {
        BinaryFile file;
        change(file);
        return file.bytes();
    };
    EXPECT_THAT(error_of(changed([](BinaryFile& f) { f.version = "6.0"; })), HasSubstr("export it as JSON"));
    EXPECT_THAT(error_of(changed([](BinaryFile& f) { f.tracks[2] = 60'000; })),
                HasSubstr("\"wave\": it needs element"));
    EXPECT_THAT(error_of(changed([](BinaryFile& f) { f.ints[9] = 2; })), HasSubstr("a bone that does not exist"));
    EXPECT_THAT(error_of(changed([](BinaryFile& f) { f.key_ints[2] = 8; })), HasSubstr("do not fit the 6 numbers"));
    EXPECT_THAT(error_of(changed([](BinaryFile& f) { f.keys[14] = 1; })), HasSubstr("no action 1"));
    EXPECT_THAT(warning_of(changed([](BinaryFile& f) { f.keys[10] = 0; })), HasSubstr("each slot once"));
}

TEST_F(DragonBones, RefusesABinaryFileCutAnywhereAndSurvivesAnyByteOfItsBody) {
    const std::string whole = BinaryFile{}.bytes();
    for (std::size_t size = 4; size < whole.size(); size += 7) {
        EXPECT_THAT(error_of(whole.substr(0, size)), HasSubstr("cut short"));
    }
    std::size_t loaded = 0;
    for (std::size_t at = whole.rfind("]}") + 2; at < whole.size(); ++at) {
        std::string damaged = whole;
        damaged[at] = static_cast<char>(~damaged[at]);
        const Result<Asset> asset = load_text("hero_ske.dbbin", damaged);
        if (!asset) continue;
        ++loaded;
        EXPECT_EQ(pose_of(played(*asset, 0.5)).world.size(), 2U);
    }
    EXPECT_GT(loaded, 0U);
}

}  // namespace
}  // namespace kineo::test::dragonbones
