#include "kineo/io/files.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#ifdef __unix__
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#endif

#include "io/staged_files.hpp"
#include "support/scratch_folder.hpp"

namespace kineo {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

class DiskFiles : public testing::Test {
protected:
    [[nodiscard]] std::string contents(std::string_view name) const {
        const Result<std::string> bytes = read_file(folder.path(name));
        return bytes ? *bytes : to_string(bytes.diagnostics());
    }
    [[nodiscard]] std::vector<std::string> names() const { return disk().list(folder.path()); }

    test::ScratchFolder folder;
};

void expect_refused(const Diagnostics& diagnostics, const std::string& path, const char* reason) {
    ASSERT_TRUE(diagnostics.has_errors());
    EXPECT_EQ(diagnostics[0].place.file, path);
    EXPECT_EQ(diagnostics[0].cause, Cause::file_access);
    EXPECT_THAT(diagnostics[0].message, HasSubstr(reason));
}

TEST_F(DiskFiles, TellsKindsAndListsFolders) {
    const std::string file = folder.write("a.txt", "");
    folder.write("sub/b.txt", "");
    EXPECT_EQ(disk().kind(file), Files::Kind::file);
    EXPECT_EQ(disk().kind(folder.path("sub")), Files::Kind::folder);
    EXPECT_EQ(disk().kind(folder.path("none")), Files::Kind::missing);
    EXPECT_EQ(disk().kind(""), Files::Kind::folder);
    EXPECT_THAT(names(), UnorderedElementsAre("a.txt", "sub"));
    EXPECT_THAT(disk().list(file), IsEmpty());
}

TEST_F(DiskFiles, KeepsEveryByteUnderANameInAnyScript) {
    const std::string bytes = "a\r\n\0\x1A\xFF"s;
    ASSERT_TRUE(write_file(folder.path("new földer/动画/a b.bin"), bytes));
    EXPECT_EQ(contents("new földer/动画/a b.bin"), bytes);
    EXPECT_THAT(disk().list(folder.path("new földer")), ElementsAre("动画"));
}

TEST_F(DiskFiles, ReadsNoMoreThanAsked) {
    const std::string path = folder.write("a", "12345");
    EXPECT_EQ(*disk().read(path, 3), "123");
    EXPECT_EQ(*read_file(path, disk(), {.file_bytes = 5}), "12345");
    EXPECT_EQ(*read_file(path, disk(), {.file_bytes = SIZE_MAX}), "12345");

    const Result<std::string> refused = read_file(path, disk(), {.file_bytes = 4});
    ASSERT_FALSE(refused);
    EXPECT_EQ(refused.diagnostics()[0].cause, Cause::over_limit);
}

TEST_F(DiskFiles, SaysWhyItCannotRead) {
    expect_refused(read_file(folder.path("none")).diagnostics(), folder.path("none"), "No such file");
    expect_refused(read_file(folder.path()).diagnostics(), folder.path(), "folder");
}

TEST_F(DiskFiles, ANullInAPathNamesNothing) {
    const std::string path = folder.write("a", "old") + "\0.png"s;
    EXPECT_EQ(disk().kind(path), Files::Kind::missing);
    expect_refused(read_file(path).diagnostics(), path, "null");
    expect_refused(write_file(path, "new").diagnostics(), path, "null");
    EXPECT_EQ(contents("a"), "old");
}

TEST_F(DiskFiles, ReplacesAFileAndLeavesNothingElse) {
    ASSERT_TRUE(write_file(folder.write("a", "the old text"), "new"));
    EXPECT_EQ(contents("a"), "new");
    EXPECT_THAT(names(), ElementsAre("a"));
}

TEST_F(DiskFiles, SaysWhyItCannotWrite) {
    const std::string under_a_file = folder.write("a", "") + "/b";
    expect_refused(write_file(under_a_file, "").diagnostics(), under_a_file,
                   "directory");  // Systems word it differently.
    expect_refused(write_file(folder.path(), "").diagnostics(), folder.path(), "folder");
    expect_refused(write_file(folder.path("b/"), "").diagnostics(), folder.path("b/"), "no file name");
    EXPECT_THAT(names(), ElementsAre("a"));
}

TEST_F(DiskFiles, AStagedFileThatIsDroppedLeavesNoTrace) {
    {
        detail::StagedFiles staged;
        ASSERT_TRUE(staged.add(folder.path("x/y/a"), "text"));
        ASSERT_TRUE(staged.add(folder.path("x/b"), "text"));
        EXPECT_EQ(disk().kind(folder.path("x/y/a")), Files::Kind::missing);
        EXPECT_THAT(names(), ElementsAre("x"));
    }
    EXPECT_EQ(disk().kind(folder.path()), Files::Kind::folder);
    EXPECT_THAT(names(), IsEmpty());
}

TEST_F(DiskFiles, ACommitThatFailsHalfwayIsUndone) {
    folder.write("a", "old");
    {
        detail::StagedFiles staged;
        for (const char* name : {"a", "new/b", "c"}) ASSERT_TRUE(staged.add(folder.path(name), "text"));
        fs::create_directory(folder.path("c"));
        expect_refused(staged.commit().diagnostics(), folder.path("c"), "directory");
    }
    EXPECT_EQ(contents("a"), "old");
    EXPECT_THAT(names(), testing::UnorderedElementsAre("a", "c"));
}

#ifdef __unix__
TEST_F(DiskFiles, NeverOpensOrReplacesAPipe) {
    const std::string pipe = folder.path("pipe");
    ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
    EXPECT_EQ(disk().kind(pipe), Files::Kind::missing);
    expect_refused(read_file(pipe).diagnostics(), pipe, "not a regular file");
    expect_refused(write_file(pipe, "").diagnostics(), pipe, "not a regular file");
}

TEST_F(DiskFiles, WritesThroughALinkAndKeepsPermissions) {
    constexpr fs::perms owner_only = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder.write("a", "old"), owner_only);
    fs::create_symlink("a", folder.path("link"));
    ASSERT_TRUE(write_file(folder.path("link"), "new"));
    EXPECT_EQ(contents("a"), "new");
    EXPECT_EQ(fs::status(folder.path("a")).permissions(), owner_only);
}

TEST_F(DiskFiles, RunningOutOfRoomLeavesTheEarlierFile) {
    const std::string path = folder.write("a", "old");
    rlimit usual{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &usual), 0);
    const rlimit tight{10, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &tight);
    const Result<void> failed_on_close = write_file(path, std::string(100, 'x'));
    const Result<void> failed_on_write = write_file(path, std::string(100'000, 'x'));
    setrlimit(RLIMIT_FSIZE, &usual);
    std::signal(SIGXFSZ, handler);

    expect_refused(failed_on_close.diagnostics(), path, "too large");
    expect_refused(failed_on_write.diagnostics(), path, "too large");
    EXPECT_EQ(contents("a"), "old");
    EXPECT_THAT(names(), ElementsAre("a"));
}
#endif

}  // namespace
}  // namespace kineo
