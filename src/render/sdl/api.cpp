#include "render/sdl/api.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>

#include "model/text.hpp"

#if KINEO_SDL_VERSION == 2
#include <SDL_hints.h>
#include <SDL_version.h>
#endif

namespace kineo::detail::sdl {
namespace {

constexpr auto canvas_format = SDL_PIXELFORMAT_ABGR8888;

int pitch_of(const Canvas& canvas) { return static_cast<int>(canvas.stride() * sizeof(std::uint32_t)); }

SDL_Rect area_of(const Canvas& canvas, Vec2 corner = {}) {
    return {static_cast<int>(corner.x), static_cast<int>(corner.y), canvas.size().width, canvas.size().height};
}

Rect to_rect(const SDL_Rect& rect) {
    return {static_cast<float>(rect.x), static_cast<float>(rect.y), static_cast<float>(rect.w),
            static_cast<float>(rect.h)};
}

/// `view` is in pixels of the target, and may reach outside it.
Viewport make_viewport(Vec2 scale, const Rect& view, Size target, bool opaque) {
    const Rect inside = intersect(view, to_rect({0, 0, target.width, target.height}));
    return {scale, {view.x, view.y}, {inside.x - view.x, inside.y - view.y, inside.width, inside.height}, opaque};
}

/// In pixels, as SDL3 places it: a viewport that was set is in units of `scale`, from the corner of the `shown` area.
Rect sdl3_view(const Rect& shown, const std::optional<SDL_Rect>& viewport, Vec2 scale) {
    if (!viewport) return {std::floor(shown.x), std::floor(shown.y), std::floor(shown.width), std::floor(shown.height)};
    const Rect units = to_rect(*viewport);
    return {std::floor(units.x * scale.x + shown.x), std::floor(units.y * scale.y + shown.y),
            std::ceil(units.width * scale.x), std::ceil(units.height * scale.y)};
}

}  // namespace

#if KINEO_SDL_VERSION == 2

namespace {

int linked_version() {
    SDL_version version{};
    SDL_GetVersion(&version);
    return SDL_VERSIONNUM(version.major, version.minor, version.patch);
}

/// The target's logical size, scale, viewport and clip, saved so that they can be restored.
///
/// SDL2 stores the viewport and the clip in pixels, but returns them rounded to the scale's units. sdl2-compat stores
/// them in units; its scale getter includes the logical size's scale, and its setter does not.
struct ViewState {
    explicit ViewState(SDL_Renderer* renderer) : clipped{SDL_RenderIsClipEnabled(renderer) == SDL_TRUE} {
        SDL_RenderGetLogicalSize(renderer, &logical.width, &logical.height);
        SDL_RenderGetScale(renderer, &scale.x, &scale.y);
        SDL_RenderSetScale(renderer, 1, 1);
        Vec2 logical_scale;
        SDL_RenderGetScale(renderer, &logical_scale.x, &logical_scale.y);
        own_scale = {scale.x / logical_scale.x, scale.y / logical_scale.y};
        SDL_RenderGetViewport(renderer, &viewport);
        SDL_RenderGetClipRect(renderer, &clip);
        if (is_sdl2_compat()) {
            // There, only a viewport that was never set changes with the scale.
            SDL_Rect scaled{};
            SDL_RenderSetScale(renderer, 2, 2);
            SDL_RenderGetViewport(renderer, &scaled);
            has_viewport = SDL_RectEquals(&viewport, &scaled) == SDL_TRUE;
        }
        SDL_RenderSetScale(renderer, own_scale.x, own_scale.y);
    }

    void restore(SDL_Renderer* renderer) const {
        SDL_RenderSetLogicalSize(renderer, logical.width, logical.height);
        SDL_RenderSetScale(renderer, 1, 1);
        SDL_RenderSetViewport(renderer, has_viewport ? &viewport : nullptr);
        SDL_RenderSetClipRect(renderer, clipped ? &clip : nullptr);
        SDL_RenderSetScale(renderer, own_scale.x, own_scale.y);
    }

    Size logical;
    Vec2 scale;      ///< For the getter.
    Vec2 own_scale;  ///< For the setter.
    SDL_Rect viewport{};
    SDL_Rect clip{};
    bool has_viewport = true;
    bool clipped;
};

/// The pixels in which SDL3 shows a logical size. sdl2-compat has no query for them.
Rect logical_area(SDL_Renderer* renderer, Size logical, Size target) {
    const Rect all = to_rect({0, 0, target.width, target.height});
    if (logical.empty()) return all;
    const Rect wanted = to_rect({0, 0, logical.width, logical.height});
    const Vec2 fit{all.width / wanted.width, all.height / wanted.height};
    const auto centred = [&](float width, float height) {
        return Rect{(all.width - width) / 2, (all.height - height) / 2, width, height};
    };
    if (SDL_RenderGetIntegerScale(renderer) == SDL_TRUE) {
        const float whole = std::max(1.0F, std::floor(std::min(fit.x, fit.y)));
        return centred(wanted.width * whole, wanted.height * whole);
    }
    const float wider_by = wanted.width / wanted.height - all.width / all.height;
    if (std::abs(wider_by) < 0.0001F) return all;
    const char* mode = SDL_GetHint(SDL_HINT_RENDER_LOGICAL_SIZE_MODE);
    const bool overscan = mode != nullptr && (*mode == '1' || SDL_strcasecmp(mode, "overscan") == 0);
    if ((wider_by > 0) != overscan) return centred(all.width, std::floor(wanted.height * fit.x));
    return centred(std::floor(wanted.width * fit.y), all.height);
}

void flush(SDL_Renderer* renderer) { SDL_RenderFlush(renderer); }

SDL_Color modulation_of(SDL_Texture* texture) {
    SDL_Color color{};
    SDL_GetTextureColorMod(texture, &color.r, &color.g, &color.b);
    SDL_GetTextureAlphaMod(texture, &color.a);
    return color;
}

void set_modulation(SDL_Texture* texture, SDL_Color color) {
    SDL_SetTextureColorMod(texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaMod(texture, color.a);
}

}  // namespace

bool draw_on(SDL_Renderer* renderer, SDL_Texture* target, const std::function<bool()>& draw) {
    SDL_Texture* before = SDL_GetRenderTarget(renderer);
    const ViewState view{renderer};
    const bool drawn = succeeded(SDL_SetRenderTarget(renderer, target)) && draw();
    SDL_SetRenderTarget(renderer, before);
    // SDL2 remembers the window's view, but resets a texture's.
    if (before != nullptr) view.restore(renderer);
    return drawn;
}

bool is_sdl2_compat() {
    // Its patch numbers start at 50.
    return linked_version() % 100 >= 50;
}

bool is_software(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    return succeeded(SDL_GetRendererInfo(renderer, &info)) && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
}

Viewport viewport_of(SDL_Renderer* renderer) {
    const ViewState view{renderer};
    Size target;
    SDL_GetRendererOutputSize(renderer, &target.width, &target.height);
    const bool opaque = SDL_GetRenderTarget(renderer) == nullptr && SDL_RenderGetWindow(renderer) != nullptr;
    if (!is_sdl2_compat()) return make_viewport(view.scale, to_rect(view.viewport), target, opaque);

    const Rect shown = logical_area(renderer, view.logical, target);
    Vec2 scale = view.scale;
    // Its first releases leave the logical size out of the scale that they give.
    if (!view.logical.empty() && view.scale == view.own_scale && linked_version() < SDL_VERSIONNUM(2, 32, 54)) {
        scale.x *= shown.width / static_cast<float>(view.logical.width);
        scale.y *= shown.height / static_cast<float>(view.logical.height);
    }
    const auto viewport = view.has_viewport ? std::optional{view.viewport} : std::nullopt;
    return make_viewport(scale, sdl3_view(shown, viewport, scale), target, opaque);
}

Size size_of(SDL_Texture* texture) {
    Size size;
    SDL_QueryTexture(texture, nullptr, nullptr, &size.width, &size.height);
    return size;
}

bool copy(SDL_Renderer* renderer, SDL_Texture* texture, Size size, const Rect& to) {
    const SDL_Rect source{0, 0, size.width, size.height};
    const SDL_FRect target{to.x, to.y, to.width, to.height};
    return succeeded(SDL_RenderCopyF(renderer, texture, &source, &target));
}

bool read_pixels(SDL_Renderer* renderer, Vec2 corner, Canvas& pixels) {
    const SDL_Rect area = area_of(pixels, corner);
    return succeeded(SDL_RenderReadPixels(renderer, &area, canvas_format, pixels.row(0).data(), pitch_of(pixels)));
}

#else

namespace {

void flush(SDL_Renderer* renderer) { SDL_FlushRenderer(renderer); }

SDL_FColor modulation_of(SDL_Texture* texture) {
    SDL_FColor color{};
    SDL_GetTextureColorModFloat(texture, &color.r, &color.g, &color.b);
    SDL_GetTextureAlphaModFloat(texture, &color.a);
    return color;
}

void set_modulation(SDL_Texture* texture, SDL_FColor color) {
    SDL_SetTextureColorModFloat(texture, color.r, color.g, color.b);
    SDL_SetTextureAlphaModFloat(texture, color.a);
}

}  // namespace

bool draw_on(SDL_Renderer* renderer, SDL_Texture* target, const std::function<bool()>& draw) {
    SDL_Texture* before = SDL_GetRenderTarget(renderer);
    const bool drawn = SDL_SetRenderTarget(renderer, target) && draw();
    SDL_SetRenderTarget(renderer, before);
    return drawn;
}

bool is_sdl2_compat() { return false; }

bool is_software(SDL_Renderer* renderer) {
    const char* name = SDL_GetRendererName(renderer);
    return name != nullptr && std::string_view{name} == SDL_SOFTWARE_RENDERER;
}

Viewport viewport_of(SDL_Renderer* renderer) {
    SDL_Texture* target = SDL_GetRenderTarget(renderer);
    Size output = target != nullptr ? size_of(target) : Size{};
    if (target == nullptr) SDL_GetRenderOutputSize(renderer, &output.width, &output.height);

    Vec2 scale{1, 1};
    Size logical;
    SDL_RendererLogicalPresentation presentation{};
    SDL_FRect shown{0, 0, static_cast<float>(output.width), static_cast<float>(output.height)};
    SDL_GetRenderScale(renderer, &scale.x, &scale.y);
    SDL_GetRenderLogicalPresentation(renderer, &logical.width, &logical.height, &presentation);
    if (presentation != SDL_LOGICAL_PRESENTATION_DISABLED && !logical.empty()) {
        SDL_GetRenderLogicalPresentationRect(renderer, &shown);
        scale.x *= shown.w / static_cast<float>(logical.width);
        scale.y *= shown.h / static_cast<float>(logical.height);
    }

    std::optional<SDL_Rect> viewport;
    if (SDL_RenderViewportSet(renderer)) SDL_GetRenderViewport(renderer, &viewport.emplace());

    SDL_Window* window = target == nullptr ? SDL_GetRenderWindow(renderer) : nullptr;
    const bool opaque = window != nullptr && (SDL_GetWindowFlags(window) & SDL_WINDOW_TRANSPARENT) == 0;
    return make_viewport(scale, sdl3_view({shown.x, shown.y, shown.w, shown.h}, viewport, scale), output, opaque);
}

Size size_of(SDL_Texture* texture) { return {texture->w, texture->h}; }

bool copy(SDL_Renderer* renderer, SDL_Texture* texture, Size size, const Rect& to) {
    const SDL_FRect source{0, 0, static_cast<float>(size.width), static_cast<float>(size.height)};
    const SDL_FRect target{to.x, to.y, to.width, to.height};
    return SDL_RenderTexture(renderer, texture, &source, &target);
}

bool read_pixels(SDL_Renderer* renderer, Vec2 corner, Canvas& pixels) {
    const SDL_Rect area = area_of(pixels, corner);
    const std::unique_ptr<SDL_Surface, decltype(&SDL_DestroySurface)> read{SDL_RenderReadPixels(renderer, &area),
                                                                           SDL_DestroySurface};
    return read && SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch, canvas_format,
                                     pixels.row(0).data(), pitch_of(pixels));
}

#endif

OwnedTexture create_texture(SDL_Renderer* renderer, Size size, SDL_TextureAccess access, Sampling sampling) {
    OwnedTexture texture{SDL_CreateTexture(renderer, canvas_format, access, size.width, size.height)};
    if (texture) SDL_SetTextureScaleMode(texture.get(), scale_mode(sampling));
    return texture;
}

bool upload(SDL_Texture* texture, const Canvas& pixels) {
    const SDL_Rect area = area_of(pixels);
    return succeeded(SDL_UpdateTexture(texture, &area, pixels.row(0).data(), pitch_of(pixels)));
}

bool read_texture(SDL_Renderer* renderer, SDL_Texture* texture, Canvas& pixels) {
    const OwnedTexture target = create_texture(renderer, pixels.size(), SDL_TEXTUREACCESS_TARGET, Sampling::nearest);
    return target && draw_on(renderer, target.get(), [&] {
               const BorrowedTexture borrowed{renderer, texture};
               set_scale_mode(renderer, texture, scale_mode(Sampling::nearest));
               SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_NONE);
               return copy(renderer, texture, pixels.size(), to_rect(area_of(pixels))) &&
                      read_pixels(renderer, {}, pixels);
           });
}

BorrowedTexture::BorrowedTexture(SDL_Renderer* renderer, SDL_Texture* texture)
    : renderer_{renderer}, texture_{texture}, modulation_{modulation_of(texture)} {
    SDL_GetTextureBlendMode(texture, &blend_mode_);
    SDL_GetTextureScaleMode(texture, &scale_mode_);
    set_modulation(texture, vertex_color(white));
}

BorrowedTexture::~BorrowedTexture() {
    set_scale_mode(renderer_, texture_, scale_mode_);
    set_modulation(texture_, modulation_);
    SDL_SetTextureBlendMode(texture_, blend_mode_);
}

void set_scale_mode(SDL_Renderer* renderer, SDL_Texture* texture, SDL_ScaleMode mode) {
    SDL_ScaleMode current{};
    SDL_GetTextureScaleMode(texture, &current);
    if (mode == current) return;
    // Unlike a blend mode, a scale mode would also affect the draws that SDL still has queued.
    flush(renderer);
    SDL_SetTextureScaleMode(texture, mode);
}

Diagnostic sdl_error(std::string_view action, const std::string& texture_path) {
    return {Severity::error, {texture_path}, concat("SDL could not ", action, ": ", SDL_GetError())};
}

}  // namespace kineo::detail::sdl
