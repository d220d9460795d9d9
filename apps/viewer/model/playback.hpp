#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "kineo/graph/animator.hpp"
#include "kineo/scene/scene_player.hpp"
#include "measure.hpp"
#include "model/skeleton_playback.hpp"

namespace kineo::viewer {

/// The playback state: a clip, which a graph may pick and a tween may move; or a scene.
///
/// "Motion" means the tween or the scene. It has its own time, and the clip loops independently of it.
class Playback {
public:
    // For hot reload, these keep the clip, the time and the graph's state where they can.
    void set_asset(const Asset& asset);
    void set_scene(const Scene& scene);
    void set_tween(const Tween& tween);
    void set_graph(const Graph& graph);
    void set_skeleton_options(SkeletonOptions options);
    /// Empties the stage. The speed and the looping stay.
    void clear();

    /// Starts a clip, taking over from the graph.
    void select(ClipId clip);
    /// Whether the graph picks the clips.
    void follow_graph(bool follow);
    /// Requests a state of the graph, or else jumps there.
    void enter(std::string_view state);

    void advance(Flicks dt);
    /// Restarts if playback had ended.
    void play();
    void pause() { playing_ = false; }
    void play_or_pause() { playing_ ? pause() : play(); }
    void rewind();
    // These pause. A step is a frame of the clip, or a 30th of a second of a motion or a skeleton, and wraps round.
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
    [[nodiscard]] bool is_skeleton() const { return player_.asset().skeleton() != nullptr; }
    [[nodiscard]] SkeletonPose skeleton_pose() const { return skeleton_.pose(); }
    [[nodiscard]] const SkeletonOptions& skeleton_options() const { return skeleton_options_; }
    [[nodiscard]] const Tween& tween() const { return tween_; }
    [[nodiscard]] const Animator& animator() const { return animator_; }
    [[nodiscard]] Animator& animator() { return animator_; }
    [[nodiscard]] Flicks motion_time() const { return motion_time_; }
    /// 0 if there is no motion.
    [[nodiscard]] Flicks motion_length() const;

    /// The clip's placement under the tween.
    [[nodiscard]] Placement placement() const;
    void draw(DrawList& list) const;

    /// For export: a copy of the playback from its start, and the times of its movie frames.
    [[nodiscard]] cli::DrawFunction draw_function() const;
    [[nodiscard]] std::vector<cli::MovieFrame> movie_frames(std::size_t most) const;

private:
    void set_motion_time(Flicks time);
    void advance_motion(Flicks dt);
    void advance_clip(Flicks dt);
    /// Call it after the player has jumped.
    void cut_skeleton();
    [[nodiscard]] Player player_at_start() const;

    Player player_;
    SkeletonPlayback skeleton_;
    SkeletonOptions skeleton_options_;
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
