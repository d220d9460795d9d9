#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "framing.hpp"
#include "kineo/graph/animator.hpp"
#include "kineo/scene/scene_player.hpp"

namespace kineo::viewer {

/// What is on the stage, and when: a clip, which a graph may pick and a tween may move; or a scene.
///
/// The *motion* is the tween or the scene. It has a time of its own, and a clip goes round and round under it.
class Playback {
public:
    // Each keeps what it can of the clip, the time and the graph's state, as a reload should.
    void set_asset(const Asset& asset);
    void set_scene(const Scene& scene);
    void set_tween(const Tween& tween);
    void set_graph(const Graph& graph);
    /// Empties the stage. The speed and the looping stay.
    void clear();

    /// Starts a clip, taking over from the graph.
    void select(ClipId clip);
    /// Whether the graph picks the clips.
    void follow_graph(bool follow);
    /// Requests a state of the graph, or else jumps there.
    void enter(std::string_view state);

    void advance(Flicks dt);
    /// What has played to its end starts again.
    void play();
    void pause() { playing_ = false; }
    void rewind();
    // These pause. A step is a frame of the clip, or a 30th of a second of a motion, and wraps round.
    void step(int steps);
    void skip_to_end();
    void seek_clip(Flicks time);
    void seek_motion(Flicks time);

    void set_speed(double speed);
    void set_looping(bool looping) { looping_ = looping; }

    [[nodiscard]] bool playing() const { return playing_; }
    /// Whether time changes anything.
    [[nodiscard]] bool moving() const;
    [[nodiscard]] double speed() const { return speed_; }
    [[nodiscard]] bool looping() const { return looping_; }
    [[nodiscard]] bool follows_graph() const { return follows_graph_; }

    [[nodiscard]] const Player& player() const { return player_; }
    /// Null if there is none.
    [[nodiscard]] const Clip* clip() const;
    [[nodiscard]] const Scene* scene() const { return scene_ ? &scene_->scene() : nullptr; }
    [[nodiscard]] const Tween& tween() const { return tween_; }
    [[nodiscard]] const Animator& animator() const { return animator_; }
    [[nodiscard]] Animator& animator() { return animator_; }
    [[nodiscard]] Flicks motion_time() const { return motion_time_; }
    /// 0 if there is no motion.
    [[nodiscard]] Flicks motion_length() const;

    /// Where the tween has the clip.
    [[nodiscard]] Placement placement() const;
    void draw(DrawList& list) const;

    /// The clip and the motion from their start, apart from this playback, and the moments of them that a movie shows.
    [[nodiscard]] cli::Subject subject() const;
    [[nodiscard]] std::vector<cli::Shot> shots(std::size_t most) const;

private:
    void set_motion_time(Flicks time);
    void advance_motion(Flicks dt);
    void advance_clip(Flicks dt);
    [[nodiscard]] Player fresh_player() const;

    Player player_;
    Animator animator_;
    Tween tween_;
    std::optional<ScenePlayer> scene_;
    Flicks motion_time_{};
    double speed_ = 1;
    bool playing_ = true;
    bool looping_ = true;
    bool follows_graph_ = false;
    bool ended_ = false;
};

}  // namespace kineo::viewer
