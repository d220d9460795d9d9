// Checks that the OpenGL renderer links. There is no context, so creating one must fail with a diagnostic.
#include <kineo/backends/gl.hpp>

int main() {
    const auto renderer = kineo::gl::Renderer::create([](const char*) -> void* { return nullptr; });
    return renderer || renderer.diagnostics().empty() ? 1 : 0;
}
