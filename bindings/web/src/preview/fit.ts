// Fits a canvas to the screen's pixels, and art to a canvas.
import type { Matrix, Rect, Sampling } from "../values.js";

interface Size {
  width: number;
  height: number;
}

/** Keeps one pixel of the canvas for each of the screen's, and calls `onResize` after a change. */
export function matchScreenPixels(canvas: HTMLCanvasElement, onResize: () => void): () => void {
  const observer = new ResizeObserver(([entry]) => {
    if (!entry) return;
    // The exact size, where the browser reports it truly: Safari does not, nor does an emulated device.
    const exact = (entry.devicePixelContentBoxSize as readonly ResizeObserverSize[] | undefined)?.[0];
    const side = (css: number, device = 0) =>
      Math.abs(device - css * devicePixelRatio) <= 1 ? device : Math.round(css * devicePixelRatio);
    canvas.width = side(entry.contentRect.width, exact?.inlineSize);
    canvas.height = side(entry.contentRect.height, exact?.blockSize);
    onResize();
  });
  const hasExactSizes = "devicePixelContentBoxSize" in ResizeObserverEntry.prototype;
  observer.observe(canvas, { box: hasExactSizes ? "device-pixel-content-box" : "content-box" });
  return () => observer.disconnect();
}

/** The largest at which the art fits. Pixel art is enlarged only by whole numbers. */
export function fittingScale(art: Size, area: Size, sampling: Sampling): number {
  const scale = Math.min(area.width / art.width, area.height / art.height);
  return sampling === "nearest" && scale > 1 ? Math.floor(scale) : scale;
}

/** Puts the art in the middle, with its origin on a whole pixel. */
export function centred(art: Rect, area: Size, scale: number): Matrix {
  const tx = Math.round(area.width / 2 - (art.x + art.width / 2) * scale);
  const ty = Math.round(area.height / 2 - (art.y + art.height / 2) * scale);
  return { a: scale, b: 0, c: 0, d: scale, tx, ty };
}
