import { BufferImageSource } from "pixi.js";
import type { DrawList, Run } from "../draw/draw-list.js";
import type { Sampling } from "../values.js";

interface Shared {
  source: BufferImageSource;
  users: number;
}

/** Renders for which a view keeps a texture that it has not drawn. */
const maxIdleRenders = 600;
const shared = new Map<string, Shared>();

function premultiplied(data: Uint8Array | Uint8ClampedArray): Uint8Array {
  const bytes = new Uint8ClampedArray(data.buffer);
  for (let i = 0; i < bytes.length; ++i) if (i % 4 !== 3) bytes[i] = ((bytes[i] ?? 0) * (bytes[i | 3] ?? 0)) / 255;
  return new Uint8Array(data.buffer);
}

/** The textures that one view uses. Views share each, until the last lets it go. */
export class Textures {
  readonly #lastUses = new Map<string, number>();
  #renders = 0;

  constructor(private readonly defaultSampling: Sampling) {}

  /** It may call kineo, and so move its memory. */
  of(list: DrawList, { texture, sampling = this.defaultSampling }: Run): BufferImageSource {
    const key = `${texture} ${sampling}`;
    let entry = shared.get(key);
    if (!entry) {
      const { width, height, data } = list.pixels(texture);
      const source = new BufferImageSource({
        resource: premultiplied(data),
        width,
        height,
        format: "rgba8unorm",
        alphaMode: "premultiplied-alpha",
        scaleMode: sampling === "nearest" ? "nearest" : "linear",
      });
      shared.set(key, (entry = { source, users: 0 }));
    }
    if (!this.#lastUses.has(key)) ++entry.users;
    this.#lastUses.set(key, this.#renders);
    return entry.source;
  }

  endRender(): void {
    ++this.#renders;
    for (const [key, lastUse] of this.#lastUses) if (this.#renders - lastUse > maxIdleRenders) this.#release(key);
  }

  destroy(): void {
    for (const key of this.#lastUses.keys()) this.#release(key);
  }

  #release(key: string): void {
    this.#lastUses.delete(key);
    const entry = shared.get(key);
    if (!entry || --entry.users > 0) return;
    entry.source.destroy();
    shared.delete(key);
  }
}
