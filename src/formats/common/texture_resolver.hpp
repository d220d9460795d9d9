#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "formats/common/format.hpp"
#include "formats/common/path_resolver.hpp"

namespace kineo::detail {

/// How a format's texture paths are resolved and reported.
struct TextureRules {
    std::string_view noun = "texture";
    /// `LoadOptions::root` is tried before the file's own folder, and not after it.
    bool from_root = false;
    Severity if_missing = Severity::warning;  ///< Also for one that cannot be read.
    std::string_view why_needed{};            ///< Added to that message.
};

/// Turns the paths in a file into the builder's textures, with at most one message of each kind for a texture.
class TextureResolver {
public:
    TextureResolver(ReadContext& context, TextureRules rules) : TextureResolver{context, rules, context.input.path()} {}
    /// For the paths in another file than the context's own, such as its atlas.
    TextureResolver(ReadContext& context, TextureRules rules, std::string_view file);

    /// A missing picture still gets an id, with its expected path and no size. `where` returns the `Place` for
    /// messages, and is called only for a new path.
    template <class Where>
    [[nodiscard]] TextureId find(std::string_view written, const Where& where) {
        auto known = by_written_path_.find(written);
        if (known == by_written_path_.end())
            known =
                by_written_path_.emplace(written, find_in(paths_.search_folders(rules_.from_root), written, where()))
                    .first;
        return known->second;
    }

    /// The same for a path that starts at one of `folders`, whatever the rules say. Each call looks for the file.
    [[nodiscard]] TextureId find_in(const PathResolver::Folders& folders, std::string_view written, const Place& place);

    [[nodiscard]] PathResolver& paths() { return paths_; }

private:
    struct Entry {
        TextureId id{};
        bool path_reported = false;
    };

    [[nodiscard]] Size measure(const ResolvedPath& texture, std::string_view written, const Place& place);
    [[nodiscard]] std::string hint(std::string_view written);

    ReadContext& context_;
    TextureRules rules_;
    PathResolver paths_;
    std::map<std::string, TextureId, std::less<>> by_written_path_;
    std::map<std::string, Entry> by_real_path_;
};

}  // namespace kineo::detail
