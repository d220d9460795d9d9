import type { Asset, Clip } from "../asset.js";
import type { Rect } from "../values.js";
import { World } from "../world/world.js";

/** One pass of a clip or a tween. Times are seconds. */
export interface Outline {
  duration: number;
  /** How much of that time passes in a second. */
  speed: number;
  /** Of all that it shows. */
  bounds: Rect;
  /** The times that stepping stops at, from 0. */
  stops: number[];
  events: { time: number; name: string; payload: string }[];
}

/** What has no frames is stepped at this rate. */
const stepsPerSecond = 30;
const maxSteps = 3000;

export function evenStops(duration: number): number[] {
  const length = Math.min(Math.max(Math.round(duration * stepsPerSecond), 1), maxSteps);
  return Array.from({ length }, (_, i) => (i * duration) / length);
}

/** Empty ones do not count. */
export function union(rects: readonly Rect[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of rects) {
    if (!(width > 0 && height > 0)) continue;
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return left < right
    ? { x: left, y: top, width: right - left, height: bottom - top }
    : { x: 0, y: 0, width: 1, height: 1 };
}

export function outlineOf(asset: Asset, clip: Clip, sets: readonly string[]): Outline {
  using world = new World();
  const sprite = world.add(asset, { clip: clip.name });
  const { duration } = clip;
  const stops = asset.isSkeleton ? evenStops(duration) : [0];
  let bounds = [clip.bounds];
  if (asset.isSkeleton) {
    sprite.skeleton.wear(...sets);
    bounds = stops.map((time) => ((sprite.time = time), sprite.bounds));
  }

  // The clip may have a speed of its own, so a short step measures that before the rest of the pass.
  sprite.play(clip.name, { restart: true, repeat: 1, fade: 0 });
  sprite.optIn({ frameChanged: !asset.isSkeleton });
  const short = duration / 1024;
  const first = world.advance(short);
  const speed = sprite.time / short;
  const rest = speed > 0 ? world.advance((duration * (1 - 1e-6)) / speed - short) : [];
  const events: Outline["events"] = [];
  for (const { kind, at, name, payload } of [...first, ...rest.map((event) => ({ ...event, at: event.at + short }))]) {
    const time = at * speed || 0;
    if (kind === "authored") events.push({ time, name, payload });
    if (kind === "frameChanged" && time > 0) stops.push(time);
  }
  return { duration, speed: speed || 1, bounds: union(bounds), stops, events };
}
