// There is no context here, so the OpenGL renderer must link, and refuse.
#include <kineo/backends/gl.hpp>

int main() {
    const auto renderer = kineo::gl::Renderer::create([](const char*) -> void* { return nullptr; });
    return renderer || renderer.diagnostics().empty() ? 1 : 0;
}
