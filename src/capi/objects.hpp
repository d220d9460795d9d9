#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "capi/handles.hpp"
#include "capi/values.hpp"
#include "kineo/world/world.hpp"

// The objects that need only kineo::runtime. Each holds a C++ value, and what its functions lend.
namespace kineo::capi {

/// A texture as it is drawn.
struct DrawnTexture {
    const Texture* texture = nullptr;
    const Palette* palette = nullptr;

    /// Equal for those that give the same pixels from the same files.
    [[nodiscard]] std::uint64_t key() const;
    [[nodiscard]] kineo_sampling sampling() const;
};

struct TextureOwner : Object {
    static constexpr std::string_view noun = "list or asset";
    [[nodiscard]] virtual std::optional<DrawnTexture> find_texture(std::uint64_t key) = 0;
};

kineo_status texture_not_found(std::uint64_t key);

/// What a reload tells of changed pictures.
struct TextureUser : Object {
    static constexpr std::string_view noun = "world, player or renderer";
    virtual void forget_texture(std::string_view path) = 0;
};

/// Never changed once it is made, since threads share it.
struct AssetObject final : TextureOwner {
    static constexpr std::string_view noun = "asset";
    explicit AssetObject(Asset loaded);
    [[nodiscard]] std::optional<DrawnTexture> find_texture(std::uint64_t key) override;

    Asset asset;
    std::string name, format;
    std::vector<kineo_clip> clips;
    std::vector<std::uint64_t> textures;
    TextArray bones, sets;
};

struct GraphObject final : Object {
    static constexpr std::string_view noun = "graph";
    explicit GraphObject(Graph loaded) : graph{std::move(loaded)} {}
    Graph graph;
};

struct TweenObject final : Object {
    static constexpr std::string_view noun = "tween";
    explicit TweenObject(Tween loaded) : tween{std::move(loaded)} {}
    Tween tween;
};

/// An opened `Pack`, or a `Library`. It is an `AssetStore`.
struct LibraryObject : Object {
    static constexpr std::string_view noun = "library";

    [[nodiscard]] virtual Result<Asset> find_asset(std::string_view id) const = 0;
    [[nodiscard]] virtual Result<Graph> find_graph(std::string_view id) const = 0;
    [[nodiscard]] virtual std::optional<std::string> id_of(const Asset& asset) const = 0;
    [[nodiscard]] virtual std::optional<std::string> id_of(const Graph& graph) const = 0;
    [[nodiscard]] virtual Graph graph_for(std::string_view asset_id) const = 0;
    [[nodiscard]] virtual Tween tween(std::string_view id) const = 0;
    /// Fills the three arrays.
    virtual void list_ids() = 0;

    TextArray asset_ids, graph_ids, tween_ids;
};

struct PlayerObject final : Object {
    static constexpr std::string_view noun = "player";
    explicit PlayerObject(const Asset& asset);

    std::variant<Player, SkeletonPlayer> player;
    SkeletonPose pose;
    Events fired;
    EventArray events;
    std::vector<std::byte> saved;
};

struct WorldObject final : Object {
    static constexpr std::string_view noun = "world";

    World world;
    YAxis y_axis = YAxis::down;
    EventArray events;
    std::vector<std::byte> saved;
    std::vector<kineo_sprite> sprites, touching;
    std::vector<SpriteId> found;
    std::vector<kineo_contact> contacts;
    std::vector<PlacedShape> placed_shapes;
    std::vector<kineo_shape> shapes;
    std::string state;
};

kineo_status sprite_not_in_world();

/// Runs `body(world, id)` as `guard` does, if the sprite is in the world.
template <class Body>
kineo_status with_sprite(kineo_world world, kineo_sprite sprite, Body body) noexcept {
    return guard([&]() -> kineo_status {
        World& owner = object<WorldObject>(world).world;
        const SpriteId id = to_id(sprite);
        if (!owner.contains(id)) return sprite_not_in_world();
        if constexpr (std::is_void_v<decltype(body(owner, id))>) {
            body(owner, id);
            return KINEO_OK;
        } else {
            static_assert(!std::is_same_v<decltype(body(owner, id)), bool>);
            return body(owner, id);
        }
    });
}

class ListObject final : public TextureOwner {
public:
    static constexpr std::string_view noun = "list";

    [[nodiscard]] const DrawList& list() const { return list_; }
    [[nodiscard]] DrawList& edit() {
        keys_.clear();
        return list_;
    }

    [[nodiscard]] std::optional<DrawnTexture> find_texture(std::uint64_t key) override;
    [[nodiscard]] std::span<const kineo_run> runs();
    [[nodiscard]] std::span<const kineo_command> commands();

private:
    struct KnownKey {
        std::pair<std::uintptr_t, std::uintptr_t> addresses;  ///< Of a texture and a palette.
        std::uint64_t key;
    };

    std::uint64_t key_of(const Run& run);
    kineo_run convert(const Run& run);
    kineo_layer convert(const BeginLayer& layer);

    DrawList list_;
    std::vector<KnownKey> keys_;  ///< Sorted. It saves hashing a path for each run.
    std::vector<kineo_run> runs_, command_runs_;
    std::vector<kineo_command> commands_;
    std::vector<kineo_layer> layers_;
    std::vector<kineo_filter> filters_;
    std::vector<Properties> effects_;
};

}  // namespace kineo::capi
