// A browser allows a page only a few WebGL contexts, so all that draw on 2D canvases share these.
import type { Sampling } from "../values.js";
import type { DrawList } from "./draw-list.js";
import { Renderer } from "./renderer.js";

const renderers = new Map<Sampling, Renderer>();

function sharedRenderer(sampling: Sampling): Renderer {
  let renderer = renderers.get(sampling);
  if (!renderer || renderer.isLost) {
    renderer?.dispose();
    renderers.set(sampling, (renderer = new Renderer(new OffscreenCanvas(1, 1), { sampling })));
  }
  return renderer;
}

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

/** Replaces the canvas's picture with the list's. */
export function paint(list: DrawList, target: Context2D, sampling: Sampling): void {
  const { width, height } = target.canvas;
  if (width === 0 || height === 0) return;
  const renderer = sharedRenderer(sampling);
  const { canvas } = renderer;
  // It only grows, since resizing is slow.
  if (canvas.width < width) canvas.width = width;
  if (canvas.height < height) canvas.height = height;
  renderer.clear();
  try {
    renderer.render(list);
  } finally {
    target.clearRect(0, 0, width, height);
    target.drawImage(canvas, 0, 0);
  }
}
