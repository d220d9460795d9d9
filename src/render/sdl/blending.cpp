#include "render/sdl/blending.hpp"

namespace kineo::detail::sdl {
namespace {

/// Alpha is blended as in source-over.
SDL_BlendMode with_alpha_over(SDL_BlendFactor source, SDL_BlendFactor under) {
    return SDL_ComposeCustomBlendMode(source, under, SDL_BLENDOPERATION_ADD, SDL_BLENDFACTOR_ONE,
                                      SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
}

/// The target's alpha stays, so this is exact over opaque pixels and draws nothing over clear ones.
SDL_BlendMode with_alpha_kept(SDL_BlendFactor source, SDL_BlendFactor under, SDL_BlendOperation operation) {
    return SDL_ComposeCustomBlendMode(source, under, operation, SDL_BLENDFACTOR_ZERO, SDL_BLENDFACTOR_ONE, operation);
}

std::optional<SDL_BlendMode> compose_mode(Blend blend, Alpha alpha) {
    const SDL_BlendFactor source = alpha == Alpha::straight ? SDL_BLENDFACTOR_SRC_ALPHA : SDL_BLENDFACTOR_ONE;
    if (blend == Blend::normal) return with_alpha_over(source, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA);
    if (blend == Blend::add) return with_alpha_over(source, SDL_BLENDFACTOR_ONE);
    if (blend == Blend::subtract) return with_alpha_kept(source, SDL_BLENDFACTOR_ONE, SDL_BLENDOPERATION_REV_SUBTRACT);
    // The other modes have no blend factor left to multiply by the source's alpha.
    if (alpha == Alpha::straight) return std::nullopt;
    if (blend == Blend::screen) return with_alpha_over(SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR);
    if (blend == Blend::multiply)
        return with_alpha_kept(SDL_BLENDFACTOR_DST_COLOR, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
    return std::nullopt;
}

}  // namespace

Alpha alpha_of(SDL_Texture* texture) {
    SDL_BlendMode mode{};
    SDL_GetTextureBlendMode(texture, &mode);
    return mode == compose_mode(Blend::normal, Alpha::premultiplied) ? Alpha::premultiplied : Alpha::straight;
}

bool supports(SDL_Texture* texture, SDL_BlendMode mode) {
    // SDL has no query for this.
    SDL_BlendMode before{};
    SDL_GetTextureBlendMode(texture, &before);
    const bool accepted = succeeded(SDL_SetTextureBlendMode(texture, mode));
    SDL_SetTextureBlendMode(texture, before);
    return accepted;
}

std::optional<SDL_BlendMode> blend_mode(SDL_Texture* texture, Blend blend, Alpha alpha) {
    const std::optional<SDL_BlendMode> mode = compose_mode(blend, alpha);
    return texture != nullptr && mode && supports(texture, *mode) ? mode : std::nullopt;
}

}  // namespace kineo::detail::sdl
