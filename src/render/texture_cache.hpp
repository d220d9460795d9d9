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

/// What a renderer has made of a texture, or why it could not. Empty until it is first needed.
template <class Made>
using Loaded = std::optional<Result<Made>>;

/// If `loaded` is empty, fills it with `make(image)` of the texture's own pixels or of its file.
template <class Made, class Make>
const Result<Made>& load_once(Loaded<Made>& loaded, const Texture& texture, const RendererOptions& options, Make make) {
    if (loaded) return *loaded;
    if (texture.pixels) return loaded.emplace(make(*texture.pixels));
    Result<Image> image = load_image(texture.path, *options.files, options.limits);
    return image ? loaded.emplace(make(*std::move(image))) : loaded.emplace(image.diagnostics());
}

/// Holds a renderer's `Value` for each texture, and decides for how long. A default `Value` holds nothing.
///
/// One that is set or pinned stays until it is forgotten. Any other stays while its texture's own pixels live, or an
/// asset or skin that has the texture and has been in a rendered list.
template <class Value>
class TextureCache {
public:
    /// Starts each render, even of an empty list.
    void release_unused(const DrawList& list) {
        remove_dead_users();
        TextureUsers::each(list, [&](const auto& user, const auto& textures) { add_user(user, textures); });
        for (auto path = entries_.begin(); path != entries_.end();) {
            Versions& versions = path->second;
            for (auto at = versions.begin(); at != versions.end();)
                at = age(at->first, at->second) ? std::next(at) : versions.erase(at);
            path = versions.empty() ? entries_.erase(path) : std::next(path);
        }
    }

    /// It frees and moves no other value, so it is safe while drawing.
    [[nodiscard]] Value& operator[](const Texture& texture) {
        const auto given = given_.find(texture.path);
        return given != given_.end() ? given->second : entry_of(texture).value;
    }

    /// Unpins any other pixels of the same path.
    void pin(const Texture& texture) {
        if (given_.contains(texture.path)) return;
        for (auto& [pixels, entry] : entries_[texture.path]) entry.is_pinned = false;
        entry_of(texture).is_pinned = true;
    }

    /// For every texture of this path.
    void set(std::string_view path, Value value) {
        forget(path);
        given_.emplace(path, std::move(value));
    }

    /// Returns the value that was set or pinned, if any.
    Value forget(std::string_view path) {
        Value kept{};
        if (const auto given = given_.find(path); given != given_.end())
            kept = std::move(given_.extract(given).mapped());
        if (const auto found = entries_.find(path); found != entries_.end()) {
            for (auto& [pixels, entry] : found->second) {
                if (std::exchange(entry.is_pinned, false)) kept = std::move(entry.value);
                entry.value = Value{};
            }
        }
        return kept;
    }

private:
    /// Identifies a texture's own pixels; null for a file. The address alone may be reused once they are freed.
    struct Pixels {
        const Image* address = nullptr;
        std::weak_ptr<const Image> owner;

        bool operator<(const Pixels& other) const {
            return address != other.address ? std::less{}(address, other.address) : owner.owner_before(other.owner);
        }
    };

    struct Entry {
        Value value{};
        int users = 0;
        bool is_pinned = false;
        int unused_renders = 0;
        /// The most unused renders after which it was wanted again. It is kept for that many, so that a skin or an
        /// asset that is made anew each frame does not have its file read each frame.
        int longest_gap = 0;
    };
    using Versions = std::map<Pixels, Entry>;

    struct User {
        std::weak_ptr<const void> owner;
        std::vector<Entry*> entries;
    };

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

    /// Counts one render. False if the entry itself can go.
    static bool age(const Pixels& pixels, Entry& entry) {
        constexpr int most_unused_renders = 600;
        if (entry.users > 0 || entry.is_pinned || !pixels.owner.expired()) {
            entry.longest_gap = std::max(entry.longest_gap, std::exchange(entry.unused_renders, 0));
            return true;
        }
        if (++entry.unused_renders > entry.longest_gap) entry.value = Value{};
        return pixels.address == nullptr && entry.unused_renders <= most_unused_renders;
    }

    std::map<std::string, Value, std::less<>> given_;
    std::map<std::string, Versions, std::less<>> entries_;
    std::unordered_map<const void*, User> users_;
};

}  // namespace kineo::detail
