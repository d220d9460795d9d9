// The clips on the left; the frame, the keyframe file and the graph on the right.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "console.hpp"
#include "model/ui_text.hpp"
#include "ui/widgets.hpp"
#include "ui/workspace.hpp"

namespace kineo::viewer {
namespace {

/// True if Enter has just ended the search.
bool draw_search(Workspace& work) {
    if (std::exchange(work.wants_search, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-1);
    return text_field("##search", "Search (Ctrl+F)", work.search, work.window);
}

std::string length_text(const Asset& asset, const Clip& clip) {
    if (asset.skeleton() != nullptr) return fmt::format("{:.2f} s", to_seconds(clip.duration));
    return std::to_string(clip.frames.count);
}

void list_clips(Workspace& work, const Asset& asset, bool& pick_first) {
    const ClipId current = work.session.playback.player().clip();
    for (int i = 0; const Clip& clip : asset.clips()) {
        const auto id = static_cast<ClipId>(i++);
        if (!matches(clip.name, work.search)) continue;
        const bool clicked = list_row(i, work.shown(clip.name), length_text(asset, clip), id == current);
        if (id == current && std::exchange(work.scrolled_to, id) != id && !ImGui::IsItemVisible())
            ImGui::SetScrollHereY();
        if (std::exchange(pick_first, false) || clicked) work.session.select(id);
    }
}

void list_symbols(Workspace& work, const Asset& asset, bool& pick_first) {
    bool has_heading = false;
    for (int id = 0; const std::string& symbol : asset.symbols()) {
        --id;
        if (!matches(symbol, work.search) || asset.find(symbol) != ClipId::none) continue;
        if (!std::exchange(has_heading, true)) heading("Symbols");
        const bool clicked = list_row(id, work.shown(symbol), "", false);
        if (std::exchange(pick_first, false) || clicked) work.session.select_symbol(symbol);
    }
}

void list_actors(Workspace& work, const Scene& scene) {
    heading("Cast");
    std::set<std::pair<std::string_view, std::string_view>> listed;
    for (const Actor& actor : scene.actors) {
        if (actor.role == Role::stage || !listed.emplace(actor.target, actor.file).second) continue;
        label(work.shown(actor.target));
        paragraph(work.shown(actor.file));
    }
}

void detail_row(std::string_view name, std::string_view value, ImU32 color = theme::text) {
    label(name, theme::dim);
    ImGui::SameLine(std::max(em(5.6F), width_of(name) + em(1.4F)));
    paragraph(value, color);
}

void draw_grid(Session& session) {
    section("Grid");
    std::optional<ImageGrid> grid = session.grid();
    if (bool cut = grid.has_value(); ImGui::Checkbox("Cut into frames", &cut)) {
        const Size size = session.playback.player().asset().textures()[0].size;
        const int side = std::min(size.width, size.height);
        return session.set_grid(cut ? std::optional{ImageGrid{{side, side}}} : std::nullopt);
    }
    if (!grid) return;
    const auto number = [](const char* name, int& value, int least) {
        ImGui::SetNextItemWidth(em(8));
        const bool edited = ImGui::InputInt(name, &value);
        value = std::clamp(value, least, 65'536);
        return edited;
    };
    bool edited = number("Width", grid->cell.width, 1);
    edited |= number("Height", grid->cell.height, 1);
    edited |= number("Spacing", grid->spacing, 0);
    edited |= number("Margin", grid->margin, 0);
    if (int fps = static_cast<int>(grid->fps); number("fps", fps, 1)) {
        grid->fps = fps;
        edited = true;
    }
    if (edited) session.set_grid(grid);
}

/// It always has the same lines, so that nothing jumps about as the clip plays.
void draw_frame(Workspace& work, const Clip& clip) {
    const Pose pose = work.session.playback.player().pose();
    const Asset& asset = pose.asset();
    section("Clip");
    ImGui::SameLine();
    label(work.shown(clip.name), theme::dim);
    std::string ending = clip.loop ? "loops" : "plays once";
    if (!clip.loop && clip.next != ClipId::none)
        ending = fmt::format("then {}", work.shown(asset.clip(clip.next).name));
    const bool has_frames = asset.skeleton() == nullptr;
    detail_row("Length",
               fmt::format("{}, {}", has_frames ? cli::counted(clip.frames.count, "frame") : length_text(asset, clip),
                           ending));
    if (clip.speed != 1) detail_row("Speed", fmt::format("{:g}×", clip.speed));
    if (!has_frames) return;
    detail_row("Frame", fmt::format("{}, for {:.4g} ms", pose.frame(), 1000 * to_seconds(pose.frame_data().duration)));
    detail_row("Size", fmt::format("{:.0f} × {:.0f}, {}", pose.bounds().width, pose.bounds().height,
                                   cli::counted(pose.parts().size(), "part")));
    std::string events;
    for (const FrameEvent& event : asset.events(pose.frame_data()))
        events += fmt::format("{}{}{}{}", events.empty() ? "" : ", ", event.name, event.payload.empty() ? "" : ": ",
                              event.payload);
    label("Events", theme::dim);
    ImGui::SameLine(em(5.6F));
    label(work.shown(events), theme::event);
    tooltip(work.shown(events));
}

/// True if the user closes the file.
bool file_section(Workspace& work, const char* title, const WatchedFile& file) {
    section(title);
    align_right(ImGui::GetFrameHeight());
    ImGui::PushID(title);
    const bool closed = ImGui::Button("×", {ImGui::GetFrameHeight(), 0});
    ImGui::PopID();
    tooltip("Close it");
    paragraph(work.shown(file.name()));
    return closed;
}

void draw_keyframes(Workspace& work, const WatchedFile& file) {
    if (file_section(work, "Keyframes", file)) return work.session.close_keyframes();
    ImGui::SetNextItemWidth(-1);
    const auto* table = file.as<TweenTable>();
    if (table != nullptr &&
        ImGui::BeginCombo("##tween", work.shown(work.session.tween_name()).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (int id = 0; const NamedTween& entry : *table) {
            if (choice(id++, work.shown(entry.name), entry.name == work.session.tween_name()))
                work.session.select_tween(entry.name);
        }
        ImGui::EndCombo();
    }
    std::string moved;
    for (const Property property : work.session.playback.tween().properties())
        moved += fmt::format("{}{}", moved.empty() ? "" : "\n", webgal_name(property));
    detail_row("Moves", moved.empty() ? "nothing" : moved);
}

void draw_text_parameter(Workspace& work, const Parameter& parameter, std::string& value) {
    if (parameter.values.empty()) {
        text_field("##value", "", value, work.window);
    } else if (ImGui::BeginCombo("##value", work.shown(value).c_str())) {
        for (int id = 0; const std::string& listed : parameter.values) {
            if (choice(id++, work.shown(listed), listed == value)) value = listed;
        }
        ImGui::EndCombo();
    }
}

void draw_parameter(Workspace& work, const Parameter& parameter) {
    Animator& animator = work.session.playback.animator();
    ParameterValue value = *animator.get(parameter.name);
    ImGui::AlignTextToFramePadding();
    label(work.shown(parameter.name));
    ImGui::SameLine(std::max(ImGui::GetWindowWidth() * 0.45F, ImGui::GetItemRectSize().x + em(1.2F)));
    ImGui::SetNextItemWidth(-1);
    switch (parameter.type) {
        case ParameterType::boolean: ImGui::Checkbox("##value", &std::get<bool>(value)); break;
        case ParameterType::integer: ImGui::InputInt("##value", &std::get<int>(value)); break;
        case ParameterType::real:
            ImGui::DragScalar("##value", ImGuiDataType_Double, &std::get<double>(value), 0.05F, nullptr, nullptr,
                              "%.2f");
            tooltip("Drag, or double-click to type");
            break;
        case ParameterType::text: draw_text_parameter(work, parameter, std::get<std::string>(value)); break;
        case ParameterType::trigger:
            std::get<bool>(value) ^= toggle("Fire", std::get<bool>(value), "It stays lit until a transition uses it");
            break;
    }
    if (value == *animator.get(parameter.name)) return;  // Setting a trigger again would put off its expiry.
    std::visit([&](const auto& edited) { animator.set(parameter.name, edited); }, value);
}

void draw_graph(Workspace& work, const WatchedFile& file) {
    if (file_section(work, "Graph", file)) return work.session.close_graph();
    Playback& playback = work.session.playback;
    const Graph graph = playback.animator().graph();
    if (bool follows = playback.follows_graph(); ImGui::Checkbox("Let it pick the clip", &follows))
        playback.follow_graph(follows);
    for (const Parameter& parameter : graph.definition().parameters) {
        ImGui::PushID(parameter.name.c_str());
        draw_parameter(work, parameter);
        ImGui::PopID();
    }
    ImGui::Separator();
    for (int id = 0; const GraphState& state : graph.definition().states) {
        const bool is_current = playback.follows_graph() && state.name == playback.animator().state();
        const std::string clip = state.clip_name() == state.name ? "" : work.shown(state.clip_name());
        if (list_row(id++, work.shown(state.name), clip, is_current)) playback.enter(state.name);
    }
    ImGui::Separator();
    for (const Transition& transition : graph.definition().transitions) {
        if (!transition.from || *transition.from == playback.animator().state())
            paragraph(fmt::format("→ {}: {}", work.shown(transition.to), work.shown(describe(transition))));
    }
}

}  // namespace

void draw_clips(Workspace& work) {
    if (const Scene* scene = work.session.playback.scene()) return list_actors(work, *scene);
    bool pick_first = draw_search(work) && !work.search.empty();
    const Asset asset = work.session.playback.player().asset();  // A copy, since picking a symbol replaces it.
    ImGui::BeginChild("rows");
    ImGui::Spacing();
    list_clips(work, asset, pick_first);
    list_symbols(work, asset, pick_first);
    ImGui::EndChild();
}

void draw_inspector(Workspace& work) {
    Session& session = work.session;
    const Asset asset = session.playback.player().asset();  // A copy, since the panels can replace it.
    if (!work.editing) draw_sheet(work);
    ImGui::BeginChild("details");
    if (Editor* editor = work.editor()) draw_edit_panel(work, *editor);
    if (session.content() != nullptr && session.content()->format() == "Picture") draw_grid(session);
    if (const Skeleton* skeleton = asset.skeleton()) draw_skeleton_panel(work, *skeleton);
    if (session.graph() != nullptr) draw_graph(work, *session.graph());
    if (session.keyframes() != nullptr) draw_keyframes(work, *session.keyframes());
    if (session.playback.clip() != nullptr && !work.editing) draw_frame(work, *session.playback.clip());
    ImGui::EndChild();
}

}  // namespace kineo::viewer
