#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>

#include "formats/dragonbones/instance.hpp"
#include "formats/dragonbones/values.hpp"

namespace kineo::detail::dragonbones {
namespace {

double unit_of(Channel channel) {
    if (channel == Channel::rotation || channel == Channel::shear_y) return radians_per_degree;
    if (channel >= Channel::red && channel <= Channel::alpha) return 0.01;
    return channel >= Channel::add_red && channel <= Channel::add_alpha ? 1.0 / 255 : 1;
}

bool is_jump(const Action& action) {
    return action.kind == ActionKind::play && action.bone == absent && action.slot == absent;
}

class ClipConverter {
public:
    ClipConverter(const Instance& instance, const FileClip& from, SkeletonBuilder& skeleton, ReadContext& context)
        : instance_{instance}, armature_{*instance.armature}, from_{from}, skeleton_{skeleton}, context_{context} {}

    ClipDraft convert() {
        const Action* jump = find_jump();
        end_ = jump != nullptr ? jump->frame : from_.frames;
        // Up to a jump, the clip shows what it would if its other passes followed.
        always_closes_ = jump != nullptr && from_.play_times != 1;
        const int passes = jump != nullptr || from_.frames == 0 || from_.play_times < 0 ? 1 : from_.play_times;
        ClipDraft clip{.name = instance_.clip_prefix + from_.name,
                       .loop = passes == 0,
                       .place = from_.place,
                       .box = instance_.id == NestedId::none ? armature_.bounds : std::nullopt,
                       .timelines = {count_of(skeleton_.timelines), 0},
                       .repeat = static_cast<std::uint16_t>(std::min(passes, 0xFFFF)),
                       .fade = from_seconds(from_.fade_seconds)};
        if (jump != nullptr) clip.next = instance_.clip_prefix + jump->name;
        for (const Track& track : from_.tracks) add_track(track);
        clip.frames = event_frames(time_of(end_), add_actions());
        clip.timelines.count = count_of(skeleton_.timelines) - clip.timelines.first;
        return clip;
    }

private:
    /// The play that ends this clip by starting another in its place; null if there is none.
    [[nodiscard]] const Action* find_jump() const {
        const Action* jump = nullptr;
        for (const Action& action : from_.actions) {
            if (jump != nullptr && action.frame > jump->frame) break;
            if (!is_jump(action) || (action.frame == 0 && action.name == from_.name)) continue;
            if (armature_.clip_names.find(action.name) != absent) jump = &action;
        }
        return jump;
    }

    [[nodiscard]] Flicks time_of(std::int64_t frame) const {
        const double seconds = frame == 0 ? 0 : std::min(static_cast<double>(frame) * from_.seconds_per_frame, 1e9);
        return Flicks{std::llround(seconds * Flicks::period::den)};
    }

    void add_track(const Track& track) {
        using enum Channel;
        std::size_t numbers = 0;
        for (const Key& key : track.keys) numbers += key.values.size() + key.points.size();
        cost_ = track.keys.size() + numbers / 2;
        if (!context_.take_parts(cost_)) return;
        start_keys(track);
        const auto bone = [&] { return instance_.bone(track.target); };
        switch (track.kind) {
            case TrackKind::translation: return add_numbers(track, bone(), {x, y});
            case TrackKind::rotation: return add_numbers(track, bone(), {rotation, shear_y});
            case TrackKind::scale: return add_numbers(track, bone(), {scale_x, scale_y});
            case TrackKind::transform: return add_numbers(track, bone(), {x, y, rotation, shear_y, scale_x, scale_y});
            case TrackKind::color:
                return add_numbers(track, instance_.slot(track.target),
                                   {alpha, red, green, blue, add_alpha, add_red, add_green, add_blue});
            case TrackKind::ik:
                add_numbers(track, instance_.ik(track.target), {mix});
                return add_items(track, bend_positive, instance_.ik(track.target),
                                 [](const Key& key) { return key.values[1] != 0; });
            case TrackKind::display:
                return add_items(track, placeholder, instance_.slot(track.target), [&](const Key& key) {
                    return instance_.placeholder(track.target, static_cast<int>(key.values[0]));
                });
            case TrackKind::deform: return add_deforms(track);
            case TrackKind::order: return add_orders(track);
        }
    }

    /// Gives `keys_` the track's times and curves. If its last key tweens, one more stands for the first key again.
    void start_keys(const Track& track) {
        keys_.clear();
        for (const Key& key : track.keys) {
            keys_.push_back({.time = time_of(key.frame),
                             .to_next = key.to_next,
                             .points = SkeletonBuilder::append(skeleton_.positions, key.points)});
        }
        closes_ = keys_.back().to_next != Interpolation::hold;
        if (closes_) keys_.push_back({.time = time_of(from_.frames), .to_next = Interpolation::hold});
    }

    void add_tweened(Channel channel, auto target) {
        skeleton_.add_timeline(channel, target, keys_).closes_loop = closes_ && !always_closes_;
    }

    void add_numbers(const Track& track, auto target, std::initializer_list<Channel> channels) {
        for (std::size_t field = 0; const Channel channel : channels) {
            const double unit = unit_of(channel);
            for (std::size_t i = 0; i < track.keys.size(); ++i)
                keys_[i].value = narrow(track.keys[i].values[field] * unit);
            if (closes_) {
                const double first = track.keys.front().values[field];
                const double last = track.keys.back().values[field];
                const bool is_angle = channel == Channel::rotation || channel == Channel::shear_y;
                keys_.back().value = narrow((is_angle ? last + wrap_degrees(first - last) : first) * unit);
            }
            if (std::ranges::count(keys_, keys_[0].value, &TimelineKey::value) == std::ssize(keys_)) {
                skeleton_.add_timeline(channel, target, {TimelineKey{keys_[0].time, keys_[0].value}});
            } else {
                add_tweened(channel, target);
            }
            ++field;
        }
    }

    void add_items(const Track& track, Channel channel, auto target, const auto& item_of) {
        keys_.clear();
        for (const Key& key : track.keys) {
            keys_.push_back({time_of(key.frame), 0, static_cast<std::uint32_t>(item_of(key)), Interpolation::hold});
        }
        skeleton_.add_timeline(channel, target, keys_);
    }

    /// Displays that share a mesh have transforms of their own, so each gets its own keys.
    void add_deforms(const Track& track) {
        const auto displays = armature_.deformed.find({track.target, track.mesh});
        if (displays == armature_.deformed.end()) return;
        for (const std::uint32_t display : displays->second) {
            if (!context_.take_parts(cost_)) return;
            if (instance_.attachments[display] == AttachmentId::none) continue;
            Affine axes = armature_.meshes[track.mesh].weighted() ? Affine{} : armature_.displays[display].matrix;
            axes.tx = axes.ty = 0;
            for (std::size_t i = 0; i < track.keys.size(); ++i) keys_[i].item = add_deform(track.keys[i], axes);
            if (closes_) keys_.back().item = keys_.front().item;
            add_tweened(Channel::deform, instance_.attachments[display]);
        }
    }

    std::uint32_t add_deform(const Key& key, const Affine& axes) {
        skeleton_.deforms.push_back({key.first, {count_of(skeleton_.numbers), count_of(key.values)}});
        for (const Vec2 offset : pairs_of(key.values)) {
            const Vec2 moved = axes * offset;
            skeleton_.numbers.insert(skeleton_.numbers.end(), {moved.x, moved.y});
        }
        return count_of(skeleton_.deforms) - 1;
    }

    void add_orders(const Track& track) {
        const auto add_order = [&](const Key& key) {
            Range moves{count_of(skeleton_.slot_moves), 0};
            for (std::uint32_t place = 0; place < key.values.size(); ++place) {
                const auto slot = static_cast<std::uint32_t>(key.values[place]);
                if (slot != place) skeleton_.slot_moves.push_back({slot, place}), ++moves.count;
            }
            skeleton_.orders.push_back({moves});
            return count_of(skeleton_.orders) - 1;
        };
        if (skeleton_.nested.empty()) return add_items(track, Channel::draw_order, 0, add_order);

        // Each instance orders only its own slots.
        const std::uint32_t count = count_of(armature_.slots);
        if (!context_.take_parts(count)) return;
        skeleton_.folders.push_back({{count_of(skeleton_.slot_lists), count}});
        for (std::uint32_t slot = 0; slot < count; ++slot) skeleton_.slot_lists.push_back(instance_.slot(slot));
        add_items(track, Channel::folder_order, skeleton_.folders.size() - 1, add_order);
    }

    /// Adds the timelines that start nested clips, and returns the events.
    std::vector<TimedEvent> add_actions() {
        std::vector<TimedEvent> events;
        std::map<NestedId, std::vector<TimelineKey>> starts;
        for (const Action& action : from_.actions) {
            if (action.frame > end_ || !context_.take_parts(1)) break;
            if (action.kind == ActionKind::play) {
                add_starts(action, starts);
                continue;
            }
            FrameEvent event{action.name, payload_of(action)};
            if (!context_.take_parts((sizeof(FrameDraft) + event.name.size() + event.payload.size()) / sizeof(Part)))
                break;
            events.push_back({time_of(action.frame), std::move(event)});
        }
        for (const auto& [id, keys] : starts) skeleton_.add_timeline(Channel::nested_clip, id, keys);
        return events;
    }

    void add_starts(const Action& play, std::map<NestedId, std::vector<TimelineKey>>& starts) {
        const auto start_in = [&](std::uint32_t slot) {
            if (!context_.take_parts(instance_.hosted[slot].size())) return;
            for (const Instance* child : instance_.hosted[slot]) {
                const std::uint32_t clip = child->armature->clip_names.find(play.name);
                if (clip != absent) starts[child->id].push_back({time_of(play.frame), 0, clip, Interpolation::hold});
            }
        };
        if (play.slot != absent) return start_in(play.slot);
        if (play.bone == absent || !context_.take_parts(armature_.slots.size() / 16)) return;
        for (std::uint32_t slot = 0; slot < armature_.slots.size(); ++slot) {
            if (armature_.slots[slot].bone == play.bone) start_in(slot);
        }
    }

    [[nodiscard]] std::string payload_of(const Action& action) const {
        std::string json = action.kind == ActionKind::sound ? R"({"type":"sound")" : R"({"type":"event")";
        if (action.bone != absent) {
            json += R"(,"bone":)" + json_string(instance_.prefix + armature_.bones[action.bone].name);
        }
        if (action.slot != absent) {
            json += R"(,"slot":)" + json_string(instance_.prefix + armature_.slots[action.slot].name);
        }
        return concat(json, action.data, "}");
    }

    const Instance& instance_;
    const Armature& armature_;
    const FileClip& from_;
    SkeletonBuilder& skeleton_;
    ReadContext& context_;
    std::int64_t end_ = 0;
    bool always_closes_ = false;

    // Of the track being added.
    std::vector<TimelineKey> keys_;
    std::size_t cost_ = 0;
    bool closes_ = false;
};

}  // namespace

void add_clips(const Instance& instance, SkeletonBuilder& skeleton, ReadContext& context) {
    for (const FileClip& clip : instance.armature->clips) {
        const std::size_t names = 2 * instance.clip_prefix.size() + clip.name.size() + clip.place.file.size();
        if (!context.take_parts(names / sizeof(Part) + clip.tracks.size() + clip.actions.size())) return;
        context.builder.clips.push_back(ClipConverter{instance, clip, skeleton, context}.convert());
    }
}

}  // namespace kineo::detail::dragonbones
