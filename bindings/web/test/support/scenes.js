// One moment of a file, as both the native command and the package draw it.
import assert from "node:assert/strict";
import { kineo } from "./project.js";

export const side = 128;
/** A GPU may round the corners of a mesh to a sixteenth of a pixel, which changes a sharp edge by this much. */
export const meshes = { tolerance: 12 };
export const skeleton = { ...meshes, file: "fox-skeleton/fox.json", clip: "Walk", at: 0, x: -128, y: -240, scale: 0.5 };
export const rig = { file: "fox-rig/", clip: "Attack", at: 0.31, x: 64, y: 0, scale: 0.5 };
let count = 0;

/** Draws it with the CPU renderer, and returns all that the page needs to draw the same. */
export function referenceFor({ file, clip, at = 0.21, x = -64, y = -64, scale = 1, tween, options = {}, ...rest }) {
  const picture = `expected/${process.pid}-${++count}.png`;
  const { entry, grid, origin } = options;
  kineo(
    ...["render", file, "-o", picture, `--at=${at}`, `--view=${x},${y},${side / scale},${side / scale}`],
    ...[`--scale=${scale}`, `--filter=${rest.sampling === "nearest" ? "nearest" : "linear"}`, "--background=#304050"],
    ...(clip ? ["--clip", clip] : []),
    ...(rest.blend ? ["--blend", rest.blend] : []),
    ...(tween ? ["--tween", tween] : []),
    ...(entry ? ["--entry", entry] : []),
    ...(origin ? ["--origin", origin] : []),
    ...(grid ? [`--grid=${grid.width}x${grid.height}`] : []),
  );
  const camera = { a: scale, b: 0, c: 0, d: scale, tx: -x * scale, ty: -y * scale };
  return { tolerance: 3, ...rest, file, clip, at, tween, options, picture, camera, side };
}

/** Two renderers may disagree on who owns a pixel at an edge, so 1% may be wrong. */
export function assertMatches({ drawn, wrong }) {
  assert.ok(drawn >= 50, `the reference shows only ${drawn} pixels`);
  assert.ok(wrong <= drawn / 100, `${wrong} pixels of ${drawn} are wrong`);
}
