#include "render/sdl/blending.hpp"

#include <optional>

namespace kineo::detail::sdl {
namespace {

/// The source's coverage joins the target's.
SDL_BlendMode covering(SDL_BlendFactor source, SDL_BlendFactor under) {
    return SDL_ComposeCustomBlendMode(source, under, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
}

/// The target's alpha stays, so this is exact over opaque pixels and draws nothing over clear ones.
SDL_BlendMode darkening(SDL_BlendFactor source, SDL_BlendFactor under, SDL_BlendOperation operation) {
    return SDL_ComposeCustomBlendMode(source, under, operation, SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, operation);
}

std::optional<SDL_BlendMode> blend_mode(Blend blend, Alpha alpha) {
    const SDL_BlendFactor source = alpha == Alpha::straight ? SDL_BLENDFACTOR_SRC_ALPHA : SDL_BLENDFACTOR_ONE;
    if (blend == Blend::normal) return covering(source, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA);
    if (blend == Blend::add) return covering(source, SDL_BLENDFACTOR_ONE);
    if (blend == Blend::subtract) return darkening(source, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT);
    // The rest have no factor to spare for the source's alpha.
    if (alpha == Alpha::straight) return std::nullopt;
    if (blend == Blend::screen) return covering(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR);
    if (blend == Blend::multiply)
        return darkening(SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    return std::nullopt;
}

}  // namespace

Alpha alpha_of(SDL_Texture* texture) {
    SDL_BlendMode mode{};
    SDL_GetTextureBlendMode(texture, &mode);
    return mode == blend_mode(Blend::normal, Alpha::premultiplied) ? Alpha::premultiplied : Alpha::straight;
}

bool set_blend(SDL_Texture* texture, Blend blend, Alpha alpha) {
    const std::optional<SDL_BlendMode> mode = blend_mode(blend, alpha);
    return mode && succeeded(SDL_SetTextureBlendMode(texture, *mode));
}

}  // namespace kineo::detail::sdl
