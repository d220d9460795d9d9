// Geometry and colour. Space is pixels with Y down, and angles are radians.

export interface Vec2 {
  x: number;
  y: number;
}

export interface Rect extends Vec2 {
  width: number;
  height: number;
}

/** x' = a·x + c·y + tx, and y' = b·x + d·y + ty. PixiJS's `Matrix` is one. */
export interface Matrix {
  a: number;
  b: number;
  c: number;
  d: number;
  tx: number;
  ty: number;
}

/** `"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"` or `0xrrggbb`. */
export type Color = string | number;

/** Straight RGBA bytes, row by row from the top. An `ImageData` is one. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** Where and how a sprite is drawn. */
export interface Placement {
  x: number;
  y: number;
  rotation: number;
  scaleX: number;
  scaleY: number;
  tint: Color;
  flipX: boolean;
  flipY: boolean;
}

export const defaultPlacement: Placement = {
  x: 0,
  y: 0,
  rotation: 0,
  scaleX: 1,
  scaleY: 1,
  tint: 0xffffff,
  flipX: false,
  flipY: false,
};

export const blends = [
  "normal", "add", "subtract", "multiply", "screen", "darken", "lighten", "difference", "invert",
  "overlay", "hardlight", "erase", "alpha",
] as const;
export type Blend = (typeof blends)[number];

export const samplings = [undefined, "nearest", "bilinear"] as const;
/** "nearest" keeps pixel art crisp. */
export type Sampling = "nearest" | "bilinear";

/** As 0xrrggbbaa. */
export function rgbaOf(color: Color): number {
  if (typeof color === "number") return ((color << 8) | 0xff) >>> 0;
  const digits = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(color)?.[1];
  if (digits === undefined) throw new RangeError(`the colour "${color}" is not like "#f80" or "#ff8800"`);
  return parseInt((digits.length <= 4 ? digits.replace(/./g, "$&$&") : digits).padEnd(8, "f"), 16);
}
