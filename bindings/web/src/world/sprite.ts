import { type Graph, Tween } from "../asset.js";
import { type Playback, type PlayOptions, putPlayOptions } from "../playback.js";
import { type Blend, blends, type Color, type Matrix, type Placement, type Rect } from "../values.js";
import { call, check, result, results, unless } from "../wasm/call.js";
import type { Handle } from "../wasm/functions.js";
import { putText } from "../wasm/memory.js";
import { wasm } from "../wasm/module.js";
import * as structs from "../wasm/structs.js";
import { constant, f32, put, putArray, text, u32, u64 } from "../wasm/types.js";
import { Animator } from "./animator.js";
import { type Shape, shapeType } from "./shapes.js";
import { Skeleton } from "./skeleton.js";
import { flattened, properties, type Property, type Step, type TweenOptions, type TweenRun } from "./tweens.js";
import type { World } from "./world.js";

type Rgba = readonly [number, number, number, number];

/** A sprite of a world, which owns it. Once it is removed, its members throw. */
export class Sprite implements Playback {
  /** @internal */
  constructor(
    readonly world: World,
    /** For the world's bulk setters. It is the same in a copy of the world, and in a restored save. */
    readonly id: bigint,
  ) {}

  /** @internal */
  get key(): [Handle, bigint] {
    return [this.world.handle, this.id];
  }

  /** Its children go with it. */
  remove(): void {
    check(wasm._kineo_world_remove(...this.key));
  }

  // ---- Playback ----

  play(clip: string, options: PlayOptions = {}): void {
    call(() => wasm._kineo_sprite_play(...this.key, putText(clip), putPlayOptions(options)));
  }

  get clip(): string | undefined {
    const { clip } = this.#playback;
    return clip < 0 ? undefined : result(text, (out) => wasm._kineo_web_clip_name(...this.key, clip, out));
  }
  get frame(): number {
    return this.#playback.frame;
  }
  get finished(): boolean {
    return this.#playback.finished;
  }
  get cycles(): number {
    return this.#playback.cycles;
  }
  get time(): number {
    return this.#playback.time;
  }
  set time(time: number) {
    check(wasm._kineo_sprite_seek(...this.key, time));
  }
  get speed(): number {
    return this.#playback.speed;
  }
  set speed(speed: number) {
    check(wasm._kineo_sprite_set_speed(...this.key, speed));
  }
  get paused(): boolean {
    return this.#playback.paused;
  }
  set paused(paused: boolean) {
    check(wasm._kineo_sprite_set_paused(...this.key, paused));
  }

  /** Chooses whether it reports these two frequent kinds of event. */
  optIn({ frameChanged = false, cycled = false }): void {
    check(wasm._kineo_sprite_opt_in(...this.key, frameChanged, cycled));
  }

  /** Stops its clip, graph and tweens for some seconds, and those of its children. */
  freeze(duration: number): void {
    check(wasm._kineo_sprite_freeze(...this.key, duration));
  }

  get skeleton(): Skeleton {
    return new Skeleton(this);
  }

  /** From now on the graph chooses its clips. Undefined takes it away. */
  setGraph(graph: Graph | undefined): void {
    check(wasm._kineo_sprite_set_graph(...this.key, graph?.handle ?? 0));
  }

  get animator(): Animator {
    return new Animator(this);
  }

  // ---- Place and look ----

  /** A copy. It is within its parent, if it has one. */
  get placement(): Readonly<Placement> {
    const read = result(structs.placement, (out) => wasm._kineo_sprite_get_placement(...this.key, out));
    const { x, y, rotation, scaleX, scaleY, tint, flipX, flipY } = read;
    return { x, y, rotation, scaleX, scaleY, tint, flipX, flipY };
  }

  /** Changes the members that are given. */
  place(changes: Partial<Placement>): void {
    const placement = { ...this.placement, ...changes };
    call(() => wasm._kineo_sprite_set_placement(...this.key, put(structs.placement, placement)));
  }

  setPosition(x: number, y: number): void {
    check(wasm._kineo_sprite_set_position(this.world.handle, this.id, x, y));
  }

  get x(): number {
    return this.placement.x;
  }
  set x(x: number) {
    this.setPosition(x, this.y);
  }
  get y(): number {
    return this.placement.y;
  }
  set y(y: number) {
    this.setPosition(this.x, y);
  }

  setVisible(visible: boolean): void {
    check(wasm._kineo_sprite_set_visible(...this.key, visible));
  }

  /** Lower is further back. Of equals, the one added first is. */
  setOrder(order: number): void {
    call(() => wasm._kineo_world_set_orders(this.world.handle, put(u64, this.id), put(f32, order), 1));
  }

  /** A pixel becomes texel × `mul` + `add`, in straight RGBA from 0 to 1. What is left out is reset. */
  setPaint({ mul = [1, 1, 1, 1], add = [0, 0, 0, 0], blend = "normal" }: { mul?: Rgba; add?: Rgba; blend?: Blend }) {
    const color = [...mul, ...add];
    if (color.length !== 8) throw new RangeError("mul and add need four numbers each");
    call(() => wasm._kineo_sprite_set_paint(...this.key, putArray(f32, color), constant(blends, blend)));
  }

  /** Draws it with these colours swapped. An empty list ends that. */
  setPalette(swaps: readonly { from: Color; to: Color }[]): void {
    call(() => wasm._kineo_sprite_set_palette(...this.key, putArray(structs.colorSwap, swaps), swaps.length));
  }

  /** Makes it follow a point or a bone of `parent`, or its origin. */
  attachTo(parent: Sprite, point?: string): void {
    if (parent.world !== this.world) throw new RangeError("the parent is in another world");
    call(() => wasm._kineo_sprite_attach(...this.key, parent.id, putText(point)));
  }

  detach(): void {
    check(wasm._kineo_sprite_attach(...this.key, 0n, 0));
  }

  // ---- Tweens ----

  /** Starts a run, which takes what it writes from older runs without a jump. */
  tween(what: Tween | Step | readonly Step[], options: TweenOptions = {}): TweenRun {
    const id = result(u32, (out) => {
      const settings = put(structs.tweenOptions, options);
      if (what instanceof Tween) return wasm._kineo_sprite_start_tween(...this.key, what.handle, settings, out);
      const steps = [what].flat().flatMap(flattened);
      return wasm._kineo_sprite_start_steps(...this.key, putArray(structs.step, steps), steps.length, settings, out);
    });
    const end = (finish: boolean) => {
      unless("notFound", () => check(wasm._kineo_sprite_end_tween(...this.key, id, finish)));
    };
    return { id, finish: () => end(true), cancel: () => end(false) };
  }

  /** Ends all its runs: at their last values if `finish`, or else where they are. */
  endTweens({ finish = false } = {}): void {
    check(wasm._kineo_sprite_end_tween(...this.key, 0, finish));
  }

  getProperty(property: Property): number {
    return result(f32, (out) => wasm._kineo_sprite_get_property(...this.key, constant(properties, property), out));
  }

  /** It has no effect while a run writes the property. */
  setProperty(property: Property, value: number): void {
    check(wasm._kineo_sprite_set_property(...this.key, constant(properties, property), value));
  }

  // ---- Hit tests, in the world's space ----

  /** Of what it shows now. */
  get bounds(): Rect {
    return result(structs.rect, (out) => wasm._kineo_sprite_bounds(...this.key, out));
  }

  get shapes(): Shape[] {
    return results(shapeType, (...out) => wasm._kineo_sprite_shapes(...this.key, ...out));
  }

  /** Where an attachment point or a bone is now. Undefined if the current frame lacks it. */
  point(name: string): Matrix | undefined {
    return unless("notFound", () =>
      result(structs.matrix, (out) => wasm._kineo_sprite_point(...this.key, putText(name), out)),
    );
  }

  /** A bit for each of 32 teams: those that it is on, and those that it can hit. At first they are 1 and all. */
  setTeams(own: number, targets: number): void {
    check(wasm._kineo_sprite_set_teams(...this.key, own, targets));
  }

  get #playback() {
    return result(structs.playback, (out) => wasm._kineo_sprite_get_playback(...this.key, out));
  }
}
