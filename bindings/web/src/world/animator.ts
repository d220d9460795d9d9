import type { Vec2 } from "../values.js";
import { call, result, unless } from "../wasm/call.js";
import { putText } from "../wasm/memory.js";
import { wasm } from "../wasm/module.js";
import { text } from "../wasm/types.js";
import type { Sprite } from "./sprite.js";

/** The state of a sprite's graph. Without one, `request` returns false and the other members throw. */
export class Animator {
  readonly #sprite: Sprite;

  /** @internal */
  constructor(sprite: Sprite) {
    this.#sprite = sprite;
  }

  get state(): string {
    return result(text, (out) => wasm._kineo_sprite_get_state(...this.#sprite.key, out));
  }

  set(parameter: string, value: number | boolean | string): void {
    const key = this.#sprite.key;
    call(() =>
      typeof value === "string"
        ? wasm._kineo_sprite_set_text(...key, putText(parameter), putText(value))
        : wasm._kineo_sprite_set_number(...key, putText(parameter), Number(value)),
    );
  }

  /** Sets a parameter that lists 2, 4 or 8 directions to the nearest to this one. */
  face(parameter: string, { x, y }: Vec2): void {
    call(() => wasm._kineo_sprite_face(...this.#sprite.key, putText(parameter), x, y));
  }

  fire(trigger: string): void {
    call(() => wasm._kineo_sprite_fire(...this.#sprite.key, putText(trigger)));
  }

  /** Goes to a state. Returns false if no transition allows that now. */
  request(state: string): boolean {
    const accepted = unless("refused", () => {
      call(() => wasm._kineo_sprite_request(...this.#sprite.key, putText(state)));
      return true;
    });
    return accepted ?? false;
  }
}
