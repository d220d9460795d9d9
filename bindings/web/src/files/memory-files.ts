import type { FileKind, FileSource } from "./file-source.js";

/** Without `.`, `..` or empty names. One that leads outside keeps its `..`, and so matches nothing. */
function normalPath(path: string): string {
  const names: string[] = [];
  for (const name of path.split(/[/\\]/)) {
    if (name === ".." && names.length > 0 && names.at(-1) !== "..") names.pop();
    else if (name !== "" && name !== ".") names.push(name);
  }
  return names.join("/");
}

/** Files that are held in memory, as `readFiles` gives them. */
export class Files implements FileSource {
  readonly #files = new Map<string, Uint8Array>();
  readonly #folders = new Map<string, Set<string>>([["", new Set()]]);

  /** A path that leads outside is left out. */
  constructor(files: Iterable<readonly [path: string, bytes: Uint8Array]>) {
    for (const [written, bytes] of files) {
      const names = normalPath(written).split("/");
      if (names[0] === "" || names[0] === "..") continue;
      let path = "";
      for (const name of names) {
        this.#folders.set(path, (this.#folders.get(path) ?? new Set<string>()).add(name));
        path = path === "" ? name : `${path}/${name}`;
      }
      this.#files.set(path, bytes);
    }
  }

  get paths(): string[] {
    return [...this.#files.keys()];
  }

  kind(path: string): FileKind {
    if (this.#files.has(normalPath(path))) return "file";
    return this.#folders.has(normalPath(path)) ? "folder" : "missing";
  }

  list(folder: string): string[] {
    return [...(this.#folders.get(normalPath(folder)) ?? [])];
  }

  read(path: string): Uint8Array | undefined {
    return this.#files.get(normalPath(path));
  }
}
