import type { Asset, Tween } from "../src/asset.js";
import type { ClipEvent } from "../src/playback.js";
import { evenStops, type Outline, union } from "../src/preview/outline.js";
import { Preview } from "../src/preview/preview.js";
import type { Rect } from "../src/values.js";

/** Longer than any tween that is worth watching. */
const longest = 3600;
/** Seconds for which the last values are held before it starts again. */
const rest = 0.4;

/** An asset under a tween, whose time takes the place of the clip's. */
export class TweenPreview extends Preview {
  #time = 0;
  #outline: Outline | undefined;

  constructor(
    asset: Asset,
    private readonly tween: Tween,
  ) {
    super(asset);
    this.seek(0);
  }

  override get outline(): Outline {
    return (this.#outline ??= this.#measure());
  }

  override get bounds(): Rect {
    return this.outline.bounds;
  }

  override get time(): number {
    return this.#time;
  }

  override advance(dt: number): ClipEvent[] {
    if (this.#time >= this.outline.duration) this.seek(0);
    this.#time = Math.min(this.#time + dt, this.outline.duration);
    const events = super.advance(dt);
    this.#pivot();
    return events;
  }

  /** A tween cannot go back, so it starts again on a new sprite. */
  override seek(time: number): void {
    this.replaceSprite();
    this.sprite.tween(this.tween);
    this.world.advance((this.#time = time));
    this.#pivot();
  }

  /** WebGAL scales and turns a picture about its centre, and a sprite would use its origin. */
  #pivot(): void {
    const { sprite } = this;
    const { x, y, width, height } = super.outline.bounds;
    const [centreX, centreY] = [x + width / 2, y + height / 2];
    const [scaledX, scaledY] = [centreX * sprite.getProperty("scaleX"), centreY * sprite.getProperty("scaleY")];
    const angle = sprite.getProperty("rotation");
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    sprite.setPosition(centreX - scaledX * cos + scaledY * sin, centreY - scaledX * sin - scaledY * cos);
  }

  #measure(): Outline {
    const now = this.#time;
    this.seek(0);
    this.sprite.paused = true;
    const end = this.world.advance(longest).find(({ kind }) => kind === "tweenFinished")?.at ?? 0;
    const stops = evenStops(end + rest);
    const bounds = union(stops.map((time) => (this.seek(time), this.sprite.bounds)));
    this.seek(now);
    return { duration: end + rest, speed: 1, bounds, stops, events: [] };
  }
}
