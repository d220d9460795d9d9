#include <gmock/gmock.h>

#include <atomic>
#include <thread>

#include "kineo/io/memory_files.hpp"
#include "kineo/io/zip_files.hpp"
#include "support/scratch_folder.hpp"
#include "support/zip.hpp"

namespace kineo {
namespace {

using test::zip_of;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::UnorderedElementsAre;

std::vector<test::ZipEntry> small_tree() {
    return {{"a/b.txt", "bee"}, {"a.txt", "ay"}, {"a/c/d.txt", ""}, {"a0", "zero"}, {"a/c/e.txt", "ee"}};
}

void expect_small_tree(const Files& files) {
    EXPECT_THAT(files.list(""), UnorderedElementsAre("a", "a.txt", "a0"));
    EXPECT_THAT(files.list("./a/"), UnorderedElementsAre("b.txt", "c"));
    EXPECT_THAT(files.list("a.txt"), ElementsAre());
    EXPECT_EQ(files.kind("."), Files::Kind::folder);
    EXPECT_EQ(files.kind("a/c"), Files::Kind::folder);
    EXPECT_EQ(files.kind("a\\c\\..\\b.txt"), Files::Kind::file);
    for (const char* path : {"a/b", "A.txt", "../a.txt", "/a.txt"}) {
        EXPECT_EQ(files.kind(path), Files::Kind::missing) << path;
        EXPECT_EQ(files.read(path, 9).diagnostics()[0].cause, Cause::file_access) << path;
    }
    EXPECT_EQ(*files.read("a/b.txt", 9), "bee");
    EXPECT_EQ(*files.read("a/b.txt", 2), "be");
    EXPECT_EQ(*files.read("a/c/d.txt", 9), "");
    EXPECT_NE(files.stamp("a.txt"), files.stamp("a/c/e.txt"));
}

TEST(MemoryFiles, HoldsATreeThatCanChange) {
    MemoryFiles files;
    for (const test::ZipEntry& entry : small_tree()) files.add(entry.name, entry.bytes);
    expect_small_tree(files);

    const auto before = files.stamp("a0");
    files.add("./a0", "nought");
    EXPECT_NE(files.stamp("a0"), before);
    EXPECT_TRUE(files.remove("a/c/d.txt") && files.remove("a/c/e.txt"));
    EXPECT_FALSE(files.remove("a/c/e.txt"));
    EXPECT_EQ(files.kind("a/c"), Files::Kind::missing);
}

TEST(ZipFiles, ReadsATreeFromBytesOrFromAPath) {
    const Result<ZipFiles> in_memory = ZipFiles::open_bytes(zip_of(small_tree()), "pack.zip");
    ASSERT_EQ(to_string(in_memory.diagnostics()), "");
    expect_small_tree(*in_memory);

    const test::ScratchFolder folder;
    folder.write("päck.zip", zip_of(small_tree()));
    const Result<ZipFiles> on_disk = ZipFiles::open(folder.path("päck.zip"));
    ASSERT_EQ(to_string(on_disk.diagnostics()), "");
    expect_small_tree(*on_disk);
    EXPECT_EQ(ZipFiles::open(folder.path("none.zip")).diagnostics()[0].cause, Cause::file_access);
}

TEST(ZipFiles, LeavesOutNamesThatLeadOutsideOrRepeat) {
    const Result<ZipFiles> zip = ZipFiles::open_bytes(zip_of({{"../up", "x"},
                                                              {"/top", "x"},
                                                              {"C:\\drive", "x"},
                                                              {"a/../../b", "x"},
                                                              {"art/", ""},
                                                              {"art\\ok", "1"},
                                                              {"./art/ok", "2"}}),
                                                      "pack.zip");
    ASSERT_TRUE(zip);
    EXPECT_EQ(zip.diagnostics().size(), 5);
    EXPECT_EQ(to_string(zip.diagnostics()[0]),
              R"(pack.zip: warning: the entry "../up" is left out: its name leads outside the archive)");
    EXPECT_THAT(zip->list(""), ElementsAre("art"));
    EXPECT_THAT(zip->list("art"), ElementsAre("ok"));
    EXPECT_EQ(*read_file("art/ok", *zip), "1");
}

TEST(ZipFiles, KeepsToTheLimits) {
    const std::string zeros(1 << 20, '\0');
    const Result<ZipFiles> too_much = ZipFiles::open_bytes(zip_of({{"a", zeros}}), "a.zip", {.file_bytes = 1000});
    ASSERT_FALSE(too_much);
    EXPECT_EQ(too_much.diagnostics()[0].cause, Cause::over_limit);

    const Result<ZipFiles> zip =
        ZipFiles::open_bytes(zip_of({{"a", zeros}}), "a.zip", {.file_bytes = zeros.size() - 1});
    ASSERT_TRUE(zip);
    EXPECT_EQ(read_file("a", *zip).diagnostics()[0].cause, Cause::over_limit);
    EXPECT_EQ(zip->read("a", 4)->size(), 4);
}

TEST(ZipFiles, ReportsDamage) {
    for (const std::uint32_t stated : {3U, 30U}) {
        const Result<ZipFiles> zip = ZipFiles::open_bytes(zip_of({{"a", "ten letter", stated}}), "a.zip");
        ASSERT_TRUE(zip);
        EXPECT_THAT(to_string(read_file("a", *zip).diagnostics()), HasSubstr("in a.zip")) << stated;
    }

    const std::string sound = zip_of({{"a", "some text to pack"}});
    for (std::size_t at = 0; at < sound.size(); ++at) {
        EXPECT_FALSE(ZipFiles::open_bytes(sound.substr(0, at), "a.zip")) << at;
        std::string damaged = sound;
        damaged[at] ^= 0x10;
        const Result<ZipFiles> zip = ZipFiles::open_bytes(damaged, "a.zip");
        if (!zip) continue;
        const Result<std::string> bytes = read_file("a", *zip);
        EXPECT_TRUE(!bytes || *bytes == "some text to pack") << at;
    }
}

TEST(ZipFiles, CanBeReadFromSeveralThreads) {
    std::vector<test::ZipEntry> entries;
    for (const char letter : {'a', 'b', 'c', 'd'}) entries.push_back({{letter}, std::string(200'000, letter)});
    const Result<ZipFiles> zip = ZipFiles::open_bytes(zip_of(entries), "a.zip");
    std::atomic<int> right = 0;
    std::vector<std::thread> threads;
    threads.reserve(entries.size());
    for (const test::ZipEntry& entry : entries) {
        threads.emplace_back([&, copy = *zip] {
            for (int i = 0; i < 50; ++i) {
                const Result<std::string> bytes = read_file(entry.name, copy);
                right += bytes && *bytes == entry.bytes ? 1 : 0;
            }
        });
    }
    for (std::thread& thread : threads) thread.join();
    EXPECT_EQ(right, 200);
}

}  // namespace
}  // namespace kineo
