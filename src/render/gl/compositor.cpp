#include <algorithm>
#include <vector>

#include "draw/extent.hpp"
#include "model/text.hpp"
#include "render/errors.hpp"
#include "render/gl/disjoint_batch.hpp"
#include "render/gl/drawing_shaders.hpp"
#include "render/gl/passes.hpp"

namespace kineo::detail::opengl {
namespace {

class Compositor {
public:
    Compositor(const DrawList& list, Device& device, const QuadBuffers& quads, Textures& textures, const Limits& limits)
        : list_{list}, device_{device}, quads_{quads}, textures_{textures}, limits_{limits} {}

    /// Draws from command `at` up to the `BeginMask` or `EndLayer` that ends the sequence, and returns that one's
    /// index.
    std::size_t draw(std::size_t at, const Surface& surface) {
        const std::span<const Command> commands = list_.commands();
        while (at < commands.size()) {
            if (const auto* run = std::get_if<Run>(&commands[at])) {
                draw_run(*run, surface);
                ++at;
            } else if (const auto* layer = std::get_if<BeginLayer>(&commands[at])) {
                draw_layer(*layer, at + 1, surface);
                at = past_layer(commands, at);
            } else {
                break;
            }
        }
        return at;
    }

private:
    void draw_run(const Run& run, const Surface& surface) {
        const CachedTexture<GpuTexture> cached = textures_.load(run);
        if (!cached.loaded) return add_once(device_.diagnostics(), cached.loaded.diagnostics());
        const gl::TextureObject& texture = cached.loaded->object;
        const bool is_mesh = run.triangles.count > 0;
        const auto draw_range = [&](Range range, const Shader& shader, const RenderTexture& under) {
            const Rect& area = surface.area;
            Program& program = device_.begin_draw(shader, surface, area, run.blend, under);
            program.set({{"area", Vec4{area.x, area.y, area.width, area.height}},
                         {"texture_size", to_vec2(texture.size)},
                         {"texels_per_uv", texels_per_uv(run.texture->size, texture.size)},
                         {"bilinear", cached.sampling == Sampling::bilinear},
                         {"is_straight", texture.alpha == gl::Alpha::straight},
                         {"has_colors", !list_.colors().empty()}});
            device_.bind(source_unit, texture.name);
            if (!is_mesh) return quads_.draw(range);
            const ColorTransform color = list_.mesh_color(run) != nullptr ? *list_.mesh_color(run) : ColorTransform{};
            program.set({{"mul", color.mul}, {"add", color.add}});
            quads_.draw_triangles(range);
        };
        const Range all = is_mesh ? run.triangles : run.quads;
        const shaders::BlendingShaders& shader = is_mesh ? shaders::meshes : shaders::quads;
        if (is_built_in(run.blend)) return draw_range(all, shader.built_in, {});

        for (Range rest = all; rest.count > 0;) {
            const DisjointBatch batch = (is_mesh ? disjoint_triangles : disjoint_quads)(list_, rest, batched_);
            rest = {batch.range.end(), rest.count - batch.range.count};
            const Rect pixels = pixels_under(batch.bounds, surface.area);
            if (pixels.empty()) continue;
            if (const RenderTexture under = device_.copy_backdrop(surface, pixels))
                draw_range(batch.range, shader.in_shader, under);
        }
    }

    void draw_layer(const BeginLayer& layer, std::size_t content, const Surface& surface) {
        if (layer.masked) return draw_masked(layer, content, surface);
        if (list_.effects(layer) != nullptr) return draw_with_effects(layer, content, surface);
        draw_isolated(layer, content, surface);
    }

    void draw_isolated(const BeginLayer& layer, std::size_t content, const Surface& surface) {
        const std::span<const Filter> filters = list_.filters(layer);
        // Larger than `layer_area`, because these blurs, unlike the CPU's, lose what a pass spreads outside the image.
        const Vec2 margin = reach(filters);
        const Rect area = rounded_out(intersect(grown(layer.bounds, margin), grown(surface.area, margin)));
        const Rect shown = intersect(area, surface.area);
        if (shown.empty()) return;
        const RenderTexture image = filtered(device_, render_to_texture(content, area), filters);
        if (!image) return;

        const bool needs_backdrop = !is_built_in(layer.paint.blend);
        const RenderTexture under = needs_backdrop ? device_.copy_backdrop(surface, shown) : RenderTexture{};
        if (needs_backdrop && !under) return;
        composite(under ? shaders::layer.in_shader : shaders::layer.built_in, image, layer.paint, surface, area, under);
    }

    void draw_with_effects(const BeginLayer& layer, std::size_t content, const Surface& surface) {
        const LayerEffects& effects = *list_.effects(layer);
        const Rect area = layer_area(list_, layer, surface.area);
        RenderTexture image = render_to_texture(content, area);
        if (image) image = with_effects(device_, image, effects);
        const RenderTexture under = image ? device_.copy_backdrop(surface, area) : RenderTexture{};
        if (under) composite(shaders::effects_layer, image, layer.paint, surface, area, under);
    }

    void composite(const Shader& shader, const RenderTexture& image, const Paint& paint, const Surface& surface,
                   const Rect& area, const RenderTexture& under) {
        device_.begin_draw(shader, surface, area, paint.blend, under)
            .set({{"mul", paint.color.mul}, {"add", paint.color.add}});
        device_.bind(source_unit, image.texture());
        device_.draw_fullscreen();
    }

    void draw_masked(const BeginLayer& layer, std::size_t content, const Surface& surface) {
        const Rect area = layer_area(list_, layer, surface.area);
        // The content goes on a copy of what is under it, so that its blend modes work through the mask.
        const RenderTexture unmasked = is_drawable(area) ? device_.copy(surface, area) : RenderTexture{};
        if (!unmasked) return;
        const std::size_t begin_mask = draw(content, Surface::of(unmasked, area));
        const RenderTexture mask = render_to_texture(begin_mask + 1, area);
        const RenderTexture under = mask ? device_.copy_backdrop(surface, area) : RenderTexture{};
        if (!under) return;

        device_.begin_draw(shaders::masked_layer, surface, area, Blend::normal, under);
        device_.bind(source_unit, unmasked.texture());
        device_.bind(other_unit, mask.texture());
        device_.draw_fullscreen();
    }

    /// Draws the commands from `content` on a cleared texture. The result is null if the area is empty or too large.
    [[nodiscard]] RenderTexture render_to_texture(std::size_t content, const Rect& area) {
        if (!is_drawable(area)) return {};
        RenderTexture image = device_.cleared_texture(size_of(area));
        if (image) draw(content, Surface::of(image, area));
        return image;
    }

    [[nodiscard]] bool is_drawable(const Rect& area) {
        if (area.empty()) return false;
        if (farthest_edge(area) < last_exact_pixel &&
            area.width * area.height <= static_cast<float>(limits_.image_pixels))
            return true;
        device_.diagnostics().error({},
                                    concat("a layer needs a picture of ", area.width, "x", area.height,
                                           ", more than the limit image_pixels=", limits_.image_pixels),
                                    Cause::over_limit);
        return false;
    }

    const DrawList& list_;
    Device& device_;
    const QuadBuffers& quads_;
    Textures& textures_;
    const Limits& limits_;
    std::vector<Rect> batched_;
};

}  // namespace

void draw_commands(const DrawList& list, const Surface& target, Device& device, const QuadBuffers& quads,
                   Textures& textures, const Limits& limits) {
    Compositor{list, device, quads, textures, limits}.draw(0, target);
}

}  // namespace kineo::detail::opengl
