#pragma once

#include <array>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "kineo/render/renderer.hpp"
#include "render/gl/api.hpp"

namespace kineo::detail::opengl {

/// GLSL that is both 3.30 and ES 3.00. It can use the constants `tie_break` and `blend_NAME`.
struct Shader {
    std::string_view name;
    std::array<std::string_view, 4> fragment;  ///< Pieces, to be joined.
    /// The default covers the viewport.
    std::string_view vertex =
        "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0.0, 1.0); }";
};

using Vec4 = std::array<float, 4>;

struct Uniform {
    const char* name;  ///< A literal.
    std::variant<bool, int, float, Vec2, Vec4, std::span<const Vec4>> value;
};
using Uniforms = std::initializer_list<Uniform>;

class Program {
public:
    /// Compiles and links; on failure the driver's log goes to `diagnostics`. It changes the current program.
    Program(const Api& gl, const Shader& shader, Diagnostics& diagnostics);
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    ~Program() {
        if (!gl_.is_lost) gl_.delete_program(name_);
    }

    void use() const { gl_.use_program(name_); }
    /// The program must be current. Uniforms that the shader does not use are ignored.
    void set(Uniforms uniforms);

private:
    int location(const char* uniform);

    const Api& gl_;
    Name name_;
    std::vector<std::pair<std::string_view, int>> locations_;
};

}  // namespace kineo::detail::opengl
