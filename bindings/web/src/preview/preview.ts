import type { Asset } from "../asset.js";
import { DrawList } from "../draw/draw-list.js";
import { type Context2D, paint } from "../draw/paint.js";
import type { ClipEvent, PlayOptions } from "../playback.js";
import type { Matrix, Rect, Sampling } from "../values.js";
import type { Sprite } from "../world/sprite.js";
import { World } from "../world/world.js";
import { type Outline, outlineOf, union } from "./outline.js";

/** Added to a stop, so that rounding cannot show the frame before it. */
const nudge = 1e-5;
const still: Outline = { duration: 0, speed: 1, bounds: union([]), stops: [0], events: [] };

/** One asset, as `<kineo-player>` and the page show it. It does not own the asset. */
export class Preview implements Disposable {
  protected readonly world = new World();
  readonly #list = new DrawList();
  readonly #outlines = new Map<string | undefined, Outline>();
  #sets: readonly string[] = [];
  #started: [clip: string, options: PlayOptions] | undefined;
  sprite: Sprite;

  constructor(readonly asset: Asset) {
    this.sprite = this.world.add(asset);
  }

  /** Small flipbooks are taken for pixel art. */
  get likelySampling(): Sampling {
    const { width, height } = this.asset.clips[0]?.bounds ?? still.bounds;
    return !this.asset.isSkeleton && Math.max(width, height) <= 128 ? "nearest" : "bilinear";
  }

  get outline(): Outline {
    return this.#outlineOf(this.sprite.clip);
  }

  /** Of the clip that was started, so that the art keeps its place when a next clip follows. */
  get bounds(): Rect {
    return this.#outlineOf(this.#started?.[0] ?? this.sprite.clip).bounds;
  }

  get time(): number {
    return this.sprite.time;
  }

  /** The index of the last stop that it has reached. */
  get stop(): number {
    const { time } = this;
    return Math.max(
      this.outline.stops.findLastIndex((stop) => stop <= time + nudge),
      0,
    );
  }

  play(clip: string, options: PlayOptions = {}): void {
    this.sprite.play(clip, { ...options, restart: true, fade: 0 });
    this.#started = [clip, options];
  }

  wear(sets: readonly string[]): void {
    if (sets.join() === this.#sets.join()) return;
    this.sprite.skeleton.wear(...sets);
    this.#sets = sets;
    this.#outlines.clear();
  }

  advance(dt: number): ClipEvent[] {
    return this.world.advance(dt);
  }

  /** It stays within the pass. */
  seek(time: number): void {
    this.sprite.time = Math.max(Math.min(time + nudge, this.outline.duration - nudge), 0);
  }

  /** Moves by whole stops, round the ends. */
  step(count: number): void {
    const { stops } = this.outline;
    this.seek(stops.at((this.stop + count) % stops.length) ?? 0);
  }

  draw(target: Context2D, camera: Matrix, sampling: Sampling): void {
    this.#list.clear();
    this.#list.setView({ camera });
    this.world.draw(this.#list);
    paint(this.#list, target, sampling);
  }

  [Symbol.dispose](): void {
    this.world.dispose();
    this.#list.dispose();
  }

  /** With one that has just started the same clip. */
  protected replaceSprite(): void {
    this.sprite.remove();
    this.sprite = this.world.add(this.asset);
    if (this.#sets.length > 0) this.sprite.skeleton.wear(...this.#sets);
    if (this.#started) this.play(...this.#started);
  }

  #outlineOf(name: string | undefined): Outline {
    let outline = this.#outlines.get(name);
    if (!outline) {
      const clip = this.asset.clips.find((each) => each.name === name);
      this.#outlines.set(name, (outline = clip ? outlineOf(this.asset, clip, this.#sets) : still));
    }
    return outline;
  }
}
