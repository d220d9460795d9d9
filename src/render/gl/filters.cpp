#include <algorithm>
#include <cmath>

#include "render/gl/filter_shaders.hpp"
#include "render/gl/passes.hpp"

namespace kineo::detail::opengl {
namespace {

/// A wide box is summed from blocks that are summed first, so its cost goes by the root of its size.
Picture box_blurred(Device& device, const Picture& picture, Vec2 axis, float size) {
    const auto sum = [&](const Picture& blocks, float block_length, Vec2 range, float edge_weight, float divisor) {
        return device.pass(shaders::box, {picture, blocks},
                           {{"axis", axis},
                            {"range", range},
                            {"edge_weight", edge_weight},
                            {"divisor", divisor},
                            {"block_length", block_length}});
    };
    const float radius = (size - 1) / 2;
    const float whole =
        std::floor(std::min(radius, static_cast<float>(std::max(picture.size.width, picture.size.height))));
    constexpr float least_for_blocks = 12;
    const float block = whole < least_for_blocks ? 1 : std::round(std::sqrt(2 * whole));
    const Picture blocks = block > 1 ? sum(picture, 1, {0, block - 1}, 0, block) : picture;
    return sum(blocks, block, {-whole, whole}, radius - std::floor(radius), size);
}

Picture apply_filter(Device& device, Picture picture, const BlurFilter& blur) {
    for (int pass = 0; pass < blur.passes; ++pass) {
        if (blur.size.x > 1) picture = box_blurred(device, picture, {1, 0}, blur.size.x);
        if (blur.size.y > 1) picture = box_blurred(device, picture, {0, 1}, blur.size.y);
    }
    return picture;
}

Picture apply_filter(Device& device, const Picture& picture, const ShadowFilter& shadow) {
    const auto unit = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    const Color color = shadow.color;
    return device.pass(shaders::shadow, {picture, apply_filter(device, picture, shadow.blur)},
                       {{"offset", Vec2{std::round(shadow.offset.x), std::round(shadow.offset.y)}},
                        {"color", Vec4{unit(color.r), unit(color.g), unit(color.b), unit(color.a)}},
                        {"strength", shadow.strength},
                        {"inner", shadow.inner},
                        {"knockout", shadow.knockout},
                        {"hide_object", shadow.hide_object}});
}

Picture apply_filter(Device& device, const Picture& picture, const ColorMatrixFilter& matrix) {
    return device.pass(shaders::color_matrix, {picture}, {{"rows", std::span<const Vec4>{matrix.rows}}});
}

}  // namespace

Picture filtered(Device& device, const Picture& content, std::span<const Filter> filters) {
    if (filters.empty()) return content;
    Picture picture = device.pass(shaders::to_fine, {content});
    for (const Filter& filter : filters) {
        picture = std::visit([&](const auto& kind) { return apply_filter(device, std::move(picture), kind); }, filter);
    }
    return device.make(content.size, Depth::bytes, shaders::to_bytes, {picture}, {});
}

}  // namespace kineo::detail::opengl
