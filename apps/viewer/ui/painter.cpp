#include "ui/painter.hpp"

#include <SDL.h>
#include <imgui.h>

#include <stdexcept>

namespace kineo::viewer {
namespace {

gl::Renderer create_renderer(Sampling sampling, const LoadOptions& options) {
    Result<gl::Renderer> renderer = gl::Renderer::create(
        SDL_GL_GetProcAddress, {.sampling = sampling, .files = options.files, .limits = options.limits});
    if (!renderer) throw std::runtime_error{renderer.diagnostics()[0].message};
    return *std::move(renderer);
}

}  // namespace

Painter::Painter(const LoadOptions& options)
    : smooth_{create_renderer(Sampling::bilinear, options)}, crisp_{create_renderer(Sampling::nearest, options)} {}

void Painter::begin_frame(const Pictures& pictures) {
    if (pictures != uploaded_) upload(pictures);
    last_frame_ = jobs_.empty() ? Diagnostics{} : jobs_.front().diagnostics;  // The sheet's would repeat the stage's.
    jobs_.clear();
}

void Painter::upload(const Pictures& pictures) {
    for (const auto& [path, picture] : std::exchange(uploaded_, pictures)) {
        crisp_.forget_texture(path);
        smooth_.forget_texture(path);
    }
    for (const auto& [path, picture] : pictures) {
        if (!picture) continue;
        smooth_.set_texture(path, *picture);
        if (const Result<gl::TextureObject> object = smooth_.texture_object({path})) crisp_.set_texture(path, *object);
    }
}

void Painter::paint(const DrawList& list, const Rect& area, Sampling sampling) {
    const gl::Viewport viewport{.size = {static_cast<int>(area.width), static_cast<int>(area.height)},
                                .x = static_cast<int>(area.x),
                                .y = static_cast<int>(ImGui::GetIO().DisplaySize.y - area.bottom())};
    jobs_.push_back({sampling == Sampling::nearest ? &crisp_ : &smooth_, &list, viewport});
    const auto run = [](const ImDrawList*, const ImDrawCmd* command) {
        Job& job = *static_cast<Job*>(command->UserCallbackData);
        job.diagnostics = job.renderer->render(*job.list, job.viewport).diagnostics();
    };
    ImGui::GetWindowDrawList()->AddCallback(run, &jobs_.back());
}

}  // namespace kineo::viewer
