// The one WebAssembly instance.
import { nodeFs } from "../node.js";
import type { Functions } from "./functions.js";

/** Emscripten's table of WebGL contexts. */
interface Contexts {
  registerContext(context: WebGL2RenderingContext, attributes: { majorVersion: 2 }): number;
  makeContextCurrent(id: number): void;
  deleteContext(id: number): void;
}

export interface Module extends Functions {
  /** Replaced when the memory grows. */
  HEAPU8: Uint8Array<ArrayBuffer>;
  GL: Contexts;
}

export type ModuleFactory = (settings: { host: object; wasmBinary: Uint8Array | undefined }) => Promise<Module>;

export let wasm: Module;
let isStarted = false;

export async function startModule(create: ModuleFactory, url: URL, host: object): Promise<void> {
  if (isStarted) throw new Error('a program can import "kineo" or "kineo/packs", but not both');
  isStarted = true;
  wasm = await create({ host, wasmBinary: url.protocol === "file:" ? nodeFs?.readFileSync(url) : undefined });
}
