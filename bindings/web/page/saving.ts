// Makes the files that the page offers for download.
import type { Diagnostic } from "../src/errors.js";
import type { Files } from "../src/files/memory-files.js";
import { Loading } from "../src/load/loading.js";
import { centred } from "../src/preview/fit.js";
import type { Preview } from "../src/preview/preview.js";
import type { Sampling } from "../src/values.js";
import { call, lastDiagnostics, result } from "../src/wasm/call.js";
import type { Status } from "../src/wasm/functions.js";
import { writtenBy } from "../src/wasm/host.js";
import { putBytes, putText } from "../src/wasm/memory.js";
import { pointer } from "../src/wasm/types.js";
import { tools } from "./functions.js";

export interface Saved {
  blob: Blob;
  warnings: Diagnostic[];
}

const longestGifSide = 640;
/** Pixel art is enlarged to about this. */
const pixelArtSide = 256;

function saved(type: string, write: () => Status): Saved {
  return {
    blob: new Blob(
      writtenBy(() => call(write)),
      { type },
    ),
    warnings: lastDiagnostics(),
  };
}

/** One pass of the preview, which it plays to its end. */
export async function gifOf(preview: Preview, sampling: Sampling): Promise<Saved> {
  const { bounds, stops, duration } = preview.outline;
  const side = Math.max(bounds.width, bounds.height);
  const enlarged = sampling === "nearest" ? Math.max(Math.floor(pixelArtSide / side), 1) : 1;
  const scale = Math.min(enlarged, longestGifSide / side);
  const canvas = new OffscreenCanvas(Math.ceil(bounds.width * scale), Math.ceil(bounds.height * scale));
  const target = canvas.getContext("2d", { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;

  const gif = result(pointer, (out) => tools()._kineo_web_gif_create(canvas.width, canvas.height, true, out));
  try {
    preview.seek(0);
    for (const [index, start] of stops.entries()) {
      const length = (stops[index + 1] ?? duration) - start;
      preview.draw(target, centred(bounds, canvas, scale), sampling);
      const { data } = target.getImageData(0, 0, canvas.width, canvas.height);
      call(() => tools()._kineo_web_gif_add(gif, putBytes(data), length / preview.outline.speed));
      preview.advance(length / preview.outline.speed);
      await new Promise((resume) => setTimeout(resume));
    }
    return saved("image/gif", () => tools()._kineo_web_gif_finish(gif));
  } finally {
    tools()._kineo_destroy(gif);
  }
}

/** A `.kineo` file of one asset, with its sheets inside. */
export async function packOf(files: Files, path: string): Promise<Saved> {
  const loading = await Loading.of(files, {});
  return loading.settle(() => saved("application/octet-stream", () => tools()._kineo_web_pack(putText(path), 0)));
}
