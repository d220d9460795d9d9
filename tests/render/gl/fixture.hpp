#pragma once

#define GL_GLEXT_PROTOTYPES
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>
#include <gmock/gmock.h>

#include <utility>

#include "kineo/backends/gl.hpp"
#include "render/comparison.hpp"

namespace kineo::test {

enum class GlApi : bool { core, es };

inline void PrintTo(GlApi flavour, std::ostream* out) { *out << (flavour == GlApi::es ? "es" : "core"); }

/// One rounding to bytes more or less than the CPU renderer makes, at each of a few steps.
inline constexpr Tolerance rounding{.channel = 2};

inline Image upside_down(const Image& image) {
    Image turned{image.size()};
    for (int y = 0; y < image.height(); ++y)
        std::ranges::copy(image.row(y), turned.row(image.height() - 1 - y).begin());
    return turned;
}

/// A texture with no mipmaps, but whose settings ask for them. It is left bound.
inline GLuint texture_with(const Image& image, GLint format = GL_RGBA8) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, format, image.width(), image.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 image.pixels().data());
    return texture;
}

/// Holds the image's first row in its lowest, and is left bound. It goes with the context.
inline GLuint framebuffer_with(const Image& image, GLint format = GL_RGBA8) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_with(image, format), 0);
    return framebuffer;
}

/// Lowest row first.
inline Image read_pixels(Size size = scene_size) {
    Image image{size};
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
    return image;
}

/// On a renderbuffer of the scene's size. It is left bound.
inline GLuint framebuffer_of(GLenum format, int samples) {
    GLuint framebuffer = 0;
    GLuint renderbuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, scene_size.width, scene_size.height);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, renderbuffer);
    return framebuffer;
}

/// What a framebuffer of the scene's size holds, multisampled or not. Lowest row first.
inline Image resolved(GLuint framebuffer, GLenum format) {
    const auto [width, height] = scene_size;
    for (const GLenum step : {format, GLenum{GL_RGBA8}}) {
        const GLuint copy = framebuffer_of(step, 0);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, std::exchange(framebuffer, copy));
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    return read_pixels();
}

/// Gives each test a fresh context, and fails it if OpenGL has noted an error.
class GlTest : public testing::TestWithParam<GlApi> {
protected:
    void SetUp() override {
        if (!is_newest()) {
            // Mesa would give the newest that it has.
            SDL_setenv("MESA_GL_VERSION_OVERRIDE", "3.3", 1);
            SDL_setenv("MESA_GLES_VERSION_OVERRIDE", "3.0", 1);
        }
        ASSERT_EQ(SDL_Init(SDL_INIT_VIDEO), 0) << SDL_GetError();
        const int desktop = is_newest() ? SDL_GL_CONTEXT_PROFILE_COMPATIBILITY : SDL_GL_CONTEXT_PROFILE_CORE;
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, is_es() ? SDL_GL_CONTEXT_PROFILE_ES : desktop);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, is_es() ? 0 : 3);
        open_window(0);
        ASSERT_NE(context_, nullptr) << SDL_GetError();
        if (is_newest()) return;
        ASSERT_THAT(reinterpret_cast<const char*>(glGetString(GL_VERSION)),
                    testing::StartsWith(is_es() ? "OpenGL ES 3.0" : "3.3 (Core"));
    }

    void TearDown() override {
        EXPECT_EQ(glGetError(), GL_NO_ERROR);
        SDL_GL_DeleteContext(context_);
        SDL_DestroyWindow(window_);
    }

    /// In place of the last one, and with a new context.
    void open_window(int samples) {
        if (context_ != nullptr) SDL_GL_DeleteContext(context_);
        if (window_ != nullptr) SDL_DestroyWindow(window_);
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 0 ? 1 : 0);
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples);
        window_ = SDL_CreateWindow("", 0, 0, scene_size.width, scene_size.height, SDL_WINDOW_OPENGL);
        context_ = SDL_GL_CreateContext(window_);
    }

    static bool is_es() { return GetParam() == GlApi::es; }
    /// Whether contexts are the newest ES and the compatibility profile, rather than the oldest that kineo takes.
    static bool is_newest() { return SDL_getenv("KINEO_GL_NEWEST") != nullptr; }

    static gl::Renderer made(const RendererOptions& options = {},
                             void* (*loader)(const char*) = SDL_GL_GetProcAddress) {
        Result<gl::Renderer> renderer = gl::Renderer::create(loader, options);
        if (!renderer) throw std::logic_error{to_string(renderer.diagnostics())};
        return std::move(*renderer);
    }

    /// Draws as in a window, and expects no error.
    static Image drawn(gl::Renderer& renderer, const DrawList& list, const Image& under = backdrop()) {
        framebuffer_with(upside_down(under));
        const Result<void> result = renderer.render(list, {under.size()});
        EXPECT_TRUE(result) << to_string(result.diagnostics());
        return upside_down(read_pixels(under.size()));
    }

    static testing::AssertionResult same(const Image& picture, const Image& expected, const std::string& name,
                                         Tolerance tolerance = rounding) {
        return looks_like(picture, expected, tolerance, testing::PrintToString(GetParam()) + "_" + name);
    }

private:
    SDL_Window* window_ = nullptr;
    SDL_GLContext context_ = nullptr;
};

/// Quads, both ways of blending, masks, filters and effects.
inline DrawList some_of_everything() {
    DrawList list;
    scenes::blends(list);
    scenes::masks(list);
    list.add(scenes::swatch(),
             {.position = {110, 120}, .scale = {4, 4}, .properties = {.effects = {.blur = 2, .reflection_film = 1}}});
    return list;
}

}  // namespace kineo::test
