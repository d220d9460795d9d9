#pragma once

// For the few functions whose callers are fast only if they are inlined, however large the calling file is.
#ifdef __GNUC__
#define KINEO_ALWAYS_INLINE [[gnu::always_inline]] inline
#else
#define KINEO_ALWAYS_INLINE inline
#endif
