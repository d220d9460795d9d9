// The functions of kineo.h and native/exports.hpp that every build has. CMakeLists.txt exports those named here.

export type Pointer = number;
export type Handle = number;
export type Status = number;

export interface Functions {
  _malloc(size: number): Pointer;
  _free(pointer: Pointer): void;
  _kineo_message(): Pointer;
  _kineo_diagnostic_at(index: number): Pointer;
  _kineo_destroy(handle: Handle): void;
  _kineo_handle_count(): number;
  _kineo_asset_get_info(asset: Handle, info: Pointer): Status;
  _kineo_pack_open_bytes(bytes: Pointer, length: number, path: Pointer, library: Pointer): Status;
  _kineo_library_get_info(library: Handle, info: Pointer): Status;
  _kineo_library_asset(library: Handle, id: Pointer, asset: Pointer): Status;
  _kineo_library_graph(library: Handle, id: Pointer, graph: Pointer): Status;
  _kineo_library_tween(library: Handle, id: Pointer, tween: Pointer): Status;
  _kineo_library_graph_for(library: Handle, assetId: Pointer, graph: Pointer): Status;
  _kineo_player_create(asset: Handle, player: Pointer): Status;
  _kineo_player_play(player: Handle, clip: Pointer, options: Pointer): Status;
  _kineo_player_set_paused(player: Handle, paused: boolean): Status;
  _kineo_player_set_speed(player: Handle, speed: number): Status;
  _kineo_player_seek(player: Handle, time: number): Status;
  _kineo_player_advance(player: Handle, dt: number, events: Pointer, count: Pointer): Status;
  _kineo_player_get_playback(player: Handle, playback: Pointer): Status;
  _kineo_player_draw(player: Handle, list: Handle, placement: Pointer): Status;
  _kineo_player_save(player: Handle, bytes: Pointer, length: Pointer): Status;
  _kineo_player_restore(player: Handle, bytes: Pointer, length: number): Status;
  _kineo_world_create(options: Pointer, world: Pointer): Status;
  _kineo_world_add(world: Handle, asset: Handle, clip: Pointer, placement: Pointer, sprite: Pointer): Status;
  _kineo_world_remove(world: Handle, sprite: bigint): Status;
  _kineo_world_sprites(world: Handle, sprites: Pointer, count: Pointer): Status;
  _kineo_world_advance(world: Handle, dt: number, events: Pointer, count: Pointer): Status;
  _kineo_world_draw(world: Handle, list: Handle, options: Pointer): Status;
  _kineo_world_copy(world: Handle, source: Handle): Status;
  _kineo_world_save(world: Handle, library: Handle, bytes: Pointer, length: Pointer): Status;
  _kineo_world_restore(world: Handle, library: Handle, bytes: Pointer, length: number): Status;
  _kineo_world_set_positions(world: Handle, sprites: Pointer, positions: Pointer, count: number): Status;
  _kineo_world_set_transforms(world: Handle, sprites: Pointer, transforms: Pointer, count: number): Status;
  _kineo_world_set_tints(world: Handle, sprites: Pointer, tints: Pointer, count: number): Status;
  _kineo_world_set_orders(world: Handle, sprites: Pointer, orders: Pointer, count: number): Status;
  _kineo_sprite_play(world: Handle, sprite: bigint, clip: Pointer, options: Pointer): Status;
  _kineo_sprite_set_paused(world: Handle, sprite: bigint, paused: boolean): Status;
  _kineo_sprite_set_speed(world: Handle, sprite: bigint, speed: number): Status;
  _kineo_sprite_seek(world: Handle, sprite: bigint, time: number): Status;
  _kineo_sprite_get_playback(world: Handle, sprite: bigint, playback: Pointer): Status;
  _kineo_sprite_opt_in(world: Handle, sprite: bigint, frameChanged: boolean, cycled: boolean): Status;
  _kineo_sprite_freeze(world: Handle, sprite: bigint, duration: number): Status;
  _kineo_sprite_set_position(world: Handle, sprite: bigint, x: number, y: number): Status;
  _kineo_sprite_set_visible(world: Handle, sprite: bigint, visible: boolean): Status;
  _kineo_sprite_set_placement(world: Handle, sprite: bigint, placement: Pointer): Status;
  _kineo_sprite_get_placement(world: Handle, sprite: bigint, placement: Pointer): Status;
  _kineo_sprite_set_paint(world: Handle, sprite: bigint, color: Pointer, blend: number): Status;
  _kineo_sprite_set_palette(world: Handle, sprite: bigint, swaps: Pointer, count: number): Status;
  _kineo_sprite_attach(world: Handle, sprite: bigint, parent: bigint, point: Pointer): Status;
  _kineo_skeleton_clear_track(world: Handle, sprite: bigint, track: number, fade: number): Status;
  _kineo_skeleton_mix_track(world: Handle, sprite: bigint, track: number, weight: number, additive: boolean): Status;
  _kineo_skeleton_wear(world: Handle, sprite: bigint, sets: Pointer, count: number): Status;
  _kineo_skeleton_set_attachment(world: Handle, sprite: bigint, slot: Pointer, attachment: Pointer): Status;
  _kineo_skeleton_move_bone(world: Handle, sprite: bigint, bone: Pointer, x: number, y: number): Status;
  _kineo_skeleton_aim_bone(world: Handle, sprite: bigint, bone: Pointer, x: number, y: number, weight: number): Status;
  _kineo_skeleton_reset_bone(world: Handle, sprite: bigint, bone: Pointer): Status;
  _kineo_skeleton_set_root_bone(world: Handle, sprite: bigint, bone: Pointer): Status;
  _kineo_skeleton_take_root_motion(world: Handle, sprite: bigint, motion: Pointer): Status;
  _kineo_skeleton_reset_physics(world: Handle, sprite: bigint): Status;
  _kineo_sprite_set_graph(world: Handle, sprite: bigint, graph: Handle): Status;
  _kineo_sprite_set_number(world: Handle, sprite: bigint, parameter: Pointer, value: number): Status;
  _kineo_sprite_set_text(world: Handle, sprite: bigint, parameter: Pointer, value: Pointer): Status;
  _kineo_sprite_face(world: Handle, sprite: bigint, parameter: Pointer, x: number, y: number): Status;
  _kineo_sprite_fire(world: Handle, sprite: bigint, trigger: Pointer): Status;
  _kineo_sprite_request(world: Handle, sprite: bigint, state: Pointer): Status;
  _kineo_sprite_get_state(world: Handle, sprite: bigint, state: Pointer): Status;
  _kineo_sprite_start_steps(
    world: Handle,
    sprite: bigint,
    steps: Pointer,
    count: number,
    options: Pointer,
    run: Pointer,
  ): Status;
  _kineo_sprite_start_tween(world: Handle, sprite: bigint, tween: Handle, options: Pointer, run: Pointer): Status;
  _kineo_sprite_end_tween(world: Handle, sprite: bigint, run: number, finish: boolean): Status;
  _kineo_sprite_set_property(world: Handle, sprite: bigint, property: number, value: number): Status;
  _kineo_sprite_get_property(world: Handle, sprite: bigint, property: number, value: Pointer): Status;
  _kineo_world_contacts(
    world: Handle,
    hitterShape: Pointer,
    targetShape: Pointer,
    contacts: Pointer,
    count: Pointer,
  ): Status;
  _kineo_world_touching(world: Handle, area: Pointer, sprites: Pointer, count: Pointer): Status;
  _kineo_world_pick(world: Handle, x: number, y: number, shape: Pointer, sprite: Pointer): Status;
  _kineo_sprite_set_teams(world: Handle, sprite: bigint, own: number, targets: number): Status;
  _kineo_sprite_shapes(world: Handle, sprite: bigint, shapes: Pointer, count: Pointer): Status;
  _kineo_sprite_point(world: Handle, sprite: bigint, point: Pointer, matrix: Pointer): Status;
  _kineo_sprite_bounds(world: Handle, sprite: bigint, bounds: Pointer): Status;
  _kineo_list_create(list: Pointer): Status;
  _kineo_list_clear(list: Handle): Status;
  _kineo_list_set_view(list: Handle, view: Pointer): Status;
  _kineo_list_get_data(list: Handle, data: Pointer): Status;
  _kineo_list_commands(list: Handle, commands: Pointer, count: Pointer): Status;
  _kineo_list_bounds(list: Handle, bounds: Pointer): Status;
  _kineo_texture_load(owner: Handle, key: bigint, files: Handle, image: Pointer): Status;
  _kineo_image_pixels(image: Handle, pixels: Pointer, width: Pointer, height: Pointer): Status;
  _kineo_web_load_pictures(owner: Handle): Status;
  _kineo_web_clip_name(world: Handle, sprite: bigint, clip: number, name: Pointer): Status;
  _kineo_web_renderer_create(sampling: number, renderer: Pointer): Status;
  _kineo_web_renderer_draw(renderer: Handle, list: Handle, width: number, height: number): Status;
  _kineo_web_memory_used(): number;
}
