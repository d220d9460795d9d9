// A renderer of one's own, for SFML 2: textures, palettes, sampling, blends, meshes and added colour. It reads only the
// list's runs, so masks, filters and effects are left out.
// Usage: example-sfml SAMPLES_FOLDER [--test PICTURE]. A test draws one frame, and compares with the CPU renderer.
#include <SFML/Graphics.hpp>
#include <cstdlib>
#include <iostream>
#include <kineo/kineo.hpp>
#include <map>

namespace {

class SfmlRenderer {
public:
    SfmlRenderer() {
        // It writes premultiplied colour, which lets the blends below be right where a sprite is translucent.
        shader_.loadFromMemory(R"(
            uniform sampler2D picture;
            uniform vec4 mul, add;
            void main() {
                vec4 texel = texture2D(picture, gl_TexCoord[0].xy);
                if (texel.a > 0.0) texel.rgb /= texel.a;
                vec4 color = clamp(texel * mul + add, 0.0, 1.0) * gl_Color;
                gl_FragColor = vec4(color.rgb * color.a, color.a);
            })",
                               sf::Shader::Fragment);
        shader_.setUniform("picture", sf::Shader::CurrentTexture);
    }

    void render(const kineo::DrawList& list, sf::RenderTarget& target) {
        for (const kineo::Run& run : list.runs()) {
            const sf::RenderStates states{blend_mode(run.blend), {}, &texture_for(run), &shader_};
            if (run.triangles.count > 0) {
                const kineo::ColorTransform* color = list.mesh_color(run);
                draw(target, states, list.mesh_vertices(), list.mesh_indices(run),
                     color ? *color : kineo::ColorTransform{});
            } else if (list.colors().empty()) {
                draw(target, states, list.vertices(), list.indices(run), {});
            } else {
                // Each stretch of quads with the same added colour is a draw call.
                for (std::size_t first = run.quads.first, end = first; first < run.quads.end(); first = end) {
                    while (end < run.quads.end() && list.colors()[end] == list.colors()[first]) ++end;
                    draw(target, states, list.vertices(), list.indices().subspan(6 * first, 6 * (end - first)),
                         list.colors()[first]);
                }
            }
        }
    }

    /// With this, a library's `Changes::apply_to` reloads pictures.
    void forget_texture(const std::string& path) { textures_.erase(path); }

private:
    static sf::BlendMode blend_mode(kineo::Blend blend) {
        using Mode = sf::BlendMode;
        switch (blend) {
            case kineo::Blend::add: return {Mode::One, Mode::One};
            case kineo::Blend::multiply: return {Mode::DstColor, Mode::OneMinusSrcAlpha};
            case kineo::Blend::screen: return {Mode::One, Mode::OneMinusSrcColor};
            default: return {Mode::One, Mode::OneMinusSrcAlpha};
        }
    }

    const sf::Texture& texture_for(const kineo::Run& run) {
        const auto [entry, is_new] = textures_[run.texture->path].try_emplace(run.palette ? run.palette->id() : 0);
        sf::Texture& texture = entry->second;
        if (!is_new) return texture;
        kineo::Result<kineo::Image> image = kineo::load_texture(*run.texture);
        std::cerr << to_string(image.diagnostics());
        if (!image) return texture;
        if (run.palette) run.palette->apply_to(*image);
        // Premultiplied, so that smoothing does not darken the edges.
        std::vector<sf::Uint8> bytes;
        for (const kineo::Color c : image->pixels()) {
            for (const int channel : {c.r * c.a, c.g * c.a, c.b * c.a, 255 * c.a})
                bytes.push_back(static_cast<sf::Uint8>((channel + 127) / 255));
        }
        texture.create(image->width(), image->height());
        texture.update(bytes.data());
        texture.setSmooth(run.texture->sampling != kineo::Sampling::nearest);
        return texture;
    }

    /// SFML has no indices, and its texture coordinates are pixels.
    void draw(sf::RenderTarget& target, const sf::RenderStates& states, std::span<const kineo::Vertex> vertices,
              std::span<const std::uint32_t> indices, const kineo::ColorTransform& color) {
        const sf::Vector2f size{states.texture->getSize()};
        triangles_.clear();
        for (const std::uint32_t index : indices) {
            const auto& [at, tint, uv] = vertices[index];
            triangles_.append({{at.x, at.y}, {tint.r, tint.g, tint.b, tint.a}, {uv.x * size.x, uv.y * size.y}});
        }
        shader_.setUniform("mul", sf::Glsl::Vec4{color.mul[0], color.mul[1], color.mul[2], color.mul[3]});
        shader_.setUniform("add", sf::Glsl::Vec4{color.add[0], color.add[1], color.add[2], color.add[3]});
        target.draw(triangles_, states);
    }

    sf::Shader shader_;
    sf::VertexArray triangles_{sf::Triangles};
    std::map<std::string, std::map<std::uint64_t, sf::Texture>> textures_;  ///< By path, and then by palette.
};

constexpr kineo::Size screen{400, 260};
constexpr kineo::Color night{43, 36, 71};

bool matches_cpu_renderer(const kineo::DrawList& list, const std::string& picture) {
    sf::RenderTexture target;
    if (!target.create(screen.width, screen.height)) return false;
    target.clear({night.r, night.g, night.b});
    SfmlRenderer{}.render(list, target);
    target.display();
    const sf::Image shown = target.getTexture().copyToImage();

    kineo::Canvas canvas{screen, night};
    if (!kineo::Renderer{}.render(list, canvas)) return false;
    const kineo::Image expected = canvas.image();
    int covered = 0;
    int wrong = 0;
    for (int y = 0; y < screen.height; ++y) {
        for (int x = 0; x < screen.width; ++x) {
            const sf::Color a = shown.getPixel(x, y);
            const kineo::Color b = expected.at(x, y);
            covered += b != night;
            wrong += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) > 12;
        }
    }
    std::cout << "The sprites cover " << covered << " pixels, and " << wrong << " differ.\n";
    return shown.saveToFile(picture) && covered > 10'000 && wrong < 20;
}

}  // namespace

int main(int argc, char** argv) {
    const std::string samples = argc > 1 ? argv[1] : "samples";
    const auto hero = kineo::load(samples + "/hero.achx");
    const auto fox = kineo::load(samples + "/fox-skeleton/fox.json");
    std::cerr << to_string(hero.diagnostics()) << to_string(fox.diagnostics());
    if (!hero || !fox) return 1;

    kineo::World world;
    world.add(*hero, {.clip = "Walk", .position = {50, 110}});
    const kineo::SpriteId flashing = world.add(*hero, {.clip = "Walk", .position = {50, 240}});
    world.tween(flashing).flash(kineo::white, 1.0).loop();
    world.add(*fox, {.clip = "Walk", .position = {260, 245}});
    kineo::DrawList list;

    if (argc > 3 && std::string_view{argv[2]} == "--test") {
        world.advance(0.5);
        world.draw(list);
        return matches_cpu_renderer(list, argv[3]) ? 0 : 1;
    }

    sf::RenderWindow window{sf::VideoMode{screen.width, screen.height}, "kineo"};
    window.setVerticalSyncEnabled(true);
    SfmlRenderer renderer;
    for (sf::Clock clock;;) {
        for (sf::Event event{}; window.pollEvent(event);)
            if (event.type == sf::Event::Closed) return 0;
        world.advance(clock.restart().asSeconds());
        list.clear();
        world.draw(list);
        window.clear({night.r, night.g, night.b});
        renderer.render(list, window);
        window.display();
    }
}
