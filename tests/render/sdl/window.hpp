#pragma once

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "render/sdl/api.hpp"

// SDL3's names, for the calls that differ in nothing else.
#if KINEO_SDL_VERSION == 2
#include <SDL.h>
#define SDL_HINT_VIDEO_DRIVER SDL_HINT_VIDEODRIVER
#define SDL_SetRenderScale SDL_RenderSetScale
#define SDL_SetRenderViewport SDL_RenderSetViewport
#define SDL_SetRenderClipRect SDL_RenderSetClipRect
#define SDL_GetRenderScale SDL_RenderGetScale
#define SDL_GetRenderViewport SDL_RenderGetViewport
#define SDL_GetRenderClipRect SDL_RenderGetClipRect
#else
#include <SDL3/SDL.h>
#endif

namespace kineo::test {

/// With the SDL renderer that KINEO_SDL_DRIVER names, or else the software one.
class SdlWindow {
public:
    explicit SdlWindow(Size size) : size_{size} {
        const char* chosen = SDL_getenv("KINEO_SDL_DRIVER");
        const std::string driver = chosen != nullptr ? chosen : "software";
        SDL_SetHint(SDL_HINT_VIDEO_DRIVER, driver == "software" ? "dummy" : "x11");
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver.c_str());
        check(detail::sdl::succeeded(SDL_Init(SDL_INIT_VIDEO)));
#if KINEO_SDL_VERSION == 2
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_RendererInfo info{};
        check(SDL_CreateWindowAndRenderer(size.width, size.height, 0, &window_, &renderer_) == 0);
        check(SDL_GetRendererInfo(renderer_, &info) == 0 && info.name == driver);
#else
        check(SDL_CreateWindowAndRenderer("test", size.width, size.height, 0, &window_, &renderer_));
        check(SDL_GetRendererName(renderer_) == driver);
#endif
    }
    SdlWindow(const SdlWindow&) = delete;
    SdlWindow& operator=(const SdlWindow&) = delete;
    ~SdlWindow() {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    operator SDL_Renderer*() const { return renderer_; }

    enum class Fit : std::uint8_t { letterbox, overscan, integer };

    /// An empty size turns it off.
    void set_logical_size(Size size, Fit fit = Fit::letterbox) const {
#if KINEO_SDL_VERSION == 2
        SDL_SetHint(SDL_HINT_RENDER_LOGICAL_SIZE_MODE, fit == Fit::overscan ? "overscan" : "letterbox");
        SDL_RenderSetIntegerScale(renderer_, fit == Fit::integer ? SDL_TRUE : SDL_FALSE);
        SDL_RenderSetLogicalSize(renderer_, size.width, size.height);
#else
        constexpr std::array modes{SDL_LOGICAL_PRESENTATION_LETTERBOX, SDL_LOGICAL_PRESENTATION_OVERSCAN,
                                   SDL_LOGICAL_PRESENTATION_INTEGER_SCALE};
        SDL_SetRenderLogicalPresentation(
            renderer_, size.width, size.height,
            size.empty() ? SDL_LOGICAL_PRESENTATION_DISABLED : modes[static_cast<std::size_t>(fit)]);
#endif
    }

    /// As a game would make it: with the image's bytes as they are, and SDL's usual blend mode.
    [[nodiscard]] detail::sdl::OwnedTexture texture_of(const Image& image,
                                                       SDL_TextureAccess access = SDL_TEXTUREACCESS_STATIC) const {
        detail::sdl::OwnedTexture texture{
            SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, access, image.width(), image.height())};
        check(texture != nullptr);
        SDL_UpdateTexture(texture.get(), nullptr, image.pixels().data(), 4 * image.width());
        SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_BLEND);
        return texture;
    }

    /// These two are for a target with no viewport, scale or clip.
    void fill(const Image& image) const {
        const auto texture = texture_of(image);
        SDL_SetTextureBlendMode(texture.get(), SDL_BLENDMODE_NONE);
        const Rect all{0, 0, static_cast<float>(image.width()), static_cast<float>(image.height())};
        check(detail::sdl::copy(renderer_, texture.get(), image.size(), all));
    }
    [[nodiscard]] Image picture() const {
        Canvas pixels{size_};
        check(detail::sdl::read_pixels(renderer_, {}, pixels));
        return pixels.image();
    }

private:
    static void check(bool done) {
        if (!done) throw std::runtime_error{std::string{"SDL is not as the test needs it: "} + SDL_GetError()};
    }

    Size size_;
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
};

}  // namespace kineo::test
