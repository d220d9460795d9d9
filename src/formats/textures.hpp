#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "formats/file_finder.hpp"
#include "formats/format.hpp"

namespace kineo::detail {

/// What a format says of the pictures that it names.
struct TextureRules {
    std::string_view noun = "texture";
    /// Paths start at `LoadOptions::root` if there is one. Otherwise the file's folder is tried first.
    bool from_root = false;
    Severity if_missing = Severity::warning;  ///< Or unreadable.
    std::string_view why_needed{};            ///< Added to that message.
};

/// Turns the paths in a file into the builder's textures, with at most one message of each kind for a texture.
class Textures {
public:
    Textures(Reading& reading, TextureRules rules);

    /// A picture that is not there still gets an id, with the path where it should be and no size. `where` gives the
    /// `Place` for messages, and is called only for a path not seen before.
    template <class Where>
    [[nodiscard]] TextureId find(std::string_view written, const Where& where) {
        auto known = by_written_path_.find(written);
        if (known == by_written_path_.end())
            known = by_written_path_.emplace(written, find_in(start_folder_, written, where())).first;
        return known->second;
    }

    /// The same for a path that starts at `folder`, whatever the rules say. Each call looks for the file.
    [[nodiscard]] TextureId find_in(std::string_view folder, std::string_view written, const Place& place);

private:
    struct Entry {
        TextureId id{};
        bool path_reported = false;
    };

    struct Located {
        std::string path{};
        bool exists = true;
        std::optional<Size> size{};  ///< If the game gave it.
        std::string complaint{};     ///< About the way the path is written.
    };

    [[nodiscard]] Located locate(std::string_view folder, std::string_view written);
    [[nodiscard]] std::optional<Located> locate_in(std::string_view folder, std::string_view written);
    [[nodiscard]] std::optional<Size> given_size(std::string_view path) const;
    [[nodiscard]] Size measure(const Located& texture, std::string_view written, const Place& place);
    [[nodiscard]] std::string hint(std::string_view written);

    Reading& reading_;
    TextureRules rules_;
    FileFinder finder_;
    std::string own_folder_;
    std::string start_folder_;
    std::map<std::string, TextureId, std::less<>> by_written_path_;
    std::map<std::string, Entry> by_real_path_;
};

}  // namespace kineo::detail
