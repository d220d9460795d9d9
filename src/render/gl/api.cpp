#include "render/gl/api.hpp"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "model/text.hpp"

namespace kineo::detail::opengl {
namespace {

Diagnostic context_error(std::string message) { return {Severity::error, {}, std::move(message)}; }

/// A version reads "3.3 ..." or "OpenGL ES 3.0 ...". Both numbers have one digit, so comparing text is enough.
bool is_at_least(std::string_view version, std::string_view least) {
    const std::size_t number = version.find_first_of("0123456789");
    return number != std::string_view::npos && version.substr(number) >= least;
}

bool has_extension(const Api& gl, std::string_view name) {
    const unsigned count = gl.integer(gl_num_extensions);
    for (unsigned i = 0; i < count; ++i) {
        const auto* each = reinterpret_cast<const char*>(gl.get_string_i(gl_extensions, i));
        if (each != nullptr && each == name) return true;
    }
    return false;
}

/// Null if the context has none. A loader may find a function that the context does not have.
const char* clip_control_name(const Api& gl, std::string_view version) {
    if (gl.is_es) return has_extension(gl, "GL_EXT_clip_control") ? "glClipControlEXT" : nullptr;
    return is_at_least(version, "4.5") || has_extension(gl, "GL_ARB_clip_control") ? "glClipControl" : nullptr;
}

std::vector<Enum> capabilities_of(const Api& gl, std::string_view version) {
    std::vector<Enum> all{gl_blend,           gl_cull_face,          gl_depth_test,
                          gl_dither,          gl_rasterizer_discard, gl_sample_alpha_to_coverage,
                          gl_sample_coverage, gl_scissor_test,       gl_stencil_test};
    if (!gl.is_es) {
        all.insert(all.end(), {gl_color_logic_op, gl_framebuffer_srgb, gl_polygon_smooth, gl_primitive_restart,
                               gl_sample_alpha_to_one});
        if ((gl.integer(gl_context_profile_mask) & gl_context_compatibility_profile_bit) != 0)
            all.insert(all.end(), {gl_alpha_test, gl_polygon_stipple});
    }
    if (!gl.is_es || is_at_least(version, "3.1")) all.push_back(gl_sample_mask);
    if (!gl.is_es || has_extension(gl, "GL_EXT_clip_cull_distance")) {
        constexpr Enum clip_distances = 8;
        for (Enum i = 0; i < clip_distances; ++i) all.push_back(gl_clip_distance0 + i);
    }
    return all;
}

}  // namespace

FunctionFinder::Found FunctionFinder::operator()(const char* name) {
    const AnyFunction function = (*loader)(name);
    if (function == nullptr) missing += concat(missing.empty() ? "" : ", ", name);
    return {function};
}

Result<Api> Api::load(const Loader& loader) {
    Api gl{{&loader}};
    if (gl.get_string == nullptr)
        return context_error("the OpenGL loader does not find glGetString: is a context current?");
    const auto* version = reinterpret_cast<const char*>(gl.get_string(gl_version));
    if (version == nullptr) return context_error("no OpenGL context is current");
    gl.is_es = std::string_view{version}.starts_with("OpenGL ES");
    if (!is_at_least(version, gl.is_es ? "3.0" : "3.3")) {
        return context_error(concat("OpenGL 3.3 or OpenGL ES 3.0 is needed, and the context is ", quote(version)));
    }
    if (!gl.is_es) gl.polygon_mode = gl.find("glPolygonMode");
    if (!gl.find.missing.empty()) return context_error(concat("the OpenGL loader does not find ", gl.find.missing));
    if (const char* name = clip_control_name(gl, version)) gl.clip_control = gl.find(name);
    gl.find = {};
    gl.capabilities = capabilities_of(gl, version);

    std::array<int, 2> viewport{};
    gl.get_integer_v(gl_max_viewport_dims, viewport.data());
    gl.max_side = std::min({gl.integer(gl_max_texture_size), viewport[0], viewport[1]});
    return gl;
}

int Api::integer(Enum name) const {
    int value = 0;
    get_integer_v(name, &value);
    return value;
}

Handle::Handle(const Api& gl, Call<void, int, Name*> generate, Call<void, int, const Name*> destroy)
    : gl_{&gl}, destroy_{destroy} {
    generate(1, &name_);
}

Handle::Handle(Handle&& other) noexcept
    : gl_{other.gl_}, name_{std::exchange(other.name_, 0)}, destroy_{other.destroy_} {}

Handle& Handle::operator=(Handle&& other) noexcept {
    std::swap(gl_, other.gl_);
    std::swap(name_, other.name_);
    std::swap(destroy_, other.destroy_);
    return *this;
}

Handle::~Handle() {
    if (name_ != 0 && !gl_->is_lost) destroy_(1, &name_);
}

}  // namespace kineo::detail::opengl
