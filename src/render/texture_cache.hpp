#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "draw/texture_users.hpp"
#include "kineo/image/image_file.hpp"
#include "kineo/render/renderer.hpp"

namespace kineo::detail {

/// A renderer's form of a texture, or the errors from loading it. Empty until first used.
template <class T>
using Loaded = std::optional<Result<T>>;

/// What a renderer needs to draw a run. The reference is valid until the end of the render.
template <class T>
struct CachedTexture {
    const Result<T>& loaded;
    Sampling sampling;
};

/// The texture cache of every renderer. It loads textures, knows their sampling and decides when they are freed.
/// `Value` is what the renderer keeps for each; a default one holds nothing.
///
/// A value that was set or pinned stays until it is forgotten. Any other stays while `Texture::pixels` is alive, or
/// while an asset or skin that uses the texture is alive and has been in a rendered list.
template <class Value>
class TextureCache {
public:
    explicit TextureCache(const RendererOptions& options = {})
        : files_{options.files}, limits_{options.limits}, default_sampling_{options.sampling} {}

    /// If `slot`, a part of `(*this)[texture]`, is empty, fills it with `make(image)`. The image is `Texture::pixels`,
    /// or else is read from the file.
    template <class T, class Make>
    CachedTexture<T> load(Loaded<T>& slot, const Texture& texture, Make make) const {
        return {slot ? *slot : slot.emplace(read<T>(texture, make)), sampling(texture.path)};
    }

    [[nodiscard]] Sampling sampling(std::string_view path) const {
        const auto found = samplings_.find(path);
        return found != samplings_.end() ? found->second : default_sampling_;
    }

    /// It survives `set` and `forget`.
    void set_sampling(std::string_view path, Sampling sampling) { samplings_[std::string{path}] = sampling; }

    /// Call it at the start of each render, even of an empty list.
    void release_unused(const DrawList& list) {
        remove_dead_users();
        TextureUsers::each(list, [&](const auto& user, const auto& textures) { add_user(user, textures); });
        for (auto path = entries_.begin(); path != entries_.end();) {
            EntriesOfPath& versions = path->second;
            for (auto at = versions.begin(); at != versions.end();)
                at = age(at->first, at->second) ? std::next(at) : versions.erase(at);
            path = versions.empty() ? entries_.erase(path) : std::next(path);
        }
    }

    /// Never frees or moves another value, so it is safe to call while drawing.
    [[nodiscard]] Value& operator[](const Texture& texture) {
        const auto set_value = overrides_.find(texture.path);
        return set_value != overrides_.end() ? set_value->second : entry_of(texture).value;
    }

    /// Keeps the texture's value until it is forgotten. Only one texture of a path is pinned at a time.
    void pin(const Texture& texture) {
        if (overrides_.contains(texture.path)) return;
        for (auto& [pixels, entry] : entries_[texture.path]) entry.is_pinned = false;
        entry_of(texture).is_pinned = true;
    }

    /// The value is used for every texture that has this path.
    void set(std::string_view path, Value value) {
        forget(path);
        overrides_.emplace(path, std::move(value));
    }

    /// Returns the value that was set or pinned, if any.
    Value forget(std::string_view path) {
        Value kept{};
        if (const auto set_value = overrides_.find(path); set_value != overrides_.end())
            kept = std::move(overrides_.extract(set_value).mapped());
        if (const auto found = entries_.find(path); found != entries_.end()) {
            for (auto& [pixels, entry] : found->second) {
                if (std::exchange(entry.is_pinned, false)) kept = std::move(entry.value);
                entry.value = Value{};
            }
        }
        return kept;
    }

private:
    /// Identifies a `Texture::pixels`; null for a file. The address alone is not enough, as it may be reused.
    struct PixelsKey {
        const Image* address = nullptr;
        std::weak_ptr<const Image> owner;

        bool operator<(const PixelsKey& other) const {
            return address != other.address ? std::less{}(address, other.address) : owner.owner_before(other.owner);
        }
    };

    struct Entry {
        Value value{};
        int users = 0;
        bool is_pinned = false;
        int unused_renders = 0;
        /// The longest gap, in renders, between two uses so far. An unused value is kept that long, so that a skin or
        /// an asset that is recreated each frame does not have its file read each frame.
        int longest_gap = 0;
    };
    using EntriesOfPath = std::map<PixelsKey, Entry>;

    struct User {
        std::weak_ptr<const void> owner;
        std::vector<Entry*> entries;
    };

    template <class T, class Make>
    Result<T> read(const Texture& texture, Make make) const {
        if (texture.pixels) return make(*texture.pixels);
        Result<Image> image = load_image(texture.path, *files_, limits_);
        if (!image) return image.diagnostics();
        return make(*std::move(image));
    }

    Entry& entry_of(const Texture& texture) { return entries_[texture.path][{texture.pixels.get(), texture.pixels}]; }

    void add_user(const auto& owner, const auto& textures) {
        const auto [found, is_new] = users_.try_emplace(owner.get());
        if (!is_new) return;
        User& user = found->second;
        user.owner = owner;
        for (const Texture& texture : textures) ++user.entries.emplace_back(&entry_of(texture))->users;
    }

    void remove_dead_users() {
        for (auto at = users_.begin(); at != users_.end();) {
            if (at->second.owner.expired()) {
                for (Entry* entry : at->second.entries) --entry->users;
                at = users_.erase(at);
            } else {
                ++at;
            }
        }
    }

    /// Counts one render, and frees the value if it has expired. Returns false if the entry can be erased too.
    static bool age(const PixelsKey& pixels, Entry& entry) {
        constexpr int max_unused_renders = 600;
        if (entry.users > 0 || entry.is_pinned || !pixels.owner.expired()) {
            entry.longest_gap = std::max(entry.longest_gap, std::exchange(entry.unused_renders, 0));
            return true;
        }
        if (++entry.unused_renders > entry.longest_gap) entry.value = Value{};
        return pixels.address == nullptr && entry.unused_renders <= max_unused_renders;
    }

    const Files* files_;
    Limits limits_;
    Sampling default_sampling_;
    std::map<std::string, Sampling, std::less<>> samplings_;
    std::map<std::string, Value, std::less<>> overrides_;
    std::map<std::string, EntriesOfPath, std::less<>> entries_;
    std::unordered_map<const void*, User> users_;
};

}  // namespace kineo::detail
