#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "draw/texture_users.hpp"
#include "kineo/image/texture_image.hpp"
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

/// A texture, and the palette that it is drawn with, if any.
struct TextureRef {
    const Texture& texture;
    const Palette* palette = nullptr;

    TextureRef(const Texture& original, const Palette* colors = nullptr) : texture{original}, palette{colors} {}
    TextureRef(const Run& run) : TextureRef{*run.texture, run.palette} {}
};

/// The texture cache of every renderer. It loads textures, knows their sampling and decides when they are freed.
/// `Value` is what the renderer keeps for each; a default one holds nothing.
///
/// A value that was set or pinned stays until it is forgotten. Any other stays while its `pixels` or `embedded` is
/// alive, or while an asset or skin that uses the texture is alive and has been preloaded or in a rendered list. A
/// recoloured one also needs such a skin with its palette.
template <class Value>
class TextureCache {
public:
    explicit TextureCache(const RendererOptions& options = {})
        : files_{options.files}, limits_{options.limits}, default_sampling_{options.sampling} {}

    /// If `slot`, a part of `(*this)[ref]`, is empty, fills it with `make(image)`.
    template <class T, class Make>
    CachedTexture<T> load(Loaded<T>& slot, TextureRef ref, Make make) const {
        return {slot ? *slot : slot.emplace(read<T>(ref, make)), sampling(ref.texture)};
    }

    /// Counts the asset and the skin as users, and calls `load(ref)` for each texture that they are drawn with. That
    /// returns a `CachedTexture`.
    [[nodiscard]] Diagnostics preload(const Asset& asset, const Skin& skin, const auto& load) {
        remove_dead_users();
        add_users(asset);
        add_users(skin);
        Diagnostics errors;
        std::set<std::string_view> failed;
        for (const Texture& texture : asset.textures()) {
            const RunTexture drawn = skinned(PreparedTexture::of(texture), skin);
            // Of a replacement's sheets, any may be drawn.
            for (const Texture& each : drawn.texture == &texture ? std::span{&texture, 1} : sheets_of(*drawn.texture)) {
                const auto cached = load(TextureRef{each, drawn.palette});
                if (!cached.loaded && failed.insert(each.path).second) errors.add(cached.loaded.diagnostics());
            }
        }
        return errors;
    }

    [[nodiscard]] Sampling sampling(const Texture& texture) const {
        const auto found = samplings_.find(texture.path);
        return found != samplings_.end() ? found->second : texture.sampling.value_or(default_sampling_);
    }

    /// It survives `set` and `forget`.
    void set_sampling(std::string_view path, Sampling sampling) { samplings_[std::string{path}] = sampling; }

    /// Call it at the start of each render, even of an empty list.
    void release_unused(const DrawList& list) {
        remove_dead_users();
        add_users(list);
        for (auto path = entries_.begin(); path != entries_.end();) {
            EntriesOfPath& versions = path->second;
            for (auto at = versions.begin(); at != versions.end();)
                at = age(at->first, at->second, is_used(versions, at->first)) ? std::next(at) : versions.erase(at);
            path = versions.empty() ? entries_.erase(path) : std::next(path);
        }
    }

    /// Never frees or moves another value, so it is safe to call while drawing.
    [[nodiscard]] Value& operator[](TextureRef ref) {
        Value* set_value = override_of(ref);
        return set_value != nullptr ? *set_value : entry_of(ref).value;
    }

    /// Keeps the texture's value until it is forgotten. Only one texture of a path is pinned at a time.
    void pin(const Texture& texture) {
        if (override_of(texture) != nullptr) return;
        for (auto& [pixels, entry] : entries_[texture.path]) entry.is_pinned = false;
        entry_of(texture).is_pinned = true;
    }

    /// The value is used for every texture that has this path. If it was made of `image`, that stands for the file:
    /// a texture that is premultiplied, extruded or recoloured is made of it anew.
    void set(std::string_view path, Value value, const Image* image = nullptr) {
        forget(path);
        overrides_.emplace(
            path, Override{std::move(value), image != nullptr ? std::make_shared<const Image>(*image) : nullptr});
    }

    /// Returns the value that was set or pinned, if any.
    Value forget(std::string_view path) {
        Value kept{};
        if (const auto set_value = overrides_.find(path); set_value != overrides_.end())
            kept = std::move(overrides_.extract(set_value).mapped().value);
        if (const auto found = entries_.find(path); found != entries_.end()) {
            for (auto& [pixels, entry] : found->second) {
                if (std::exchange(entry.is_pinned, false)) kept = std::move(entry.value);
                entry.value = Value{};
            }
        }
        return kept;
    }

private:
    /// Tells apart the textures of one path.
    struct Version {
        const void* address = nullptr;    ///< Of its `pixels` or `embedded`; null for a file.
        std::weak_ptr<const void> owner;  ///< The address alone is not enough, as it may be reused.
        Premultiplied premultiplied{};
        std::uint64_t palette = 0;
        bool is_extruded = false;

        bool operator<(const Version& other) const {
            if (address != other.address) return std::less{}(address, other.address);
            const auto treatment = [](const Version& v) { return std::tie(v.premultiplied, v.palette, v.is_extruded); };
            return treatment(*this) == treatment(other) ? owner.owner_before(other.owner)
                                                        : treatment(*this) < treatment(other);
        }
    };

    struct Override {
        Value value;
        std::shared_ptr<const Image> image;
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
    using EntriesOfPath = std::map<Version, Entry>;

    struct User {
        std::weak_ptr<const void> owner;
        std::vector<Entry*> entries;
        std::uint64_t palette = 0;
    };

    template <class T, class Make>
    Result<T> read(TextureRef ref, Make make) const {
        Texture source = ref.texture;
        const auto set_value = overrides_.find(source.path);
        if (set_value != overrides_.end() && set_value->second.image) source.pixels = set_value->second.image;
        Result<Image> image = load_texture(source, *files_, limits_);
        if (!image) return image.diagnostics();
        if (ref.palette != nullptr) ref.palette->apply_to(*image);
        return make(*std::move(image));
    }

    /// Null unless a value was set that serves as it is.
    Value* override_of(TextureRef ref) {
        const auto found = overrides_.find(ref.texture.path);
        if (found == overrides_.end() || ref.palette != nullptr) return nullptr;
        const bool is_treated = ref.texture.premultiplied != Premultiplied::no || ref.texture.extruded;
        return found->second.image && is_treated ? nullptr : &found->second.value;
    }

    Entry& entry_of(TextureRef ref) {
        const auto& [texture, palette] = ref;
        std::shared_ptr<const void> held = texture.pixels;
        if (!held) held = texture.embedded;
        return entries_[texture.path][{held.get(), held, texture.premultiplied, palette != nullptr ? palette->id() : 0,
                                       texture.extruded != nullptr}];
    }

    void add_users(const auto& users) {
        TextureUsers::each(users, [&](const auto& owner, auto&& textures, const Palette* palette) {
            const auto [found, is_new] = users_.try_emplace(owner.get());
            if (!is_new) return;
            User& user = found->second;
            user.owner = owner;
            for (const Texture& texture : textures) ++user.entries.emplace_back(&entry_of(texture))->users;
            if (palette != nullptr) user.palette = *palettes_.insert(palette->id());
        });
    }

    void remove_dead_users() {
        for (auto at = users_.begin(); at != users_.end();) {
            if (at->second.owner.expired()) {
                for (Entry* entry : at->second.entries) --entry->users;
                palettes_.extract(at->second.palette);
                at = users_.erase(at);
            } else {
                ++at;
            }
        }
    }

    [[nodiscard]] bool is_used(const EntriesOfPath& versions, Version version) const {
        if (version.palette != 0 && !palettes_.contains(std::exchange(version.palette, 0))) return false;
        const auto plain = versions.find(version);
        return plain != versions.end() &&
               (plain->second.users > 0 || plain->second.is_pinned || !version.owner.expired());
    }

    /// Counts one render, and frees the value if it has expired. Returns false if the entry can be erased too.
    static bool age(const Version& version, Entry& entry, bool is_used) {
        constexpr int max_unused_renders = 600;
        if (is_used) {
            entry.longest_gap = std::max(entry.longest_gap, std::exchange(entry.unused_renders, 0));
            return true;
        }
        if (++entry.unused_renders > entry.longest_gap) entry.value = Value{};
        return version.address == nullptr && entry.unused_renders <= max_unused_renders;
    }

    const Files* files_;
    Limits limits_;
    Sampling default_sampling_;
    std::map<std::string, Sampling, std::less<>> samplings_;
    std::map<std::string, Override, std::less<>> overrides_;
    std::map<std::string, EntriesOfPath, std::less<>> entries_;
    std::unordered_map<const void*, User> users_;
    std::multiset<std::uint64_t> palettes_;  ///< Those of the users.
};

}  // namespace kineo::detail
