// The build that reads every format.
import create from "@modules/kineo.js";
import { host } from "./wasm/host.js";
import { startModule } from "./wasm/module.js";

await startModule(create, new URL("./kineo.wasm", import.meta.url), host);

export * from "./api.js";
export { type Content, contents, load, loadGraph, loadLibrary, type LoadOptions, loadTween } from "./load/readers.js";
