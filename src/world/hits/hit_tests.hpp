#pragma once

#include <cstdint>
#include <list>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "kineo/world/world.hpp"
#include "world/drawing/draw_order.hpp"
#include "world/handles.hpp"
#include "world/hits/shape_index.hpp"
#include "world/transforms/resolver.hpp"

namespace kineo::detail {

/// All that a sprite stores for hit tests. No broad phase depends on it, so it can be written directly.
struct HitSettings {
    Teams teams{};
    bool hittable = true;

    [[nodiscard]] bool is_target_of(std::uint32_t targets) const { return hittable && (teams.own & targets) != 0; }
    friend bool operator==(const HitSettings&, const HitSettings&) = default;
};

/// What hit tests read of a world.
struct HitScene {
    const Handles& handles;
    Resolver resolver;
    const OptionalColumn<HitSettings>& settings;
};

/// Answers a world's hit tests, from an index for each shape name that lasts until the world changes. It holds no state
/// of the game. The results of `contacts` last until its next call, and the others until any call.
class HitTests {
public:
    HitTests() = default;
    /// A copy of the world makes its own indices.
    HitTests(const HitTests& /*other*/) {}
    // NOLINTNEXTLINE(cert-oop54-cpp, bugprone-unhandled-self-assignment): it copies nothing.
    HitTests& operator=(const HitTests& /*other*/) {
        for (NamedIndex& named : by_name_) named.made_at.reset();
        quads_made_at_.reset();
        return *this;
    }
    ~HitTests() = default;

    // See `World`.
    [[nodiscard]] std::span<const Contact> contacts(const HitScene& scene, PlacedPose::Name hitter,
                                                    PlacedPose::Name target);
    [[nodiscard]] std::span<const Row> touching(const HitScene& scene, const Outline& shape, const HitQuery& query);
    [[nodiscard]] std::span<const Row> overlapping(const HitScene& scene, const Outline& shape, PlacedPose::Name name);
    [[nodiscard]] std::span<const Row> pick(const HitScene& scene, DrawOrder& order, Vec2 point, const HitQuery& query);
    [[nodiscard]] std::vector<std::string> unknown_names(const AssetColumn& assets) const;

private:
    struct NamedIndex {
        std::optional<std::string> name;
        std::optional<std::uint64_t> made_at;  ///< `TransformCache::changes`.
        bool has_matched = false;
        ShapeIndex index;
    };

    // Each is brought up to date.
    [[nodiscard]] ShapeIndex& shapes(const HitScene& scene, PlacedPose::Name name);
    [[nodiscard]] ShapeIndex& quads(const HitScene& scene);

    /// The rows that `ShapeIndex::find` gives, ascending and each once.
    template <class Accept>
    std::span<const Row> search(ShapeIndex& index, const Outline& shape, Accept accept);

    std::list<NamedIndex> by_name_;  ///< The most recently used first.
    ShapeIndex quads_;
    std::optional<std::uint64_t> quads_made_at_;
    std::vector<Row> rows_;
    std::vector<Row> front_to_back_;
    std::vector<Contact> contacts_;
};

}  // namespace kineo::detail
