#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "kineo/world/world.hpp"
#include "support/assets.hpp"

// Random sequences of a world's calls, played in several ways that must agree.
namespace kineo::test {
namespace random_games {

using namespace std::chrono_literals;

constexpr float sheet_width = 1024;
constexpr int games = 30;
constexpr int calls_in_a_game = 80;

/// Its region starts at `serial` on the sheet, so a vertex tells whose it is. Another `cut` has other times and clips.
Asset art(std::size_t serial, int cut) {
    AssetBuilder builder;
    const RegionId region =
        builder.add_region(builder.add_texture({"sheet.png", {1024, 8}}), {static_cast<float>(serial), 0, 8, 6});
    const auto frame = [&](int step, std::string_view events) {
        FrameDraft made = timed(std::chrono::milliseconds{40 + 10 * cut}, events);
        const auto shift = static_cast<float>(step);
        made.parts.push_back({region, Affine::translation({shift - 2, -shift})});
        made.shapes.push_back({.name = "Body", .center = {shift, 1}, .half_size = {5, 3}});
        if (step != 2) made.points.push_back({"hand", Transform{{6, shift}, 0.3F * shift}.matrix(), step == 1});
        return made;
    };
    builder.clips = {{"walk", true, 1, {}, {frame(0, "a"), frame(1, ""), frame(2, "b"), frame(3, "")}}};
    if (cut != 2) builder.clips.push_back({"hit", false, 1, {}, {frame(1, "c"), frame(3, "")}});
    return built(builder);
}

/// Two ways to face, and a flinch whose trigger expires.
Graph brain() {
    static const Graph graph =
        *GraphBuilder{
            .parameters = {{.name = "d", .type = ParameterType::text, .values = {"r", "l"}, .mirrors = {{"l", "r"}}},
                           {.name = "ouch", .type = ParameterType::trigger, .expires = 50ms}},
            .states = {{"walk"}, {.name = "hit", .speed = 0.5}, {"recover", "walk"}},
            .transitions = {{"walk", "hit", When::any_update, {{"ouch"}}},
                            {"hit", "recover", When::clip_ended},
                            {"recover", "walk", When::clip_ended}},
            .settle = true}
             .build();
    return graph;
}

/// One way to play a game. With Y up, every y and angle is negated, so that the picture is the same.
struct Game {
    YAxis y_axis = YAxis::down;
    Flicks longest_step = Flicks::max();
    bool wakes_animators = false;
    World world{};
    World snapshot{};
    std::vector<std::tuple<Flicks, std::uint32_t, EventKind, std::string>> events{};

    [[nodiscard]] float up(float value) const { return y_axis == YAxis::up ? -value : value; }
    [[nodiscard]] Vec2 up(Vec2 point) const { return {point.x, up(point.y)}; }

    void advance(Flicks time) {
        do {
            const Flicks step = std::min(time, longest_step);
            for (const SpriteId id : wakes_animators ? world.sprites() : std::vector<SpriteId>{}) world.opt_in(id, {});
            const Flicks start = world.clock();
            for (const SpriteEvent& event : world.advance(step))
                events.emplace_back(start + event.at, event.sprite.index, event.kind, event.name);
            time -= step;
        } while (time > Flicks{});
    }

    DrawList draw(bool snap = false) {
        DrawList list{{.camera = Transform{{}, 0, {1, up(1)}}.matrix(), .y_axis = y_axis, .snap = snap}};
        world.draw(list);
        return list;
    }
};

struct Call {
    std::string name;
    std::function<void(Game&)> run;
};

class Script {
public:
    Script(int seed, bool with_graphs) : random_{static_cast<std::uint32_t>(seed)}, with_graphs_{with_graphs} {}

    /// `game` has had all the calls so far.
    Call next(const Game& game) {
        const std::vector<SpriteId> ids = game.world.sprites();
        if (ids.size() < 3 || (ids.size() < 8 && below(6) == 0)) return add();
        const SpriteId id = ids[below(ids.size())];
        const SpriteId other = ids[below(ids.size())];
        std::vector<Call> calls;
        for (const std::vector<Call>& some : {placing(id), tweening(id), timing(id), linking(id, other, game)})
            calls.insert(calls.end(), some.begin(), some.end());
        Call call = calls[below(calls.size())];
        call.name += " " + std::to_string(id.index);
        return call;
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    bool one_in(std::size_t count) { return below(count) == 0; }
    float number(float low, float high) { return low + (high - low) * static_cast<float>(below(997)) / 997; }
    Vec2 place() { return {number(-12, 12), number(-12, 12)}; }
    Flicks time() { return std::chrono::milliseconds{10 * below(20)}; }
    Color color() {
        return {static_cast<std::uint8_t>(below(256)), 200, 100, static_cast<std::uint8_t>(one_in(2) ? 255 : 128)};
    }

    Call add() {
        const Asset asset = art(++serial_, one_in(4) ? 1 : 0);
        return {"add", [asset, at = place(), serial = serial_](Game& g) {
                    g.world.add(asset, {.position = g.up(at), .user_data = serial});
                }};
    }

    std::vector<Call> placing(SpriteId id) {
        const Vec2 at = place();
        const float angle = number(-3, 3);
        const Vec2 scale{number(0.5F, 1.5F) * (one_in(4) ? -1.0F : 1.0F), number(0.5F, 1.5F)};
        const bool on = one_in(2);
        const bool also = one_in(3);
        const Color tint = color();
        const float order = static_cast<float>(below(3)) - 1;
        Layout layout;
        if (on) layout.anchor = Vec2{0.5F, 1};
        if (also) layout.size = Vec2{12, 9};
        return {{"position", [=](Game& g) { g.world.set_position(id, g.up(at)); }},
                {"rotation", [=](Game& g) { g.world.set_rotation(id, g.up(angle)); }},
                {"scale", [=](Game& g) { g.world.set_scale(id, scale); }},
                {"flips", [=](Game& g) { g.world.set_flips(id, on, also); }},
                {"tint", [=](Game& g) { g.world.set_tint(id, tint); }},
                {"paint", [=](Game& g) { g.world.set_paint(id, {{.mul = {on ? 0.5F : 1, 1, 1, 1}}}); }},
                {"alpha", [=](Game& g) { g.world.set_alpha(id, on ? 1 : 0.5F); }},
                {"visible", [=](Game& g) { g.world.set_visible(id, !also); }},
                {"layout", [=](Game& g) { g.world.set_layout(id, layout); }},
                {"order", [=](Game& g) { g.world.set_order(id, order); }},
                {"y sort", [=](Game& g) { also ? g.world.set_y_sort(order, on) : g.world.set_y_sort(on); }}};
    }

    std::vector<Call> tweening(SpriteId id) {
        using enum Property;
        const Vec2 at = place();
        const float amount = number(0.5F, 1.5F);
        const Flicks t = time();
        const Color tint = color();
        return {{"move_to", [=](Game& g) { g.world.tween(id).move_to(g.up(at), t).tag("moved"); }},
                {"move_by", [=](Game& g) { g.world.tween(id).move_by(g.up(at), t).yoyo().repeat(2); }},
                {"hop", [=](Game& g) { g.world.tween(id).by(y, g.up(at.y), t).yoyo(); }},
                {"turn", [=](Game& g) { g.world.tween(id).to(rotation, g.up(amount), t).then(scale_x, amount, t); }},
                {"fade", [=](Game& g) { g.world.tween(id).from(alpha, 0.25, t).delay(30ms); }},
                {"flash", [=](Game& g) { g.world.tween(id).flash(tint, t).shake(y, g.up(2), t); }},
                {"tint_to", [=](Game& g) { g.world.tween(id).tint_to(tint, t); }},
                {"resize_to", [=](Game& g) { g.world.tween(id).resize_to({10 * amount, 7}, t); }},
                {"end", [=](Game& g) { amount < 1 ? g.world.cancel_tweens(id) : g.world.finish_tweens(id); }}};
    }

    std::vector<Call> timing(SpriteId id) {
        const Flicks t = time();
        const bool on = one_in(2);
        const double scale = 0.25 * static_cast<double>(below(7));
        const Call step{"advance", [=](Game& g) { g.advance(t / 2); }};
        std::vector<Call> calls(7, step);
        calls.insert(calls.end(), {{"freeze", [=](Game& g) { g.world.freeze(id, t); }},
                                   {"time scale", [=](Game& g) { g.world.set_time_scale(id, scale); }},
                                   {"play", [=](Game& g) { g.world.play(id, on ? "hit" : "walk"); }},
                                   {"mirror", [=](Game& g) { g.world.play(id, "hit", {.mirrored = on}); }},
                                   {"pause", [=](Game& g) { on ? g.world.pause(id) : g.world.resume(id); }},
                                   {"seek", [=](Game& g) { on ? g.world.seek(id, t) : g.world.stop(id); }}});
        if (!with_graphs_) return calls;
        calls.insert(calls.end(), 4, {"face and fire", [=](Game& g) {
                                          if (g.world.animator(id) == nullptr)
                                              g.world.set_animator(id, Animator{brain()});
                                          g.world.face(id, "d", {on ? 1.0F : -1.0F, 0});
                                          if (scale < 1) g.world.fire(id, "ouch");
                                      }});
        return calls;
    }

    std::vector<Call> linking(SpriteId id, SpriteId other, const Game& game) {
        AttachOptions options{.share_clock = one_in(5)};
        if (one_in(2)) options.point = "hand";
        if (one_in(2)) options.inherit = {!one_in(3), !one_in(3), !one_in(3), !one_in(3), !one_in(3), one_in(2)};
        const Asset from = game.world.asset(id);
        const Asset to = art(game.world.user_data(id).value_or(0), static_cast<int>(below(3)));
        const bool back = one_in(3);
        std::vector<Call> calls(
            5, {"attach to " + std::to_string(other.index), [=](Game& g) { g.world.attach(id, other, options); }});
        calls.insert(calls.end(), 2, {"detach", [=](Game& g) { g.world.detach(id, g.y_axis); }});
        calls.insert(calls.end(), {{"remove", [=](Game& g) { g.world.remove(id); }},
                                   {"reload", [=](Game& g) { g.world.replace(from, to); }},
                                   {"roll", [=](Game& g) { back ? g.world = g.snapshot : g.snapshot = g.world; }}});
        return calls;
    }

    std::mt19937 random_;
    bool with_graphs_;
    std::size_t serial_ = 0;
};

/// Plays each game on `first` and on `second`, and calls `check` with them after each call.
void play(const Game& first, const Game& second, bool with_graphs, const auto& check) {
    for (int seed = 1; seed <= games; ++seed) {
        Script script{seed, with_graphs};
        Game a{first.y_axis, first.longest_step};
        Game b{second.y_axis, second.longest_step, second.wakes_animators};
        std::vector<Call> calls;
        std::string story = "game " + std::to_string(seed);
        while (std::ssize(calls) < calls_in_a_game) {
            const Call& call = calls.emplace_back(script.next(a));
            call.run(a);
            call.run(b);
            story += ", " + call.name;
            check(a, b, calls);
            ASSERT_FALSE(testing::Test::HasFailure()) << story;
        }
    }
}

bool is_near(Vec2 a, Vec2 b) { return std::hypot(a.x - b.x, a.y - b.y) < 0.02F; }

float added_green(const DrawList& list, std::size_t quad) {
    return list.colors().empty() ? 0 : list.colors()[quad].add[1];
}

void expect_alike(const DrawList& a, const DrawList& b) {
    ASSERT_EQ(a.quad_count(), b.quad_count());
    for (std::size_t i = 0; i < a.vertices().size(); ++i) {
        const Vertex& first = a.vertices()[i];
        const Vertex& second = b.vertices()[i];
        ASSERT_EQ(first.uv, second.uv) << "quad " << i / 4;
        ASSERT_TRUE(is_near(first.position, second.position)) << "serial " << first.uv.x * sheet_width;
        ASSERT_NEAR(first.color.r, second.color.r, 1);
        ASSERT_NEAR(first.color.a, second.color.a, 1);
        ASSERT_NEAR(added_green(a, i / 4), added_green(b, i / 4), 1e-4);
    }
}

/// Who drew each quad.
std::vector<SpriteId> drawers(const World& world, const DrawList& list) {
    const std::vector<SpriteId> ids = world.sprites();
    std::vector<SpriteId> found;
    for (std::size_t quad = 0; quad < list.quad_count(); ++quad) {
        const auto serial = static_cast<std::uint64_t>(std::lround(list.vertices()[4 * quad].uv.x * sheet_width));
        found.push_back(*std::ranges::find(ids, serial, [&](SpriteId id) { return world.user_data(id); }));
    }
    return found;
}

TEST(RandomGames, DrawingAndAskingChangeNothing) {
    play({}, {}, true, [](Game& busy, Game& snapping, const std::vector<Call>& calls) {
        std::ignore = busy.world.pick({}, {.y_axis = calls.size() % 3 == 0 ? YAxis::up : YAxis::down});
        const DrawList drawn = busy.draw();
        const DrawList snapped = snapping.draw(true);
        if (calls.size() % 8 != 0) return;
        Game quiet;
        for (const Call& call : calls) call.run(quiet);
        EXPECT_TRUE(std::ranges::equal(Game{quiet}.draw(true).vertices(), snapped.vertices()));
        const DrawList expected = quiet.draw();
        expect_alike(drawn, expected);
        EXPECT_TRUE(std::ranges::equal(drawn.colors(), expected.colors()));
    });
}

TEST(RandomGames, SpritesAreDrawnAndPickedWhereTheyArePlaced) {
    play({}, {}, true, [](Game& game, Game&, auto&) {
        const DrawList list = game.draw();
        const std::vector<SpriteId> drawn = drawers(game.world, list);
        std::vector<SpriteId> picked;
        for (std::size_t quad = 0; quad < drawn.size(); ++quad) {
            const PlacedPose placed = game.world.placed(drawn[quad]);
            const Affine matrix = placed.matrix() * placed.pose().parts()[0].matrix;
            EXPECT_TRUE(is_near(list.vertices()[4 * quad].position, matrix * Vec2{})) << drawn[quad].index;
            EXPECT_TRUE(is_near(list.vertices()[4 * quad + 2].position, matrix * Vec2{8, 6})) << drawn[quad].index;
            game.world.pick(matrix * Vec2{4, 3}, picked);
            EXPECT_EQ(std::ranges::count(picked, drawn[quad]), 1);
            const auto depth = [&](SpriteId id) { return std::ranges::find(drawn, id); };
            EXPECT_TRUE(std::ranges::is_sorted(picked, std::greater{}, depth));
        }
    });
}

TEST(RandomGames, ContactsAreThoseOfADoubleLoop) {
    play({}, {}, true, [](Game& game, Game&, auto&) {
        const World& world = game.world;
        const std::vector<SpriteId> drawn = drawers(world, game.draw());
        const std::span<const Contact> contacts = world.contacts("Body", {});
        for (const SpriteId a : drawn) {
            for (const SpriteId b : drawn) {
                EXPECT_EQ(std::ranges::count(contacts, Contact{a, b}) == 1,
                          a != b && world.placed(a).overlaps(world.placed(b)));
            }
        }
    });
}

TEST(RandomGames, AWorldsMirroringIsItsPlayers) {
    play({}, {}, true, [](Game& game, Game&, auto&) {
        for (const SpriteId id : game.world.sprites())
            EXPECT_EQ(game.world.pose(id).mirrored(), game.world.player(id).value_or(Player{}).pose().mirrored());
    });
}

TEST(RandomGames, YUpGivesTheSamePicture) {
    play({}, {YAxis::up}, true, [](Game& down, Game& up, auto&) { expect_alike(down.draw(), up.draw()); });
}

TEST(RandomGames, AnyCuttingOfTimeGivesTheSamePictureAndEvents) {
    play({}, {.longest_step = 7ms}, false, [](Game& whole, Game& cut, auto&) {
        expect_alike(whole.draw(), cut.draw());
        std::ranges::sort(whole.events);
        std::ranges::sort(cut.events);
        EXPECT_EQ(whole.events, cut.events);
    });
}

TEST(RandomGames, ASleepingAnimatorMissesNothing) {
    const auto check = [](Game& sleepy, Game& wakeful, auto&) {
        EXPECT_EQ(sleepy.events, wakeful.events);
        for (const SpriteId id : sleepy.world.sprites()) {
            const Animator* animator = sleepy.world.animator(id);
            if (animator == nullptr) continue;
            EXPECT_EQ(animator->state(), wakeful.world.animator(id)->state()) << id.index;
            EXPECT_EQ(*animator->get("ouch"), *wakeful.world.animator(id)->get("ouch")) << id.index;
        }
    };
    play({.longest_step = 16ms}, {.longest_step = 16ms, .wakes_animators = true}, true, check);
}

TEST(RandomGames, ADetachedSpriteStaysWhereItIsSeen) {
    play({}, {YAxis::up}, false, [](Game& down, Game& up, const std::vector<Call>& calls) {
        const Game& game = calls.size() % 2 == 0 ? down : up;
        const std::vector<SpriteId> ids = game.world.sprites();
        if (ids.empty()) return;
        const SpriteId id = ids[calls.size() % ids.size()];
        World attached = game.world;
        attached.advance(0s);
        World detached = attached;
        detached.detach(id, game.y_axis);
        detached.advance(0s);
        const PlacedPose before = attached.placed(id, game.y_axis);
        const PlacedPose after = detached.placed(id, game.y_axis);
        if (before.pose().clip() != after.pose().clip()) return;  // It shared a clock.
        for (const Vec2 corner : {Vec2{}, Vec2{8, 0}, Vec2{0, 8}})
            EXPECT_TRUE(is_near(before.matrix() * corner, after.matrix() * corner)) << id.index;
    });
}

}  // namespace random_games
}  // namespace kineo::test
