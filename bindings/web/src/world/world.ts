import type { Asset } from "../asset.js";
import type { DrawList } from "../draw/draw-list.js";
import type { Library } from "../library.js";
import { type ClipEvent, clipEvent } from "../playback.js";
import { Resource } from "../resource.js";
import { defaultPlacement, type Placement, type Rect, type Vec2 } from "../values.js";
import { call, check, result, resultBytes, results } from "../wasm/call.js";
import type { Functions } from "../wasm/functions.js";
import { putBytes, putText } from "../wasm/memory.js";
import { wasm } from "../wasm/module.js";
import * as structs from "../wasm/structs.js";
import { pointer, put, u64 } from "../wasm/types.js";
import { type Area, shapeType } from "./shapes.js";
import { Sprite } from "./sprite.js";

export interface WorldOptions {
  /** The game's Y points up. Draw such a world with a view that has `yUp` too. */
  yUp?: boolean;
  /** Draws sprites of equal order from the top of the picture down. */
  ySort?: boolean;
}

export interface DrawOptions {
  /** Draws the orders from `from` up to but not including `to`. */
  from?: number;
  to?: number;
  /** Leaves out the sprites that cannot touch this area of the target. */
  cullTo?: Rect;
}

export interface SpriteEvent extends ClipEvent {
  sprite: Sprite;
  /** The id of the tween's run that finished. */
  run: number;
}

/** Many sprites, with their graphs, tweens and hit boxes. It always gives the same `Sprite` object for one sprite. */
export class World extends Resource {
  readonly #sprites = new Map<bigint, Sprite>();
  #sizeToPrune = 64;

  constructor(options: WorldOptions = {}) {
    super(
      "World",
      result(pointer, (out) => wasm._kineo_world_create(put(structs.worldOptions, options), out)),
    );
  }

  /** Adds a sprite that plays `clip`, or the first clip. */
  add(asset: Asset, { clip, ...placement }: Partial<Placement> & { clip?: string | undefined } = {}): Sprite {
    if (this.#sprites.size >= this.#sizeToPrune) this.#forgetRemoved();
    const at = { ...defaultPlacement, ...placement };
    return this.#sprite(
      result(u64, (out) =>
        wasm._kineo_world_add(this.handle, asset.handle, putText(clip), put(structs.placement, at), out),
      ),
    );
  }

  /** In the order that they were added. */
  get sprites(): Sprite[] {
    return this.#ids().map(this.#sprite);
  }

  /** Steps every graph, clip and tween by `dt` seconds, and returns the events, sprite by sprite. */
  advance(dt: number): SpriteEvent[] {
    return results(structs.event, (...out) => wasm._kineo_world_advance(this.handle, dt, ...out)).map((event) =>
      Object.assign(clipEvent(event), { sprite: this.#sprite(event.sprite), run: event.run }),
    );
  }

  /** Appends the visible sprites to the list, back to front. */
  draw(list: DrawList, { from = -Infinity, to = Infinity, cullTo }: DrawOptions = {}): void {
    call(() => wasm._kineo_world_draw(this.handle, list.handle, put(structs.drawOptions, { from, to, cullTo })));
  }

  // ---- Bulk setters. Each is one call, and `ids` holds each sprite's `id`. ----

  /** x and y for each. */
  setPositions(ids: BigUint64Array, positions: Float32Array): void {
    this.#setEach("_kineo_world_set_positions", ids, positions, Float32Array, 2);
  }

  /** x, y, rotation, scaleX and scaleY for each. */
  setTransforms(ids: BigUint64Array, transforms: Float32Array): void {
    this.#setEach("_kineo_world_set_transforms", ids, transforms, Float32Array, 5);
  }

  /** Red, green, blue and alpha for each. */
  setTints(ids: BigUint64Array, tints: Uint8Array): void {
    this.#setEach("_kineo_world_set_tints", ids, tints, Uint8Array, 4);
  }

  setOrders(ids: BigUint64Array, orders: Float32Array): void {
    this.#setEach("_kineo_world_set_orders", ids, orders, Float32Array, 1);
  }

  // ---- Hit tests. A shape's name may be left out, for every shape. ----

  /** Each pair of sprites where the hitter's shape touches the target's, and their teams allow it. */
  contacts(hitterShape?: string, targetShape?: string): { hitter: Sprite; target: Sprite }[] {
    return results(structs.contact, (...out) =>
      wasm._kineo_world_contacts(this.handle, putText(hitterShape), putText(targetShape), ...out),
    ).map(({ hitter, target }) => ({ hitter: this.#sprite(hitter), target: this.#sprite(target) }));
  }

  touching(area: Area, shape?: string): Sprite[] {
    return results(u64, (...out) =>
      wasm._kineo_world_touching(this.handle, put(shapeType, { ...area, name: shape }), ...out),
    ).map(this.#sprite);
  }

  /** The front-most sprite that draws over a point, or that has the named shape there. */
  pick({ x, y }: Vec2, shape?: string): Sprite | undefined {
    const id = result(u64, (out) => wasm._kineo_world_pick(this.handle, x, y, putText(shape), out));
    return id === 0n ? undefined : this.#sprite(id);
  }

  // ---- Saving ----

  /** Makes it the same as `source`, ids included: a snapshot, or a rollback to one. */
  copyFrom(source: World): void {
    check(wasm._kineo_world_copy(this.handle, source.handle));
  }

  /** The bytes name assets and graphs by their ids, so all that are in use must come from `library`. */
  save(library: Library): Uint8Array {
    return resultBytes((...out) => wasm._kineo_world_save(this.handle, library.handle, ...out));
  }

  /** A failure changes nothing. */
  restore(library: Library, bytes: Uint8Array): void {
    call(() => wasm._kineo_world_restore(this.handle, library.handle, putBytes(bytes), bytes.length));
  }

  readonly #sprite = (id: bigint): Sprite => {
    let sprite = this.#sprites.get(id);
    if (!sprite) this.#sprites.set(id, (sprite = new Sprite(this, id)));
    return sprite;
  };

  #ids(): bigint[] {
    return results(u64, (...out) => wasm._kineo_world_sprites(this.handle, ...out));
  }

  #forgetRemoved(): void {
    const present = new Set(this.#ids());
    for (const id of this.#sprites.keys()) if (!present.has(id)) this.#sprites.delete(id);
    this.#sizeToPrune = 64 + 2 * present.size;
  }

  #setEach(
    setter: Extract<keyof Functions, `_kineo_world_set_${string}`>,
    ids: BigUint64Array,
    values: Float32Array | Uint8Array,
    type: typeof Float32Array | typeof Uint8Array,
    perSprite: number,
  ): void {
    if (!(ids instanceof BigUint64Array && values instanceof type && values.length === perSprite * ids.length))
      throw new RangeError(`this needs a BigUint64Array of ids, and a ${type.name} with ${perSprite} for each`);
    call(() => wasm[setter](this.handle, putBytes(ids), putBytes(values), ids.length));
  }
}
