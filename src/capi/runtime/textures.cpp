#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <mutex>

#include "capi/objects.hpp"

namespace kineo::capi {
namespace {

/// A number that no other picture in memory has had. An address would not do, as it may be used again.
std::uint64_t serial_of(const std::shared_ptr<const void>& picture) {
    if (!picture) return 0;
    struct Serials {
        std::mutex mutex;
        std::map<std::weak_ptr<const void>, std::uint64_t, std::owner_less<>> known;
        std::uint64_t last = 0;
    };
    static Serials serials;
    const std::lock_guard lock{serials.mutex};
    if (const auto found = serials.known.find(picture); found != serials.known.end()) return found->second;
    std::erase_if(serials.known, [](const auto& entry) { return entry.first.expired(); });
    return serials.known[picture] = ++serials.last;
}

}  // namespace

std::uint64_t DrawnTexture::key() const {
    // FNV-1a, since std::hash has only 32 bits in WebAssembly.
    std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
    const auto add = [&](std::span<const std::byte> bytes) {
        for (const std::byte byte : bytes) hash = (hash ^ static_cast<std::uint64_t>(byte)) * 0x100'0000'01B3;
    };
    const std::array<std::uint64_t, 5> version{serial_of(texture->pixels), serial_of(texture->embedded),
                                               static_cast<std::uint64_t>(texture->premultiplied),
                                               texture->extruded ? 1U : 0U, palette != nullptr ? palette->id() : 0};
    add(std::as_bytes(std::span{version}));
    add(std::as_bytes(std::span{texture->path}));
    return std::max<std::uint64_t>(hash, 1);
}

kineo_sampling DrawnTexture::sampling() const {
    if (!texture->sampling) return KINEO_SAMPLING_DEFAULT;
    return texture->sampling == Sampling::nearest ? KINEO_SAMPLING_NEAREST : KINEO_SAMPLING_BILINEAR;
}

kineo_status texture_not_found(std::uint64_t key) { return not_found("texture with the key", std::to_string(key)); }

}  // namespace kineo::capi

using namespace kineo;
using namespace kineo::capi;

kineo_status kineo_texture_get_info(void* owner, uint64_t key, kineo_texture_info* info) {
    return guard([&]() -> kineo_status {
        const std::optional<DrawnTexture> drawn = object<TextureOwner>(owner).find_texture(key);
        if (!drawn) return texture_not_found(key);
        const Texture& texture = *drawn->texture;
        const Size size = texture.pixels ? texture.pixels->size() : texture.size;
        kineo_texture_info result{};
        result.width = size.width;
        result.height = size.height;
        result.sampling = drawn->sampling();
        result.path = texture.path.c_str();
        result.premultiplied = static_cast<kineo_premultiplied>(texture.premultiplied);
        if (texture.pixels) result.pixels = viewed_as<kineo_color>(texture.pixels->pixels()).data();
        if (texture.embedded) {
            result.png = texture.embedded->data();
            result.png_length = texture.embedded->size();
        }
        if (texture.extruded) {
            result.extruded = viewed_as<kineo_rect, Rect>(*texture.extruded).data();
            result.extruded_count = texture.extruded->size();
        }
        if (drawn->palette != nullptr) {
            result.swaps = viewed_as<kineo_color_swap>(drawn->palette->swaps()).data();
            result.swap_count = drawn->palette->swaps().size();
        }
        write_sized(info, "info", result);
        return KINEO_OK;
    });
}
