#include "render/gl/program.hpp"

#include <algorithm>

#include "model/text.hpp"
#include "render/gl/state.hpp"
#include "render/pixel_space.hpp"

namespace kineo::detail::opengl {
namespace {

std::string prelude(const Api& gl) {
    std::string text = gl.is_es ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                  "precision highp sampler2D;\nprecision highp usampler2D;\n"
                                : "#version 330 core\n";
    text += concat("const float tie_break = ", tie_break, ";\n");
    for (int blend = 0; blend <= static_cast<int>(Blend::alpha); ++blend) {
        text += concat("const int blend_", to_string(static_cast<Blend>(blend)), " = ", blend, ";\n");
    }
    return text;
}

/// The log of a shader or a program, if its `status` shows a failure.
std::optional<std::string> error_log(Name name, Enum status, Call<void, Name, Enum, int*> get,
                                     Call<void, Name, int, int*, char*> get_log) {
    int good = 0;
    get(name, status, &good);
    if (good != 0) return std::nullopt;
    int length = 0;
    get(name, gl_info_log_length, &length);
    std::string log(length, '\0');
    get_log(name, length, &length, log.data());
    log.resize(length);
    return log;
}

struct UniformSetter {
    const Api& gl;
    int location;

    void operator()(int value) const { gl.uniform_1i(location, value); }
    void operator()(float value) const { gl.uniform_1f(location, value); }
    void operator()(Vec2 value) const { gl.uniform_2f(location, value.x, value.y); }
    void operator()(const Vec4& value) const { gl.uniform_4fv(location, 1, value.data()); }
    void operator()(std::span<const Vec4> values) const {
        gl.uniform_4fv(location, static_cast<int>(values.size()), values.front().data());
    }
};

}  // namespace

Program::Program(const Api& gl, const Shader& shader, Diagnostics& diagnostics) : gl_{gl}, name_{gl.create_program()} {
    const auto attach = [&](Enum stage, std::span<const std::string_view> pieces) {
        std::string source = prelude(gl);
        for (const std::string_view piece : pieces) source += piece;
        const char* text = source.c_str();
        const Name part = gl.create_shader(stage);
        gl.shader_source(part, 1, &text, nullptr);
        gl.compile_shader(part);
        std::optional<std::string> log = error_log(part, gl_compile_status, gl.get_shader_iv, gl.get_shader_info_log);
        gl.attach_shader(name_, part);
        gl.delete_shader(part);
        return log;
    };
    std::optional<std::string> log = attach(gl_vertex_shader, {&shader.vertex, 1});
    if (!log) log = attach(gl_fragment_shader, shader.fragment);
    if (!log) {
        gl.link_program(name_);
        log = error_log(name_, gl_link_status, gl.get_program_iv, gl.get_program_info_log);
    }
    if (log) {
        diagnostics.error({}, concat("OpenGL refuses the shader ", quote(shader.name), ": ", *log));
        return;
    }
    use();
    set({{"source", int{source_unit}}, {"other", int{other_unit}}, {"under", int{under_unit}}});
}

void Program::set(Uniforms uniforms) {
    for (const Uniform& uniform : uniforms) std::visit(UniformSetter{gl_, location(uniform.name)}, uniform.value);
}

int Program::location(const char* uniform) {
    const auto known =
        std::ranges::find(locations_, std::string_view{uniform}, &decltype(locations_)::value_type::first);
    if (known != locations_.end()) return known->second;
    return locations_.emplace_back(uniform, gl_.get_uniform_location(name_, uniform)).second;
}

}  // namespace kineo::detail::opengl
