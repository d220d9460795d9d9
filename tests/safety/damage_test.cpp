// Most checks are indirect: `Harness` throws on a broken invariant, and the sanitizers catch the rest.
#include <gtest/gtest.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <random>

#include "fuzz/harness.hpp"
#include "fuzz/targets.hpp"
#include "io/native_path.hpp"

namespace kineo::test {
namespace {

std::vector<std::string> files_in(const std::string& folder) {
    std::vector<std::string> paths;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{detail::native_path(folder)}) {
        if (entry.is_regular_file()) paths.push_back(detail::to_utf8(entry.path()));
    }
    std::ranges::sort(paths);
    return paths;
}

/// Calls `attempt` with the bytes cut short at `points` places, and with one flipped at as many.
template <class Attempt>
void damage(const std::string& bytes, std::size_t points, const Attempt& attempt) {
    std::minstd_rand random{static_cast<unsigned>(bytes.size())};
    for (std::size_t point = 0; point < points && !bytes.empty(); ++point) {
        const std::size_t at = (point * bytes.size() + random() % bytes.size()) / points;
        SCOPED_TRACE(testing::Message{} << "at byte " << at);
        attempt(bytes.substr(0, at));
        // A low bit turns a digit into another, so the file often still loads.
        std::string flipped = bytes;
        flipped[at] = static_cast<char>(flipped[at] ^ (point % 4 == 0 ? 0xFF : 1 << random() % 4));
        attempt(flipped);
    }
}

class FuzzInputs : public testing::TestWithParam<std::size_t> {
protected:
    const fuzz::Target& target = fuzz::targets[GetParam()];
    std::vector<std::string> paths = files_in(std::string{KINEO_SOURCE "/fuzz/inputs/"}.append(target.name));
};

TEST_P(FuzzInputs, LoadUnlessNamedAsRefused) {
    ASSERT_FALSE(paths.empty());
    for (const std::string& path : paths) {
        SCOPED_TRACE(path);
        EXPECT_EQ(fuzz::run(target, *read_file(path)), path.find("/refused-") == std::string::npos);
    }
}

TEST_P(FuzzInputs, SurviveDamage) {
    for (const std::string& path : paths) {
        SCOPED_TRACE(path);
        damage(*read_file(path), 8, [&](const std::string& bytes) { EXPECT_NO_THROW(fuzz::run(target, bytes)); });
    }
}

INSTANTIATE_TEST_SUITE_P(Each, FuzzInputs, testing::Range<std::size_t>(0, fuzz::targets.size()),
                         [](const auto& test) { return std::string{fuzz::targets[test.param].name}; });

/// The disk, but for one file's bytes.
class DamagedDisk final : public Files {
public:
    [[nodiscard]] Kind kind(std::string_view path) const override { return disk().kind(path); }
    [[nodiscard]] std::vector<std::string> list(std::string_view folder) const override { return disk().list(folder); }
    [[nodiscard]] Result<std::string> read(std::string_view path, std::size_t max_bytes) const override {
        return path == damaged_path ? damaged_bytes.substr(0, max_bytes) : disk().read(path, max_bytes);
    }

    std::string damaged_path;
    std::string damaged_bytes;
};

/// A spritemap is read only by way of its rig, and an atlas by way of its skeleton.
std::string loaded_by_way_of(const std::string& path) {
    if (path.ends_with(".atlas")) return path.substr(0, path.rfind('.')) + ".json";
    if (path.ends_with("_tex.json")) return path.substr(0, path.rfind('_')) + "_ske.json";
    return path.substr(0, path.ends_with(".json") ? path.rfind("/spritemap") : std::string::npos);
}

/// Set KINEO_SWEEP to sweep another folder.
TEST(Sweep, CutsAndFlipsEverySample) {
    const char* chosen = std::getenv("KINEO_SWEEP");  // NOLINT(concurrency-mt-unsafe): tests have one thread.
    std::size_t loaded = 0;
    std::size_t refused = 0;
    for (const std::string& path : files_in(chosen != nullptr ? chosen : KINEO_SOURCE "/samples")) {
        SCOPED_TRACE(path);
        const std::string entry = loaded_by_way_of(path);
        if (path.ends_with("pp") || path.ends_with(".md")) continue;

        DamagedDisk files;
        fuzz::Harness harness{{.files = &files}};
        const std::string bytes = *read_file(path);
        const bool is_costly = entry != path || path.ends_with(".txt") || path.ends_with(".png");
        const std::size_t points = is_costly ? 4 : std::clamp<std::size_t>(300'000 / (bytes.size() + 1), 4, 24);
        files.damaged_path = path;
        damage(bytes, points, [&](const std::string& damaged) {
            files.damaged_bytes = damaged;
            EXPECT_NO_THROW(++(harness.run(entry) ? loaded : refused));
        });
    }
    EXPECT_GT(loaded, 0U);
    EXPECT_GT(refused, 0U);
    RecordProperty("loaded", static_cast<int>(loaded));
    RecordProperty("refused", static_cast<int>(refused));
}

}  // namespace
}  // namespace kineo::test
