#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

#include "docs/fixture.hpp"
#include "docs/pages.hpp"

namespace kineo::test {
namespace {

/// What follows `kineo` or `scripts/run` on the lines of the page's shell blocks, but for those that open a window.
std::vector<std::string> commands_on(const std::filesystem::path& page) {
    std::vector<std::string> commands;
    std::ifstream text{page};
    bool in_shell = false;
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with("```")) in_shell = line.starts_with("```sh");
        if (!in_shell || !(line.starts_with("kineo ") || line.starts_with("scripts/run "))) continue;
        const std::string arguments = line.substr(line.find_first_not_of(' ', line.find(' ')));
        if (!arguments.starts_with('#') && !arguments.starts_with("view ")) commands.push_back(arguments);
    }
    return commands;
}

TEST_F(Manual, EveryCommandSucceeds) {
#ifdef _WIN32
    GTEST_SKIP() << "the commands are written for a POSIX shell";
#endif
    int tried = 0;
    for (const std::filesystem::path& page : markdown_pages()) {
        // Its commands render whole movies, which takes minutes in a debug build.
        if (page == project_folder() / "samples/README.md") continue;
        for (const std::string& arguments : commands_on(page)) {
            const std::string line = "'" KINEO_COMMAND "' " + arguments;
            EXPECT_EQ(std::system(line.c_str()), 0) << page << ": " << arguments;  // NOLINT(concurrency-mt-unsafe)
            ++tried;
        }
    }
    EXPECT_GE(tried, 10);
}

}  // namespace
}  // namespace kineo::test
