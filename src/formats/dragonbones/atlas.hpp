#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "formats/common/format.hpp"
#include "formats/common/packed_picture.hpp"

namespace kineo::detail {
class TextureResolver;
}

namespace kineo::detail::dragonbones {

struct AtlasRegion {
    PackedPicture picture{};
    RegionId id{};
    float scale = 1;  ///< Pixels of the page for each of the armature.
};

/// The file's name without its extension and any final `_ske`.
[[nodiscard]] std::string_view project_name(std::string_view path);

/// A skeleton's atlas. It is looked for and read when the first region is asked for.
class Atlas {
public:
    /// `own_pages` is the list of pages that the skeleton's file may hold.
    Atlas(ReadContext& context, JsonValue own_pages) : context_{context}, own_pages_{own_pages} {}

    /// Null if there is none, with a warning at `user` unless the atlas itself has an error.
    [[nodiscard]] const AtlasRegion* find(std::string_view name, JsonValue user);

private:
    void read();
    void read_page_file(const std::string& path);
    void read_page(JsonValue page, std::string_view picture, TextureResolver& textures);

    ReadContext& context_;
    JsonValue own_pages_;
    std::map<std::string, AtlasRegion, std::less<>> regions_;
    bool is_read_ = false;
    bool is_sound_ = false;
};

}  // namespace kineo::detail::dragonbones
