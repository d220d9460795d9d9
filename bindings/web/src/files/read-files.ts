// Reads what a user drops or picks into memory.
import { unzipSync } from "fflate";
import { fileError, KineoError, messageOf } from "../errors.js";
import { utf8 } from "../wasm/memory.js";
import { Files } from "./memory-files.js";

/**
 * A drop's `dataTransfer`, an input's `files`, one `File`, or contents by path. Folders are read whole, and each zip
 * archive is unpacked where it lies.
 */
export type LocalSource = DataTransfer | Iterable<File> | Blob | Record<string, Blob | Uint8Array | string>;

type Entry = readonly [path: string, content: Blob | Uint8Array];

const maxBytes = 2 ** 30;

function isHidden(path: string): boolean {
  return /(^|\/)(\.[^./]|__MACOSX\/)/.test(path);
}

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] === 3 || bytes[2] === 5);
}

async function entriesUnder(entry: FileSystemEntry): Promise<Entry[]> {
  if (isHidden(entry.name)) return [];
  if (entry.isFile)
    return [[entry.fullPath, await new Promise<File>((...to) => (entry as FileSystemFileEntry).file(...to))]];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Entry[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...to) => reader.readEntries(...to));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.map(entriesUnder))));
  }
}

function entryOf(blob: Blob): Entry {
  return [blob instanceof File ? blob.webkitRelativePath || blob.name : "file", blob];
}

async function entriesOf(source: LocalSource): Promise<Entry[]> {
  if (source instanceof Blob) return [entryOf(source)];
  if (Symbol.iterator in source) return Array.from(source, entryOf);
  if (typeof DataTransfer !== "undefined" && source instanceof DataTransfer) {
    // A drop's items can be read only until its event ends, so none is awaited before all are begun.
    const items = Array.from(source.items, async (item) => {
      const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
      if (entry?.isDirectory) return entriesUnder(entry);
      return file ? [entryOf(file)] : [];
    });
    return (await Promise.all(items)).flat();
  }
  return Object.entries(source as Record<string, Blob | Uint8Array | string>).map(([path, content]) => [
    path,
    typeof content === "string" ? utf8(content) : content,
  ]);
}

/** Reads a source once, so that several things can be loaded from it. Call it before a drop's event ends. */
export async function readFiles(source: LocalSource): Promise<Files> {
  let total = 0;
  const count = (path: string, size: number) => {
    total += size;
    if (total > maxBytes) throw fileError("overLimit", path, "the files come to more than 1 GiB");
  };
  const unzip = (path: string, bytes: Uint8Array): [string, Uint8Array][] => {
    try {
      const unpacked = unzipSync(bytes, {
        filter({ name, size, originalSize }) {
          count(path, Math.max(size, originalSize));
          return !name.endsWith("/") && !isHidden(name);
        },
      });
      return Object.entries(unpacked).map(([name, content]) => [path.replace(/[^/]*$/, "") + name, content]);
    } catch (error) {
      if (error instanceof KineoError) throw error;
      throw fileError("badData", path, `cannot open the zip archive: ${messageOf(error)}`);
    }
  };

  const entries = (await entriesOf(source)).filter(([path]) => !isHidden(path));
  for (const [path, content] of entries) count(path, content instanceof Blob ? content.size : content.length);
  const files = entries.map(async ([path, content]) => {
    const bytes = content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content;
    return isZip(bytes) ? unzip(path, bytes) : [[path, bytes] as const];
  });
  return new Files((await Promise.all(files)).flat());
}
