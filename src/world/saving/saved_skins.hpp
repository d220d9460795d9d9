#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "draw/skin_data.hpp"
#include "world/saving/fields.hpp"

// A skin has no id, so it is saved whole: its palette, its textures' paths, the pixels or embedded bytes of those that
// no file holds, and where a packed one lies on its sheets.
namespace kineo::detail {

class SkinWriter {
public:
    void put(ByteWriter& out, const Skin& skin);

private:
    void put_texture(ByteWriter& out, const Texture& texture, bool in_full);
    void put_packed(ByteWriter& out, const Texture& texture);

    SharedWriter<const SkinData*> skins_;
    SharedWriter<const Image*> images_;
    SharedWriter<const void*> embedded_;
};

class SkinReader {
public:
    [[nodiscard]] Skin get(ByteReader& in);

private:
    [[nodiscard]] Skin get_new(ByteReader& in);
    [[nodiscard]] Texture get_texture(ByteReader& in, bool in_full);
    void get_packed(ByteReader& in, Texture& texture);

    SharedReader<Skin> skins_;
    SharedReader<std::shared_ptr<const Image>> images_;
    SharedReader<std::shared_ptr<const std::span<const std::byte>>> embedded_;
};

}  // namespace kineo::detail
