#pragma once

#include <kineo/kineo.hpp>

namespace arena {

inline constexpr kineo::Flicks tick_time = kineo::Flicks{std::chrono::seconds{1}} / 60;
inline constexpr kineo::Vec2 room{384, 216};
inline constexpr kineo::Color backdrop{42, 27, 51};

struct Monster;

struct Input {
    kineo::Vec2 move{};
    bool attack = false;
    std::optional<kineo::Vec2> click{};  ///< In the room. It chills the monster that is there.
};

/// A library for art that is a pack or a folder, and the pack's path for `Game`.
inline std::pair<kineo::Library, std::string> open_art(const std::string& art) {
    if (art.ends_with(".kineo")) return {kineo::Library{}, art};
    return {kineo::Library{{.root = art}}, ""};
}

enum class Role : std::uint32_t { scenery, hero, monster, heart, prize, health_bar };

/// A sprite's user data.
struct Actor {
    Role role = Role::scenery;
    std::int32_t health = 0;
};

/// The rules, with no window and no clock: the same inputs give the same game. All that changes is in the world.
class Game {
public:
    /// The art is in the pack at this path, or else in folders of the library's root.
    explicit Game(kineo::Library& library, std::string pack = {});

    /// Plays for one `tick_time`.
    void tick(const Input& input);
    void draw(kineo::DrawList& list, kineo::Size screen);
    [[nodiscard]] kineo::View view(kineo::Size screen) const;

    [[nodiscard]] kineo::Result<std::vector<std::byte>> save() const;
    /// After an error the game goes on as it was.
    kineo::Result<void> load(std::span<const std::byte> saved);

    [[nodiscard]] int level() const { return static_cast<int>(world.number("level").value_or(0)); }
    [[nodiscard]] Actor actor(kineo::SpriteId sprite) const;
    [[nodiscard]] std::vector<kineo::SpriteId> all(Role role) const;
    [[nodiscard]] kineo::SpriteId hero() const { return all(Role::hero).at(0); }

    kineo::World world;
    kineo::Diagnostics problems;  ///< From loading the art.

private:
    void start(int number);
    void load_art(std::string_view folder);
    void unload_art_but(int number);
    kineo::SpriteId add(std::string_view art, Actor who, kineo::SpriteOptions options = {});
    void add_health_bar();
    void add_hero();
    void add_monster(const Monster& monster);
    void add_shadow(kineo::SpriteId owner, float scale);

    void steer(const Input& input);
    void react(const kineo::SpriteEvent& event);
    void hit(kineo::Contact contact);
    void kill(kineo::SpriteId sprite);
    void drop_items(kineo::SpriteId monster);
    void collect(kineo::SpriteId item);
    void set_health(kineo::SpriteId sprite, int health);

    kineo::Library& library_;
    std::string pack_;
};

}  // namespace arena
