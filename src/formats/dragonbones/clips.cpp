#include <algorithm>
#include <map>
#include <utility>

#include "formats/dragonbones/armature_reader.hpp"
#include "formats/dragonbones/values.hpp"

namespace kineo::detail::dragonbones {
namespace {

/// Actions of one frame keep their order, and those after the clip's end are dropped.
void put_in_firing_order(FileClip& clip) {
    std::multimap<std::int64_t, Action> by_frame;
    for (Action& action : std::exchange(clip.actions, {})) {
        if (const std::int64_t frame = action.frame; frame <= clip.frames) by_frame.emplace(frame, std::move(action));
    }
    for (auto& [frame, action] : by_frame) clip.actions.push_back(std::move(action));
}

}  // namespace

void read_clips(ArmatureReader& reader, JsonValue armature) {
    constexpr std::int64_t most_frames = 100'000;
    Armature& read = reader.armature;
    const double frame_rate = positive_of(armature["frameRate"], reader.file.frame_rate);
    const std::vector<Action> actions = read_actions(read, armature["actions"]);
    for (const JsonValue unnamed : objects_in(armature["animation"])) {
        const std::string name = name_in(unnamed["name"], "default");
        const std::string label = concat("armature ", quote(read.name), ", ", clip_label(name));
        const JsonValue from = unnamed.about(label);
        FileClip clip{.name = name,
                      .place = from.place(),
                      .frames = std::max(whole_of(from["duration"]), 0),
                      .seconds_per_frame = positive_of(from["scale"], 1) / frame_rate,
                      .play_times = whole_of(from["playTimes"], 1),
                      .fade_seconds = number_of(from["fadeInTime"])};
        if (clip.frames > most_frames) {
            from.error(concat("it has ", clip.frames, " frames, and the most is ", most_frames), Cause::over_limit);
            continue;
        }
        warn_of_lists(from, {"timeline", "shape", "path"});
        if (reader.file.body != nullptr) {
            read_binary_tracks(reader, from, actions, clip);
        } else {
            read_json_tracks(reader, from, clip);
        }
        std::erase_if(clip.tracks, [](const Track& track) { return track.keys.empty(); });
        put_in_firing_order(clip);
        read.clip_names.add(name);
        read.clips.push_back(std::move(clip));
    }

    if (!read.clips.empty()) read.default_clip = 0;
    for (const Action& action : read_actions(read, armature["defaultActions"])) {
        const std::uint32_t clip = read.clip_names.find(action.name);
        if (action.kind == ActionKind::play && clip != absent) read.default_clip = clip;
    }
}

}  // namespace kineo::detail::dragonbones
