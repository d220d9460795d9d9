// A flipbook, a tween and a skeleton in an SDL2 window, from C.
// Usage: c-sdl SAMPLES_FOLDER [--test PICTURE]. A test runs for a second, and compares with the CPU renderer.
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <kineo/kineo.h>
#include <stdio.h>

enum { width = 320, height = 240, max_textures = 16 };
static const kineo_color background = {43, 36, 71, 255};

static int ok(kineo_status status) {
    (void)fputs(kineo_message(), stderr);  // A call that succeeds may still have warnings.
    return status == KINEO_OK;
}

/// Returns 0 if it fails.
static kineo_sprite add(kineo_world world, const char* folder, const char* file, const char* clip, kineo_vec2 at) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", folder, file);
    kineo_placement placement = KINEO_PLACEMENT_INIT;
    placement.position = at;
    kineo_asset asset;
    kineo_sprite sprite = 0;
    if (ok(kineo_asset_load(path, NULL, &asset))) ok(kineo_world_add(world, asset, clip, &placement, &sprite));
    kineo_destroy(asset);  // The world keeps what it needs.
    return sprite;
}

static SDL_Texture* upload(SDL_Renderer* renderer, kineo_list list, uint64_t key) {
    kineo_image image;
    const kineo_color* pixels;
    int32_t w;
    int32_t h;
    SDL_Texture* texture = NULL;
    if (ok(kineo_texture_load(list, key, NULL, &image)) && ok(kineo_image_pixels(image, &pixels, &w, &h))) {
        texture = SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, w, h);
        SDL_UpdateTexture(texture, NULL, pixels, 4 * w);
    }
    kineo_destroy(image);
    return texture;
}

static SDL_Texture* texture_for(SDL_Renderer* renderer, kineo_list list, uint64_t key) {
    static uint64_t keys[max_textures];
    static SDL_Texture* textures[max_textures];
    for (int i = 0; i < max_textures; ++i) {
        if (keys[i] == 0) {
            keys[i] = key;
            textures[i] = upload(renderer, list, key);
        }
        if (keys[i] == key) return textures[i];
    }
    return NULL;
}

static void render(SDL_Renderer* renderer, kineo_list list) {
    SDL_SetRenderDrawColor(renderer, background.r, background.g, background.b, background.a);
    SDL_RenderClear(renderer);
    kineo_list_data data = {.size = sizeof data};
    ok(kineo_list_get_data(list, &data));
    for (uint32_t i = 0; i < data.run_count; ++i) {
        const kineo_run* run = &data.runs[i];
        SDL_Texture* texture = texture_for(renderer, list, run->texture);
        SDL_SetTextureBlendMode(texture, run->blend == KINEO_BLEND_ADD ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
        SDL_RenderGeometry(renderer, texture, (const SDL_Vertex*)run->vertices, (int)run->vertex_count,
                           (const int*)run->indices, (int)run->index_count);
    }
}

static int differ(kineo_color a, kineo_color b) {
    return SDL_abs(a.r - b.r) + SDL_abs(a.g - b.g) + SDL_abs(a.b - b.b) > 48;
}

/// SDL's software renderer rounds a triangle's corners, so the skeleton's edges differ a little.
static int matches_cpu_renderer(SDL_Renderer* renderer, kineo_list list, const char* picture) {
    static kineo_color shown[width * height];
    static kineo_color expected[width * height];
    SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, shown, 4 * width);
    kineo_renderer cpu;
    ok(kineo_renderer_create(&(kineo_renderer_options){sizeof(kineo_renderer_options), KINEO_SAMPLING_NEAREST, NULL},
                             &cpu));
    ok(kineo_renderer_draw(cpu, list, &background, expected, width, height));
    kineo_destroy(cpu);
    int covered = 0;
    int wrong = 0;
    for (int i = 0; i < width * height; ++i) {
        covered += differ(expected[i], background);
        wrong += differ(expected[i], shown[i]);
    }
    printf("The sprites cover %d pixels, and %d differ.\n", covered, wrong);
    return ok(kineo_save_png(picture, shown, width, height)) && covered > 5000 && wrong < covered / 5;
}

int main(int argc, char** argv) {
    const char* samples = argc > 1 ? argv[1] : "samples";
    const char* picture = argc > 3 && SDL_strcmp(argv[2], "--test") == 0 ? argv[3] : NULL;

    kineo_world world;
    kineo_list list;
    if (!ok(kineo_world_create(NULL, &world)) || !ok(kineo_list_create(&list))) return 1;
    const kineo_sprite coin = add(world, samples, "coin.achj", "Spin", (kineo_vec2){40, 40});
    if (!coin || !add(world, samples, "hero.achx", "Walk", (kineo_vec2){50, 220}) ||
        !add(world, samples, "fox-skeleton/fox.json", "Walk", (kineo_vec2){210, 230}))
        return 1;
    const kineo_step bob = {.kind = KINEO_STEP_MOVE_BY, .point = {0, 60}, .duration = 1, .ease = "easeInOut"};
    const kineo_tween_options for_ever = {.size = sizeof for_ever, .loop = 1, .ping_pong = 1};
    ok(kineo_sprite_start_steps(world, coin, &bob, 1, &for_ever, NULL));

    SDL_Window* window;
    SDL_Renderer* renderer;
    if (SDL_CreateWindowAndRenderer(width, height, 0, &window, &renderer) != 0) {
        (void)fprintf(stderr, "%s\n", SDL_GetError());
        return 1;
    }
    for (int tick = 0; picture != NULL ? tick < 60 : !SDL_QuitRequested(); ++tick) {
        const kineo_event* events;
        size_t count;
        ok(kineo_world_advance(world, 1.0 / 60, &events, &count));
        for (size_t i = 0; i < count; ++i) printf("%s %s\n", events[i].name, events[i].payload);
        ok(kineo_list_clear(list));
        ok(kineo_world_draw(world, list, NULL));
        if (picture != NULL) continue;
        render(renderer, list);
        SDL_RenderPresent(renderer);
        SDL_Delay(16);
    }
    render(renderer, list);
    const int passed = picture == NULL || matches_cpu_renderer(renderer, list, picture);

    kineo_destroy(list);
    kineo_destroy(world);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return !passed;
}
