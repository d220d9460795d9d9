#include "ui/window.hpp"

#include <fmt/format.h>
#include <imgui.h>
#include <utf8.h>

// Before ImGui 1.92, glyphs are baked in advance, and the program must rebuild the font texture.
#define KINEO_IMGUI_BAKES_FONTS (IMGUI_VERSION_NUM < 19200)

#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#endif
#if KINEO_IMGUI_BAKES_FONTS
#include <imgui_freetype.h>
#endif

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "model/ui_text.hpp"
#include "ui/widgets.hpp"

namespace kineo::viewer {
namespace {

[[noreturn]] void sdl_failed(std::string_view task) {
    throw std::runtime_error{fmt::format("cannot {}: {}", task, SDL_GetError())};
}

std::vector<ImWchar> glyph_ranges(const std::vector<char32_t>& characters) {
    std::vector<ImWchar> ranges;
    for (const char32_t character : characters) ranges.insert(ranges.end(), 2, static_cast<ImWchar>(character));
    ranges.push_back(0);
    return ranges;
}

void bake([[maybe_unused]] ImFontAtlas& atlas) {
#if KINEO_IMGUI_BAKES_FONTS
    atlas.FontBuilderIO = ImGuiFreeType::GetBuilderForFreeType();
    atlas.FontBuilderFlags = ImGuiFreeTypeBuilderFlags_LightHinting;
    if (!atlas.Build()) {
        atlas.Clear();
        atlas.AddFontDefault();
    }
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

}  // namespace

Window::Window(float ui_scale) : ui_scale_{ui_scale} {
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0) sdl_failed("find a display");
    // SDL falls back to this driver, whose windows are invisible.
    if (std::string_view{SDL_GetCurrentVideoDriver()} == "offscreen") throw std::runtime_error{"cannot find a display"};

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
        SDL_GL_SetAttribute(channel, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_Rect screen{0, 0, 1280, 800};
    SDL_GetDisplayUsableBounds(0, &screen);
    const auto scaled = [&](float length, int most) { return std::min(static_cast<int>(length * ui_scale), most); };
    window_.reset(SDL_CreateWindow("kineo", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, scaled(1280, screen.w),
                                   scaled(800, screen.h), SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE));
    if (!window_) sdl_failed("open a window");
    SDL_SetWindowMinimumSize(window_.get(), scaled(900, screen.w), scaled(520, screen.h));
    context_.reset(SDL_GL_CreateContext(window_.get()));
    if (!context_) sdl_failed("start OpenGL 3.3");
    SDL_GL_SetSwapInterval(1);

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplSDL2_InitForOpenGL(window_.get(), context_.get());
    ImGui_ImplOpenGL3_Init("#version 330 core");
    ImGui_ImplOpenGL3_CreateDeviceObjects();
    apply_theme(ui_scale);
    for (char32_t character = ' '; character <= '~'; ++character) characters_.insert(character);
    characters_.insert({U'×', U'·', U'…', U'←', U'↑', U'→', U'↓', U'\uFFFD'});
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    context_.reset();
    window_.reset();
    SDL_Quit();
}

bool Window::process_event(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    // ImGui 1.86 has no queue for input, so it would miss a key that goes down and up between two frames.
    return (event.type == SDL_KEYDOWN && event.key.repeat == 0) || event.type == SDL_KEYUP ||
           event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
}

void Window::begin_frame() {
    if (std::exchange(lacks_glyphs_, false)) build_fonts();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    ImGui::NewFrame();
}

void Window::end_frame() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    SDL_GL_SwapWindow(window_.get());
}

std::string Window::shown(std::string_view text) {
    if (std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; })) return std::string{text};
    std::string visual;
    for (const char32_t character : visual_order(text)) {
        if (character > IM_UNICODE_CODEPOINT_MAX) {
            visual += fmt::format("<U+{:X}>", static_cast<std::uint32_t>(character));
        } else {
            lacks_glyphs_ |= characters_.insert(character).second;
            utf8::append(character, visual);
        }
    }
    return visual;
}

void Window::build_fonts() {
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    std::vector<std::vector<ImWchar>> ranges;  // They are read as the atlas is baked.
    const auto add = [&](const FontChoice& choice, float size, bool merge) {
        ImFontConfig config;
        config.FontNo = choice.face;
        config.MergeMode = merge;
        const ImWchar* wanted =
            KINEO_IMGUI_BAKES_FONTS ? ranges.emplace_back(glyph_ranges(choice.characters)).data() : nullptr;
        atlas.AddFontFromFileTTF(choice.file.c_str(), std::round(size * ui_scale_), &config, wanted);
    };
    const std::vector<FontChoice> choices = choose_fonts(characters_);
    for (const FontChoice& choice : choices) add(choice, 16, !atlas.Fonts.empty());
    if (choices.empty()) {
        atlas.AddFontDefault();
    } else {
        add(choices.front(), 28, false);
    }
    bake(atlas);
    title_font_ = atlas.Fonts.back();
}

void Window::set_title(const std::string& title) {
    const std::string clean = utf8::replace_invalid(title);
    if (clean != SDL_GetWindowTitle(window_.get())) SDL_SetWindowTitle(window_.get(), clean.c_str());
}

void Window::show() {
    if (!visible()) SDL_RestoreWindow(window_.get());
}

bool Window::visible() const {
    return (SDL_GetWindowFlags(window_.get()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0;
}

}  // namespace kineo::viewer
