// The transport's buttons, and a track each for the clip and the motion.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "ui/widgets.hpp"
#include "ui/workspace.hpp"

namespace kineo::viewer {
namespace {

/// A timeline track that can be scrubbed, with a row of markers above it.
class TimelineTrack {
public:
    static float height() { return em(2.9F); }

    TimelineTrack(const char* id, Flicks length)
        : corner_{vec(ImGui::GetCursorScreenPos())},
          width_{std::max(ImGui::GetContentRegionAvail().x, 1.F)},
          length_{std::max(length, Flicks{1})} {
        ImGui::InvisibleButton(id, {width_, height()});
        canvas_.AddRectFilled({corner_.x, top()}, {corner_.x + width_, bottom()}, theme::backdrop, em(0.2F));
    }

    /// The time under the mouse, while the strip is held.
    [[nodiscard]] std::optional<Flicks> scrubbed() const {
        if (!ImGui::IsItemActive()) return std::nullopt;
        const double along = std::clamp((ImGui::GetIO().MousePos.x - corner_.x) / width_, 0.F, 1.F);
        return std::chrono::round<Flicks>(length_ * along);
    }

    /// Call it in time order. Cells that are too narrow to see are merged.
    void cell(Flicks start, Flicks end, bool current) {
        const float right = x_of(end);
        if (!current && right - cells_end_ < 4 && end < length_) return;
        const float left = current ? x_of(start) : cells_end_;
        cells_end_ = right;
        canvas_.AddRectFilled({left, top()}, {std::max(right - 1, left + 1), bottom()},
                              current ? theme::chosen : theme::control, em(0.15F));
    }

    /// Call it in time order, after the cells. A number that would overlap the previous one is skipped.
    void number(Flicks start, Flicks end, std::size_t value, bool current) {
        const std::string text = std::to_string(value);
        const float left = std::round((x_of(start) + x_of(end) - width_of(text)) / 2);
        if (start == end || left < numbers_end_ || left + width_of(text) > corner_.x + width_) return;
        draw_text({left, (top() + bottom() - em(1)) / 2}, text, current ? theme::text : theme::dim);
        numbers_end_ = left + width_of(text) + em(0.2F);
    }

    /// How many of `count` cells go to one number: 1, 5, 10, 50...
    [[nodiscard]] std::size_t number_stride(std::size_t count) const {
        const float room = width_of(std::to_string(count - 1)) + em(0.4F);
        std::size_t stride = 1;
        for (bool five = true; static_cast<float>(stride) * width_ < room * static_cast<float>(count); five = !five)
            stride *= five ? 5 : 2;
        return stride;
    }

    /// Call it in time order. The name is drawn if it fits, and `detail` is the tooltip.
    void mark(Flicks time, std::string_view name, std::string_view detail) {
        const float radius = em(0.3F);
        const Vec2 at{std::clamp(x_of(time), corner_.x + radius, corner_.x + width_ - radius), corner_.y + em(0.55F)};
        if (std::abs(ImGui::GetIO().MousePos.x - at.x) <= radius && ImGui::GetIO().MousePos.y < top()) tooltip(detail);
        if (at.x == std::exchange(last_mark_, at.x)) return;
        write_name(at.x - radius);
        canvas_.AddNgonFilled(im(at), radius, theme::event, 4);
        canvas_.AddRectFilled({at.x, top()}, {at.x + 1, bottom()}, faded(theme::event, 70));
        name_ = name;
        name_x_ = at.x + 2 * radius;
    }

    void finish(Flicks now) {
        write_name(corner_.x + width_);
        const float x = std::min(x_of(now), corner_.x + width_ - 2);
        canvas_.AddRectFilled({x, top() - em(0.15F)}, {x + 2, bottom() + em(0.15F)}, theme::accent);
    }

private:
    [[nodiscard]] float top() const { return corner_.y + em(1.25F); }
    [[nodiscard]] float bottom() const { return corner_.y + height(); }
    [[nodiscard]] float x_of(Flicks time) const {
        return corner_.x + std::round(width_ * static_cast<float>(to_seconds(time) / to_seconds(length_)));
    }

    void write_name(float limit) const {
        if (name_x_ + width_of(name_) <= limit) draw_text({name_x_, corner_.y}, name_, theme::event);
    }

    ImDrawList& canvas_ = *ImGui::GetWindowDrawList();
    Vec2 corner_;
    float width_;
    Flicks length_;
    float cells_end_ = corner_.x;
    float numbers_end_ = corner_.x;
    float last_mark_ = -1;
    std::string name_;  ///< The last marker's name. It is drawn once the next marker's position is known.
    float name_x_ = 0;
};

void draw_transport(Playback& playback) {
    const auto button = [](const char* id, Icon icon, const char* tip) {
        const bool clicked = icon_button(id, icon, tip);
        ImGui::SameLine(0, em(0.2F));
        return clicked;
    };
    if (button("start", Icon::start, "To the start (Home)")) playback.rewind();
    if (button("back", Icon::back, "Step back (←)")) playback.step(-1);
    if (button("play", playback.playing() ? Icon::pause : Icon::play, "Play or pause (Space)"))
        playback.play_or_pause();
    if (button("forward", Icon::forward, "Step on (→)")) playback.step(1);
    if (button("end", Icon::end, "To the end (End)")) playback.skip_to_end();
    ImGui::SameLine(0, em(0.8F));
    if (toggle("Loop", playback.looping(), "Go round, or stop at the end (L)"))
        playback.set_looping(!playback.looping());

    ImGui::SameLine();
    ImGui::SetNextItemWidth(em(5.2F));
    if (ImGui::BeginCombo("##speed", fmt::format("{:.2g}×", playback.speed()).c_str())) {
        for (const double speed : {0.125, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 4.0}) {
            if (ImGui::Selectable(fmt::format("{:g}×", speed).c_str(), speed == playback.speed()))
                playback.set_speed(speed);
        }
        ImGui::EndCombo();
    }
    tooltip("Speed ([ and ])");

    const bool has_motion = playback.motion_length() > Flicks{};
    const Flicks clip_length = playback.clip() != nullptr ? playback.clip()->duration : Flicks{};
    const std::string time =
        fmt::format("{:.2f} / {:.2f} s", to_seconds(has_motion ? playback.motion_time() : playback.player().time()),
                    to_seconds(has_motion ? playback.motion_length() : clip_length));
    align_right(width_of(time));
    label(time, theme::dim);
}

void draw_clip_track(Workspace& work, const Clip& clip) {
    Playback& playback = work.session.playback;
    const Player& player = playback.player();
    TimelineTrack track{"clip", clip.duration};
    if (const std::optional<Flicks> time = track.scrubbed()) playback.seek_clip(*time);
    const std::span<const Frame> frames = player.asset().frames(clip);
    const std::uint32_t current = player.frame();
    const std::size_t cells = playback.is_skeleton() ? 0 : frames.size();  // A skeleton's frames hold only events.
    if (cells == 0) track.cell({}, player.time(), true);
    for (std::size_t i = 0; i < cells; ++i) track.cell(frames[i].start, frames[i].end(), i == current);
    for (std::size_t i = 0, stride = track.number_stride(frames.size()); i < cells; i += stride)
        track.number(frames[i].start, frames[i].end(), i, i == current);
    for (const Frame& frame : frames) {
        std::string names;
        std::string details;
        for (const FrameEvent& event : player.asset().events(frame)) {
            details +=
                fmt::format("{}{}  {}", names.empty() ? "" : "\n", work.shown(event.name), work.shown(event.payload));
            names += fmt::format("{}{}", names.empty() ? "" : ", ", work.shown(event.name));
        }
        if (!details.empty()) track.mark(frame.start, names, details);
    }
    track.finish(player.time());
}

void mark_actions(Workspace& work, const Scene& scene, TimelineTrack& track) {
    constexpr std::array verbs{"enters", "is set", "moves", "leaves"};
    for (auto action = scene.actions.begin(); action != scene.actions.end();) {
        const Flicks time = action->at;
        std::string details;
        for (; action != scene.actions.end() && action->at == time; ++action) {
            details += fmt::format("{}Line {}: {} {}", details.empty() ? "" : "\n", action->line,
                                   work.shown(scene.actors[action->actor].target),
                                   verbs[static_cast<std::size_t>(action->kind)]);
        }
        track.mark(time, "", details);
    }
}

void draw_motion_track(Workspace& work) {
    Playback& playback = work.session.playback;
    TimelineTrack track{"motion", playback.motion_length()};
    if (const std::optional<Flicks> time = track.scrubbed()) playback.seek_motion(*time);
    if (playback.scene() != nullptr) mark_actions(work, *playback.scene(), track);
    for (const Flicks time : playback.tween().key_times()) {
        const std::string seconds = fmt::format("{:g} s", to_seconds(time));
        track.mark(time, seconds, fmt::format("A keyframe at {}", seconds));
    }
    track.finish(playback.motion_time());
}

}  // namespace

float timeline_height(const Playback& playback) {
    const int tracks =
        static_cast<int>(playback.clip() != nullptr) + static_cast<int>(playback.motion_length() > Flicks{});
    const ImGuiStyle& style = ImGui::GetStyle();
    return 2 * style.WindowPadding.y + ImGui::GetFrameHeight() +
           static_cast<float>(tracks) * (TimelineTrack::height() + style.ItemSpacing.y);
}

void draw_timeline(Workspace& work) {
    Playback& playback = work.session.playback;
    draw_transport(playback);
    if (const Clip* clip = playback.clip()) draw_clip_track(work, *clip);
    if (playback.motion_length() > Flicks{}) draw_motion_track(work);
}

}  // namespace kineo::viewer
