import { messageOf } from "../errors.js";
import type { Pixels } from "../values.js";

/** Decodes the bytes of a PNG, a JPEG or a WebP. */
export type Decoder = (bytes: Uint8Array<ArrayBuffer>) => Pixels | Promise<Pixels>;

interface Picture {
  bytes: Uint8Array<ArrayBuffer>;
  /** Or why there are none. */
  pixels?: Pixels | string;
}

/** FNV-1a. */
function hashOf(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < bytes.length; ++i) hash = Math.imul(hash ^ (bytes[i] ?? 0), 0x01000193);
  return hash;
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  for (let i = 0; i < a.length; ++i) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

/** The pictures of one load, by their bytes. It notes those that it is asked for, until `decodeWanted`. */
export class Pictures {
  readonly #byHash = new Map<number, Picture[]>();
  readonly #wanted: Picture[] = [];

  constructor(readonly decoder: Decoder | undefined) {}

  get isWaiting(): boolean {
    return this.#wanted.length > 0;
  }

  pixelsOf(bytes: Uint8Array): Pixels | string | undefined {
    if (!this.decoder) return "there is no decoder here; give one as the option decode";
    const hash = hashOf(bytes);
    const alike = this.#byHash.get(hash) ?? [];
    const known = alike.find((picture) => areEqual(picture.bytes, bytes));
    if (known) return known.pixels;
    const picture = { bytes: bytes.slice() };
    this.#byHash.set(hash, [...alike, picture]);
    this.#wanted.push(picture);
    return undefined;
  }

  async decodeWanted(): Promise<void> {
    await Promise.all(this.#wanted.splice(0).map(async (picture) => (picture.pixels = await this.#decode(picture))));
  }

  async #decode({ bytes }: Picture): Promise<Pixels | string> {
    try {
      const pixels = await this.decoder?.(bytes);
      if (pixels && pixels.width > 0 && pixels.data.length === 4 * pixels.width * pixels.height) return pixels;
      return "the decoder did not give four bytes for each pixel";
    } catch (error) {
      return messageOf(error);
    }
  }
}
