// Draws bones and shapes over the art.
import type { Asset } from "../src/asset.js";
import type { Matrix } from "../src/values.js";
import { result } from "../src/wasm/call.js";
import { f32 } from "../src/wasm/types.js";
import type { Sprite } from "../src/world/sprite.js";
import { tools } from "./functions.js";

const boneColor = "#ffffff";
const darkColor = "#15131fcc";
const shapeColor = "#6fe0c2";

/** Fills and strokes the path, with a line that does not grow with the zoom. */
function finishPath(target: CanvasRenderingContext2D, fill: string, stroke: string): void {
  target.resetTransform();
  Object.assign(target, {
    fillStyle: fill,
    strokeStyle: stroke,
    lineWidth: 1.25 * devicePixelRatio,
    lineJoin: "round",
  });
  target.fill();
  target.stroke();
}

function beginPath(target: CanvasRenderingContext2D, { a, b, c, d, tx, ty }: Matrix): void {
  target.setTransform(a, b, c, d, tx, ty);
  target.beginPath();
}

export function drawBones(target: CanvasRenderingContext2D, camera: Matrix, asset: Asset, sprite: Sprite): void {
  const radius = (3 * devicePixelRatio) / camera.a;
  asset.bones.forEach((name, index) => {
    const bone = sprite.point(name);
    if (!bone) return;
    const length = result(f32, (out) => tools()._kineo_web_bone_length(asset.handle, index, out));
    const { a, b, tx, ty } = bone;
    const angle = Math.atan2(b, a);
    beginPath(target, camera);
    // A drop's outline: round at the joint, and pointed at the tip.
    target.arc(tx, ty, radius, angle + Math.PI / 2, angle + (length > 0 ? 1.5 : 2.5) * Math.PI);
    if (length > 0) target.lineTo(tx + a * length, ty + b * length);
    target.closePath();
    finishPath(target, `${boneColor}cc`, darkColor);
  });
}

export function drawShapes(target: CanvasRenderingContext2D, camera: Matrix, sprite: Sprite): void {
  for (const shape of sprite.shapes) {
    const points = "vertices" in shape ? shape.vertices : [{ x: shape.center.x, y: shape.center.y - shape.radius }];
    beginPath(target, camera);
    if ("vertices" in shape) for (const { x, y } of points) target.lineTo(x, y);
    else target.arc(shape.center.x, shape.center.y, shape.radius, 0, 2 * Math.PI);
    target.closePath();
    finishPath(target, `${shapeColor}22`, shapeColor);

    const top = points.reduce((highest, point) => (point.y < highest.y ? point : highest));
    const label = [
      shape.name,
      top.x * camera.a + camera.tx,
      top.y * camera.d + camera.ty - 5 * devicePixelRatio,
    ] as const;
    const font = `${12 * devicePixelRatio}px system-ui, sans-serif`;
    Object.assign(target, { font, fillStyle: shapeColor, strokeStyle: darkColor, lineWidth: 4 * devicePixelRatio });
    target.strokeText(...label);
    target.fillText(...label);
  }
}
