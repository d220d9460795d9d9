// Draws a list without any of kineo's renderers: it fills the triangles in memory and prints them in the terminal.
// It reads only the list's runs, so it ignores masks, filters, effects and palettes.
// Usage: own_renderer SAMPLES_FOLDER
#include <iostream>
#include <kineo/kineo.hpp>
#include <map>

namespace {

float cross(kineo::Vec2 a, kineo::Vec2 b) { return a.x * b.y - a.y * b.x; }

/// Stands in for an engine's draw call, with nearest sampling and an alpha test.
void draw_triangles(kineo::Image& screen, const kineo::Image& texture, std::span<const kineo::Vertex> vertices,
                    std::span<const std::uint32_t> indices) {
    for (; !indices.empty(); indices = indices.subspan(3)) {
        const kineo::Vertex& a = vertices[indices[0]];
        const kineo::Vertex& b = vertices[indices[1]];
        const kineo::Vertex& c = vertices[indices[2]];
        const float area = cross(b.position - a.position, c.position - a.position);
        for (int y = 0; y < screen.height(); ++y) {
            for (int x = 0; x < screen.width(); ++x) {
                const kineo::Vec2 pixel{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
                const float weight_a = cross(b.position - pixel, c.position - pixel) / area;
                const float weight_b = cross(c.position - pixel, a.position - pixel) / area;
                const float weight_c = cross(a.position - pixel, b.position - pixel) / area;
                const bool inside = weight_a >= 0 && weight_b >= 0 && weight_c >= 0;
                if (!inside) continue;
                const kineo::Vec2 uv = a.uv * weight_a + b.uv * weight_b + c.uv * weight_c;
                const kineo::Color texel = texture.at(static_cast<int>(uv.x * static_cast<float>(texture.width())),
                                                      static_cast<int>(uv.y * static_cast<float>(texture.height())));
                if (texel.a >= 128) screen.at(x, y) = texel;
            }
        }
    }
}

/// What an engine needs in order to draw a list: a texture for each path, and a draw call for each run.
class OwnRenderer {
public:
    kineo::Result<void> render(const kineo::DrawList& list, kineo::Image& screen) {
        for (const kineo::Run& run : list.runs()) {
            const kineo::Texture& texture = *run.texture;
            if (!textures_.contains(texture.path)) {
                const kineo::Result<kineo::Image> image = kineo::load_texture(texture);
                if (!image) return image.diagnostics();
                textures_[texture.path] = *image;
            }
            // An engine would set `run.blend` here, and multiply by the vertices' colour.
            draw_triangles(screen, textures_[texture.path], list.vertices(), list.indices(run));
            // A run has either quads or the triangles of meshes and skeletons.
            draw_triangles(screen, textures_[texture.path], list.mesh_vertices(), list.mesh_indices(run));
        }
        return {};
    }

private:
    std::map<std::string, kineo::Image> textures_;
};

void print(const kineo::Image& screen) {
    constexpr std::string_view shades = ".:-=+*#%@";
    for (int y = 0; y < screen.height(); y += 2) {
        for (const kineo::Color c : screen.row(y))
            std::cout << (c.a == 0 ? ' ' : shades[(c.r + c.g + c.b) * shades.size() / 766]);
        std::cout << '\n';
    }
}

}  // namespace

int main(int argc, char** argv) {
    const std::string samples = argc > 1 ? argv[1] : "samples";
    const auto hero = kineo::load(samples + "/hero.achx");
    const auto coin = kineo::load(samples + "/coin.achj");
    std::cerr << to_string(hero.diagnostics()) << to_string(coin.diagnostics());
    if (!hero || !coin) return 1;

    kineo::World world;
    world.add(*hero, {.clip = "Walk", .position = {26, 50}});
    world.add(*coin, {.position = {64, 30}});
    world.advance(0.1);
    kineo::DrawList list;
    world.draw(list);
    // Half of the coin's first picture, as a mesh.
    kineo::DrawList first;
    first.add({*coin, kineo::ClipId{0}, 0});
    list.add_mesh({*coin, kineo::TextureId{0}, first.vertices(), first.indices().first(3)}, {.position = {64.25F, 10}});

    kineo::Image screen{{80, 52}};
    const kineo::Result<void> drawn = OwnRenderer{}.render(list, screen);
    std::cerr << to_string(drawn.diagnostics());
    print(screen);

    // Every texel of this art is opaque or transparent, so the result must equal the CPU renderer's.
    kineo::Canvas reference{screen.size()};
    return drawn && kineo::Renderer{{.sampling = kineo::Sampling::nearest}}.render(list, reference) &&
                   reference.image() == screen
               ? 0
               : 1;
}
