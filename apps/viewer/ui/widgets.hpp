#pragma once

#include <imgui.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "kineo/model/geometry.hpp"

// The viewer's theme, and the controls that ImGui lacks. Pass text from a file through `Window::shown` first.
namespace kineo::viewer {

class Window;

namespace theme {
inline constexpr ImU32 backdrop = IM_COL32(19, 20, 25, 255);
inline constexpr ImU32 panel = IM_COL32(29, 31, 38, 255);
inline constexpr ImU32 control = IM_COL32(45, 48, 59, 255);
inline constexpr ImU32 hovered = IM_COL32(62, 66, 81, 255);
inline constexpr ImU32 text = IM_COL32(226, 228, 235, 255);
inline constexpr ImU32 dim = IM_COL32(142, 148, 165, 255);
inline constexpr ImU32 accent = IM_COL32(255, 158, 68, 255);
inline constexpr ImU32 chosen = IM_COL32(104, 70, 42, 255);
inline constexpr ImU32 error = IM_COL32(255, 110, 110, 255);
inline constexpr ImU32 warning = IM_COL32(240, 200, 90, 255);
inline constexpr ImU32 event = IM_COL32(110, 205, 255, 255);
inline constexpr ImU32 origin = IM_COL32(255, 80, 110, 255);
inline constexpr ImU32 bounds = IM_COL32(90, 150, 255, 255);
inline constexpr ImU32 part = IM_COL32(205, 140, 255, 200);
inline constexpr ImU32 shape = IM_COL32(80, 225, 120, 255);
inline constexpr ImU32 point = IM_COL32(255, 215, 60, 255);
inline constexpr ImU32 bone = IM_COL32(120, 220, 255, 255);
inline constexpr ImU32 handle = IM_COL32(255, 255, 255, 255);
}  // namespace theme

void apply_theme(float scale);

[[nodiscard]] inline ImVec2 im(Vec2 v) { return {v.x, v.y}; }
[[nodiscard]] inline Vec2 vec(ImVec2 v) { return {v.x, v.y}; }
/// A multiple of the font size, in whole pixels.
[[nodiscard]] float em(float count);
[[nodiscard]] float width_of(std::string_view text);
[[nodiscard]] ImU32 faded(ImU32 color, std::uint8_t alpha);

void label(std::string_view text, ImU32 color = theme::text);
void paragraph(std::string_view text, ImU32 color = theme::dim);
void heading(std::string_view text);
/// A heading with space above it.
void section(std::string_view title);
/// A dim label, before a control on the same line.
void caption(std::string_view text, float width);
/// For the last item.
void tooltip(std::string_view text);
void draw_text(Vec2 at, std::string_view text, ImU32 color);
/// Draws a name on a dark background, so that it is readable over any art.
void draw_tag(Vec2 at, const std::string& name, ImU32 color);
/// Makes the next item the last of this line.
void align_right(float width);

/// A padded child window. A size of 0 takes what is left, and one below 0 leaves that much.
void begin_panel(const char* id, Vec2 size);
void end_panel();

// These are true when clicked.
bool toggle(const char* text, bool on, std::string_view tip, float width = 0);
/// A line of a list, with a note at its right.
bool list_row(int id, std::string_view text, std::string_view note, bool chosen);
/// A row of a drop-down, which it closes.
bool choice(int id, std::string_view text, bool chosen);
enum class Icon : std::uint8_t { start, back, play, pause, forward, end };
bool icon_button(const char* id, Icon icon, std::string_view tip);

/// True when Enter is pressed in it. The window is told of the glyphs that are typed.
bool text_field(const char* id, const char* hint, std::string& text, Window& window);

}  // namespace kineo::viewer
