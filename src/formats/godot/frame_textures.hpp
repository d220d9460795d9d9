#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "formats/common/sheet_builder.hpp"
#include "formats/godot/project.hpp"
#include "formats/godot/text.hpp"

namespace kineo::detail::godot {

/// Finds what each frame's texture shows: a picture file, pixels in the text, or a part of another texture.
class FrameTextures {
public:
    /// Parses the file that is being read. Both must outlive it.
    FrameTextures(ReadContext& context, TextureResolver& textures);

    [[nodiscard]] const File& main_file() const { return main_; }

    /// It has no texture if the reference is null or rejected.
    [[nodiscard]] sheets::Sprite sprite(const File& file, const Value& reference) {
        return follow(file, reference, true).sprite;
    }

private:
    struct FoundTexture {
        sheets::Sprite sprite{};  ///< With no `untrimmed_size` if it is a picture that could not be measured.
        bool is_atlas = false;
    };

    [[nodiscard]] FoundTexture follow(const File& file, const Value& reference, bool needs_size);
    [[nodiscard]] FoundTexture texture_of(const File& file, const Section& section);
    [[nodiscard]] FoundTexture read_own(const File& file, const Section& section);
    [[nodiscard]] FoundTexture read_atlas(const File& file, const Section& section);
    [[nodiscard]] FoundTexture read_imported(const Section& section, std::string_view type);
    [[nodiscard]] FoundTexture read_embedded(const File& file, const Section& section);
    [[nodiscard]] FoundTexture read_external(const File& file, const Section& section);
    [[nodiscard]] FoundTexture whole(TextureId texture) const;
    /// A file with a main resource; or null, with an error.
    [[nodiscard]] const File* open(const ResolvedPath& found, const Value& where);

    ReadContext& context_;
    TextureResolver& textures_;
    TypedReader values_;
    Project project_;
    std::map<std::string, File> files_;
    const File& main_;
    std::map<const Section*, std::optional<FoundTexture>> known_;  ///< Nothing while it is being read.
    std::size_t depth_ = 0;
};

}  // namespace kineo::detail::godot
