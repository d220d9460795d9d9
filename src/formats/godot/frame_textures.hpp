#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "formats/godot/project.hpp"
#include "formats/godot/text.hpp"
#include "formats/sheets/sheet.hpp"

namespace kineo::godot {

/// Finds what each frame's texture shows: a picture file, pixels in the text, or a part of another texture.
class FrameTextures {
public:
    /// Parses the file that is being read. Both must outlive it.
    FrameTextures(detail::Reading& reading, detail::Textures& textures);

    [[nodiscard]] const File& main_file() const { return main_; }

    /// It has no texture if the reference is null or refused.
    [[nodiscard]] sheets::Sprite sprite(const File& file, const Value& reference) {
        return follow(file, reference, true).sprite;
    }

private:
    struct Found {
        sheets::Sprite sprite{};  ///< With no `untrimmed_size` if it is a picture that could not be measured.
        bool is_atlas = false;
    };

    [[nodiscard]] Found follow(const File& file, const Value& reference, bool needs_size);
    [[nodiscard]] Found texture_of(const File& file, const Section& section);
    [[nodiscard]] Found read_own(const File& file, const Section& section);
    [[nodiscard]] Found read_atlas(const File& file, const Section& section);
    [[nodiscard]] Found read_imported(const Section& section, std::string_view type);
    [[nodiscard]] Found read_embedded(const File& file, const Section& section);
    [[nodiscard]] Found read_external(const File& file, const Section& section);
    [[nodiscard]] Found whole(TextureId texture) const;
    /// A file with a main resource; or null, with an error.
    [[nodiscard]] const File* open(const detail::ResolvedPath& found, const Value& where);

    detail::Reading& reading_;
    detail::Textures& textures_;
    Checks check_;
    Project project_;
    std::map<std::string, File> files_;
    const File& main_;
    std::map<const Section*, std::optional<Found>> known_;  ///< Nothing while it is being read.
    std::size_t depth_ = 0;
};

}  // namespace kineo::godot
