#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "kineo/model/asset_builder.hpp"
#include "kineo/world/world.hpp"

// Bullets among five times as many bodies, all moving. The field grows with their number, so that about one bullet in
// five touches a body at any size.
namespace kineo::bench {

/// Where everything is. Coordinates are multiples of a quarter, so that both sides compute them exactly.
struct Movers {
    static constexpr float bullet_reach = 3;
    static constexpr float body_reach = 12;

    explicit Movers(std::size_t count) : side{std::round(62 * std::sqrt(static_cast<float>(count)))} {
        std::mt19937 random{7};
        const auto below = [&](float end) {
            return static_cast<float>(random() % static_cast<std::uint32_t>(4 * end)) / 4;
        };
        for (std::size_t i = 0; i < count; ++i) {
            const float speed = is_bullet(i) ? 8 : 2;
            positions.push_back({below(side), below(side)});
            velocities.push_back({below(2 * speed) - speed, below(2 * speed) - speed});
        }
    }

    [[nodiscard]] static bool is_bullet(std::size_t i) { return i % 6 == 0; }

    void move() {
        const auto wrapped = [end = side](float x) { return x + (x < 0 ? end : 0) - (x >= end ? end : 0); };
        for (std::size_t i = 0; i < positions.size(); ++i)
            positions[i] = {wrapped(positions[i].x + velocities[i].x), wrapped(positions[i].y + velocities[i].y)};
    }

    float side;
    std::vector<Vec2> positions;
    std::vector<Vec2> velocities;
};

class KineoContacts {
public:
    explicit KineoContacts(std::size_t count) : movers_{count} {
        const Asset bullet = square("HitBox", Movers::bullet_reach);
        const Asset body = square("Body", Movers::body_reach);
        for (std::size_t i = 0; i < count; ++i)
            ids_.push_back(world_.add(Movers::is_bullet(i) ? bullet : body, {.user_data = i}));
    }

    std::span<const Contact> tick() {
        movers_.move();
        world_.set_positions(ids_, movers_.positions);
        return world_.contacts("HitBox", "Body");
    }

    [[nodiscard]] std::size_t number(SpriteId sprite) const { return world_.user_data(sprite).value_or(0); }

private:
    static Asset square(const char* name, float reach) {
        AssetBuilder builder;
        builder.clips.emplace_back().frames.emplace_back().shapes.push_back(
            {.name = name, .half_size = {reach, reach}});
        return *builder.build();
    }

    Movers movers_;
    World world_;
    std::vector<SpriteId> ids_;
};

/// A double loop over upright boxes, with one branch for each pair.
class PlainContacts {
public:
    using Pair = std::pair<std::size_t, std::size_t>;

    explicit PlainContacts(std::size_t count) : movers_{count} {
        for (std::size_t i = 0; i < count; ++i) (Movers::is_bullet(i) ? bullets_ : bodies_).numbers.push_back(i);
    }

    const std::vector<Pair>& tick() {
        movers_.move();
        bullets_.place(movers_.positions, Movers::bullet_reach);
        bodies_.place(movers_.positions, Movers::body_reach);
        pairs_.clear();
        const std::span<const Box> bodies = bodies_.boxes;
        for (std::size_t i = 0; i < bullets_.boxes.size(); ++i) {
            const Box a = bullets_.boxes[i];
            for (std::size_t j = 0; j < bodies.size(); ++j) {
                const Box& b = bodies[j];
                const float gap = std::max(std::max(a.left - b.right, b.left - a.right),
                                           std::max(a.top - b.bottom, b.top - a.bottom));
                if (gap <= 0) pairs_.emplace_back(bullets_.numbers[i], bodies_.numbers[j]);
            }
        }
        return pairs_;
    }

private:
    struct Box {
        float left, top, right, bottom;
    };
    struct Boxes {
        void place(std::span<const Vec2> positions, float reach) {
            boxes.resize(numbers.size());
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                const auto [x, y] = positions[numbers[i]];
                boxes[i] = {x - reach, y - reach, x + reach, y + reach};
            }
        }

        std::vector<std::size_t> numbers;
        std::vector<Box> boxes;
    };

    Movers movers_;
    Boxes bullets_;
    Boxes bodies_;
    std::vector<Pair> pairs_;
};

/// The same loop over a column for each edge, in blocks that the compiler vectorises.
class ColumnContacts {
public:
    explicit ColumnContacts(std::size_t count) : movers_{count} {
        for (std::size_t i = 0; i < count; ++i) (Movers::is_bullet(i) ? bullets_ : bodies_).push_back(i);
        for (std::vector<float>* column : {&left_, &top_, &right_, &bottom_}) column->resize(bodies_.size());
    }

    const std::vector<PlainContacts::Pair>& tick() {
        movers_.move();
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const auto [x, y] = movers_.positions[bodies_[i]];
            left_[i] = x - Movers::body_reach;
            top_[i] = y - Movers::body_reach;
            right_[i] = x + Movers::body_reach;
            bottom_[i] = y + Movers::body_reach;
        }
        pairs_.clear();
        for (const std::size_t bullet : bullets_) test(bullet);
        return pairs_;
    }

private:
    void test(std::size_t bullet) {
        constexpr std::size_t block = 256;
        const Vec2 low = movers_.positions[bullet] - Vec2{Movers::bullet_reach, Movers::bullet_reach};
        const Vec2 high = movers_.positions[bullet] + Vec2{Movers::bullet_reach, Movers::bullet_reach};
        const auto touches = [&](std::size_t i) {
            return static_cast<int>(left_[i] <= high.x) & static_cast<int>(top_[i] <= high.y) &
                   static_cast<int>(right_[i] >= low.x) & static_cast<int>(bottom_[i] >= low.y);
        };
        for (std::size_t first = 0; first < bodies_.size(); first += block) {
            const std::size_t end = std::min(first + block, bodies_.size());
            int hits = 0;
            for (std::size_t i = first; i < end; ++i) hits += touches(i);
            for (std::size_t i = first; hits > 0; ++i) {
                if (touches(i) == 0) continue;
                pairs_.emplace_back(bullet, bodies_[i]);
                --hits;
            }
        }
    }

    Movers movers_;
    std::vector<std::size_t> bullets_;
    std::vector<std::size_t> bodies_;
    std::vector<float> left_;
    std::vector<float> top_;
    std::vector<float> right_;
    std::vector<float> bottom_;
    std::vector<PlainContacts::Pair> pairs_;
};

}  // namespace kineo::bench
