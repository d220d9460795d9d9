// Loading of every format.
import { Asset, Graph, Tween } from "../asset.js";
import { Files } from "../files/memory-files.js";
import type { Source } from "../files/open.js";
import { pathOfUrl, RemoteFiles } from "../files/remote-files.js";
import { Library } from "../library.js";
import { call, result } from "../wasm/call.js";
import type { Handle, Pointer } from "../wasm/functions.js";
import { writtenBy } from "../wasm/host.js";
import { putText } from "../wasm/memory.js";
import { type Module, wasm } from "../wasm/module.js";
import type { ReaderFunctions } from "../wasm/reader-functions.js";
import { loadOptions } from "../wasm/structs.js";
import { pointer, put } from "../wasm/types.js";
import { Loading, type SourceOptions } from "./loading.js";
import { openPack, packsIn, theOnly } from "./packs.js";

export interface LoadOptions extends SourceOptions {
  /** Cuts a plain picture into frames of this size. The default `fps` is 12. */
  grid?: { width: number; height: number; fps?: number } | undefined;
  /** The point that becomes (0, 0), such as "24,40", "50%,100%" or "bottom-center". */
  origin?: string | undefined;
  /** The game's content folder. Default: the file's own. For a URL, this and `atlas` are relative to that URL. */
  root?: string | undefined;
  /** A skeleton's atlas. Default: found by the skeleton's name. */
  atlas?: string | undefined;
  /** Which skeleton of a file that has several. */
  armature?: string | undefined;
  /** Which entry of a pack. */
  entry?: string | undefined;
}

// As `Document::content` has them, after one for a file that does not load.
const contentKinds = ["broken", "asset", "tween", "tweenTable", "scene", "graph"] as const;

/** A file, or a folder of numbered pictures. */
export interface Content {
  path: string;
  /** Loading one that is "broken" tells why. */
  kind: (typeof contentKinds)[number];
}

const readers = () => wasm as Module & ReaderFunctions;

export function putLoadOptions({ files }: Loading, options: LoadOptions): Pointer {
  const located = (path: string | undefined) =>
    path !== undefined && files instanceof RemoteFiles ? pathOfUrl(new URL(path, files.url)) : path;
  const { grid, origin, armature, entry } = options;
  const cells = { gridWidth: grid?.width, gridHeight: grid?.height, gridFps: grid?.fps };
  return put(loadOptions, {
    ...cells,
    origin,
    armature,
    entry,
    root: located(options.root),
    atlas: located(options.atlas),
  });
}

async function contentsOf(loading: Loading, folder: string): Promise<Content[]> {
  const lines = await loading.settle(() =>
    writtenBy(() => call(() => readers()._kineo_web_list_documents(putText(folder)))),
  );
  return lines.map((bytes) => {
    const line = new TextDecoder().decode(bytes);
    return { path: line.slice(line.indexOf("\t") + 1), kind: contentKinds[parseInt(line) + 1] ?? "broken" };
  });
}

/** What can be loaded from a folder, a zip archive or several files. A file that another uses is left out. */
export async function contents(source: Source, options: SourceOptions = {}): Promise<Content[]> {
  const loading = await Loading.of(source, options);
  return contentsOf(loading, loading.files instanceof Files ? (options.path ?? "") : loading.path);
}

/** The file to load from a source that is several. If only a broken one is there, loading it gives the reason. */
async function chosenPath(loading: Loading, kind: Content["kind"]): Promise<string> {
  if (loading.path !== "") return loading.path;
  const found = await contentsOf(loading, "");
  const pathsOf = (wanted: string) => found.filter((each) => each.kind === wanted).map(({ path }) => path);
  const choices = [pathsOf(kind), packsIn(loading), pathsOf("broken")].find((paths) => paths.length > 0);
  return theOnly(choices ?? [], kind, "path", "the files");
}

async function reader(
  loading: Loading,
  kind: "asset" | "graph" | "tween",
  options: LoadOptions,
): Promise<() => Handle> {
  const path = await chosenPath(loading, kind);
  return () =>
    result(pointer, (out) => readers()[`_kineo_${kind}_load`](putText(path), putLoadOptions(loading, options), out));
}

/** Reads any format that kineo knows, with its sidecar and the files that it names. Safe on untrusted files. */
export async function load(source: Source, options: LoadOptions = {}): Promise<Asset> {
  const loading = await Loading.of(source, options);
  return loading.withPictures(await loading.make(Asset, await reader(loading, "asset", options)));
}

export async function loadGraph(source: Source, options: LoadOptions = {}): Promise<Graph> {
  const loading = await Loading.of(source, options);
  return loading.make(Graph, await reader(loading, "graph", options));
}

/** Reads a WebGAL animation. */
export async function loadTween(source: Source, options: LoadOptions = {}): Promise<Tween> {
  const loading = await Loading.of(source, options);
  return loading.make(Tween, await reader(loading, "tween", options));
}

/** Opens a `.kineo` file, or loads all that is in a zip archive or a local folder. */
export async function loadLibrary(source: Source, options: SourceOptions = {}): Promise<Library> {
  const loading = await Loading.of(source, options);
  const isPack = loading.path === "" ? packsIn(loading).length > 0 : loading.files.kind(loading.path) !== "folder";
  if (isPack || loading.files instanceof RemoteFiles) return loading.withPictures(await openPack(loading));

  const library = await loading.make(Library, () => {
    const handle = result(pointer, (out) =>
      readers()._kineo_library_create(put(loadOptions, { root: loading.path }), out),
    );
    try {
      call(() => readers()._kineo_library_load_folder(handle, putText("")));
      return handle;
    } catch (error) {
      wasm._kineo_destroy(handle);
      throw error;
    }
  });
  return loading.withPictures(library);
}
