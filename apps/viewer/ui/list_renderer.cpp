#include "ui/list_renderer.hpp"

#include <SDL.h>
#include <imgui.h>

#include <stdexcept>
#include <utility>

namespace kineo::viewer {
namespace {

gl::Renderer create_renderer(const LoadOptions& options) {
    Result<gl::Renderer> renderer =
        gl::Renderer::create(SDL_GL_GetProcAddress, {.files = options.files, .limits = options.limits});
    if (!renderer) throw std::runtime_error{renderer.diagnostics()[0].message};
    return *std::move(renderer);
}

}  // namespace

ListRenderer::ListRenderer(const LoadOptions& options) : renderer_{create_renderer(options)} {}

void ListRenderer::begin_frame(const Pictures& pictures) {
    if (pictures != uploaded_) upload(pictures);
    // Only the stage's: the sheet would repeat them.
    last_frame_ = jobs_.empty() ? Diagnostics{} : jobs_.front().diagnostics;
    jobs_.clear();
}

void ListRenderer::upload(const Pictures& pictures) {
    for (const auto& [path, picture] : std::exchange(uploaded_, pictures)) renderer_.forget_texture(path);
    for (const auto& [path, picture] : pictures) {
        if (picture) renderer_.set_texture(path, *picture);
    }
}

void ListRenderer::draw(const DrawList& list, const Rect& area, Sampling sampling) {
    const gl::Viewport viewport{.size = {static_cast<int>(area.width), static_cast<int>(area.height)},
                                .x = static_cast<int>(area.x),
                                .y = static_cast<int>(ImGui::GetIO().DisplaySize.y - area.bottom())};
    jobs_.push_back({&renderer_, &list, viewport, sampling});
    const auto run = [](const ImDrawList*, const ImDrawCmd* command) {
        Job& job = *static_cast<Job*>(command->UserCallbackData);
        for (const Command& each : job.list->commands()) {
            if (const auto* quads = std::get_if<Run>(&each))
                job.renderer->set_sampling(quads->texture->path, job.sampling);
        }
        job.diagnostics = job.renderer->render(*job.list, job.viewport).diagnostics();
    };
    ImGui::GetWindowDrawList()->AddCallback(run, &jobs_.back());
}

}  // namespace kineo::viewer
