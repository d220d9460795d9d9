#include <GLES3/gl3.h>

#include <algorithm>

#include "capi/objects.hpp"
#include "exports.hpp"
#include "kineo/backends/gl.hpp"

using namespace kineo;
using namespace kineo::capi;

namespace {

// The renderer saves and restores the context's state. In WebGL some of those queries wait for the GPU process, so they
// are answered here with a new context's values.
void get_integers(GLenum name, GLint* values) {
    switch (name) {
        case GL_BLEND_EQUATION_RGB:
        case GL_BLEND_EQUATION_ALPHA: *values = GL_FUNC_ADD; break;
        case GL_BLEND_SRC_RGB:
        case GL_BLEND_SRC_ALPHA: *values = GL_ONE; break;
        case GL_BLEND_DST_RGB:
        case GL_BLEND_DST_ALPHA:
        case GL_SAMPLE_BUFFERS:
        case GL_NUM_EXTENSIONS: *values = 0; break;
        case GL_COLOR_WRITEMASK: std::fill_n(values, 4, GL_TRUE); break;
        case GL_SCISSOR_BOX: glGetIntegerv(GL_VIEWPORT, values); break;
        default: glGetIntegerv(name, values);
    }
}

/// The one that is read is the canvas, which is always complete.
GLenum check_framebuffer(GLenum target) {
    return target == GL_READ_FRAMEBUFFER ? GL_FRAMEBUFFER_COMPLETE : glCheckFramebufferStatus(target);
}

/// Emscripten's own loader would link every function of OpenGL ES.
void* find_gl_function(std::string_view name) {
    struct Function {
        const char* name;
        void* address;
    };
#define KINEO_GL(function) {#function, reinterpret_cast<void*>(function)}
    static const Function functions[]{
        {"glGetIntegerv", reinterpret_cast<void*>(get_integers)},
        {"glCheckFramebufferStatus", reinterpret_cast<void*>(check_framebuffer)},
        // clang-format off
        KINEO_GL(glGetString), KINEO_GL(glGetStringi), KINEO_GL(glIsEnabled), KINEO_GL(glEnable), KINEO_GL(glDisable),
        KINEO_GL(glViewport), KINEO_GL(glScissor), KINEO_GL(glColorMask), KINEO_GL(glBlendEquationSeparate),
        KINEO_GL(glBlendFuncSeparate), KINEO_GL(glDrawArrays), KINEO_GL(glDrawArraysInstanced),
        KINEO_GL(glDrawElements), KINEO_GL(glGenTextures), KINEO_GL(glDeleteTextures), KINEO_GL(glActiveTexture),
        KINEO_GL(glBindTexture), KINEO_GL(glPixelStorei), KINEO_GL(glTexImage2D), KINEO_GL(glTexParameteri),
        KINEO_GL(glGenSamplers), KINEO_GL(glDeleteSamplers), KINEO_GL(glBindSampler), KINEO_GL(glSamplerParameteri),
        KINEO_GL(glGenFramebuffers), KINEO_GL(glDeleteFramebuffers), KINEO_GL(glBindFramebuffer),
        KINEO_GL(glFramebufferTexture2D), KINEO_GL(glFramebufferRenderbuffer),
        KINEO_GL(glGetFramebufferAttachmentParameteriv), KINEO_GL(glReadBuffer), KINEO_GL(glClearBufferfv),
        KINEO_GL(glBlitFramebuffer), KINEO_GL(glGenRenderbuffers), KINEO_GL(glDeleteRenderbuffers),
        KINEO_GL(glBindRenderbuffer), KINEO_GL(glRenderbufferStorage), KINEO_GL(glGetRenderbufferParameteriv),
        KINEO_GL(glGenBuffers), KINEO_GL(glDeleteBuffers), KINEO_GL(glBindBuffer), KINEO_GL(glBufferData),
        KINEO_GL(glGenVertexArrays), KINEO_GL(glDeleteVertexArrays), KINEO_GL(glBindVertexArray),
        KINEO_GL(glEnableVertexAttribArray), KINEO_GL(glDisableVertexAttribArray), KINEO_GL(glVertexAttribDivisor),
        KINEO_GL(glVertexAttribPointer), KINEO_GL(glCreateShader), KINEO_GL(glDeleteShader), KINEO_GL(glShaderSource),
        KINEO_GL(glCompileShader), KINEO_GL(glGetShaderiv), KINEO_GL(glGetShaderInfoLog), KINEO_GL(glCreateProgram),
        KINEO_GL(glDeleteProgram), KINEO_GL(glIsProgram), KINEO_GL(glAttachShader), KINEO_GL(glLinkProgram),
        KINEO_GL(glGetProgramiv), KINEO_GL(glGetProgramInfoLog), KINEO_GL(glUseProgram),
        KINEO_GL(glGetUniformLocation), KINEO_GL(glUniform1i), KINEO_GL(glUniform1f), KINEO_GL(glUniform2f),
        KINEO_GL(glUniform4fv),
        // clang-format on
    };
#undef KINEO_GL
    const auto* found = std::ranges::find(functions, name, &Function::name);
    return found != std::end(functions) ? found->address : nullptr;
}

struct WebGlObject final : Object {
    static constexpr std::string_view noun = "renderer";
    explicit WebGlObject(gl::Renderer made) : renderer{std::move(made)} {}
    gl::Renderer renderer;
};

}  // namespace

kineo_status kineo_web_renderer_create(kineo_sampling sampling, void** renderer) {
    return guard([&] {
        void*& result = output(renderer, "renderer");
        const Sampling chosen = sampling == KINEO_SAMPLING_NEAREST ? Sampling::nearest : Sampling::bilinear;
        return create_from<WebGlObject>(result, gl::Renderer::create(find_gl_function, {.sampling = chosen}));
    });
}

kineo_status kineo_web_renderer_draw(void* renderer, kineo_list list, int32_t width, int32_t height) {
    return guard([&] {
        const DrawList& drawn = object<ListObject>(list).list();
        return report(object<WebGlObject>(renderer).renderer.render(drawn, {.size = {width, height}}).diagnostics());
    });
}
