#pragma once

#include <memory>

#include "draw/skin_data.hpp"
#include "world/saving/fields.hpp"

// A skin has no id, so it is saved whole: its palette, its textures' paths, and the pixels of those that no file holds.
namespace kineo::detail {

class SkinWriter {
public:
    void put(ByteWriter& out, const Skin& skin);

private:
    void put_texture(ByteWriter& out, const Texture& texture);

    SharedWriter<const SkinData*> skins_;
    SharedWriter<const Image*> images_;
};

class SkinReader {
public:
    [[nodiscard]] Skin get(ByteReader& in);

private:
    [[nodiscard]] Skin get_new(ByteReader& in);
    [[nodiscard]] Texture get_texture(ByteReader& in);

    SharedReader<Skin> skins_;
    SharedReader<std::shared_ptr<const Image>> images_;
};

}  // namespace kineo::detail
