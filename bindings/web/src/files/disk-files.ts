import type { NodeFs } from "../node.js";
import type { FileKind, FileSource } from "./file-source.js";

function unlessItFails<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Node's files. */
export class DiskFiles implements FileSource {
  constructor(private readonly fs: NodeFs) {}

  kind(path: string): FileKind {
    const status = unlessItFails(() => this.fs.statSync(path || "."));
    if (status?.isFile()) return "file";
    return status?.isDirectory() ? "folder" : "missing";
  }

  list(folder: string): string[] {
    return unlessItFails(() => this.fs.readdirSync(folder || ".")) ?? [];
  }

  read(path: string): Uint8Array | undefined {
    return this.kind(path) === "file" ? unlessItFails(() => this.fs.readFileSync(path)) : undefined;
  }
}
