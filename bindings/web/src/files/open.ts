import { fileError, messageOf } from "../errors.js";
import { nodeFs, nodeUrl } from "../node.js";
import { DiskFiles } from "./disk-files.js";
import type { FileSource } from "./file-source.js";
import { Files } from "./memory-files.js";
import { isZip, type LocalSource, readFiles } from "./read-files.js";
import { isWebPage, pathOfUrl, RemoteFiles } from "./remote-files.js";

/** A URL, which ends in `/` for a folder; a path, in Node; or local files. */
export type Source = string | URL | Files | LocalSource;

export interface Opened {
  files: FileSource;
  /** Of the file or the folder that the source names. "" if it is several files. */
  path: string;
}

function inMemory(files: Files): Opened {
  const [first = "", ...others] = files.paths;
  return { files, path: others.length === 0 ? first : "" };
}

async function openOnDisk(files: DiskFiles, path: string): Promise<Opened> {
  const bytes = /\.zip$/i.test(path) ? files.read(path) : undefined;
  return bytes ? inMemory(await readFiles({ [path.replace(/.*[/\\]/, "")]: bytes })) : { files, path };
}

async function openRemote(url: URL, signal: AbortSignal | undefined): Promise<Opened> {
  const isOnServer = url.protocol !== "blob:" && url.protocol !== "data:";
  const name = isOnServer ? pathOfUrl(url) : "file";
  if (name.endsWith("/")) return { files: new RemoteFiles(url, undefined, signal), path: name };
  let response, bytes;
  try {
    response = await fetch(url, { signal: signal ?? null });
    bytes = new Uint8Array(await response.arrayBuffer());
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    if (isWebPage(response)) throw new Error("the server answered with a web page");
  } catch (error) {
    signal?.throwIfAborted();
    throw fileError("fileAccess", name, `cannot read the file: ${messageOf(error)}`);
  }
  if (!isOnServer || isZip(bytes)) return inMemory(await readFiles({ [name.replace(/.*\//, "")]: bytes }));
  const final = new URL(response.url || url);
  return { files: new RemoteFiles(final, bytes, signal), path: pathOfUrl(final) };
}

export async function open(source: Source, signal: AbortSignal | undefined): Promise<Opened> {
  if (source instanceof Files) return inMemory(source);
  if (typeof source !== "string" && !(source instanceof URL)) return inMemory(await readFiles(source));
  const text = String(source);
  if (nodeFs && nodeUrl && !/^(https?|blob|data):/.test(text))
    return openOnDisk(new DiskFiles(nodeFs), text.startsWith("file:") ? nodeUrl.fileURLToPath(text) : text);
  const base =
    (globalThis.document as Document | undefined)?.baseURI ?? (globalThis.location as Location | undefined)?.href;
  return openRemote(new URL(text, base), signal);
}
