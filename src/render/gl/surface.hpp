#pragma once

#include <algorithm>
#include <cmath>

#include "kineo/backends/gl.hpp"
#include "render/gl/render_textures.hpp"

namespace kineo::detail::opengl {

/// Pixels of a framebuffer, as OpenGL counts them.
struct Box {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;
};

/// A render target: an area of the list's space, in whole pixels, and its position in a framebuffer.
struct Surface {
    Name framebuffer = 0;
    Rect area{};
    Vec2 corner{};                ///< Where the top-left of `area` is in the framebuffer.
    float down = 1;               ///< 1 if the framebuffer's Y runs as the list's does, else -1.
    Enum copy_format = gl_rgba8;  ///< The only format that it can be blitted to. 0 if unknown.

    [[nodiscard]] static Surface of(const RenderTexture& image, const Rect& area) {
        return {image.framebuffer(), area};
    }
    [[nodiscard]] static Surface of(Name framebuffer, Enum copy_format, const gl::Viewport& viewport) {
        const Vec2 size = to_vec2(viewport.size);
        const Vec2 start{static_cast<float>(viewport.x), static_cast<float>(viewport.y)};
        const Rect area{0, 0, size.x, size.y};
        if (viewport.top_row_first) return {framebuffer, area, start, 1, copy_format};
        return {framebuffer, area, start + Vec2{0, size.y}, -1, copy_format};
    }

    /// Where the top-left of `rect` is in the framebuffer.
    [[nodiscard]] Vec2 corner_of(const Rect& rect) const {
        return corner + Vec2{rect.x - area.x, (rect.y - area.y) * down};
    }

    /// For whole pixels within `area`.
    [[nodiscard]] Box box_of(const Rect& rect) const {
        const Vec2 start = corner_of(rect);
        return {static_cast<int>(start.x), static_cast<int>(std::min(start.y, start.y + rect.height * down)),
                static_cast<int>(rect.width), static_cast<int>(rect.height)};
    }
};

}  // namespace kineo::detail::opengl
