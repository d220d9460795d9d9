#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "kineo/backends/sdl.hpp"

// SDL calls in kineo's types, hiding the differences between SDL2, sdl2-compat and SDL3. After a failure,
// `SDL_GetError` has the reason.
namespace kineo::detail::sdl {

struct DestroyTexture {
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};
using OwnedTexture = std::unique_ptr<SDL_Texture, DestroyTexture>;

/// How a draw list maps to the current render target.
struct Viewport {
    Vec2 scale{1, 1};     ///< Pixels for each unit of the list.
    Vec2 origin{};        ///< The pixel that (0, 0) is at.
    Rect visible{};       ///< In whole pixels from `origin`.
    bool opaque = false;  ///< The target is a window, whose alpha channel must be ignored.
};

#if KINEO_SDL_VERSION == 2
constexpr bool succeeded(int status) { return status == 0; }
constexpr SDL_Color vertex_color(Color color) { return {color.r, color.g, color.b, color.a}; }
constexpr SDL_ScaleMode scale_mode(Sampling sampling) {
    return sampling == Sampling::nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear;
}
#else
constexpr bool succeeded(bool status) { return status; }
constexpr SDL_FColor vertex_color(Color color) {
    const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) * (1.0F / 255); };
    return {unit(color.r), unit(color.g), unit(color.b), unit(color.a)};
}
constexpr SDL_ScaleMode scale_mode(Sampling sampling) {
    return sampling == Sampling::nearest ? SDL_SCALEMODE_NEAREST : SDL_SCALEMODE_LINEAR;
}
#endif

/// Whether the loaded SDL2 is sdl2-compat, which runs on SDL3.
[[nodiscard]] bool is_sdl2_compat();
[[nodiscard]] bool is_software(SDL_Renderer* renderer);
[[nodiscard]] Viewport viewport_of(SDL_Renderer* renderer);
[[nodiscard]] Size size_of(SDL_Texture* texture);

/// The pixel format is that of a `Canvas`.
[[nodiscard]] OwnedTexture create_texture(SDL_Renderer* renderer, Size size, SDL_TextureAccess access,
                                          Sampling sampling);
/// Writes to the texture's top-left.
[[nodiscard]] bool upload(SDL_Texture* texture, const Canvas& pixels);
/// Draws the top-left `size` of the texture.
[[nodiscard]] bool copy(SDL_Renderer* renderer, SDL_Texture* texture, Size size, const Rect& to);
/// Fills `pixels` from the current target, starting at its pixel `corner`. It waits for the GPU.
[[nodiscard]] bool read_pixels(SDL_Renderer* renderer, Vec2 corner, Canvas& pixels);
/// Reads a texture's pixels back, through a temporary target texture.
[[nodiscard]] bool read_texture(SDL_Renderer* renderer, SDL_Texture* texture, Canvas& pixels);

/// Calls `draw` with `target` as the render target, then restores the previous target and its view.
[[nodiscard]] bool draw_on(SDL_Renderer* renderer, SDL_Texture* target, const std::function<bool()>& draw);
/// Call it only just before drawing with the texture: SDL2 binds the texture for this, and does not record that.
void set_scale_mode(SDL_Renderer* renderer, SDL_Texture* texture, SDL_ScaleMode mode);

/// The error for the SDL call that has just failed.
[[nodiscard]] Diagnostic sdl_error(std::string_view action, const std::string& texture_path = {});

/// Clears the colour modulation of one of the game's textures. The destructor restores that, the blend mode and the
/// scale mode.
class BorrowedTexture {
public:
    BorrowedTexture(SDL_Renderer* renderer, SDL_Texture* texture);
    BorrowedTexture(const BorrowedTexture&) = delete;
    BorrowedTexture& operator=(const BorrowedTexture&) = delete;
    ~BorrowedTexture();

private:
    SDL_Renderer* renderer_;
    SDL_Texture* texture_;
    SDL_BlendMode blend_mode_{};
    SDL_ScaleMode scale_mode_{};
    decltype(vertex_color({})) modulation_{};
};

}  // namespace kineo::detail::sdl
