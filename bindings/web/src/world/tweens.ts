import type { Color, Vec2 } from "../values.js";
import type { step } from "../wasm/structs.js";
import { constant } from "../wasm/types.js";

// In the order of kineo.h's constants.
export const properties = [
  "x", "y", "scaleX", "scaleY", "rotation", "alpha",
  "gamma", "saturation", "contrast", "brightness", "colorRed", "colorGreen", "colorBlue",
  "bevel", "bevelThickness", "bevelRotation", "bevelSoftness", "bevelRed", "bevelGreen", "bevelBlue",
  "godrayFilm", "bloom", "bloomBrightness", "bloomBlur", "bloomThreshold",
  "oldFilm", "glitchFilm", "dotFilm", "rgbFilm", "blur", "shockwave", "radiusAlpha", "reflectionFilm",
] as const;
const stepKinds = ["to", "by", "from", "shake", "punch", "moveTo", "moveBy", "tintTo", "flash", "wait"] as const;

/** A number that applies on top of a sprite's placement. Those from "gamma" on are pixel effects. */
export type Property = (typeof properties)[number];
export type Properties = Partial<Record<Property, number>>;

/** One or more changes that share a duration, in seconds. */
export interface Change {
  duration: number;
  /** Such as "easeInOut", "pennerBackOut" or "cubicBezier(0.25, 0.1, 0.25, 1)". Default: linear. */
  ease?: string;
  to?: Properties;
  by?: Properties;
  from?: Properties;
  /** Jitters each by up to this much, less and less. */
  shake?: Properties;
  /** Swings each out by this much, and springs back. */
  punch?: Properties;
  /** These two move the sprite's own position. */
  moveTo?: Vec2;
  moveBy?: Vec2;
  tintTo?: Color;
  /** Adds this colour at once, and fades it out. */
  flash?: Color;
}

/** Steps play together. Those after a `wait` start that many seconds after all before it have ended. */
export type Step = Change | { wait: number };

export interface TweenOptions {
  loop?: boolean;
  /** Plays this many passes. It overrides `loop`. */
  repeat?: number;
  /** Each pass goes there and back. */
  pingPong?: boolean;
  /** For steps: the name of the event at their end. */
  tag?: string;
}

/** A tween that was started. Ending it fires no event, and does nothing if it is over. */
export interface TweenRun {
  /** As in its "tweenFinished" event. */
  readonly id: number;
  /** Jumps to its last values. */
  finish(): void;
  /** Stops where it is. */
  cancel(): void;
}

type CStep = Parameters<typeof step.write>[1];

/** C has one step for each number that changes. */
export function flattened(given: Step): CStep[] {
  if ("wait" in given) return [{ kind: constant(stepKinds, "wait"), duration: given.wait }];
  const { duration, ease, ...changes } = given;
  return Object.entries(changes).flatMap(([name, target]): CStep[] => {
    const common = { kind: constant<string>(stepKinds, name), duration, ease };
    if (name === "moveTo" || name === "moveBy") return [{ ...common, point: target as Vec2 }];
    if (name === "tintTo" || name === "flash") return [{ ...common, color: target as Color }];
    return Object.entries(target as Properties).map(([property, value]) => ({
      ...common,
      property: constant<string>(properties, property),
      value,
    }));
  });
}
