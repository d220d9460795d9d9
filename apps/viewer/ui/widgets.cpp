#include "ui/widgets.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "ui/window.hpp"

namespace kineo::viewer {

void apply_theme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {10, 10};
    style.FramePadding = {9, 5};
    style.ItemSpacing = {6, 6};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = 4;
    style.ChildRounding = style.PopupRounding = style.WindowRounding = 6;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);

    const auto paint = [&](ImU32 color, std::initializer_list<ImGuiCol> roles) {
        for (const ImGuiCol role : roles) style.Colors[role] = ImGui::ColorConvertU32ToFloat4(color);
    };
    paint(theme::backdrop, {ImGuiCol_WindowBg});
    paint(theme::panel, {ImGuiCol_PopupBg});
    paint(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
    paint(theme::text, {ImGuiCol_Text});
    paint(theme::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    paint(theme::control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_HeaderHovered});
    paint(theme::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered, ImGuiCol_Border,
                           ImGuiCol_ScrollbarGrab, ImGuiCol_ScrollbarGrabHovered});
    paint(theme::chosen, {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg,
                          ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    paint(theme::accent, {ImGuiCol_CheckMark, ImGuiCol_NavHighlight});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

float em(float count) { return std::round(count * ImGui::GetFontSize()); }

float width_of(std::string_view text) { return ImGui::CalcTextSize(text.data(), text.data() + text.size()).x; }

ImU32 faded(ImU32 color, std::uint8_t alpha) { return (color & ~IM_COL32_A_MASK) | IM_COL32(0, 0, 0, alpha); }

void label(std::string_view text, ImU32 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextUnformatted(std::string{text}.c_str());
    ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 color) {
    ImGui::PushTextWrapPos();
    label(text, color);
    ImGui::PopTextWrapPos();
}

void heading(std::string_view text) {
    ImGui::AlignTextToFramePadding();
    label(text, theme::accent);
}

void section(std::string_view title) {
    ImGui::Spacing();
    heading(title);
}

void caption(std::string_view text, float width) {
    ImGui::AlignTextToFramePadding();
    label(text, theme::dim);
    ImGui::SameLine(width);
}

void tooltip(std::string_view text) {
    if (text.empty() || !ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(36));
    label(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void draw_text(Vec2 at, std::string_view text, ImU32 color) {
    ImGui::GetWindowDrawList()->AddText(im(at), color, std::string{text}.c_str());
}

void draw_tag(Vec2 at, const std::string& name, ImU32 color) {
    if (name.empty()) return;
    const Vec2 size{width_of(name) + em(0.5F), em(1.1F)};
    ImGui::GetWindowDrawList()->AddRectFilled(im(at), im(at + size), faded(theme::backdrop, 210), em(0.2F));
    draw_text(at + Vec2{em(0.25F), em(0.05F)}, name, color);
}

void align_right(float width) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.F, ImGui::GetContentRegionAvail().x - width));
}

void begin_panel(const char* id, Vec2 size) {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, theme::panel);
    ImGui::PushStyleColor(ImGuiCol_Border, theme::panel);
    ImGui::BeginChild(id, im(size), true);  // The border brings the padding.
    ImGui::PopStyleColor(2);
}

void end_panel() { ImGui::EndChild(); }

bool toggle(const char* text, bool on, std::string_view tip, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, on ? theme::chosen : theme::control);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, on ? faded(theme::accent, 120) : theme::hovered);
    const bool clicked = ImGui::Button(text, {width, 0});
    ImGui::PopStyleColor(2);
    tooltip(tip);
    return clicked;
}

bool list_row(int id, std::string_view text, std::string_view note, bool chosen) {
    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Vec2 size{std::max(ImGui::GetContentRegionAvail().x, 1.F), ImGui::GetFrameHeight() - em(0.2F)};
    ImGui::PushID(id);
    const bool clicked = ImGui::InvisibleButton("row", im(size));
    ImGui::PopID();
    if (!ImGui::IsItemVisible()) return clicked;

    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    if (chosen || ImGui::IsItemHovered()) {
        const Vec2 spill{0, em(0.1F)};
        canvas.AddRectFilled(im(corner - spill), im(corner + size + spill), chosen ? theme::chosen : theme::control,
                             em(0.25F));
    }
    const Vec2 inset{em(0.5F), (size.y - em(1)) / 2};
    const float note_x = size.x - inset.x - width_of(note);
    const float text_end = note_x - (note.empty() ? 0 : inset.x);
    draw_text(corner + Vec2{note_x, inset.y}, note, chosen ? theme::text : theme::dim);
    canvas.PushClipRect(im(corner), im(corner + Vec2{text_end, size.y}), true);
    draw_text(corner + inset, text, theme::text);
    canvas.PopClipRect();
    if (inset.x + width_of(text) > text_end) tooltip(text);
    return clicked;
}

bool choice(int id, std::string_view text, bool chosen) {
    const bool clicked = list_row(id, text, "", chosen);
    if (clicked) ImGui::CloseCurrentPopup();
    return clicked;
}

bool icon_button(const char* id, Icon icon, std::string_view tip) {
    const bool is_main = icon == Icon::play || icon == Icon::pause;
    ImGui::PushID(id);
    const bool clicked = ImGui::Button("", {em(is_main ? 3.F : 1.9F), ImGui::GetFrameHeight()});
    ImGui::PopID();
    tooltip(tip);

    // Drawn pointing right, in a square from -1 to 1.
    const Vec2 middle = (vec(ImGui::GetItemRectMin()) + vec(ImGui::GetItemRectMax())) * 0.5F;
    const float unit = em(is_main ? 0.45F : 0.3F);
    const float way = icon == Icon::start || icon == Icon::back ? -1 : 1;
    const ImU32 color = is_main ? theme::accent : theme::text;
    const auto at = [&](float x, float y) { return im(middle + Vec2{std::round(x * unit) * way, y * unit}); };
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto bar = [&](float from, float to) { canvas.AddRectFilled(at(from, -1), at(to, 1), color); };
    const auto arrow = [&](float from, float to) {
        canvas.AddTriangleFilled(at(from, -way), at(to, 0), at(from, way), color);
    };
    switch (icon) {
        case Icon::play: arrow(-0.7F, 1); break;
        case Icon::pause:
            bar(-0.8F, -0.25F);
            bar(0.25F, 0.8F);
            break;
        case Icon::back:
        case Icon::forward:
            bar(-1, -0.6F);
            arrow(-0.2F, 1.2F);
            break;
        case Icon::start:
        case Icon::end:
            arrow(-1.4F, -0.2F);
            arrow(-0.2F, 1);
            bar(1, 1.4F);
            break;
    }
    return clicked;
}

bool text_field(const char* id, const char* hint, std::string& text, Window& window) {
    const bool entered = ImGui::InputTextWithHint(
        id, hint, &text, ImGuiInputTextFlags_AutoSelectAll | ImGuiInputTextFlags_EnterReturnsTrue);
    static_cast<void>(window.shown(text));
    return entered;
}

}  // namespace kineo::viewer
