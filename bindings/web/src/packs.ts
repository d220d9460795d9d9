// The build that reads only .kineo files.
import create from "@modules/kineo-packs.js";
import { host } from "./wasm/host.js";
import { startModule } from "./wasm/module.js";

await startModule(create, new URL("./kineo-packs.wasm", import.meta.url), host);

export * from "./api.js";
export { load, loadLibrary } from "./load/packs.js";
