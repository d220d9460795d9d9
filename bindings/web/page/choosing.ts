// Finds what can be shown among some files.
import type { Files } from "../src/files/memory-files.js";
import { loadLibrary } from "../src/load/packs.js";
import { contents } from "../src/load/readers.js";

/** Something to load. */
export interface Item {
  files: Files;
  path: string;
  /** For a pack. */
  entry?: string;
}

export function labelOf({ path, entry }: Item): string {
  return entry ?? (path || "pictures");
}

/** Those that are broken come last among the art, and loading one tells why. */
export async function itemsIn(files: Files): Promise<{ art: Item[]; tweens: Item[] }> {
  const found = await contents(files);
  const packs = files.paths.filter((path) => path.endsWith(".kineo"));
  const ofKind = (wanted: string) =>
    found
      .filter(({ kind, path }) => kind === wanted && !packs.includes(path))
      .map(({ path }): Item => ({ files, path }));
  const [art, tweens] = [ofKind("asset"), ofKind("tween")];
  for (const path of packs) {
    using pack = await loadLibrary(files, { path });
    art.push(...pack.assets.map((entry) => ({ files, path, entry })));
    tweens.push(...pack.tweens.map((entry) => ({ files, path, entry })));
  }
  art.push(...ofKind("broken"));
  if (art.length > 0) return { art, tweens };

  // A plain picture is art only if nothing else is. Failing that, the first file gives the error.
  const pictures = files.paths.filter((path) => /\.(png|jpe?g|webp|gif|bmp|tga)$/i.test(path));
  const paths = pictures.length > 0 || tweens.length > 0 ? pictures : files.paths.slice(0, 1);
  return { art: paths.map((path) => ({ files, path })), tweens };
}
