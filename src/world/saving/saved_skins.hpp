#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "draw/skin_data.hpp"
#include "kineo/world/catalog.hpp"
#include "world/saving/fields.hpp"

// A skin has no id, so it is saved whole: its palette, its textures' paths, the pixels or embedded bytes of those that
// no file holds. A packed one will lie elsewhere in the next pack, so it is saved by name if the catalog has its asset.
namespace kineo::detail {

class SkinWriter {
public:
    explicit SkinWriter(const Catalog& catalog) : catalog_{catalog} {}

    void put(ByteWriter& out, const Skin& skin);

private:
    void put_texture(ByteWriter& out, const Texture& texture, bool in_full);
    /// False, having written only that, if the catalog does not have it.
    bool put_name(ByteWriter& out, const Texture& texture);
    void put_packed(ByteWriter& out, const Texture& texture);

    const Catalog& catalog_;
    SharedWriter<const SkinData*> skins_;
    SharedWriter<const Image*> images_;
    SharedWriter<const void*> embedded_;
};

class SkinReader {
public:
    explicit SkinReader(const Catalog& catalog) : catalog_{catalog} {}

    [[nodiscard]] Skin get(ByteReader& in);

private:
    [[nodiscard]] Skin get_new(ByteReader& in);
    [[nodiscard]] Texture get_texture(ByteReader& in, bool in_full);
    [[nodiscard]] Texture get_named(ByteReader& in);
    void get_packed(ByteReader& in, Texture& texture);

    const Catalog& catalog_;
    SharedReader<Skin> skins_;
    SharedReader<std::shared_ptr<const Image>> images_;
    SharedReader<std::shared_ptr<const std::span<const std::byte>>> embedded_;
};

}  // namespace kineo::detail
