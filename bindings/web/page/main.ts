import create from "@modules/kineo-page.js";
import { messageOf } from "../src/errors.js";
import { host } from "../src/wasm/host.js";
import { startModule } from "../src/wasm/module.js";
import { App } from "./app.js";
import { showFailure } from "./dom.js";

try {
  await startModule(create, new URL("./kineo-page.wasm", import.meta.url), host);
  new App().start();
} catch (error) {
  showFailure(`This browser cannot run kineo: ${messageOf(error)}`);
}
