#include <cctype>
#include <set>
#include <string>
#include <vector>

#include "docs/fixture.hpp"
#include "docs/pages.hpp"

namespace kineo::test {
namespace {

std::vector<std::string> lines_outside_code_blocks(const std::filesystem::path& page) {
    std::vector<std::string> lines;
    std::ifstream text{page};
    bool in_code = false;
    for (std::string line; std::getline(text, line);) {
        if (line.starts_with("```")) in_code = !in_code;
        if (!in_code) lines.push_back(line);
    }
    return lines;
}

/// The anchor of each heading, as GitHub makes it.
std::set<std::string> anchors_on(const std::filesystem::path& page) {
    std::set<std::string> anchors;
    for (const std::string& line : lines_outside_code_blocks(page)) {
        if (!line.starts_with('#')) continue;
        std::string anchor;
        for (const unsigned char c : line.substr(line.find(' ') + 1)) {
            if (c == ' ') anchor += '-';
            if (std::isalnum(c) != 0 || c == '-' || c == '_') anchor += static_cast<char>(std::tolower(c));
        }
        anchors.insert(anchor);
    }
    return anchors;
}

/// The target of each link and picture, except for web addresses.
std::vector<std::string> links_on(const std::filesystem::path& page) {
    std::vector<std::string> links;
    for (const std::string& line : lines_outside_code_blocks(page)) {
        for (std::size_t at = line.find("]("); at != std::string::npos; at = line.find("](", at + 2)) {
            const std::string link = line.substr(at + 2, line.find(')', at) - at - 2);
            if (link.find("://") == std::string::npos) links.push_back(link);
        }
    }
    return links;
}

std::filesystem::path target_file(const std::filesystem::path& page, const std::string& link) {
    if (link.starts_with('#')) return page;
    return (page.parent_path() / link.substr(0, link.find('#'))).lexically_normal();
}

std::vector<std::string> broken_links_on(const std::filesystem::path& page) {
    std::vector<std::string> links = links_on(page);
    std::erase_if(links, [&](const std::string& link) {
        const std::filesystem::path file = target_file(page, link);
        const std::size_t hash = link.find('#');
        return exists(file) && (hash == std::string::npos || anchors_on(file).contains(link.substr(hash + 1)));
    });
    return links;
}

TEST(Links, ThatAreBrokenAreFound) {
    const ScratchFolder folder;
    folder.write("other.md", "## A clip's `box`\n```sh\n# comment\n```\n");
    folder.write("page.md",
                 "# Top\n[a](#top) [b](#end) [c](other.md#a-clips-box) [d](other.md#comment) ![e](no.png)\n");
    EXPECT_THAT(broken_links_on(folder.path("page.md")), testing::ElementsAre("#end", "other.md#comment", "no.png"));
}

TEST(Links, AllResolve) {
    const std::vector<std::filesystem::path> pages = markdown_pages();
    ASSERT_THAT(pages, testing::Contains(project_folder() / "docs/guide/loading.md"));
    for (const std::filesystem::path& page : pages) EXPECT_THAT(broken_links_on(page), testing::IsEmpty()) << page;
}

TEST(Links, LeadFromTheIndexToEveryPage) {
    const std::filesystem::path index = project_folder() / "docs/README.md";
    std::set<std::filesystem::path> listed{index};
    for (const std::string& link : links_on(index)) listed.insert(target_file(index, link));
    for (const auto& entry : std::filesystem::recursive_directory_iterator{index.parent_path()}) {
        EXPECT_TRUE(entry.path().extension() != ".md" || listed.contains(entry.path())) << entry.path();
    }
}

}  // namespace
}  // namespace kineo::test
