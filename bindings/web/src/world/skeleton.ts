import type { Vec2 } from "../values.js";
import { call, check, result } from "../wasm/call.js";
import { putText } from "../wasm/memory.js";
import { wasm } from "../wasm/module.js";
import { vec2 } from "../wasm/structs.js";
import { putArray, text } from "../wasm/types.js";
import type { Sprite } from "./sprite.js";

/** What only a skeleton can do. Each method throws for a sprite that is not one. */
export class Skeleton {
  readonly #sprite: Sprite;

  /** @internal */
  constructor(sprite: Sprite) {
    this.#sprite = sprite;
  }

  /** Wears these attachment sets, lowest first, over the default one. */
  wear(...sets: string[]): void {
    call(() => wasm._kineo_skeleton_wear(...this.#sprite.key, putArray(text, sets), sets.length));
  }

  /** Makes a slot show an attachment, whatever the clips say. "" shows nothing, and undefined leaves it to them. */
  setAttachment(slot: string, attachment: string | undefined): void {
    call(() => wasm._kineo_skeleton_set_attachment(...this.#sprite.key, putText(slot), putText(attachment)));
  }

  /** Fades a track out, to what lies below it. */
  clearTrack(track: number, fade = 0): void {
    check(wasm._kineo_skeleton_clear_track(...this.#sprite.key, track, fade));
  }

  /** `weight` is how much the track shows, from 0 to 1. An additive one adds its difference from the setup pose. */
  mixTrack(track: number, weight: number, { additive = false } = {}): void {
    check(wasm._kineo_skeleton_mix_track(...this.#sprite.key, track, weight, additive));
  }

  /** Keeps a bone, such as an IK target, at a point of the skeleton's own space. */
  moveBone(bone: string, { x, y }: Vec2): void {
    call(() => wasm._kineo_skeleton_move_bone(...this.#sprite.key, putText(bone), x, y));
  }

  /** Keeps a bone turned towards such a point, by `weight` of the way. */
  aimBone(bone: string, { x, y }: Vec2, weight = 1): void {
    call(() => wasm._kineo_skeleton_aim_bone(...this.#sprite.key, putText(bone), x, y, weight));
  }

  /** Leaves the bone to the clips again. */
  resetBone(bone: string): void {
    call(() => wasm._kineo_skeleton_reset_bone(...this.#sprite.key, putText(bone)));
  }

  /** Keeps track 0 from moving this bone, and collects that movement. "" ends it. */
  setRootBone(bone: string): void {
    call(() => wasm._kineo_skeleton_set_root_bone(...this.#sprite.key, putText(bone)));
  }

  /** How far that bone would have moved since the last call. */
  takeRootMotion(): Vec2 {
    return result(vec2, (out) => wasm._kineo_skeleton_take_root_motion(...this.#sprite.key, out));
  }

  /** Puts its springs at rest, as after a teleport. */
  resetPhysics(): void {
    check(wasm._kineo_skeleton_reset_physics(...this.#sprite.key));
  }
}
