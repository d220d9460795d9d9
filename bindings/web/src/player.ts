import type { Asset, Clip } from "./asset.js";
import type { DrawList } from "./draw/draw-list.js";
import { type ClipEvent, clipEvent, type Playback, type PlayOptions, putPlayOptions } from "./playback.js";
import { Resource } from "./resource.js";
import { defaultPlacement, type Placement } from "./values.js";
import { call, check, result, resultBytes, results } from "./wasm/call.js";
import { putBytes, putText } from "./wasm/memory.js";
import { wasm } from "./wasm/module.js";
import * as structs from "./wasm/structs.js";
import { pointer, put } from "./wasm/types.js";

/** The playback of one flipbook or skeleton. It starts on the first clip. For all else, add a sprite to a `World`. */
export class Player extends Resource implements Playback {
  readonly #clips: readonly Clip[];

  constructor(asset: Asset) {
    super(
      "Player",
      result(pointer, (out) => wasm._kineo_player_create(asset.handle, out)),
    );
    this.#clips = asset.clips;
  }

  play(clip: string, options: PlayOptions = {}): void {
    call(() => wasm._kineo_player_play(this.handle, putText(clip), putPlayOptions(options)));
  }

  /** Steps by `dt` seconds, and returns every event of the step, in order. */
  advance(dt: number): ClipEvent[] {
    return results(structs.event, (...out) => wasm._kineo_player_advance(this.handle, dt, ...out)).map(clipEvent);
  }

  /** Appends it to the list. */
  draw(list: DrawList, placement: Partial<Placement> = {}): void {
    const at = { ...defaultPlacement, ...placement };
    call(() => wasm._kineo_player_draw(this.handle, list.handle, put(structs.placement, at)));
  }

  get clip(): string | undefined {
    return this.#clips[this.#state.clip]?.name;
  }
  get frame(): number {
    return this.#state.frame;
  }
  get finished(): boolean {
    return this.#state.finished;
  }
  get cycles(): number {
    return this.#state.cycles;
  }
  get time(): number {
    return this.#state.time;
  }
  set time(time: number) {
    check(wasm._kineo_player_seek(this.handle, time));
  }
  get speed(): number {
    return this.#state.speed;
  }
  set speed(speed: number) {
    check(wasm._kineo_player_set_speed(this.handle, speed));
  }
  get paused(): boolean {
    return this.#state.paused;
  }
  set paused(paused: boolean) {
    check(wasm._kineo_player_set_paused(this.handle, paused));
  }

  /** All but its asset. */
  save(): Uint8Array {
    return resultBytes((...out) => wasm._kineo_player_save(this.handle, ...out));
  }

  /** A failure changes nothing. */
  restore(bytes: Uint8Array): void {
    call(() => wasm._kineo_player_restore(this.handle, putBytes(bytes), bytes.length));
  }

  get #state() {
    return result(structs.playback, (out) => wasm._kineo_player_get_playback(this.handle, out));
  }
}
