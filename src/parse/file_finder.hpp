#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "kineo/io/files.hpp"
#include "kineo/io/folder.hpp"
#include "parse/paths.hpp"

namespace kineo::detail {

/// Finds files while ignoring letter case and the encoding of accents, as the system that named them may have. It lists
/// each folder at most once. Every path that it returns is in normal form.
class FileFinder {
public:
    explicit FileFinder(const Files& files) : files_{files} {}

    /// The exact path if that is a file, else one that differs in letter case. Among several, each name prefers its
    /// exact spelling, then the first in byte order.
    [[nodiscard]] std::optional<std::string> find(std::string_view folder, std::string_view path);
    /// The file in `folder` that matches the longest suffix of `path`.
    [[nodiscard]] std::optional<std::string> find_tail(std::string_view folder, std::string_view path);
    /// The nearest folder above `folder` in which `path` is found.
    [[nodiscard]] std::optional<std::string> find_in_parents(std::string_view folder, std::string_view path);

private:
    /// A folder's names by their lower case.
    using Listing = std::multimap<std::string, std::string>;

    [[nodiscard]] std::vector<std::string> spellings(const std::string& folder, std::string_view name);

    const Files& files_;
    std::map<std::string, Listing> listings_;
};

/// `list_files`, passing over the names that start with `skipped`.
[[nodiscard]] FileList files_under(std::string_view top, std::string_view skipped, const Files& files,
                                   const Limits& limits);

}  // namespace kineo::detail
