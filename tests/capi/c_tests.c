// Uses kineo.h as a C program does. Usage: c-tests SAMPLES_FOLDER KEPT_PACK
#include <kineo/kineo.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char* samples;
static const char* kept_pack;
static int failures;

static int check(int passed, const char* condition, int line) {
    if (!passed) {
        (void)fprintf(stderr, "c_tests.c:%d: failed: %s\n%s", line, condition, kineo_message());
        ++failures;
    }
    return passed;
}
#define CHECK(condition) check((condition) != 0, #condition, __LINE__)
#define OK(call) CHECK((call) == KINEO_OK)
#define FAILS(call, status, words) CHECK((call) == (status) && strstr(kineo_message(), words))

static int same(const char* a, const char* b) { return a != NULL && strcmp(a, b) == 0; }
static int close_to(double a, double b) { return a - b < 1e-3 && b - a < 1e-3; }

/// What a test makes, for `main` to destroy.
static void* owned[64];
static size_t owned_count;
static void* own(void* handle) { return owned[owned_count++] = handle; }

static const char* sample(const char* name) {
    static char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", samples, name);
    return path;
}

static char file_bytes[1 << 18];
static size_t read_file(const char* path) {
    FILE* file = fopen(path, "rb");
    if (file == NULL) return 0;
    const size_t length = fread(file_bytes, 1, sizeof file_bytes, file);
    (void)fclose(file);
    return length;
}

static kineo_asset new_asset(const char* name) {
    kineo_asset asset;
    OK(kineo_asset_load(sample(name), NULL, &asset));
    return own(asset);
}

static kineo_world new_world(void) {
    kineo_world world;
    OK(kineo_world_create(NULL, &world));
    return own(world);
}

static kineo_list new_list(void) {
    kineo_list list;
    OK(kineo_list_create(&list));
    return own(list);
}

static kineo_sprite add(kineo_world world, kineo_asset asset, const char* clip, float x, float y) {
    kineo_placement at = KINEO_PLACEMENT_INIT;
    at.position = (kineo_vec2){x, y};
    kineo_sprite sprite;
    OK(kineo_world_add(world, asset, clip, &at, &sprite));
    return sprite;
}

static kineo_placement placement(kineo_world world, kineo_sprite sprite) {
    kineo_placement at = {.size = sizeof at};
    OK(kineo_sprite_get_placement(world, sprite, &at));
    return at;
}

static kineo_playback playback(kineo_world world, kineo_sprite sprite) {
    kineo_playback now = {.size = sizeof now};
    OK(kineo_sprite_get_playback(world, sprite, &now));
    return now;
}

static float property(kineo_world world, kineo_sprite sprite, kineo_property which) {
    float value = -1;
    OK(kineo_sprite_get_property(world, sprite, which, &value));
    return value;
}

static kineo_list_data draw(kineo_world world, kineo_list list) {
    kineo_list_data data = {.size = sizeof data};
    OK(kineo_list_clear(list));
    OK(kineo_world_draw(world, list, NULL));
    OK(kineo_list_get_data(list, &data));
    return data;
}

/// The first event of the step that has this kind, or one of zeros.
static kineo_event step(kineo_world world, double dt, kineo_event_kind kind) {
    const kineo_event* events;
    size_t count;
    OK(kineo_world_advance(world, dt, &events, &count));
    for (size_t i = 0; i < count; ++i)
        if (events[i].kind == kind) return events[i];
    return (kineo_event){0};
}

static void bad_handles_are_errors(void) {
    kineo_world gone;
    OK(kineo_world_create(NULL, &gone));
    kineo_destroy(gone);
    kineo_world world = new_world();  // It takes the same slot.
    CHECK(world != gone);
    kineo_destroy(gone);
    kineo_destroy(NULL);
    FAILS(kineo_world_advance(gone, 1, NULL, NULL), KINEO_BAD_HANDLE, "the world has been destroyed");
    FAILS(kineo_world_advance(NULL, 1, NULL, NULL), KINEO_BAD_HANDLE, "the world is null");
    FAILS(kineo_list_clear((kineo_list)world), KINEO_BAD_HANDLE, "another kind");
    CHECK(kineo_list_clear((kineo_list)&failures) == KINEO_BAD_HANDLE);
    OK(kineo_world_advance(world, 1, NULL, NULL));
    CHECK(same(kineo_message(), "") && kineo_diagnostic_at(0) == NULL);

    kineo_player player = (kineo_player)world;
    CHECK(kineo_player_create(NULL, &player) == KINEO_BAD_HANDLE && player == NULL);
    FAILS(kineo_world_create(NULL, NULL), KINEO_BAD_ARGUMENT, "world is null");

    kineo_asset coin = new_asset("coin.achj");
    const kineo_sprite sprite = add(world, coin, NULL, 0, 0);
    FAILS(kineo_sprite_play(world, sprite, NULL, NULL), KINEO_BAD_ARGUMENT, "clip is null");
    OK(kineo_world_remove(world, sprite));
    add(world, coin, NULL, 0, 0);
    FAILS(kineo_sprite_seek(world, sprite, 0), KINEO_BAD_HANDLE, "not in the world");
    CHECK(kineo_sprite_seek(world, 0, 0) == KINEO_BAD_HANDLE);
    CHECK(kineo_sprite_seek(world, UINT64_MAX, 0) == KINEO_BAD_HANDLE);

    kineo_destroy(coin);  // The world still has it.
    CHECK(draw(world, new_list()).vertex_count == 4);
}

static void structs_of_other_releases_work(void) {
    kineo_world world = new_world();
    kineo_asset coin = new_asset("coin.achj");
    kineo_sprite sprite;
    const kineo_placement older = {.size = offsetof(kineo_placement, rotation), .position = {3, 4}, .rotation = 9};
    OK(kineo_world_add(world, coin, NULL, &older, &sprite));
    const kineo_placement got = placement(world, sprite);
    CHECK(got.position.y == 4 && got.rotation == 0 && got.scale.x == 1 && got.tint.a == 255);

    kineo_placement shorter = {.size = offsetof(kineo_placement, rotation), .rotation = 9};
    OK(kineo_sprite_get_placement(world, sprite, &shorter));
    CHECK(shorter.position.x == 3 && shorter.rotation == 9);

    struct {
        kineo_placement known;
        int32_t later;
    } newer = {KINEO_PLACEMENT_INIT, 7};
    newer.known.size = sizeof newer;
    FAILS(kineo_sprite_set_placement(world, sprite, &newer.known), KINEO_BAD_ARGUMENT, "this release");
    OK(kineo_sprite_get_placement(world, sprite, &newer.known));
    CHECK(newer.later == 0 && newer.known.size == sizeof newer);
    OK(kineo_sprite_set_placement(world, sprite, &newer.known));

    kineo_placement unsized = {0};
    FAILS(kineo_sprite_get_placement(world, sprite, &unsized), KINEO_BAD_ARGUMENT, "sizeof");
}

static void loading_says_what_is_wrong(void) {
    kineo_asset asset;
    FAILS(kineo_asset_load(sample("none.achx"), NULL, &asset), KINEO_FILE_ACCESS, "none.achx");
    CHECK(asset == NULL);
    CHECK(kineo_asset_load_bytes("hello", 5, "a.txt", NULL, &asset) == KINEO_UNKNOWN_FORMAT);

    const char bad[] = "<AnimationChainArraySave><AnimationChain><Name>A</Name><Frame>\n"
                       "<FrameLength>fast</FrameLength></Frame></AnimationChain></AnimationChainArraySave>";
    FAILS(kineo_asset_load_bytes(bad, sizeof bad - 1, "bad.achx", NULL, &asset), KINEO_BAD_DATA, "bad.achx:2");
    const kineo_diagnostic* first = kineo_diagnostic_at(0);
    CHECK(first && first->status == KINEO_BAD_DATA && first->line == 2 && same(first->file, "bad.achx") &&
          strstr(first->message, "fast"));

    OK(kineo_asset_load_bytes(file_bytes, read_file(sample("coin.achj")), "elsewhere/coin.achj", NULL, &asset));
    own(asset);
    first = kineo_diagnostic_at(0);
    CHECK(first && first->status == KINEO_OK && strstr(first->message, "coin.png"));

    kineo_load_options options = {.size = sizeof options, .grid_width = 28, .grid_height = 28, .grid_fps = 10};
    options.origin = "center";
    OK(kineo_asset_load(sample("coin.png"), &options, &asset));
    kineo_asset_info info = {.size = sizeof info};
    if (OK(kineo_asset_get_info(own(asset), &info)))
        CHECK(info.clips[0].frame_count == 5 && close_to(info.clips[0].duration, 0.5) && info.clips[0].bounds.x == -14);
    options.origin = "middling";
    FAILS(kineo_asset_load(sample("coin.png"), &options, &asset), KINEO_BAD_ARGUMENT, "origin");
}

/// A file system that has the slime, and counts how often it is released.
static const char* const own_names[] = {"slime.json", "slime.png", "slime.kineo.json", NULL};

static kineo_file_kind own_kind(void* user, const char* path) {
    (void)user;
    for (const char* const* name = own_names; *name != NULL; ++name)
        if (strncmp(path, "art/", 4) == 0 && same(*name, path + 4)) return KINEO_FILE_REGULAR;
    return same(path, "art") ? KINEO_FILE_FOLDER : KINEO_FILE_MISSING;
}

static int64_t own_read(void* user, const char* path, void* buffer, size_t capacity) {
    if (own_kind(user, path) != KINEO_FILE_REGULAR) return -1;
    const size_t length = read_file(sample(path + 4));
    memcpy(buffer, file_bytes, length < capacity ? length : capacity);
    return (int64_t)length;
}

static const char* own_list(void* user, const char* folder, size_t index) {
    return own_kind(user, folder) == KINEO_FILE_FOLDER ? own_names[index] : NULL;
}

static void own_release(void* user) { ++*(int*)user; }

static void callbacks_are_a_file_system(void) {
    int releases = 0;
    kineo_file_callbacks callbacks = {sizeof callbacks, &releases, own_kind, NULL, own_list, own_release};
    kineo_load_options options = {.size = sizeof options, .root = "art"};
    FAILS(kineo_files_create(&callbacks, &options.files), KINEO_BAD_ARGUMENT, "read");
    callbacks.read = own_read;
    OK(kineo_files_create(&callbacks, &options.files));
    FAILS(kineo_files_add(options.files, "a", "", 0), KINEO_REFUSED, "memory");
    kineo_library library;
    OK(kineo_library_create(&options, &library));
    kineo_destroy(options.files);
    CHECK(releases == 0);

    OK(kineo_library_load_folder(library, ""));
    kineo_asset slime;
    OK(kineo_library_asset(library, "slime.json", &slime));
    CHECK(kineo_library_load(library, "hero.achx", NULL) == KINEO_FILE_ACCESS);
    kineo_destroy(library);
    CHECK(releases == 1);

    kineo_world world = new_world();
    const kineo_shape* shapes;
    size_t count;
    OK(kineo_sprite_shapes(world, add(world, own(slime), NULL, 0, 0), &shapes, &count));
    CHECK(count == 1 && same(shapes[0].name, "Body") && shapes[0].vertex_count == 4);  // It is the sidecar's.
}

static void a_library_reloads(void) {
    kineo_load_options options = {.size = sizeof options};
    CHECK(kineo_files_create_zip("no zip", 6, &options.files) != KINEO_OK && options.files == NULL);
    OK(kineo_files_create_memory(&options.files));
    kineo_files files = own(options.files);
    OK(kineo_files_add(files, "coin.png", file_bytes, read_file(sample("coin.png"))));
    const size_t length = read_file(sample("coin.achj"));
    file_bytes[length] = '\0';
    OK(kineo_files_add(files, "coin.achj", file_bytes, length));
    kineo_library library;
    OK(kineo_library_create(&options, &library));
    const char* id;
    OK(kineo_library_load(own(library), "coin.achj", &id));
    CHECK(same(id, "coin"));
    kineo_asset coin;
    FAILS(kineo_library_asset(library, "coim", &coin), KINEO_NOT_FOUND, "\"coin\"");
    OK(kineo_library_asset(library, "coin", &coin));
    kineo_world world = new_world();
    const kineo_sprite sprite = add(world, own(coin), NULL, 0, 0);
    kineo_player player;
    OK(kineo_player_create(coin, &player));

    char* first_length = strstr(file_bytes, "0.14");
    if (first_length != NULL) first_length[0] = '9';
    OK(kineo_files_add(files, "coin.achj", file_bytes, length));
    OK(kineo_files_add(files, "coin.png", file_bytes, read_file(sample("hero.png"))));
    void* targets[] = {world, own(player), files};
    kineo_changes changes = {.size = sizeof changes};
    CHECK(kineo_library_reload(library, targets, 3, &changes) == KINEO_BAD_HANDLE);
    OK(kineo_library_reload(library, targets, 2, &changes));
    CHECK(changes.asset_count == 1 && changes.texture_count == 1 && same(changes.texture_paths[0], "coin.png"));
    OK(kineo_world_advance(world, 0.2, NULL, NULL));
    OK(kineo_player_advance(player, 0.2, NULL, NULL));
    kineo_playback now = {.size = sizeof now};
    OK(kineo_player_get_playback(player, &now));
    CHECK(playback(world, sprite).frame == 0 && now.frame == 0);

    OK(kineo_library_unload_folder(library, ""));
    CHECK(kineo_library_asset(library, "coin", &coin) == KINEO_NOT_FOUND);
}

static void a_pack_plays_and_saves(void) {
    kineo_library mapped;
    kineo_library pack;
    OK(kineo_pack_open(kept_pack, &mapped));
    const size_t pack_length = read_file(kept_pack);
    CHECK(kineo_pack_open_bytes(file_bytes, pack_length / 2, "game.kineo", &pack) == KINEO_BAD_DATA);
    OK(kineo_pack_open_bytes(file_bytes, pack_length, "game.kineo", &pack));
    memset(file_bytes, 0, pack_length);
    kineo_library_info entries = {.size = sizeof entries};
    OK(kineo_library_get_info(own(pack), &entries));
    CHECK(entries.asset_count == 2 && same(entries.assets[1], "puppet") && same(entries.tweens[0], "hop"));
    FAILS(kineo_library_load_folder(pack, ""), KINEO_REFUSED, "pack");

    kineo_asset knight;
    kineo_graph brain;
    kineo_tween hop;
    FAILS(kineo_library_graph(pack, "heart", &brain), KINEO_NOT_FOUND, "heart");
    OK(kineo_library_asset(pack, "knight", &knight));
    OK(kineo_library_graph_for(pack, "knight", &brain));
    OK(kineo_library_tween(pack, "hop", &hop));
    kineo_world world = new_world();
    const kineo_sprite sprite = add(world, own(knight), NULL, 0, 0);
    OK(kineo_sprite_set_graph(world, sprite, own(brain)));
    OK(kineo_sprite_set_number(world, sprite, "lives", 2));
    FAILS(kineo_sprite_set_number(world, sprite, "lives", 2.5), KINEO_BAD_ARGUMENT, "lives");
    OK(kineo_sprite_start_tween(world, sprite, own(hop), NULL, NULL));
    OK(kineo_world_advance(world, 0.1, NULL, NULL));

    const void* saved;
    size_t length;
    CHECK(kineo_world_save(world, own(mapped), &saved, &length) == KINEO_NOT_FOUND);
    OK(kineo_world_save(world, pack, &saved, &length));
    kineo_world restored = new_world();
    CHECK(kineo_world_restore(restored, mapped, saved, length - 1) == KINEO_BAD_DATA);
    OK(kineo_world_restore(restored, mapped, saved, length));
    CHECK(close_to(property(restored, sprite, KINEO_PROPERTY_Y), -20) && playback(restored, sprite).frame == 1);

    kineo_asset_info info = {.size = sizeof info};
    kineo_texture_info sheet = {.size = sizeof sheet};
    if (OK(kineo_asset_get_info(knight, &info)) && OK(kineo_texture_get_info(knight, info.textures[0], &sheet)))
        CHECK(sheet.width == 16 && sheet.sampling == KINEO_SAMPLING_BILINEAR && memcmp(sheet.png, "\x89PNG", 4) == 0);
}

static void a_player_plays(void) {
    kineo_player player;
    OK(kineo_player_create(new_asset("hero.achx"), &player));
    FAILS(kineo_player_play(own(player), "Wlak", NULL), KINEO_NOT_FOUND, "there is no clip \"Wlak\"");
    kineo_play_options options = {.size = sizeof options, .track = 1};
    FAILS(kineo_player_play(player, "Walk", &options), KINEO_REFUSED, "tracks");
    OK(kineo_player_play(player, "Attack", NULL));
    options = (kineo_play_options){.size = sizeof options, .flags = KINEO_PLAY_QUEUE};
    OK(kineo_player_play(player, "Walk", &options));
    OK(kineo_player_set_speed(player, 2));
    const kineo_event* events;
    size_t count;
    OK(kineo_player_advance(player, 0.15, &events, &count));
    CHECK(count > 0 && same(events[count - 1].name, "hit") && close_to(events[count - 1].at, 0.14));

    const void* saved;
    size_t length;
    kineo_playback now = {.size = sizeof now};
    OK(kineo_player_save(player, &saved, &length));
    OK(kineo_player_advance(player, 5, NULL, NULL));
    OK(kineo_player_get_playback(player, &now));
    CHECK(now.clip == 1 && now.cycles > 0);
    OK(kineo_player_restore(player, saved, length));
    OK(kineo_player_set_paused(player, 1));
    OK(kineo_player_get_playback(player, &now));
    CHECK(now.clip == 2 && now.frame == 2 && now.paused && now.speed == 2 && close_to(now.time, 0.3));

    kineo_list list = new_list();
    kineo_rect bounds;
    kineo_placement at = KINEO_PLACEMENT_INIT;
    at.position.x = 100;
    OK(kineo_player_seek(player, 0));
    OK(kineo_player_draw(player, list, &at));
    OK(kineo_list_bounds(list, &bounds));
    CHECK(bounds.x == 68 && bounds.width == 55);

    OK(kineo_player_create(new_asset("fox-skeleton/fox.json"), &player));
    OK(kineo_player_draw(own(player), list, NULL));
    kineo_list_data data = {.size = sizeof data};
    OK(kineo_list_get_data(list, &data));
    CHECK(data.run_count > 1 && !data.runs[0].is_mesh && data.runs[1].is_mesh && data.mesh_index_count > 0);
}

static void bulk_calls_set_each_sprite(void) {
    kineo_world world = new_world();
    kineo_asset hero = new_asset("hero.achx");
    const kineo_sprite sprites[] = {add(world, hero, NULL, 0, 0), 0, add(world, hero, NULL, 0, 0)};
    const kineo_vec2 positions[] = {{1, 2}, {3, 4}, {5, 6}};
    FAILS(kineo_world_set_positions(world, sprites, positions, 3), KINEO_BAD_HANDLE, "sprites[1]");
    CHECK(placement(world, sprites[2]).position.y == 6);
    OK(kineo_world_set_positions(world, NULL, NULL, 0));
    FAILS(kineo_world_set_positions(world, sprites, NULL, 1), KINEO_BAD_ARGUMENT, "positions");
    OK(kineo_world_set_matrices(world, sprites, &(kineo_matrix){2, 0, 0, 3, 8, 9}, 1));
    CHECK(placement(world, sprites[0]).scale.y == 3);
    OK(kineo_world_set_transforms(world, sprites, &(kineo_transform){{7, 8}, 0.5F, {1, 2}}, 1));
    CHECK(placement(world, sprites[0]).rotation == 0.5F);
    OK(kineo_world_set_tints(world, sprites, &(kineo_color){1, 2, 3, 255}, 1));
    OK(kineo_world_set_orders(world, sprites, &(float){1}, 1));
    kineo_list list = new_list();
    const kineo_list_data data = draw(world, list);
    CHECK(data.vertex_count == 8 && data.vertices[4].color.b == 3);
    CHECK(kineo_world_play_clips(world, sprites, &(int32_t){99}, 1) == KINEO_NOT_FOUND);
    OK(kineo_world_play_clips(world, sprites, &(int32_t){2}, 1));

    OK(kineo_sprite_set_user_data(world, sprites[0], UINT64_MAX - 1));
    kineo_world snapshot = new_world();
    OK(kineo_world_copy(snapshot, world));
    const kineo_event hit = step(world, 0.3, KINEO_EVENT_AUTHORED);
    OK(kineo_world_remove(world, sprites[0]));
    CHECK(same(hit.name, "hit") && hit.sprite == sprites[0] && hit.user_data == UINT64_MAX - 1 && hit.frame == 2);
    OK(kineo_world_copy(world, snapshot));
    const kineo_sprite* all;
    size_t count;
    OK(kineo_world_sprites(world, &all, &count));
    CHECK(count == 2 && all[0] == sprites[0] && playback(world, all[0]).time == 0);

    OK(kineo_world_advance(world, 0, NULL, NULL));  // The clip starts.
    OK(kineo_sprite_opt_in(world, sprites[0], 1, 0));
    OK(kineo_sprite_freeze(world, sprites[0], 1));
    OK(kineo_sprite_set_speed(world, sprites[0], 0.5));
    CHECK(close_to(step(world, 1.2, KINEO_EVENT_FRAME_CHANGED).at, 1.16));
    OK(kineo_sprite_set_paused(world, sprites[0], 1));
    CHECK(playback(world, sprites[0]).paused);
    OK(kineo_sprite_set_visible(world, sprites[0], 0));
    CHECK(draw(world, list).vertex_count == 4);
}

static void a_graph_chooses_clips(void) {
    kineo_world world = new_world();
    const kineo_sprite hero = add(world, new_asset("hero.achx"), NULL, 0, 0);
    FAILS(kineo_sprite_fire(world, hero, "attack"), KINEO_REFUSED, "no graph");
    kineo_graph graph;
    OK(kineo_graph_load(sample("hero-graph.json"), NULL, &graph));
    OK(kineo_sprite_set_graph(world, hero, own(graph)));
    FAILS(kineo_sprite_set_number(world, hero, "sped", 1), KINEO_NOT_FOUND, "sped");
    FAILS(kineo_sprite_set_text(world, hero, "facing", "up"), KINEO_BAD_ARGUMENT, "facing");
    FAILS(kineo_sprite_request(world, hero, "Hurt"), KINEO_REFUSED, "Hurt");
    OK(kineo_sprite_set_number(world, hero, "speed", 1));
    CHECK(same(step(world, 0.01, KINEO_EVENT_AUTHORED).payload, "right"));
    OK(kineo_sprite_face(world, hero, "facing", -1, 0));
    OK(kineo_sprite_fire(world, hero, "attack"));
    OK(kineo_world_advance(world, 0.3, NULL, NULL));
    const char* state = NULL;
    OK(kineo_sprite_get_state(world, hero, &state));
    CHECK(same(state, "Attack"));
    const kineo_shape* shapes;
    size_t count;
    OK(kineo_sprite_shapes(world, hero, &shapes, &count));
    CHECK(count == 1 && shapes[0].center.x < 0);
    OK(kineo_sprite_set_graph(world, hero, NULL));
    CHECK(kineo_sprite_get_state(world, hero, &state) == KINEO_REFUSED);
}

static void steps_tween_a_sprite(void) {
    kineo_world world = new_world();
    const kineo_sprite coin = add(world, new_asset("coin.achj"), NULL, 0, 0);
    kineo_step steps[] = {{.kind = KINEO_STEP_MOVE_TO, .point = {100, 0}, .duration = 1},
                          {.kind = KINEO_STEP_WAIT, .duration = 0.5},
                          {.kind = KINEO_STEP_TO, .property = KINEO_PROPERTY_ALPHA, .duration = 1, .ease = "slow"}};
    const kineo_tween_options options = {.size = sizeof options, .tag = "gone"};
    uint32_t run = 0;
    FAILS(kineo_sprite_start_steps(world, coin, steps, 3, &options, &run), KINEO_NOT_FOUND, "slow");
    OK(kineo_world_advance(world, 1, NULL, NULL));
    CHECK(placement(world, coin).position.x == 0);
    steps[2].ease = "quadraticIn";
    OK(kineo_sprite_start_steps(world, coin, steps, 3, &options, &run));
    OK(kineo_world_advance(world, 2, NULL, NULL));
    CHECK(placement(world, coin).position.x == 100 && close_to(property(world, coin, KINEO_PROPERTY_ALPHA), 0.75));
    const kineo_event end = step(world, 1, KINEO_EVENT_TWEEN_FINISHED);
    CHECK(same(end.name, "gone") && end.run == run && end.clip == -1);
    CHECK(kineo_sprite_end_tween(world, coin, run, 1) == KINEO_NOT_FOUND);
    steps[0].point.x = NAN;
    CHECK(kineo_sprite_start_steps(world, coin, steps, 1, NULL, NULL) == KINEO_BAD_ARGUMENT);

    kineo_tween bound;
    OK(kineo_tween_load(sample("story/animation/bound.json"), NULL, &bound));
    OK(kineo_sprite_start_tween(world, coin, own(bound), NULL, NULL));
    OK(kineo_sprite_end_tween(world, coin, 0, 1));
    CHECK(property(world, coin, KINEO_PROPERTY_X) == -400);
    FAILS(kineo_sprite_set_property(world, coin, 99, 1), KINEO_BAD_ARGUMENT, "property");
}

static void shapes_hit_each_other(void) {
    kineo_world world = new_world();
    const kineo_sprite hero = add(world, new_asset("hero.achx"), "Attack", 0, 0);
    const kineo_sprite slime = add(world, new_asset("slime.json"), NULL, 40, -40);
    const kineo_contact* contacts;
    size_t count;
    OK(kineo_sprite_seek(world, hero, 0.3));
    OK(kineo_world_contacts(world, "HitBox", "Body", &contacts, &count));
    CHECK(count == 1 && contacts[0].hitter == hero && contacts[0].target == slime);
    OK(kineo_sprite_set_flips(world, hero, 1, 0));
    OK(kineo_world_contacts(world, "HitBox", "Body", &contacts, &count));
    CHECK(count == 0);
    OK(kineo_sprite_set_position(world, slime, -40, -40));
    OK(kineo_sprite_set_teams(world, hero, 1, 2));
    OK(kineo_world_contacts(world, "HitBox", "Body", &contacts, &count));
    CHECK(count == 0);

    const kineo_sprite* found;
    OK(kineo_world_touching(world, &(kineo_shape){.name = "Body", .center = {-40, -40}, .radius = 2}, &found, &count));
    CHECK(count == 1 && found[0] == slime);
    kineo_sprite picked;
    CHECK(kineo_world_pick(world, 0, -10, NULL, &picked) == KINEO_OK && picked == hero);
    CHECK(kineo_world_pick(world, 900, 0, NULL, &picked) == KINEO_OK && picked == 0);
}

static void a_skeleton_is_posed(void) {
    kineo_world world = new_world();
    kineo_asset asset = new_asset("fox-skeleton/fox.json");
    kineo_asset_info info = {.size = sizeof info};
    OK(kineo_asset_get_info(asset, &info));
    CHECK(info.is_skeleton && same(info.bones[0], "root") && same(info.sets[info.set_count - 1], "winter"));
    const kineo_sprite fox = add(world, asset, "Idle", 100, 0);
    const kineo_sprite coin = add(world, new_asset("coin.achj"), NULL, 0, 0);
    FAILS(kineo_skeleton_reset_physics(world, coin), KINEO_REFUSED, "not a skeleton");
    OK(kineo_skeleton_reset_physics(world, fox));
    OK(kineo_skeleton_wear(world, fox, (const char*[]){"winter"}, 1));
    FAILS(kineo_skeleton_wear(world, fox, (const char*[]){"summer"}, 1), KINEO_NOT_FOUND, "summer");
    OK(kineo_skeleton_set_attachment(world, fox, "weapon", "sword"));
    FAILS(kineo_skeleton_set_attachment(world, fox, "weapon", "axe"), KINEO_NOT_FOUND, "axe");
    OK(kineo_skeleton_set_attachment(world, fox, "weapon", NULL));

    kineo_matrix target = {0};
    kineo_rect bounds = {0};
    OK(kineo_skeleton_move_bone(world, fox, "target", 30, -50));
    OK(kineo_skeleton_aim_bone(world, fox, "target", 30, 0, 1));
    OK(kineo_sprite_point(world, fox, "target", &target));
    CHECK(close_to(target.tx, 130) && close_to(target.ty, -50) && close_to(target.b, 1));
    OK(kineo_sprite_attach(world, coin, fox, "target"));
    CHECK(kineo_sprite_attach(world, fox, coin, NULL) == KINEO_REFUSED);
    OK(kineo_sprite_bounds(world, coin, &bounds));
    CHECK(close_to(bounds.x + bounds.width / 2, 130));
    OK(kineo_sprite_attach(world, coin, 0, NULL));
    CHECK(close_to(placement(world, coin).position.x, 130));
    OK(kineo_skeleton_reset_bone(world, fox, "target"));
    FAILS(kineo_skeleton_aim_bone(world, fox, "target", NAN, 0, 1), KINEO_BAD_ARGUMENT, "finite");
    FAILS(kineo_sprite_point(world, fox, "wing", &target), KINEO_NOT_FOUND, "wing");

    OK(kineo_sprite_play(world, fox, "Cast", &(kineo_play_options){.size = sizeof(kineo_play_options), .track = 1}));
    OK(kineo_skeleton_mix_track(world, fox, 1, 0.5F, 1));
    const kineo_event spell = step(world, 2, KINEO_EVENT_AUTHORED);
    CHECK(same(spell.name, "spell") && spell.track == 1);
    OK(kineo_skeleton_clear_track(world, fox, 1, 0));
    FAILS(kineo_skeleton_clear_track(world, fox, 32, 0), KINEO_BAD_ARGUMENT, "track");

    kineo_vec2 motion = {0};
    OK(kineo_skeleton_set_root_bone(world, fox, "root"));
    OK(kineo_sprite_play(world, fox, "Dash", NULL));
    OK(kineo_world_advance(world, 5, NULL, NULL));
    OK(kineo_sprite_set_flips(world, fox, 1, 0));
    OK(kineo_skeleton_take_root_motion(world, fox, &motion));
    CHECK(close_to(motion.x, -120));
}

static void textures_and_pixels_agree(void) {
    kineo_world world = new_world();
    kineo_list list = new_list();
    kineo_asset asset = new_asset("coin.achj");
    const kineo_sprite coin = add(world, asset, NULL, 14, 14);
    const kineo_list_data data = draw(world, list);
    if (!CHECK(data.run_count == 1)) return;
    const kineo_run plain = data.runs[0];
    kineo_asset_info info = {.size = sizeof info};
    OK(kineo_asset_get_info(new_asset("coin.achj"), &info));
    CHECK(plain.texture == info.textures[0] && plain.index_count == 6 && plain.colors == NULL);

    kineo_image image;
    const kineo_color* texels;
    int32_t width;
    int32_t height;
    CHECK(kineo_texture_load(list, plain.texture + 1, NULL, &image) == KINEO_NOT_FOUND);
    OK(kineo_texture_load(list, plain.texture, NULL, &image));
    if (!OK(kineo_image_pixels(own(image), &texels, &width, &height))) return;
    const kineo_color middle = texels[14 * width + 14];
    kineo_renderer renderer;
    kineo_color pixels[28][28];
    OK(kineo_renderer_create(NULL, &renderer));
    OK(kineo_renderer_draw(own(renderer), list, &(kineo_color){0, 0, 9, 255}, pixels[0], 28, 28));
    CHECK(middle.a == 255 && memcmp(&pixels[14][14], &middle, sizeof middle) == 0 && pixels[0][0].b == 9);
    CHECK(kineo_renderer_draw(renderer, list, NULL, pixels[0], INT32_MAX, INT32_MAX) == KINEO_OVER_LIMIT);
    CHECK(kineo_renderer_draw(renderer, list, NULL, pixels[0], -1, 28) == KINEO_BAD_ARGUMENT);
    CHECK(kineo_save_png(sample("coin.png/under-a-file.png"), pixels[0], 28, 28) == KINEO_FILE_ACCESS);

    OK(kineo_sprite_set_palette(world, coin, &(kineo_color_swap){middle, {1, 2, 3, 255}}, 1));
    OK(kineo_sprite_set_paint(world, coin, &(kineo_color_transform){{1, 1, 1, 1}, {0, 0.5F, 0, 0}}, KINEO_BLEND_ADD));
    const kineo_run painted = draw(world, list).runs[0];
    CHECK(painted.texture != plain.texture && painted.blend == KINEO_BLEND_ADD && painted.colors[0].add[1] == 0.5F);
    OK(kineo_texture_load(list, painted.texture, NULL, &image));
    if (OK(kineo_image_pixels(own(image), &texels, &width, &height))) CHECK(texels[14 * width + 14].b == 3);

    const kineo_color green = {0, 255, 0, 255};
    const kineo_vertex corners[] = {{{0, 0}, green, {0, 0}}, {{9, 0}, green, {1, 0}}, {{0, 9}, green, {0, 1}}};
    const kineo_view view = {.size = sizeof view, .camera = &(kineo_matrix){2, 0, 0, 2, 0, 0}};
    OK(kineo_list_clear(list));
    OK(kineo_list_set_view(list, &view));
    OK(kineo_list_add_mesh(list, asset, 0, corners, 3, (const uint32_t[]){0, 1, 2}, 3, NULL));
    OK(kineo_renderer_set_texture(renderer, sample("coin.png"), &(kineo_color){255, 200, 255, 255}, 1, 1));
    OK(kineo_renderer_draw(renderer, list, NULL, pixels[0], 28, 28));
    CHECK(pixels[1][14].g == 200 && pixels[1][14].r == 0 && pixels[14][14].a == 0);
}

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    samples = argv[1];
    kept_pack = argv[2];
    void (*const tests[])(void) = {bad_handles_are_errors,
                                   structs_of_other_releases_work,
                                   loading_says_what_is_wrong,
                                   callbacks_are_a_file_system,
                                   a_library_reloads,
                                   a_pack_plays_and_saves,
                                   a_player_plays,
                                   bulk_calls_set_each_sprite,
                                   a_graph_chooses_clips,
                                   steps_tween_a_sprite,
                                   shapes_hit_each_other,
                                   a_skeleton_is_posed,
                                   textures_and_pixels_agree};
    for (size_t i = 0; i < sizeof tests / sizeof tests[0]; ++i) {
        tests[i]();
        while (owned_count > 0) kineo_destroy(owned[--owned_count]);
        CHECK(kineo_handle_count() == 0);
    }
    printf("kineo %s: %d checks failed.\n", kineo_version(), failures);
    return failures > 0;
}
