#pragma once

#include "render/sdl/api.hpp"

namespace kineo::detail::sdl {

enum class Alpha : bool { straight, premultiplied };

/// Going by its blend mode.
[[nodiscard]] Alpha alpha_of(SDL_Texture* texture);

/// False if SDL, or the renderer that the texture belongs to, has no way to blend such pixels so.
[[nodiscard]] bool set_blend(SDL_Texture* texture, Blend blend, Alpha alpha);

}  // namespace kineo::detail::sdl
