#include <gtest/gtest.h>

#include <chrono>
#include <vector>

#include "support/tweens.hpp"
#include "world/tweens/numbers.hpp"
#include "world/tweens/tweens.hpp"

// What the world's other parts ask of its tweens.
namespace kineo::test {
namespace {

using namespace std::chrono_literals;

struct TweenedRows {
    TweenedRows() {
        for (int row = 0; row < 2; ++row) placements.add({});
    }

    void start(detail::Row row, const Tween& tween, const TweenOptions& options = {}) {
        tweens.change(row, placements, [&](auto& runs, auto& values) { detail::start(runs, values, tween, options); });
    }
    void advance(Flicks dt) { tweens.advance(dt, placements, events); }
    [[nodiscard]] float x(detail::Row row) const { return placements.properties.get(Property::x, row); }

    detail::Placements placements;
    detail::Tweens tweens;
    detail::StepEvents events;
};

TEST(TweenParts, ATimeScaleCoversLaterRunsAndKeepsTheirSpeeds) {
    TweenedRows rows;
    rows.tweens.set_time_scale(0, 250'000, rows.placements);
    rows.start(0, move_to(Property::x, 100, 4s), {.speed = 2});
    rows.advance(2s);
    EXPECT_NEAR(rows.x(0), 25, 1e-4);
    rows.tweens.set_time_scale(0, 0, rows.placements);
    rows.advance(1h);
    EXPECT_NEAR(rows.x(0), 25, 1e-4);
    rows.tweens.set_time_scale(0, 1'000'000, rows.placements);
    rows.advance(2s);
    ASSERT_EQ(rows.events.list.size(), 1);
    EXPECT_EQ(rows.events.list[0].at, 1500ms);
}

TEST(TweenParts, AFreezeCanEndInsideAStep) {
    TweenedRows rows;
    for (const detail::Row row : {0U, 1U}) rows.start(row, move_to(Property::x, 100, 1s));
    rows.tweens.set_time_scale(0, 0, rows.placements);
    rows.advance(2s);
    rows.tweens.set_time_scale(0, 1'000'000, rows.placements);
    rows.tweens.advance_alone(0, 80ms, 2s, rows.placements, rows.events);
    ASSERT_EQ(rows.events.list.size(), 2);
    EXPECT_EQ(rows.events.list[0].at, 1080ms);
    EXPECT_EQ(rows.events.list[1].at, 1s);
    EXPECT_EQ(rows.x(0), 100);
}

TEST(TweenParts, SpritesAndNumbersAreSavedWithTheirTweens) {
    const Tween move = move_to(Property::x, 100, 1s);
    TweenedRows rows;
    rows.start(0, move);
    rows.start(1, move, {.delay = 500ms});
    rows.advance(250ms);
    detail::Numbers numbers;
    numbers.start("zoom", move, {.offset = 500ms});

    detail::ByteWriter out;
    detail::TweenWriter writer{out};
    rows.tweens.save(0, rows.placements, writer);
    const std::size_t first = out.bytes.size();
    rows.tweens.save(1, rows.placements, writer);
    EXPECT_LT(out.bytes.size() - first, first / 2) << "the tween is written once";
    numbers.save(writer);

    for (std::size_t size = 0; size <= out.bytes.size(); ++size) {
        rows = {};
        numbers = {};
        detail::ByteReader in{std::span{out.bytes}.first(size), "world"};
        detail::TweenReader reader{in};
        for (const detail::Row row : {0U, 1U}) rows.tweens.restore(row, rows.placements, reader);
        numbers.restore(reader);
        EXPECT_EQ(static_cast<bool>(in.finish()), size == out.bytes.size());
        EXPECT_EQ(numbers.value("zoom").has_value(), in.ok());
    }
    rows.advance(500ms);
    EXPECT_NEAR(rows.x(0), 75, 1e-4);
    EXPECT_NEAR(rows.x(1), 25, 1e-4);
    std::vector<SpriteEvent> events;
    numbers.advance(250ms, events);
    EXPECT_EQ(numbers.value("zoom"), 75);
}

}  // namespace
}  // namespace kineo::test
