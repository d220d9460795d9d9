#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kineo/draw/draw_list.hpp"
#include "kineo/draw/shapes.hpp"
#include "kineo/graph/animator.hpp"
#include "kineo/model/parallel.hpp"
#include "kineo/play/player.hpp"
#include "kineo/skeleton/skeleton_player.hpp"
#include "kineo/tween/tweener.hpp"
#include "kineo/world/catalog.hpp"
#include "kineo/world/hits.hpp"

namespace kineo {

/// A sprite of one `World`. Once the sprite is removed its id is stale for good. `SpriteId{}` is never valid.
struct SpriteId {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;

    explicit constexpr operator bool() const { return generation != 0; }
    friend constexpr bool operator==(SpriteId, SpriteId) = default;
};

struct SpriteEvent : Event {
    SpriteId sprite{};
    std::uint64_t user_data = 0;
};

/// Two sprites whose shapes touch: see `World::contacts`.
struct Contact {
    SpriteId hitter{};
    SpriteId target{};

    friend constexpr bool operator==(Contact, Contact) = default;
};

/// How a sprite starts. From `position` to `tint`, `layout` and `skin`, the members are those of a `Placement`.
struct SpriteOptions {
    std::optional<ClipRef> clip{};  ///< The asset's first unless given. A name is not copied until `add`.
    PlayOptions play{};
    double speed = 1;
    Vec2 position{};
    float rotation = 0;  ///< Radians.
    Vec2 scale{1, 1};
    bool flip_x = false;
    bool flip_y = false;
    Color tint = white;
    bool visible = true;
    float order = 0;              ///< Lower is further back. Of equals, the one added first is.
    std::uint64_t user_data = 0;  ///< Comes back in the sprite's events.
    Layout layout{};
    Skin skin{};
    Teams teams{};
};

/// What a child takes from its parent, besides its position, its pause and whether it is visible.
struct Inherited {
    bool rotation = true;
    bool scale = true;
    bool flips = true;
    bool tweens =
        true;  ///< How the parent's own tweens move, turn and scale it. Without these, a shadow does not jump.
    bool alpha = true;
    bool color = false;  ///< Its tint and its paint's colour, so that a held weapon flashes with its holder.

    friend constexpr bool operator==(Inherited, Inherited) = default;
};

struct AttachOptions {
    /// Follow this point of the parent's frame rather than its origin. The child is hidden while the frame lacks it.
    /// A skeleton's bones are points too. The name is not copied until `attach`.
    std::optional<std::string_view> point{};
    /// Show the clip of the same name as the parent's, at the same time, as a layer of equipment does; or nothing if
    /// there is none. The child's own playback waits meanwhile, and fires no events.
    bool share_clock = false;
    Inherited inherit{};
};

struct DrawOptions {
    /// The draw orders from `from` up to but not including `to`.
    float from = -std::numeric_limits<float>::infinity();
    float to = std::numeric_limits<float>::infinity();
    /// Leaves out the sprites that cannot touch this area of the target, such as `Rect{0, 0, 1920, 1080}`.
    std::optional<Rect> cull_to{};
    ParallelFor parallel_for{};
};

/// Many sprites, stepped and drawn with vector instructions. Each behaves exactly as a `Player` would, or a
/// `SkeletonPlayer` if its asset has a skeleton, but for `event_budget`.
///
/// A call with a stale id changes nothing and returns false, or nothing. A copy is a whole snapshot, ids included, so
/// assigning it back rolls the world back. Use a world from one thread at a time, even for its const calls.
class World {
public:
    /// Once a step has fired this many events, loops and rings of `next` clips report only their first and last passes.
    static constexpr std::size_t event_budget = 100'000;

    World();
    World(const World& other);
    World& operator=(const World& other);
    /// A world that was moved from can only be assigned to or destroyed.
    World(World&& other) noexcept;
    World& operator=(World&& other) noexcept;
    ~World();

    /// An invalid id if the asset has no such clip. The asset may be one that is yet to arrive, as for `Player`.
    SpriteId add(const Asset& asset, const SpriteOptions& options = {});
    /// Its children go with it.
    bool remove(SpriteId sprite);
    /// Quicker than removing them one by one. Returns how many sprites went, children included.
    std::size_t remove_sprites(std::span<const SpriteId> sprites);
    [[nodiscard]] bool contains(SpriteId sprite) const;
    [[nodiscard]] std::size_t size() const;
    void reserve(std::size_t sprites);
    /// In the order that they were added.
    [[nodiscard]] std::vector<SpriteId> sprites() const;
    /// Warns of what may be misspelt: an asset that is empty, a point that no frame of a child's parent has, and a
    /// shape that a hit test asked for and no sprite has. It goes through every sprite.
    [[nodiscard]] Diagnostics check() const;

    /// All of the world but its last step's events, for a saved game: `world.save(library)`. It fails if an asset or a
    /// graph that is in use has no id. Later releases restore the bytes, on machines of the same byte order.
    [[nodiscard]] Result<std::vector<std::byte>> save(const Catalog& catalog) const;
    /// Becomes the saved world, with the same sprite ids. A clip or a state that is gone is a warning, and is treated
    /// as by `rebind`. Fails, changing nothing, if the bytes are damaged or the catalog lacks an asset or a graph.
    Result<void> restore(std::span<const std::byte> saved, const Catalog& catalog);

    /// Updates the sprites' animators, steps every sprite, and returns `events()`.
    std::span<const SpriteEvent> advance(Duration dt);
    std::span<const SpriteEvent> advance_to(Duration time);
    /// The last step's, sprite by sprite in the order they were added. They stay valid until the next step, so it is
    /// safe to add, remove and rebind sprites while going through them.
    [[nodiscard]] std::span<const SpriteEvent> events() const;
    /// Whether the last step left out the events of some passes: past `event_budget`, or past one sprite's 1,000
    /// passes. Every sprite's state is exact all the same.
    [[nodiscard]] bool dropped_events() const;
    [[nodiscard]] Flicks clock() const;
    void set_clock(Duration time);

    /// Appends the visible sprites, back to front. Draw some orders at a time to put other things between them.
    /// It is not const because it sorts, if anything has changed.
    void draw(DrawList& list, const DrawOptions& options = {});
    /// Draws sprites of equal order from the top of the picture down, by their positions without their tweens. All
    /// that is attached to such a sprite is drawn along with it, and a child's order then counts from its parent: one
    /// below 0 is behind it.
    void set_y_sort(bool on);
    /// The same for the sprites of one order.
    void set_y_sort(float order, bool on);

    // Playback: see `Player`. For a skeleton, these are about track 0, and a clip can fade in but cannot ping-pong.
    bool play(SpriteId sprite, ClipRef clip, const PlayOptions& options = {});
    bool queue(SpriteId sprite, ClipRef clip, std::optional<Duration> fade = {});
    bool pause(SpriteId sprite);
    bool resume(SpriteId sprite);
    bool stop(SpriteId sprite);
    bool seek(SpriteId sprite, Duration time);
    bool seek_frame(SpriteId sprite, std::uint32_t frame);
    bool set_speed(SpriteId sprite, double speed);
    bool stretch_to(SpriteId sprite, Duration duration);
    bool opt_in(SpriteId sprite, OptInEvents kinds);
    /// As for a `Player`, also false if the sprite moved but lost its clip; `contains` tells that from a stale id.
    bool rebind(SpriteId sprite, const Asset& asset);
    /// Moves every sprite of one asset to another. Returns how many lost their clip or the one they had queued.
    std::size_t rebind(const Asset& from, const Asset& to);
    /// A `rebind` that no rollback undoes, for hot reload: an earlier copy of this world gets it too, when that is
    /// copied, moved or assigned back.
    void replace(const Asset& from, const Asset& to);
    void replace(const Graph& from, const Graph& to);
    /// The sprite keeps the world's clock.
    Result<void> restore(SpriteId sprite, const PlayerState& state);

    /// A copy of the sprite's playback, to ask for its clip, time or state. Changing it does not change the sprite.
    [[nodiscard]] std::optional<Player> player(SpriteId sprite) const;
    /// A plain read: every step leaves each sprite's frame stored.
    [[nodiscard]] std::optional<std::uint32_t> frame(SpriteId sprite) const;
    [[nodiscard]] Pose pose(SpriteId sprite) const;
    /// Empty if the id is stale.
    [[nodiscard]] Asset asset(SpriteId sprite) const;
    /// Whether its clip has ended and no other followed it.
    [[nodiscard]] bool finished(SpriteId sprite) const;

    // Skeletons: tracks, sets, bones and all else that a flipbook lacks. `placed` has the solved pose.
    /// Null if it has none. Valid until the world next changes.
    [[nodiscard]] const SkeletonPlayer* skeleton(SpriteId sprite) const;
    /// Calls `edit` with the sprite's player, and keeps what it changes. False, changing nothing, if the sprite has no
    /// skeleton, or `edit` gives the player another asset: use `rebind`.
    template <std::invocable<SkeletonPlayer&> Edit>
    bool edit_skeleton(SpriteId sprite, Edit edit) {
        return edit_skeleton_with(sprite, std::ref(edit));
    }
    /// `SkeletonPlayer::take_root_motion`, in the space of the sprite's position: flipped, scaled and turned as the
    /// sprite is, without its tweens. Zero if it has no skeleton.
    Vec2 take_root_motion(SpriteId sprite, YAxis y_axis = YAxis::down);

    // Time: these cover the sprite's clip, graph and tweens, and all that is attached to it.
    /// From 0 to 1000. It multiplies the sprite's speed, its tweens' and its children's own scales.
    bool set_time_scale(SpriteId sprite, double scale);
    /// Stops its time for `duration` of the world's, in place of any earlier freeze; 0 ends one.
    bool freeze(SpriteId sprite, Duration duration);
    /// These two give the sprite's own; a parent may still slow or freeze it.
    [[nodiscard]] std::optional<double> time_scale(SpriteId sprite) const;
    [[nodiscard]] std::optional<Flicks> frozen_for(SpriteId sprite) const;

    // State graphs: see `Animator`. Each step first updates the sprite's animator; an idle one costs next to nothing.
    /// An animator with no graph takes the sprite's away.
    bool set_animator(SpriteId sprite, Animator animator);
    /// Null if it has none. Valid until the world next changes.
    [[nodiscard]] const Animator* animator(SpriteId sprite) const;
    /// These four are also false if the sprite has no animator, or if that refuses.
    bool set_parameter(SpriteId sprite, std::string_view parameter, const ParameterValue& value);
    bool face(SpriteId sprite, std::string_view parameter, Vec2 direction);
    bool fire(SpriteId sprite, std::string_view trigger);
    bool request(SpriteId sprite, std::string_view state);
    /// Moves every animator of one graph to another. Returns how many lost their state.
    std::size_t rebind(const Graph& from, const Graph& to);

    // Tweens: see `Tweener`. They have their own time, which a sprite's `pause`, `stop` and speed do not touch.
    /// Describes and starts a tween in one line: `world.tween(id).move_to({100, 80}, 0.3s)`. See `TweenChain`.
    TweenChain tween(SpriteId sprite);
    /// The same tween on each of them, which `TweenChain::stagger` can start one after another.
    TweenChain tween(std::span<const SpriteId> sprites);
    /// `TweenId::none` if the sprite's id is stale.
    TweenId start_tween(SpriteId sprite, const Tween& tween, const TweenOptions& options = {});
    bool cancel_tween(SpriteId sprite, TweenId run);
    bool finish_tween(SpriteId sprite, TweenId run);
    bool set_tween_speed(SpriteId sprite, TweenId run, double speed);
    bool cancel_tweens(SpriteId sprite);
    bool finish_tweens(SpriteId sprite);
    bool set_properties(SpriteId sprite, const Properties& properties);
    /// A plain read: every step leaves them stored. In mid-move they are a `Tweener`'s to within a float's rounding.
    [[nodiscard]] std::optional<Properties> properties(SpriteId sprite) const;

    /// A copy of the sprite's properties and runs, to ask what is running or where it will end, or to save.
    [[nodiscard]] std::optional<Tweener> tweener(SpriteId sprite) const;
    /// Replaces the sprite's properties and runs.
    bool set_tweener(SpriteId sprite, const Tweener& tweener);

    // Numbers of the game's own, such as a zoom or a volume. Setting or tweening one creates it.
    /// `world.tween("zoom").to(2, 0.5s)`; a new number starts at 0. The event comes after the sprites' and has no
    /// sprite. Its name is the number's, unless it has a tag.
    TweenChain tween(std::string_view name);
    [[nodiscard]] std::optional<float> number(std::string_view name) const;
    /// Cancels its tweens. False if the value is not finite.
    bool set_number(std::string_view name, float value);
    /// Snaps its tweens to their ends. False if there is no such number.
    bool finish_number(std::string_view name);

    /// The child's transform is from now on within the parent's. It keeps its own draw order, unless it is y-sorted or
    /// its point is behind. False if either id is stale, or the child is the parent or above it.
    bool attach(SpriteId child, SpriteId parent, const AttachOptions& options = {});
    /// The child stays where it is seen. `y_axis` is that of the view that it is drawn with.
    bool detach(SpriteId child, YAxis y_axis = YAxis::down);
    /// An invalid id if it has none.
    [[nodiscard]] SpriteId parent(SpriteId sprite) const;
    /// In the order that they were added to the world.
    [[nodiscard]] std::vector<SpriteId> children(SpriteId sprite) const;

    /// The sprite's shapes, points and bounds where it is drawn. `y_axis` is that of the view that it is drawn with.
    [[nodiscard]] PlacedPose placed(SpriteId sprite, YAxis y_axis = YAxis::down) const;

    // Hit tests. Those made between two changes to the world share one broad phase, so move everything and then ask.
    // `found` is cleared first. A hidden sprite hits and is hit as any other, but not a child whose point is missing.
    /// Each pair of sprites where the hitter's shape of the first name touches the target's of the second, the target
    /// is hittable, and it is on a team that the hitter targets. They are sorted by hitter and then by target, in the
    /// order that sprites were added. If the names are equal, two sprites that hit each other are listed once.
    /// Valid until the next call, so it is safe to change the world while going through them.
    [[nodiscard]] std::span<const Contact> contacts(PlacedPose::Name hitter, PlacedPose::Name target,
                                                    YAxis y_axis = YAxis::down) const;
    /// The hittable sprites with a shape that touches `shape`, in the order that they were added.
    void touching(const PlacedShape& shape, std::vector<SpriteId>& found, const HitQuery& query = {}) const;
    void touching(const Rect& rect, std::vector<SpriteId>& found, const HitQuery& query = {}) const;
    /// The visible sprites that draw a quad or a mesh over the point, front-most first. With a name, that shape counts
    /// instead.
    void pick(Vec2 point, std::vector<SpriteId>& found, const HitQuery& query = {}) const;
    /// The front-most of those, or an invalid id.
    [[nodiscard]] SpriteId pick(Vec2 point, const HitQuery& query = {}) const;
    /// The visible sprites, hittable or not, that have a shape, or one of that name, which touches `shape`; a point is
    /// a circle of no size.
    [[nodiscard]] std::vector<SpriteId> overlapping(const PlacedShape& shape, PlacedPose::Name name = {},
                                                    YAxis y_axis = YAxis::down) const;
    bool set_teams(SpriteId sprite, Teams teams);
    [[nodiscard]] std::optional<Teams> teams(SpriteId sprite) const;
    /// A sprite that is not hittable is no target, but can still hit others and be picked.
    bool set_hittable(SpriteId sprite, bool hittable);
    [[nodiscard]] bool hittable(SpriteId sprite) const;

    // Placement: see `Placement` and `SpriteOptions`.
    bool set_placement(SpriteId sprite, const Placement& placement);
    bool set_position(SpriteId sprite, Vec2 position);
    bool set_rotation(SpriteId sprite, float radians);
    bool set_scale(SpriteId sprite, Vec2 scale);
    /// This is `Properties::alpha`, which tweens fade. The tint's alpha multiplies it.
    bool set_alpha(SpriteId sprite, float alpha);
    bool set_transform(SpriteId sprite, const Transform& transform);
    bool set_matrix(SpriteId sprite, const Affine& matrix);
    bool set_flips(SpriteId sprite, bool flip_x, bool flip_y);
    bool set_tint(SpriteId sprite, Color tint);
    bool set_paint(SpriteId sprite, const Paint& paint);
    bool set_seed(SpriteId sprite, std::uint32_t seed);
    bool set_layout(SpriteId sprite, const Layout& layout);
    bool set_skin(SpriteId sprite, const Skin& skin);
    bool set_visible(SpriteId sprite, bool visible);
    bool set_order(SpriteId sprite, float order);
    bool set_user_data(SpriteId sprite, std::uint64_t user_data);

    // The same for many: the spans are equally long. Each returns for how many it succeeded.
    std::size_t play_clips(std::span<const SpriteId> sprites, std::span<const ClipId> clips);
    std::size_t set_positions(std::span<const SpriteId> sprites, std::span<const Vec2> positions);
    std::size_t set_transforms(std::span<const SpriteId> sprites, std::span<const Transform> transforms);
    std::size_t set_matrices(std::span<const SpriteId> sprites, std::span<const Affine> matrices);
    std::size_t set_tints(std::span<const SpriteId> sprites, std::span<const Color> tints);
    std::size_t set_orders(std::span<const SpriteId> sprites, std::span<const float> orders);

    /// Within its parent, if it has one. After `set_matrix`, the rotation and scale are the matrix's without its shear.
    [[nodiscard]] std::optional<Placement> placement(SpriteId sprite) const;
    /// These three are its placement's, without its tweens. For a stale id they are a new sprite's, as is the alpha.
    [[nodiscard]] Vec2 position(SpriteId sprite) const;
    [[nodiscard]] float rotation(SpriteId sprite) const;
    [[nodiscard]] Vec2 scale(SpriteId sprite) const;
    [[nodiscard]] float alpha(SpriteId sprite) const;
    /// Its position, rotation and scale, or what `set_matrix` gave it. Flips and tweens are not included.
    [[nodiscard]] std::optional<Affine> matrix(SpriteId sprite) const;
    /// As it was set; a parent may still hide it.
    [[nodiscard]] bool visible(SpriteId sprite) const;
    [[nodiscard]] std::optional<float> order(SpriteId sprite) const;
    [[nodiscard]] std::optional<std::uint64_t> user_data(SpriteId sprite) const;

private:
    friend bool update_animator(Animator& animator, World& world, SpriteId sprite);
    bool edit_skeleton_with(SpriteId sprite, const std::function<void(SkeletonPlayer&)>& edit);

    struct Impl;
    class Saver;
    class Restorer;
    std::unique_ptr<Impl> impl_;
};

}  // namespace kineo
