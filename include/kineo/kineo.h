/// @file
/// kineo for C99, and for any language that can call C. Link `kineo::c`, or pkg-config's `kineo-c`.
///
/// Load a `kineo_asset`, and add it to a `kineo_world` as sprites. Each tick, advance the world and draw it into a
/// `kineo_list`, whose triangles go to your renderer or to a `kineo_renderer`.
///
/// **Errors.** A call that can fail returns a `kineo_status`, and `kineo_message` then says why. Results go through the
/// last arguments. One that is a handle is null after a failure. A pointer may be null only where a comment says so, or
/// if it is an array of length 0. No call throws, prints or exits.
///
/// **Ownership.** Each handle that you are given is yours: pass it to `kineo_destroy`, in any order, since an object
/// keeps alive what it needs. kineo copies all else that you pass. A pointer that you are given is lent: it is valid
/// until you next call the same function with the same handle, or destroy that handle.
///
/// **Handles** are not addresses. One that is null, destroyed or of another kind gives `KINEO_BAD_HANDLE`.
///
/// **Structs** that start with `size` can grow in later releases: zero one, and set `size` to its `sizeof`. In options,
/// 0 is each member's default, and a null pointer gives all the defaults. Other structs never change.
///
/// **Threads.** Use a handle from one thread at a time. Any number may share an asset, a graph or a tween.
///
/// Text is UTF-8, and paths have `/` between folders. Times are seconds, angles are radians, and Y points down.
#ifndef KINEO_KINEO_H
#define KINEO_KINEO_H

#include <stddef.h>
#include <stdint.h>

/// @cond
#if defined(_WIN32) && defined(KINEO_BUILDING_C)
#define KINEO_API __declspec(dllexport)
#elif defined(_WIN32)
#define KINEO_API __declspec(dllimport)
#elif defined(__GNUC__)
#define KINEO_API __attribute__((visibility("default")))
#else
#define KINEO_API
#endif
/// @endcond

#ifdef __cplusplus
extern "C" {
#endif
// NOLINTBEGIN(readability-identifier-naming)

// ---- Handles and errors ----

typedef struct kineo_asset_tag* kineo_asset;        ///< All that one animation file holds. Immutable.
typedef struct kineo_graph_tag* kineo_graph;        ///< A state machine that chooses clips. Immutable.
typedef struct kineo_tween_tag* kineo_tween;        ///< Keyframes for a sprite's properties. Immutable.
typedef struct kineo_library_tag* kineo_library;    ///< Assets and graphs by id, from files or from a pack.
typedef struct kineo_files_tag* kineo_files;        ///< Where files are read from. Null always means the disk.
typedef struct kineo_player_tag* kineo_player;      ///< The playback of one flipbook or skeleton.
typedef struct kineo_world_tag* kineo_world;        ///< Many sprites, with their graphs, tweens and hit boxes.
typedef struct kineo_list_tag* kineo_list;          ///< Triangles to draw, in order.
typedef struct kineo_image_tag* kineo_image;        ///< A texture's pixels.
typedef struct kineo_renderer_tag* kineo_renderer;  ///< The CPU renderer, with the textures that it has loaded.

/// A sprite of one world, which owns it. 0 is never a sprite, and a removed one's id is never used again.
typedef uint64_t kineo_sprite;

typedef int32_t kineo_bool;    ///< 0 or not.
typedef int32_t kineo_status;  ///< `KINEO_OK`, or what went wrong.
enum {
    KINEO_OK,
    KINEO_BAD_HANDLE,      ///< A handle is null, destroyed or of another kind, or a sprite is not in the world.
    KINEO_BAD_ARGUMENT,    ///< A null pointer, a wrong `size`, or a value out of range.
    KINEO_NOT_FOUND,       ///< Nothing has that name or id.
    KINEO_REFUSED,         ///< The object cannot do that, or not now.
    KINEO_BAD_DATA,        ///< A file or a save is damaged.
    KINEO_UNKNOWN_FORMAT,  ///< A file is of no kind that the call reads.
    KINEO_FILE_ACCESS,     ///< A file cannot be read or written.
    KINEO_OVER_LIMIT,      ///< The input is too large.
    KINEO_OUT_OF_MEMORY,   ///< The objects of the call can then only be destroyed.
    KINEO_INTERNAL_ERROR   ///< Likewise. It is a bug in kineo, or a callback threw.
};

/// One error or warning.
typedef struct kineo_diagnostic {
    kineo_status status;  ///< `KINEO_OK` for a warning.
    int32_t line;         ///< From 1; 0 if unknown.
    const char* file;     ///< May be empty, as may `json_path`.
    const char* json_path;
    const char* message;
} kineo_diagnostic;

/// The library's version, as "MAJOR.MINOR.PATCH".
KINEO_API const char* kineo_version(void);
/// The errors and warnings of this thread's last call that returned a status, a line each, and safe to print. Empty if
/// it had none. Valid until the thread's next such call.
KINEO_API const char* kineo_message(void);
/// The same one by one, and valid as long. Null past the last.
KINEO_API const kineo_diagnostic* kineo_diagnostic_at(size_t index);
/// Destroys a handle of any kind. It does nothing with one that is null or already destroyed.
KINEO_API void kineo_destroy(void* handle);
/// How many handles exist, for finding leaks.
KINEO_API size_t kineo_handle_count(void);

// ---- Geometry and colour ----

typedef struct kineo_vec2 {
    float x, y;
} kineo_vec2;

typedef struct kineo_rect {
    float x, y, width, height;
} kineo_rect;

/// x' = a·x + c·y + tx, and y' = b·x + d·y + ty.
typedef struct kineo_matrix {
    float a, b, c, d, tx, ty;
} kineo_matrix;

/// A scale, then a rotation, then a translation.
typedef struct kineo_transform {
    kineo_vec2 position;
    float rotation;
    kineo_vec2 scale;
} kineo_transform;

/// Straight, not premultiplied.
typedef struct kineo_color {
    uint8_t r, g, b, a;
} kineo_color;

/// Maps straight RGBA in 0..1 to clamp(texel × mul + add).
typedef struct kineo_color_transform {
    float mul[4], add[4];
} kineo_color_transform;

/// How a picture combines with what is under it.
typedef int32_t kineo_blend;
enum {
    KINEO_BLEND_NORMAL,
    KINEO_BLEND_ADD,
    KINEO_BLEND_SUBTRACT,
    KINEO_BLEND_MULTIPLY,
    KINEO_BLEND_SCREEN,
    KINEO_BLEND_DARKEN,
    KINEO_BLEND_LIGHTEN,
    KINEO_BLEND_DIFFERENCE,
    KINEO_BLEND_INVERT,
    KINEO_BLEND_OVERLAY,
    KINEO_BLEND_HARDLIGHT,
    KINEO_BLEND_ERASE,  ///< Cuts its shape out of the layer around it; draws nothing outside one.
    KINEO_BLEND_ALPHA   ///< Fades the layer around it by its own alpha; draws nothing outside one.
};

/// Where and how a sprite is drawn. Its defaults are not zeros: start from `KINEO_PLACEMENT_INIT`, or pass null.
typedef struct kineo_placement {
    uint32_t size;
    kineo_vec2 position;
    float rotation;
    kineo_vec2 scale;
    kineo_color tint;
    kineo_bool flip_x, flip_y;
} kineo_placement;
/// The default placement.
#define KINEO_PLACEMENT_INIT {sizeof(kineo_placement), {0, 0}, 0, {1, 1}, {255, 255, 255, 255}, 0, 0}

// ---- Files ----

typedef int32_t kineo_file_kind;
enum { KINEO_FILE_MISSING, KINEO_FILE_REGULAR, KINEO_FILE_FOLDER };

/// Your own file system. Each function is called on the thread of the call that needs it, and must not use that call's
/// handles. `kind` and `read` are required.
typedef struct kineo_file_callbacks {
    uint32_t size;
    void* user;  ///< Passed to each function.
    kineo_file_kind (*kind)(void* user, const char* path);
    /// Copies the file's first bytes, up to `capacity`, which may be 0. Returns its whole length, or -1 on failure.
    int64_t (*read)(void* user, const char* path, void* buffer, size_t capacity);
    /// The name of a folder's entry, or null past the last. It must last until the next callback. Without this
    /// function, folders seem empty, so sidecars and atlases are not found.
    const char* (*list)(void* user, const char* folder, size_t index);
    /// Called once, when the handle and all that was made with it are destroyed. Not called if creation fails.
    void (*release)(void* user);
} kineo_file_callbacks;

KINEO_API kineo_status kineo_files_create(const kineo_file_callbacks* callbacks, kineo_files* files);
/// Files in a zip archive.
KINEO_API kineo_status kineo_files_create_zip(const void* bytes, size_t length, kineo_files* files);
/// Files in memory; at first there are none.
KINEO_API kineo_status kineo_files_create_memory(kineo_files* files);
/// Adds or replaces one of those.
KINEO_API kineo_status kineo_files_add(kineo_files files, const char* path, const void* bytes, size_t length);

// ---- Loading ----

typedef struct kineo_load_options {
    uint32_t size;
    int32_t grid_width, grid_height;  ///< Cuts a plain picture into frames of this size.
    float grid_fps;                   ///< Default: 12.
    kineo_files files;
    const char* root;      ///< The game's content folder. Default: the file's own.
    const char* origin;    ///< The point that becomes (0, 0), such as "24,40", "50%,100%" or "bottom-center".
    const char* atlas;     ///< A skeleton's atlas. Default: found by the skeleton's name.
    const char* armature;  ///< Which skeleton of a file that has several.
    const char* entry;     ///< Which entry of a pack.
} kineo_load_options;

/// Reads any format that kineo knows, with its sidecar. Safe on untrusted files, as all loading is.
KINEO_API kineo_status kineo_asset_load(const char* path, const kineo_load_options* options, kineo_asset* asset);
/// The same from memory, without a sidecar. `path` names the bytes, and is where their textures are looked for.
KINEO_API kineo_status kineo_asset_load_bytes(const void* bytes, size_t length, const char* path,
                                              const kineo_load_options* options, kineo_asset* asset);
KINEO_API kineo_status kineo_graph_load(const char* path, const kineo_load_options* options, kineo_graph* graph);
/// Reads a WebGAL animation.
KINEO_API kineo_status kineo_tween_load(const char* path, const kineo_load_options* options, kineo_tween* tween);

typedef struct kineo_clip {
    const char* name;
    double duration;    ///< Of one pass.
    kineo_rect bounds;  ///< Of all its frames. For a skeleton, ask a sprite: `kineo_sprite_bounds`.
    uint32_t frame_count;
    kineo_bool loop;
} kineo_clip;

/// Its pointers are valid as long as the asset's handle.
typedef struct kineo_asset_info {
    uint32_t size;
    kineo_bool is_skeleton;
    const char* name;
    const char* format;
    const kineo_clip* clips;
    size_t clip_count;
    const uint64_t* textures;  ///< Keys, for `kineo_texture_load`.
    size_t texture_count;
    const char* const* bones;
    size_t bone_count;
    const char* const* sets;  ///< For `kineo_skeleton_wear`.
    size_t set_count;
} kineo_asset_info;

KINEO_API kineo_status kineo_asset_get_info(kineo_asset asset, kineo_asset_info* info);

// ---- Libraries and packs ----

/// Maps a `.kineo` file into memory, as a library that cannot load or reload. While anything from it lives, replace
/// the file only by renaming another onto it.
KINEO_API kineo_status kineo_pack_open(const char* path, kineo_library* library);
/// The same from memory. `path` names the bytes, and sheets that are not embedded are beside it.
KINEO_API kineo_status kineo_pack_open_bytes(const void* bytes, size_t length, const char* path,
                                             kineo_library* library);

/// An empty library, whose paths start at the options' `root`.
KINEO_API kineo_status kineo_library_create(const kineo_load_options* options, kineo_library* library);
/// Loads an asset, a graph, or all of a pack. `id` may be null.
KINEO_API kineo_status kineo_library_load(kineo_library library, const char* path, const char** id);
/// Loads all that is in and below a folder; "" is the root. It goes on after an error, and then returns the first.
KINEO_API kineo_status kineo_library_load_folder(kineo_library library, const char* folder);
KINEO_API kineo_status kineo_library_unload_folder(kineo_library library, const char* folder);

typedef struct kineo_changes {
    uint32_t size;
    uint32_t asset_count, graph_count, texture_count;
    const char* const* texture_paths;  ///< A renderer of your own should drop the textures with these paths.
} kineo_changes;

/// Reloads what has changed, and applies it to `targets`: any mix of worlds, players and renderers. A file that no
/// longer loads is an error and is kept as it was; the rest is still applied. `changes` may be null.
KINEO_API kineo_status kineo_library_reload(kineo_library library, void* const* targets, size_t target_count,
                                            kineo_changes* changes);

/// Each array is sorted. Only an opened pack has tweens.
typedef struct kineo_library_info {
    uint32_t size;
    uint32_t asset_count, graph_count, tween_count;
    const char* const* assets;
    const char* const* graphs;
    const char* const* tweens;
} kineo_library_info;

KINEO_API kineo_status kineo_library_get_info(kineo_library library, kineo_library_info* info);
/// An entry's path also works as its id.
KINEO_API kineo_status kineo_library_asset(kineo_library library, const char* id, kineo_asset* asset);
KINEO_API kineo_status kineo_library_graph(kineo_library library, const char* id, kineo_graph* graph);
KINEO_API kineo_status kineo_library_tween(kineo_library library, const char* id, kineo_tween* tween);
/// The graph that the asset's sidecar names.
KINEO_API kineo_status kineo_library_graph_for(kineo_library library, const char* asset_id, kineo_graph* graph);

// ---- Playback ----

enum {
    KINEO_PLAY_RESTART = 1,     ///< Starts again even if the clip is current.
    KINEO_PLAY_KEEP_PHASE = 2,  ///< Starts at the same fraction of a pass as the current clip is at.
    KINEO_PLAY_LOOP = 4,        ///< Loops, whatever the clip says.
    KINEO_PLAY_BACKWARD = 8,
    KINEO_PLAY_PING_PONG = 16,  ///< For flipbooks only.
    KINEO_PLAY_QUEUE = 32       ///< Waits for the current clip to end. A flipbook then takes no other option.
};

typedef struct kineo_play_options {
    uint32_t size;
    uint32_t flags;   ///< `KINEO_PLAY_` values, joined by `|`.
    uint32_t repeat;  ///< Plays this many passes, up to 65,535, and then ends.
    uint32_t track;   ///< A skeleton's, below 32. Higher tracks are laid over lower ones.
    double fade;      ///< A skeleton's cross-fade. Default: the clip's own. Below 0: none.
} kineo_play_options;

/// Of a flipbook, or of a skeleton's track 0.
typedef struct kineo_playback {
    uint32_t size;
    int32_t clip;  ///< An index of the asset's `clips`; -1 if none plays.
    uint32_t frame;
    kineo_bool paused, finished;
    uint32_t cycles;  ///< Passes that are complete.
    double time;      ///< Into the current pass.
    double speed;
} kineo_playback;

typedef int32_t kineo_event_kind;
enum {
    KINEO_EVENT_AUTHORED,       ///< From the file.
    KINEO_EVENT_FRAME_CHANGED,  ///< Only after `kineo_sprite_opt_in`, as is the next.
    KINEO_EVENT_CYCLED,
    KINEO_EVENT_FINISHED,
    KINEO_EVENT_CLIP_CHANGED,
    KINEO_EVENT_TWEEN_FINISHED
};

/// Something that happened during a step.
typedef struct kineo_event {
    kineo_sprite sprite;  ///< 0 for a player.
    uint64_t user_data;
    double at;         ///< From the start of the step.
    const char* name;  ///< An authored event's name, a tween's tag, or else the clip's name.
    const char* payload;
    kineo_event_kind kind;
    int32_t clip;  ///< -1 for a tween.
    uint32_t frame, track;
    uint32_t run;       ///< The run of a tween that finished.
    uint32_t reserved;  ///< 0.
} kineo_event;

// ---- Players: one sprite, without a world ----

/// It starts on the first clip.
KINEO_API kineo_status kineo_player_create(kineo_asset asset, kineo_player* player);
/// Asking for the current clip does not restart it, so this can be called every tick.
KINEO_API kineo_status kineo_player_play(kineo_player player, const char* clip, const kineo_play_options* options);
KINEO_API kineo_status kineo_player_set_paused(kineo_player player, kineo_bool paused);
/// Below 0 plays backwards.
KINEO_API kineo_status kineo_player_set_speed(kineo_player player, double speed);
/// Fires no events.
KINEO_API kineo_status kineo_player_seek(kineo_player player, double time);
/// Gives every event of the step, in order. `events` and `count` may both be null.
KINEO_API kineo_status kineo_player_advance(kineo_player player, double dt, const kineo_event** events, size_t* count);
KINEO_API kineo_status kineo_player_get_playback(kineo_player player, kineo_playback* playback);
/// Appends it to the list.
KINEO_API kineo_status kineo_player_draw(kineo_player player, kineo_list list, const kineo_placement* placement);
/// All but its asset. Later releases restore the bytes, on machines of the same byte order.
KINEO_API kineo_status kineo_player_save(kineo_player player, const void** bytes, size_t* length);
/// A failure changes nothing.
KINEO_API kineo_status kineo_player_restore(kineo_player player, const void* bytes, size_t length);

// ---- Worlds ----

typedef struct kineo_world_options {
    uint32_t size;
    kineo_bool y_up;    ///< The game's Y points up. Draw such a world with a view that has `y_up` too.
    kineo_bool y_sort;  ///< Draws sprites of equal order from the top of the picture down.
} kineo_world_options;

typedef struct kineo_draw_options {
    uint32_t size;
    float from, to;      ///< The orders from `from` up to but not including `to`. Both 0: all.
    kineo_rect cull_to;  ///< Leaves out the sprites that cannot touch this area of the target.
} kineo_draw_options;

KINEO_API kineo_status kineo_world_create(const kineo_world_options* options, kineo_world* world);
/// Adds a sprite that plays `clip`, or the first clip if that is null. `sprite` may be null.
KINEO_API kineo_status kineo_world_add(kineo_world world, kineo_asset asset, const char* clip,
                                       const kineo_placement* placement, kineo_sprite* sprite);
/// Its children go with it.
KINEO_API kineo_status kineo_world_remove(kineo_world world, kineo_sprite sprite);
/// In the order that they were added.
KINEO_API kineo_status kineo_world_sprites(kineo_world world, const kineo_sprite** sprites, size_t* count);
/// Steps every graph, clip and tween, and gives the events sprite by sprite. It is safe to change the world while going
/// through them. `events` and `count` may both be null.
KINEO_API kineo_status kineo_world_advance(kineo_world world, double dt, const kineo_event** events, size_t* count);
/// Appends the visible sprites to the list, back to front.
KINEO_API kineo_status kineo_world_draw(kineo_world world, kineo_list list, const kineo_draw_options* options);

/// Makes `world` the same as `source`, ids included: a snapshot, or a rollback to one.
KINEO_API kineo_status kineo_world_copy(kineo_world world, kineo_world source);
/// The bytes name assets and graphs by their ids, so all that are in use must come from `library`. Later releases
/// restore them, on machines of the same byte order.
KINEO_API kineo_status kineo_world_save(kineo_world world, kineo_library library, const void** bytes, size_t* length);
/// The sprites have the ids that they had. A failure changes nothing.
KINEO_API kineo_status kineo_world_restore(kineo_world world, kineo_library library, const void* bytes, size_t length);

// Each of these gives `sprites[i]` the value at `i`. If some fail, the others are still set.
KINEO_API kineo_status kineo_world_set_positions(kineo_world world, const kineo_sprite* sprites,
                                                 const kineo_vec2* positions, size_t count);
KINEO_API kineo_status kineo_world_set_transforms(kineo_world world, const kineo_sprite* sprites,
                                                  const kineo_transform* transforms, size_t count);
KINEO_API kineo_status kineo_world_set_matrices(kineo_world world, const kineo_sprite* sprites,
                                                const kineo_matrix* matrices, size_t count);
KINEO_API kineo_status kineo_world_set_tints(kineo_world world, const kineo_sprite* sprites, const kineo_color* tints,
                                             size_t count);
/// Lower is further back. Of equals, the one added first is.
KINEO_API kineo_status kineo_world_set_orders(kineo_world world, const kineo_sprite* sprites, const float* orders,
                                              size_t count);
/// Each clip is an index of its sprite's asset's `clips`.
KINEO_API kineo_status kineo_world_play_clips(kineo_world world, const kineo_sprite* sprites, const int32_t* clips,
                                              size_t count);

// ---- Sprites ----

// These five are as for a player.
KINEO_API kineo_status kineo_sprite_play(kineo_world world, kineo_sprite sprite, const char* clip,
                                         const kineo_play_options* options);
KINEO_API kineo_status kineo_sprite_set_paused(kineo_world world, kineo_sprite sprite, kineo_bool paused);
KINEO_API kineo_status kineo_sprite_set_speed(kineo_world world, kineo_sprite sprite, double speed);
KINEO_API kineo_status kineo_sprite_seek(kineo_world world, kineo_sprite sprite, double time);
KINEO_API kineo_status kineo_sprite_get_playback(kineo_world world, kineo_sprite sprite, kineo_playback* playback);

/// Chooses whether it reports these two frequent kinds of event.
KINEO_API kineo_status kineo_sprite_opt_in(kineo_world world, kineo_sprite sprite, kineo_bool frame_changed,
                                           kineo_bool cycled);
/// Stops its clip, graph and tweens for a while, and those of its children.
KINEO_API kineo_status kineo_sprite_freeze(kineo_world world, kineo_sprite sprite, double duration);
/// It comes back in the sprite's events.
KINEO_API kineo_status kineo_sprite_set_user_data(kineo_world world, kineo_sprite sprite, uint64_t user_data);

KINEO_API kineo_status kineo_sprite_set_position(kineo_world world, kineo_sprite sprite, float x, float y);
KINEO_API kineo_status kineo_sprite_set_flips(kineo_world world, kineo_sprite sprite, kineo_bool x, kineo_bool y);
KINEO_API kineo_status kineo_sprite_set_visible(kineo_world world, kineo_sprite sprite, kineo_bool visible);
KINEO_API kineo_status kineo_sprite_set_placement(kineo_world world, kineo_sprite sprite,
                                                  const kineo_placement* placement);
/// Within its parent, if it has one.
KINEO_API kineo_status kineo_sprite_get_placement(kineo_world world, kineo_sprite sprite, kineo_placement* placement);
/// `color` may be null, for no change of colour.
KINEO_API kineo_status kineo_sprite_set_paint(kineo_world world, kineo_sprite sprite,
                                              const kineo_color_transform* color, kineo_blend blend);

typedef struct kineo_color_swap {
    kineo_color from, to;
} kineo_color_swap;

/// Draws it with these colours swapped. A count of 0 ends that.
KINEO_API kineo_status kineo_sprite_set_palette(kineo_world world, kineo_sprite sprite, const kineo_color_swap* swaps,
                                                size_t count);
/// Makes it follow a point or a bone of `parent`, or the origin if `point` is null. A parent of 0 detaches it.
KINEO_API kineo_status kineo_sprite_attach(kineo_world world, kineo_sprite sprite, kineo_sprite parent,
                                           const char* point);

// ---- Skeletons. These give `KINEO_REFUSED` for a sprite that is not one. ----

/// Fades a track out, to what lies below it.
KINEO_API kineo_status kineo_skeleton_clear_track(kineo_world world, kineo_sprite sprite, uint32_t track, double fade);
/// `weight` is how much the track shows, from 0 to 1. An additive one adds its difference from the setup pose.
KINEO_API kineo_status kineo_skeleton_mix_track(kineo_world world, kineo_sprite sprite, uint32_t track, float weight,
                                                kineo_bool additive);
/// Wears these attachment sets (Spine's skins), lowest first, over the default one.
KINEO_API kineo_status kineo_skeleton_wear(kineo_world world, kineo_sprite sprite, const char* const* sets,
                                           size_t count);
/// Makes a slot show an attachment, whatever the clips say. "" shows nothing, and null leaves it to the clips again.
KINEO_API kineo_status kineo_skeleton_set_attachment(kineo_world world, kineo_sprite sprite, const char* slot,
                                                     const char* attachment);
/// Keeps a bone, such as an IK target, at a point of the skeleton's own space.
KINEO_API kineo_status kineo_skeleton_move_bone(kineo_world world, kineo_sprite sprite, const char* bone, float x,
                                                float y);
/// Keeps a bone turned towards such a point, by `weight` of the way.
KINEO_API kineo_status kineo_skeleton_aim_bone(kineo_world world, kineo_sprite sprite, const char* bone, float x,
                                               float y, float weight);
/// Leaves the bone to the clips again.
KINEO_API kineo_status kineo_skeleton_reset_bone(kineo_world world, kineo_sprite sprite, const char* bone);
/// Keeps track 0 from moving this bone, and collects that movement. "" ends it.
KINEO_API kineo_status kineo_skeleton_set_root_bone(kineo_world world, kineo_sprite sprite, const char* bone);
/// How far that bone would have moved since the last call.
KINEO_API kineo_status kineo_skeleton_take_root_motion(kineo_world world, kineo_sprite sprite, kineo_vec2* motion);
/// Puts its springs at rest, as after a teleport.
KINEO_API kineo_status kineo_skeleton_reset_physics(kineo_world world, kineo_sprite sprite);

// ---- State graphs. But for the first, these give `KINEO_REFUSED` for a sprite that has none. ----

/// From now on the graph chooses the sprite's clips. Null takes it away.
KINEO_API kineo_status kineo_sprite_set_graph(kineo_world world, kineo_sprite sprite, kineo_graph graph);
/// Sets a real or an integer parameter; or a boolean or a trigger, with 0 or 1.
KINEO_API kineo_status kineo_sprite_set_number(kineo_world world, kineo_sprite sprite, const char* parameter,
                                               double value);
KINEO_API kineo_status kineo_sprite_set_text(kineo_world world, kineo_sprite sprite, const char* parameter,
                                             const char* value);
/// Sets a parameter that lists 2, 4 or 8 directions to the one nearest to (x, y).
KINEO_API kineo_status kineo_sprite_face(kineo_world world, kineo_sprite sprite, const char* parameter, float x,
                                         float y);
KINEO_API kineo_status kineo_sprite_fire(kineo_world world, kineo_sprite sprite, const char* trigger);
/// Goes to a state, if a transition allows that request now.
KINEO_API kineo_status kineo_sprite_request(kineo_world world, kineo_sprite sprite, const char* state);
KINEO_API kineo_status kineo_sprite_get_state(kineo_world world, kineo_sprite sprite, const char** state);

// ---- Tweens ----

/// A number that applies on top of a sprite's placement. Those from `KINEO_PROPERTY_GAMMA` on are pixel effects.
typedef int32_t kineo_property;
enum {
    KINEO_PROPERTY_X,
    KINEO_PROPERTY_Y,
    KINEO_PROPERTY_SCALE_X,
    KINEO_PROPERTY_SCALE_Y,
    KINEO_PROPERTY_ROTATION,
    KINEO_PROPERTY_ALPHA,
    KINEO_PROPERTY_GAMMA,
    KINEO_PROPERTY_SATURATION,
    KINEO_PROPERTY_CONTRAST,
    KINEO_PROPERTY_BRIGHTNESS,
    KINEO_PROPERTY_COLOR_RED,
    KINEO_PROPERTY_COLOR_GREEN,
    KINEO_PROPERTY_COLOR_BLUE,
    KINEO_PROPERTY_BEVEL,
    KINEO_PROPERTY_BEVEL_THICKNESS,
    KINEO_PROPERTY_BEVEL_ROTATION,
    KINEO_PROPERTY_BEVEL_SOFTNESS,
    KINEO_PROPERTY_BEVEL_RED,
    KINEO_PROPERTY_BEVEL_GREEN,
    KINEO_PROPERTY_BEVEL_BLUE,
    KINEO_PROPERTY_GODRAY_FILM,
    KINEO_PROPERTY_BLOOM,
    KINEO_PROPERTY_BLOOM_BRIGHTNESS,
    KINEO_PROPERTY_BLOOM_BLUR,
    KINEO_PROPERTY_BLOOM_THRESHOLD,
    KINEO_PROPERTY_OLD_FILM,
    KINEO_PROPERTY_GLITCH_FILM,
    KINEO_PROPERTY_DOT_FILM,
    KINEO_PROPERTY_RGB_FILM,
    KINEO_PROPERTY_BLUR,
    KINEO_PROPERTY_SHOCKWAVE,
    KINEO_PROPERTY_RADIUS_ALPHA,
    KINEO_PROPERTY_REFLECTION_FILM
};

typedef int32_t kineo_step_kind;
enum {
    KINEO_STEP_TO,       ///< Takes `property` to `value`.
    KINEO_STEP_BY,       ///< Adds `value` to it.
    KINEO_STEP_FROM,     ///< Takes it from `value` to where it would otherwise be.
    KINEO_STEP_SHAKE,    ///< Jitters it by up to `value`, less and less.
    KINEO_STEP_PUNCH,    ///< Swings it out by `value`, and springs back.
    KINEO_STEP_MOVE_TO,  ///< Takes the sprite's own position to `point`.
    KINEO_STEP_MOVE_BY,  ///< Adds `point` to that position.
    KINEO_STEP_TINT_TO,  ///< Takes its tint to `color`.
    KINEO_STEP_FLASH,    ///< Adds `color` at once, and fades it out.
    KINEO_STEP_WAIT      ///< The steps after it start `duration` after all those before it have ended.
};

/// Steps play together, but for a `KINEO_STEP_WAIT`, and one waits for an earlier one that moves the same number.
typedef struct kineo_step {
    kineo_step_kind kind;
    kineo_property property;
    double duration;
    float value;
    kineo_vec2 point;
    kineo_color color;
    const char* ease;  ///< Such as "easeInOut", "pennerBackOut" or "cubicBezier(0.25, 0.1, 0.25, 1)". Null is linear.
} kineo_step;

typedef struct kineo_tween_options {
    uint32_t size;
    uint32_t repeat;  ///< Plays this many passes, up to 65,535. It overrides `loop`.
    kineo_bool loop;
    kineo_bool ping_pong;  ///< Each pass goes there and back.
    const char* tag;       ///< For steps: the name of the event at their end.
} kineo_tween_options;

/// Starts the steps as one run, which takes what it writes from older runs without a jump. `run` may be null.
KINEO_API kineo_status kineo_sprite_start_steps(kineo_world world, kineo_sprite sprite, const kineo_step* steps,
                                                size_t count, const kineo_tween_options* options, uint32_t* run);
/// The same for a tween that was loaded.
KINEO_API kineo_status kineo_sprite_start_tween(kineo_world world, kineo_sprite sprite, kineo_tween tween,
                                                const kineo_tween_options* options, uint32_t* run);
/// Ends a run, or all of them if `run` is 0: at its last values if `finish`, or else where it is. Fires no event.
KINEO_API kineo_status kineo_sprite_end_tween(kineo_world world, kineo_sprite sprite, uint32_t run, kineo_bool finish);
/// It has no effect while a run writes the property.
KINEO_API kineo_status kineo_sprite_set_property(kineo_world world, kineo_sprite sprite, kineo_property property,
                                                 float value);
KINEO_API kineo_status kineo_sprite_get_property(kineo_world world, kineo_sprite sprite, kineo_property property,
                                                 float* value);

// ---- Hit tests, in the game's space. A shape's name may be null, for every shape. ----

typedef struct kineo_contact {
    kineo_sprite hitter, target;
} kineo_contact;

/// A circle or a polygon.
typedef struct kineo_shape {
    const char* name;
    const kineo_vec2* vertices;
    uint32_t vertex_count;  ///< 0 for a circle.
    kineo_vec2 center;
    float radius;
} kineo_shape;

/// Each pair of sprites where the hitter's shape touches the target's, and their teams allow it.
KINEO_API kineo_status kineo_world_contacts(kineo_world world, const char* hitter_shape, const char* target_shape,
                                            const kineo_contact** contacts, size_t* count);
/// The sprites that have a shape which touches `area`, and has its name.
KINEO_API kineo_status kineo_world_touching(kineo_world world, const kineo_shape* area, const kineo_sprite** sprites,
                                            size_t* count);
/// The front-most sprite that draws over a point, or that has the named shape there; 0 if there is none.
KINEO_API kineo_status kineo_world_pick(kineo_world world, float x, float y, const char* shape, kineo_sprite* sprite);
/// A bit for each of 32 teams: those that it is on, and those that it can hit. At first they are 1 and all.
KINEO_API kineo_status kineo_sprite_set_teams(kineo_world world, kineo_sprite sprite, uint32_t own, uint32_t targets);
KINEO_API kineo_status kineo_sprite_shapes(kineo_world world, kineo_sprite sprite, const kineo_shape** shapes,
                                           size_t* count);
/// Where an attachment point or a bone is now. `KINEO_NOT_FOUND` if the current frame lacks it.
KINEO_API kineo_status kineo_sprite_point(kineo_world world, kineo_sprite sprite, const char* point,
                                          kineo_matrix* matrix);
/// Of what it shows now.
KINEO_API kineo_status kineo_sprite_bounds(kineo_world world, kineo_sprite sprite, kineo_rect* bounds);

// ---- Draw lists. What a list lends is also valid only until the list changes. ----

/// How the game's space maps to a list's vertices.
typedef struct kineo_view {
    uint32_t size;
    kineo_bool y_up;             ///< The game's Y points up. Art still stands upright.
    kineo_bool snap;             ///< Puts sprites on whole pixels, which keeps pixel art crisp.
    const kineo_matrix* camera;  ///< From the game's space to the target's. Default: the identity.
} kineo_view;

/// Laid out as SDL2's `SDL_Vertex`.
typedef struct kineo_vertex {
    kineo_vec2 position;
    kineo_color color;  ///< Multiplies the texel.
    kineo_vec2 uv;      ///< 0..1 across the texture; in pixels if the texture's size is unknown.
} kineo_vertex;

typedef int32_t kineo_sampling;
enum { KINEO_SAMPLING_DEFAULT, KINEO_SAMPLING_NEAREST, KINEO_SAMPLING_BILINEAR };

/// One draw call: triangles of either winding, with one texture and one blend.
typedef struct kineo_run {
    /// A key that is the same in every list, and never 0. Keep your own textures by it, and fill them with
    /// `kineo_texture_load`.
    uint64_t texture;
    const kineo_vertex* vertices;  ///< The `vertices` or the `mesh_vertices` of `kineo_list_data`.
    const uint32_t* indices;       ///< The run's own, three for each triangle. They count from `vertices`.
    /// Null, or colour that vertices cannot hold: a pixel is clamp(texel × mul + add) × the vertex colour. A mesh has
    /// one, and quads have one for each six of `indices`.
    const kineo_color_transform* colors;
    uint32_t vertex_count;
    uint32_t first_index;  ///< Where `indices` is in the `indices` or the `mesh_indices` of `kineo_list_data`.
    uint32_t index_count;
    kineo_bool is_mesh;
    kineo_blend blend;
    kineo_sampling sampling;  ///< What the art asks for.
} kineo_run;

typedef struct kineo_list_data {
    uint32_t size;
    uint32_t run_count, vertex_count, index_count, mesh_vertex_count, mesh_index_count;
    const kineo_run* runs;  ///< All that a simple renderer needs. They leave out masks, filters and effects.
    /// Four for each quad: its top-left, top-right, bottom-right and bottom-left.
    const kineo_vertex* vertices;
    const uint32_t* indices;            ///< Six for each quad. They are the same in every list.
    const kineo_vertex* mesh_vertices;  ///< Of skeletons and other meshes.
    const uint32_t* mesh_indices;
} kineo_list_data;

typedef int32_t kineo_filter_kind;
enum { KINEO_FILTER_BLUR, KINEO_FILTER_SHADOW, KINEO_FILTER_COLOR_MATRIX };

/// A blur has `blur` and `passes`; a shadow or a glow has all but `rows`.
typedef struct kineo_filter {
    kineo_filter_kind kind;
    kineo_vec2 blur;  ///< The full width of a box blur on each axis.
    int32_t passes;
    kineo_vec2 offset;
    kineo_color color;
    float strength;
    kineo_bool inner, knockout, hide_object;
    float rows[3][4];  ///< Each makes one of red, green and blue from straight (r, g, b, 1).
} kineo_filter;

/// If it is masked, its content shows only where the mask's does. If not, its content goes on a clear picture, which
/// is filtered and then drawn with `color` and `blend`.
typedef struct kineo_layer {
    const kineo_filter* filters;
    const float* effects;  ///< Null, or a value for each `kineo_property`, of which the effects count.
    uint32_t filter_count;
    float effect_scale;  ///< Units of the target for each unit of the effects' lengths.
    uint32_t seed;       ///< Picks the bands of the glitch effect.
    kineo_bool masked;
    kineo_rect bounds;  ///< Of its content, before its filters.
    kineo_color_transform color;
    kineo_blend blend;
} kineo_layer;

typedef int32_t kineo_command_kind;
enum {
    KINEO_COMMAND_RUN,
    KINEO_COMMAND_BEGIN_LAYER,
    KINEO_COMMAND_BEGIN_MASK,  ///< Follows the content of a masked layer, and is followed by the mask's.
    KINEO_COMMAND_END_LAYER
};

typedef struct kineo_command {
    kineo_command_kind kind;
    const kineo_run* run;      ///< Null but for `KINEO_COMMAND_RUN`.
    const kineo_layer* layer;  ///< Null but for `KINEO_COMMAND_BEGIN_LAYER`.
} kineo_command;

/// Clear and refill it each frame: once it has grown, that allocates nothing.
KINEO_API kineo_status kineo_list_create(kineo_list* list);
/// It keeps its view.
KINEO_API kineo_status kineo_list_clear(kineo_list list);
/// For what is added from now on. Null is the default view.
KINEO_API kineo_status kineo_list_set_view(kineo_list list, const kineo_view* view);
/// Appends triangles of your own, which show the asset's texture of this index.
KINEO_API kineo_status kineo_list_add_mesh(kineo_list list, kineo_asset asset, uint32_t texture,
                                           const kineo_vertex* vertices, size_t vertex_count, const uint32_t* indices,
                                           size_t index_count, const kineo_placement* placement);
/// No vertex is copied.
KINEO_API kineo_status kineo_list_get_data(kineo_list list, kineo_list_data* data);
/// The runs with the layers around them, for a renderer that draws masks, filters and effects. Layers nest.
KINEO_API kineo_status kineo_list_commands(kineo_list list, const kineo_command** commands, size_t* count);
/// Of all that it draws, with the reach of filters and effects.
KINEO_API kineo_status kineo_list_bounds(kineo_list list, kineo_rect* bounds);

// ---- Textures. `owner` is a list or an asset that has the key. ----

typedef int32_t kineo_premultiplied;
enum {
    KINEO_PREMULTIPLIED_NO,
    KINEO_PREMULTIPLIED_YES,
    KINEO_PREMULTIPLIED_DETECT  ///< Yes, unless a pixel has a colour channel above its alpha.
};

/// The members from `premultiplied` on are for a host that decodes pictures itself. `kineo_texture_load` applies them.
typedef struct kineo_texture_info {
    uint32_t size;
    int32_t width, height;  ///< As authored; 0 if the picture was not found.
    kineo_sampling sampling;
    const char* path;
    kineo_premultiplied premultiplied;
    const kineo_color* pixels;  ///< Null, or `width` × `height` pixels that no file holds.
    const void* png;            ///< Null, or its file's bytes, which a pack holds.
    size_t png_length;
    const kineo_rect* extruded;  ///< Areas whose edge pixels are to be repeated one pixel outwards.
    size_t extruded_count;
    const kineo_color_swap* swaps;
    size_t swap_count;
} kineo_texture_info;

KINEO_API kineo_status kineo_texture_get_info(void* owner, uint64_t key, kineo_texture_info* info);
/// Decodes the picture, ready to upload, with straight alpha.
KINEO_API kineo_status kineo_texture_load(void* owner, uint64_t key, kineo_files files, kineo_image* image);
/// Row by row from the top, with no gaps, as all pixels here are.
KINEO_API kineo_status kineo_image_pixels(kineo_image image, const kineo_color** pixels, int32_t* width,
                                          int32_t* height);
KINEO_API kineo_status kineo_save_png(const char* path, const kineo_color* pixels, int32_t width, int32_t height);

// ---- The CPU renderer ----

typedef struct kineo_renderer_options {
    uint32_t size;
    kineo_sampling sampling;  ///< Default: bilinear.
    kineo_files files;
} kineo_renderer_options;

/// It loads each texture on first use.
KINEO_API kineo_status kineo_renderer_create(const kineo_renderer_options* options, kineo_renderer* renderer);
/// Uses these pixels for the texture of that path.
KINEO_API kineo_status kineo_renderer_set_texture(kineo_renderer renderer, const char* path, const kineo_color* pixels,
                                                  int32_t width, int32_t height);
/// Fills `pixels` with the list, drawn over `background`; null is transparent. An unreadable texture is an error, and
/// all else is still drawn.
KINEO_API kineo_status kineo_renderer_draw(kineo_renderer renderer, kineo_list list, const kineo_color* background,
                                           kineo_color* pixels, int32_t width, int32_t height);

// NOLINTEND(readability-identifier-naming)
#ifdef __cplusplus
}
#endif

#endif
