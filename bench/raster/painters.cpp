#include "painters.hpp"

#include <SDL_render.h>
#include <pixman.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <random>

// The peers are given the canvas's pixels as ARGB, for which they have their fast paths. That swaps the names of red
// and blue on both sides, and changes nothing.
namespace kineo::bench {
namespace {

constexpr int ball_side = 64;
constexpr float ball_radius = ball_side / 2.0F;

/// The colours vary along both axes, so that a wrong rotation is visible.
Image ball_image() {
    constexpr float soft_edge = 8;
    Image image{{ball_side, ball_side}};
    const auto byte = [](auto value) { return static_cast<std::uint8_t>(value); };
    for (int y = 0; y < ball_side; ++y) {
        for (int x = 0; x < ball_side; ++x) {
            const float inside =
                ball_radius - 0.5F -
                std::hypot(static_cast<float>(x) + 0.5F - ball_radius, static_cast<float>(y) + 0.5F - ball_radius);
            image.at(x, y) = {byte(4 * x), byte(4 * y), byte(255 - 2 * (x + y)),
                              byte(255 * std::clamp(inside / soft_edge, 0.0F, 1.0F))};
        }
    }
    return image;
}

int pitch(const Canvas& canvas) { return static_cast<int>(canvas.stride() * sizeof(std::uint32_t)); }

std::shared_ptr<pixman_image_t> pixman_view(Canvas& canvas) {
    return {pixman_image_create_bits(PIXMAN_a8r8g8b8, canvas.size().width, canvas.size().height, canvas.row(0).data(),
                                     pitch(canvas)),
            pixman_image_unref};
}

/// Composites no more than the box around the turned square.
void pixman_draw_turned(const Ball& ball, pixman_image_t* source, pixman_image_t* target) {
    const double cos = std::cos(ball.angle);
    const double sin = std::sin(ball.angle);
    const double reach = ball_radius * (std::abs(cos) + std::abs(sin));
    const auto pixel = [](double edge) { return static_cast<int>(std::lround(edge)); };
    const int left = pixel(ball.center.x - reach);
    const int top = pixel(ball.center.y - reach);
    const double x = left - double{ball.center.x};
    const double y = top - double{ball.center.y};
    const auto fixed = [](double value) { return static_cast<pixman_fixed_t>(value * pixman_fixed_1); };
    const pixman_transform_t box_to_texels{{{fixed(cos), fixed(sin), fixed(ball_radius + cos * x + sin * y)},
                                            {fixed(-sin), fixed(cos), fixed(ball_radius - sin * x + cos * y)},
                                            {0, 0, pixman_fixed_1}}};
    pixman_image_set_transform(source, &box_to_texels);
    pixman_image_composite32(PIXMAN_OP_OVER, source, nullptr, target, 0, 0, 0, 0, left, top,
                             pixel(ball.center.x + reach) - left, pixel(ball.center.y + reach) - top);
}

}  // namespace

std::vector<Ball> random_balls(std::size_t count, bool turned) {
    std::mt19937 random{1};
    const auto below = [&](float end) { return std::uniform_real_distribution<float>{0, end}(random); };
    std::vector<Ball> balls(count);
    for (Ball& ball : balls) {
        ball = {{below(full_hd.width), below(full_hd.height)}, below(2 * std::numbers::pi_v<float>)};
        if (!turned) ball = {{std::floor(ball.center.x), std::floor(ball.center.y)}};
    }
    return balls;
}

AssetBuilder centered(const Image& image) {
    const Rect whole{0, 0, static_cast<float>(image.width()), static_cast<float>(image.height())};
    AssetBuilder builder;
    const TextureId texture = builder.add_texture({"picture", image.size(), std::make_shared<const Image>(image)});
    builder.clips.emplace_back().frames.emplace_back().parts.push_back(
        {builder.add_region(texture, whole), Affine::translation({-whole.width / 2, -whole.height / 2})});
    return builder;
}

Painter kineo_painter(Canvas& canvas, const RendererOptions& options) {
    const Pose pose{*centered(ball_image()).build(), ClipId{0}, 0};
    return [&canvas, pose, list = DrawList{},
            renderer = std::make_shared<Renderer>(options)](const std::vector<Ball>& balls) mutable {
        list.clear();
        for (const Ball& ball : balls) list.add(pose, {.position = ball.center, .rotation = ball.angle});
        canvas.clear(background);
        static_cast<void>(renderer->render(list, canvas));
    };
}

Painter pixman_painter(Canvas& canvas) {
    const auto texels = std::make_shared<Canvas>(ball_image());
    const auto turned = pixman_view(*texels);
    pixman_image_set_filter(turned.get(), PIXMAN_FILTER_BILINEAR, nullptr, 0);
    return [&canvas, texels, turned, upright = pixman_view(*texels),
            target = pixman_view(canvas)](const std::vector<Ball>& balls) {
        canvas.clear(background);
        for (const Ball& ball : balls) {
            if (ball.angle != 0) {
                pixman_draw_turned(ball, turned.get(), target.get());
                continue;
            }
            pixman_image_composite32(PIXMAN_OP_OVER, upright.get(), nullptr, target.get(), 0, 0, 0, 0,
                                     static_cast<int>(ball.center.x - ball_radius),
                                     static_cast<int>(ball.center.y - ball_radius), ball_side, ball_side);
        }
    };
}

Painter sdl_painter(Canvas& canvas) {
    SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(
        canvas.row(0).data(), canvas.size().width, canvas.size().height, 32, pitch(canvas), SDL_PIXELFORMAT_ARGB8888);
    const std::shared_ptr<SDL_Renderer> renderer{SDL_CreateSoftwareRenderer(surface), [surface](SDL_Renderer* made) {
                                                     SDL_DestroyRenderer(made);
                                                     SDL_FreeSurface(surface);
                                                 }};
    // The renderer owns it.
    SDL_Texture* texture =
        SDL_CreateTexture(renderer.get(), SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC, ball_side, ball_side);
    SDL_UpdateTexture(texture, nullptr, ball_image().pixels().data(), ball_side * sizeof(Color));
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    return [&canvas, renderer, texture](const std::vector<Ball>& balls) {
        canvas.clear(background);
        for (const Ball& ball : balls) {
            // This is quicker than SDL_RenderGeometry.
            const SDL_FRect square{ball.center.x - ball_radius, ball.center.y - ball_radius, ball_side, ball_side};
            SDL_RenderCopyExF(renderer.get(), texture, nullptr, &square, ball.angle * 180 / std::numbers::pi, nullptr,
                              SDL_FLIP_NONE);
        }
        SDL_RenderFlush(renderer.get());
    };
}

}  // namespace kineo::bench
