// Runs in the page.
import { pixelsOf } from "../test/support/pixels.js";
import { scenes } from "./scenes.js";

/**
 * The scenes take turns, a frame at a time. The clock stops before the GPU draws, and the GPU is idle when it starts.
 * Returns each one's median in milliseconds, and how many bytes of its last picture differ from the first scene's.
 */
export async function measure({ sprites, frames, warmUp }) {
  const all = [];
  for (const [name, make] of Object.entries(scenes)) all.push({ name, times: [], ...(await make(sprites)) });
  for (let i = 0; i < warmUp + frames; ++i) {
    for (const scene of all) {
      const gl = scene.canvas.getContext("webgl2");
      const isLast = i === warmUp + frames - 1;
      const start = performance.now();
      scene.frame();
      if (i >= warmUp) scene.times.push(performance.now() - start);
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      if (isLast) scene.pixels = pixelsOf(scene.canvas);
      await new Promise((resume) => setTimeout(resume));
    }
  }
  return all.map(({ name, times, pixels }) => ({
    name,
    milliseconds: times.sort((a, b) => a - b)[times.length >> 1],
    wrongBytes: pixels.filter((value, i) => value !== all[0].pixels[i]).length,
    colors: new Set(pixels).size,
  }));
}
