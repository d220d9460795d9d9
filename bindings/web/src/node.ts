/** The part of `node:fs` that kineo uses. */
export interface NodeFs {
  readFileSync(path: string | URL): Uint8Array;
  readdirSync(path: string): string[];
  statSync(path: string): { isFile(): boolean; isDirectory(): boolean };
}

interface NodeProcess {
  getBuiltinModule?: {
    (name: "node:fs"): NodeFs;
    (name: "node:url"): { fileURLToPath(url: string | URL): string };
  };
}

// Not imports, which a bundler would try to resolve.
const { process } = globalThis as { process?: NodeProcess };

/** Undefined in a browser, as is the next. */
export const nodeFs = process?.getBuiltinModule?.("node:fs");
export const nodeUrl = process?.getBuiltinModule?.("node:url");
