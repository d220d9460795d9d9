#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "kineo/model/diagnostics.hpp"
#include "render/gl/constants.hpp"

namespace kineo::detail::opengl {

#ifdef _WIN32
template <class Return, class... Arguments>
using Call = Return(__stdcall*)(Arguments...);
#else
template <class Return, class... Arguments>
using Call = Return (*)(Arguments...);
#endif

using Enum = unsigned;
using Name = unsigned;
using Boolean = std::uint8_t;
using AnyFunction = void (*)();
using Loader = std::function<AnyFunction(const char*)>;

/// Looks up functions, and records the names of missing ones.
struct FunctionFinder {
    /// Converts to any function pointer type.
    struct Found {
        AnyFunction function;

        template <class Function>
        operator Function*() const {
            return reinterpret_cast<Function*>(function);
        }
    };

    Found operator()(const char* name);

    const Loader* loader = nullptr;
    std::string missing{};
};

/// The functions of one context, and what it can do.
struct Api {
    /// Fails if no context is current, or it is too old, or a function is missing.
    [[nodiscard]] static Result<Api> load(const Loader& loader);

    [[nodiscard]] int integer(Enum name) const;

    FunctionFinder find;  ///< Used only while loading.
    bool is_es = false;
    bool is_lost = false;              ///< If set, handles are dropped without a call to delete them.
    int max_side = 0;                  ///< The largest width or height of a render texture.
    std::vector<Enum> capabilities{};  ///< The `glEnable` flags that affect drawing in this context.

    Call<void, Enum, Enum> polygon_mode = nullptr;  ///< OpenGL ES has none.
    Call<void, Enum, Enum> clip_control = nullptr;  ///< Null if the context has none.
    Call<const std::uint8_t*, Enum> get_string = find("glGetString");
    Call<const std::uint8_t*, Enum, unsigned> get_string_i = find("glGetStringi");
    Call<void, Enum, int*> get_integer_v = find("glGetIntegerv");
    Call<Boolean, Enum> is_enabled = find("glIsEnabled");
    Call<void, Enum> enable = find("glEnable");
    Call<void, Enum> disable = find("glDisable");
    Call<void, int, int, int, int> viewport = find("glViewport");
    Call<void, int, int, int, int> scissor = find("glScissor");
    Call<void, Boolean, Boolean, Boolean, Boolean> color_mask = find("glColorMask");
    Call<void, Enum, Enum> blend_equation_separate = find("glBlendEquationSeparate");
    Call<void, Enum, Enum, Enum, Enum> blend_func_separate = find("glBlendFuncSeparate");
    Call<void, Enum, int, int> draw_arrays = find("glDrawArrays");
    Call<void, Enum, int, int, int> draw_arrays_instanced = find("glDrawArraysInstanced");
    Call<void, Enum, int, Enum, const void*> draw_elements = find("glDrawElements");

    Call<void, int, Name*> gen_textures = find("glGenTextures");
    Call<void, int, const Name*> delete_textures = find("glDeleteTextures");
    Call<void, Enum> active_texture = find("glActiveTexture");
    Call<void, Enum, Name> bind_texture = find("glBindTexture");
    Call<void, Enum, int> pixel_store_i = find("glPixelStorei");
    Call<void, Enum, int, int, int, int, int, Enum, Enum, const void*> tex_image_2d = find("glTexImage2D");
    Call<void, Enum, Enum, int> tex_parameter_i = find("glTexParameteri");
    Call<void, int, Name*> gen_samplers = find("glGenSamplers");
    Call<void, int, const Name*> delete_samplers = find("glDeleteSamplers");
    Call<void, unsigned, Name> bind_sampler = find("glBindSampler");
    Call<void, Name, Enum, int> sampler_parameter_i = find("glSamplerParameteri");

    Call<void, int, Name*> gen_framebuffers = find("glGenFramebuffers");
    Call<void, int, const Name*> delete_framebuffers = find("glDeleteFramebuffers");
    Call<void, Enum, Name> bind_framebuffer = find("glBindFramebuffer");
    Call<void, Enum, Enum, Enum, Name, int> framebuffer_texture_2d = find("glFramebufferTexture2D");
    Call<Enum, Enum> check_framebuffer_status = find("glCheckFramebufferStatus");
    Call<void, Enum, Enum, Enum, Name> framebuffer_renderbuffer = find("glFramebufferRenderbuffer");
    Call<void, Enum, Enum, Enum, int*> get_attachment_parameter_iv = find("glGetFramebufferAttachmentParameteriv");
    Call<void, Enum> read_buffer = find("glReadBuffer");
    Call<void, Enum, int, const float*> clear_buffer_fv = find("glClearBufferfv");
    Call<void, int, int, int, int, int, int, int, int, unsigned, Enum> blit_framebuffer = find("glBlitFramebuffer");

    Call<void, int, Name*> gen_renderbuffers = find("glGenRenderbuffers");
    Call<void, int, const Name*> delete_renderbuffers = find("glDeleteRenderbuffers");
    Call<void, Enum, Name> bind_renderbuffer = find("glBindRenderbuffer");
    Call<void, Enum, Enum, int, int> renderbuffer_storage = find("glRenderbufferStorage");
    Call<void, Enum, Enum, int*> get_renderbuffer_parameter_iv = find("glGetRenderbufferParameteriv");

    Call<void, int, Name*> gen_buffers = find("glGenBuffers");
    Call<void, int, const Name*> delete_buffers = find("glDeleteBuffers");
    Call<void, Enum, Name> bind_buffer = find("glBindBuffer");
    Call<void, Enum, std::ptrdiff_t, const void*, Enum> buffer_data = find("glBufferData");
    Call<void, int, Name*> gen_vertex_arrays = find("glGenVertexArrays");
    Call<void, int, const Name*> delete_vertex_arrays = find("glDeleteVertexArrays");
    Call<void, Name> bind_vertex_array = find("glBindVertexArray");
    Call<void, unsigned> enable_vertex_attrib_array = find("glEnableVertexAttribArray");
    Call<void, unsigned> disable_vertex_attrib_array = find("glDisableVertexAttribArray");
    Call<void, unsigned, unsigned> vertex_attrib_divisor = find("glVertexAttribDivisor");
    Call<void, unsigned, int, Enum, Boolean, int, const void*> vertex_attrib_pointer = find("glVertexAttribPointer");

    Call<Name, Enum> create_shader = find("glCreateShader");
    Call<void, Name> delete_shader = find("glDeleteShader");
    Call<void, Name, int, const char* const*, const int*> shader_source = find("glShaderSource");
    Call<void, Name> compile_shader = find("glCompileShader");
    Call<void, Name, Enum, int*> get_shader_iv = find("glGetShaderiv");
    Call<void, Name, int, int*, char*> get_shader_info_log = find("glGetShaderInfoLog");
    Call<Name> create_program = find("glCreateProgram");
    Call<void, Name> delete_program = find("glDeleteProgram");
    Call<Boolean, Name> is_program = find("glIsProgram");
    Call<void, Name, Name> attach_shader = find("glAttachShader");
    Call<void, Name> link_program = find("glLinkProgram");
    Call<void, Name, Enum, int*> get_program_iv = find("glGetProgramiv");
    Call<void, Name, int, int*, char*> get_program_info_log = find("glGetProgramInfoLog");
    Call<void, Name> use_program = find("glUseProgram");
    Call<int, Name, const char*> get_uniform_location = find("glGetUniformLocation");
    Call<void, int, int> uniform_1i = find("glUniform1i");
    Call<void, int, float> uniform_1f = find("glUniform1f");
    Call<void, int, float, float> uniform_2f = find("glUniform2f");
    Call<void, int, int, const float*> uniform_4fv = find("glUniform4fv");
};

/// Owns a texture, a sampler, a framebuffer, a renderbuffer, a buffer or a vertex array.
class Handle {
public:
    Handle() = default;
    Handle(const Api& gl, Call<void, int, Name*> generate, Call<void, int, const Name*> destroy);
    Handle(Handle&& other) noexcept;
    Handle& operator=(Handle&& other) noexcept;
    ~Handle();

    /// 0 if it owns none.
    [[nodiscard]] Name name() const { return name_; }

private:
    const Api* gl_ = nullptr;
    Name name_ = 0;
    Call<void, int, const Name*> destroy_ = nullptr;
};

}  // namespace kineo::detail::opengl
