#pragma once

#include "kineo/kineo.h"

// What the package calls besides kineo.h, whose conventions these keep.
extern "C" {

// ---- In every build ----

/// Gives each texture of an asset or a library its pixels, so that drawing reads no file. Call it before the first
/// draw, and again if the host is then waiting for a file or a picture.
kineo_status kineo_web_load_pictures(void* owner);

/// The name of a clip of the sprite's asset.
kineo_status kineo_web_clip_name(kineo_world world, kineo_sprite sprite, uint32_t clip, const char** name);

/// An OpenGL renderer for the current WebGL context.
kineo_status kineo_web_renderer_create(kineo_sampling sampling, void** renderer);
kineo_status kineo_web_renderer_draw(void* renderer, kineo_list list, int32_t width, int32_t height);

/// The bytes that are allocated.
size_t kineo_web_memory_used();

// ---- With the readers ----

/// Writes to the host, for each document in a folder, its kind, a tab and its path. The kind is an index of
/// `Document::content`, or -1 if it does not load.
kineo_status kineo_web_list_documents(const char* folder);

// ---- For the page. What they make is written to the host. ----

kineo_status kineo_web_bone_length(kineo_asset asset, uint32_t bone, float* length);

kineo_status kineo_web_gif_create(int32_t width, int32_t height, kineo_bool loop, void** gif);
kineo_status kineo_web_gif_add(void* gif, const kineo_color* pixels, double duration);
kineo_status kineo_web_gif_finish(void* gif);

/// Packs a file or a folder, with its sheets embedded.
kineo_status kineo_web_pack(const char* path, const kineo_load_options* options);
}
