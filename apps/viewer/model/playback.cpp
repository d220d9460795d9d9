#include "model/playback.hpp"

#include <algorithm>
#include <utility>

namespace kineo::viewer {
namespace {

constexpr Flicks motion_step = Flicks{std::chrono::seconds{1}} / 30;

template <class T>
T wrapped(T value, T length) {
    return (value % length + length) % length;
}

Flicks scaled(Flicks time, double factor) { return std::chrono::round<Flicks>(time * factor); }

/// As in a scene, a tween scales and turns a clip about its centre.
Placement moved(const Player& player, const Tween& tween, Flicks time) {
    if (!tween) return {};
    const Vec2 center = PlacedPose{player.pose(), Placement{}}.clip_bounds().center();
    return {.properties = pivoted(tween.sample({}, time), center)};
}

/// A scene with no tweens lasts as long as its longest clip.
Flicks length_of(const Scene& scene) {
    if (scene.duration > Flicks{}) return scene.duration;
    Flicks longest{};
    for (const Actor& actor : scene.actors) {
        if (actor.asset.find(actor.clip) != ClipId::none)
            longest = std::max(longest, actor.asset.clip(actor.clip).duration);
    }
    return longest;
}

}  // namespace

void Playback::set_asset(const Asset& asset) {
    const bool is_new = asset != player_.asset();
    player_.rebind(asset);
    if (!follows_graph_) player_.play(player_.clip() == ClipId::none ? ClipId{0} : player_.clip(), {.loop = true});
    if (is_new) cut_skeleton();
}

void Playback::set_skeleton_options(SkeletonOptions options) {
    skeleton_options_ = std::move(options);
    cut_skeleton();
}

void Playback::cut_skeleton() {
    // A graph has fades of its own.
    skeleton_.cut(player_, follows_graph_ ? SkeletonOptions{.skins = skeleton_options_.skins} : skeleton_options_);
}

void Playback::set_scene(const Scene& scene) {
    scene_.emplace(scene);
    set_motion_time(motion_time_);
}

void Playback::set_tween(const Tween& tween) {
    tween_ = tween;
    set_motion_time(motion_time_);
}

void Playback::set_graph(const Graph& graph) {
    if (graph && animator_.graph()) {
        animator_.rebind(graph);
    } else if (graph != animator_.graph()) {
        animator_ = graph ? Animator{graph} : Animator{};
        follow_graph(true);
    }
}

void Playback::clear() {
    Playback empty;
    empty.speed_ = speed_;
    empty.looping_ = looping_;
    *this = std::move(empty);
}

void Playback::select(ClipId clip) {
    follows_graph_ = false;
    player_.play(clip, {.restart = true, .loop = true});
    cut_skeleton();
    set_motion_time({});
    if (std::exchange(ended_, false)) playing_ = true;
}

void Playback::follow_graph(bool follow) {
    if (follow && animator_.graph()) {
        enter(std::string{animator_.state()});
    } else if (follows_graph_) {
        select(player_.clip());
    }
}

void Playback::enter(std::string_view state) {
    const bool jumps = !follows_graph_ || !animator_.request(state);
    if (jumps) {
        // An animator starts only in its graph's default state, but keeps its state when it is given another graph.
        GraphBuilder from_there = animator_.graph().definition();
        from_there.default_state = state;
        const Result<Graph> graph = from_there.build();
        if (!graph) return;
        Animator jumped{*graph};
        for (const Parameter& parameter : from_there.parameters)
            std::visit([&](const auto& value) { jumped.set(parameter.name, value); }, *animator_.get(parameter.name));
        jumped.rebind(animator_.graph());
        animator_ = std::move(jumped);
        player_ = Player{player_.asset()};
    }
    follows_graph_ = true;
    animator_.update(player_);
    if (jumps || !playing_) cut_skeleton();
}

void Playback::advance(Flicks dt) {
    if (!playing_) return;
    dt = scaled(dt, speed_);
    advance_motion(dt);
    advance_clip(dt);
}

void Playback::advance_motion(Flicks dt) {
    const Flicks length = motion_length();
    if (length == Flicks{}) return;
    if (looping_ || motion_time_ + dt < length) {
        set_motion_time((motion_time_ + dt) % length);
    } else {
        skip_to_end();
    }
}

void Playback::advance_clip(Flicks dt) {
    if (follows_graph_) animator_.update(player_);
    const std::int64_t cycles = player_.cycles();
    player_.advance(dt);
    skeleton_.follow(player_, dt, animator_.fade());
    if (follows_graph_ || player_.cycles() == cycles) return;
    if (!looping_ && motion_length() == Flicks{})
        skip_to_end();
    else if (!skeleton_options_.fade_from.empty())
        cut_skeleton();
}

void Playback::play() {
    if (ended_) rewind();
    playing_ = true;
}

void Playback::rewind() {
    set_motion_time({});
    player_.seek(Flicks{});
    cut_skeleton();
    ended_ = false;
}

void Playback::step(int steps) {
    const Clip* current = clip();
    if (const Flicks length = motion_length(); length > Flicks{}) {
        seek_motion(wrapped(motion_time_ + steps * motion_step, length));
        if (current != nullptr && current->duration > Flicks{})
            seek_clip(wrapped(player_.time() + scaled(steps * motion_step, current->speed), current->duration));
    } else if (current != nullptr && current->duration > Flicks{} && is_skeleton()) {
        const std::int64_t count = (current->duration + motion_step - Flicks{1}) / motion_step;
        seek_clip(wrapped<std::int64_t>(player_.time() / motion_step + steps, count) * motion_step);
    } else if (current != nullptr && current->duration > Flicks{}) {
        const std::span<const Frame> frames = player_.asset().frames(*current);
        std::ptrdiff_t frame = player_.frame();
        for (int left = std::abs(steps); left > 0;) {
            frame = wrapped(frame + (steps > 0 ? 1 : -1), std::ssize(frames));
            if (frames[frame].duration > Flicks{}) --left;  // Skips frames with no duration.
        }
        seek_clip(frames[frame].start);
    }
}

void Playback::skip_to_end() {
    if (motion_length() > Flicks{}) {
        seek_motion(Flicks::max());
    } else if (const Clip* current = clip()) {
        seek_clip(current->speed < 0 ? Flicks{} : Flicks::max());
    }
    ended_ = true;
}

void Playback::seek_clip(Flicks time) {
    // A looping player would wrap the exact end to the start.
    if (const Clip* current = clip()) player_.seek(std::max(std::min(time, current->duration - Flicks{1}), Flicks{}));
    cut_skeleton();
    playing_ = ended_ = false;
}

void Playback::seek_motion(Flicks time) {
    set_motion_time(time);
    playing_ = ended_ = false;
}

void Playback::set_motion_time(Flicks time) {
    motion_time_ = std::clamp(time, Flicks{}, motion_length());
    if (scene_) scene_->seek(motion_time_);
}

void Playback::set_speed(double speed) { speed_ = std::clamp(speed, 1.0 / 16, 8.0); }

bool Playback::moving() const {
    if (!playing_) return false;
    if (follows_graph_ || motion_length() > Flicks{}) return true;
    const Clip* current = clip();
    if (current == nullptr || current->duration == Flicks{}) return false;
    return is_skeleton() || current->frames.count > 1 || player_.asset().motion(player_.pose().frame_data()) != nullptr;
}

const Clip* Playback::clip() const {
    return player_.clip() == ClipId::none ? nullptr : &player_.asset().clip(player_.clip());
}

Flicks Playback::motion_length() const { return scene_ ? length_of(scene_->scene()) : tween_.duration(); }

Placement Playback::placement() const {
    Placement placement = moved(player_, tween_, motion_time_);
    placement.flip_x = is_skeleton() && player_.pose().mirrored();  // A flipbook's pose mirrors itself.
    return placement;
}

void Playback::draw(DrawList& list) const {
    if (scene_) return scene_->draw(list);
    if (is_skeleton()) return list.add(skeleton_.pose(), placement());
    list.add(player_.pose(), placement());
}

Player Playback::player_at_start() const {
    Player player{player_.asset()};
    player.play(player_.clip(), {.restart = true, .loop = true});
    return player;
}

cli::DrawFunction Playback::draw_function() const {
    if (scene_) {
        return [player = *scene_](Flicks time, DrawList& list) mutable {
            player.seek(time);
            player.draw(list);
        };
    }
    if (is_skeleton()) {
        return [start = player_at_start(), options = skeleton_options_, tween = tween_, skeleton = SkeletonPlayback{},
                now = Flicks::max()](Flicks time, DrawList& list) mutable {
            if (time < now) {
                skeleton.cut(start, options);
                now = {};
            }
            skeleton.advance(time - std::exchange(now, time));
            list.add(skeleton.pose(), moved(start, tween, time));
        };
    }
    return [start = player_at_start(), tween = tween_](Flicks time, DrawList& list) {
        Player player = start;
        player.advance(time);
        list.add(player.pose(), moved(player, tween, time));
    };
}

std::vector<cli::MovieFrame> Playback::movie_frames(std::size_t most) const {
    std::vector<Player> players;
    if (clip() != nullptr) players.push_back(player_at_start());
    if (scene_ || tween_) return cli::schedule_motion(motion_length(), players, {.limit = most});
    return cli::schedule(players, {.limit = most});
}

}  // namespace kineo::viewer
