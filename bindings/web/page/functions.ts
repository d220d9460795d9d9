// The functions that the page's build adds. CMakeLists.txt exports those that are named here.
import { type Module, wasm } from "../src/wasm/module.js";
import type { Handle, Pointer, Status } from "../src/wasm/functions.js";

interface PageFunctions {
  _kineo_web_bone_length(asset: Handle, bone: number, length: Pointer): Status;
  _kineo_web_gif_create(width: number, height: number, loop: boolean, gif: Pointer): Status;
  _kineo_web_gif_add(gif: Handle, pixels: Pointer, duration: number): Status;
  _kineo_web_gif_finish(gif: Handle): Status;
  _kineo_web_pack(path: Pointer, options: Pointer): Status;
}

export const tools = () => wasm as Module & PageFunctions;
