// Loading that needs only the runtime.
import type { Asset } from "../asset.js";
import { fileError } from "../errors.js";
import { Files } from "../files/memory-files.js";
import type { Source } from "../files/open.js";
import { Library } from "../library.js";
import { result } from "../wasm/call.js";
import { putBytes, putText } from "../wasm/memory.js";
import { wasm } from "../wasm/module.js";
import { pointer } from "../wasm/types.js";
import { Loading, type SourceOptions } from "./loading.js";

/** The only one of `choices`. */
export function theOnly(choices: readonly string[], noun: string, option: string, file: string): string {
  const [first, ...others] = choices;
  if (first === undefined) throw fileError("notFound", file, `there is no ${noun}`);
  if (others.length === 0) return first;
  const listed = choices.slice(0, 20).map((choice) => JSON.stringify(choice));
  throw fileError("badArgument", file, `choose one ${noun} with the option ${option}: ${listed.join(", ")}`);
}

/** Those among several local files. */
export function packsIn({ files }: Loading): string[] {
  return files instanceof Files ? files.paths.filter((path) => path.endsWith(".kineo")) : [];
}

export function openPack(loading: Loading): Promise<Library> {
  const path = loading.path || theOnly(packsIn(loading), "pack", "path", "the files");
  return loading.make(Library, () => {
    const bytes = loading.files.read(path);
    if (!bytes) throw fileError("fileAccess", path, "cannot read the file: there is no such file");
    return result(pointer, (out) => wasm._kineo_pack_open_bytes(putBytes(bytes), bytes.length, putText(path), out));
  });
}

/** Opens a `.kineo` file, with all its sheets. */
export async function loadLibrary(source: Source, options: SourceOptions = {}): Promise<Library> {
  const loading = await Loading.of(source, options);
  return loading.withPictures(await openPack(loading));
}

/** One asset of a `.kineo` file. `entry` is its id, and may be left out if the pack has only one. */
export async function load(source: Source, options: SourceOptions & { entry?: string } = {}): Promise<Asset> {
  const loading = await Loading.of(source, options);
  const pack = await openPack(loading);
  try {
    return await loading.withPictures(
      pack.asset(options.entry ?? theOnly(pack.assets, "asset", "entry", loading.path)),
    );
  } finally {
    pack.dispose();
  }
}
