// A restored world and the one that was saved go on alike, whatever is done to them.
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <array>
#include <functional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "kineo/world/world.hpp"
#include "support/random_playback.hpp"
#include "support/random_skeleton.hpp"
#include "support/saved_scene.hpp"
#include "support/tweens.hpp"

namespace kineo::test {
namespace {

/// Makes random calls, each of which can be made on any number of worlds.
class RandomCalls {
public:
    using Call = std::function<void(World&)>;

    RandomCalls() {
        for (const char* id : {"a", "b"}) {
            AssetBuilder builder = AssetBuilder::from(random_asset(unit_));
            for (ClipDraft& clip : builder.clips) {
                for (FrameDraft& frame : clip.frames) add_point_and_shape(frame);
            }
            assets_.push_back(built(builder));
            catalog.add(id, assets_.back());
        }
        AssetBuilder rig = AssetBuilder::from(RandomSkeleton{static_cast<std::uint32_t>(between(0, 99))}.build());
        for (std::size_t i = 0; i < rig.clips.size(); ++i) rig.clips[i].name = "clip" + std::to_string(i);
        assets_.push_back(built(rig));
        catalog.add("rig", assets_.back()).add("graph", graph_);
    }

    Call next(const World& world) {
        for (const SpriteId sprite : world.sprites()) {
            if (std::ranges::find(ids_, sprite) == ids_.end()) ids_.push_back(sprite);
        }
        const std::int64_t kind = between(0, 9);
        last_was_step = kind > 7;
        if (world.size() < 3 && !last_was_step) return add();
        switch (kind) {
            case 0: return one_in(2) ? add() : call(&World::remove, sprite());
            case 1: return playback(sprite());
            case 2: return placement(sprite());
            case 3: return look(sprite());
            case 4: return family(sprite());
            case 5: return graph(sprite());
            case 6: return chain(sprite());
            case 7: return one_in(2) ? tweens(sprite()) : settings();
            default: return [dt = time()](World& it) { it.advance(dt); };
        }
    }

    Catalog catalog;
    bool last_was_step = false;

private:
    template <class Method, class... Arguments>
    static Call call(Method method, Arguments... arguments) {
        return [method, ... kept = std::move(arguments)](World& world) { (world.*method)(kept...); };
    }

    static float number() { return static_cast<float>(between(-40, 40)) / 7; }
    static Vec2 vector() { return {number(), number()}; }
    static Color color() {
        return {static_cast<std::uint8_t>(between(0, 255)), 9, 200, any_of<std::uint8_t>({255, 99})};
    }
    [[nodiscard]] Flicks time() const { return unit_ * between(0, 5) + Flicks{between(0, 2)}; }
    /// Some are stale.
    [[nodiscard]] SpriteId sprite() const { return ids_[static_cast<std::size_t>(between(0, std::ssize(ids_) - 1))]; }
    [[nodiscard]] Asset asset() const { return assets_[any_of<std::size_t>({1, 1, 1, 2, 2, 2, 3, 3, 0})]; }

    static void add_point_and_shape(FrameDraft& frame) {
        if (!one_in(4)) frame.points.push_back({"hand", Affine::translation(vector()), one_in(3)});
        frame.shapes.push_back({.name = "Body", .half_size = {3, 2}});
    }

    static Layout layout() {
        Layout layout;
        if (one_in(2)) layout.anchor = vector();
        if (one_in(2)) layout.size = Vec2{20 + number(), 20 + number()};
        if (one_in(3)) layout.nine_slice = NineSlice{.border = 2.0F, .tile = one_in(2)};
        return layout;
    }

    [[nodiscard]] Call add() const {
        const SpriteOptions options{.play = random_play_options(), .speed = random_speed(), .position = vector()};
        return call(&World::add, asset(), options);
    }

    [[nodiscard]] Call playback(SpriteId id) const {
        if (one_in(8)) return [id, to = asset()](World& world) { world.rebind(id, to); };
        const std::string clip = random_clip_name();
        PlayOptions options = random_play_options();
        if (one_in(3)) options.mirrored = one_in(2);
        if (one_in(2)) options.fade = time();
        if (one_in(8)) {
            return [=](World& world) {
                world.edit_skeleton(id, [&](SkeletonPlayer& it) { it.play(clip, {.track = 1, .fade = options.fade}); });
            };
        }
        switch (between(0, 10)) {
            case 0: return [=](World& world) { world.queue(id, clip); };
            case 1: return call(&World::pause, id);
            case 2: return call(&World::resume, id);
            case 3: return call(&World::stop, id);
            case 4: return call(&World::seek, id, time());
            case 5: return call(&World::seek_frame, id, 1U);
            case 6: return call(&World::set_speed, id, random_speed());
            case 7: return call(&World::stretch_to, id, time());
            case 8: return call(&World::opt_in, id, OptInEvents{one_in(2), one_in(2)});
            default: return call(&World::play, id, clip, options);
        }
    }

    static Call placement(SpriteId id) {
        switch (between(0, 7)) {
            case 0: return call(&World::set_position, id, vector());
            case 1: return call(&World::set_rotation, id, number());
            case 2: return call(&World::set_scale, id, vector());
            case 3: return call(&World::set_matrix, id, Affine{number(), number(), number(), number(), number(), 1});
            case 4: return call(&World::set_flips, id, one_in(2), one_in(2));
            case 5: return call(&World::set_layout, id, layout());
            case 6: return call(&World::set_order, id, static_cast<float>(between(-1, 1)));
            default: return call(&World::set_placement, id, Placement{.position = vector(), .isolated = one_in(2)});
        }
    }

    [[nodiscard]] Call look(SpriteId id) const {
        const Paint paint{{{1, 0.5F, 1, 1}, {any_of({0.0F, 0.25F}), 0, 0, 0}}, any_of({Blend::normal, Blend::add})};
        switch (between(0, 8)) {
            case 0: return call(&World::set_tint, id, color());
            case 1: return call(&World::set_paint, id, paint);
            case 2: return call(&World::set_skin, id, skins_[static_cast<std::size_t>(between(0, 3))]);
            case 3: return call(&World::set_visible, id, one_in(2));
            case 4: return call(&World::set_alpha, id, 0.5F);
            case 5: return call(&World::set_seed, id, 5U);
            case 6: return call(&World::set_user_data, id, static_cast<std::uint64_t>(between(0, 9)));
            case 7: return call(&World::set_teams, id, Teams{any_of({1U, 2U}), any_of({1U, 3U})});
            default: return call(&World::set_hittable, id, one_in(2));
        }
    }

    [[nodiscard]] Call family(SpriteId id) const {
        AttachOptions options{.share_clock = one_in(4)};
        if (one_in(2)) options.point = "hand";
        if (one_in(2)) options.inherit = {one_in(2), one_in(2), one_in(2), one_in(2), one_in(2), one_in(2)};
        switch (between(0, 5)) {
            case 0: return call(&World::detach, id, YAxis::down);
            case 1: return call(&World::set_time_scale, id, any_of({0.0, 0.333333, 1.0, 2.0}));
            case 2: return call(&World::freeze, id, time());
            default: return call(&World::attach, id, sprite(), options);
        }
    }

    [[nodiscard]] Call graph(SpriteId id) const {
        switch (between(0, 6)) {
            case 0: return call(&World::set_parameter, id, "speed", ParameterValue{any_of({0.0, 1.0})});
            case 1:
            case 2: return call(&World::fire, id, "attack");
            case 3: return call(&World::request, id, "clip0");
            case 4: return call(&World::face, id, "side", vector());
            default: return call(&World::set_animator, id, one_in(8) ? Animator{} : Animator{graph_});
        }
    }

    [[nodiscard]] Call chain(SpriteId id) const {
        return [id, kind = between(0, 7), to = vector(), tint = color(), length = time() * 3, wait = time(),
                waits = one_in(3), loops = one_in(4), yoyos = one_in(3)](World& world) {
            TweenChain it = world.tween(id);
            if (waits) it.delay(wait);
            switch (kind) {
                case 0: it.move_to(to, length); break;
                case 1: it.tint_to(tint, length); break;
                case 2: it.resize_to(to + Vec2{20, 20}, length); break;
                case 3: it.flash(tint, length); break;
                case 4: it.shake(3, length); break;
                case 5: it.scale_to(to.x, length).then(Property::alpha, 0.25, length); break;
                case 6: it.to(Property::blur, 2, length); break;
                default: it.by(Property::x, to.x, length).tag("done");
            }
            if (loops) it.loop();
            if (yoyos) it.yoyo();
        };
    }

    [[nodiscard]] Call tweens(SpriteId id) const {
        const TweenId run{static_cast<std::uint32_t>(between(1, 2))};
        const TweenOptions options{.others = any_of({Others::keep, Others::overwrite}), .loop = one_in(2)};
        switch (between(0, 7)) {
            case 0: return call(&World::cancel_tween, id, run);
            case 1: return call(&World::finish_tween, id, run);
            case 2: return call(&World::set_tween_speed, id, run, 0.7);
            case 3: return call(one_in(2) ? &World::cancel_tweens : &World::finish_tweens, id);
            case 4: return call(&World::set_properties, id, Properties{.position = vector(), .rotation = number()});
            default: return call(&World::start_tween, id, move_by(Property::x, number(), time() + unit_), options);
        }
    }

    [[nodiscard]] Call settings() const {
        switch (between(0, 5)) {
            case 0: return [on = one_in(2)](World& world) { world.set_y_sort(on); };
            case 1: return [on = one_in(2)](World& world) { world.set_y_sort(0, on); };
            case 2: return call(&World::set_clock, time());
            case 3: return call(&World::set_number, "zoom", number());
            case 4: return call(&World::finish_number, "zoom");
            default: return [to = number(), length = time()](World& world) { world.tween("zoom").to(to, length); };
        }
    }

    [[nodiscard]] Graph make_graph() const {
        const Parameter side{
            .name = "side", .type = ParameterType::text, .values = {"right", "left"}, .mirrors = {{"left", "right"}}};
        return *GraphBuilder{
            .parameters = {{"speed"}, {.name = "attack", .type = ParameterType::trigger, .expires = unit_ * 4}, side},
            .states = {{"clip0"}, {"clip1"}, {.name = "clip2", .loop = false}},
            .transitions = {{"clip0", "clip1", When::any_update, {{"speed", Comparison::greater, 0.0}}},
                            {"clip1", "clip0", When::clip_ended, {{"speed", Comparison::equal, 0.0}}},
                            {"clip0", "clip2", When::any_update, {{"attack"}}},
                            {"clip2", "clip0", When::clip_ended},
                            {any_state, "clip0", When::requested}}}
                    .build();
    }

    Flicks unit_ = random_time_unit();
    Graph graph_ = make_graph();
    std::vector<Asset> assets_{Asset{}};
    std::array<Skin, 4> skins_{Skin{}, Skin{{"sheet.png"}, {"red.png"}}, Skin{Palette{{white, transparent}}},
                               Skin{{"sheet.png"}, texture_of("dot", {1, 1}, {white})}};
    std::vector<SpriteId> ids_;
};

std::vector<std::string> events_of(const World& world) {
    std::vector<std::string> events;
    for (const SpriteEvent& event : world.events()) {
        events.push_back(spelled(event) + " of " + std::to_string(event.sprite.index) + " with " +
                         std::to_string(event.user_data) + std::string{event.payload});
    }
    return events;
}

/// What each quad is drawn from.
std::vector<std::string> sources_of(const DrawList& list) {
    std::vector<std::string> sources;
    for (const kineo::Run& run : list.runs()) {
        sources.insert(sources.end(), run.quads.count,
                       run.texture->path + (run.texture->pixels ? " in memory " : " ") +
                           std::string{to_string(run.blend)} +
                           (run.palette != nullptr ? std::to_string(run.palette->id()) : ""));
    }
    return sources;
}

void assert_drawn_alike(World& a, World& b) {
    DrawList first;
    DrawList second;
    a.draw(first);
    b.draw(second);
    RC_ASSERT(std::ranges::equal(first.vertices(), second.vertices()));
    RC_ASSERT(std::ranges::equal(first.colors(), second.colors()));
    RC_ASSERT(sources_of(first) == sources_of(second));
}

/// All that the getters say of a sprite, but for its skin and its tweens, which are handles.
auto facts_of(const World& world, SpriteId id) {
    Placement placement = world.placement(id).value_or(Placement{});
    placement.skin = {};
    const Animator* animator = world.animator(id);
    const SkeletonPlayer* skeleton = world.skeleton(id);
    return std::tuple{placement,
                      skeleton != nullptr ? skeleton->state() : SkeletonState{},
                      world.matrix(id),
                      world.player(id).value_or(Player{}).state(),
                      world.asset(id),
                      world.parent(id),
                      world.visible(id),
                      world.order(id),
                      world.user_data(id),
                      world.teams(id),
                      world.hittable(id),
                      world.time_scale(id),
                      world.frozen_for(id),
                      animator != nullptr ? *animator : Animator{}};
}

void assert_alike(World& a, World& b) {
    RC_ASSERT(a.sprites() == b.sprites());
    RC_ASSERT(a.clock() == b.clock());
    RC_ASSERT(a.number("zoom") == b.number("zoom"));
    for (const SpriteId id : a.sprites()) RC_ASSERT(facts_of(a, id) == facts_of(b, id));
    RC_ASSERT(std::ranges::equal(a.contacts("Body", "Body"), b.contacts("Body", "Body")));
    assert_drawn_alike(a, b);
}

void assert_same_bytes(const std::vector<std::byte>& a, const std::vector<std::byte>& b) {
    const auto first_difference = std::ranges::mismatch(a, b).in1 - a.begin();
    RC_ASSERT(first_difference == std::max(std::ssize(a), std::ssize(b)));
}

TEST(WorldSaving, TheRestOfAnyRunIsIdentical) {
    EXPECT_TRUE(rc::check([] {
        RandomCalls calls;
        World original;
        for (std::int64_t left = between(0, 150); left > 0; --left) {
            calls.next(original)(original);
            if (DrawList list; one_in(10)) original.draw(list);
        }
        const std::vector<std::byte> saved = bytes_of(original, calls.catalog);
        World restored = saved_scene(catalog_of());
        RC_ASSERT(to_string(restored.restore(saved, calls.catalog).diagnostics()) == "");
        assert_same_bytes(bytes_of(restored, calls.catalog), saved);
        assert_alike(original, restored);

        bool has_stepped = false;  // Until then, the original has the events of a step before the save.
        for (int step = 0; step < 40; ++step) {
            const RandomCalls::Call call = calls.next(original);
            call(original);
            call(restored);
            has_stepped = has_stepped || calls.last_was_step;
            if (has_stepped) RC_ASSERT(events_of(original) == events_of(restored));
            assert_alike(original, restored);
        }
        // A restored skin is a copy of the game's own, so which sprites share one may differ by now.
        for (const SpriteId id : original.sprites()) {
            original.set_skin(id, {});
            restored.set_skin(id, {});
        }
        assert_same_bytes(bytes_of(restored, calls.catalog), bytes_of(original, calls.catalog));
    }));
}

}  // namespace
}  // namespace kineo::test
