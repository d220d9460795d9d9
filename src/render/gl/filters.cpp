#include <algorithm>
#include <cmath>

#include "render/gl/filter_shaders.hpp"
#include "render/gl/passes.hpp"

namespace kineo::detail::opengl {
namespace {

/// A wide box is summed in two levels, so its cost grows with the square root of its size.
RenderTexture box_blurred(Device& device, const RenderTexture& image, Vec2 axis, float size) {
    const auto sum = [&](const RenderTexture& blocks, float block_length, Vec2 range, float edge_weight,
                         float divisor) {
        return device.pass(shaders::box, {image, blocks},
                           {{"axis", axis},
                            {"range", range},
                            {"edge_weight", edge_weight},
                            {"divisor", divisor},
                            {"block_length", block_length}});
    };
    const float radius = (size - 1) / 2;
    const float whole = std::floor(std::min(radius, static_cast<float>(std::max(image.size.width, image.size.height))));
    constexpr float min_radius_for_blocks = 12;
    const float block = whole < min_radius_for_blocks ? 1 : std::round(std::sqrt(2 * whole));
    const RenderTexture blocks = block > 1 ? sum(image, 1, {0, block - 1}, 0, block) : image;
    return sum(blocks, block, {-whole, whole}, radius - std::floor(radius), size);
}

RenderTexture apply_filter(Device& device, RenderTexture image, const BlurFilter& blur) {
    for (int pass = 0; pass < blur.passes; ++pass) {
        if (blur.size.x > 1) image = box_blurred(device, image, {1, 0}, blur.size.x);
        if (blur.size.y > 1) image = box_blurred(device, image, {0, 1}, blur.size.y);
    }
    return image;
}

RenderTexture apply_filter(Device& device, const RenderTexture& image, const ShadowFilter& shadow) {
    const auto unit = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    const Color color = shadow.color;
    return device.pass(shaders::shadow, {image, apply_filter(device, image, shadow.blur)},
                       {{"offset", Vec2{std::round(shadow.offset.x), std::round(shadow.offset.y)}},
                        {"color", Vec4{unit(color.r), unit(color.g), unit(color.b), unit(color.a)}},
                        {"strength", shadow.strength},
                        {"inner", shadow.inner},
                        {"knockout", shadow.knockout},
                        {"hide_object", shadow.hide_object}});
}

RenderTexture apply_filter(Device& device, const RenderTexture& image, const ColorMatrixFilter& matrix) {
    return device.pass(shaders::color_matrix, {image}, {{"rows", std::span<const Vec4>{matrix.rows}}});
}

}  // namespace

RenderTexture filtered(Device& device, const RenderTexture& content, std::span<const Filter> filters) {
    if (filters.empty()) return content;
    RenderTexture image = device.pass(shaders::to_rgba16, {content});
    for (const Filter& filter : filters) {
        image = std::visit([&](const auto& kind) { return apply_filter(device, std::move(image), kind); }, filter);
    }
    return device.make(content.size, gl_rgba8, shaders::to_rgba8, {image}, {});
}

}  // namespace kineo::detail::opengl
