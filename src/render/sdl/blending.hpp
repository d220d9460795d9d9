#pragma once

#include <optional>

#include "render/sdl/api.hpp"

namespace kineo::detail::sdl {

enum class Alpha : bool { straight, premultiplied };

/// Premultiplied only if the texture has the premultiplied blend mode.
[[nodiscard]] Alpha alpha_of(SDL_Texture* texture);

/// Whether the texture's SDL renderer has this mode. The texture keeps the mode that it had.
[[nodiscard]] bool supports(SDL_Texture* texture, SDL_BlendMode mode);

/// The SDL mode that draws the texture with `blend`, if its SDL renderer has one.
[[nodiscard]] std::optional<SDL_BlendMode> blend_mode(SDL_Texture* texture, Blend blend, Alpha alpha);

}  // namespace kineo::detail::sdl
