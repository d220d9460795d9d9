#pragma once

#include <SDL.h>

#include <memory>
#include <set>
#include <string>
#include <string_view>

struct ImFont;

namespace kineo::viewer {

/// An OpenGL window with Dear ImGui in it. All that depends on ImGui's version, its backends and fonts, is here.
class Window {
public:
    /// Throws if there is no display, or no OpenGL 3.3.
    explicit Window(float ui_scale);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// True if the interface should be drawn before it is given another event.
    static bool process_event(const SDL_Event& event);
    void begin_frame();
    void end_frame();

    /// Converts `text` for display in ImGui. Any missing glyphs are loaded for the next frame.
    [[nodiscard]] std::string shown(std::string_view text);
    [[nodiscard]] bool lacks_glyphs() const { return lacks_glyphs_; }
    /// A larger font, for the viewer's own text only.
    [[nodiscard]] ImFont* title_font() const { return title_font_; }

    void set_title(const std::string& title);
    /// Brings it back if it is minimised.
    void show();
    [[nodiscard]] bool visible() const;

private:
    void build_fonts();

    std::unique_ptr<SDL_Window, void (*)(SDL_Window*)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<void, void (*)(SDL_GLContext)> context_{nullptr, SDL_GL_DeleteContext};
    float ui_scale_;
    std::set<char32_t> characters_;
    bool lacks_glyphs_ = true;
    ImFont* title_font_ = nullptr;
};

}  // namespace kineo::viewer
